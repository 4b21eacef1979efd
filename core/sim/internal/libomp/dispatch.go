package libomp

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

var dispatchedLoops = withCounters(table{"__kmpc_dispatch_deinit": func(m *member, _ guest.Thread, _ guest.Args) { m.leaveLoop() }},
	map[string]func(counter, *member, guest.Thread, guest.Args){
		"__kmpc_dispatch_init_": counter.beginDispatch,
		"__kmpc_dispatch_next_": counter.nextChunk,
		"__kmpc_dispatch_fini_": func(_ counter, m *member, _ guest.Thread, _ guest.Args) { m.endIteration() },
	})

// A loop is one whose threads ask for each chunk.
type loop struct {
	space
	key guest.Key
	// schedule is staticBlocks, staticChunked, dynamicChunked or guidedChunked.
	schedule  int
	chunkSize uint64
	// taken counts the iterations that have been claimed, and claims the chunks.
	taken, claims uint64
	// inTurn makes a thread wait until each of the others has had a chunk.
	inTurn bool
	order  *order
}

// A cursor is a thread's progress through a loop.
type cursor struct {
	*loop
	// rounds counts its chunks, and iteration is the one that it is at.
	rounds, iteration uint64
	// turn is the number of claims after which it has waited enough.
	turn uint64
	// passed says that the iteration has had its ordered region.
	passed bool
}

func (c counter) beginDispatch(m *member, t guest.Thread, a guest.Args) {
	key := m.nextKey()
	m.loop = &cursor{loop: share(m, func() *loop {
		l := &loop{space: c.space(t, a.Word(3), a.Word(4), a.Word(5)), key: key, schedule: a.Int(2) &^ modifiers, chunkSize: c.chunkSize(a.Word(6))}
		if l.schedule >= staticChunked+orderedOffset {
			l.schedule, l.order = l.schedule-orderedOffset, &order{}
		}
		l.resolve(t, m.task.schedule)
		if m.team.size() == 1 {
			l.schedule = staticBlocks
		}
		l.inTurn = !l.isStatic() && t.Choose(choice.Taker, 2) == 1
		return l
	})}
}

func (l *loop) isStatic() bool { return l.schedule <= staticBlocks }

// resolve turns the schedule into one of the basic four.
func (l *loop) resolve(t guest.Thread, run runSchedule) {
	open := l.schedule == automatic
	switch l.schedule {
	case staticChunked, staticBlocks, dynamicChunked, guidedChunked:
	case automatic, guidedSIMD:
		l.schedule = guidedChunked
	case runtimeChosen, runtimeSIMD:
		l.schedule = [...]int{staticBlocks, runStatic: staticChunked, dynamicChunked, guidedChunked, guidedChunked}[run.kind]
		if l.chunkSize *= uint64(run.chunk); l.chunkSize == 0 {
			l.schedule = staticBlocks
		}
		open = run.kind == 0 || run.kind == runAuto
	default:
		t.Unsupported(fmt.Sprintf("the loop schedule %d", l.schedule))
	}
	if open {
		if size := chooseDivision(t); size > 0 {
			l.schedule, l.chunkSize = staticChunked, size
		}
	}
}

func (c counter) nextChunk(m *member, t guest.Thread, a guest.Args) {
	l := m.loop
	if l == nil {
		t.Fail(finding.APIMisuse, "the thread asks for a chunk of a loop that it has not begun")
	}
	t.Leave(guest.Chunk, l.key)
	start := func(own stretch) {
		if own.count == 0 {
			m.leaveLoop()
			return
		}
		c.give(t, bounds{a.Word(2), a.Word(3), a.Word(4), a.Word(5)}, l.space, own, 1, own.end() == l.count)
		t.Enter(guest.Span{Kind: guest.Chunk, Label: "for", Key: l.key, Share: m.describe(l.key, l.space, own)})
		t.Return(1)
		l.rounds, l.iteration = l.rounds+1, own.first
	}
	switch {
	case l.schedule == staticChunked:
		start(l.chunk(l.rounds*uint64(m.team.size())+uint64(m.index), l.chunkSize))
	case l.schedule != staticBlocks:
		l.claim(m, start)
	case l.rounds == 0:
		start(l.block(m.amongThreads()))
	default:
		start(stretch{})
	}
}

// claim takes the next chunk of a dynamic or guided loop.
func (l *cursor) claim(m *member, then func(stretch)) {
	event, size := guest.Event{Kind: guest.Claim, Key: l.key}, uint64(m.team.size())
	isDue := func() bool { return !l.inTurn || l.claims >= l.turn || l.taken == l.count }
	if event.Moot = func() bool { return l.taken == l.count }; l.inTurn {
		event = patiently(event, isDue)
	}
	m.thread.Await(event, func() {
		left, count := l.count-l.taken, l.chunkSize
		if l.schedule == guidedChunked {
			count = max(count, left/(2*size))
		}
		own := stretch{l.taken, min(count, left)}
		l.inTurn = l.inTurn && isDue()
		l.taken, l.turn, l.claims = own.end(), l.claims+size, l.claims+1
		then(own)
	})
}

func (m *member) leaveLoop() {
	if m.loop != nil {
		m.thread.Leave(guest.Chunk, m.loop.key)
		m.loop = nil
	}
}
