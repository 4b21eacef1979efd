package omp_test

import (
	"testing"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/omp"
)

func TestTaskWithDependences(t *testing.T) {
	b := newFixture(t)
	x, a := b.variable("x", ir.I32), b.variable("a", ir.ArrayType(3, ir.I32))
	depend := []omp.Dependence{{Kind: omp.InOut, Address: x.Address, Size: i64(4)}, {Kind: omp.AllMemory}}
	b.Task(omp.Task{
		Sharing: omp.Sharing{FirstPrivate: []*omp.Var{a}},
		If:      b.c, Final: ir.Bool(true), Untied: true, Mergeable: true, Depend: depend,
	}, b.work(x, a))
	b.TaskYield()
	b.TaskWait(depend[0])
	b.TaskWait()
	b.expect(`
		@f
			entry: omp_task_alloc(6 48 12 f.omp_task.2); llvm.memcpy.p0.p0.i64(snapshots a 12 0)
			omp.task.end: omp_taskyield(0); omp_taskwait_deps_51(1 dependences 0 null 0); omp_taskwait()
			omp.defer: omp_task_with_deps(record 2 dependences 0 null)
			omp.defer.else: omp_taskwait_deps_51(2 dependences 0 null 0); omp_task_begin_if0(record); f.omp_task.2(record); omp_task_complete_if0(record)
		@f.omp_task.2
			omp.task: llvm.memcpy.p0.p0.i64(a.private snapshots 12 0); work(x a.private)`)
}

func TestTaskGroupWithReductionAndCancel(t *testing.T) {
	b := newFixture(t)
	sum := b.variable("sum", ir.Double)
	reductions := []omp.Reduction{{Var: sum, Op: omp.Max}}
	b.TaskGroup(reductions, func() {
		b.Task(omp.Task{Sharing: omp.Sharing{Reductions: reductions}}, func() {
			b.Cancel(omp.CancelTaskGroup, nil)
			b.work(sum)()
		})
	})
	b.expect(`
		@f
			entry: taskgroup(); taskred_init(1 task_reductions); omp_task_alloc(1 48 0 f.omp_task.2); omp_task(record)
			omp.task.end: end_taskgroup()
		@f.omp_init.2
		@f.omp_combine.2
		@f.omp_task.2
			omp.task: task_reduction_get_th_data(null sum); cancel(4)
			omp.stay: work(sum.private)`)
}

func TestTaskLoop(t *testing.T) {
	b := newFixture(t)
	last := b.variable("last", ir.I32)
	task := omp.Task{Sharing: omp.Sharing{LastPrivate: []*omp.Var{last}}}
	b.TaskLoop(omp.TaskLoop{GrainSize: i32(4), Task: task}, tenTimes(b.work(last)))
	b.TaskLoop(omp.TaskLoop{NumTasks: i32(3), Strict: true, NoGroup: true}, tenTimes(b.work()))
	b.expect(`
		@f
			entry: taskgroup(); omp_task_alloc(1 88 0 f.omp_taskloop.2); taskloop(record 1 _ _ 1 1 1 4 f.omp_duplicate.2)
			omp.taskloop.end: end_taskgroup(); omp_task_alloc(1 80 0 f.omp_taskloop.2.1); taskloop_5(record 1 _ _ 1 1 2 3 1 null)
		@f.omp_taskloop.2
			omp.loop.body: work(last.private)
		@f.omp_duplicate.2
		@f.omp_taskloop.2.1
			omp.loop.body: work()`)
}
