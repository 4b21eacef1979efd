package libomp

// To cancel a construct only sets a flag. Each entry point here returns that flag, and if it is set the program
// jumps to the end of the construct.

import (
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

var cancellation = table{
	// (loc, gtid, kind)
	"__kmpc_cancel": func(m *member, t guest.Thread, a guest.Args) {
		if !m.library.cancellation {
			t.Note("'cancel' does nothing unless OMP_CANCELLATION is true: try --env OMP_CANCELLATION=true")
		}
		m.cancellationPoint(a.Int(2), true)
	},
	"__kmpc_cancellationpoint": func(m *member, _ guest.Thread, a guest.Args) { m.cancellationPoint(a.Int(2), false) },
}

// The kinds of construct that can be cancelled, as in kmp_cancel_kind_t. Loops and sections are 2 and 3.
const (
	cancelParallel  = 1
	cancelTaskgroup = 4
)

// A cancelSet has a bit for each of some kinds of construct.
type cancelSet uint8

func (s *cancelSet) add(kind int)      { *s |= 1 << uint(kind) }
func (s *cancelSet) has(kind int) bool { return *s&(1<<uint(kind)) != 0 }

// cancellationPoint returns to the program whether a kind of construct is cancelled, which it may first do itself.
// A loop or sections can be cancelled only if it ends in a barrier, so its flag lives in that gathering.
func (m *member) cancellationPoint(kind int, cancel bool) {
	t := m.thread
	if !m.library.cancellation {
		return
	}
	if kind == cancelTaskgroup {
		m.taskgroupCancellationPoint(cancel)
		return
	}
	t.Await(guest.Event{Kind: guest.Claim, Key: m.team.part(cancelPart)}, func() {
		g := m.team.nextGathering()
		if cancel {
			g.cancelled.add(kind)
			if kind == cancelParallel {
				m.team.cancelled = true
			}
		}
		t.Return(arith.Bit(g.cancelled.has(kind)))
	})
}

// taskgroupCancellationPoint also ends a task whose parallel region is cancelled.
func (m *member) taskgroupCancellationPoint(cancel bool) {
	t := m.thread
	group := m.task.group
	if cancel && group == nil {
		t.Fail(finding.APIMisuse, "'cancel taskgroup' is in a task that belongs to no taskgroup")
	}
	t.Await(m.team.taskEvent(), func() {
		if cancel {
			group.cancelled = true
		}
		isCancelled := m.team.cancelled || group != nil && group.cancelled
		t.Return(arith.Bit(isCancelled))
	})
}
