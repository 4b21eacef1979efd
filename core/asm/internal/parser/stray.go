package parser

import (
	"strings"
	"unicode/utf8"

	"github.com/heddle-ir/heddle/core/diag"
)

// blameStray replaces the sorted errors of a file with one, if they start at a character that is not IR's.
// Such a character may cut a word in two, and the errors about the halves would only mislead.
func blameStray(file *diag.File, errors diag.List) diag.List {
	if errors[0].Range.File != file {
		return errors
	}
	// Zero bytes count as blanks, as they do for LLVM, so the lexer does not see them.
	start := int(errors[0].Range.Start)
	line, _, _ := strings.Cut(file.Text[start:], "\n")
	if zero := strings.IndexByte(line, 0); zero >= 0 {
		return diag.List{file.UnexpectedAt(start + zero)}
	}
	l := lexer{src: file.Text}
	var t token
	for {
		l.next(&t)
		if t.kind == endOfFile || int(t.start) > start+len(line) {
			return errors
		}
		first, _ := utf8.DecodeRuneInString(file.Text[t.start:])
		if first >= utf8.RuneSelf || diag.IsStray(first) {
			return diag.List{file.UnexpectedAt(int(t.start))}
		}
	}
}
