package emit

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/openmp"
	"github.com/heddle-ir/heddle/core/omp"
)

func (e *emitter) task(leaf *openmp.Leaf, body func()) { e.b.Task(e.taskClauses(leaf), body) }

func (e *emitter) taskClauses(leaf *openmp.Leaf) omp.Task {
	t := omp.Task{
		If: e.condition(leaf, "if"), Final: e.condition(leaf, "final"), Priority: e.number(leaf, "priority"),
		Depend: e.dependences(leaf), Sharing: e.sharing(leaf),
		Untied: leaf.Clauses.Has("untied"), Mergeable: leaf.Clauses.Has("mergeable"),
	}
	if event := e.named(leaf, "detach"); len(event) > 0 {
		t.Detach = event[0]
	}
	return t
}

func (e *emitter) taskLoop(leaf *openmp.Leaf, _ func()) {
	nest, clauses := e.nest(), leaf.Clauses
	t := omp.TaskLoop{
		Task: e.taskClauses(leaf), GrainSize: e.number(leaf, "grainsize"), NumTasks: e.number(leaf, "num_tasks"),
		Strict:  clauses.HasModifier("grainsize", "strict") || clauses.HasModifier("num_tasks", "strict"),
		NoGroup: clauses.Has("nogroup"), GroupReductions: each(leaf.GroupReductions, e.reduction),
	}
	e.b.TaskLoop(t, nest)
}

func (e *emitter) taskGroup(leaf *openmp.Leaf, body func()) {
	e.b.TaskGroup(each(leaf.GroupReductions, e.reduction), body)
}

func (e *emitter) taskWait(leaf *openmp.Leaf, _ func()) {
	if leaf.Clauses.Has("nowait") {
		e.b.Task(omp.Task{Depend: e.dependences(leaf)}, func() {})
	} else {
		e.b.TaskWait(e.dependences(leaf)...)
	}
}

func (e *emitter) taskYield(*openmp.Leaf, func()) { e.b.TaskYield() }

var dependenceKinds = map[string]omp.DependenceKind{
	"in": omp.In, "out": omp.InOut, "inout": omp.InOut, "mutexinoutset": omp.MutexInOutSet, "inoutset": omp.InOutSet,
}

func (e *emitter) dependences(leaf *openmp.Leaf) (all []omp.Dependence) {
	for _, clause := range leaf.Clauses {
		if clause.Name != "depend" {
			continue
		}
		for _, item := range clause.Items {
			d := omp.Dependence{Kind: omp.AllMemory}
			if item.First != nil {
				d = omp.Dependence{Kind: dependenceKinds[clause.Keyword], Address: e.c.Address(item.First), Size: e.c.Value(item.Size)}
			}
			all = append(all, d)
		}
	}
	return all
}
