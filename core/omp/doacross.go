package omp

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// forDoacross adapts a schedule to iterations that wait for earlier ones.
// Blocks would serialise them, and chunks out of order could deadlock.
func (s Schedule) forDoacross() Schedule {
	if s.Kind == Unscheduled {
		return Schedule{Kind: Static, Chunk: i64(1)}
	}
	if s.Kind != Static {
		s.Modifier = Monotonic
	}
	return s
}

// doacrossIf tells the runtime, if asked to, that body runs a nest with dependences.
func (b *Builder) doacrossIf(isDoacross bool, loops []Loop, body func()) {
	if !isDoacross {
		body()
		return
	}
	dimension := ir.StructType(ir.I64, ir.I64, ir.I64) // kmp_dim: lower, upper, stride
	dimensions := b.array("omp.dimensions", dimension, len(loops), func(i int, address ir.Value) {
		all := b.upTo(loops[i].Count)
		b.storeFields(dimension, address, all.first, all.last, i64(1))
	})
	b.tell("doacross_init", i32(int64(len(loops))), dimensions)
	b.within(&scope{doacross: loops, finalize: func() { b.tell("doacross_fini") }}, body)
}

// doacrossLoops returns the innermost nest whose iterations wait for each other.
func (b *Builder) doacrossLoops() []Loop {
	for _, s := range slices.Backward(b.frame().scopes) {
		if s.doacross != nil {
			return s.doacross
		}
	}
	panic("omp: a doacross dependence needs a For with Doacross around it")
}

// DoacrossSource lets the iterations that wait for the current one go on. It
// must be in the body of a [For] with Doacross.
func (b *Builder) DoacrossSource() {
	b.doacross("doacross_post", func(_ int, loop Loop) ir.Value { return loop.Counter.iteration })
}

// DoacrossSink waits for the iteration, if there is one, whose counters differ
// from the current ones by the signed offsets, one for each loop. It must be in
// the body of a [For] with Doacross.
func (b *Builder) DoacrossSink(offsets ...ir.Value) {
	b.doacross("doacross_wait", func(i int, loop Loop) ir.Value {
		offset, step := b.toI64(offsets[i]), b.toI64(loop.Step)
		if is(step, 1) || is(offset, 0) {
			return b.add(loop.Counter.iteration, offset)
		}
		// The runtime ignores iteration -1, which stands for a value between two iterations.
		isBetween := b.isSet(b.Binary(ir.OpSRem, offset, step))
		distance := b.Binary(ir.OpSDiv, offset, step)
		return b.Select(isBetween, i64(-1), b.add(loop.Counter.iteration, distance))
	})
}

// doacross tells the runtime of one iteration of the nest, as the logical iteration of each loop.
func (b *Builder) doacross(entry string, iteration func(i int, loop Loop) ir.Value) {
	loops := b.doacrossLoops()
	vector := b.array("omp.iteration", ir.I64, len(loops), func(i int, address ir.Value) {
		b.Store(iteration(i, loops[i]), address)
	})
	b.tell(entry, vector)
}
