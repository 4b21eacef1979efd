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

var sigils = [256]tokenKind{
	'%': localName, '@': globalName, '$': comdatName, '!': metadataName, '#': groupName, '^': summaryName,
}

var nameBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = spell.IsNameByte(byte(c))
	}
	return table
}()

func (l *lexer) next(t *token) {
	*t = token{firstOnLine: l.pos == 0}
	closed := l.skipSpace(t)
	t.start = int32(l.pos)
	switch c := l.peek(); {
	case !closed:
		t.kind, t.text, l.pos = invalid, "this comment is never closed", len(l.src)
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
		t.kind, t.text = punctuation, l.src[l.pos:l.pos+1]
		l.pos++
	default:
		_, size := utf8.DecodeRuneInString(l.src[l.pos:])
		t.kind, t.text = invalid, diag.Unexpected(l.src[l.pos:])
		l.pos += size
	}
	t.end = int32(l.pos)
}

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

// skipSpace returns false if it stops at a comment that has no end.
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
			comment, _, closed := strings.Cut(rest, "*/")
			if !isComment || !closed {
				return !isComment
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

// name reads what follows a sigil.
func (l *lexer) name(t *token, kind tokenKind) {
	start := l.pos
	switch c := l.peek(); {
	case c == '"' && kind != metadataName:
		if l.quoted(t, kind); strings.Contains(t.text, "\x00") {
			t.kind, t.text = invalid, "a name cannot hold a zero byte"
		}
		return
	case spell.IsDigit(c):
		l.skipDigits()
		t.kind, t.text, t.numbered = kind, l.src[start:l.pos], true
		return
	}
	for l.skipName(); kind == metadataName && l.accept('\\'); {
		l.skipName()
	}
	switch t.kind, t.text = kind, l.src[start:l.pos]; {
	case t.text == "" && kind == metadataName:
		t.kind, t.text = punctuation, "!"
	case t.text == "":
		t.kind, t.text = invalid, fmt.Sprintf("expected a name after '%c'", l.src[start-1])
	case kind == metadataName:
		t.text = unescape(t.text)
	}
}

func (l *lexer) quoted(t *token, kind tokenKind) {
	text, _, closed := strings.Cut(l.src[l.pos+1:], `"`)
	if !closed {
		t.kind, t.text, l.pos = invalid, "this string is never closed", len(l.src)
		return
	}
	t.kind, t.text = kind, unescape(text)
	l.pos += len(text) + len(`""`)
}

// bare reads a label, a number, a word or a comdat's name.
func (l *lexer) bare(t *token) {
	start := l.pos
	l.skipName()
	text := l.src[start:l.pos]
	switch c := l.src[start]; {
	case text != "" && l.accept(':'):
		t.kind, t.text, t.numbered = label, text, strings.Trim(text, "0123456789") == ""
	case c == '$':
		l.pos = start + 1
		l.name(t, comdatName)
	case text == "...":
		t.kind, t.text = punctuation, text
	case strings.HasPrefix(text, "0x"):
		t.kind, t.text = float, text
	case len(text) > 3 && text[1:3] == "0x" && (c == 'u' || c == 's'):
		t.kind, t.text = integer, text
	case spell.IsDigit(c) || c == '-' || c == '+':
		l.pos = start
		l.number(t)
	default:
		t.kind, t.text = word, text
	}
}

func (l *lexer) number(t *token) {
	start := l.pos
	_ = l.accept('-') || l.accept('+')
	if !spell.IsDigit(l.peek()) {
		t.kind, t.text = invalid, "expected a digit after the sign"
		return
	}
	t.kind = integer
	if l.skipDigits(); l.accept('.') {
		t.kind = float
		if l.skipDigits(); l.accept('e') || l.accept('E') {
			_ = l.accept('-') || l.accept('+')
			l.skipDigits()
		}
	}
	t.text = l.src[start:l.pos]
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
				c, i = byte(code), i+2
			}
		}
		out = append(out, c)
	}
	return string(out)
}
