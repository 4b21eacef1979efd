package machine

import "github.com/heddle-ir/heddle/core/sim/internal/choice"

// steered is a Scheduler that gives way to the turns of a plan.
type steered struct {
	Scheduler
	turns []choice.Turn
}

func (s *steered) Pick(m *Machine, last *Thread, left int64) (*Thread, int64) {
	for len(s.turns) > 0 && s.turns[0].Until <= m.Steps {
		s.turns = s.turns[1:]
	}
	if len(s.turns) == 0 {
		return s.Scheduler.Pick(m, last, left)
	}
	turn := s.turns[0]
	if turn.From <= m.Steps && turn.Thread < len(m.threads) && m.threads[turn.Thread].CanRun() {
		return m.threads[turn.Thread], turn.Until - m.Steps
	}
	next, quantum := s.Scheduler.Pick(m, last, left)
	if turn.From > m.Steps {
		quantum = min(quantum, turn.From-m.Steps)
	}
	return next, quantum
}
