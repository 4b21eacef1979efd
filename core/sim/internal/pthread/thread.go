package pthread

import (
	"maps"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/cost"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// A thread is what a pthread_t stands for.
type thread struct {
	guest.Thread
	// key has the pthread_t as its Owner.
	key guest.Key
	// routine is the function that it was created to run, or nil if the program did not create it.
	routine *ir.Function
	created finding.Location
	// joined is set as soon as a thread begins to wait for it, so that a second join is caught.
	detached, joined bool
	// values are by pthread_key_t.
	values   map[uint64]uint64
	cleanups []cleanup
	// raised has the signals that it has sent itself, and blocks.
	raised signalSet
	cancellation
	placement

	// It has begun once it has called its routine, and is leaving once it has a result.
	begun, leaving, ended bool
	result                uint64
	// clock orders all that it has done before the join.
	clock hb.Clock
}

// The parts of a thread's key. A plain join waits on the key itself, and one that may give up polls endPart.
const (
	cancelPart = 1 + iota
	placementPart
	endPart
)

func (th *thread) part(part uint64) guest.Key { return guest.Key{Owner: th.key.Owner, Part: part} }

var threads = table{
	"pthread_create": posix(func(l *Library, t guest.Thread, a guest.Args, done reply) {
		wish, problem := l.readAttributes(t, a.Word(1))
		if problem == 0 {
			l.create(t, a.Word(0), wish, a.Word(2), a.Word(3))
		}
		done(problem)
	}),
	"pthread_join":         posix(join(8).within(always(forever))),
	"pthread_tryjoin_np":   posix(join(8).within(always(never))),
	"pthread_timedjoin_np": posix(join(8).within(until(2))),
	"pthread_detach":       posix(detach),
	"pthread_exit":         exit,
	"pthread_self":         self,
	"pthread_equal":        equal,
	"pthread_yield":        yield,
	"sched_yield":          yield,
	guest.MainReturns:      mainReturns,
}

// enrol makes the record of a thread.
func (l *Library) enrol(t guest.Thread, key guest.Key) *thread {
	th := &thread{Thread: t, key: key, placement: placement{name: "a.out"}}
	l.selves[t] = th
	l.byID[t.ID()] = th
	l.handles[key.Owner] = th
	return th
}

// self returns the record of any thread, even one that another library started.
func (l *Library) self(t guest.Thread) *thread {
	if th := l.selves[t]; th != nil {
		return th
	}
	return l.enrol(t, t.NewKey())
}

// create starts a thread that calls start(argument). Its handle is stored before it starts, so it may read that.
func (l *Library) create(t guest.Thread, handle uint64, wish threadAttributes, start, argument uint64) {
	key := t.NewKey()
	t.Store(handle, 8, key.Owner)
	t.Spend(cost.StartThread)
	child := t.Spawn(wish.stack, func(child guest.Thread) { l.run(l.self(child), start, argument) })
	th := l.enrol(child, key)
	th.routine = t.FunctionAt(start)
	th.created = t.Where()
	th.detached = wish.detached
	th.placement = wish.placement
	l.running[th] = true
	if !wish.detached {
		l.batch.created++
	}
}

// run is the life of a thread that the program has created.
func (l *Library) run(th *thread, start, argument uint64) {
	th.begun = true
	th.Call(start, []uint64{argument}, func(result uint64) {
		// A return from between pthread_cleanup_push and its pop calls no handler.
		th.keepCleanups(0)
		l.leave(th, result)
	})
}

// finish ends a thread that has run its cleanups.
func (l *Library) finish(th *thread) {
	end := func() {
		if l.process.PollsEnds {
			th.Await(guest.Event{Kind: guest.Unlock, Key: th.part(endPart)}, func() { l.end(th) })
		} else {
			l.end(th)
		}
	}
	l.process.DestroyThreadLocals(th.Thread, func() { l.destroyValues(th, destructorRounds, end) })
}

// end is a thread's last step. The main thread stays behind to end the program after the others.
func (l *Library) end(th *thread) {
	t := th.Thread
	th.ended = true
	t.Hold(lastClock)
	t.Release(&th.clock)
	delete(l.running, th)
	if t.ID() != 0 {
		delete(l.selves, t)
		l.process.Forget(t)
		t.End()
		return
	}
	othersHaveEnded := func() bool { return len(l.running) == 0 }
	t.Await(guest.Event{Kind: guest.Idle, Key: th.key, Ready: othersHaveEnded}, func() {
		for _, other := range slices.Sorted(maps.Keys(l.handles)) {
			t.Acquire(&l.handles[other].clock)
		}
		l.process.Exit(t, 0)
	})
}

// named returns the thread of a handle.
func (l *Library) named(t guest.Thread, handle uint64) *thread {
	th := l.handles[handle]
	if th == nil {
		t.Fail(finding.APIMisuse, "the thread that is named was never created")
	}
	return th
}

// joinable returns the thread of a handle, or nil if it must not be joined or detached.
func (l *Library) joinable(t guest.Thread, handle uint64) *thread {
	th := l.named(t, handle)
	switch {
	case th.joined:
		t.Report(finding.APIMisuse, "the thread that is named has been joined already")
	case th.detached:
		t.Report(finding.APIMisuse, "the thread that is named is detached, so it cannot be joined or detached")
	default:
		return th
	}
	return nil
}

// join makes join(thread, &result), where the result has so many bytes: a pointer in POSIX, and an int in C11.
// A join that fails or is cancelled leaves the thread joinable.
func join(size int) waiting {
	return func(l *Library, t guest.Thread, a guest.Args, p patience, done reply) {
		th := l.joinable(t, a.Word(0))
		if th == nil {
			done(guest.EINVAL)
			return
		}
		if th.Thread == t {
			t.Report(finding.APIMisuse, "a thread joins itself")
			done(guest.EDEADLK)
			return
		}
		event := guest.Event{
			Kind: guest.Wait, Key: th.key, Follows: p == forever,
			Ready:   func() bool { return th.ended },
			Explain: func() (string, []guest.Thread) { return "the end of a thread", []guest.Thread{th.Thread} },
		}
		if p != forever {
			event.Kind = guest.Poll
			event.Key = th.part(endPart)
		}
		th.joined = true
		l.onCancel(t, func(cancel func()) {
			th.joined = false
			cancel()
		})
		take := func() {
			guest.AcquireAsleep(t, &th.clock, cost.Waiting)
			l.batch.join(t, th.clock.Elapsed, l.process.Cores)
			t.LetGo(lastClock)
			th.clock = hb.Clock{}
			if a.Word(1) != 0 {
				t.Store(a.Word(1), size, th.result)
			}
		}
		p.claim(t, event, take, func(code guest.Errno) {
			th.joined = code == 0
			done(code)
		})
	}
}

func detach(l *Library, t guest.Thread, a guest.Args, done reply) {
	if th := l.joinable(t, a.Word(0)); th != nil {
		th.detached = true
		done(0)
	} else {
		done(guest.EINVAL)
	}
}

func exit(l *Library, t guest.Thread, a guest.Args) { l.leave(l.self(t), a.Word(0)) }

func self(l *Library, t guest.Thread, _ guest.Args) { t.Return(l.self(t).key.Owner) }

func equal(_ *Library, t guest.Thread, a guest.Args) { t.Return(arith.Bit(a.Word(0) == a.Word(1))) }

func yield(_ *Library, t guest.Thread, _ guest.Args) { t.Yield() }
