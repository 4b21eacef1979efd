package libomp

// In a nest of loops with ordered(n), an iteration is named by a vector of n 64-bit indices. At its source it posts
// its own vector, and at a sink it waits for another's. The loops themselves are divided like any other.

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

var doacrossLoops = table{
	// (loc, gtid, n, dimensions)
	"__kmpc_doacross_init": (*member).beginDoacross,
	// (loc, gtid, vector)
	"__kmpc_doacross_wait": (*member).awaitSink,
	"__kmpc_doacross_post": (*member).postSource,
	// (loc, gtid)
	"__kmpc_doacross_fini": (*member).endDoacross,
}

// A doacross is a nest of loops whose iterations wait for one another.
type doacross struct {
	key        guest.Key
	dimensions []dimension
	// posted has the clocks of the iterations that have reached their source, by the bytes of their vectors.
	posted map[string]*hb.Clock
	// ended counts the members that have left it.
	ended int
}

// A dimension is the range of one index, with both ends.
type dimension struct{ least, greatest int64 }

// A kmp_dim is three 64-bit numbers: the first index, the last, and the step.
const dimensionSize = 24

func readDimension(t guest.Thread, address uint64) dimension {
	first := int64(t.Load(address, 8))
	last := int64(t.Load(address+8, 8))
	step := int64(t.Load(address+16, 8))
	if step < 0 {
		return dimension{least: last, greatest: first}
	}
	return dimension{least: first, greatest: last}
}

func (m *member) beginDoacross(t guest.Thread, a guest.Args) {
	key := m.nextConstruct()
	m.doacross = share(m, func() *doacross {
		d := &doacross{key: key, posted: map[string]*hb.Clock{}}
		for i := range count(a, 2) {
			d.dimensions = append(d.dimensions, readDimension(t, a.Word(3)+i*dimensionSize))
		}
		return d
	})
}

// readVector returns the bytes that name an iteration of m's doacross loop.
func (m *member) readVector(address uint64) string {
	if m.doacross == nil {
		m.thread.Fail(finding.APIMisuse, "a doacross dependence is outside any loop that has an 'ordered(n)' clause")
	}
	return string(m.thread.Read(address, 8*uint64(len(m.doacross.dimensions))))
}

// awaitSink waits for an iteration to post. By the standard, a sink that is outside the loops is ignored.
// A team of one thread never waits, as in libomp.
func (m *member) awaitSink(t guest.Thread, a guest.Args) {
	d := m.doacross
	vector := m.readVector(a.Word(2))
	indices := make([]int64, len(d.dimensions))
	for i, dimension := range d.dimensions {
		indices[i] = int64(guest.Peek(t, a.Word(2)+8*uint64(i), 8))
		if indices[i] < dimension.least || indices[i] > dimension.greatest {
			return
		}
	}
	event := guest.Event{
		Kind:    guest.Wait,
		Key:     d.key,
		Ready:   func() bool { return d.posted[vector] != nil || m.team.size() == 1 },
		Explain: func() (string, []guest.Thread) { return fmt.Sprintf("the source of iteration %v", indices), nil },
	}
	t.Await(event, func() {
		if clock := d.posted[vector]; clock != nil {
			t.Acquire(clock)
		}
	})
}

func (m *member) postSource(t guest.Thread, a guest.Args) {
	vector := m.readVector(a.Word(2))
	clock := new(hb.Clock)
	t.Release(clock)
	if m.doacross.posted[vector] == nil {
		t.Hold(sourceCost)
	}
	m.doacross.posted[vector] = clock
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
