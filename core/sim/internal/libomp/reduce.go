package libomp

import "github.com/heddle-ir/heddle/core/sim/internal/guest"

var reductions = table{
	"__kmpc_reduce":        (*member).beginReduction,
	"__kmpc_reduce_nowait": (*member).beginReduction,
	"__kmpc_end_reduce": func(m *member, _ guest.Thread, a guest.Args) {
		m.endReduction(func() { m.barrier(a.Word(0), guest.Done) })
	},
	"__kmpc_end_reduce_nowait": func(m *member, _ guest.Thread, _ guest.Args) { m.endReduction(guest.Done) },
}

// How the program is to add a thread's share to the result.
const (
	reducePlainly    = 1
	reduceAtomically = 2
)

func (m *member) reductionLock() *guest.Mutex {
	if m.isInitial() {
		return &m.team.seat.team.reduction
	}
	return &m.team.reduction
}

// beginReduction prefers atomics, since a lock would order the threads and hide races.
func (m *member) beginReduction(t guest.Thread, a guest.Args) {
	if m.team.size() > 1 && identHas(t, a.Word(0), identAtomicReduction) {
		t.Return(reduceAtomically)
		return
	}
	t.Return(reducePlainly)
	m.reductionLock().Lock(t, guest.Done)
}

func (m *member) endReduction(then func()) {
	if lock := m.reductionLock(); lock.Owner() == m.thread {
		lock.Unlock(m.thread, then)
	} else {
		then()
	}
}
