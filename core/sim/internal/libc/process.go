package libc

import (
	"fmt"
	"maps"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

const (
	processID = 1000
	pageSize  = 4096
	// ticksPerSecond is the unit of times.
	ticksPerSecond = 100
)

var process = table{
	"atexit":        claiming(guest.Handlers, func(l *Library, _ guest.Thread, a guest.Args) { push(&l.handlers, a.Word(0)) }),
	"at_quick_exit": claiming(guest.Handlers, func(l *Library, _ guest.Thread, a guest.Args) { push(&l.quickHandlers, a.Word(0)) }),
	"__cxa_atexit":  claiming(guest.Handlers, func(l *Library, _ guest.Thread, a guest.Args) { push(&l.handlers, a.Word(0), a.Word(1)) }),
	"exit":          func(l *Library, t guest.Thread, a guest.Args) { l.Exit(t, a.Int(0)) },
	"quick_exit": func(l *Library, t guest.Thread, a guest.Args) {
		popAll(t, &l.quickHandlers, func() { exitAtOnce(l, t, a) })
	},
	"_Exit": exitAtOnce, "_exit": exitAtOnce,
	"abort": func(_ *Library, t guest.Thread, _ guest.Args) { t.Fail(finding.Assertion, "the program called abort") },
	"__assert_fail": func(_ *Library, t guest.Thread, a guest.Args) {
		t.Fail(finding.Assertion, fmt.Sprintf("the assertion '%s' failed", str(a, 0)))
	},
	"setjmp": setjmp, "_setjmp": setjmp, "__sigsetjmp": setjmp,
	"longjmp": longjmp, "_longjmp": longjmp, "siglongjmp": longjmp,
	// No signal is ever sent.
	"signal": returning(0),

	"getenv": func(l *Library, t guest.Thread, a guest.Args) {
		if value, set := l.Env[str(a, 0)]; set {
			t.Return(l.constant(t, value))
		}
	},
	"setenv": func(l *Library, _ guest.Thread, a guest.Args) {
		if _, set := l.Env[str(a, 0)]; !set || a.Int(2) != 0 {
			l.ownEnv()[str(a, 0)] = str(a, 1)
		}
	},
	"putenv": func(l *Library, _ guest.Thread, a guest.Args) {
		name, value, _ := strings.Cut(str(a, 0), "=")
		l.ownEnv()[name] = value
	},
	"unsetenv":  func(l *Library, _ guest.Thread, a guest.Args) { delete(l.ownEnv(), str(a, 0)) },
	"setlocale": func(l *Library, t guest.Thread, _ guest.Args) { t.Return(l.constant(t, "C")) },

	"localeconv": func(l *Library, t guest.Thread, _ guest.Args) {
		none := l.constant(t, "")
		fields := littleEndian(l.constant(t, "."), none, none)
		t.Return(l.static(t, "lconv", len(fields), string(fields)))
	},

	"getpid": returning(processID), "getppid": returning(processID - 1), "getpagesize": returning(pageSize),
	"gettid":     func(_ *Library, t guest.Thread, _ guest.Args) { t.Return(uint64(processID + t.ID())) },
	"get_nprocs": cores, "get_nprocs_conf": cores,
	"sched_getcpu": func(l *Library, t guest.Thread, _ guest.Args) { t.Return(uint64(t.ID() % l.Cores)) },
	"gethostname": func(_ *Library, t guest.Thread, a guest.Args) {
		putString(t, a.Word(0), a.Word(1), []byte("heddle"))
		t.Return(0)
	},
	"sysconf": func(l *Library, t guest.Thread, a guest.Args) {
		const clockTick, page, configured, online, cacheLine = 2, 30, 83, 84, 190
		value, known := map[int]int{clockTick: ticksPerSecond, page: pageSize, configured: l.Cores, online: l.Cores, cacheLine: 64}[a.Int(0)]
		if t.Return(uint64(value)); !known {
			t.Unsupported(fmt.Sprintf("sysconf(%d)", a.Int(0)))
		}
	},
}

func cores(l *Library, t guest.Thread, _ guest.Args) { t.Return(uint64(l.Cores)) }

// ownEnv returns the environment as a map that other executions do not share.
func (l *Library) ownEnv() map[string]string {
	l.Env = maps.Collect(maps.All(l.Env))
	return l.Env
}

func push(handlers *[]guest.Invocation, function uint64, args ...uint64) {
	*handlers = append(*handlers, guest.Invoke(function, args...))
}

// popAll calls handlers, the latest first. They may add others.
func popAll(t guest.Thread, handlers *[]guest.Invocation, then func()) {
	last := len(*handlers) - 1
	if last < 0 {
		then()
		return
	}
	handler := (*handlers)[last]
	*handlers = (*handlers)[:last]
	guest.CallAll(t, []guest.Invocation{handler}, func() { popAll(t, handlers, then) })
}

// Exit is C's exit.
func (l *Library) Exit(t guest.Thread, status int) {
	popAll(t, &l.handlers, func() { t.Exit(status, true) })
}

// exitAtOnce flushes no stream.
func exitAtOnce(l *Library, t guest.Thread, a guest.Args) {
	l.abandoned = true
	t.Exit(a.Int(0), false)
}

func setjmp(_ *Library, t guest.Thread, a guest.Args) {
	mark := t.Mark()
	t.Write(a.Word(0), littleEndian(mark[:]...))
}

func longjmp(_ *Library, t guest.Thread, a guest.Args) {
	var mark guest.Mark
	for i := range mark {
		mark[i] = t.Load(a.Word(0)+8*uint64(i), 8)
	}
	if !t.ReturnTo(mark, max(a.Word(1), 1)) {
		t.Fail(finding.UndefinedBehavior, "longjmp goes to a function that has returned, or that another thread called")
	}
}
