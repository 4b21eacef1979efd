package machine

import (
	"math"

	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// steered is a Scheduler that gives way to the turns of a plan. Until a turn starts, the
// execution is just what it would be without it: so the machine stops at each end of a
// turn by itself, and no quantum is cut to fit.
type steered struct {
	Scheduler
	turns []choice.Turn
	// explored is the Model of an explored execution until its first turn, and otherwise nil.
	explored *shadowed
}

// steer makes a machine that has yet to start follow the turns of its Config.
func (m *Machine) steer() {
	m.nextTurn = math.MaxInt64
	if len(m.config.Turns) == 0 {
		return
	}
	s := &steered{Scheduler: m.config.Scheduler, turns: m.config.Turns}
	if m.config.Outlive {
		s.explored = &shadowed{Model: m.config.Model}
		m.config.Model = s.explored
	}
	m.config.Scheduler = s
}

func (s *steered) Pick(m *Machine, last *Thread, left int64) (*Thread, int64) {
	for len(s.turns) > 0 && s.turns[0].Until <= m.Steps {
		s.turns = s.turns[1:]
		left = 0
	}
	if len(s.turns) == 0 || m.IsOutlived() {
		m.nextTurn = math.MaxInt64
		return s.Scheduler.Pick(m, last, left)
	}
	turn := s.turns[0]
	if m.Steps < turn.From {
		m.nextTurn = turn.From
		return s.Scheduler.Pick(m, last, left)
	}
	m.nextTurn = turn.Until
	s.leaveExploration(m)
	if turn.Thread < len(m.threads) && m.threads[turn.Thread].CanBeSteered() {
		return m.threads[turn.Thread], longestQuantum
	}
	return s.Scheduler.Pick(m, last, left)
}

// leaveExploration makes an explored execution an ordinary one from here on, since the explorer's
// decisions were for another order of events. Each atomic load then reads the latest store, which
// is consistent whatever earlier loads have read.
func (s *steered) leaveExploration(m *Machine) {
	if s.explored == nil {
		return
	}
	s.Scheduler = &interleaver{}
	m.config.Model = &s.explored.latest
	m.config.Chooser = choice.New(choice.Plan{Strategy: choice.Usual})
	m.config.Outlive = false
	s.explored = nil
}

// shadowed is a Model that keeps a Latest ready to take over from it.
type shadowed struct {
	Model
	latest Latest
}

func (s *shadowed) Store(t *Thread, access *guest.Atomic, value uint64, released *hb.Clock) bool {
	return s.Model.Store(t, access, value, released) && s.latest.Store(t, access, value, released)
}

// IsOutlived reports whether the program has ended, and threads go on only for an explorer to see.
func (m *Machine) IsOutlived() bool { return m.ending != Running }

// CanBeSteered reports whether a turn would let the thread go on. In a turn a sleep or a timeout passes at once.
func (e *events) CanBeSteered() bool {
	if e.machine.Status != Running || e.machine.IsOutlived() || e.ended {
		return false
	}
	return e.CanRun() || e.isAsleep()
}
