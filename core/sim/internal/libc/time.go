package libc

import (
	"math"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

const microsecond = 1000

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
	"clock_gettime": func(_ *Library, t guest.Thread, a guest.Args) {
		const processTime, threadTime = 2, 3
		switch a.Int(0) {
		case processTime:
			putTime(t, a.Word(1), t.ProcessorTime(), 1)
		case threadTime:
			putTime(t, a.Word(1), t.Now(), 1)
		default:
			putTime(t, a.Word(1), t.Date(), 1)
		}
	},
	"clock_getres": func(_ *Library, t guest.Thread, a guest.Args) { putTime(t, a.Word(1), 1, 1) },
	"gettimeofday": func(_ *Library, t guest.Thread, a guest.Args) { putTime(t, a.Word(0), t.Date(), microsecond) },
	"timespec_get": pure(func(t guest.Thread, a guest.Args) uint64 {
		putTime(t, a.Word(0), t.Date(), 1)
		return a.Word(1)
	}),
	"getrusage": func(_ *Library, t guest.Thread, a guest.Args) {
		const rusageSize = 144
		t.Fill(a.Word(1), rusageSize, 0)
		putTime(t, a.Word(1), t.ProcessorTime(), microsecond)
	},
	"times": pure(func(t guest.Thread, a guest.Args) uint64 {
		const tick = guest.Second / ticksPerSecond
		t.Write(a.Word(0), littleEndian(uint64(t.ProcessorTime()/tick), 0, 0, 0))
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
}

// putTime fills in a struct of seconds and smaller units, unless its address is null.
func putTime(t guest.Thread, address uint64, nanoseconds, unit int64) {
	if address != 0 {
		t.Write(address, littleEndian(uint64(nanoseconds/guest.Second), uint64(nanoseconds%guest.Second/unit)))
	}
}
