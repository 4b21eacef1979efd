package libomp

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// flush is a sequentially consistent fence, unless clang has put it there for
// an atomic construct, whose instruction has its own memory order.
func flush(_ *member, t guest.Thread, _ guest.Args) {
	if before := t.Caller().Prev(); before == nil || before.Op == ir.OpFence || before.Ordering <= ir.Monotonic {
		t.Atomic(guest.Atomic{Op: guest.Fence, Order: ir.SeqCst}, func(uint64) {})
	}
}
