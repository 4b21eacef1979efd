package machine

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// A Thread is a simulated thread. The package's comment describes its parts.
type Thread struct {
	position
	reporter
	meter
	narrator
	follower
	accessor
	stack
	events

	// onExit, if not nil, is called as this thread ends the program.
	onExit func()
}

// newThread returns a thread whose first frame stands for a place in the program.
func (m *Machine) newThread(id int, stackLimit uint64, origin frame) *Thread {
	t := new(Thread)
	at := &t.position
	root := frame{pc: origin.pc, callers: origin.callers, function: rootFrame}
	t.position = position{machine: m, id: id, frames: []frame{root}}
	t.reporter = reporter{position: at}
	t.meter = meter{position: at, reporter: &t.reporter}
	t.startMeter()
	t.narrator = narrator{position: at, reporter: &t.reporter, meter: &t.meter}
	t.follower = follower{position: at, reporter: &t.reporter}
	t.accessor = accessor{position: at, reporter: &t.reporter, meter: &t.meter, follower: &t.follower}
	t.stack = stack{
		position: at, reporter: &t.reporter, meter: &t.meter, follower: &t.follower, accessor: &t.accessor,
		guest: t, stackLimit: stackLimit,
	}
	t.events = events{
		position: at, reporter: &t.reporter, meter: &t.meter, narrator: &t.narrator, follower: &t.follower,
		accessor: &t.accessor, stack: &t.stack,
	}
	if id == len(m.threads) {
		m.threads = append(m.threads, nil)
	}
	m.threads[id] = t
	return t
}

// Spawn implements guest.Sync.
func (t *Thread) Spawn(stackLimit uint64, body func(guest.Thread)) guest.Thread {
	m := t.machine
	t.EndStreak()
	id := t.freeID()
	// A thread that takes over an ID goes on from the time of the one before, so that their epochs differ.
	time := uint32(0)
	if id < len(m.threads) {
		time = m.threads[id].clock.Of(id)
		m.threads[id].clock = hb.Clock{}
		m.threads[id].dropPaces()
	}
	t.holdThread(id)
	child := m.newThread(id, cmp.Or(stackLimit, defaultStack), *t.top())
	child.clock.Set(&t.clock)
	child.clock.Advance(id, time)
	child.lead = t.lead
	child.tick()
	t.tick()
	child.startNative(func(self guest.Thread, _ guest.Args) { body(self) }, nil)
	return child
}

// freeID returns the ID for a thread that t starts. It prefers that of a thread
// whose end t has seen, since then the two cannot race.
func (t *Thread) freeID() int {
	threads := t.machine.threads
	alive := 1 // The main thread counts even if it has ended.
	var spare *Thread
	for _, other := range slices.Backward(threads[1:]) {
		switch {
		case !other.ended:
			alive++
		case spare == nil || t.hasSeen(other):
			spare = other
		}
	}
	if alive >= guest.MaxThreads {
		t.limit(ThreadLimit, "the program needs more than %d threads, which is the limit", guest.MaxThreads)
	}
	isOutOfArenas := len(threads)+1 == memory.MaxArenas
	if spare != nil && (t.hasSeen(spare) || isOutOfArenas) {
		return spare.id
	}
	return len(threads)
}

// hasSeen reports whether the last release of another thread happens before now. A release ticks afterwards, so its
// time is one less than the other's own.
func (t *Thread) hasSeen(other *Thread) bool {
	return t.clock.Of(other.id) >= max(other.clock.Of(other.id)-1, 1)
}

// End implements guest.Control. Each part lets go of all that only a running thread needs.
func (t *Thread) End() {
	t.EndStreak()
	t.freeLocals(0)
	t.ended = true
	t.meter.shed()
	t.narrator.shed()
	t.accessor.shed()
	t.stack.shed()
	t.events.shed()
	t.LetGo(runningThread)
}

// OnExit implements guest.Lifetime.
func (t *Thread) OnExit(last func()) { t.onExit = last }

// Exit implements guest.Control.
func (t *Thread) Exit(status int, finalize bool) {
	m := t.machine
	if !finalize {
		m.destructors = nil
	}
	callEach(t, &m.destructors, nil, func() {
		t.Await(guest.Event{Kind: guest.Exit}, func() {
			if t.onExit != nil {
				t.onExit()
			}
			m.exit(status)
		})
	})
}
