package explore

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/machine"
)

const (
	// longestLoop is the most events that one turn of a spin-wait may have.
	longestLoop = 32
	// mostRepeats bounds how often in a row a load passes over a later store for the
	// same old one. Only a loop that counts its turns gets there.
	mostRepeats = 64
)

// The reasons to cut an exploration short.
var (
	tooLong    = fmt.Sprintf("an execution has more than %d atomic accesses and other events", MaxEvents)
	tooPatient = fmt.Sprintf("a loop that counts its turns could read the same old value more than %d times", mostRepeats)
)

// spin is what it takes to see that a thread is spinning.
type spin struct {
	// quiet has its events since it last changed anything, each with its state on arrival.
	quiet []sighting
	// loop has those of the turn that brought it back, if it is spinning.
	loop []sighting
	// repeats counts the latest loads that were stale and read the same store.
	repeats int
	stale   *event
}

type sighting struct {
	*event
	state machine.State
}

func (s *spin) isSpinning() bool { return s.loop != nil }

// mayBeIdle reports whether an event can be part of a loop that changes nothing.
func (e *event) mayBeIdle() bool {
	return e.Kind == guest.Lock || e.Kind == guest.Unlock || e.Kind == guest.Poll || e.Kind == guest.Wait && e.Timeout > 0 ||
		e.Kind == guest.Access && e.access.Op != guest.AtomicStore
}

// watchForSpin stops a thread that has been at its event before, in the same state.
func (w *Walk) watchForSpin(t *walker, e *event) {
	if !t.IsUnchanged() {
		t.quiet = t.quiet[:0]
		w.retried = false
	}
	if !e.mayBeIdle() {
		return
	}
	state := t.Watch()
	w.work += int64(state.Size())
	again := slices.IndexFunc(t.quiet, func(s sighting) bool {
		asked := s.access
		asked.Spurious = false
		return s.Kind == e.Kind && s.Key == e.Key && asked == e.access && s.state.IsAsGoodAs(state, w.liveness)
	})
	if again >= 0 {
		if turn := t.quiet[again:]; !w.dropIfRetried(turn) {
			t.loop = slices.Clone(turn)
		}
		t.quiet = t.quiet[:0]
	}
	t.quiet = append(t.quiet[max(len(t.quiet)-longestLoop, 0):], sighting{e, state})
}

// noteProgress follows each event that happens.
func (w *Walk) noteProgress(t *walker, e *event) {
	switch {
	case e.Kind == guest.Unlock:
		heldIdly := slices.ContainsFunc(t.quiet, func(s sighting) bool { return s.event != e && s.place == e.place })
		if e.place.freed = e.id; !heldIdly {
			e.place.progress = e.id
		}
	case !e.mayBeIdle() || e.isAtomic() && e.writes && e.value != e.from.value:
		if t.quiet, w.retried = t.quiet[:0], false; e.isClaim() {
			e.place.progress = e.id
		}
	}
	if !e.reads() {
		return
	}
	if t.repeats++; e.from != t.stale || e.from == last(e.place.order) {
		t.repeats, t.stale = 0, e.from
	}
}

func (w *Walk) withoutStaleRepeats(t *walker, options []*event) []*event {
	if i := slices.Index(options, t.stale); t.repeats >= mostRepeats && i > 0 {
		w.Cut = tooPatient
		return slices.Delete(options, i, i+1)
	}
	return options
}

// isOverwritten reports whether an event would find something else, if it happened again.
func (s sighting) isOverwritten() bool {
	switch {
	case s.isAtomic():
		return slices.ContainsFunc(s.place.order[s.from.rank:], func(store *event) bool { return store.value != s.from.value })
	case s.Kind == guest.Poll:
		return s.place.freed > s.id
	}
	return s.Kind == guest.Lock && s.place.progress > s.id
}

func (w *Walk) dropIfOverwritten(m *machine.Machine) {
	for _, t := range w.walkers {
		if slices.ContainsFunc(t.loop, sighting.isOverwritten) {
			w.drop(m)
			t.loop = nil
		}
	}
}

// retrySpinners gives the spinning threads another turn, in case they wait on a
// plain variable. If they have had it, they are part of a deadlock.
func (w *Walk) retrySpinners() (retrying bool) {
	for _, t := range w.walkers {
		if t.isSpinning() && w.retried {
			t.SpinsForEver()
		} else if t.isSpinning() {
			t.loop, retrying = nil, true
		}
	}
	w.retried = true
	return retrying
}
