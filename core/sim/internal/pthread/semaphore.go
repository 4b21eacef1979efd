package pthread

import (
	"math"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// A semaphore orders a wait after all the posts before it, as its counter would.
type semaphore struct {
	key   guest.Key
	name  string
	value uint64
	clock hb.Clock
}

// The variety of a semaphore is its first value.
var semaphoreLayout = layout{"the semaphore", 32, 0}

var semaphores = table{
	"sem_init": byErrno(func(l *Library, t guest.Thread, a guest.Args, done reply) {
		if a.Int(2) < 0 {
			done(guest.EINVAL)
			return
		}
		semaphoreLayout.init(l, t, a.Word(0), a.Word(2))
	}),
	"sem_destroy":   func(l *Library, t guest.Thread, a guest.Args) { semaphoreLayout.destroy(l, t, a.Word(0)) },
	"sem_wait":      byErrno(waiting(awaitPost).within(always(forever))),
	"sem_trywait":   byErrno(waiting(awaitPost).within(always(never))),
	"sem_timedwait": byErrno(waiting(awaitPost).within(until(1))),
	"sem_post": func(l *Library, t guest.Thread, a guest.Args) {
		s := l.semaphore(a)
		t.Await(guest.Event{Kind: guest.Claim, Key: s.key}, func() {
			s.value++
			t.Release(&s.clock)
		})
	},
	"sem_getvalue": func(l *Library, t guest.Thread, a guest.Args) {
		s := l.semaphore(a)
		t.Await(guest.Event{Kind: guest.Claim, Key: s.key}, func() { t.Store(a.Word(1), 4, s.value) })
	},
}

// byErrno makes a function that fails with -1.
func byErrno(op operation) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		op(l, t, a, func(code guest.Errno) {
			if code == guest.EBUSY {
				code = guest.EAGAIN
			}
			if code != 0 {
				l.process.SetErrno(t, code)
				t.Return(math.MaxUint32)
			}
		})
	}
}

func (l *Library) semaphore(a guest.Args) *semaphore {
	return find(l, semaphoreLayout, a, 0, func(key guest.Key, name string, value uint64) *semaphore {
		return &semaphore{key: key, name: name, value: value}
	})
}

func awaitPost(l *Library, t guest.Thread, a guest.Args, p patience, done reply) {
	s := l.semaphore(a)
	event := guest.Event{
		Kind: guest.Claim, Key: s.key, Ready: func() bool { return s.value > 0 },
		Explain: func() (string, []guest.Thread) { return "a post to " + s.name, nil },
	}
	p.claim(t, event, func() {
		s.value--
		t.Acquire(&s.clock)
	}, done)
}
