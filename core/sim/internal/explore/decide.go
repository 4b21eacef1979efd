package explore

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
)

// decide performs a thread's pending event, unless that is blocked or the trail says to postpone it.
// The alternatives are what it can read or follow, then the ways to fail spuriously, and last to be postponed.
func (w *Walk) decide(t *walker) {
	e := t.pending
	options := w.candidates(t)
	if e.isAtomic() {
		options = filter(options, func(store *event) bool { return w.allows(w.model, e, store) })
		options = w.withoutStaleRepeats(t, options)
	}
	firstSpurious := len(options)
	options = append(options, w.spuriousSources(t)...)
	if len(options) == 0 {
		return
	}
	// A store need not wait, since a later one can still be put before it.
	mayWait := e.reads() || e.isClaim() && !e.IsMoot()
	if len(options) == 1 && !mayWait {
		w.perform(t, options[0])
		return
	}

	taken, index := w.trail.choose(len(options))
	if mayWait && taken == len(options) {
		t.postponed = true
		t.notBefore = len(w.events)
		return
	}
	if mayWait {
		e.decision = index
		e.alternatives = len(options)
		// Without the latest store, every option may end a run before a later one shows.
		if options[0] != e.place.latest() || w.hasRival(t) {
			w.allowPostponing(e)
		}
	}
	taken = min(taken, len(options)-1) // A token may ask for more.
	if taken >= firstSpurious {
		t.failSpuriously()
	}
	w.perform(t, options[taken])
}

// candidates returns what a thread's event could read or follow now, the latest
// first, if the model has no more to say than coherence.
func (w *Walk) candidates(t *walker) []*event {
	e := t.pending
	if !e.isAtomic() {
		return w.soleCandidate(t)
	}
	w.rebase(e.place, t.InMemory())
	visible := e.visible()
	w.work += int64(len(visible))
	candidates := filter(visible, func(store *event) bool {
		splitsUpdate := e.wouldWrite(store) && store.isTaken()
		return store.id >= t.notBefore && !splitsUpdate
	})
	slices.Reverse(candidates)
	return candidates
}

// soleCandidate is candidates for an event that is no atomic access. If it can happen now, it
// follows the latest claim on its key, which is nil if there is no claim or no key.
func (w *Walk) soleCandidate(t *walker) []*event {
	e := t.pending
	var latest *event
	if e.place != nil {
		latest = e.place.latest()
	}
	isOvertaken := latest != nil && latest.id >= t.notBefore
	isWaiting := t.postponed && !isOvertaken && !e.IsMoot()
	if isWaiting || !w.isEnabled(t) {
		return nil
	}
	return []*event{latest}
}

// isEnabled reports whether the program lets a thread's event happen. A timed wait can always time out.
func (w *Walk) isEnabled(t *walker) bool {
	e := t.pending
	if w.exited && (e.Kind == guest.Output || e.Kind == guest.Exit) {
		return false
	}
	return e.Timeout > 0 || t.CanRun()
}

// mayWrite reports whether a thread's event could change its place now, if nobody else's had.
func (w *Walk) mayWrite(t *walker) bool {
	e := t.pending
	if e.isClaim() {
		return !e.IsMoot() && len(w.candidates(t)) > 0
	}
	w.rebase(e.place, t.InMemory())
	if e.access.Op == guest.AtomicLoad {
		return false
	}
	return slices.ContainsFunc(e.visible(), func(store *event) bool {
		return store.id >= t.notBefore && e.wouldWrite(store)
	})
}

// hasRival reports whether another thread could change the place of a thread's event first.
func (w *Walk) hasRival(t *walker) bool {
	return slices.ContainsFunc(w.walkers, func(other *walker) bool {
		if other == t || other.pending == nil || other.isSpinning() {
			return false
		}
		return other.pending.place == t.pending.place && w.mayWrite(other)
	})
}

// allowOvertaking is for an event that may write. Each earlier one at its
// place that is no cause of it could have waited for it, as a later run will.
func (w *Walk) allowOvertaking(e *event) {
	for _, accesses := range e.place.byThread {
		for _, earlier := range slices.Backward(accesses) {
			w.work++
			if earlier.isCauseOf(e) {
				break // So are all of its thread before it.
			}
			// Nobody can take a lock just before its holder leaves it.
			isHandOver := e.Kind == guest.Lock && earlier.Kind == guest.Unlock
			if !isHandOver {
				w.allowPostponing(earlier)
			}
		}
	}
}

// allowPostponing makes the search come back to an event, to postpone it.
func (w *Walk) allowPostponing(e *event) {
	if e.alternatives > 0 {
		w.trail.allow(e.decision, e.alternatives+1)
	}
}

// noteWeakness tells the machine of an access that is about to pass over a store as no
// interleaving could, so that findings can say so.
func (w *Walk) noteWeakness(t *walker, after *event) {
	e := t.pending
	// The words of a finding are no part of the search, nor of its budget.
	work := w.work
	isWeak := w.model != SC && !w.allows(SC, e, after)
	w.work = work
	if !isWeak {
		return
	}
	kind := choice.StaleRead
	if e.wouldWrite(after) {
		kind = choice.OvertakenStore
	}
	missed := e.place.latest()
	t.Take(report.Liberty{
		Kind: kind, Atomic: e.access, Found: after.value,
		Missed: report.Store{Thread: missed.thread, Instr: missed.site, Value: missed.value},
	})
}
