package omp

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// TaskLoop holds the clauses of a taskloop.
type TaskLoop struct {
	// Task has those that apply to each task, except Depend and Detach.
	Task
	// GroupReductions are reduction clauses, which NoGroup rules out.
	GroupReductions []Reduction
	// At most one of GrainSize and NumTasks is given. Strict is its modifier.
	GrainSize, NumTasks ir.Value
	Strict              bool
	NoGroup             bool
}

// TaskLoop divides the iterations of a nest among new tasks.
func (b *Builder) TaskLoop(t TaskLoop, nest Nest) {
	defer b.makeRoom()()
	t.Reductions = slices.Concat(t.Reductions, t.GroupReductions)
	all := b.iterations(nest)
	// libomp takes the bounds as unsigned, so it must not see an empty loop.
	spawn := func() {
		b.when(b.less(i64(-1), all.last, true), "omp.spawn", func() { b.spawnLoop(t, nest, all) })
	}
	if t.NoGroup {
		spawn()
		return
	}
	b.TaskGroup(t.GroupReductions, spawn)
}

func (b *Builder) spawnLoop(t TaskLoop, nest Nest, all span) {
	task := b.allocateTask(t.Task, taskHeader(true))
	lower, upper := b.taskField(task, lowerField), b.taskField(task, upperField)
	b.Store(all.first, lower)
	b.Store(all.last, upper)
	b.Store(i64(1), b.taskField(task, strideField))
	b.region("taskloop", func() { b.runTaskChunk(task, nest) }, func(r *region) {
		b.taskEntry("taskloop", task, r)
		const noGroup = 1 // any task group is ours
		mode, amount := i32(0), ir.Value(i64(0))
		if t.GrainSize != nil {
			mode, amount = i32(1), b.toI64(t.GrainSize)
		} else if t.NumTasks != nil {
			mode, amount = i32(2), b.toI64(t.NumTasks)
		}
		entry, args := "taskloop", []ir.Value{task.alloc, b.orElse(t.If, i32(1)), lower, upper, i64(1), i32(noGroup), mode, amount}
		if t.Strict {
			entry, args = "taskloop_5", append(args, i32(1))
		}
		b.tell(entry, append(args, b.duplicator(task))...)
	})
}

func (b *Builder) runTaskChunk(task *taskRecord, nest Nest) {
	read := func(t *ir.Type, field int) *ir.Instr { return b.Load(t, b.taskField(task, field)) }
	chunk := span{read(ir.I64, lowerField).Named("omp.from"), read(ir.I64, upperField).Named("omp.to")}
	b.findSnapshots(task)
	env, lanes := task.env, b.environment(Sharing{})
	if nest.Simd != nil {
		// The runtime's copies belong to the thread, so the lanes need their own.
		lanes.Reductions = slices.DeleteFunc(slices.Clone(env.Reductions), func(r Reduction) bool { return r.Section != nil })
	}
	b.privatizeNest(env, nest, func() {
		b.cancellableIf(true, CancelTaskGroup, func() {
			b.privatize(lanes, func() {
				b.runner(env, nest, nil)(chunk)
				b.reduceAlone(lanes)
			})
			b.copyOut(env, func() ir.Value { return b.isSet(read(ir.I32, isLastField)) }, func() { b.stepPastEnd(env, nest) })
		})
	})
}

// duplicator returns the function through which each task learns whether it
// has the last iteration, or null if that does not matter.
func (b *Builder) duplicator(task *taskRecord) ir.Value {
	if len(task.env.copiedOut()) == 0 {
		return ir.Zero(ir.Ptr)
	}
	return b.helper("duplicate", []string{"copy", "pattern", "is_last"}, []*ir.Type{ir.Ptr, ir.Ptr, ir.I32}, func(params []*ir.Param) {
		b.Store(params[2], b.FieldAddress(task.header, params[0], isLastField))
	})
}
