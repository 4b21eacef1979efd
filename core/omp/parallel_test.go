package omp_test

import (
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/omp"
)

func TestParallelClauses(t *testing.T) {
	b := newFixture(t)
	shared, private := b.variable("a", ir.I32), b.variable("p", ir.I32)
	b.Parallel(omp.Parallel{
		If: b.c, NumThreads: b.n, ProcBind: omp.BindSpread,
		Sharing: omp.Sharing{Private: []*omp.Var{private}},
	}, b.work(shared, private))
	b.work(private)()
	b.expect(`
		@f
			entry: push_num_threads(n); push_proc_bind(4)
			omp.parallel.end: work(p)
			omp.fork: fork_call(1 f.omp_parallel.2 a)
			omp.fork.else: serialized_parallel(); f.omp_parallel.2(global_tid bound_tid a); end_serialized_parallel()
		@f.omp_parallel.2
			omp.parallel: work(a p.private)`)
}

func TestNestedRegionsPassCapturesOn(t *testing.T) {
	b := newFixture(t)
	x := b.variable("x", ir.Double)
	b.Parallel(omp.Parallel{}, func() {
		sharing := omp.Sharing{FirstPrivate: []*omp.Var{x}}
		b.Parallel(omp.Parallel{Sharing: sharing}, func() { b.call("work", x.Address, b.n) })
	})
	b.expect(`
		@f
			entry: fork_call(2 f.omp_parallel.2.1 x _)
		@f.omp_parallel.2
			omp.parallel: work(x.private n)
		@f.omp_parallel.2.1
			omp.parallel: fork_call(2 f.omp_parallel.2 _ _)`)
}

func TestRegionsStayInPlaceUntilOutlined(t *testing.T) {
	b := newFixture(t)
	b.Parallel(omp.Parallel{}, b.work())
	b.Ret(nil)
	text := asm.Print(b.module)
	if !strings.Contains(text, "br i1 %in.parallel") || strings.Contains(text, "fork_call") {
		t.Errorf("before outlining:\n%s", text)
	}
	b.finish()
	text = asm.Print(b.module)
	if strings.Contains(text, "omp.region") || !strings.Contains(text, `c";a.src;f;2;3;;\00"`) {
		t.Errorf("after outlining:\n%s", text)
	}
}

func TestInsertionInTheMiddleOfABlock(t *testing.T) {
	b := newFixture(t)
	b.call("before")
	b.call("after")
	b.Point = ir.Before(b.Ret(nil).Prev())
	b.Parallel(omp.Parallel{}, b.work())
	b.Master(b.work())
	b.expect(`
		@f
			entry: before(); fork_call(0 f.omp_parallel.2)
			omp.parallel.end: master()
			omp.master: work(); end_master()
			omp.master.end: after()
		@f.omp_parallel.2
			omp.parallel: work()`)
}

func TestRegionThatNeverEnds(t *testing.T) {
	b := newFixture(t)
	b.Task(omp.Task{}, func() {
		b.call("exit")
		b.Unreachable()
	})
	b.call("after")
	b.expect(`
		@f
			entry: omp_task_alloc(1 40 0 f.omp_task.2); omp_task(record)
			omp.task.end: after()
		@f.omp_task.2
			omp.task: exit()`)
}

func TestCopyIn(t *testing.T) {
	b := newFixture(t)
	global := b.module.NewVariable("seed", ir.I32, ir.Zero(ir.I32))
	omp.ThreadPrivate(global)
	b.Parallel(omp.Parallel{CopyIn: []*omp.Var{{Name: "seed", Type: ir.I32, Address: global}}}, b.work())
	b.expect(`
		@f
			entry: llvm.threadlocal.address.p0(seed); fork_call(1 f.omp_parallel.2 seed.primary)
		@f.omp_parallel.2
			omp.parallel: llvm.threadlocal.address.p0(seed)
			omp.copyin.end: barrier(0x42); work()`)
}

func TestCancellationFinalisesOnEveryExit(t *testing.T) {
	b := newFixture(t)
	x := b.variable("x", ir.I32)
	x.Init = func(private, original ir.Value) { b.call("construct", private, original) }
	x.Finalize = func(private ir.Value) { b.call("destroy", private) }
	b.Parallel(omp.Parallel{Cancellable: true, Sharing: omp.Sharing{Private: []*omp.Var{x}}}, func() {
		b.Finally(func() {
			b.Cancel(omp.CancelParallel, b.c)
			b.Barrier()
		}, func() { b.call("cleanup") })
		b.CancellationPoint(omp.CancelParallel)
	})
	b.expect(`
		@f
			entry: fork_call(2 f.omp_parallel.2 x _)
		@f.omp_parallel.2
			omp.parallel: construct(x.private x)
			omp.cancel: cancel(1)
			omp.leave: cleanup()
			omp.cancel.else: cancellationpoint(1)
			omp.leave: cleanup()
			omp.cancel.end: cancel_barrier(0x22)
			omp.leave: cleanup()
			omp.stay: cleanup(); cancellationpoint(1)
			omp.cancelled: cancel_barrier(0x42)
			omp.exit: destroy(x.private)`)
}

func TestTargetTeamsDistributeParallelFor(t *testing.T) {
	b := newFixture(t)
	b.Target(omp.Target{}, func() {
		b.Teams(omp.Teams{NumTeams: i32(2)}, func() {
			b.Distribute(omp.Distribute{Inner: func(chunk omp.Nest) {
				b.Parallel(omp.Parallel{}, func() { b.For(omp.For{NoWait: true}, chunk) })
			}}, tenTimes(b.work()))
		})
	})
	b.expect(`
		@f
			entry: __omp_offloading_f.omp_target.2()
		@f.omp_parallel.2
			omp.parallel: for_static_init_8(0x202 34 is_last lb ub stride 1 1) !unscheduled
			omp.loop.body: work()
			omp.chunk.end: for_static_fini(0x202)
		@f.omp_teams.2
			omp.teams: for_static_init_8(0x802 92 is_last lb ub stride 1 1) !unscheduled
			omp.chunk: fork_call(2 f.omp_parallel.2 from to)
			omp.chunk.end: for_static_fini(0x802)
		@__omp_offloading_f.omp_target.2
			omp.target: push_num_teams(2 0); fork_teams(0 f.omp_teams.2)`)
}

func TestDeferredTargetIsATask(t *testing.T) {
	b := newFixture(t)
	depend := []omp.Dependence{{Kind: omp.In, Address: b.Local(ir.I32, "x"), Size: i64(4)}}
	b.TargetData(nil, false)
	b.Target(omp.Target{NoWait: true, Depend: depend, ThreadLimit: i32(3)}, b.work())
	b.TargetData(depend, false)
	b.expect(`
		@f
			entry: omp_task_alloc(1 40 0 f.omp_task.2); omp_task_with_deps(record 1 dependences 0 null)
			omp.task.end: omp_task_alloc(1 40 0 f.omp_task.2.1); omp_taskwait_deps_51(1 dependences 0 null 0); omp_task_begin_if0(record); f.omp_task.2.1(record); omp_task_complete_if0(record)
		@__omp_offloading_f.omp_target.2
			omp.target: work()
		@f.omp_task.2
			omp.task: set_thread_limit(3); __omp_offloading_f.omp_target.2()
		@f.omp_task.2.1`)
}
