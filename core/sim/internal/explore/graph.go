package explore

import (
	"slices"
	"sort"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// nobody is the thread of a value that no atomic store wrote.
const nobody = -1

// An event is a node of the execution graph.
type event struct {
	guest.Event
	access guest.Atomic
	// id counts all events in the order of their adding, and index those of the thread, from 1.
	id, thread, index int
	site              *ir.Instr
	place             *place

	// from is the store that it reads, or the claim that it follows.
	from *event
	// If it writes, it has a value and a rank in its place's order.
	writes   bool
	value    uint64
	rank     int
	order    ir.Ordering
	released hb.Clock

	// arrival is what happens before the thread gets to it, and clock includes what it acquires.
	arrival, clock hb.Clock
	// causes counts, for each thread, the events without which this one would not be as it is.
	causes []int
	run    *run

	// isSpurious marks a wake-up, or the failure of a compare-exchange, that has no cause.
	isSpurious bool

	// To postpone it is the alternative after the last of a decision.
	decision, alternatives int
}

// A run is consecutive events of a thread at one place.
type run struct {
	// entry is what happens before it, and exit the thread's time after it.
	entry *hb.Clock
	exit  uint32
}

// A place is an atomic location, or a key that threads claim.
type place struct {
	// order is that of coherence, or of the claims.
	order []*event
	// floor is the rank of the latest plain store, which hides all before it.
	floor    int
	byThread [][]*event
	// progress is the id of the latest claim that may have changed what the key
	// guards, and freed that of the latest Unlock.
	progress, freed int
}

type placeKey struct {
	guest.Key
	isAtomic bool
}

// A graph is the events of a run so far.
type graph struct {
	events   []*event
	byThread [][]*event
	places   map[placeKey]*place
	// sequential has the seq_cst events.
	sequential []*event
	// work counts the pairs of events that have been compared.
	work int64
}

func (e *event) isAtomic() bool { return e.Kind == guest.Access && e.access.Op != guest.Fence }
func (e *event) isFence() bool  { return e.Kind == guest.Access && e.access.Op == guest.Fence }
func (e *event) reads() bool    { return e.Kind == guest.Access && e.access.Reads() }
func (e *event) isClaim() bool  { return e.Kind.IsClaim() }
func (e *event) time() uint32   { return e.arrival.Of(e.thread) }

// happensBefore is RC11's hb.
func (e *event) happensBefore(other *event) bool {
	return e.thread != nobody && e.id < other.id && e.time() <= other.clock.Of(e.thread)
}

func (e *event) isCauseOf(other *event) bool {
	return e != other && e.thread != nobody && e.thread < len(other.causes) && e.index <= other.causes[e.thread]
}

func (e *event) inherit(cause *event) {
	e.causes = grown(e.causes, len(cause.causes))
	for thread, count := range cause.causes {
		e.causes[thread] = max(e.causes[thread], count)
	}
}

func grown[Elem any](list []Elem, length int) []Elem {
	return append(list, make([]Elem, max(length-len(list), 0))...)
}

func last[Elem any](list []*Elem) *Elem {
	if len(list) == 0 {
		return nil
	}
	return list[len(list)-1]
}

// locate fills in the place and the causes of an event that a thread has got to.
func (g *graph) locate(e *event) {
	g.byThread = grown(g.byThread, e.thread+1)
	e.id, e.index, e.clock = len(g.events), len(g.byThread[e.thread])+1, e.arrival
	e.causes = make([]int, len(g.byThread))
	for thread, events := range g.byThread {
		known := e.arrival.Of(thread)
		if n := sort.Search(len(events), func(i int) bool { return events[i].time() > known }); n > e.causes[thread] {
			e.inherit(events[n-1])
		}
	}
	e.causes[e.thread] = e.index
	if e.isAtomic() || e.isClaim() {
		key := placeKey{e.Key, e.isAtomic()}
		if g.places[key] == nil {
			g.places[key] = &place{}
		}
		e.place = g.places[key]
	}
}

// rebase accounts for a value in memory that is not that of the latest atomic
// store. Unless there is a race, it is from a store that happens after all those.
func (g *graph) rebase(p *place, value uint64) {
	if latest := last(p.order); latest == nil || latest.value != value {
		e := &event{Event: guest.Event{Kind: guest.Access}, id: len(g.events), thread: nobody, place: p, writes: true, value: value, rank: len(p.order)}
		e.access.Op = guest.AtomicStore
		p.order, p.floor, g.events = append(p.order, e), e.rank, append(g.events, e)
	}
}

// visible returns the stores that coherence lets an access read or follow.
func (e *event) visible() []*event {
	floor := e.place.floor
	for thread, accesses := range e.place.byThread {
		known := e.arrival.Of(thread)
		if n := sort.Search(len(accesses), func(i int) bool { return accesses[i].time() > known }); n > 0 {
			floor = max(floor, accesses[n-1].position()/2)
		}
	}
	return e.place.order[floor:]
}

// position orders the accesses of a location as RC11's eco does.
func (e *event) position() int {
	if e.writes {
		return 2 * e.rank
	}
	return 2*e.from.rank + 1
}

// isTaken reports whether an update has read a store, so that no other write can come next.
func (e *event) isTaken() bool {
	return e.rank+1 < len(e.place.order) && e.place.order[e.rank+1].from == e
}

// add puts an event in the graph. It reads, or in coherence order follows, another, which may be nil.
func (g *graph) add(e, after *event) {
	e.id, e.order = len(g.events), e.access.Order
	switch {
	case e.isClaim():
		e.from, e.writes = after, !e.IsMoot()
	case e.reads():
		e.from = after
		if e.value, e.writes = e.access.Apply(after.value); !e.writes && e.access.Op == guest.AtomicCompareExchange {
			e.order = e.access.Failure
		}
	case e.isAtomic():
		e.value, e.writes = e.access.Operand, true
	}
	if e.from != nil {
		e.causes = slices.Clone(e.causes)
		if e.inherit(after); e.order.Acquires() || e.Kind == guest.Lock {
			e.clock = hb.Clock{}
			e.clock.Set(&e.arrival)
			e.clock.Join(&after.released)
		}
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
	if previous := last(g.byThread[e.thread]); previous != nil && e.isAtomic() && previous.place == e.place && previous.run.exit == e.time() {
		e.run = previous.run
	} else {
		e.run = &run{entry: &e.arrival, exit: e.time()}
	}
	g.events, g.byThread[e.thread] = append(g.events, e), append(g.byThread[e.thread], e)
}

// remove takes back the latest add, which was of an atomic access.
func (g *graph) remove(e *event) {
	pop := func(list *[]*event) {
		if last(*list) == e {
			*list = (*list)[:len(*list)-1]
		}
	}
	pop(&g.events)
	pop(&g.byThread[e.thread])
	pop(&g.sequential)
	pop(&e.place.byThread[e.thread])
	if e.writes {
		e.place.order = slices.Delete(e.place.order, e.rank, e.rank+1)
		e.place.renumber(e.rank)
	}
}

func (p *place) insert(e, after *event) {
	rank := 0
	if after != nil {
		rank = after.rank + 1
	}
	p.order = slices.Insert(p.order, rank, e)
	p.renumber(rank)
}

func (p *place) renumber(from int) {
	for rank := from; rank < len(p.order); rank++ {
		p.order[rank].rank = rank
	}
}
