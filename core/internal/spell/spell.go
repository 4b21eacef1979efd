// Package spell writes names and strings as LLVM's text format spells them.
package spell

// IsNameByte reports whether c may stand in a name without quotes.
func IsNameByte(c byte) bool {
	lower := c | 0x20
	return lower >= 'a' && lower <= 'z' || IsDigit(c) || c == '-' || c == '.' || c == '_' || c == '$'
}

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return c >= '0' && c <= '9' }

// AppendName appends a name without its sigil, in quotes if it needs them.
func AppendName(out []byte, name string) []byte {
	if name == "" || IsDigit(name[0]) {
		return AppendString(out, name)
	}
	for i := range len(name) {
		// LLVM reads a bare '$' but never writes one.
		if !IsNameByte(name[i]) || name[i] == '$' {
			return AppendString(out, name)
		}
	}
	return append(out, name...)
}

// AppendString appends text in quotes, with all but printable ASCII escaped.
func AppendString(out []byte, text string) []byte {
	out = append(out, '"')
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\\':
			out = append(out, `\\`...)
		case c >= ' ' && c <= '~' && c != '"':
			out = append(out, c)
		default:
			out = AppendEscape(out, c)
		}
	}
	return append(out, '"')
}

// AppendEscape appends c as a backslash and two hexadecimal digits.
func AppendEscape(out []byte, c byte) []byte {
	const digits = "0123456789ABCDEF"
	return append(out, '\\', digits[c>>4], digits[c&15])
}
