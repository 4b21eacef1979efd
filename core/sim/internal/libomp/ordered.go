package libomp

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

var ordering = table{
	"__kmpc_ordered":       (*member).enterOrdered,
	"__kmpc_end_ordered":   (*member).leaveOrdered,
	"__kmpc_doacross_init": (*member).beginDoacross,
	"__kmpc_doacross_wait": (*member).awaitSink,
	"__kmpc_doacross_post": (*member).postSource,
	"__kmpc_doacross_fini": (*member).endDoacross,
}

// An order lets the ordered regions of a loop run one after another. An
// iteration that has none waits for nothing, and orders nothing.
type order struct {
	// next is the first iteration that has not passed, and ahead has the later ones that have.
	next  uint64
	ahead map[uint64]bool
	clock hb.Clock
}

func (o *order) pass(t guest.Thread, iteration uint64) {
	t.Hold(iterationCost)
	if o.ahead == nil {
		o.ahead = map[uint64]bool{}
	}
	for o.ahead[iteration] = true; o.ahead[o.next]; o.next++ {
		t.LetGo(iterationCost)
		delete(o.ahead, o.next)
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
	t.Await(guest.Event{Kind: guest.Wait, Key: l.key, Ready: func() bool { return l.order.next == l.iteration }, Explain: explain}, func() {
		t.Acquire(&l.order.clock)
		t.Enter(guest.Span{Kind: guest.Held, Label: "the ordered region", Key: l.key})
	})
}

func (m *member) leaveOrdered(t guest.Thread, _ guest.Args) {
	if l := m.loop; m.inOrderedLoop() {
		t.Leave(guest.Held, l.key)
		t.Release(&l.order.clock)
		l.order.pass(m.thread, l.iteration)
		l.passed = true
	}
}

func (m *member) endIteration() {
	if l := m.loop; m.inOrderedLoop() {
		if !l.passed {
			l.order.pass(m.thread, l.iteration)
		}
		l.iteration, l.passed = l.iteration+1, false
	}
}

// A doacross is a nest of loops whose iterations wait for one another.
type doacross struct {
	key    guest.Key
	ranges []struct{ least, greatest int64 }
	// posted has the clocks of the iterations that have reached their source, by
	// the bytes of their vectors.
	posted map[string]*hb.Clock
	// ended counts the members that have left it.
	ended int
}

func (m *member) beginDoacross(t guest.Thread, a guest.Args) {
	const dimensionSize = 24 // the lower bound, the upper bound and the step
	key := m.nextKey()
	m.doacross = share(m, func() *doacross {
		d := &doacross{key: key, posted: map[string]*hb.Clock{}}
		for i := range uint64(max(a.Int(2), 0)) {
			dimension := a.Word(3) + i*dimensionSize
			lower, upper := int64(t.Load(dimension, 8)), int64(t.Load(dimension+8, 8))
			if int64(t.Load(dimension+16, 8)) < 0 {
				lower, upper = upper, lower
			}
			d.ranges = append(d.ranges, struct{ least, greatest int64 }{lower, upper})
		}
		return d
	})
}

// iteration reads the vector that names an iteration of m's doacross loop.
func (m *member) iteration(vector uint64) string {
	if m.doacross == nil {
		m.thread.Fail(finding.APIMisuse, "a doacross dependence is outside any loop that has an 'ordered(n)' clause")
	}
	return string(m.thread.Read(vector, 8*uint64(len(m.doacross.ranges))))
}

func (m *member) awaitSink(t guest.Thread, a guest.Args) {
	d, iteration := m.doacross, m.iteration(a.Word(2))
	indices := make([]int64, len(d.ranges))
	for i, r := range d.ranges {
		if indices[i] = int64(guest.Peek(t, a.Word(2)+8*uint64(i), 8)); indices[i] < r.least || indices[i] > r.greatest {
			return
		}
	}
	event := guest.Event{Kind: guest.Wait, Key: d.key, Ready: func() bool { return d.posted[iteration] != nil || m.team.size() == 1 }}
	event.Explain = func() (string, []guest.Thread) { return fmt.Sprintf("the source of iteration %v", indices), nil }
	t.Await(event, func() {
		if clock := d.posted[iteration]; clock != nil {
			t.Acquire(clock)
		}
	})
}

func (m *member) postSource(t guest.Thread, a guest.Args) {
	iteration, clock := m.iteration(a.Word(2)), new(hb.Clock)
	t.Release(clock)
	if m.doacross.posted[iteration] == nil {
		t.Hold(sourceCost)
	}
	m.doacross.posted[iteration] = clock
}

func (m *member) endDoacross(t guest.Thread, _ guest.Args) {
	d := m.doacross
	if d == nil {
		return
	}
	m.doacross = nil
	d.ended++
	if d.ended == m.team.size() {
		t.LetGo(sourceCost.Times(len(d.posted)))
	}
}
