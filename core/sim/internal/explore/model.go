package explore

import "slices"

// A Model says which execution graphs are consistent.
type Model string

// The models.
const (
	RC11 Model = "rc11"
	// SC is sequential consistency: only interleavings.
	SC Model = "sc"
)

// allows reports whether an access may read, or follow, a store that coherence lets it.
// The latest is always allowed, since nothing then comes after the access in any order.
func (g *graph) allows(model Model, access, after *event) bool {
	if after == last(after.place.order) || model == RC11 && len(g.sequential) == 0 {
		return true
	}
	trial := *access
	g.add(&trial, after)
	defer g.remove(&trial)
	if model == SC {
		return !g.hasCycle([]*event{&trial}, g.interleavedAfter)
	}
	// Each new edge starts at the access, or at a fence that happens before it.
	sources := filter(g.sequential, func(e *event) bool { return e == &trial || e.isFence() && e.happensBefore(&trial) })
	return !g.hasCycle(sources, g.sequencedAfter)
}

// hasCycle reports whether a relation leads from some events into a cycle.
func (g *graph) hasCycle(sources []*event, successors func(*event) []*event) bool {
	const unseen, onPath, done = 0, 1, 2
	type visit struct {
		at   *event
		rest []*event
	}
	states := make([]uint8, len(g.events))
	for path := []visit{{rest: sources}}; len(path) > 1 || len(path[0].rest) > 0; {
		top := &path[len(path)-1]
		if len(top.rest) == 0 {
			states[top.at.id], path = done, path[:len(path)-1]
			continue
		}
		next := top.rest[0]
		switch top.rest = top.rest[1:]; states[next.id] {
		case onPath:
			return true
		case unseen:
			states[next.id], path = onPath, append(path, visit{next, successors(next)})
		}
	}
	return false
}

func filter(events []*event, keep func(*event) bool) (kept []*event) {
	for _, e := range events {
		if keep(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

// precedesAtPlace is RC11's eco.
func (e *event) precedesAtPlace(other *event) bool {
	return e.place == other.place && e.isAtomic() && e.position() < other.position()
}

// interleavedAfter returns events that any interleaving must put after one, and that lead to all others.
func (g *graph) interleavedAfter(e *event) (after []*event) {
	g.work += int64(len(g.byThread))
	for _, events := range g.byThread {
		first, _ := slices.BinarySearchFunc(events, e, func(other, e *event) int {
			if e.isCauseOf(other) {
				return 1
			}
			return -1
		})
		after = append(after, events[first:min(first+1, len(events))]...)
	}
	if e.isAtomic() && e.position()/2+1 < len(e.place.order) {
		after = append(after, e.place.order[e.position()/2+1])
	}
	return after
}

// sequencedAfter is RC11's psc: the seq_cst events that must follow one in their single order.
func (g *graph) sequencedAfter(a *event) []*event {
	starts := []*event{a}
	if a.isFence() {
		starts = append(starts, filter(g.events, a.happensBefore)...)
	}
	g.work += int64(len(starts) * len(g.events))
	reached := func(relation func(from, to *event) bool) []*event {
		return filter(g.events, func(to *event) bool {
			return slices.ContainsFunc(starts, func(from *event) bool { return relation(from, to) })
		})
	}
	ends := reached((*event).isSequencedBefore)
	fenceEnds := ends
	if a.isFence() {
		fenceEnds = slices.Concat(ends, reached((*event).precedesAtPlace))
	}
	return filter(g.sequential, func(b *event) bool {
		if !b.isFence() {
			return slices.Contains(ends, b)
		}
		return slices.ContainsFunc(fenceEnds, func(end *event) bool { return end == b || end.happensBefore(b) })
	})
}

// isSequencedBefore is RC11's scb.
func (e *event) isSequencedBefore(other *event) bool {
	switch {
	case other.writes && e.precedesAtPlace(other):
		return true
	case !e.happensBefore(other):
		return false
	}
	return e.thread == other.thread || e.isAtomic() && e.place == other.place || e.run.exit <= other.run.entry.Of(e.thread)
}
