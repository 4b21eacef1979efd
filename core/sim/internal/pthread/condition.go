package pthread

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// A condition is a condition variable. Another thread may take the mutex before the
// one that was woken.
type condition struct {
	key      guest.Key
	name     string
	sleepers []*sleeper
	// restless have woken spuriously, and have yet to take their mutex again.
	restless []restless
}

type restless struct {
	thread guest.Thread
	mutex  *mutex
}

type sleeper struct {
	woken bool
	clock hb.Clock
	// cancellable is its thread, or nil if nothing can cancel that.
	cancellable *thread
}

var conditionLayout = layout{"the condition variable", 48, 0}

var conditions = table{
	"pthread_cond_init":      initCondition,
	"pthread_cond_destroy":   destroyCondition,
	"pthread_cond_wait":      posix(waiting(awaitSignal).within(always(forever))),
	"pthread_cond_timedwait": posix(waiting(awaitSignal).within(until(2))),
	"pthread_cond_clockwait": posix(waiting(awaitSignal).within(until(3))),
	"pthread_cond_signal":    signal,
	"pthread_cond_broadcast": broadcast,
}

func (l *Library) condition(a guest.Args) *condition {
	return find(l, conditionLayout, a, 0, func(key guest.Key, name string, _ uint64) *condition { return &condition{key: key, name: name} })
}

func initCondition(l *Library, t guest.Thread, a guest.Args) {
	conditionLayout.init(l, t, a.Word(0), 0)
}

func destroyCondition(l *Library, t guest.Thread, a guest.Args) {
	if c := l.condition(a); len(c.sleepers) > 0 {
		t.Report(finding.APIMisuse, c.name+" is destroyed while a thread waits on it")
	}
	conditionLayout.destroy(l, t, a.Word(0))
}

func awaitSignal(l *Library, t guest.Thread, a guest.Args, p patience, done reply) {
	c, m, s := l.condition(a), plainMutex.find(l, a, 1), &sleeper{}
	if m.Owner() != t && m.variety == errorChecking {
		done(guest.EPERM)
		return
	} else if m.Owner() != t {
		t.Fail(finding.APIMisuse, fmt.Sprintf("thread %d waits on %s without holding %s", t.ID(), c.name, m.Name))
	}
	done = l.allowCancelling(t, c, s, done)
	reentries := m.reentries
	m.reentries = 0
	relock := func(code guest.Errno) {
		m.Lock(t, func() {
			m.reentries = reentries
			c.restless = slices.DeleteFunc(c.restless, func(r restless) bool { return r.thread == t })
			done(code)
		})
	}
	// A wait whose time has passed already must say so.
	if p != overdue && t.WakesSpuriously() {
		c.restless = append(c.restless, restless{t, m})
		m.Unlock(t, func() { relock(0) })
		return
	}
	t.Await(guest.Event{Kind: guest.Claim, Key: c.key}, func() {
		c.sleepers = append(c.sleepers, s)
		m.Unlock(t, func() { c.sleep(t, s, p, relock) })
	})
}

func (c *condition) sleep(t guest.Thread, s *sleeper, p patience, done reply) {
	event := guest.Event{
		Kind: guest.Wait, Key: c.key, Ready: func() bool { return s.woken || s.isCancelled() },
		Explain: func() (string, []guest.Thread) { return "a signal on " + c.name, nil },
	}
	if p != forever || s.cancellable != nil {
		event.Kind = guest.Claim
	}
	p.claim(t, event, func() { t.Acquire(&s.clock) }, func(code guest.Errno) {
		if !s.woken {
			c.remove(slices.Index(c.sleepers, s))
		}
		if s.isCancelled() {
			code = guest.ECANCELED
		}
		done(code)
	})
}

func (c *condition) remove(index int) *sleeper {
	s := c.sleepers[index]
	c.sleepers = slices.Delete(c.sleepers, index, index+1)
	return s
}

func (s *sleeper) wake(by guest.Thread) {
	s.woken = true
	by.Release(&s.clock)
}

// passOverRestless is for a signal that would have reached any thread that is still waiting. Only
// if the signaller holds a waiter's mutex is it sure to come first, and to order nothing more.
func (c *condition) passOverRestless(signaller guest.Thread) {
	for _, r := range c.restless {
		if r.mutex.Owner() == signaller {
			signaller.WouldHaveWoken(r.thread)
		}
	}
}

func signal(l *Library, t guest.Thread, a guest.Args) {
	c := l.condition(a)
	t.Await(guest.Event{Kind: guest.Claim, Key: c.key}, func() {
		if len(c.sleepers) > 0 {
			c.remove(t.Choose(choice.Waiter, len(c.sleepers))).wake(t)
		} else {
			c.passOverRestless(t)
		}
	})
}

func broadcast(l *Library, t guest.Thread, a guest.Args) {
	c := l.condition(a)
	t.Await(guest.Event{Kind: guest.Claim, Key: c.key}, func() {
		for _, s := range c.sleepers {
			s.wake(t)
		}
		c.sleepers = nil
		c.passOverRestless(t)
	})
}
