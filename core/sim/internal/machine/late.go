package machine

import (
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
)

// headStart is for how many steps a thread runs alone, after a sleep that the others were late for.
const headStart = 1 << 13

// graces has how many steps the other threads may get during such a sleep.
var graces = []int64{0, 0, 0, 32, 64, 128, 256, 1024}

// tardy is an interleaver under which a sleep or a timeout may pass while the other threads stand still.
type tardy struct {
	interleaver
	chooser *choice.Chooser
	// sleeper, if not nil, wakes when the machine has taken due steps.
	sleeper *Thread
	due     int64
}

// NewTardy returns a Scheduler that makes threads late where a chooser dares.
func NewTardy(chooser *choice.Chooser) Scheduler { return diving{&tardy{chooser: chooser}} }

func (s *tardy) Pick(m *Machine, last *Thread, left int64) (*Thread, int64) {
	if s.sleeper != nil && !s.sleeper.isAsleep() {
		s.sleeper = nil
	}
	if s.sleeper == nil && last != nil && last.isAsleep() && last.hasCompany() && last.Dare(choice.LateThread) {
		s.sleeper = last
		s.due = m.Steps + graces[s.chooser.Extent(last.Occasion(choice.LateThread), len(graces))]
	}
	if sleeper := s.sleeper; sleeper != nil && m.Steps >= s.due {
		s.sleeper = nil
		s.undisturbed = true
		if sleeper.hasCompany() {
			sleeper.Take(report.Liberty{Kind: choice.LateThread, TimesOut: sleeper.event.Kind != guest.Wait})
		}
		return sleeper, headStart
	}
	next, quantum := s.interleaver.Pick(m, last, left)
	if next == s.sleeper {
		s.sleeper = nil
	}
	if s.sleeper != nil {
		quantum = min(quantum, s.due-m.Steps)
	}
	return next, quantum
}

// isAsleep reports whether the program has told t to wait for a time, and nothing has ended that yet.
func (t *Thread) isAsleep() bool {
	return t.waiting && t.event.Timeout > 0 && !t.event.Courteous && !t.CanRun()
}

// hasCompany reports whether another thread could do something while t sleeps.
func (t *Thread) hasCompany() bool {
	for _, other := range t.machine.threads {
		if other != t && (other.CanRun() || other.waiting && other.event.Timeout > 0) {
			return true
		}
	}
	return false
}
