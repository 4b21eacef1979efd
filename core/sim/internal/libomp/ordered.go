package libomp

// The ordered regions of a loop run in the order of their iterations. The calls do not say which iteration they
// are in, so each thread counts: from the first of its chunk, and one more at each __kmpc_dispatch_fini.

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

var ordering = table{
	// (loc, gtid)
	"__kmpc_ordered":     (*member).enterOrdered,
	"__kmpc_end_ordered": (*member).leaveOrdered,
}

// An order lets the ordered regions of a loop run one after another. An iteration passes when it leaves its region,
// or when it ends without one. In that case it waits for nothing and orders nothing, so it may pass early.
type order struct {
	// next is the first iteration that has not passed, and ahead has the later ones that have.
	next  uint64
	ahead map[uint64]bool
	// clock goes from each region to the next.
	clock hb.Clock
}

func (o *order) pass(t guest.Thread, iteration uint64) {
	t.Hold(iterationCost)
	if o.ahead == nil {
		o.ahead = map[uint64]bool{}
	}
	o.ahead[iteration] = true
	for o.ahead[o.next] {
		t.LetGo(iterationCost)
		delete(o.ahead, o.next)
		o.next++
	}
}

func (m *member) inOrderedLoop() bool { return m.loop != nil && m.loop.order != nil }

func (m *member) enterOrdered(t guest.Thread, _ guest.Args) {
	l := m.loop
	switch {
	case !m.inOrderedLoop() && m.team.size() == 1:
		return
	case !m.inOrderedLoop():
		t.Fail(finding.APIMisuse, "an 'ordered' region is outside any loop that has the 'ordered' clause")
	case l.passed:
		t.Fail(finding.APIMisuse, "an iteration reaches a second 'ordered' region, and may have only one")
	}
	explain := func() (string, []guest.Thread) {
		isNext := func(other *member) bool {
			return other.loop != nil && other.loop.loop == l.loop && other.loop.iteration == l.order.next
		}
		return fmt.Sprintf("the ordered region of iteration %d", l.order.next), m.team.threads(isNext)
	}
	event := guest.Event{
		Kind:    guest.Wait,
		Key:     l.key,
		Ready:   func() bool { return l.order.next == l.iteration },
		Explain: explain,
	}
	t.Await(event, func() {
		t.Acquire(&l.order.clock)
		t.Enter(guest.Span{Kind: guest.Held, Label: "the ordered region", Key: l.key})
	})
}

func (m *member) leaveOrdered(t guest.Thread, _ guest.Args) {
	if !m.inOrderedLoop() {
		return
	}
	l := m.loop
	t.Leave(guest.Held, l.key)
	t.Release(&l.order.clock)
	l.order.pass(t, l.iteration)
	l.passed = true
}

func (m *member) endIteration() {
	if !m.inOrderedLoop() {
		return
	}
	l := m.loop
	if !l.passed {
		l.order.pass(m.thread, l.iteration)
	}
	l.iteration++
	l.passed = false
}
