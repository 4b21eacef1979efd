package sim

import (
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/machine"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
)

// A Pause says where to stop an execution, to look at it. Going back or forth
// is running again, with another Pause.
type Pause struct {
	// Step is the number of steps to take.
	Step int64
	// Advance asks to go on from there until a thread reaches another line.
	Advance bool
	// Thread, if set, is the only one to advance. The result's token records that.
	Thread *int
}

type (
	// A Snapshot is the threads of a paused execution, with their stacks and variables.
	Snapshot = report.Snapshot
	// A ThreadState is one thread of a Snapshot.
	ThreadState = report.ThreadState
	// A StackFrame is one call of a ThreadState.
	StackFrame = report.StackFrame
	// A Binding is a variable, and its value as text.
	Binding = report.Binding
)

const (
	// lookBack is how many steps before a pause are searched for the previous line.
	lookBack = 1 << 13
	// longestAdvance ends an advance within an endless loop on one line.
	longestAdvance = 1 << 23
)

// A pausing is the work of an execution that stops at a Pause.
type pausing struct {
	*execution
	Pause
	// lines has the line that each thread was last seen at.
	lines map[*machine.Thread]diag.Position
	// arrivals has the last two steps at which a thread reached a new line, the later first.
	arrivals [2]int64
}

func (s *setup) pausing(pause Pause) *pausing {
	pause.Step = min(max(pause.Step, 0), mostSteps)
	token := s.token
	if pause.Advance && pause.Thread != nil {
		token.Turns = slices.DeleteFunc(slices.Clone(token.Turns), func(turn choice.Turn) bool { return turn.From >= pause.Step })
		for i := range token.Turns {
			token.Turns[i].Until = min(token.Turns[i].Until, pause.Step)
		}
		token.Turns = append(token.Turns, choice.Turn{From: pause.Step, Until: pause.Step + longestAdvance, Thread: max(*pause.Thread, 0)})
	}
	return &pausing{execution: s.execution(token), Pause: pause}
}

func (p *pausing) step(budget int64) bool {
	m := p.machine
	if ahead := p.Step - lookBack - m.Steps; ahead > 0 {
		return m.Run(min(budget, ahead))
	}
	if p.lines == nil {
		p.lines, p.arrivals = map[*machine.Thread]diag.Position{}, [2]int64{m.Steps, m.Steps}
		for _, t := range m.Threads() {
			p.arrives(t)
		}
	}
	for start := m.Steps; !p.isThere(); {
		if m.Steps-start >= budget {
			return false
		}
		if !m.Run(1) && p.arrives(m.Current()) {
			p.arrivals = [2]int64{m.Steps, p.arrivals[0]}
		}
	}
	return true
}

// arrives reports whether a thread is at another line than it was last seen at.
func (p *pausing) arrives(t *machine.Thread) bool {
	// The allocas at the start of a function have the lines of declarations all over it.
	if instr := t.Caller(); instr == nil || instr.Op == ir.OpAlloca || t.Ended() {
		return false
	}
	line := t.Where().Position
	line.Column = 0
	moved := line != p.lines[t]
	p.lines[t] = line
	return moved
}

func (p *pausing) isThere() bool {
	m := p.machine
	switch {
	case m.Status != machine.Running:
		return true
	case m.Steps < p.Step:
		return false
	case !p.Advance || p.arrivals[0] > p.Step || m.Steps >= p.Step+longestAdvance:
		return true
	}
	return p.Thread != nil && (*p.Thread < 0 || *p.Thread >= len(m.Threads()) || !m.Threads()[*p.Thread].CanRun())
}

func (p *pausing) result() Result {
	paused, steps := *p.execution, p.machine.Steps
	if p.Advance && p.Thread != nil {
		paused.token.Turns = slices.Clone(p.token.Turns)
		paused.token.Turns[len(p.token.Turns)-1].Until = steps
	}
	result := paused.result()
	result.Trace, result.Snapshot = p.machine.Trace(), p.machine.Snapshot()
	if result.Snapshot.Previous = p.arrivals[0]; p.arrivals[0] == steps {
		result.Snapshot.Previous = p.arrivals[1]
	}
	return result
}
