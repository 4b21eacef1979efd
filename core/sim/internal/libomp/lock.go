package libomp

import (
	"fmt"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A contentionGroup is an initial thread and its descendants. Locks and
// critical sections exclude only the threads of one group.
type contentionGroup struct {
	id uint64
	// isTarget says that its threads are in a target region.
	isTarget bool
	// workers counts those that are in parallel regions.
	workers int
	// mutexes are by the address of a critical section's name, or by a lock's handle.
	mutexes map[uint64]*mutex
}

type mutex struct {
	guest.Mutex
	// depth counts how often its owner has set it.
	depth uint64
}

func (g *contentionGroup) mutex(id uint64, name func() string) *mutex {
	if g.mutexes == nil {
		g.mutexes = map[uint64]*mutex{}
	}
	if g.mutexes[id] == nil {
		g.mutexes[id] = &mutex{Mutex: guest.Mutex{Key: guest.Key{Owner: id, Part: g.id}, Name: name()}}
	}
	return g.mutexes[id]
}

var exclusion = func() table {
	functions := table{
		"__kmpc_critical":           (*member).enterCritical,
		"__kmpc_critical_with_hint": (*member).enterCritical,
		"__kmpc_end_critical":       func(m *member, t guest.Thread, a guest.Args) { unlock(t, m.critical(a.Word(2)), guest.Done) },
	}
	for suffix, kind := range map[string]lockKind{"_lock": simple, "_nest_lock": nestable} {
		functions["omp_init"+suffix], functions["omp_init"+suffix+"_with_hint"] = kind.init, kind.init
		functions["omp_destroy"+suffix], functions["omp_test"+suffix] = kind.destroy, kind.test
		functions["omp_set"+suffix], functions["omp_unset"+suffix] = kind.set, kind.unset
	}
	return functions
}()

// critical returns the lock of a critical section, by the address that names it.
func (m *member) critical(address uint64) *guest.Mutex {
	return &m.team.group.mutex(address, func() string {
		name := ""
		if call := m.thread.Caller(); call != nil && call.NumArgs() > 2 {
			if global, ok := call.Arg(2).(ir.Global); ok {
				name = strings.TrimSuffix(strings.TrimPrefix(global.Sym().Name(), ".gomp_critical_user_"), ".var")
			}
		}
		return guest.Called("the critical section", name)
	}).Mutex
}

func (m *member) enterCritical(t guest.Thread, a guest.Args) {
	m.critical(a.Word(2)).Lock(t, guest.Done)
}

func unlock(t guest.Thread, mutex *guest.Mutex, then func()) {
	if mutex.Owner() != t {
		t.Fail(finding.APIMisuse, notBegun)
	}
	mutex.Unlock(t, then)
}

type lockKind string

const (
	simple   lockKind = "simple"
	nestable lockKind = "nestable"
)

// A lock is what the handle in an omp_lock_t or omp_nest_lock_t stands for.
type lock struct {
	kind lockKind
	name string
}

func (k lockKind) init(m *member, t guest.Thread, a guest.Args) {
	t.Hold(lockCost)
	handle := t.NewKey().Owner
	t.Store(a.Word(0), 8, handle)
	m.library.locks[handle] = &lock{k, guest.Called("the lock", t.NameOf(a.Word(0), 8))}
}

func (k lockKind) find(m *member, address uint64) *mutex {
	handle := guest.LoadAny(m.thread, address, 8)
	l := m.library.locks[handle]
	if l == nil {
		m.thread.Fail(finding.APIMisuse, "the lock is used before it is initialised, or after it is destroyed")
	} else if l.kind != k {
		m.thread.Fail(finding.APIMisuse, fmt.Sprintf("a routine for %s locks is given a %s one", k, l.kind))
	}
	return m.team.group.mutex(handle, func() string { return l.name })
}

func (k lockKind) destroy(m *member, t guest.Thread, a guest.Args) {
	l := k.find(m, a.Word(0))
	if l.Owner() != nil {
		t.Report(finding.APIMisuse, fmt.Sprintf("%s is destroyed while thread %d holds it", l.Name, l.Owner().ID()))
	}
	t.LetGo(lockCost)
	delete(m.library.locks, l.Key.Owner)
	delete(m.team.group.mutexes, l.Key.Owner)
	t.Store(a.Word(0), 8, 0)
}

// reenter sets a lock once more, if it is nestable and the thread holds it.
func (k lockKind) reenter(t guest.Thread, l *mutex) bool {
	again := k == nestable && l.Owner() == t
	if again {
		l.depth++
		t.Return(l.depth)
	}
	return again
}

func (k lockKind) set(m *member, t guest.Thread, a guest.Args) {
	if l := k.find(m, a.Word(0)); !k.reenter(t, l) {
		l.Lock(t, func() { l.depth = 1 })
	}
}

func (k lockKind) test(m *member, t guest.Thread, a guest.Args) {
	if l := k.find(m, a.Word(0)); !k.reenter(t, l) {
		l.TryLock(t, func(taken bool) {
			l.depth += arith.Bit(taken)
			t.Return(arith.Bit(taken))
		})
	}
}

func (k lockKind) unset(m *member, t guest.Thread, a guest.Args) {
	l := k.find(m, a.Word(0))
	if l.Owner() != t {
		t.Report(finding.APIMisuse, fmt.Sprintf("thread %d unsets %s, which it does not hold", t.ID(), l.Name))
	}
	if l.depth = max(l.depth, 1) - 1; l.depth == 0 {
		l.Unlock(t, guest.Done)
	}
}
