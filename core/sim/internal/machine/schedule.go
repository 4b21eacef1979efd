package machine

import (
	"math"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
)

// A Scheduler says which thread runs.
type Scheduler interface {
	// Pick is called when the last thread to run has reached an event, has
	// ended, or has no steps left of its quantum; last is nil at the start. It
	// returns a thread that is not blocked, or nil for a deadlock. The thread's
	// event, if it is at one, happens at once.
	Pick(m *Machine, last *Thread, left int64) (next *Thread, quantum int64)
}

// Event returns the event that t has stopped before, or nil. If it is an
// Access, the second result describes it.
func (t *Thread) Event() (*guest.Event, *guest.Atomic) {
	switch {
	case !t.waiting:
		return nil, nil
	case t.event.Kind == guest.Access:
		return &t.event, &t.atomic
	}
	return &t.event, nil
}

// CanRun reports whether t could go on now, without a timeout.
func (t *Thread) CanRun() bool {
	return !t.ended && (!t.waiting || t.event.Ready == nil || t.event.Ready())
}

func (m *Machine) schedule() *Thread {
	next, quantum := m.config.Scheduler.Pick(m, m.current, m.quantum)
	if next == nil {
		m.deadlock()
	}
	if next != m.current {
		m.countContenders()
	}
	m.current, m.quantum = next, quantum
	return next
}

func (t *Thread) performEvent() {
	if t.event.Timeout > 0 && !t.CanRun() {
		t.sleep()
	}
	kind := t.event.Kind
	if t.waiting = false; kind == guest.Access {
		t.performAtomic()
	} else {
		t.continueNative()
	}
	t.clock.Elapsed += eventTimes[kind]
}

// deadlock ends an execution in which no thread can run. If none has work
// left, which follows pthread_exit in main, the program has simply finished.
func (m *Machine) deadlock() {
	if m.config.Outlive = false; m.ending != Running {
		m.stop(m.ending)
	}
	var waiters []report.Waiter
	for _, t := range m.threads {
		if !t.ended && t.event.Kind != guest.Idle {
			waiters = append(waiters, t.waiter())
		}
	}
	if waiters == nil {
		m.exit(0)
	}
	m.stopWith(m.report.Deadlock(waiters))
}

// An interleaver is the Scheduler that leaves everything to the Chooser.
type interleaver struct {
	// skipped is the time that has passed while every thread slept.
	skipped int64
	// undisturbed says that no contest ends the present quantum.
	undisturbed bool
	ready       []*Thread
	// greeted counts the threads that have had the chance to run first, and newborn is the one that does.
	greeted int
	newborn *Thread
}

const (
	// A quantum is up to quantumChoices times a unit, which grows with the length
	// of the run: short programs interleave finely, and long ones run fast.
	quantumChoices = 64
	maxQuantumUnit = 4096
	stepsPerUnit   = 1 << 12
	// longestQuantum is the last alternative. It is finite so that a spin-wait ends.
	longestQuantum = 1 << 17
	// sleepPerStep is how many nanoseconds of a sleep pass with each step of the
	// other threads. It is large so that they do not spin for long meanwhile.
	sleepPerStep = 1 << 8
	// slack is by how many nanoseconds a thread that is later may still win a contest.
	slack = 400
)

func (s *interleaver) Pick(m *Machine, last *Thread, left int64) (*Thread, int64) {
	if newborn := s.greet(m, last, left); newborn != nil {
		s.undisturbed = true
		return newborn, longestQuantum
	}
	first := 0
	if last != nil {
		first = last.id + 1
		if left > 0 && last.CanRun() && (s.undisturbed && !m.config.Timed || !last.isAtContest()) {
			return last, left
		}
	}
	if s.findReady(m, first); len(s.ready) == 0 {
		return nil, 0
	}
	if m.config.Timed {
		s.keepInTime()
	}
	// A thread whose time is up yields, so that no strategy starves the others.
	if others := len(s.ready) - 1; left <= 0 && others > 0 && s.ready[others] == last {
		s.ready = s.ready[:others]
	}
	chooser := m.config.Chooser
	next, length := s.ready[chooser.Choose(choice.Thread, len(s.ready))], chooser.Choose(choice.Quantum, quantumChoices+1)
	if s.undisturbed = false; length == quantumChoices {
		s.undisturbed = chooser.Choose(choice.Contest, 2) == 0
		return next, longestQuantum
	}
	return next, int64(length+1) * min(1+m.Steps/stepsPerUnit, maxQuantumUnit)
}

// greet returns a new thread that is to run first, or nil.
func (s *interleaver) greet(m *Machine, last *Thread, left int64) *Thread {
	if last != nil && last == s.newborn && left > 0 && last.CanRun() {
		return nil
	}
	s.newborn = nil
	for s.greeted < len(m.threads) {
		t := m.threads[s.greeted]
		s.greeted++
		if t.id > 0 && t.CanRun() && m.config.Chooser.Choose(choice.Start, 2) == 1 {
			s.newborn = t
			break
		}
	}
	return s.newborn
}

// isAtContest reports whether another thread should get a chance to come first.
func (t *Thread) isAtContest() bool {
	return t.waiting && (t.event.Kind == guest.Claim || t.event.Kind == guest.Poll || t.event.Kind == guest.Lock)
}

// keepInTime holds back from a contest any thread that another could yet beat to it.
func (s *interleaver) keepInTime() {
	earliest := int64(math.MaxInt64)
	for _, t := range s.ready {
		earliest = min(earliest, t.clock.Elapsed+t.lead)
	}
	s.ready = slices.DeleteFunc(s.ready, func(t *Thread) bool { return t.isAtContest() && t.clock.Elapsed+t.lead > earliest+slack })
}

// findReady lists the threads that can run, in the order of their IDs from first
// on. If all that could are asleep, the earliest wakes.
func (s *interleaver) findReady(m *Machine, first int) {
	now := m.Steps*sleepPerStep + s.skipped
	var earliest *Thread
	s.ready = s.ready[:0]
	for i := range m.threads {
		t := m.threads[(first+i)%len(m.threads)]
		sleeps := t.waiting && t.event.Timeout > 0
		if sleeps && t.deadline == 0 {
			t.deadline = now + min(t.event.Timeout, longestSleep)
		}
		if t.CanRun() || sleeps && t.deadline <= now {
			s.ready = append(s.ready, t)
		} else if sleeps && (earliest == nil || t.deadline < earliest.deadline) {
			earliest = t
		}
	}
	if len(s.ready) == 0 && earliest != nil {
		s.skipped += earliest.deadline - now
		s.ready = append(s.ready, earliest)
	}
}

// longestSleep, about three days, keeps the scheduler's clock from overflowing.
const longestSleep = 1 << 48
