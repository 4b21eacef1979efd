package litmus

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/heddle-ir/heddle/core/diag"
)

// A scanner has one token of lookahead. An error is a panic with a diagnostic.
type scanner struct {
	file *diag.File
	// token is the text at start, and "" at the end of the file.
	token string
	start int
	// previous is the token before it.
	previous diag.Range
	// inCode is set within a process, where "(*" does not start a comment.
	inCode bool
	depth  int
}

var digraphs = []string{`/\`, `\/`, "=>", "==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "<<", ">>"}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }

func (s *scanner) here() diag.Range { return s.file.Range(s.start, s.start+len(s.token)) }

func (s *scanner) rest() string { return s.file.Text[s.start:] }

// next returns the present token, and moves on.
func (s *scanner) next() string {
	token := s.token
	s.previous = s.here()
	s.start += len(token)
	s.skipBlanks()
	rest := s.rest()
	_, length := utf8.DecodeRuneInString(rest)
	for length < len(rest) && isWord(rest[0]) && isWord(rest[length]) {
		length++
	}
	for _, digraph := range digraphs {
		if strings.HasPrefix(rest, digraph) {
			length = len(digraph)
		}
	}
	s.token = rest[:length]
	return token
}

func isWord(c byte) bool { return isLetter(c) || isDigit(c) }

func (s *scanner) skipBlanks() {
	for {
		s.start = len(s.file.Text) - len(strings.TrimLeft(s.rest(), " \t\r\n\f"))
		switch rest := s.rest(); {
		case strings.HasPrefix(rest, "//"):
			s.start += len(s.line())
		case strings.HasPrefix(rest, "/*"):
			s.skipComment("*/")
		case strings.HasPrefix(rest, "(*") && !s.inCode:
			s.skipComment("*)")
		default:
			return
		}
	}
}

func (s *scanner) skipComment(end string) {
	length := strings.Index(s.rest()[2:], end)
	if length < 0 {
		fail(s.file.Range(s.start, s.start+2), "the comment has no '%s' to end it", end)
	}
	s.start += length + 4
}

// line returns the text from the present token to the end of its line.
func (s *scanner) line() string {
	line, _, _ := strings.Cut(s.rest(), "\n")
	return line
}

// takeLine returns the same, and moves past it.
func (s *scanner) takeLine() string {
	s.token = s.line()
	return s.next()
}

func (s *scanner) accept(token string) bool {
	found := s.token == token
	if found {
		s.next()
	}
	return found
}

func (s *scanner) expect(token string) {
	if !s.accept(token) {
		s.expected("'" + token + "'")
	}
}

func (s *scanner) expected(what string) {
	if s.token == "" {
		fail(s.previous, "expected %s, but the file ends", what)
	}
	fail(s.here(), "expected %s, not '%.40s'", what, s.token)
}

func fail(at diag.Range, format string, args ...any) { panic(diag.Errorf(at, format, args...)) }

func (s *scanner) atName() bool   { return s.token != "" && isLetter(s.token[0]) }
func (s *scanner) atNumber() bool { return s.token != "" && isDigit(s.token[0]) }

func (s *scanner) name(what string) string {
	if !s.atName() {
		s.expected(what)
	}
	return s.next()
}

func (s *scanner) number() int64 {
	n, err := strconv.ParseInt(strings.TrimRight(s.token, "uUlL"), 0, 64)
	if err != nil {
		s.expected("a number of at most 64 bits")
	}
	s.next()
	return n
}

// nest counts a level of nesting, and returns the function that ends it.
func (s *scanner) nest() func() {
	if s.depth++; s.depth > diag.MaxNesting {
		fail(s.here(), "the nesting is deeper than the limit of %d levels", diag.MaxNesting)
	}
	return func() { s.depth-- }
}
