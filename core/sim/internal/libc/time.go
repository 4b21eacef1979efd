package libc

import (
	"math"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

const (
	microsecond = 1000
	millisecond = 1000 * microsecond
)

// All clocks show modelled time.
var clocks = table{
	"time": pure(func(t guest.Thread, a guest.Args) uint64 {
		storeIfWanted(t, a.Word(0), 8, uint64(t.Date()/guest.Second))
		return uint64(t.Date() / guest.Second)
	}),
	"difftime": pure(func(_ guest.Thread, a guest.Args) uint64 {
		return math.Float64bits(float64(int64(a.Word(0) - a.Word(1))))
	}),
	"clock": pure(func(t guest.Thread, _ guest.Args) uint64 { return uint64(t.ProcessorTime() / microsecond) }),
	"clock_gettime": func(l *Library, t guest.Thread, a guest.Args) {
		if now, valid := l.readClock(t, a.Int(0)); valid {
			putTime(t, a.Word(1), now, 1)
		} else {
			l.refuse(t, guest.EINVAL)
		}
	},
	"clock_getres": func(l *Library, t guest.Thread, a guest.Args) {
		if _, valid := l.readClock(t, a.Int(0)); valid {
			putTime(t, a.Word(1), 1, 1)
		} else {
			l.refuse(t, guest.EINVAL)
		}
	},
	"gettimeofday": func(_ *Library, t guest.Thread, a guest.Args) {
		putTime(t, a.Word(0), t.Date(), microsecond)
		storeIfWanted(t, a.Word(1), 8, 0)
	},
	"timespec_get": func(_ *Library, t guest.Thread, a guest.Args) {
		const utc = 1
		if a.Int(1) == utc {
			putTime(t, a.Word(0), t.Date(), 1)
			t.Return(utc)
		}
	},
	"ftime":     func(_ *Library, t guest.Thread, a guest.Args) { putTime(t, a.Word(0), t.Date(), millisecond) },
	"getrusage": getrusage,
	"times": pure(func(t guest.Thread, a guest.Args) uint64 {
		const tick = guest.Second / ticksPerSecond
		if a.Word(0) != 0 {
			t.Write(a.Word(0), littleEndian(uint64(t.ProcessorTime()/tick), 0, 0, 0))
		}
		return uint64(t.Now() / tick)
	}),

	"sleep":  func(_ *Library, t guest.Thread, a guest.Args) { guest.Sleep(t, int64(a.Word(0))*guest.Second) },
	"usleep": func(_ *Library, t guest.Thread, a guest.Args) { guest.Sleep(t, int64(a.Word(0))*microsecond) },
	"nanosleep": func(l *Library, t guest.Thread, a guest.Args) {
		if duration, valid := guest.Duration(t, a.Word(0)); valid {
			guest.Sleep(t, duration)
		} else {
			l.refuse(t, guest.EINVAL)
		}
	},
	"thrd_sleep": func(_ *Library, t guest.Thread, a guest.Args) {
		// -1 would be for a signal.
		const otherFailure = failure - 1
		if duration, valid := guest.Duration(t, a.Word(0)); valid {
			guest.Sleep(t, duration)
		} else {
			t.Return(otherFailure)
		}
	},
	"clock_nanosleep": clockNanosleep,
}

// The clocks that count work. Those of other threads are negative.
const (
	processClock = 2
	threadClock  = 3
)

// isWallClock reports whether a clock is one of those that show the date, from CLOCK_REALTIME to CLOCK_TAI.
func isWallClock(clock int) bool {
	const withdrawn, last = 10, 11
	return clock >= 0 && clock <= last && clock != withdrawn && clock != processClock && clock != threadClock
}

func (l *Library) readClock(t guest.Thread, clock int) (nanoseconds int64, valid bool) {
	switch {
	case clock == processClock:
		return t.ProcessorTime(), true
	case clock == threadClock:
		return t.WorkTime(), true
	case clock < 0:
		return l.ThreadClock(clock)
	}
	return t.Date(), isWallClock(clock)
}

func clockNanosleep(_ *Library, t guest.Thread, a guest.Args) {
	const absolute = 1
	if a.Int(0) == processClock {
		t.Unsupported("a sleep on the clock of the process's work")
	}
	duration, valid := guest.Duration(t, a.Word(2))
	if a.Int(1)&absolute != 0 {
		duration, _ = guest.Until(t, a.Word(2))
	}
	if valid && isWallClock(a.Int(0)) {
		guest.Sleep(t, duration)
	} else {
		t.Return(uint64(guest.EINVAL))
	}
}

// getrusage counts all work as the user's, and nothing else.
func getrusage(l *Library, t guest.Thread, a guest.Args) {
	const children, self, thread, rusageSize = -1, 0, 1, 144
	work, valid := map[int]int64{children: 0, self: t.ProcessorTime(), thread: t.WorkTime()}[a.Int(0)]
	if !valid {
		l.refuse(t, guest.EINVAL)
		return
	}
	t.Fill(a.Word(1), rusageSize, 0)
	putTime(t, a.Word(1), work, microsecond)
}

// putTime fills in a struct of seconds and smaller units, unless its address is null.
func putTime(t guest.Thread, address uint64, nanoseconds, unit int64) {
	if address != 0 {
		t.Write(address, littleEndian(uint64(nanoseconds/guest.Second), uint64(nanoseconds%guest.Second/unit)))
	}
}
