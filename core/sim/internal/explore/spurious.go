package explore

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
)

// Liberties are those that a Walk takes only if it is asked to. It always takes the others.
const Liberties = choice.SpuriousWakeUp | choice.SpuriousFailure

// mayFluke reports whether something spurious may happen to a thread at its present
// instruction. It does so once at most, so that a loop that counts its retries ends.
func (w *Walk) mayFluke(t *walker, liberty choice.Liberty) bool {
	return w.liberties&liberty != 0 && !slices.Contains(t.flukes, t.Caller())
}

// Dare implements machine.Chooser. A thread that wakes spuriously does so at once, which
// leaves out nothing, since it may then be as late as it likes in taking the mutex.
func (w *Walk) Dare(occasion choice.Occasion) bool {
	if w.liberties&occasion.Liberty == 0 {
		return false
	}
	t := w.walker(w.machine.Threads()[occasion.Thread])
	// The wait is in no graph, but the thread may come back to it as to any event.
	wait := &event{Event: guest.Event{Kind: guest.Wait, Timeout: 1}}
	w.watchForSpin(t, wait)
	t.loop = nil
	if !w.mayFluke(t, occasion.Liberty) {
		return false
	}
	if taken, _ := w.trail.choose(2); taken == 0 {
		return false
	}
	wait.isSpurious = true
	t.flukes = append(t.flukes, t.Caller())
	return true
}

// spuriousSources returns the stores that a thread's access could read as a weak
// compare-exchange that fails in spite of them, the latest first.
func (w *Walk) spuriousSources(t *walker) []*event {
	if !t.pending.access.Weak || !w.mayFluke(t, choice.SpuriousFailure) {
		return nil
	}
	failing := *t.pending
	failing.access.Spurious = true
	sources := filter(failing.visible(), func(store *event) bool {
		return store.id >= t.notBefore && store.value == failing.access.Expected && w.allows(w.model, &failing, store)
	})
	slices.Reverse(sources)
	return sources
}

// failSpuriously makes a thread's weak compare-exchange fail, whatever it reads.
func (t *walker) failSpuriously() {
	t.pending.isSpurious = true
	t.pending.access.Spurious = true
	t.flukes = append(t.flukes, t.Caller())
}

// dropIfRetried drops a run in which a spurious event has only made a loop go round again,
// since another has the same outcome without that turn. It reports whether the turn is such.
func (w *Walk) dropIfRetried(turn []sighting) bool {
	fluke := slices.IndexFunc(turn, func(s sighting) bool { return s.isSpurious })
	if fluke < 0 {
		return false
	}
	// The rest of the turn is in no other run, and this one ends before a later store could show.
	for _, s := range turn[fluke+1:] {
		w.allowPostponing(s.event)
	}
	w.drop(w.machine)
	return true
}

// noteWeakness tells the machine of an access that is about to pass over a store as no
// interleaving could, so that findings can say so.
func (w *Walk) noteWeakness(t *walker, after *event) {
	e, work := t.pending, w.work
	isWeak := w.model != SC && !w.allows(SC, e, after)
	// The words of a finding are no part of the search, nor of its budget.
	w.work = work
	if !isWeak {
		return
	}
	kind := choice.StaleRead
	if _, writes := e.access.Apply(after.value); writes {
		kind = choice.OvertakenStore
	}
	missed := last(e.place.order)
	t.Take(report.Liberty{
		Kind: kind, Atomic: e.access, Found: after.value,
		Missed: report.Store{Thread: missed.thread, Instr: missed.site, Value: missed.value},
	})
}
