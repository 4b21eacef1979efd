package libomp

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

var flushOrders = map[ir.Metadata]ir.Ordering{
	ir.MDString("acquire"): ir.Acquire, ir.MDString("release"): ir.Release,
	ir.MDString("acq_rel"): ir.AcqRel, ir.MDString("seq_cst"): ir.SeqCst,
}

// flush is a fence. Our front end says of which order; clang's is sequentially
// consistent. One that an atomic construct implies adds nothing to the order of
// its instruction.
func flush(_ *member, t guest.Thread, _ guest.Args) {
	order := ir.SeqCst
	isFence := !followsAtomic(t.Caller())
	if node := annotation(t, "heddle.omp.flush"); node != nil && len(node.Operands) == 1 {
		order, isFence = flushOrders[node.Operands[0]]
	}
	if isFence {
		t.Atomic(guest.Atomic{Op: guest.Fence, Order: order}, func(uint64) {})
	}
}

// followsAtomic reports whether a call comes straight after an atomic access
// that has an order, or after a loop of compare-and-exchange that has.
func followsAtomic(call *ir.Instr) bool {
	if call == nil {
		return false
	}
	if before := call.Prev(); before != nil {
		return before.Op != ir.OpFence && before.Ordering > ir.Monotonic
	}
	// The call starts its block, so look back from each branch that leads there.
	for use := range call.Block().Uses() {
		for before := use.Instr(); before != nil && before.Op != ir.OpCall; before = before.Prev() {
			if before.Op == ir.OpCmpXchg {
				return before.Ordering > ir.Monotonic
			}
		}
	}
	return false
}
