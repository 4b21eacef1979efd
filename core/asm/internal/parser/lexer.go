package parser

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/internal/spell"
)

// A lexer cuts text into tokens on demand. Copying it saves its place.
type lexer struct {
	src string
	pos int
}

// sigils has the kind of name that each first character starts.
var sigils = [256]tokenKind{
	'%': localName, '@': globalName, '$': comdatName, '!': metadataName, '#': groupName, '^': summaryName,
}

// nameBytes is [spell.IsNameByte] as a table, for the lexer's inner loop.
var nameBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = spell.IsNameByte(byte(c))
	}
	return table
}()

// next reads a token into t. What is wrong becomes an invalid token, so the parser alone reports errors.
func (l *lexer) next(t *token) {
	*t = token{firstOnLine: l.pos == 0}
	closed := l.skipSpace(t)
	t.start = int32(l.pos)
	switch c := l.peek(); {
	case !closed:
		t.set(invalid, "this comment is never closed")
		l.pos = len(l.src)
	case l.pos == len(l.src):
		t.kind = endOfFile
	case c == '"':
		l.quoted(t, quoted)
		if t.kind == quoted && l.accept(':') {
			t.kind = label
		}
	case nameBytes[c] || c == '+':
		l.bare(t)
	case sigils[c] != 0:
		l.pos++
		l.name(t, sigils[c])
	case strings.IndexByte("=,*()[]{}<>|:", c) >= 0:
		t.set(punctuation, l.src[l.pos:l.pos+1])
		l.pos++
	default:
		_, size := utf8.DecodeRuneInString(l.src[l.pos:])
		t.set(invalid, diag.Unexpected(l.src[l.pos:]))
		l.pos += size
	}
	t.end = int32(l.pos)
}

// peek returns the next byte, or 0 at the end.
func (l *lexer) peek() byte {
	if l.pos < len(l.src) {
		return l.src[l.pos]
	}
	return 0
}

// atMetadata reports whether the next token starts with '!'.
func (l *lexer) atMetadata() bool {
	ahead := *l
	ahead.skipSpace(&token{})
	return ahead.peek() == '!'
}

func (l *lexer) accept(c byte) bool {
	found := l.peek() == c
	if found {
		l.pos++
	}
	return found
}

// skipSpace passes blanks and comments, and marks t if it passes the end of a line. It returns false if it
// stops at a comment that has no end.
func (l *lexer) skipSpace(t *token) bool {
	for l.pos < len(l.src) {
		switch l.src[l.pos] {
		case ' ', '\t', 0:
			l.pos++
		case '\n', '\r':
			t.firstOnLine = true
			l.pos++
		case ';':
			comment, _, _ := strings.Cut(l.src[l.pos:], "\n")
			l.pos += len(comment)
		case '/':
			rest, isComment := strings.CutPrefix(l.src[l.pos:], "/*")
			if !isComment {
				return true
			}
			comment, _, closed := strings.Cut(rest, "*/")
			if !closed {
				return false
			}
			l.pos += len("/*") + len(comment) + len("*/")
		default:
			return true
		}
	}
	return true
}

func (l *lexer) skipName() {
	pos := l.pos
	for pos < len(l.src) && nameBytes[l.src[pos]] {
		pos++
	}
	l.pos = pos
}

func (l *lexer) skipDigits() {
	for spell.IsDigit(l.peek()) {
		l.pos++
	}
}

func (l *lexer) skipSign() {
	if c := l.peek(); c == '-' || c == '+' {
		l.pos++
	}
}

// name reads what follows a sigil: a number, a bare name, or a name in quotes. Metadata has no quotes, since
// !"text" is a string, and so its bare names may have escapes.
func (l *lexer) name(t *token, kind tokenKind) {
	start := l.pos
	switch c := l.peek(); {
	case c == '"' && kind != metadataName:
		l.quoted(t, kind)
		if strings.Contains(t.text, "\x00") {
			t.set(invalid, "a name cannot hold a zero byte")
		}
		return
	case spell.IsDigit(c):
		l.skipDigits()
		t.set(kind, l.src[start:l.pos])
		t.numbered = true
		return
	}
	l.skipName()
	for kind == metadataName && l.accept('\\') {
		l.skipName()
	}
	text := l.src[start:l.pos]
	switch {
	case text == "" && kind == metadataName:
		t.set(punctuation, "!")
	case text == "":
		t.set(invalid, fmt.Sprintf("expected a name after '%c'", l.src[start-1]))
	case kind == metadataName:
		t.set(kind, unescape(text))
	default:
		t.set(kind, text)
	}
}

// quoted reads text in quotes. The first quote ends it, as one within it is written \22.
func (l *lexer) quoted(t *token, kind tokenKind) {
	text, _, closed := strings.Cut(l.src[l.pos+1:], `"`)
	if !closed {
		t.set(invalid, "this string is never closed")
		l.pos = len(l.src)
		return
	}
	t.set(kind, unescape(text))
	l.pos += len(text) + len(`""`)
}

// bare reads a label, a number, a word or a comdat's name. Which it is shows only at its end, since 7: and -x: are
// labels, so it is first read as a name.
func (l *lexer) bare(t *token) {
	start := l.pos
	l.skipName()
	text := l.src[start:l.pos]
	switch c := l.src[start]; {
	case text != "" && l.accept(':'):
		t.set(label, text)
		t.numbered = strings.Trim(text, "0123456789") == ""
	case c == '$':
		l.pos = start + 1
		l.name(t, comdatName)
	case text == "...":
		t.set(punctuation, text)
	case strings.HasPrefix(text, "0x"): // the bits of a float; an integer in hexadecimal starts with u0x or s0x
		t.set(float, text)
	case len(text) > 3 && text[1:3] == "0x" && (c == 'u' || c == 's'):
		t.set(integer, text)
	case spell.IsDigit(c) || c == '-' || c == '+':
		l.pos = start
		l.number(t)
	default:
		t.set(word, text)
	}
}

// number reads a decimal number.
//
//	number = [sign] digit {digit} ["." {digit} [("e" | "E") [sign] {digit}]]
func (l *lexer) number(t *token) {
	start := l.pos
	l.skipSign()
	if !spell.IsDigit(l.peek()) {
		t.set(invalid, "expected a digit after the sign")
		return
	}
	l.skipDigits()
	kind := integer
	if l.accept('.') {
		kind = float
		l.skipDigits()
		if l.accept('e') || l.accept('E') {
			l.skipSign()
			l.skipDigits()
		}
	}
	t.set(kind, l.src[start:l.pos])
}

// unescape undoes \\ and \XX. Any other backslash stands for itself.
func unescape(text string) string {
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '\\' && strings.HasPrefix(text[i+1:], `\`) {
			i++
		} else if c == '\\' && i+2 < len(text) {
			if code, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				c = byte(code)
				i += 2
			}
		}
		out = append(out, c)
	}
	return string(out)
}
