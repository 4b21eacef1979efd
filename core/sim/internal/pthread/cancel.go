package pthread

import (
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// cancellation is a thread's part in pthread_cancel.
//
// A cancellation point looks for a request with a Poll, and the request is an Unlock of the same key: so the
// explorer tries both orders, and sees that a loop which only looks is spinning. To be cancelled during a wait is
// no different from being cancelled just before it, except on a condition variable.
type cancellation struct {
	requested, disabled, asynchronous bool
	// request orders what the canceller has done before the handlers.
	request hb.Clock
	// passed counts the optional points that the thread has gone through since the request.
	passed int
	// condition is the one that it has waited on last, or nil.
	condition *condition
}

// canceled is PTHREAD_CANCELED.
const canceled = ^uint64(0)

var cancellations = table{
	"pthread_cancel":         posix(requestCancellation),
	"pthread_testcancel":     nothing,
	"pthread_setcancelstate": setCancelFlag(func(c *cancellation) *bool { return &c.disabled }),
	"pthread_setcanceltype":  setCancelFlag(func(c *cancellation) *bool { return &c.asynchronous }),
}

// A pointKind says whether a function acts on a request.
type pointKind uint8

const (
	noPoint pointKind = iota
	requiredPoint
	// An optionalPoint is a function of stdio, which in glibc acts only when it reads or writes its buffer.
	optionalPoint
)

// bufferedCalls stands for the number of calls that fill a buffer. It makes a loop that only prints end.
const bufferedCalls = 64

// points are by the name of the function.
var points = func() map[string]pointKind {
	kinds := map[string]pointKind{}
	for kind, names := range map[pointKind]string{
		requiredPoint: `pthread_testcancel pthread_join pthread_timedjoin_np thrd_join pthread_cond_wait
			pthread_cond_timedwait pthread_cond_clockwait cnd_wait cnd_timedwait sem_wait sem_timedwait sem_clockwait
			sleep usleep nanosleep clock_nanosleep thrd_sleep pause sigwait system wait waitpid
			open creat close read write pread pwrite fsync`,
		optionalPoint: `printf vprintf fprintf vfprintf dprintf puts fputs putchar putc fputc fwrite fflush perror
			scanf fscanf getchar getc fgetc fgets fread getline fopen fclose`,
	} {
		for name := range strings.FieldsSeq(names) {
			kinds[name] = kind
		}
	}
	return kinds
}()

// WithCancellation returns a library whose functions are cancellation points where POSIX says so.
func (l *Library) WithCancellation(library guest.Library) guest.Library {
	if !l.process.Cancels {
		return library
	}
	return cancellable{Library: library, threads: l}
}

// A cancellable wraps a library, this one or libc, so that it need know nothing of cancellation.
type cancellable struct {
	guest.Library
	threads *Library
}

// Function implements guest.Library.
func (c cancellable) Function(name string) guest.Func {
	f := c.Library.Function(name)
	kind := points[name]
	if f == nil || kind == noPoint {
		return f
	}
	return func(t guest.Thread, a guest.Args) { c.threads.passPoint(t, kind, func() { f(t, a) }) }
}

// passPoint cancels a thread if that is due, and otherwise goes on with a call.
func (l *Library) passPoint(t guest.Thread, kind pointKind, call func()) {
	th := l.self(t)
	if th.disabled {
		call()
		return
	}
	t.Await(guest.Event{Kind: guest.Poll, Key: th.part(cancelPart)}, func() {
		if th.requested && (kind == requiredPoint || th.stopsAtOptionalPoint()) {
			l.cancel(th)
			return
		}
		if kind == requiredPoint {
			t.InterruptWaits(l.interruption(th))
		}
		call()
	})
}

// stopsAtOptionalPoint counts a point that follows a request, and decides whether the thread acts on it there.
func (th *thread) stopsAtOptionalPoint() bool {
	th.passed++
	return th.passed > bufferedCalls || th.Choose(choice.Cancel, 2) == 1
}

// isDue reports whether a thread must act on a request at its next cancellation point.
func (c *cancellation) isDue() bool { return c.requested && !c.disabled }

func (l *Library) interruption(th *thread) *guest.Interruption {
	return &guest.Interruption{Due: th.isDue, Then: func() { l.cancel(th) }}
}

// onCancel says how to give up the present call, if it is cancelled while it waits.
func (l *Library) onCancel(t guest.Thread, giveUp func(cancel func())) {
	// A thread that has no record has no handle either, so nothing can cancel it.
	if th := l.selves[t]; th != nil && l.process.Cancels {
		t.InterruptWaits(&guest.Interruption{Due: th.isDue, Then: func() { giveUp(func() { l.cancel(th) }) }})
	}
}

// allowCancelling is for a wait on a condition variable, which is never interrupted: it ends as at a timeout, so that
// the thread has its mutex again when it acts on the request. The result is the wait's new reply.
func (l *Library) allowCancelling(t guest.Thread, c *condition, s *sleeper, done reply) reply {
	if !l.process.Cancels {
		return done
	}
	th := l.self(t)
	th.condition = c
	s.cancellable = th
	t.InterruptWaits(&guest.Interruption{Due: func() bool { return false }})
	return func(code guest.Errno) {
		if code == guest.ECANCELED {
			l.cancel(th)
		} else {
			done(code)
		}
	}
}

// isCancelled is false for a sleeper that has had a signal, which would otherwise be lost.
func (s *sleeper) isCancelled() bool {
	return !s.woken && s.cancellable != nil && s.cancellable.isDue()
}

// cancel acts on a request, on the thread that it is for.
func (l *Library) cancel(th *thread) {
	th.Acquire(&th.request)
	l.leave(th, canceled)
}

// requestCancellation is pthread_cancel. It does not wait for the thread to act.
func requestCancellation(l *Library, t guest.Thread, a guest.Args, done reply) {
	th := l.named(t, a.Word(0))
	if th.joined && th.ended {
		t.Report(finding.APIMisuse, "the thread that is cancelled has been joined already")
		done(guest.ESRCH)
		return
	}
	t.Await(guest.Event{Kind: guest.Unlock, Key: th.part(cancelPart)}, func() {
		th.requested = true
		t.Release(&th.request)
		if th.condition != nil {
			// The request competes with the signals that could end the same wait.
			t.Await(guest.Event{Kind: guest.Claim, Key: th.condition.key}, guest.Done)
		}
	})
}

// setCancelFlag sets the state or the type of cancellation, each of which is 0 or 1.
func setCancelFlag(flag func(*cancellation) *bool) function {
	return posix(func(l *Library, t guest.Thread, a guest.Args, done reply) {
		if a.Int(0) != 0 && a.Int(0) != 1 {
			done(guest.EINVAL)
			return
		}
		th := l.self(t)
		value := flag(&th.cancellation)
		if a.Word(1) != 0 {
			t.Store(a.Word(1), 4, arith.Bit(*value))
		}
		*value = a.Int(0) == 1
		if th.asynchronous {
			t.InterruptAnywhere(l.interruption(th))
		} else {
			t.InterruptAnywhere(nil)
		}
	})
}
