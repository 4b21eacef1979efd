package omp

import "github.com/heddle-ir/heddle/core/ir"

// Target holds the clauses of a target region that matter on the host, where
// mapped variables are simply shared.
type Target struct {
	Sharing
	Depend      []Dependence
	ThreadLimit ir.Value
	NoWait      bool
}

// Target runs a body on the host, as happens when there is no device.
func (b *Builder) Target(t Target, body func()) {
	defer b.makeRoom()()
	if !t.NoWait && len(t.Depend) == 0 && t.ThreadLimit == nil {
		b.offload(t.Sharing, body)
		return
	}
	// Dependences and a limit belong to a task around the region, which only NoWait defers.
	b.Task(Task{Sharing: t.Sharing, Depend: t.Depend, If: ir.Bool(t.NoWait)}, func() {
		if t.ThreadLimit != nil {
			b.tell("set_thread_limit", b.toI32(t.ThreadLimit))
		}
		b.offload(Sharing{}, body)
	})
}

// TargetData stands for target update, enter data and exit data. On the host
// no data moves, so all that is left of them is their place among dependent tasks.
func (b *Builder) TargetData(depend []Dependence, noWait bool) {
	if len(depend) > 0 {
		b.Task(Task{Depend: depend, If: ir.Bool(noWait)}, func() {})
	}
}

// offload builds a region that becomes a function, and is simply called.
func (b *Builder) offload(s Sharing, body func()) {
	env := b.environment(s)
	launch := func(r *region) {
		name := "__omp_offloading_" + b.functionName("target") // Tools know a target region by this prefix.
		kernel := b.newFunction(name, ir.Void, r.parametersFor(r.captures))
		b.moveTo(kernel, r, nil, func(i int) ir.Value { return kernel.Params[i] })
		b.Call(kernel, r.captures...)
	}
	b.region("target", func() { b.privatize(env, body) }, launch)
}
