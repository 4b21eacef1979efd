package omp

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// A Loop is a canonical loop: its Counter, an integer or a pointer, takes Count
// values from Start, Step apart. Count is an i64, and a pointer's Step is in
// bytes. Constructs privatise the counter, so it needs no Address of its own
// unless it is lastprivate.
type Loop struct {
	Counter            *Var
	Start, Step, Count ir.Value
	// Bounds, if not nil, computes the start and count from the counters of the
	// loops around this one. It may be called several times.
	Bounds func() (start, count ir.Value)

	hints []ir.Metadata
}

func (l Loop) bounds() (start, count ir.Value) {
	if l.Bounds != nil {
		return l.Bounds()
	}
	return l.Start, l.Count
}

// TripCount returns, as an i64, how often a loop runs that goes from start by
// step while its counter and stop pass a test, which is an integer predicate
// other than equality. Step is signed, and with IntNE it must be constant.
// Nothing overflows on the way, so any count below 2^64 is exact.
func (b *Builder) TripCount(start, stop, step ir.Value, test ir.Predicate) ir.Value {
	if start.Type().IsPointer() {
		start, stop = b.Cast(ir.OpPtrToInt, start, ir.I64), b.Cast(ir.OpPtrToInt, stop, ir.I64)
	}
	wide := ir.IntType(max(64, start.Type().Bits()))
	step = b.IntCast(step, wide, true)
	descends := slices.Contains([]ir.Predicate{ir.IntUGT, ir.IntUGE, ir.IntSGT, ir.IntSGE}, test)
	if descends || test == ir.IntNE && step.(ir.ConstInt).Signed().Sign() < 0 {
		start, stop, step = stop, start, b.sub(ir.Int(wide, 0), step)
	}
	signed, zero, one := test >= ir.IntSGT, ir.Int(wide, 0), ir.Int(wide, 1)
	distance := b.IntCast(b.sub(stop, start), wide, false)
	var count ir.Value
	switch test {
	case ir.IntNE:
		count = b.udiv(distance, step)
	case ir.IntULE, ir.IntUGE, ir.IntSLE, ir.IntSGE:
		count = b.choose(b.less(stop, start, signed), zero, b.add(b.udiv(distance, step), one))
	default:
		count = b.choose(b.less(start, stop, signed), b.divideUp(distance, step), zero)
	}
	return named(b.IntCast(count, ir.I64, false), "omp.trips")
}

// divideUp divides a positive number, rounding up.
func (b *Builder) divideUp(x, y ir.Value) ir.Value {
	if is(y, 1) {
		return x
	}
	one := ir.Int(x.Type(), 1)
	return b.add(b.udiv(b.sub(x, one), y), one)
}

// Tile splits each of the outer loops in two, one for each of the positive
// sizes. It returns the loops over tiles, then those within a tile, then the
// rest. The loops to split must have no Bounds.
func (b *Builder) Tile(loops []Loop, sizes ...ir.Value) []Loop {
	var floors, tiles []Loop
	for i, size := range sizes {
		loop, size := loops[i], b.toI64(size)
		floor := &Var{Name: loop.Counter.Name + ".floor", Type: ir.I64}
		count := b.choose(b.less(i64(0), loop.Count, false), b.divideUp(loop.Count, size), i64(0))
		floors = append(floors, Loop{Counter: floor, Start: i64(0), Step: size, Count: count})
		tiles = append(tiles, Loop{Counter: loop.Counter, Step: loop.Step, Bounds: func() (start, count ir.Value) {
			done := b.Load(ir.I64, floor.Address)
			return b.advance(loop.Start, done, loop.Step), b.smin(size, b.sub(loop.Count, done))
		}})
	}
	return slices.Concat(floors, tiles, loops[len(sizes):])
}

// The factors of [Builder.Unroll] that are no numbers.
const (
	UnrollHeuristically = 0
	UnrollFully         = -1
)

// Unroll asks the optimiser to unroll the outermost loop. With a positive
// factor that loop becomes two, as with Tile, of which the inner is unrolled.
func (b *Builder) Unroll(loops []Loop, factor int) []Loop {
	switch loops = slices.Clone(loops); factor {
	case UnrollHeuristically:
		loops[0].hints = []ir.Metadata{hint("llvm.loop.unroll.enable")}
	case UnrollFully:
		loops[0].hints = []ir.Metadata{hint("llvm.loop.unroll.full")}
	default:
		loops = b.Tile(loops, i64(int64(factor)))
		loops[1].hints = []ir.Metadata{hint("llvm.loop.unroll.count", i32(int64(factor)))}
	}
	return loops
}

func hint(name string, values ...ir.Value) *ir.MDNode {
	node := ir.Tuple(ir.MDString(name))
	for _, v := range values {
		node.Operands = append(node.Operands, ir.NewMDValue(v))
	}
	return node
}

func attachHints(backEdge *ir.Instr, hints []ir.Metadata) {
	if len(hints) > 0 {
		id := &ir.MDNode{Distinct: true}
		id.Operands = append([]ir.Metadata{id}, hints...)
		backEdge.Metadata.Set("llvm.loop", id)
	}
}

// A span is the logical iterations from first to last, inclusive, as signed i64s.
type span struct{ first, last ir.Value }

func (b *Builder) upTo(count ir.Value) span {
	return span{i64(0), named(b.sub(count, i64(1)), "omp.last")}
}

// iterate makes a loop over a span, and returns its entering and its back edge.
func (b *Builder) iterate(name string, s span, body func(i ir.Value)) (entry, backEdge *ir.Instr) {
	head, round, end := ir.NewBlock(name+".cond"), ir.NewBlock(name+".body"), ir.NewBlock(name+".end")
	entry = b.continueIn(head)
	i := b.Phi(ir.I64).Named("omp.iv")
	b.CondBr(b.Cmp(ir.IntSLE, i, s.last), round, end)
	b.start(round)
	b.emit(func() { body(i) })
	next := b.Binary(ir.OpAdd, i, i64(1)).With(ir.NoSignedWrap).Named("omp.iv.next")
	i.AddOperands(s.first, entry.Block(), next, b.Block)
	backEdge = b.Br(head)
	b.start(end)
	return entry, backEdge
}
