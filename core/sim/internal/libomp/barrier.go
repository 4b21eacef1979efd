package libomp

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// A gathering is the next meeting of a team, at a barrier or at the end of its
// region, and what has to finish before it.
type gathering struct {
	size             int
	atBarrier, atEnd int
	// first is the earliest arrival at a barrier, and gone a member that is at the end.
	first arrival
	gone  *member
	// tasks counts those that are not complete. If there has ever been one, it is busy.
	tasks int
	busy  bool
	clock hb.Clock
	// cancelled has a bit for each kind of construct that was cancelled since the last gathering.
	cancelled uint8
}

// An arrival is a member at a barrier. Its ident_t tells one barrier from
// another, as an optimiser may copy the call.
type arrival struct {
	*member
	ident uint64
	call  *ir.Instr
}

var barriers = table{
	"__kmpc_barrier": func(m *member, _ guest.Thread, a guest.Args) { m.barrier(a.Word(0), guest.Done) },
	"__kmpc_cancel_barrier": func(m *member, t guest.Thread, a guest.Args) {
		g := m.team.nextGathering()
		m.barrier(a.Word(0), func() { t.Return(arith.Bit(g.cancelled&(1<<cancelParallel) != 0)) })
	},
	"__kmpc_copyprivate": (*member).copyprivate,
	"__kmpc_flush":       flush,
}

func (g *gathering) isComplete() bool { return max(g.atBarrier, g.atEnd) == g.size && g.tasks == 0 }

func (t *team) nextGathering() *gathering {
	if t.gathering == nil || t.gathering.isComplete() {
		t.gathering = &gathering{size: t.size(), cancelled: uint8(arith.Bit(t.cancelled)) << cancelParallel}
	}
	return t.gathering
}

func (m *member) barrier(ident uint64, then func()) {
	t, g := m.thread, m.team.nextGathering()
	if m.task.parent != nil && g.size > 1 {
		t.Fail(finding.BarrierMismatch, "a barrier is inside a task, which only one thread of the team runs")
	} else if m.task.parent != nil {
		then()
		return
	}
	if g.atBarrier++; g.first.member == nil {
		g.first = arrival{m, ident, t.Caller()}
	} else if !m.team.cancelled {
		m.compare(g.first, ident)
	}
	m.gather(g, guest.Wait, "the barrier", func() bool { return g.isComplete() || g.gone != nil }, func() {
		if g.gone != nil {
			m.abandon(g)
		}
		then()
	})
}

// compare reports a member that has come another way than the first did.
func (m *member) compare(first arrival, ident uint64) {
	var message string
	switch {
	case first.ident != ident:
		message = "the threads of a team are at different barriers, and must all reach the same one"
	case first.reached != m.reached:
		message = skippedConstruct
	default:
		return
	}
	m.thread.Report(finding.BarrierMismatch, message, source.Locate(first.call).Noted(fmt.Sprintf("thread %d waits here", first.thread.ID())))
}

const skippedConstruct = "only part of the team reaches a worksharing construct, and all of its threads must"

// abandon leaves a barrier that some member will never reach.
func (m *member) abandon(g *gathering) {
	if !m.team.cancelled {
		gone := source.Locate(m.team.origin).Noted(fmt.Sprintf("thread %d is at the end of this region", g.gone.thread.ID()))
		m.thread.Fail(finding.BarrierMismatch, "only part of the team reaches this barrier, so it waits for ever", gone)
	}
	g.atBarrier--
}

// awaitEnd is the barrier at the end of a region.
func (m *member) awaitEnd(then func()) {
	g, kind := m.team.nextGathering(), guest.Idle
	if g.atEnd++; g.gone == nil {
		g.gone = m
	}
	if m.index == 0 {
		kind = guest.Wait
	}
	m.gather(g, kind, "the end of the parallel region", g.isComplete, then)
}

// gather runs tasks until a gathering is over. While there are none it claims
// nothing, so the order in which the threads arrive does not matter.
func (m *member) gather(g *gathering, kind guest.EventKind, what string, over func() bool, then func()) {
	t := m.thread
	m.joined = g
	t.Release(&g.clock)
	w := &wait{member: m, done: over, then: func() {
		t.Acquire(&g.clock)
		then()
	}}
	w.explain = func() (string, []guest.Thread) {
		return what, m.team.threads(func(other *member) bool { return other.joined != g || other.task.parent != nil })
	}
	t.Await(guest.Event{Kind: kind, Key: m.team.part(barrierPart), Ready: func() bool { return g.busy || over() }, Explain: w.explain}, func() {
		if !g.busy {
			w.then()
			return
		}
		w.open, w.reserved = []*queue{&m.inbox, &m.team.pool.open}, []*queue{&m.team.pool.reserved}
		w.work()
	})
}

// copyprivate gives every thread the values of the one that ran a single construct.
func (m *member) copyprivate(t guest.Thread, a guest.Args) {
	ident, variables, assign, isSource := a.Word(0), a.Word(3), a.Word(4), a.Int(5) != 0
	if isSource {
		m.team.broadcast = variables
	}
	finish := func(uint64) { m.barrier(ident, guest.Done) }
	m.barrier(ident, func() {
		if isSource {
			finish(0)
		} else {
			t.Call(assign, []uint64{variables, m.team.broadcast}, finish)
		}
	})
}
