package filecheck

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
)

// A matcher is one run of FileCheck.
type matcher struct {
	Options
	searcher
	variables *variables
	input     *diag.File
	errors    diag.List
	// directives counts those of the check file.
	directives int
}

// A span is a range of bytes in the input.
type span struct{ start, end int }

// run cuts the input at the labels, and checks each block by itself.
func (m *matcher) run(steps []step) {
	isLabel := func(s step) bool { return s.anchor != nil && s.anchor.kind == label }
	for rest := (span{0, len(m.input.Text)}); len(steps) > 0; {
		block, count := rest, slices.IndexFunc(steps, isLabel)+1
		if count == 0 {
			count = len(steps)
		} else if found, ok := m.expect(steps[count-1].anchor, rest); ok {
			block.end, rest.start = found.end, found.end
		} else {
			return
		}
		for i, ok := 0, true; i < count && ok; i++ {
			block.start, ok = m.step(steps[i], block)
		}
		if steps = steps[count:]; m.ScopedVariables {
			m.variables.forgetLocals()
		}
	}
}

// step matches a step in a region, and returns where the next begins.
func (m *matcher) step(s step, region span) (end int, ok bool) {
	var excluded []*directive
	for rest := s.before; len(rest) > 0; {
		if rest[0].kind == not {
			excluded, rest = append(excluded, rest[0]), rest[1:]
			continue
		}
		size := 1
		for size < len(rest) && rest[size].kind == dag {
			size++
		}
		found, ok := m.unordered(rest[:size], region)
		if !ok || !m.exclude(excluded, span{region.start, found.start}) {
			return 0, false
		}
		region.start, excluded, rest = found.end, nil, rest[size:]
	}
	if s.anchor == nil {
		return region.end, m.exclude(excluded, region)
	}
	found, ok := m.expect(s.anchor, region)
	for i := 1; ok && i < s.anchor.count; i++ {
		var again span
		if again, ok = m.expect(s.anchor, span{found.end, region.end}); again.end == found.end {
			break // An empty match would only repeat itself.
		}
		found.end = again.end
	}
	return found.end, ok && m.onItsLine(s.anchor, region.start, found) && m.exclude(excluded, span{region.start, found.start})
}

// unordered matches a group of -DAG directives apart from each other, and returns the span of them all.
func (m *matcher) unordered(group []*directive, region span) (all span, ok bool) {
	var taken []span // In order.
	all = span{region.end, region.start}
	for _, d := range group {
		found, ok := m.expect(d, region)
		place := 0
		for ; ok && place < len(taken) && !m.AllowDAGOverlap; place++ {
			if other := taken[place]; found.start < other.end {
				if found.end <= other.start {
					break
				}
				found, ok = m.expect(d, span{other.end, region.end})
			}
		}
		if !ok {
			return all, false
		}
		taken, all = slices.Insert(taken, place, found), span{min(all.start, found.start), max(all.end, found.end)}
	}
	return all, true
}

// onItsLine checks that a match of -NEXT, -EMPTY or -SAME is where it must be.
func (m *matcher) onItsLine(d *directive, previous int, found span) bool {
	if d.kind != next && d.kind != empty && d.kind != same {
		return true
	}
	lines, where := 1, "the line after"
	if d.kind == same {
		lines, where = 0, "the same line as"
	}
	if strings.Count(m.input.Text[previous:found.start], "\n") == lines {
		return true
	}
	m.errors.Add(m.withLineDue(m.errorf(d, "the match is not on %s the previous one", where), d, previous).
		WithNote(m.input.Range(found.start, found.end), "the match is here"))
	return false
}

// exclude checks that none of some -NOT directives matches in a region.
func (m *matcher) exclude(directives []*directive, region span) bool {
	known := len(m.errors)
	for _, d := range directives {
		if found, ok, err := m.find(d, region); err != nil {
			m.errors.Add(m.errorf(d, "%v", err))
		} else if ok {
			m.errors.Add(m.errorf(d, "excluded text found in the input").WithNote(m.input.Range(found.start, found.end), "found here"))
		}
	}
	return len(m.errors) == known
}

// expect is find, and reports a failure.
func (m *matcher) expect(d *directive, region span) (span, bool) {
	found, ok, err := m.find(d, region)
	if err != nil {
		m.errors.Add(m.errorf(d, "%v", err))
	} else if !ok {
		m.errors.Add(m.withLineDue(m.errorf(d, "expected text not found in the input%s", m.bindings(d)), d, region.start))
	}
	return found, ok
}

// find returns the first match of a directive in a region, and sets the variables that it defines.
func (m *matcher) find(d *directive, region span) (found span, ok bool, err error) {
	text := m.input.Text[region.start:region.end]
	bound, err := d.pattern.bind(m.variables)
	if err != nil {
		return found, false, err
	}
	pieces, err := m.search(bound, text)
	if pieces == nil {
		return found, false, err
	}
	for i, piece := range bound {
		if piece.defines != "" {
			m.variables.set(piece, text[pieces[i]:pieces[i+1]])
		}
	}
	found = span{region.start + pieces[0], region.start + pieces[len(bound)]}
	if d.kind == empty {
		found.start++ // The newline belongs to the line before.
	}
	return found, true, nil
}

func (m *matcher) errorf(d *directive, format string, args ...any) diag.Diagnostic {
	return diag.Errorf(d.at, "%s: %s", d.name, fmt.Sprintf(format, args...))
}

// withLineDue points at the input that a directive was first held against.
func (m *matcher) withLineDue(failure diag.Diagnostic, d *directive, from int) diag.Diagnostic {
	rest, note := m.input.Text[from:], "the search began here"
	if d.kind == next || d.kind == empty {
		_, rest, _ = strings.Cut(rest, "\n")
		rest, note = strings.TrimLeft(rest, blanks), "the next line is this one"
	} else if d.kind != same {
		rest = strings.TrimLeft(rest, blanks+"\n")
	}
	if rest == "" {
		return failure.WithNote(diag.Range{}, "the input has nothing after the previous match")
	}
	at := len(m.input.Text) - len(rest)
	return failure.WithNote(m.input.Range(at, at), "%s", note)
}

// bindings lists the values of the variables that a directive uses.
func (m *matcher) bindings(d *directive) (list string) {
	for i, piece := range d.pattern {
		if piece.uses != "" && d.pattern[:i].definition(piece.uses) < 0 {
			list += fmt.Sprintf(", with %s = '%s'", piece.uses, m.variables.strings[piece.uses])
		}
	}
	return list
}
