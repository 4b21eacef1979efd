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

// IsInLibrary reports whether the thread is in a library's function, and not in one of the program's.
func (t *Thread) IsInLibrary() bool { return t.top().function < 0 }

func (m *Machine) inspector() *report.Inspector {
	return &report.Inspector{Writer: m.report, Gaps: m.peekAtGaps, Libraries: m.config.Libraries}
}

// peekAtGaps returns the parts of a valid range that have no value, and leaves the shadow as it is.
func (m *Machine) peekAtGaps(address, size uint64) []race.Gap {
	at, _ := m.memory.Readable(address, size)
	if object, _ := m.memory.Find(address); object.Defined {
		return m.races.Gaps(nil, at, size, race.Lack{})
	}
	return m.races.Gaps(nil, at, size, race.Unwritten)
}

// Snapshot describes the threads and their variables.
func (m *Machine) Snapshot() *report.Snapshot {
	s, inspector := &report.Snapshot{Step: m.Steps}, m.inspector()
	var alive []*Thread
	for _, t := range m.threads {
		if !t.ended {
			alive = append(alive, t)
			inspector.Measure(t.stack())
		}
	}
	for _, t := range alive {
		s.Threads = append(s.Threads, t.describe(inspector))
	}
	if m.current != nil {
		s.Current = m.current.id
	}
	s.Globals = inspector.Globals()
	return s
}

func (t *Thread) describe(inspector *report.Inspector) report.ThreadState {
	state := report.ThreadState{ID: t.id, State: t.state(), Runnable: t.CanBeSteered()}
	if intent := t.Intent(); intent != nil && state.Runnable {
		state.Next = intent.String()
	}
	state.Frames = inspector.Stack(t.stack())
	if len(state.Frames) > 0 {
		innermost := &state.Frames[0]
		innermost.Variables = append(innermost.Variables, inspector.ThreadLocals(t.existingCopy)...)
	}
	return state
}

func (t *Thread) state() string {
	switch {
	case t.CanRun() && t.machine.Status != Running:
		return "stopped"
	case t.CanRun():
		return "running"
	case t.event.Kind == guest.Idle:
		return "idle"
	case t.event.Timeout > 0 && t.event.Explain == nil:
		return "asleep"
	}
	return "waits for " + t.waiter().What
}

// existingCopy is ownCopy for the start of a variable, but gives 0 where that would make one.
func (t *Thread) existingCopy(address uint64) uint64 {
	if t.id == 0 {
		return address
	}
	return t.threadLocal[address]
}

// stepLimit ends the execution, and says what it was busy with.
func (m *Machine) stepLimit() {
	t := m.current
	t.diagnose(diag.Error, fmt.Sprintf("thread %d is still running after %d steps, which is the limit (--max-steps)", t.id, m.config.MaxSteps))
	m.Diagnostics[len(m.Diagnostics)-1].Notes = m.report.Loops(t.stack())
	m.Exceeded = StepLimit
	m.stop(Limit)
}
