package emit

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/openmp"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/omp"
)

var orderings = map[string]ir.Ordering{
	"relaxed": ir.Monotonic, "acquire": ir.Acquire, "release": ir.Release, "acq_rel": ir.AcqRel, "seq_cst": ir.SeqCst,
}

var cancelKinds = map[string]omp.CancelKind{
	"parallel": omp.CancelParallel, "for": omp.CancelLoop, "sections": omp.CancelSections, "taskgroup": omp.CancelTaskGroup,
}

func (e *emitter) barrier(*openmp.Leaf, func()) { e.b.Barrier() }

func (e *emitter) flush(leaf *openmp.Leaf, _ func()) {
	ordering := ir.SeqCst
	if len(leaf.Clauses) > 0 {
		ordering = orderings[leaf.Clauses[0].Name]
	}
	e.b.Flush(ordering)
}

func (e *emitter) master(_ *openmp.Leaf, body func()) { e.b.Master(body) }

func (e *emitter) masked(leaf *openmp.Leaf, body func()) { e.b.Masked(e.number(leaf, "filter"), body) }

func (e *emitter) critical(leaf *openmp.Leaf, body func()) {
	var hint ir.Value
	if clause := leaf.Clauses.Find("hint"); clause != nil {
		hint = ir.Int(ir.I32, clause.Number)
	}
	e.b.Critical(e.Argument, hint, body)
}

func (e *emitter) ordered(leaf *openmp.Leaf, body func()) {
	switch clauses := leaf.Clauses; {
	case clauses.Has("depend", "doacross"):
		e.doacross(clauses)
	case !clauses.Has("simd"):
		e.b.Ordered(body)
	case clauses.Has("threads"):
		e.b.Ordered(func() { e.b.OrderedSimd(body) })
	default:
		e.b.OrderedSimd(body)
	}
}

func (e *emitter) doacross(clauses openmp.Clauses) {
	for _, clause := range clauses {
		if clause.Keyword == "source" {
			e.b.DoacrossSource()
		} else {
			e.b.DoacrossSink(each(clause.Items, func(item openmp.Item) ir.Value { return e.c.Value(item.Step) })...)
		}
	}
}

func (e *emitter) cancel(leaf *openmp.Leaf, _ func()) {
	e.b.Cancel(cancelKinds[e.Argument], e.condition(leaf, "if"))
}

func (e *emitter) cancellationPoint(*openmp.Leaf, func()) {
	e.b.CancellationPoint(cancelKinds[e.Argument])
}
