package pthread

import (
	"fmt"
	"math/bits"

	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// Signals come only from the program itself, and interrupt nothing: a handler runs on the thread that sends or
// unblocks its signal, and a signal that all threads block is kept for sigwait.

// A signalSet has the bit n-1 for the signal n.
type signalSet uint64

const (
	killSignal = 9
	stopSignal = 19
	lastSignal = 64

	unblockable signalSet = 1<<(killSignal-1) | 1<<(stopSignal-1)
	// harmless are SIGCHLD, SIGCONT, SIGURG and SIGWINCH, which do nothing unless they have a handler.
	harmless signalSet = 1<<16 | 1<<17 | 1<<22 | 1<<27
	// setSize is that of a sigset_t.
	setSize = 128
)

func only(signal int) signalSet { return 1 << (signal - 1) }

func (s signalSet) first() int { return bits.TrailingZeros64(uint64(s)) + 1 }

func isSignal(n int) bool { return n >= 1 && n <= lastSignal }

// An action is a struct sigaction.
type action struct {
	handler uint64
	mask    signalSet
	flags   uint64
}

// The handlers that are no functions, and the flags of an action.
const (
	defaultHandler  = 0 // SIG_DFL
	ignoringHandler = 1 // SIG_IGN

	restarting = 1 << 28 // SA_RESTART
	noDefer    = 1 << 30 // SA_NODEFER
	resetting  = 1 << 31 // SA_RESETHAND
)

// The offsets in a struct sigaction, and its size.
const (
	maskField  = 8
	flagsField = maskField + setSize
	actionSize = flagsField + 16
)

// signalState is what the process has of signals.
type signalState struct {
	actions map[int]action
	// pending has those that were sent to the process, which any thread may take.
	pending signalSet
	// sent orders a sigwait after the sending of its signal.
	sent hb.Clock
}

var signals = table{
	"sigemptyset": func(_ *Library, t guest.Thread, a guest.Args) { t.Fill(a.Word(0), setSize, 0) },
	"sigfillset":  func(_ *Library, t guest.Thread, a guest.Args) { t.Fill(a.Word(0), setSize, 0xff) },
	"sigaddset": onMember(func(t guest.Thread, set uint64, member signalSet) {
		t.Store(set, 8, t.Load(set, 8)|uint64(member))
	}),
	"sigdelset": onMember(func(t guest.Thread, set uint64, member signalSet) {
		t.Store(set, 8, t.Load(set, 8)&^uint64(member))
	}),
	"sigismember": onMember(func(t guest.Thread, set uint64, member signalSet) {
		t.Return(arith.Bit(t.Load(set, 8)&uint64(member) != 0))
	}),

	"signal":          setHandler(restarting),
	"__sysv_signal":   setHandler(resetting | noDefer),
	"sigaction":       byErrno(onSignals(setAction)),
	"sigprocmask":     byErrno(onSignals(setMask)),
	"pthread_sigmask": posix(onSignals(setMask)),
	"raise":           byErrno(onSignals(raise)),
	"kill":            byErrno(onSignals(kill)),
	"sigwait":         awaitSent,
	"pause": func(_ *Library, t guest.Thread, _ guest.Args) {
		t.Await(guest.Event{
			Kind: guest.Wait, Key: t.NewKey(), Ready: func() bool { return false }, Explain: explainNoSignal,
		}, guest.Done)
	},
}

func explainNoSignal() (string, []guest.Thread) {
	return "a signal, and none comes from outside the program", nil
}

// onMember makes a function of a sigset_t and a signal.
func onMember(f func(t guest.Thread, set uint64, member signalSet)) function {
	return byErrno(func(_ *Library, t guest.Thread, a guest.Args, done reply) {
		if isSignal(a.Int(1)) {
			f(t, a.Word(0), only(a.Int(1)))
		} else {
			done(guest.EINVAL)
		}
	})
}

// onSignals is an operation that takes its turn on the actions, the masks and what is pending.
func onSignals(op operation) operation {
	return func(l *Library, t guest.Thread, a guest.Args, done reply) {
		t.Await(guest.Event{Kind: guest.Claim, Key: guest.Handlers}, func() { op(l, t, a, done) })
	}
}

func isCatchable(signal int) bool { return isSignal(signal) && only(signal)&unblockable == 0 }

// setHandler makes signal(number, handler), which has BSD's meaning or System V's according to its flags.
func setHandler(flags uint64) function {
	return byErrno(onSignals(func(l *Library, t guest.Thread, a guest.Args, done reply) {
		if !isCatchable(a.Int(0)) {
			done(guest.EINVAL)
			return
		}
		t.Return(l.actions[a.Int(0)].handler)
		l.actions[a.Int(0)] = action{handler: a.Word(1), flags: flags}
	}))
}

// setAction is sigaction(number, wish, former). Either pointer may be null.
func setAction(l *Library, t guest.Thread, a guest.Args, done reply) {
	signal, wish, former := a.Int(0), a.Word(1), a.Word(2)
	if !isSignal(signal) || wish != 0 && !isCatchable(signal) {
		done(guest.EINVAL)
		return
	}
	old := l.actions[signal]
	if wish != 0 {
		// Programs often leave the mask and the flags as they find them.
		mask := signalSet(guest.LoadAny(t, wish+maskField, 8))
		l.actions[signal] = action{handler: t.Load(wish, 8), mask: mask, flags: guest.LoadAny(t, wish+flagsField, 4)}
	}
	if former != 0 {
		t.Fill(former, actionSize, 0)
		t.Store(former, 8, old.handler)
		t.Store(former+maskField, 8, uint64(old.mask))
		t.Store(former+flagsField, 4, old.flags)
	}
}

// setMask is pthread_sigmask(how, set, former). What it unblocks is delivered before it returns.
func setMask(l *Library, t guest.Thread, a guest.Args, done reply) {
	const block, unblock, replace = 0, 1, 2
	th := l.self(t)
	old := th.blocked
	if a.Word(1) != 0 {
		set := signalSet(t.Load(a.Word(1), 8)) &^ unblockable
		mask, valid := map[int]signalSet{block: old | set, unblock: old &^ set, replace: set}[a.Int(0)]
		if !valid {
			done(guest.EINVAL)
			return
		}
		th.blocked = mask
	}
	if a.Word(2) != 0 {
		t.Fill(a.Word(2), setSize, 0)
		t.Store(a.Word(2), 8, uint64(old))
	}
	l.deliver(th)
}

func raise(l *Library, t guest.Thread, a guest.Args, done reply) {
	if isSignal(a.Int(0)) {
		th := l.self(t)
		th.raised |= only(a.Int(0))
		l.deliver(th)
	} else if a.Int(0) != 0 {
		done(guest.EINVAL)
	}
}

// kill is kill(process, signal). The signal 0 only asks whether the process exists.
func kill(l *Library, t guest.Thread, a guest.Args, done reply) {
	const ownGroup = 0
	th := l.self(t)
	signal := a.Int(1)
	switch {
	case !isSignal(signal) && signal != 0:
		done(guest.EINVAL)
	case a.Int(0) != guest.ProcessID && a.Int(0) != ownGroup:
		done(guest.ESRCH)
	case signal == 0:
	case th.blocked&only(signal) != 0 && l.isUnblocked(signal):
		t.Unsupported("a signal that would interrupt another thread")
	default:
		l.pending |= only(signal)
		t.Release(&l.sent)
		l.deliver(th)
	}
}

// isUnblocked reports whether any thread could take a signal.
func (l *Library) isUnblocked(signal int) bool {
	for _, th := range l.selves {
		if !th.ended && th.blocked&only(signal) == 0 {
			return true
		}
	}
	return false
}

// available returns those of some signals that a thread could take now.
func (l *Library) available(th *thread, wanted signalSet) signalSet {
	return (th.raised | l.pending) & wanted
}

// accept takes the first of some signals that are available.
func (l *Library) accept(th *thread, available signalSet) (signal int) {
	signal = available.first()
	if th.raised&only(signal) != 0 {
		th.raised &^= only(signal)
	} else {
		l.pending &^= only(signal)
		th.Acquire(&l.sent)
	}
	return signal
}

// awaitSent is sigwait(set, &signal).
func awaitSent(l *Library, t guest.Thread, a guest.Args) {
	th := l.self(t)
	wanted := signalSet(t.Load(a.Word(0), 8))
	event := guest.Event{
		Kind: guest.Claim, Key: guest.Handlers, Explain: explainNoSignal,
		Ready: func() bool { return l.available(th, wanted) != 0 },
	}
	t.Await(event, func() {
		signal := l.accept(th, l.available(th, wanted))
		t.Store(a.Word(1), 4, uint64(signal))
	})
}

// deliver acts on the signals that a thread does not block.
func (l *Library) deliver(th *thread) {
	available := l.available(th, ^th.blocked)
	if available == 0 {
		return
	}
	signal := l.accept(th, available)
	switch handler := l.actions[signal].handler; {
	case handler == ignoringHandler || handler == defaultHandler && only(signal)&harmless != 0:
		l.deliver(th)
	case handler == defaultHandler:
		message := fmt.Sprintf("the program sends itself the signal %d, which it does not handle", signal)
		th.Fail(finding.Assertion, message)
	default:
		l.handle(th, signal)
	}
}

// handle calls handler(signal, info, context), with the action's mask blocked until it returns. Of the siginfo_t,
// only the signal and its sender are filled in. A handler of one argument ignores the others.
func (l *Library) handle(th *thread, signal int) {
	const infoSize, senderField = 128, 16
	act := l.actions[signal]
	blocked := th.blocked
	th.blocked |= act.mask
	if act.flags&noDefer == 0 {
		th.blocked |= only(signal)
	}
	if act.flags&resetting != 0 {
		delete(l.actions, signal)
	}
	info := th.Allocate(memory.Runtime, infoSize, true)
	th.Store(info, 4, uint64(signal))
	th.Store(info+senderField, 4, guest.ProcessID)
	th.Call(act.handler, []uint64{uint64(signal), info, 0}, func(uint64) {
		th.Free(memory.Runtime, info)
		th.Await(guest.Event{Kind: guest.Claim, Key: guest.Handlers}, func() {
			th.blocked = blocked
			l.deliver(th)
		})
	})
}
