package explore

import (
	"slices"
	"sort"
)

// A Model says which execution graphs are consistent.
type Model string

// The models.
const (
	RC11 Model = "rc11"
	// SC is sequential consistency: only interleavings.
	SC Model = "sc"
)

// allows reports whether an access may read, or follow, a store that coherence lets it. Each model forbids the
// cycles of one relation. The graph has none so far, so it is enough to add the access on trial and search from there.
func (g *graph) allows(model Model, access, after *event) bool {
	// The latest is always allowed, since nothing then comes after the access in any order.
	if after == after.place.latest() {
		return true
	}
	if model == RC11 && len(g.sequential) == 0 {
		return true
	}
	trial := *access
	g.add(&trial, after)
	defer g.remove(&trial)
	if model == SC {
		return !g.hasCycle([]*event{&trial}, g.interleavedAfter)
	}
	// Each new edge starts at the access, or at a fence that happens before it.
	sources := filter(g.sequential, func(e *event) bool {
		return e == &trial || e.isFence() && e.happensBefore(&trial)
	})
	return !g.hasCycle(sources, g.sequencedAfter)
}

// hasCycle reports whether a relation leads from some events into a cycle.
// It searches depth first, with a stack of its own since a path may have every event.
func (g *graph) hasCycle(sources []*event, successors func(*event) []*event) bool {
	const (
		unseen = iota
		onPath
		done
	)
	type visit struct {
		at *event
		// rest has the successors that are still to be followed.
		rest []*event
	}
	states := make([]uint8, len(g.events))
	path := []visit{{rest: sources}} // The root is no event.
	for {
		top := &path[len(path)-1]
		if len(top.rest) == 0 {
			if top.at == nil {
				return false
			}
			states[top.at.id] = done
			path = path[:len(path)-1]
			continue
		}
		next := top.rest[0]
		top.rest = top.rest[1:]
		switch states[next.id] {
		case onPath:
			return true
		case unseen:
			states[next.id] = onPath
			path = append(path, visit{at: next, rest: successors(next)})
		}
	}
}

// interleavedAfter returns events that any interleaving must put after one, and that lead to all others:
// the first in each thread that it is a cause of, and the store that overwrites what it has written or read.
func (g *graph) interleavedAfter(e *event) (after []*event) {
	g.work += int64(len(g.byThread))
	for _, events := range g.byThread {
		first := sort.Search(len(events), func(i int) bool { return e.isCauseOf(events[i]) })
		if first < len(events) {
			after = append(after, events[first])
		}
	}
	if e.isAtomic() {
		if next := e.store().nextStore(); next != nil {
			after = append(after, next)
		}
	}
	return after
}

// sequencedAfter returns the seq_cst events that must follow one in their single order. That is RC11's psc,
// where E is the seq_cst events and F the fences among them:
//
//	([E] ∪ [F];hb?) ; scb ; ([E] ∪ hb?;[F])  ∪  [F] ; (hb ∪ hb;eco;hb) ; [F]
func (g *graph) sequencedAfter(a *event) []*event {
	starts := []*event{a}
	if a.isFence() {
		starts = append(starts, filter(g.events, a.happensBefore)...)
	}
	g.work += int64(len(starts) * len(g.events))
	reachedBy := func(relation func(from, to *event) bool) []*event {
		return filter(g.events, func(to *event) bool {
			return slices.ContainsFunc(starts, func(from *event) bool { return relation(from, to) })
		})
	}
	// An access follows if it is one of the ends, and a fence if one of the fenceEnds leads to it by hb?.
	ends := reachedBy((*event).isSequencedBefore)
	fenceEnds := ends
	if a.isFence() {
		fenceEnds = slices.Concat(ends, reachedBy((*event).precedesAtPlace))
	}
	return filter(g.sequential, func(b *event) bool {
		if !b.isFence() {
			return slices.Contains(ends, b)
		}
		return slices.ContainsFunc(fenceEnds, func(end *event) bool { return end == b || end.happensBefore(b) })
	})
}

// isSequencedBefore is RC11's scb:
//
//	mo ∪ rb ∪ sb ∪ hb|loc ∪ sb|≠loc;hb;sb|≠loc
func (e *event) isSequencedBefore(other *event) bool {
	switch {
	case other.writes && e.precedesAtPlace(other): // mo ∪ rb
		return true
	case !e.happensBefore(other): // The other three are parts of hb.
		return false
	case e.thread == other.thread: // sb
		return true
	case e.isAtomic() && e.place == other.place: // hb|loc
		return true
	}
	return e.streak.exit <= other.streak.entry.Of(e.thread)
}
