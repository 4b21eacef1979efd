package libomp

import (
	"maps"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// A taskgroup is the tasks that are created in a region, and their descendants.
type taskgroup struct {
	outer      *taskgroup
	incomplete int
	completed  hb.Clock
	ready      pool
	cancelled  bool
	reductions []*taskReduction
}

// A taskReduction is a variable to which each thread adds in a copy of its own.
type taskReduction struct {
	shared, original, size       uint64
	initialize, destroy, combine uint64
	// copies are by the ID of the thread.
	copies map[int]uint64
}

var taskgroups = table{
	"__kmpc_taskgroup":     func(m *member, _ guest.Thread, _ guest.Args) { m.beginTaskgroup() },
	"__kmpc_end_taskgroup": func(m *member, _ guest.Thread, _ guest.Args) { m.endTaskgroup() },

	"__kmpc_taskred_init": func(m *member, _ guest.Thread, a guest.Args) { m.addReductions(a.Int(1), a.Word(2)) },
	// With the task modifier, each thread's tasks reduce into that thread's private variable.
	"__kmpc_taskred_modifier_init": func(m *member, _ guest.Thread, a guest.Args) {
		m.beginTaskgroup()
		m.addReductions(a.Int(3), a.Word(4))
	},
	"__kmpc_task_reduction_modifier_fini": func(m *member, _ guest.Thread, _ guest.Args) { m.endTaskgroup() },
	"__kmpc_task_reduction_get_th_data":   (*member).reductionCopy,
}

func (m *member) beginTaskgroup() {
	m.thread.Hold(taskgroupCost)
	m.task.group = &taskgroup{outer: m.task.group}
}

// ownTaskgroup returns the innermost taskgroup that m's task has begun.
func (m *member) ownTaskgroup() *taskgroup {
	if m.task.group == m.task.home {
		m.thread.Fail(finding.APIMisuse, "the task has not begun a taskgroup")
	}
	return m.task.group
}

func (m *member) endTaskgroup() {
	t, g := m.thread, m.ownTaskgroup()
	m.awaitTasks("the tasks of its taskgroup", func() bool { return g.incomplete == 0 }, func() {
		t.Acquire(&g.completed)
		m.task.group = g.outer
		t.LetGo(taskgroupCost)
		var calls []guest.Invocation
		var copies []uint64
		for _, r := range g.reductions {
			for _, thread := range slices.Sorted(maps.Keys(r.copies)) {
				own := r.copies[thread]
				calls = append(calls, guest.Invoke(r.combine, r.shared, own), guest.Invoke(r.destroy, own))
				copies = append(copies, own)
			}
		}
		guest.CallAll(t, calls, func() {
			for _, own := range copies {
				t.Free(memory.Runtime, own)
			}
		})
	}, &g.ready)
}

// addReductions reads a list of kmp_taskred_input_t.
func (m *member) addReductions(count int, list uint64) {
	const inputSize = 56
	t, g := m.thread, m.ownTaskgroup()
	for i := range uint64(max(count, 0)) {
		field := func(index uint64) uint64 { return t.Load(list+i*inputSize+8*index, 8) }
		g.reductions = append(g.reductions, &taskReduction{field(0), field(1), field(2), field(3), field(4), field(5), map[int]uint64{}})
	}
	t.Return(t.NewKey().Owner)
}

func (r *taskReduction) hasCopyAround(address uint64) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(r.copies)), func(own uint64) bool { return address-own < r.size })
}

// findReduction takes the address of the variable, or one in any copy of it.
func (m *member) findReduction(address uint64) *taskReduction {
	for g := m.task.group; g != nil; g = g.outer {
		for _, r := range g.reductions {
			if address == r.shared || address == r.original || r.hasCopyAround(address) {
				return r
			}
		}
	}
	m.thread.Fail(finding.APIMisuse, "'in_reduction' names a variable that no enclosing taskgroup reduces")
	return nil
}

func (m *member) reductionCopy(t guest.Thread, a guest.Args) {
	r := m.findReduction(a.Word(2))
	if r.copies[t.ID()] == 0 {
		r.copies[t.ID()] = t.Allocate(memory.Runtime, r.size, true)
		guest.CallAll(t, []guest.Invocation{guest.Invoke(r.initialize, r.copies[t.ID()], r.original)}, guest.Done)
	}
	t.Return(r.copies[t.ID()])
}
