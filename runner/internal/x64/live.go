package x64

import (
	"cmp"
	"slices"
	"sort"
)

// Positions number the code in the order of its blocks. A block's phis are defined at its start. Each other
// value reads its arguments at its position and writes its result at the next, so the two can share a register.

// A span is the positions from one up to another.
type span struct{ from, to int }

// A web is some values that have one home for all their lives: a register, or a slot of the frame.
type web struct {
	// spans are where any is live, in order. No two touch.
	spans   []span
	isFloat bool
	// weight is how often they are read and written.
	weight float64
	// merged is set once the web has become part of another.
	merged *web
	// To have the register of a friend, or else one that is wanted, would save a move.
	friends []*web
	wanted  []register
	home    operand
}

// A use is a place where a value is read.
type use struct {
	block    *block
	position int
}

// findWebs gives each value with a result a web of its own.
func (f *function) findWebs() (webs []*web) {
	var results []*value
	uses := map[*value][]use{}
	for _, b := range f.blocks {
		b.start = f.positions
		for _, phi := range b.phis {
			phi.position = b.start - 1
			results = append(results, phi)
		}
		for _, v := range b.values {
			f.positions += 2
			v.position = f.positions
			if v.op.hasResult() {
				results = append(results, v)
			}
			v.eachInput(func(input *value) { uses[input] = append(uses[input], v.useOf(input)) })
		}
		f.positions += 2
		b.end = f.positions
	}
	for _, b := range f.blocks {
		for _, phi := range b.phis {
			for i, arg := range phi.args {
				uses[arg] = append(uses[arg], use{block: b.preds[i], position: b.preds[i].exit().position})
			}
		}
	}
	liveIn := make([]*value, len(f.blocks))
	for _, v := range results {
		v.web = &web{spans: spansOf(v, uses[v], liveIn), isFloat: v.isFloat, weight: v.block.weight}
		for _, u := range uses[v] {
			v.web.weight += u.block.weight
		}
		webs = append(webs, v.web)
	}
	return webs
}

// eachInput visits the values that v's instruction reads from their homes.
func (v *value) eachInput(visit func(*value)) {
	for _, arg := range v.args {
		switch {
		case arg.isFused:
			arg.eachInput(visit)
		case !arg.isConstant():
			visit(arg)
		}
	}
}

// useOf returns where v reads an input. A difference would lose what it takes away if it had the same register.
func (v *value) useOf(input *value) use {
	if v.op == opSub && input == v.args[1] {
		return use{block: v.block, position: v.position + 1}
	}
	return use{block: v.block, position: v.position}
}

// spansOf walks back from each use of a value to its definition. By
// block, liveIn has the last value that was found to be live at its start.
func spansOf(v *value, uses []use, liveIn []*value) []span {
	defined := v.position + 1
	spans := []span{{from: defined, to: defined + 1}}
	for unvisited := slices.Clone(uses); len(unvisited) > 0; {
		u := unvisited[len(unvisited)-1]
		unvisited = unvisited[:len(unvisited)-1]
		if u.block == v.block {
			spans = append(spans, span{from: defined, to: u.position + 1})
			continue
		}
		spans = append(spans, span{from: u.block.start, to: u.position + 1})
		if liveIn[u.block.index] == v {
			continue
		}
		liveIn[u.block.index] = v
		for _, pred := range u.block.preds {
			unvisited = append(unvisited, use{block: pred, position: pred.end - 1})
		}
	}
	return united(spans)
}

// united sorts some spans, and joins those that touch.
func united(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	joined := spans[:1]
	for _, s := range spans[1:] {
		if last := &joined[len(joined)-1]; s.from <= last.to {
			last.to = max(last.to, s.to)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

// whole returns the web that w is part of.
func (w *web) whole() *web {
	for w.merged != nil {
		w = w.merged
	}
	return w
}

// firstEndingAfter returns the index of the first span that has a position or lies after it.
func (w *web) firstEndingAfter(position int) int {
	return sort.Search(len(w.spans), func(i int) bool { return w.spans[i].to > position })
}

// overlaps reports whether any position is in both webs. It is quickest if w has the more spans.
func (w *web) overlaps(other *web) bool {
	return slices.ContainsFunc(other.spans, func(s span) bool {
		next := w.firstEndingAfter(s.from)
		return next < len(w.spans) && w.spans[next].from < s.to
	})
}

// insert adds some spans that do not overlap the web's own. A web may take in thousands of short ones, as that of a
// variable in a long switch does, so its spans are not sorted anew each time.
func (w *web) insert(spans []span) {
	for _, s := range spans {
		// It takes the place of the neighbours that it touches.
		first := w.firstEndingAfter(s.from)
		end := first
		if end < len(w.spans) && w.spans[end].from == s.to {
			s.to = w.spans[end].to
			end++
		}
		if first > 0 && w.spans[first-1].to == s.from {
			first--
			s.from = w.spans[first].from
		}
		w.spans = slices.Replace(w.spans, first, end, s)
	}
}

// join makes one web of two, or else friends if they are live at once.
func join(a, b *web) {
	a, b = a.whole(), b.whole()
	if len(a.spans) < len(b.spans) {
		a, b = b, a
	}
	switch {
	case a == b:
	case a.overlaps(b):
		befriend(a, b)
	default:
		a.insert(b.spans)
		a.weight += b.weight
		a.friends = append(a.friends, b.friends...)
		a.wanted = append(a.wanted, b.wanted...)
		b.merged = a
	}
}

func befriend(a, b *web) {
	a, b = a.whole(), b.whole()
	a.friends = append(a.friends, b)
	b.friends = append(b.friends, a)
}
