package libomp

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// A gathering is one meeting of all the threads of a team.
type gathering struct {
	team    *team
	arrived []guest.Thread
	clock   hb.Clock
}

func (g *gathering) arrive(t guest.Thread) {
	t.Release(&g.clock)
	g.arrived = append(g.arrived, t)
}

func (g *gathering) isComplete() bool { return len(g.arrived) == g.team.size }

// meet arrives, and goes on when all have.
func (g *gathering) meet(t guest.Thread, what string, then func()) {
	g.arrive(t)
	absent := func() (string, []guest.Thread) {
		return what, slices.DeleteFunc(slices.Clone(g.team.threads), func(t guest.Thread) bool { return slices.Contains(g.arrived, t) })
	}
	t.Await(guest.Event{Kind: guest.Wait, Key: g.team.part(barrierPart), Ready: g.isComplete, Explain: absent}, func() {
		t.Acquire(&g.clock)
		then()
	})
}

func (m *member) barrier() {
	if m.team.barrier == nil || m.team.barrier.isComplete() {
		m.team.barrier = &gathering{team: m.team}
	}
	m.team.barrier.meet(m.thread, "the barrier", guest.Done)
}

func nothing(*member, guest.Thread, guest.Args) {}

var synchronisation = table{
	"__kmpc_barrier": func(m *member, _ guest.Thread, _ guest.Args) { m.barrier() },
	"__kmpc_flush":   flush,

	"__kmpc_master": func(m *member, t guest.Thread, _ guest.Args) { t.Return(arith.Bit(m.index == 0)) },
	"__kmpc_masked": func(m *member, t guest.Thread, a guest.Args) { t.Return(arith.Bit(m.index == a.Int(2))) },
	"__kmpc_single": (*member).single,
	// These constructs hold nothing, and the compiler adds any barrier.
	"__kmpc_end_master": nothing, "__kmpc_end_masked": nothing, "__kmpc_end_single": nothing,

	"__kmpc_critical":           (*member).enterCritical,
	"__kmpc_critical_with_hint": (*member).enterCritical,
	"__kmpc_end_critical": func(m *member, t guest.Thread, a guest.Args) {
		unlock(t, m.library.critical(a.Word(2)), guest.Done)
	},

	"__kmpc_reduce":            (*member).reduce,
	"__kmpc_reduce_nowait":     (*member).reduce,
	"__kmpc_end_reduce":        func(m *member, t guest.Thread, _ guest.Args) { unlock(t, &m.team.reduction, m.barrier) },
	"__kmpc_end_reduce_nowait": func(m *member, t guest.Thread, _ guest.Args) { unlock(t, &m.team.reduction, guest.Done) },
}

func (m *member) single(t guest.Thread, _ guest.Args) {
	m.singles++
	t.Await(guest.Event{Kind: guest.Claim, Key: m.team.part(singlePart)}, func() {
		if m.team.singles < m.singles {
			m.team.singles = m.singles
			t.Return(1)
		}
	})
}

// critical returns the lock of a critical section, by the address that names it.
func (l *Library) critical(name uint64) *guest.Mutex {
	if l.criticals[name] == nil {
		l.criticals[name] = &guest.Mutex{Key: guest.Key{Owner: name}, Name: "the critical section"}
	}
	return l.criticals[name]
}

func (m *member) enterCritical(t guest.Thread, a guest.Args) {
	m.library.critical(a.Word(2)).Lock(t, guest.Done)
}

// reduce has each thread add its own share to the result, one at a time.
func (m *member) reduce(t guest.Thread, _ guest.Args) {
	t.Return(1)
	m.team.reduction.Lock(t, guest.Done)
}

func unlock(t guest.Thread, mutex *guest.Mutex, then func()) {
	if mutex.Owner() != t {
		t.Fail(finding.APIMisuse, "the thread ends a construct that it has not begun")
	}
	mutex.Unlock(t, then)
}
