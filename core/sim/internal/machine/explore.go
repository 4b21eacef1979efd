package machine

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// This file has what only a Scheduler that explores needs.

// Abandon ends an execution that is of no more interest, and does not return.
func (m *Machine) Abandon() { m.stop(Abandoned) }

// outlive sets aside the thread that has ended the execution, as if it had yet
// to take that last step.
func (m *Machine) outlive() {
	if m.ending == Running {
		m.ending = m.Status
	}
	m.Status, m.current.ended = Running, true
}

// Clock returns all that happens before what the thread does next.
func (t *Thread) Clock() *hb.Clock { return &t.clock }

// InMemory returns the value at the address of the thread's atomic access, or 0 if there is none.
func (t *Thread) InMemory() uint64 {
	size := uint64(t.atomic.Size)
	if at, ok := t.machine.memory.Readable(t.atomic.Address, size); ok {
		return word(t.machine.memory.Bytes[at:][:size])
	}
	return 0
}

// A State is a thread's calls and registers at one moment.
type State struct {
	frames    []frame
	registers []uint64
}

// Watch returns the thread's state, and starts to look out for changes to memory.
func (t *Thread) Watch() State {
	t.unchanged = true
	t.refreshEpoch()
	return State{slices.Clone(t.frames), slices.Clone(t.registers[:t.top().end])}
}

// IsUnchanged reports whether, since Watch, the thread has neither changed memory
// by a plain store nor looked at the time.
func (t *Thread) IsUnchanged() bool { return t.unchanged }

func (t *Thread) change() {
	if t.unchanged {
		t.unchanged = false
		t.refreshEpoch()
	}
}

// Size returns the number of words in s.
func (s State) Size() int { return len(s.registers) }

// IsAsGoodAs reports whether a thread would go on from two states in the same way.
func (s State) IsAsGoodAs(other State, liveness *bytecode.Liveness) bool {
	return slices.EqualFunc(s.frames, other.frames, func(f, g frame) bool {
		if f.pc != g.pc || f.function != g.function || f.end != g.end {
			return false
		}
		for i := f.base; i < f.end; i++ {
			if s.registers[i] != other.registers[i] && (f.function < 0 || liveness.Matters(f.pc, i-f.base)) {
				return false
			}
		}
		return true
	})
}

// SpinsForEver says what the thread waits for, in the report of a deadlock.
func (t *Thread) SpinsForEver() {
	t.event.Explain = func() (string, []guest.Thread) { return "a store that ends its loop", nil }
}
