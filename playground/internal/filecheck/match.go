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

// run cuts the input at the labels, and checks each block by itself. A failure ends only its own block.
func (m *matcher) run(steps []step) {
	isLabel := func(s step) bool { return s.anchor != nil && s.anchor.kind == label }
	rest := span{0, len(m.input.Text)}
	for len(steps) > 0 {
		// A block ends with the match of the next label, or else with the input.
		block := rest
		count := len(steps)
		if i := slices.IndexFunc(steps, isLabel); i >= 0 {
			found, ok := m.expect(steps[i].anchor, rest)
			if !ok {
				return
			}
			count = i + 1
			block.end = found.end
			rest.start = found.end
		}
		m.runBlock(steps[:count], block)
		steps = steps[count:]
		if m.ScopedVariables {
			m.variables.forgetLocals()
		}
	}
}

func (m *matcher) runBlock(steps []step, block span) {
	for _, s := range steps {
		end, ok := m.step(s, block)
		if !ok {
			return
		}
		block.start = end
	}
}

// step matches a step in a region, and returns where the next begins.
// A -NOT directive holds between the matches on its two sides, be those of -DAG directives or of anchors.
func (m *matcher) step(s step, region span) (end int, ok bool) {
	var excluded []*directive
	for rest := s.before; len(rest) > 0; {
		if rest[0].kind == not {
			excluded = append(excluded, rest[0])
			rest = rest[1:]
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
		region.start = found.end
		excluded = nil
		rest = rest[size:]
	}
	if s.anchor == nil {
		return region.end, m.exclude(excluded, region)
	}
	found, ok := m.repeated(s.anchor, region)
	if !ok || !m.onItsLine(s.anchor, region.start, found) {
		return 0, false
	}
	return found.end, m.exclude(excluded, span{region.start, found.start})
}

// repeated matches a directive as many times as its count says, and returns the span of all the matches.
func (m *matcher) repeated(d *directive, region span) (all span, ok bool) {
	all, ok = m.expect(d, region)
	for i := 1; ok && i < d.count; i++ {
		var again span
		again, ok = m.expect(d, span{all.end, region.end})
		if again.end == all.end {
			break // An empty match would only repeat itself.
		}
		all.end = again.end
	}
	return all, ok
}

// unordered matches a group of -DAG directives apart from each other, and returns the span of them all.
func (m *matcher) unordered(group []*directive, region span) (all span, ok bool) {
	var taken []span // In order.
	all = span{region.end, region.start}
	for _, d := range group {
		found, ok := m.expect(d, region)
		place := 0
		for ; ok && place < len(taken) && !m.AllowDAGOverlap; place++ {
			other := taken[place]
			if found.start < other.end && found.end <= other.start {
				break // The match lies before this one, and so before all that are left.
			}
			if found.start < other.end { // They overlap, so the search goes on after it.
				found, ok = m.expect(d, span{other.end, region.end})
			}
		}
		if !ok {
			return all, false
		}
		taken = slices.Insert(taken, place, found)
		all = span{min(all.start, found.start), max(all.end, found.end)}
	}
	return all, true
}

// onItsLine checks that a match of -NEXT, -EMPTY or -SAME is where it must be.
func (m *matcher) onItsLine(d *directive, previous int, found span) bool {
	if !d.kind.isRelative() {
		return true
	}
	lines, where := 1, "the line after"
	if d.kind == same {
		lines, where = 0, "the same line as"
	}
	if strings.Count(m.input.Text[previous:found.start], "\n") == lines {
		return true
	}
	failure := m.errorf(d, "the match is not on %s the previous one", where)
	failure = m.withLineDue(failure, d, previous)
	m.errors.Add(failure.WithNote(m.input.Range(found.start, found.end), "the match is here"))
	return false
}

// exclude checks that none of some -NOT directives matches in a region.
func (m *matcher) exclude(directives []*directive, region span) bool {
	known := len(m.errors)
	for _, d := range directives {
		found, ok, err := m.find(d, region)
		if err != nil {
			m.errors.Add(m.errorf(d, "%v", err))
		} else if ok {
			failure := m.errorf(d, "excluded text found in the input")
			m.errors.Add(failure.WithNote(m.input.Range(found.start, found.end), "found here"))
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
		failure := m.errorf(d, "expected text not found in the input%s", m.bindings(d))
		m.errors.Add(m.withLineDue(failure, d, region.start))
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
	rest := m.input.Text[from:]
	note := "the search began here"
	if d.kind == next || d.kind == empty {
		_, rest, _ = strings.Cut(rest, "\n")
		rest = strings.TrimLeft(rest, blanks)
		note = "the next line is this one"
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
