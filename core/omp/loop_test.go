package omp_test

import (
	"testing"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/omp"
)

// TestTripCount compares with counting, for 8-bit loops that reach the ends of their range.
func TestTripCount(t *testing.T) {
	b := newFixture(t)
	for _, test := range []struct {
		pred              ir.Predicate
		lowest, direction int64
		inclusive         bool
	}{
		{ir.IntSLT, -128, 1, false}, {ir.IntSLE, -128, 1, true},
		{ir.IntSGT, -128, -1, false}, {ir.IntSGE, -128, -1, true},
		{ir.IntULT, 0, 1, false}, {ir.IntULE, 0, 1, true}, {ir.IntUGT, 0, -1, false}, {ir.IntUGE, 0, -1, true},
	} {
		for start := test.lowest; start < test.lowest+256; start += 5 {
			for stop := test.lowest; stop < test.lowest+256; stop += 17 {
				for _, stride := range []int64{1, 2, 7, 127, 300} {
					var want int64
					distance := (stop - start) * test.direction
					for left := distance; left > 0 || left == 0 && test.inclusive; left -= stride {
						want++
					}
					step := stride * test.direction
					got := b.TripCount(ir.Int(ir.I8, start), ir.Int(ir.I8, stop), i32(step), test.pred)
					if got != i64(want) {
						t.Fatalf("from %d by %d while %v %d: got %v, want %d", start, step, test.pred, stop, got, want)
					}
				}
			}
		}
	}
	if got := b.TripCount(i32(5), i32(-3), i32(-1), ir.IntNE); got != i64(8) {
		t.Errorf("from 5 down to -3: got %v", got)
	}
}

func TestCollapseCountsRaggedRows(t *testing.T) {
	b := newFixture(t)
	i, j := counted("i", 4), counted("j", 5)
	b.For(omp.For{NoWait: true}, omp.Nest{Loops: []omp.Loop{i, j}, Collapse: 2, Body: b.work(i.Counter, j.Counter)})
	j.Bounds = func() (start, count ir.Value) {
		b.call("bounds", i.Counter.Address)
		return i32(0), b.TripCount(i32(0), b.Load(ir.I32, i.Counter.Address), i32(1), ir.IntSLT)
	}
	b.Loop(omp.Sharing{}, omp.Nest{Loops: []omp.Loop{i, j}, Collapse: 2, Body: b.work()})
	b.expect(`
		@f
			entry: for_static_init_8(0x202 34 is_last lb ub stride 1 1) !unscheduled
			omp.loop.body: work(i.private j.private)
			omp.chunk.end: for_static_fini(0x202)
			omp.count.body: bounds(i.private)
			omp.seek: bounds(i.private)
			omp.seek.end: work()`)
}

func TestTileAndUnroll(t *testing.T) {
	b := newFixture(t)
	tiled := b.Tile([]omp.Loop{counted("i", 10), counted("j", 8)}, i32(4), i32(4))
	for n, want := range []string{"i.floor", "j.floor", "i", "j"} {
		if tiled[n].Counter.Name != want {
			t.Errorf("loop %d counts %s, want %s", n, tiled[n].Counter.Name, want)
		}
	}
	if tiled[0].Count != i64(3) || tiled[1].Count != i64(2) {
		t.Errorf("got %v by %v tiles, want 3 by 2", tiled[0].Count, tiled[1].Count)
	}
	for _, factor := range []int{2, omp.UnrollFully, omp.UnrollHeuristically} {
		b.Loop(omp.Sharing{}, omp.Nest{Loops: b.Unroll(tiled, factor), Body: func() {}})
	}
	b.expect(`
		@f
			omp.inner.end: !llvm.loop unroll.count 2
			omp.inner.end: !llvm.loop unroll.full
			omp.inner.end: !llvm.loop unroll.enable`)
}

func TestSimdMarksLanes(t *testing.T) {
	b := newFixture(t)
	x := b.variable("x", ir.I32)
	nest := tenTimes(func() { b.OrderedSimd(b.work(x)) })
	nest.Simd = &omp.Simd{SafeLen: 8, SimdLen: 4}
	b.Loop(omp.Sharing{Linear: []omp.Linear{{Var: x, Step: i32(2)}}}, nest)
	b.expect(`
		@f
			entry: !lane; !lane; !simd begin 8
			omp.loop.body: !simd ordered
			omp.simd: work(x.private); !simd end ordered
			omp.simd: !simd next !llvm.loop vectorize.enable -1 vectorize.width 4
			omp.loop.end: !simd end`)
}
