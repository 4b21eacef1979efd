package diag

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// excerptReach is how many bytes of a long line are shown on each side of the caret.
const excerptReach = 120

// Excerpt returns the line on which r starts and, under it, a caret that
// underlines r. It returns "" for a range that is nowhere.
func (r Range) Excerpt() string {
	if !r.IsValid() {
		return ""
	}
	at := r.Position()
	line := r.File.Line(at.Line)
	before, after := line[:at.Column-1], line[at.Column-1:]
	if len(before) > excerptReach {
		before = "..." + strings.ToValidUTF8(before[len(before)-excerptReach:], "")
	}
	if len(after) > excerptReach {
		after = strings.ToValidUTF8(after[:excerptReach], "") + "..."
	}
	width := utf8.RuneCountInString(after[:min(len(after), int(r.End-r.Start))])
	underline := strings.Map(blank, before) + "^" + strings.Repeat("~", max(width-1, 0))
	return strings.Map(harmless, before+after) + "\n" + underline + "\n"
}

// blank keeps tabs, so that the caret lines up whatever their width.
func blank(r rune) rune {
	if r == '\t' {
		return r
	}
	return ' '
}

// harmless keeps control characters in the source from driving the terminal.
func harmless(r rune) rune {
	if r != '\t' && unicode.IsControl(r) {
		return utf8.RuneError
	}
	return r
}
