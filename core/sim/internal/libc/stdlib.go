package libc

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

var stdlib = table{
	"malloc": func(_ *Library, t guest.Thread, a guest.Args) { t.Return(t.Allocate(memory.Heap, a.Word(0), false)) },
	"calloc": func(_ *Library, t guest.Thread, a guest.Args) {
		if overflow, size := bits.Mul64(a.Word(0), a.Word(1)); overflow == 0 {
			t.Return(t.Allocate(memory.Heap, size, true))
		}
	},
	"realloc": func(_ *Library, t guest.Thread, a guest.Args) {
		old, block := a.Word(0), t.Allocate(memory.Heap, a.Word(1), false)
		if t.Return(block); old != 0 {
			t.Copy(block, old, min(t.SizeOf(memory.Heap, old), a.Word(1)))
			t.Free(memory.Heap, old)
		}
	},
	"free": func(_ *Library, t guest.Thread, a guest.Args) {
		if a.Word(0) != 0 {
			t.Free(memory.Heap, a.Word(0))
		}
	},
	"atexit": func(l *Library, _ guest.Thread, a guest.Args) { l.handlers = append(l.handlers, a.Word(0)) },
	"exit":   func(l *Library, t guest.Thread, a guest.Args) { l.Exit(t, a.Int(0)) },
	"abort":  func(_ *Library, t guest.Thread, _ guest.Args) { t.Fail(finding.Assertion, "the program called abort") },
	"__assert_fail": func(_ *Library, t guest.Thread, a guest.Args) {
		t.Fail(finding.Assertion, fmt.Sprintf("the assertion '%s' failed", t.Text(a.Word(0), unlimited)))
	},
}

// Exit is C's exit.
func (l *Library) Exit(t guest.Thread, status int) {
	last := len(l.handlers) - 1
	if last < 0 {
		t.Exit(status, true)
		return
	}
	handler := l.handlers[last]
	l.handlers = l.handlers[:last]
	t.Call(handler, nil, func(uint64) { l.Exit(t, status) })
}

var text = table{
	"strlen":  func(_ *Library, t guest.Thread, a guest.Args) { t.Return(uint64(len(t.Text(a.Word(0), unlimited)))) },
	"memcpy":  memmove,
	"memmove": memmove,
	"memset": func(_ *Library, t guest.Thread, a guest.Args) {
		t.Fill(a.Word(0), a.Word(2), byte(a.Word(1)))
		t.Return(a.Word(0))
	},
}

func memmove(_ *Library, t guest.Thread, a guest.Args) {
	t.Copy(a.Word(0), a.Word(1), a.Word(2))
	t.Return(a.Word(0))
}

// mathematics has only functions whose results are exactly rounded.
var mathematics = table{
	"sqrt": unary(math.Sqrt), "fabs": unary(math.Abs), "floor": unary(math.Floor), "ceil": unary(math.Ceil),
}

func unary(f func(float64) float64) func(*Library, guest.Thread, guest.Args) {
	return func(_ *Library, t guest.Thread, a guest.Args) { t.Return(arith.Result64(f(a.Double(0)), a.Word(0), 0)) }
}
