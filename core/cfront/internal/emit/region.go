package emit

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/openmp"
	"github.com/heddle-ir/heddle/core/omp"
)

var procBinds = map[string]omp.ProcBind{
	"primary": omp.BindPrimary, "master": omp.BindPrimary, "close": omp.BindClose, "spread": omp.BindSpread,
}

func (e *emitter) parallel(leaf *openmp.Leaf, body func()) {
	e.b.Parallel(omp.Parallel{
		If: e.condition(leaf, "if"), NumThreads: e.number(leaf, "num_threads"),
		ProcBind: procBinds[leaf.Clauses.Keyword("proc_bind")],
		Sharing:  e.sharing(leaf), CopyIn: e.named(leaf, "copyin"), Cancellable: leaf.IsCancellable,
	}, body)
}

func (e *emitter) teams(leaf *openmp.Leaf, body func()) {
	e.b.Teams(omp.Teams{
		NumTeams: e.number(leaf, "num_teams"), ThreadLimit: e.number(leaf, "thread_limit"), Sharing: e.sharing(leaf),
	}, body)
}

// skipsBarrier reports whether a worksharing leaf needs no barrier: it says so,
// or its parallel region ends with it. Only a barrier resets a cancellation.
func (e *emitter) skipsBarrier(leaf *openmp.Leaf) bool {
	return leaf.Clauses.Has("nowait") || len(e.Leaves) > 1 && !leaf.IsCancellable
}

func (e *emitter) sections(leaf *openmp.Leaf, _ func()) {
	bodies := each(e.Sections, func(section ast.Stmt) func() {
		return func() { e.enclosed(e.c.Stmt, section) }
	})
	e.b.Sections(omp.Sections{Sharing: e.sharing(leaf), NoWait: e.skipsBarrier(leaf), Cancellable: leaf.IsCancellable}, bodies...)
}

func (e *emitter) section(_ *openmp.Leaf, body func()) { body() }

func (e *emitter) single(leaf *openmp.Leaf, body func()) {
	e.b.Single(omp.Single{Sharing: e.sharing(leaf), CopyPrivate: e.named(leaf, "copyprivate"), NoWait: e.skipsBarrier(leaf)}, body)
}

func (e *emitter) scope(leaf *openmp.Leaf, body func()) {
	e.b.Scope(omp.Scope{Sharing: e.sharing(leaf), NoWait: e.skipsBarrier(leaf)}, body)
}
