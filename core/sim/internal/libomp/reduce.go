package libomp

// Each thread has reduced into private variables of its own, and the compiler emits two ways to add them up:
//
//	switch (__kmpc_reduce(loc, gtid, count, size, variables, combine, lock)) {
//	case 1: shared += own;             __kmpc_end_reduce(loc, gtid, lock); break;
//	case 2: atomically shared += own;  __kmpc_end_reduce(loc, gtid, lock); break;
//	}
//
// The nowait forms have no barrier at the end, and no call there in case 2. libomp has a third way, a tree that is
// built with combine, which is never used here.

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

// reductionLock returns the lock of those that reduce together: the league for a teams construct, or else the team.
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

// endReduction lets go of the lock, if beginReduction took it.
func (m *member) endReduction(then func()) {
	if lock := m.reductionLock(); lock.Owner() == m.thread {
		lock.Unlock(m.thread, then)
	} else {
		then()
	}
}
