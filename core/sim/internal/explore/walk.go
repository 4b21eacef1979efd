package explore

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
	"github.com/heddle-ir/heddle/core/sim/internal/machine"
)

const (
	// MaxEvents is the most that one execution may have.
	MaxEvents = 1 << 15
	// quantum is finite so that a spin-wait on a plain variable ends.
	quantum = 1 << 17
	// eventCost is how many steps an event is worth.
	eventCost = 300
)

// A Walk is one run along a Trail. It is the machine's Scheduler, Model and Chooser.
type Walk struct {
	// Cut says why some executions that go this way have been left out, or is "".
	Cut string

	model     Model
	liberties choice.Liberty
	// machine is known from the first Pick on.
	machine  *machine.Machine
	trail    *Trail
	liveness *bytecode.Liveness
	graph
	walkers []*walker
	// current is the event that the machine is about to perform.
	current *event
	// exited says that a thread has ended the program. The others go on as far as
	// they might have come, to show what they would compete for.
	exited bool
	// weak says that some access has passed over a later store.
	weak bool
	// retried says that the spinning threads have had another look, and nothing has changed since.
	retried bool
	labels  map[*event]label
}

// A walker is a thread.
type walker struct {
	*machine.Thread
	// pending is the event that it has stopped before, or nil.
	pending *event
	// If that has been postponed, it must read from an event whose id is at least notBefore.
	postponed bool
	notBefore int
	// flukes has the instructions at which something spurious has happened to it.
	flukes []*ir.Instr
	// wakeUp is its last spurious one.
	wakeUp *event
	spin
}

// NewWalk returns the next run along a trail, and makes a machine's Config follow it.
// The plan's strategy is the Model.
func NewWalk(plan choice.Plan, trail *Trail, liveness *bytecode.Liveness, config *machine.Config) *Walk {
	w := &Walk{model: Model(plan.Strategy), liberties: plan.Liberties, trail: trail, liveness: liveness}
	w.places = map[placeKey]*place{}
	config.Scheduler, config.Model, config.Chooser, config.Outlive = w, w, w, true
	return w
}

// Work returns how many steps the walk's own bookkeeping has been worth.
func (w *Walk) Work() int64 { return eventCost*int64(len(w.events)) + 4*w.work }

// IsInterleaving reports whether the run is also sequentially consistent.
func (w *Walk) IsInterleaving() bool {
	return !w.weak || w.model == SC || !w.hasCycle(w.events, w.interleavedAfter)
}

// Choose implements machine.Chooser. Where a library only states a preference, or
// divides work as no thread can see, it takes what the real runtime does.
func (w *Walk) Choose(kind choice.Kind, count int) int {
	if count <= 1 || kind != choice.Waiter && kind != choice.Task && kind != choice.Section {
		return 0
	}
	taken, _ := w.trail.choose(count)
	return min(taken, count-1)
}

func (w *Walk) walker(t *machine.Thread) *walker {
	if w.walkers = grown(w.walkers, t.ID()+1); w.walkers[t.ID()] == nil || w.walkers[t.ID()].Thread != t {
		w.walkers[t.ID()] = &walker{Thread: t}
	}
	return w.walkers[t.ID()]
}

// Pick implements machine.Scheduler. Threads take turns, so none starves the others.
func (w *Walk) Pick(m *machine.Machine, last *machine.Thread, _ int64) (*machine.Thread, int64) {
	w.machine = m
	if len(w.events) > MaxEvents && w.trail.replay == nil {
		w.Cut = tooLong
		m.Abandon()
	}
	first, threads := 0, m.Threads()
	if last != nil {
		first = last.ID() + 1
	}
	for _, t := range threads {
		w.arrive(w.walker(t))
	}
	for {
		w.dropIfOverwritten(m)
		for i := range threads {
			if t := w.walkers[(first+i)%len(threads)]; !t.Ended() && !t.isSpinning() && (t.pending == nil || w.try(t)) {
				return t.Thread, quantum
			}
		}
		if !w.unblock(m) {
			return nil, 0
		}
	}
}

// arrive takes note of the event that a thread has got to, if that is new.
func (w *Walk) arrive(t *walker) {
	description, access := t.Event()
	if description == nil || t.pending != nil || t.Ended() {
		return
	}
	e := &event{Event: *description, thread: t.ID(), site: t.Caller()}
	if access != nil {
		e.access = *access
	}
	e.arrival.Set(t.Clock())
	w.locate(e)
	t.pending, t.postponed, t.notBefore = e, false, 0
	w.watchForSpin(t, e)
	if e.place == nil || t.isSpinning() {
		return
	}
	if !e.isClaim() && !w.mayWrite(t) {
		return
	}
	for _, accesses := range e.place.byThread {
		for _, earlier := range slices.Backward(accesses) {
			if w.work++; earlier.isCauseOf(e) {
				break
			} else if e.Kind != guest.Lock || earlier.Kind != guest.Unlock {
				w.allowPostponing(earlier)
			}
		}
	}
}

func (w *Walk) allowPostponing(e *event) {
	if e.alternatives > 0 {
		w.trail.allow(e.decision, e.alternatives+1)
	}
}

// candidates returns what a thread's event could read or follow now, the latest
// first, if the model has no more to say than coherence.
func (w *Walk) candidates(t *walker) []*event {
	e := t.pending
	if !e.isAtomic() {
		var latest *event
		if e.place != nil {
			latest = last(e.place.order)
		}
		isAwake := !t.postponed || latest != nil && latest.id >= t.notBefore || e.IsMoot()
		if !isAwake || !w.isEnabled(t) {
			return nil
		}
		return []*event{latest}
	}
	w.rebase(e.place, t.InMemory())
	visible := e.visible()
	w.work += int64(len(visible))
	candidates := filter(visible, func(store *event) bool {
		_, writes := e.access.Apply(store.value)
		return store.id >= t.notBefore && (!writes || !store.isTaken())
	})
	slices.Reverse(candidates)
	return candidates
}

func (w *Walk) isEnabled(t *walker) bool {
	if e := t.pending; w.exited && (e.Kind == guest.Output || e.Kind == guest.Exit) {
		return false
	}
	return t.pending.Timeout > 0 || t.CanRun()
}

// mayWrite reports whether a thread's event could change its place now, if nobody else's had.
func (w *Walk) mayWrite(t *walker) bool {
	e := t.pending
	if e.isClaim() {
		return !e.IsMoot() && len(w.candidates(t)) > 0
	}
	w.rebase(e.place, t.InMemory())
	return e.access.Op != guest.AtomicLoad && slices.ContainsFunc(e.visible(), func(store *event) bool {
		_, writes := e.access.Apply(store.value)
		return writes && store.id >= t.notBefore
	})
}

// try decides what becomes of a thread's event, and reports whether it happens now.
func (w *Walk) try(t *walker) bool {
	e, options := t.pending, w.candidates(t)
	if e.isAtomic() {
		options = w.withoutStaleRepeats(t, filter(options, func(store *event) bool { return w.allows(w.model, e, store) }))
	}
	firstSpurious := len(options)
	options = append(options, w.spuriousSources(t)...)
	mayWait := e.reads() || e.isClaim() && !e.IsMoot()
	if len(options) == 0 {
		return false
	} else if len(options) == 1 && !mayWait {
		w.perform(t, options[0])
		return true
	}
	taken, index := w.trail.choose(len(options))
	if taken == len(options) && mayWait {
		t.postponed, t.notBefore = true, len(w.events)
		return false
	}
	if mayWait {
		e.decision, e.alternatives = index, len(options)
		// Without the latest store, every option may end a run before a later one shows.
		if options[0] != last(e.place.order) || w.hasRival(t) {
			w.allowPostponing(e)
		}
	}
	taken = min(taken, len(options)-1)
	if taken >= firstSpurious {
		t.failSpuriously()
	}
	w.perform(t, options[taken])
	return true
}

// hasRival reports whether another thread could change the place of a thread's event first.
func (w *Walk) hasRival(t *walker) bool {
	return slices.ContainsFunc(w.walkers, func(other *walker) bool {
		return other != t && other.pending != nil && other.pending.place == t.pending.place && !other.isSpinning() && w.mayWrite(other)
	})
}

func (w *Walk) perform(t *walker, after *event) {
	e := t.pending
	if e.isAtomic() && after != last(e.place.order) {
		w.weak = true
		w.noteWeakness(t, after)
	}
	t.WakeFirst()
	w.add(e, after)
	if e.run.exit = e.time(); e.order.Releases() && (e.writes || e.isFence()) && e.time() > 0 {
		e.run.exit++
	}
	if e.Kind == guest.Unlock {
		e.released = e.arrival
	}
	w.exited = w.exited || e.Kind == guest.Exit
	w.current, t.pending = e, nil
	w.noteProgress(t, e)
	if w.labels != nil {
		w.label(t.Thread, e)
	}
}

// unblock is for when no thread can go on. It reports whether one now may, or drops the run.
func (w *Walk) unblock(m *machine.Machine) bool {
	for _, t := range w.walkers {
		if t.pending != nil && t.postponed && !t.Ended() && w.isEnabled(t) {
			w.drop(m)
			t.postponed, t.notBefore = false, 0
			return true
		}
	}
	return w.retrySpinners()
}

// drop ends a run that another stands for. If it is a replay, the caller goes on with it.
func (w *Walk) drop(m *machine.Machine) {
	if w.trail.replay == nil {
		m.Abandon()
	}
}

// Load implements machine.Model.
func (w *Walk) Load(_ *machine.Thread, access *guest.Atomic, _ uint64) (uint64, *hb.Clock) {
	e := w.current
	access.Spurious = e.isSpurious
	return e.from.value, &e.from.released
}

// Store implements machine.Model.
func (w *Walk) Store(_ *machine.Thread, _ *guest.Atomic, _ uint64, released *hb.Clock) bool {
	e := w.current
	e.released.Set(released)
	return e == last(e.place.order)
}

// Fence implements machine.Model.
func (w *Walk) Fence(t *machine.Thread, _ ir.Ordering) {
	e := w.current
	e.clock = hb.Clock{}
	e.clock.Set(t.Clock())
}
