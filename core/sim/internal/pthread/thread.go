package pthread

import (
	"maps"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// A thread is what a pthread_t stands for.
type thread struct {
	guest.Thread
	// key has the pthread_t as its Owner.
	key              guest.Key
	detached, joined bool
	// values are by pthread_key_t.
	values map[uint64]uint64

	ended  bool
	result uint64
	clock  hb.Clock
}

var threads = table{
	"pthread_create": func(l *Library, t guest.Thread, a guest.Args) {
		l.create(t, a.Word(0), readAttributes(t, a.Word(1)), a.Word(2), a.Word(3))
	},
	"pthread_join":   posix(join(8)),
	"pthread_detach": posix(detach),
	"pthread_exit":   exit,
	"pthread_self":   self,
	"pthread_equal":  equal,
	"pthread_yield":  yield,
	"sched_yield":    yield,
}

func (l *Library) enrol(t guest.Thread, key guest.Key) *thread {
	th := &thread{Thread: t, key: key}
	l.selves[t], l.handles[key.Owner] = th, th
	return th
}

// self returns the record of any thread, even one that another library started.
func (l *Library) self(t guest.Thread) *thread {
	if th := l.selves[t]; th != nil {
		return th
	}
	return l.enrol(t, t.NewKey())
}

func (l *Library) create(t guest.Thread, handle uint64, wish threadAttributes, start, argument uint64) {
	key := t.NewKey()
	t.Store(handle, 8, key.Owner)
	th := l.enrol(t.Spawn(wish.stack, func(child guest.Thread) {
		child.Call(start, []uint64{argument}, func(result uint64) { l.finish(child, result) })
	}), key)
	th.detached, l.running[th] = wish.detached, true
}

// finish ends a thread. The main thread stays behind to end the program after the last.
func (l *Library) finish(t guest.Thread, result uint64) {
	th := l.self(t)
	l.destroyValues(th, destructorRounds, func() {
		th.ended, th.result = true, result
		t.Hold(lastClock)
		t.Release(&th.clock)
		delete(l.running, th)
		if t.ID() != 0 {
			delete(l.selves, t)
			l.process.Forget(t)
			t.End()
			return
		}
		t.Await(guest.Event{Kind: guest.Idle, Key: th.key, Ready: func() bool { return len(l.running) == 0 }}, func() {
			for _, other := range slices.Sorted(maps.Keys(l.handles)) {
				t.Acquire(&l.handles[other].clock)
			}
			l.process.Exit(t, 0)
		})
	})
}

// joinable returns the thread of a handle, or nil if it must not be joined or detached.
func (l *Library) joinable(t guest.Thread, handle uint64) *thread {
	switch th := l.handles[handle]; {
	case th == nil:
		t.Fail(finding.APIMisuse, "the thread that is named was never created")
	case th.joined:
		t.Report(finding.APIMisuse, "the thread that is named has been joined already")
	case th.detached:
		t.Report(finding.APIMisuse, "the thread that is named is detached, so it cannot be joined or detached")
	default:
		return th
	}
	return nil
}

// join stores so many bytes of the thread's result.
func join(size int) operation {
	return func(l *Library, t guest.Thread, a guest.Args, done reply) {
		th := l.joinable(t, a.Word(0))
		if th == nil {
			done(guest.EINVAL)
			return
		} else if th.Thread == t {
			t.Report(finding.APIMisuse, "a thread joins itself")
			done(guest.EDEADLK)
			return
		}
		th.joined = true
		t.Await(guest.Event{
			Kind: guest.Wait, Key: th.key, Ready: func() bool { return th.ended },
			Explain: func() (string, []guest.Thread) { return "the end of a thread", []guest.Thread{th.Thread} },
		}, func() {
			t.Acquire(&th.clock)
			t.LetGo(lastClock)
			th.clock = hb.Clock{}
			if a.Word(1) != 0 {
				t.Store(a.Word(1), size, th.result)
			}
			done(0)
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

func exit(l *Library, t guest.Thread, a guest.Args) { l.finish(t, a.Word(0)) }

func self(l *Library, t guest.Thread, _ guest.Args) { t.Return(l.self(t).key.Owner) }

func equal(_ *Library, t guest.Thread, a guest.Args) { t.Return(arith.Bit(a.Word(0) == a.Word(1))) }

func yield(_ *Library, t guest.Thread, _ guest.Args) { t.Yield() }
