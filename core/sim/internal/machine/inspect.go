package machine

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
)

// Current returns the thread that ran last, or nil at the start.
func (m *Machine) Current() *Thread { return m.current }

func (t *Thread) view(f *frame) bytecode.Frame {
	return bytecode.Frame{Function: &t.machine.program.Functions[f.function], Site: f.pc, Registers: t.registers[f.base:f.end]}
}

// stack returns the frames of the program's own functions, outermost first.
func (t *Thread) stack() (frames []bytecode.Frame) {
	for i := range t.frames {
		if f := &t.frames[i]; f.function >= 0 {
			frames = append(frames, t.view(f))
		}
	}
	return frames
}

// moment describes the thread for a report, as about to make an access.
func (t *Thread) moment(kind race.Kind) report.Moment {
	m := report.Moment{Access: t.now(kind), Step: t.machine.boundary, Spans: t.spans}
	if top := t.top(); top.function >= 0 {
		m.Frame = t.view(top)
	}
	return m
}

// waiter describes a thread that is at an event.
func (t *Thread) waiter() report.Waiter {
	w := report.Waiter{Moment: t.moment(race.Read), What: "an event", Key: t.event.Key}
	if t.event.Explain != nil {
		what, blockers := t.event.Explain()
		w.What = what
		for _, blocker := range blockers {
			if blocker != nil {
				w.Blockers = append(w.Blockers, blocker.ID())
			}
		}
	}
	return w
}

// Snapshot describes the threads and their variables.
func (m *Machine) Snapshot() *report.Snapshot {
	s := &report.Snapshot{Step: m.Steps}
	if m.current == nil {
		return s
	}
	s.Current, s.Globals = m.current.id, m.report.Globals()
	for _, t := range m.threads {
		state := report.ThreadState{ID: t.id, State: "running", Runnable: m.Status == Running && t.CanRun(), Frames: m.report.Stack(t.stack())}
		switch {
		case t.ended:
			continue
		case t.CanRun():
		case t.event.Kind == guest.Idle:
			state.State = "idle"
		case t.event.Timeout > 0 && t.event.Explain == nil:
			state.State = "asleep"
		default:
			state.State = "waits for " + t.waiter().What
		}
		s.Threads = append(s.Threads, state)
	}
	return s
}

// stepLimit ends the execution, and says what it was busy with.
func (m *Machine) stepLimit() {
	t := m.current
	t.diagnose(diag.Error, fmt.Sprintf("thread %d is still running after %d steps, which is the limit (--max-steps)", t.id, m.config.MaxSteps))
	m.Diagnostics[len(m.Diagnostics)-1].Notes = m.report.Loops(t.stack())
	m.Exceeded = StepLimit
	m.stop(Limit)
}
