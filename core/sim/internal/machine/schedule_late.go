package machine

import (
	"slices"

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
		sleeper.WakeFirst()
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

// WakeFirst is for a Scheduler that picks the thread with no regard to time. If that ends a sleep or a
// timed wait ahead of other threads, it is a liberty.
func (e *events) WakeFirst() {
	if e.isAsleep() && e.hasCompany() {
		e.reporter.Take(report.Liberty{Kind: choice.LateThread, TimesOut: e.event.Kind != guest.Wait})
	}
}

// isAsleep reports whether the program has told the thread to wait for a time, and nothing has ended that yet.
func (e *events) isAsleep() bool { return e.hasTimeout() && !e.event.Courteous && !e.CanRun() }

// hasCompany reports whether another thread could do something while this one sleeps.
func (e *events) hasCompany() bool {
	return slices.ContainsFunc(e.machine.threads, func(other *Thread) bool {
		return other.id != e.id && (other.CanRun() || other.hasTimeout())
	})
}
