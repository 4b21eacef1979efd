package pthread

import "github.com/heddle-ir/heddle/core/sim/internal/guest"

// The results of the functions in threads.h.
const (
	thrdSuccess  = 0
	thrdBusy     = 1
	thrdError    = 2
	thrdTimedOut = 4
)

// c11 has threads.h. As in glibc, its objects are those of POSIX under other names.
var c11 = table{
	"thrd_create": func(l *Library, t guest.Thread, a guest.Args) {
		l.create(t, a.Word(0), l.usualAttributes(t), a.Word(1), a.Word(2))
	},
	"thrd_join":    iso(join(4).within(always(forever))),
	"thrd_detach":  iso(detach),
	"thrd_exit":    exit,
	"thrd_current": self,
	"thrd_equal":   equal,
	"thrd_yield":   yield,

	"mtx_init": func(l *Library, t guest.Thread, a guest.Args) {
		// mtx_recursive is the same bit as POSIX's type, and any mutex can be timed.
		plainMutex.init(l, t, a.Word(0), a.Word(1)&recursive)
	},
	"mtx_destroy":   iso(plainMutex.dispose),
	"mtx_lock":      iso(plainMutex.locker(always(forever))),
	"mtx_trylock":   iso(plainMutex.locker(always(never))),
	"mtx_timedlock": iso(plainMutex.locker(until(1))),
	"mtx_unlock":    iso(plainMutex.unlock),

	"cnd_init":      initCondition,
	"cnd_destroy":   destroyCondition,
	"cnd_signal":    signal,
	"cnd_broadcast": broadcast,
	"cnd_wait":      iso(waiting(awaitSignal).within(always(forever))),
	"cnd_timedwait": iso(waiting(awaitSignal).within(until(2))),

	"call_once":  callOnce,
	"tss_create": createKey,
	"tss_delete": iso(deleteKey),
	"tss_get":    getSpecific,
	"tss_set":    iso(setSpecific),
}

// iso makes a function that returns one of C11's results.
func iso(op operation) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		op(l, t, a, func(code guest.Errno) {
			switch code {
			case 0:
				t.Return(thrdSuccess)
			case guest.EBUSY:
				t.Return(thrdBusy)
			case guest.ETIMEDOUT:
				t.Return(thrdTimedOut)
			default:
				t.Return(thrdError)
			}
		})
	}
}
