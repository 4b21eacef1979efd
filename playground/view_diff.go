package playground

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/playground/internal/diff"
)

// mergeRemoved turns the listing of one stage into its diff from the stage
// before, and returns the origin of each line of that.
func (l *Listing) mergeRemoved(before, after numberedListing) []asm.Origin {
	if before.Text == after.Text {
		l.Marks = strings.Repeat(string(diff.Kept), len(after.Lines))
		return after.Lines
	}
	oldLines := slices.Collect(strings.Lines(before.Text))
	newLines := slices.Collect(strings.Lines(after.Text))
	marks := diff.Lines(before.meanings(oldLines), after.meanings(newLines))
	var text strings.Builder
	origins := make([]asm.Origin, len(marks))
	rows := make([]int, 0, len(newLines)) // where each new line ends up
	old := 0
	for row, mark := range marks {
		if mark == diff.Removed {
			text.WriteString(oldLines[old])
			origins[row] = before.Lines[old]
		} else {
			text.WriteString(newLines[len(rows)])
			origins[row] = after.Lines[len(rows)]
			rows = append(rows, row+1)
		}
		if mark != diff.Added {
			old++
		}
	}
	l.Text = Text(text.String())
	l.Marks = string(marks)

	move := func(span *LineSpan) { *span = LineSpan{First: rows[span.First-1], Last: rows[span.Last-1]} }
	for i := range l.Functions {
		function := &l.Functions[i]
		move(&function.LineSpan)
		for j := range function.Blocks {
			move(&function.Blocks[j].LineSpan)
		}
	}
	return origins
}
