package cpp

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/heddle-ir/heddle/core/cfront/internal/report"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

// A lexer splits one file into preprocessing tokens, where every word is an identifier.
type lexer struct {
	file *diag.File
	log  *report.Log
	// text is the file with its continued lines joined.
	text   string
	offset int
	// splices are the joins that lie ahead, and removed counts the bytes of those behind.
	splices []splice
	removed int
	// ahead is the next token. The end of the file starts a line.
	ahead token.Token
}

// A splice is where a backslash and a newline were taken out.
type splice struct{ offset, length int }

func newLexer(file *diag.File, log *report.Log) *lexer {
	l := &lexer{file: file, log: log}
	l.text, l.splices = joinLines(file.Text)
	l.next()
	l.ahead.Flags |= token.StartsLine
	return l
}

// joinLines removes each backslash that ends a line, even before blanks, as clang does. Scanning then never meets a
// token that is cut in two, and the splices lead back to places in the file.
func joinLines(text string) (string, []splice) {
	var joined strings.Builder
	var splices []splice
	copied := 0
	for at := 0; ; at++ {
		distance := strings.IndexByte(text[at:], '\\')
		if distance < 0 {
			break
		}
		at += distance
		if rest := strings.TrimLeft(text[at+1:], " \t"); strings.HasPrefix(rest, "\n") {
			joined.WriteString(text[copied:at])
			copied = len(text) - len(rest) + 1
			splices = append(splices, splice{offset: joined.Len(), length: copied - at})
		}
	}
	if splices == nil {
		return text, nil
	}
	joined.WriteString(text[copied:])
	return joined.String(), splices
}

// locate returns the range in the file of some of the text. Calls must go forwards.
func (l *lexer) locate(start, end int) diag.Range {
	l.passSplicesBefore(start + 1)
	start += l.removed
	l.passSplicesBefore(end)
	return l.file.Range(start, end+l.removed)
}

func (l *lexer) passSplicesBefore(offset int) {
	for len(l.splices) > 0 && l.splices[0].offset < offset {
		l.removed += l.splices[0].length
		l.splices = l.splices[1:]
	}
}

// next returns the token that was ahead, and scans the one after it.
func (l *lexer) next() token.Token {
	tok := l.ahead
	flags := l.skipSpace()
	kind, length := scan(l.text[l.offset:])
	if kind == token.EOF {
		flags |= token.StartsLine
	}
	start := l.offset
	l.offset += length
	l.ahead = token.Token{Kind: kind, Flags: flags, Text: l.text[start:l.offset], Range: l.locate(start, l.offset)}
	return tok
}

// restOfLine returns the tokens up to the next line.
func (l *lexer) restOfLine() []token.Token {
	var line []token.Token
	for !l.ahead.Has(token.StartsLine) {
		line = append(line, l.next())
	}
	return line
}

// skipSpace passes over white space and comments, and returns what they say of the next token.
func (l *lexer) skipSpace() (flags token.Flags) {
	for l.offset < len(l.text) {
		rest := l.text[l.offset:]
		switch c := rest[0]; {
		case c == '\n':
			flags |= token.StartsLine
			l.offset++
		case c == ' ' || c >= '\t' && c <= '\r':
			l.offset++
		case strings.HasPrefix(rest, "//"):
			comment, _, _ := strings.Cut(rest, "\n")
			l.offset += len(comment)
		case strings.HasPrefix(rest, "/*"):
			end := strings.Index(rest[2:], "*/")
			if end < 0 {
				l.log.Fatalf(l.locate(l.offset, l.offset+2), "unterminated /* comment")
			}
			l.offset += end + len("/**/")
		case c < utf8.RuneSelf:
			return flags
		default:
			// Code pasted from slides and web pages has no-break spaces.
			r, size := utf8.DecodeRuneInString(rest)
			if !unicode.IsSpace(r) {
				return flags
			}
			l.offset += size
		}
		flags |= token.FollowsSpace
	}
	return flags
}

// scan returns the kind and length of the token that starts a text.
func scan(text string) (token.Kind, int) {
	if text == "" {
		return token.EOF, 0
	}
	if isDigit(text[0]) || text[0] == '.' && len(text) > 1 && isDigit(text[1]) {
		return token.Number, scanNumber(text)
	}
	length := scanWord(text)
	if length < len(text) && (text[length] == '"' || text[length] == '\'') {
		switch text[:length] {
		case "", "L", "u", "U", "u8":
			return scanQuoted(text, length)
		}
	}
	if length > 0 {
		return token.Ident, length
	}
	if text[0] < utf8.RuneSelf {
		for _, p := range punctuators[text[0]] {
			if strings.HasPrefix(text, p.text) {
				return p.kind, len(p.text)
			}
		}
	}
	_, size := utf8.DecodeRuneInString(text)
	return token.Stray, size
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// isWordByte reports whether c is an ASCII character of an identifier. Setting bit 0x20 makes a letter lower case.
func isWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c == '$' || isDigit(c)
}

// scanWord returns the length of the identifier that starts a text, or 0. It may have letters of any alphabet.
func scanWord(text string) (length int) {
	for length < len(text) {
		if isWordByte(text[length]) {
			length++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[length:])
		if size == 1 || !unicode.IsLetter(r) && !unicode.IsMark(r) && !unicode.IsDigit(r) {
			break
		}
		length += size
	}
	return length
}

// scanNumber takes all that could belong to a number, as C requires: "0x1e+1" is one token, and a bad one.
func scanNumber(text string) int {
	for i := 1; i < len(text); i++ {
		c, before := text[i], text[i-1]|0x20
		isExponentSign := (c == '+' || c == '-') && (before == 'e' || before == 'p')
		if !isWordByte(c) && c != '.' && !isExponentSign {
			return i
		}
	}
	return len(text)
}

// scanQuoted makes a stray token of a literal that its line does not close.
func scanQuoted(text string, open int) (token.Kind, int) {
	end := open + 1
	for ; end < len(text) && text[end] != '\n'; end++ {
		switch {
		case text[end] == '\\' && end+1 < len(text) && text[end+1] != '\n':
			end++
		case text[end] != text[open]:
		case text[open] == '"':
			return token.String, end + 1
		default:
			return token.Character, end + 1
		}
	}
	return token.Stray, end
}

type punctuator struct {
	text string
	kind token.Kind
}

// punctuators lists those that start with each character, the longest first. The digraphs, such as "<:", are among
// them.
var punctuators = func() (table [utf8.RuneSelf][]punctuator) {
	all := []punctuator{
		{"<:", token.LBracket}, {":>", token.RBracket}, {"<%", token.LBrace}, {"%>", token.RBrace},
		{"%:", token.Hash}, {"%:%:", token.HashHash},
	}
	for kind := token.Star; kind <= token.HashHash; kind++ {
		all = append(all, punctuator{kind.String(), kind})
	}
	for length := len("%:%:"); length > 0; length-- {
		for _, p := range all {
			if len(p.text) == length {
				table[p.text[0]] = append(table[p.text[0]], p)
			}
		}
	}
	return table
}()
