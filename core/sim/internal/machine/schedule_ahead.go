package machine

import "github.com/heddle-ir/heddle/core/sim/internal/guest"

const (
	// After so many events other than output, or so many steps, main may be waiting in a loop.
	aheadEvents = 256
	aheadSteps  = 1 << 26
	// shortestTurn is the least that another thread then gets.
	shortestTurn = 32
)

// ahead is a Scheduler that takes main to its end with as little help from the other threads as it can.
type ahead struct {
	interleaver
	// events counts main's since another thread ran, which was at the step since.
	events int
	since  int64
	// favours counts the turns in a row of a thread that main waits for, which may be in such a loop itself.
	favours int
}

// NewAhead returns a Scheduler under which the other threads run only while main waits for them.
func NewAhead() Scheduler { return &ahead{} }

// Pick prefers main, then a thread that main waits for, and then the one that has done the least.
func (s *ahead) Pick(m *Machine, last *Thread, left int64) (*Thread, int64) {
	main := m.threads[0]
	if main.waiting && main.event.Kind != guest.Output {
		s.events++
	}
	// A sleep orders nothing, so it may pass while the others stand still.
	canGoOn := main.CanRun() || main.isAsleep() && main.event.Kind == guest.Wait
	if canGoOn && s.events < aheadEvents && m.Steps-s.since < aheadSteps {
		return main, longestQuantum
	}
	s.events = 0
	s.since = m.Steps
	if awaited := m.awaitedBy(main); awaited != nil && s.favours < aheadEvents {
		s.favours++
		return awaited, turnOf(awaited)
	}
	s.favours = 0
	s.findReady(m, 0)
	var laziest *Thread
	for _, t := range s.ready {
		if t != main && (laziest == nil || t.steps < laziest.steps) {
			laziest = t
		}
	}
	if laziest == nil {
		return s.interleaver.Pick(m, last, left)
	}
	return laziest, turnOf(laziest)
}

// turnOf grows with the work that a thread has done, so that a long wait does not take many times as long.
func turnOf(t *Thread) int64 { return min(shortestTurn+t.steps/4, longestQuantum) }

// awaitedBy returns a thread that t is blocked by, and that could go on; or nil.
func (m *Machine) awaitedBy(t *Thread) *Thread {
	if t.ended || t.CanRun() {
		return nil
	}
	for _, id := range t.waiter().Blockers {
		if m.threads[id].CanRun() {
			return m.threads[id]
		}
	}
	return nil
}
