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

// An event is a node of the execution graph: an atomic access, a fence, or something that a library has announced.
type event struct {
	guest.Event
	// access is set if the Kind is guest.Access.
	access guest.Atomic
	// id counts all events in the order of their adding, and index those of the thread, from 1.
	id, thread, index int
	site              *ir.Instr
	// place is nil unless the event is an atomic access or a claim.
	place *place

	// from is the store that it reads, or the claim that it follows.
	from *event
	// If it writes, it has a value, a rank in its place's order, and a clock that its readers may acquire.
	writes   bool
	value    uint64
	rank     int
	released hb.Clock
	// order is the one that applied, which for a compare-exchange depends on whether it failed.
	order ir.Ordering

	// arrival is what happens before the thread gets to it, and clock includes what it acquires.
	arrival, clock hb.Clock
	// causes counts, for each thread, the events without which this one would not be as it is.
	// Unlike the clock, it follows relaxed reads too.
	causes []int
	streak *streak

	// isSpurious marks a wake-up, or the failure of a compare-exchange, that has no cause.
	isSpurious bool

	// decision is the index in the trail at which it had so many alternatives, and one more would be to
	// postpone it. An event that cannot be postponed has no alternatives.
	decision, alternatives int
}

// A streak is consecutive events of a thread at one place. RC11's order of seq_cst events
// asks what happens between two events by way of other locations, which is outside their streaks.
type streak struct {
	// entry is what happens before it, and exit the thread's time after it.
	entry *hb.Clock
	exit  uint32
}

// A place is an atomic location, or a key that threads claim.
type place struct {
	// order has the stores in the order of coherence, or the claims. The index of each is its rank.
	order []*event
	// floor is the rank of the latest plain store, which hides all before it.
	floor int
	// byThread has each thread's events here, loads too, in program order.
	byThread [][]*event
	// progress is the id of the latest claim that may have changed what the key
	// guards, and freed that of the latest Unlock.
	progress, freed int
}

// latest returns the last event in the order of a place, or nil.
func (p *place) latest() *event { return last(p.order) }

// insert puts an event in the order, next after another, or first if that is nil.
func (p *place) insert(e, after *event) {
	rank := 0
	if after != nil {
		rank = after.rank + 1
	}
	p.order = slices.Insert(p.order, rank, e)
	p.renumber(rank)
}

func (p *place) delete(e *event) {
	p.order = slices.Delete(p.order, e.rank, e.rank+1)
	p.renumber(e.rank)
}

func (p *place) renumber(from int) {
	for rank := from; rank < len(p.order); rank++ {
		p.order[rank].rank = rank
	}
}

func (e *event) isAtomic() bool { return e.Kind == guest.Access && e.access.Op != guest.Fence }
func (e *event) isFence() bool  { return e.Kind == guest.Access && e.access.Op == guest.Fence }
func (e *event) reads() bool    { return e.Kind == guest.Access && e.access.Reads() }
func (e *event) isClaim() bool  { return e.Kind.IsClaim() }

// time is that of the event's own thread. Several events may have the same.
func (e *event) time() uint32 { return e.arrival.Of(e.thread) }

// wouldWrite reports whether an atomic access writes, if it finds the value of a store.
func (e *event) wouldWrite(store *event) bool {
	_, writes := e.access.Apply(store.value)
	return writes
}

// happensBefore is RC11's hb.
func (e *event) happensBefore(other *event) bool {
	return e.thread != nobody && e.id < other.id && e.time() <= other.clock.Of(e.thread)
}

// isCauseOf reports whether happens-before and reads-from lead from e to another event.
func (e *event) isCauseOf(other *event) bool {
	if e == other || e.thread == nobody {
		return false
	}
	return e.thread < len(other.causes) && e.index <= other.causes[e.thread]
}

// inherit makes an event, and all its causes, causes of e.
func (e *event) inherit(cause *event) {
	e.causes = grown(e.causes, len(cause.causes))
	for thread, count := range cause.causes {
		e.causes[thread] = max(e.causes[thread], count)
	}
}

// countUntil returns how many of a thread's events, which are in program order, have at most some time.
func countUntil(events []*event, time uint32) int {
	return sort.Search(len(events), func(i int) bool { return events[i].time() > time })
}

// visible returns the stores that coherence lets an access read or follow, the oldest first. It may not go
// back beyond a store that an access which happens before it has made or read.
func (e *event) visible() []*event {
	floor := e.place.floor
	for thread, accesses := range e.place.byThread {
		if known := countUntil(accesses, e.arrival.Of(thread)); known > 0 {
			floor = max(floor, accesses[known-1].store().rank)
		}
	}
	return e.place.order[floor:]
}

// store returns the store that an atomic access has made, or else the one that it has read.
func (e *event) store() *event {
	if e.writes {
		return e
	}
	return e.from
}

// position orders the accesses of a location as RC11's eco does: the loads of a store lie between it and the next.
func (e *event) position() int {
	if e.writes {
		return 2 * e.rank
	}
	return 2*e.from.rank + 1
}

// precedesAtPlace is RC11's eco.
func (e *event) precedesAtPlace(other *event) bool {
	return e.place == other.place && e.isAtomic() && e.position() < other.position()
}

// nextStore returns the one after a store in the order of coherence, or nil.
func (e *event) nextStore() *event {
	if e == e.place.latest() {
		return nil
	}
	return e.place.order[e.rank+1]
}

// isTaken reports whether an update has read a store, so that no other write can come next.
func (e *event) isTaken() bool {
	next := e.nextStore()
	return next != nil && next.from == e
}
