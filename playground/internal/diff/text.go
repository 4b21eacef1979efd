package diff

import (
	"slices"
	"strings"
)

// context is how many unchanged lines stand on each side of a change.
const context = 3

// Text returns the changes between two texts as lines that start with their
// marks. A line of "..." stands for unchanged lines far from any change.
func Text(before, after string) string {
	old, now := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	marks := Lines(old, now)
	var out []string
	for i, mark := range marks {
		var line string
		if mark != Added {
			line, old = old[0], old[1:]
		}
		if mark != Removed {
			line, now = now[0], now[1:]
		}
		nearby := marks[max(0, i-context):min(len(marks), i+context+1)]
		if slices.ContainsFunc(nearby, func(m Mark) bool { return m != Kept }) {
			out = append(out, string(mark)+strings.TrimSuffix(line, "\n"))
		} else if len(out) == 0 || out[len(out)-1] != "..." {
			out = append(out, "...")
		}
	}
	return strings.Join(out, "\n")
}
