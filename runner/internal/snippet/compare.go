package snippet

import (
	"slices"
	"strings"
)

// wildcard stands for any text within a line, and as a line of its own for any number of lines.
const wildcard = "..."

// Meets says whether the transcript is what an `output` block expects. No
// wildcard stands for a note, so that a new finding or error never goes unseen.
func (t Transcript) Meets(expected []string) bool {
	expected = tidy(expected)
	split := len(expected) - len(t.Notes)
	if split < 0 {
		return false
	}
	text := tidy(expected[:split])
	notes := slices.Sorted(slices.Values(expected[split:]))
	if t.unordered && !slices.ContainsFunc(text, isWildcard) {
		slices.Sort(text)
	}
	return slices.EqualFunc(notes, slices.Sorted(slices.Values(t.Notes)), noteMatches) && linesMatch(text, t.Text)
}

// Breaks says whether the snippet has an error, or reaches a limit, that the block does not mention.
func (t Transcript) Breaks(expected []string) bool {
	return slices.ContainsFunc([]string{"[error]", "[limit]", "[unsupported]"}, func(kind string) bool {
		isOfKind := func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), kind) }
		return slices.ContainsFunc(t.Notes, isOfKind) && !slices.ContainsFunc(expected, isOfKind)
	})
}

func isWildcard(line string) bool { return strings.TrimSpace(line) == wildcard }

// noteMatches lets the word in brackets stand alone.
func noteMatches(want, got string) bool {
	kind, _, _ := strings.Cut(got, " ")
	return want == kind || strings.HasPrefix(want, kind) && lineMatches(want, got)
}

// lineMatches takes the text between two wildcards where it first occurs, which leaves the most for what follows.
func lineMatches(want, got string) bool {
	parts := strings.Split(want, wildcard)
	got, ok := strings.CutPrefix(got, parts[0])
	if len(parts) == 1 {
		return ok && got == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, got, ok = strings.Cut(got, part)
		}
	}
	return ok && strings.HasSuffix(got, parts[len(parts)-1])
}

// linesMatch gives the last wildcard one more line whenever what follows it fails.
func linesMatch(want, got []string) bool {
	w, g := 0, 0 // the next line of each
	// What follows the last wildcard starts at want[afterWildcard], and is being tried at got[skipped].
	afterWildcard, skipped := -1, 0
	for g < len(got) {
		switch {
		case w < len(want) && isWildcard(want[w]):
			w++
			afterWildcard, skipped = w, g
		case w < len(want) && lineMatches(want[w], got[g]):
			w++
			g++
		case afterWildcard >= 0:
			skipped++
			w, g = afterWildcard, skipped
		default:
			return false
		}
	}
	return !slices.ContainsFunc(want[w:], func(line string) bool { return !isWildcard(line) })
}

// The bounds of a diff: unchanged lines beside a change, and changed lines in a row.
const context, mostChanged = 3, 40

// Diff shows the expected lines that are missing with '-', and those that came in their place with '+'.
func (t Transcript) Diff(expected []string) string {
	want, got := tidy(expected), t.Lines()
	if t.unordered {
		want, got = slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))
	}
	var out strings.Builder
	write := func(mark string, lines []string, most int) {
		for i, line := range lines {
			if i < most || i >= len(lines)-context {
				out.WriteString(mark + line + "\n")
			} else if i == most {
				out.WriteString(mark + "(more lines)\n")
			}
		}
	}
	for len(want)+len(got) > 0 {
		w, g := nextAgreement(want, got)
		write("- ", want[:w], mostChanged)
		write("+ ", got[:g], mostChanged)
		want, got = want[w:], got[g:]
		same := 0
		for same < min(len(want), len(got)) && agree(want[same], got[same]) {
			same++
		}
		write("  ", got[:same], context)
		want, got = want[same:], got[same:]
	}
	return out.String()
}

func agree(want, got string) bool {
	if isWildcard(want) {
		return false
	}
	isNote := strings.HasPrefix(want, "[")
	return lineMatches(want, got) || isNote && noteMatches(want, got)
}

// nextAgreement returns how many lines of each to skip, as few as it can, to reach two that agree.
func nextAgreement(want, got []string) (w, g int) {
	const farthest = 200
	for skipped := range min(len(want)+len(got), farthest) {
		for w := max(0, skipped-len(got)+1); w <= skipped && w < len(want); w++ {
			if agree(want[w], got[skipped-w]) {
				return w, skipped - w
			}
		}
	}
	return len(want), len(got)
}
