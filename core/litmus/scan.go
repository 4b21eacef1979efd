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
	// depth counts the levels that nest has begun.
	depth int
}

// digraphs are the tokens of two signs. Any other token is a word, or one character.
var digraphs = []string{
	`/\`, `\/`, "=>", "==", "!=", "<>", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "<<", ">>",
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
func isWord(c byte) bool   { return isLetter(c) || isDigit(c) }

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

// peek returns the token after the present one.
func (s *scanner) peek() string {
	ahead := *s
	ahead.next()
	return ahead.token
}

// blameStray returns the error that a character which belongs in no test has caused, if one is at hand, or else the
// given one. The character may be the present token, or cut that short.
func (s *scanner) blameStray(problem diag.Diagnostic) diag.Diagnostic {
	for _, offset := range []int{s.start, s.start + len(s.token)} {
		r, size := utf8.DecodeRuneInString(s.file.Text[offset:])
		if size > 0 && (r >= utf8.RuneSelf || diag.IsStray(r)) {
			return s.file.UnexpectedAt(offset)
		}
	}
	return problem
}

// skipBlanks moves start past white space and comments.
func (s *scanner) skipBlanks() {
	for {
		s.start = len(s.file.Text) - len(strings.TrimLeft(s.rest(), " \t\r\n\f"))
		switch rest := s.rest(); {
		case strings.HasPrefix(rest, "//"):
			s.start += len(s.line())
		case strings.HasPrefix(rest, "/*"):
			s.skipComment("/*", "*/")
		case strings.HasPrefix(rest, "(*") && !s.inCode:
			s.skipComment("(*", "*)")
		default:
			return
		}
	}
}

// skipComment passes over a comment. Those of herd7's own kind nest, and C's do not.
func (s *scanner) skipComment(opening, closing string) {
	at := s.file.Range(s.start, s.start+len(opening))
	s.token = "" // The last one lies behind, and an error must not take it for the present one.
	s.start += len(opening)
	for depth := 1; depth > 0; {
		switch rest := s.rest(); {
		case rest == "":
			fail(at, "the comment has no '%s' to end it", closing)
		case strings.HasPrefix(rest, closing):
			depth--
			s.start += len(closing)
		case opening == "(*" && strings.HasPrefix(rest, opening):
			depth++
			s.start += len(opening)
		default:
			s.start++
		}
	}
}

// line returns the text from the present token to the end of its line.
func (s *scanner) line() string {
	line, _, _ := strings.Cut(s.rest(), "\n")
	return line
}

// skipLine moves to the first token of the next line.
func (s *scanner) skipLine() {
	s.token = s.line()
	s.next()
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

// fail unwinds to [Parse].
func fail(at diag.Range, format string, args ...any) { panic(diag.Errorf(at, format, args...)) }

func (s *scanner) atName() bool   { return s.token != "" && isLetter(s.token[0]) }
func (s *scanner) atNumber() bool { return s.token != "" && isDigit(s.token[0]) }

func (s *scanner) name(what string) string {
	if !s.atName() {
		s.expected(what)
	}
	return s.next()
}

// number reads an integer, and returns its 64 bits. Only within a process does a leading zero make it octal.
func (s *scanner) number() int64 {
	digits, base := strings.TrimRight(s.token, "uUlL"), 0
	if !s.inCode && !strings.ContainsAny(digits, "xX") {
		base = 10
	}
	n, err := strconv.ParseUint(digits, base, 64)
	if err != nil {
		s.expected("a number of at most 64 bits")
	}
	s.next()
	return int64(n)
}

// nest counts a level of nesting, and returns the function that ends it.
func (s *scanner) nest() func() {
	s.depth++
	if s.depth > diag.MaxNesting {
		fail(s.here(), "the nesting is deeper than the limit of %d levels", diag.MaxNesting)
	}
	return func() { s.depth-- }
}
