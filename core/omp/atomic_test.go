package omp_test

import (
	"testing"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/omp"
)

func TestAtomicOrderings(t *testing.T) {
	b := newFixture(t)
	x := omp.Atomic{Address: b.Local(ir.I32, "x"), Type: ir.I32}
	for _, x.Ordering = range []ir.Ordering{ir.Monotonic, ir.Acquire, ir.Release, ir.AcqRel, ir.SeqCst} {
		block := b.Func().NewBlock(x.Ordering.String())
		b.Br(block)
		b.Point = ir.AtEnd(block)
		b.AtomicWrite(x, b.AtomicRead(x))
		b.AtomicCompare(x, i32(0), i32(1), 0)
	}
	b.expect(`
		@f
			monotonic: load monotonic; store monotonic; cmpxchg monotonic monotonic
			acquire: load acquire; flush() !flush implied; store monotonic; cmpxchg acquire acquire; flush() !flush implied
			release: load monotonic; store release; flush() !flush implied; cmpxchg release monotonic; flush() !flush implied
			acq_rel: load acquire; flush() !flush implied; store release; flush() !flush implied; cmpxchg acq_rel acquire; flush() !flush implied
			seq_cst: load seq_cst; flush() !flush implied; store seq_cst; flush() !flush implied; cmpxchg seq_cst seq_cst; flush() !flush implied`)
}

func TestAtomicUpdates(t *testing.T) {
	b := newFixture(t)
	x := omp.Atomic{Address: b.Local(ir.Double, "x"), Type: ir.Double}
	two := ir.FloatOf(ir.Double, 2)
	b.AtomicUpdate(x, ir.RMWFAdd, two)
	b.AtomicUpdate(x, ir.RMWFMax, two)
	b.AtomicApply(x, func(old ir.Value) ir.Value { return b.Binary(ir.OpFMul, old, two) })
	b.AtomicCompare(x, two, two, 0)
	pointer := omp.Atomic{Address: b.Local(ir.Ptr, "p"), Type: ir.Ptr, Ordering: ir.SeqCst}
	b.AtomicCompare(pointer, ir.Zero(ir.Ptr), x.Address, ir.Monotonic)
	wide := omp.Atomic{Address: b.Local(ir.X86FP80, "wide"), Type: ir.X86FP80}
	b.AtomicUpdate(wide, ir.RMWFSub, ir.FloatOf(ir.X86FP80, 1))
	b.expect(`
		@f
			entry: atomicrmw fadd monotonic; atomicrmw fmax monotonic; load monotonic
			omp.atomic: cmpxchg monotonic monotonic
			omp.atomic.end: load monotonic
			omp.atomic: cmpxchg monotonic monotonic
			omp.atomic.end: cmpxchg seq_cst monotonic; flush() !flush implied; critical(.gomp_critical_user_.atomic.var); end_critical(.gomp_critical_user_.atomic.var)`)
}
