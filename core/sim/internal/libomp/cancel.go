package libomp

import (
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// What can be cancelled. Loops and sections are 2 and 3.
const (
	cancelParallel  = 1
	cancelTaskgroup = 4
)

var cancellation = table{
	"__kmpc_cancel": func(m *member, t guest.Thread, a guest.Args) {
		if !m.library.cancellation {
			t.Note("'cancel' does nothing unless OMP_CANCELLATION is true: try --env OMP_CANCELLATION=true")
		}
		m.cancellationPoint(a.Int(2), true)
	},
	"__kmpc_cancellationpoint": func(m *member, _ guest.Thread, a guest.Args) { m.cancellationPoint(a.Int(2), false) },
}

// cancellationPoint returns to the program whether a kind of construct is
// cancelled, which it may first do itself.
func (m *member) cancellationPoint(kind int, cancel bool) {
	t := m.thread
	if !m.library.cancellation {
		return
	}
	if kind == cancelTaskgroup {
		if cancel && m.task.group == nil {
			t.Fail(finding.APIMisuse, "'cancel taskgroup' is in a task that belongs to no taskgroup")
		}
		t.Await(m.team.taskEvent(), func() {
			if cancel {
				m.task.group.cancelled = true
			}
			t.Return(arith.Bit(m.team.cancelled || m.task.group != nil && m.task.group.cancelled))
		})
		return
	}
	t.Await(guest.Event{Kind: guest.Claim, Key: m.team.part(cancelPart)}, func() {
		g := m.team.nextGathering()
		if cancel {
			g.cancelled |= 1 << uint(kind)
			m.team.cancelled = m.team.cancelled || kind == cancelParallel
		}
		t.Return(uint64(g.cancelled >> uint(kind) & 1))
	})
}
