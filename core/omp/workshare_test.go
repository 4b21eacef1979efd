package omp_test

import (
	"testing"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/omp"
)

func TestScheduleCodes(t *testing.T) {
	const monotonic, nonmonotonic = 1 << 29, 1 << 30
	for _, test := range []struct {
		clauses omp.For
		entry   string
		code    int64
	}{
		{omp.For{Schedule: omp.Schedule{Kind: omp.Static}}, "for_static_init_8", 34},
		{omp.For{Schedule: omp.Schedule{Kind: omp.Static, Chunk: i32(3)}}, "for_static_init_8", 33},
		{omp.For{Schedule: omp.Schedule{Kind: omp.Dynamic}}, "dispatch_init_8", 35 | nonmonotonic},
		{omp.For{Schedule: omp.Schedule{Kind: omp.Guided, Modifier: omp.Monotonic}}, "dispatch_init_8", 36 | monotonic},
		{omp.For{Schedule: omp.Schedule{Kind: omp.Runtime}}, "dispatch_init_8", 37 | nonmonotonic},
		{omp.For{Schedule: omp.Schedule{Kind: omp.Auto}}, "dispatch_init_8", 38 | nonmonotonic},
		{omp.For{Ordered: true}, "dispatch_init_8", 66},
		{omp.For{Ordered: true, Schedule: omp.Schedule{Kind: omp.Dynamic}}, "dispatch_init_8", 67},
		{omp.For{Doacross: true, Schedule: omp.Schedule{Kind: omp.Dynamic}}, "dispatch_init_8", 35 | monotonic},
	} {
		b := newFixture(t)
		b.For(test.clauses, tenTimes(b.work()))
		for use := range b.module.Func("__kmpc_" + test.entry).Uses() {
			if call := use.Instr(); call.Arg(2) != i32(test.code) || len(call.Metadata) > 0 {
				t.Errorf("%+v: got %s, want code %d", test.clauses, describe(call), test.code)
			}
		}
	}
}

func TestLoopWithReductionAndLastPrivate(t *testing.T) {
	b := newFixture(t)
	sum, x := b.variable("sum", ir.I32), b.variable("x", ir.ArrayType(3, ir.I32))
	b.For(omp.For{Sharing: omp.Sharing{
		FirstPrivate: []*omp.Var{x}, LastPrivate: []*omp.Var{x},
		Reductions: []omp.Reduction{{Var: sum, Op: omp.Add}},
	}}, tenTimes(b.work(sum, x)))
	b.expect(`
		@f
			entry: llvm.memcpy.p0.p0.i64(x.private x 12 0); barrier(0x42); for_static_init_8(0x202 34 is_last lb ub stride 1 1) !unscheduled
			omp.loop.body: work(sum.private x.private)
			omp.chunk.end: for_static_fini(0x202)
			omp.lastprivate: llvm.memcpy.p0.p0.i64(x x.private 12 0)
			omp.lastprivate.end: reduce_nowait(1 8 reduce.list f.omp_reduce.2 .gomp_critical_user_.reduction.var)
			omp.reduce: end_reduce_nowait(.gomp_critical_user_.reduction.var)
			omp.reduce.end: barrier(0x42)
		@f.omp_reduce.2`)
}

func TestDeclaredReductionOfASection(t *testing.T) {
	b := newFixture(t)
	a := b.variable("a", ir.ArrayType(8, ir.I32))
	b.Scope(omp.Scope{NoWait: true, Sharing: omp.Sharing{Reductions: []omp.Reduction{{
		Var: a, Section: &omp.Section{Start: b.GEP(ir.I32, a.Address, i64(2)), Size: b.n},
		Init:    func(_, _ ir.Value) { b.call("init") },
		Combine: func(_, _ ir.Value) { b.call("combine") },
	}}}}, b.work(a))
	b.expect(`
		@f
			entry: llvm.stacksave.p0()
			omp.element.body: init()
			omp.element.end: work(a.base); reduce_nowait(1 16 reduce.list f.omp_reduce.2 .gomp_critical_user_.reduction.var)
			omp.element.body: combine()
			omp.element.end: end_reduce_nowait(.gomp_critical_user_.reduction.var)
			omp.reduce.end: llvm.stackrestore.p0(stack)
		@f.omp_reduce.2
			omp.element.body: combine()`)
}

func TestOrderedLoop(t *testing.T) {
	b := newFixture(t)
	b.For(omp.For{Ordered: true, NoWait: true, Schedule: omp.Schedule{Kind: omp.Dynamic, Chunk: b.n}},
		tenTimes(func() { b.Ordered(b.work()) }))
	b.expect(`
		@f
			entry: dispatch_init_8(67 0 9 1 _)
			omp.chunk.cond: dispatch_next_8(is_last lb ub stride)
			omp.loop.body: ordered(); work(); end_ordered(); dispatch_fini_8()
			omp.chunk.end: dispatch_deinit()`)
}

func TestDoacross(t *testing.T) {
	b := newFixture(t)
	b.For(omp.For{Doacross: true}, omp.Nest{Loops: []omp.Loop{counted("i", 4), counted("j", 5)}, Body: func() {
		b.DoacrossSink(i32(-1), i32(0))
		b.call("work")
		b.DoacrossSource()
	}})
	b.expect(`
		@f
			entry: doacross_init(2 dimensions); for_static_init_8(0x202 33 is_last lb ub stride 1 1)
			omp.inner.body: doacross_wait(iteration); work(); doacross_post(iteration)
			omp.chunk.end: for_static_fini(0x202); doacross_fini(); barrier(0x42)`)
}

func TestCancelledSectionsStillFinish(t *testing.T) {
	b := newFixture(t)
	b.Sections(omp.Sections{Cancellable: true}, b.work(), func() { b.Cancel(omp.CancelSections, nil) })
	b.expect(`
		@f
			entry: for_static_init_8(0x402 34 is_last lb ub stride 1 1) !unscheduled
			omp.section: work()
			omp.section: cancel(3)
			omp.cancelled: for_static_fini(0x402); cancel_barrier(0xc2)`)
}

func TestSingle(t *testing.T) {
	b := newFixture(t)
	x := b.variable("x", ir.I32)
	b.Single(omp.Single{}, b.work())
	b.Single(omp.Single{CopyPrivate: []*omp.Var{x}}, b.work(x))
	b.expect(`
		@f
			entry: single()
			omp.single: work(); end_single()
			omp.single.end: barrier(0x142); single()
			omp.single: work(x); end_single()
			omp.single.end: copyprivate(8 copyprivate.list f.omp_copyprivate.2 _)
		@f.omp_copyprivate.2`)
}

func TestBoundLoop(t *testing.T) {
	b := newFixture(t)
	for _, binding := range []omp.Binding{omp.ToThread, omp.ToParallel, omp.ToTeams} {
		b.BoundLoop(binding, omp.Sharing{}, tenTimes(b.work()))
	}
	b.expect(`
		@f
			omp.loop.body: work()
			omp.loop.end: for_static_init_8(0x202 34 is_last lb ub stride 1 1) !unscheduled
			omp.loop.body: work()
			omp.chunk.end: for_static_fini(0x202); barrier(0x42); for_static_init_8(0x802 92 is_last lb ub stride 1 1) !unscheduled
			omp.loop.body: work()
			omp.chunk.end: for_static_fini(0x802)`)
}

func TestSynchronisation(t *testing.T) {
	b := newFixture(t)
	b.Barrier()
	b.Flush(ir.Acquire)
	b.Critical("", nil, b.work())
	b.Masked(b.n, func() { b.Critical("name", i32(2), b.work()) })
	b.expect(`
		@f
			entry: barrier(0x22); flush() !flush acquire; critical(.gomp_critical_user_.var); work(); end_critical(.gomp_critical_user_.var); masked(n)
			omp.masked: critical_with_hint(.gomp_critical_user_name.var 2); work(); end_critical(.gomp_critical_user_name.var); end_masked()`)
}
