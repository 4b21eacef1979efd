package diag

import (
	"fmt"
	"unicode"
	"unicode/utf8"
)

// lookalikes are what word processors and input methods make of the characters of code.
var lookalikes = map[rune]string{
	'“': `"`, '”': `"`, '„': `"`, '‘': "'", '’': "'", '´': "'",
	'–': "-", '—': "--", '−': "-", '‐': "-", '‑': "-", '×': "*", '∗': "*",
	'；': ";", '\u037e': ";", '，': ",", '：': ":", '＝': "=", '（': "(", '）': ")", '｛': "{", '｝': "}",
	'≤': "<=", '≥': ">=", '≠': "!=", '…': "...", '∧': `/\`, '∨': `\/`, '¬': "~", '⇒': "=>",
}

// invisibles names the characters that an editor does not show, as far as they get into code.
var invisibles = map[rune]string{
	'\x1a': "a DOS end-of-file mark", '\x1b': "an escape character",
	'\u00a0': "a no-break space", '\u00ad': "a soft hyphen", '\u2009': "a thin space",
	'\u200b': "a zero-width space", '\u200c': "a zero-width non-joiner", '\u200d': "a zero-width joiner",
	'\u200e': "a left-to-right mark", '\u200f': "a right-to-left mark",
	'\u2028': "a line separator", '\u2029': "a paragraph separator", '\u202f': "a narrow no-break space",
	'\u2060': "a word joiner", '\u3000': "an ideographic space", '\ufeff': "a byte order mark",
	utf8.RuneError: "the mark of a character that was lost in a conversion",
}

// IsStray says whether a character gets into code only by accident: it cannot be seen, it looks like another, or it
// stands for a byte that is not UTF-8.
func IsStray(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && !unicode.IsSpace(r)
	}
	return !unicode.IsPrint(r) || lookalikes[r] != "" || r == utf8.RuneError
}

// IndexStray returns the offset of the first stray character of a line outside its double quotes, or -1.
func IndexStray(line string) int {
	isQuoted, isEscaped := false, false
	for offset, r := range line {
		if IsStray(r) && !isQuoted {
			return offset
		}
		if r == '"' && !isEscaped {
			isQuoted = !isQuoted
		}
		isEscaped = r == '\\' && !isEscaped
	}
	return -1
}

// Unexpected returns the message for a text that starts with a character which has no place there.
func Unexpected(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("the byte 0x%02X is not UTF-8; save the file as UTF-8", text[0])
	case r == 0:
		return "unexpected zero byte; if this is UTF-16 without a byte order mark, or UTF-32, save the file as UTF-8"
	case lookalikes[r] != "":
		return fmt.Sprintf("unexpected character '%c'; did you mean '%s'?", r, lookalikes[r])
	case invisibles[r] != "":
		return fmt.Sprintf("unexpected character %U, %s", r, invisibles[r])
	case r < utf8.RuneSelf && unicode.IsPrint(r):
		return fmt.Sprintf("unexpected character '%c'", r)
	case unicode.IsPrint(r):
		return fmt.Sprintf("unexpected character '%c' (%U)", r, r)
	case unicode.IsControl(r):
		return fmt.Sprintf("unexpected character %U, a control character", r)
	case unicode.IsSpace(r):
		return fmt.Sprintf("unexpected character %U, an unusual space", r)
	}
	return fmt.Sprintf("unexpected character %U, an invisible character", r)
}

// UnexpectedAt returns the error for the character at an offset, which has no place there.
func (f *File) UnexpectedAt(offset int) Diagnostic {
	_, size := utf8.DecodeRuneInString(f.Text[offset:])
	return Errorf(f.Range(offset, offset+size), "%s", Unexpected(f.Text[offset:]))
}
