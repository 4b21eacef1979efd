package playground

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Text is a string that keeps every byte in JSON, since neither sources nor
// what programs print need be UTF-8. A byte that is not part of a character is
// written as a lone surrogate, \udc80 to \udcff, as in Python's PEP 383.
type Text string

// strayBase is added to a stray byte to give its surrogate.
const strayBase = 0xdc00

// The escapes of one letter, and the characters that they stand for.
const escapeLetters, escapedCharacters = `"\nrtbf/`, "\"\\\n\r\t\b\f/"

// MarshalJSON implements [json.Marshaler].
func (t Text) MarshalJSON() ([]byte, error) {
	out := append(make([]byte, 0, len(t)+len(t)/16+2), '"')
	for rest := string(t); rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		switch plain := plainLength(rest); {
		case plain > 0:
			size = plain
			out = append(out, rest[:size]...)
		case r == '"' || r == '\\' || r == '\n' || r == '\t':
			out = append(out, '\\', escapeLetters[strings.IndexRune(escapedCharacters, r)])
		case r < ' ':
			out = fmt.Appendf(out, `\u%04x`, r)
		case r == utf8.RuneError && size == 1:
			out = fmt.Appendf(out, `\u%04x`, strayBase+rune(rest[0]))
		default:
			out = append(out, rest[:size]...)
		}
		rest = rest[size:]
	}
	return append(out, '"'), nil
}

// plainLength counts the ASCII characters at the start of a text that JSON writes as they are.
func plainLength(text string) int {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c >= utf8.RuneSelf || c == '"' || c == '\\' {
			return i
		}
	}
	return len(text)
}

// UnmarshalJSON implements [json.Unmarshaler], which promises it valid JSON.
func (t *Text) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, (*string)(t))
	}
	out := make([]byte, 0, len(data))
	for rest := string(data[1 : len(data)-1]); rest != ""; {
		plain, escape, found := strings.Cut(rest, `\`)
		out = append(out, plain...)
		if !found {
			break
		}
		out, rest = appendEscape(out, escape)
	}
	*t = Text(out)
	return nil
}

// appendEscape decodes the escape that text starts with, after its backslash.
func appendEscape(out []byte, text string) (_ []byte, rest string) {
	if text[0] != 'u' {
		return append(out, escapedCharacters[strings.IndexByte(escapeLetters, text[0])]), text[1:]
	}
	unit, rest := cutCodeUnit(text[1:])
	if strayBase+0x80 <= unit && unit <= strayBase+0xff {
		return append(out, byte(unit)), rest
	}
	if next, escaped := strings.CutPrefix(rest, `\u`); escaped {
		low, after := cutCodeUnit(next)
		if pair := utf16.DecodeRune(unit, low); pair != utf8.RuneError {
			return utf8.AppendRune(out, pair), after
		}
	}
	return utf8.AppendRune(out, unit), rest
}

// cutCodeUnit reads the four hexadecimal digits that follow \u.
func cutCodeUnit(text string) (unit rune, rest string) {
	value, _ := strconv.ParseUint(text[:4], 16, 16)
	return rune(value), text[4:]
}

// readable makes a message valid UTF-8, so that it is the same on both sides of JSON.
func readable(message string) string { return strings.ToValidUTF8(message, "\ufffd") }
