package explore

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/machine"
)

// A loop that waits has an execution for each number of laps, and they all end alike. So a thread that
// finishes a lap in the state in which it began, having changed nothing, is spinning, and goes no further.

const (
	// longestLap is the most events that one lap of a spin-wait may have.
	longestLap = 32
	// mostRepeats bounds how often in a row a load passes over a later store for the
	// same old one. Only a loop that counts its laps gets there.
	mostRepeats = 64
)

// tooPatient is a reason to cut an exploration short.
var tooPatient = fmt.Sprintf(
	"a loop that counts its turns could read the same old value more than %d times", mostRepeats)

// spin is what it takes to see that a thread is spinning.
type spin struct {
	// quiet has its events since it last changed anything.
	quiet []sighting
	// lap has those that brought it back, if it is spinning.
	lap []sighting
	// repeats counts the latest loads that were stale and read the same store, which is lastRead.
	repeats  int
	lastRead *event
}

// A sighting is an event, and the state of its thread on arrival there.
type sighting struct {
	*event
	state machine.State
}

func (s *spin) isSpinning() bool { return s.lap != nil }

// mayBeIdle reports whether an event can be part of a loop that changes nothing.
func (e *event) mayBeIdle() bool {
	switch e.Kind {
	case guest.Lock, guest.Unlock, guest.Poll:
		return true
	case guest.Wait:
		return e.Timeout > 0
	case guest.Access:
		return e.access.Op != guest.AtomicStore
	}
	return false
}

// asksAgain reports whether a thread asks the same in an event as in an earlier one, whatever the answer was.
func (e *event) asksAgain(earlier *event) bool {
	asked := earlier.access
	asked.Spurious = false
	return e.Kind == earlier.Kind && e.Key == earlier.Key && e.access == asked
}

// watchForSpin stops a thread that has been at its event before, in the same state.
func (w *Walk) watchForSpin(t *walker, e *event) {
	if !t.IsUnchanged() {
		w.noteChange(t)
	}
	if !e.mayBeIdle() {
		return
	}
	state := t.Watch()
	w.work += int64(state.Size())
	start := slices.IndexFunc(t.quiet, func(s sighting) bool {
		return e.asksAgain(s.event) && s.state.IsAsGoodAs(state, w.liveness)
	})
	if start >= 0 {
		lap := t.quiet[start:]
		isRetry := w.dropIfRetried(lap)
		if !isRetry {
			t.lap = slices.Clone(lap)
		}
		t.quiet = t.quiet[:0]
	}
	t.quiet = t.quiet[max(len(t.quiet)-longestLap, 0):]
	t.quiet = append(t.quiet, sighting{event: e, state: state})
}

// noteChange is for a thread that has changed something, which a spinning one may be waiting for.
func (w *Walk) noteChange(t *walker) {
	t.quiet = t.quiet[:0]
	w.retried = false
}

// noteProgress follows each event that happens.
func (w *Walk) noteProgress(t *walker, e *event) {
	switch {
	case e.Kind == guest.Unlock:
		e.place.freed = e.id
		// If taking the lock is still among the quiet events, nothing was changed under it.
		heldIdly := slices.ContainsFunc(t.quiet, func(s sighting) bool { return s.event != e && s.place == e.place })
		if !heldIdly {
			e.place.progress = e.id
		}
	case !e.mayBeIdle(), e.isAtomic() && e.writes && e.value != e.from.value:
		w.noteChange(t)
		if e.isClaim() {
			e.place.progress = e.id
		}
	}
	if e.reads() {
		t.countRepeats(e)
	}
}

func (s *spin) countRepeats(load *event) {
	if load.from == s.lastRead && load.from != load.place.latest() {
		s.repeats++
		return
	}
	s.repeats = 0
	s.lastRead = load.from
}

// withoutStaleRepeats takes from the options of an access, the latest first, an old store that was read too often.
func (w *Walk) withoutStaleRepeats(t *walker, options []*event) []*event {
	i := slices.Index(options, t.lastRead)
	if t.repeats < mostRepeats || i <= 0 {
		return options
	}
	w.Cut = tooPatient
	return slices.Delete(options, i, i+1)
}

// isOverwritten reports whether an event would find something else, if it happened again.
func (s sighting) isOverwritten() bool {
	switch {
	case s.isAtomic():
		differs := func(store *event) bool { return store.value != s.from.value }
		return slices.ContainsFunc(s.place.order[s.from.rank:], differs)
	case s.Kind == guest.Poll:
		return s.place.freed > s.id
	case s.Kind == guest.Lock:
		return s.place.progress > s.id
	}
	return false
}

// dropIfOverwritten drops a run in which a spinning thread could go on. In another, it waits instead of spinning.
func (w *Walk) dropIfOverwritten() {
	for _, t := range w.walkers {
		if slices.ContainsFunc(t.lap, sighting.isOverwritten) {
			w.drop()
			t.lap = nil
		}
	}
}

// retrySpinners gives the spinning threads another lap, in case they wait on a
// plain variable. If they have had it, they are part of a deadlock.
func (w *Walk) retrySpinners() (retrying bool) {
	for _, t := range w.walkers {
		switch {
		case !t.isSpinning():
		case w.retried:
			t.SpinsForEver()
		default:
			t.lap = nil
			retrying = true
		}
	}
	w.retried = true
	return retrying
}
