package libomp

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

var staticLoops = withCounters(table{"__kmpc_for_static_fini": (*member).endStatic},
	map[string]func(counter, *member, guest.Thread, guest.Args){"__kmpc_for_static_init_": counter.beginStatic})

// A staticLoop is a thread's view of a loop that is divided before it starts.
type staticLoop struct {
	counter
	space
	to    bounds
	key   guest.Key
	label string
	rank  rank
	// chunkSize is 0 if each rank gets one block.
	chunkSize uint64
}

// A division is how a team shares out a loop that has no schedule clause.
type division struct{ chunkSize uint64 }

// A rotation says which thread has the first of some sections.
type rotation int

func (c counter) beginStatic(m *member, t guest.Thread, a guest.Args) {
	l := &staticLoop{counter: c, to: bounds{a.Word(3), a.Word(4), a.Word(5), a.Word(6)}, label: "for", rank: m.amongThreads()}
	l.space = c.space(t, t.Load(l.to.lower, c.size), t.Load(l.to.upper, c.size), a.Word(7))
	schedule, sharer := a.Int(2)&^modifiers, m
	if schedule > staticSIMD+orderedOffset {
		schedule, l.label, l.rank = schedule-distributeOffset, "distribute", m.amongTeams()
		if m.team.seat != nil {
			sharer = m.team.seat
		}
	}
	l.key = sharer.nextKey()
	switch chunk := c.chunkSize(a.Word(8)); {
	case schedule == staticChunked:
		l.chunkSize = chunk
	case schedule == staticSIMD:
		l.chunkSize = max((l.chunks(uint64(l.rank.size))+chunk-1)&^(chunk-1), 1)
	case schedule != staticBlocks:
		t.Unsupported(fmt.Sprintf("the static loop schedule %d", a.Int(2)))
	case l.rank.size > 1 && annotation(t, "heddle.omp.unscheduled") != nil:
		l.chunkSize = share(sharer, func() *division { return &division{chooseDivision(t)} }).chunkSize
	}
	if identHas(t, a.Word(0), identSections) {
		l.label = "sections"
		m.beginSections(l)
		return
	}
	m.deal(l)
}

// beginSections deals sections out as a loop's iterations, but from any thread on.
func (m *member) beginSections(l *staticLoop) {
	m.nextKey()
	r := share(m, func() *rotation { return new(rotation(m.thread.Choose(choice.Section, l.rank.size))) })
	l.rank.index = (l.rank.index + l.rank.size - int(*r)) % l.rank.size
	m.deal(l)
}

// deal gives m its first stretch, and the stride to its later ones.
func (m *member) deal(l *staticLoop) {
	index, size := uint64(l.rank.index), uint64(l.rank.size)
	own, stride := l.block(l.rank), l.count
	last := own.count > 0 && own.end() == l.count
	if l.chunkSize > 0 && l.count > 0 && size > 1 {
		chunks := l.chunks(l.chunkSize)
		own, stride = l.chunk(index, l.chunkSize), min(size, chunks)*min(l.chunkSize, l.count)
		last = (chunks-1)%size == index
	}
	l.give(m.thread, l.to, l.space, own, max(stride, 1), last)
	m.chunks = append(m.chunks, l.key)
	if own.count == 0 {
		return
	}
	given := m.describe(l.key, l.space, own)
	if own.first+stride < l.count {
		given.Stride = stride
	}
	m.thread.Enter(guest.Span{Kind: guest.Chunk, Label: l.label, Key: l.key, Share: given})
}

func (m *member) endStatic(t guest.Thread, _ guest.Args) {
	if last := len(m.chunks) - 1; last >= 0 {
		t.Leave(guest.Chunk, m.chunks[last])
		m.chunks = m.chunks[:last]
	}
}
