package explore

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// A graph is the events of a run so far.
type graph struct {
	// events has them by id, and byThread in program order.
	events   []*event
	byThread [][]*event
	places   map[placeKey]*place
	// sequential has the seq_cst events.
	sequential []*event
	// work counts the pairs of events that have been compared, which the exploration's budget pays for.
	work int64
}

// A placeKey keeps an atomic location apart from a lock at the same address.
type placeKey struct {
	guest.Key
	isAtomic bool
}

// locate fills in the place and the causes of an event that a thread has got to. It is not in the graph yet.
func (g *graph) locate(e *event) {
	g.byThread = grown(g.byThread, e.thread+1)
	e.id = len(g.events)
	e.index = len(g.byThread[e.thread]) + 1
	e.clock = e.arrival

	e.causes = make([]int, len(g.byThread))
	for thread, events := range g.byThread {
		if known := countUntil(events, e.arrival.Of(thread)); known > e.causes[thread] {
			e.inherit(events[known-1])
		}
	}
	e.causes[e.thread] = e.index

	if e.isAtomic() || e.isClaim() {
		key := placeKey{Key: e.Key, isAtomic: e.isAtomic()}
		if g.places[key] == nil {
			g.places[key] = &place{}
		}
		e.place = g.places[key]
	}
}

// rebase accounts for a value in memory that is not that of the latest atomic
// store. Unless there is a race, it is from a store that happens after all those.
func (g *graph) rebase(p *place, value uint64) {
	if latest := p.latest(); latest != nil && latest.value == value {
		return
	}
	plain := &event{
		Event:  guest.Event{Kind: guest.Access},
		access: guest.Atomic{Op: guest.AtomicStore},
		id:     len(g.events),
		thread: nobody,
		place:  p,
		writes: true,
		value:  value,
		rank:   len(p.order),
	}
	p.order = append(p.order, plain)
	p.floor = plain.rank
	g.events = append(g.events, plain)
}

// add puts an event in the graph. It reads, or in coherence order follows, another, which may be nil.
func (g *graph) add(e, after *event) {
	e.id = len(g.events)
	e.apply(after)
	if e.from != nil {
		e.learnFrom(e.from)
	}
	if p := e.place; p != nil {
		p.byThread = grown(p.byThread, e.thread+1)
		p.byThread[e.thread] = append(p.byThread[e.thread], e)
		if e.writes {
			p.insert(e, after)
		}
	}
	if e.order == ir.SeqCst {
		g.sequential = append(g.sequential, e)
	}
	e.streak = g.streakOf(e)
	g.events = append(g.events, e)
	g.byThread[e.thread] = append(g.byThread[e.thread], e)
}

// apply settles what an event reads and writes, and with which order, if it comes after another at its place.
func (e *event) apply(after *event) {
	e.order = e.access.Order
	switch {
	case e.isClaim():
		e.from = after
		e.writes = !e.IsMoot()
	case e.reads():
		e.from = after
		e.value, e.writes = e.access.Apply(after.value)
		if !e.writes && e.access.Op == guest.AtomicCompareExchange {
			e.order = e.access.Failure
		}
	case e.isAtomic():
		e.value = e.access.Operand
		e.writes = true
	}
}

// learnFrom gives an event the causes of the one that it reads, and what that has released if it acquires.
// Both get new storage, since the event may be a trial copy that shares the old.
func (e *event) learnFrom(source *event) {
	e.causes = slices.Clone(e.causes)
	e.inherit(source)
	if e.order.Acquires() || e.Kind == guest.Lock {
		e.clock = hb.Clock{}
		e.clock.Set(&e.arrival)
		e.clock.Join(&source.released)
	}
}

// streakOf returns the streak that a thread's next event continues, or else a new one.
func (g *graph) streakOf(e *event) *streak {
	previous := last(g.byThread[e.thread])
	isAtSamePlace := previous != nil && e.isAtomic() && previous.place == e.place
	if isAtSamePlace && previous.streak.exit == e.time() {
		return previous.streak
	}
	return &streak{entry: &e.arrival, exit: e.time()}
}

// remove takes back the latest add, which was of an atomic access.
func (g *graph) remove(e *event) {
	g.events = without(g.events, e)
	g.byThread[e.thread] = without(g.byThread[e.thread], e)
	g.sequential = without(g.sequential, e)
	e.place.byThread[e.thread] = without(e.place.byThread[e.thread], e)
	if e.writes {
		e.place.delete(e)
	}
}
