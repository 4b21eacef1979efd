package emit

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/openmp"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/omp"
)

func (e *emitter) forLoop(leaf *openmp.Leaf, _ func()) {
	nest, isDoacross := e.nest(), leaf.Clauses.Number("ordered") > 0
	e.b.For(omp.For{
		Schedule: e.schedule(leaf, "schedule"), Sharing: e.sharing(leaf),
		Ordered: leaf.Clauses.Has("ordered") && !isDoacross, Doacross: isDoacross,
		NoWait: e.skipsBarrier(leaf), Cancellable: leaf.IsCancellable,
	}, nest)
}

func (e *emitter) ownLoop(leaf *openmp.Leaf, _ func()) {
	nest := e.nest()
	e.b.Loop(e.sharing(leaf), nest)
}

var bindings = map[string]omp.Binding{"thread": omp.ToThread, "parallel": omp.ToParallel, "teams": omp.ToTeams}

func (e *emitter) boundLoop(leaf *openmp.Leaf, _ func()) {
	nest := e.nest()
	e.b.BoundLoop(bindings[leaf.Binding], e.sharing(leaf), nest)
}

func (e *emitter) distribute(leaf *openmp.Leaf, body func()) {
	nest := e.nest()
	d := omp.Distribute{Schedule: e.schedule(leaf, "dist_schedule"), Sharing: e.sharing(leaf)}
	if leaf != e.Leaves[len(e.Leaves)-1] {
		d.Inner = func(chunk omp.Nest) {
			e.chunk = &chunk
			body()
		}
	}
	e.b.Distribute(d, nest)
}

var scheduleKinds = map[string]omp.ScheduleKind{
	"static": omp.Static, "dynamic": omp.Dynamic, "guided": omp.Guided, "runtime": omp.Runtime, "auto": omp.Auto,
}

func (e *emitter) schedule(leaf *openmp.Leaf, clause string) omp.Schedule {
	s := omp.Schedule{Kind: scheduleKinds[leaf.Clauses.Keyword(clause)], Chunk: e.number(leaf, clause)}
	if leaf.Clauses.HasModifier(clause, "monotonic") {
		s.Modifier = omp.Monotonic
	} else if leaf.Clauses.HasModifier(clause, "nonmonotonic") {
		s.Modifier = omp.Nonmonotonic
	}
	return s
}

// nest evaluates the bounds of the directive's loops, and transforms them.
func (e *emitter) nest() omp.Nest {
	if e.chunk != nil {
		return *e.chunk
	}
	loops := each(e.Nest.Loops, e.loop)
	for _, t := range e.Nest.Transforms {
		loops = slices.Concat(loops[:t.From], e.transform(t.Clauses, loops[t.From:]))
	}
	nest := omp.Nest{
		Loops: loops, Collapse: e.Clauses.Number("collapse"), Simd: e.simd(),
		Body: func() { e.enclosed(e.c.LoopBody, e.Nest.Body) },
	}
	if input := e.Nest.ScanInput; input != nil {
		nest.Scan = &omp.Scan{Input: func() { e.enclosed(e.c.LoopBody, input) }, Exclusive: e.Nest.IsExclusiveScan}
	}
	return nest
}

// defaultUnrolling is the factor of a partial clause that names none.
const defaultUnrolling = 2

func (e *emitter) transform(clauses openmp.Clauses, loops []omp.Loop) []omp.Loop {
	switch {
	case clauses.Has("sizes"):
		return e.b.Tile(loops, each(clauses.Find("sizes").Exprs, e.signed)...)
	case clauses.Has("partial"):
		return e.b.Unroll(loops, cmp.Or(clauses.Number("partial"), defaultUnrolling))
	case clauses.Has("full"):
		return e.b.Unroll(loops, omp.UnrollFully)
	}
	return e.b.Unroll(loops, omp.UnrollHeuristically)
}

// simd returns nil if the loop has no lanes. One whose if clause may be false gets none.
func (e *emitter) simd() *omp.Simd {
	if !e.IsSimd {
		return nil
	}
	for _, clause := range e.Clauses {
		isForSimd := clause.Name == "if" && (clause.Keyword == "" || clause.Keyword == "simd")
		if isForSimd && e.once(clause.Exprs[0], e.c.Condition) != ir.Bool(true) {
			return nil
		}
	}
	return &omp.Simd{SafeLen: e.Clauses.Number("safelen"), SimdLen: e.Clauses.Number("simdlen")}
}

var loopTests = map[token.Kind]struct{ signed, unsigned ir.Predicate }{
	token.Less: {ir.IntSLT, ir.IntULT}, token.LessEqual: {ir.IntSLE, ir.IntULE},
	token.Greater: {ir.IntSGT, ir.IntUGT}, token.GreaterEqual: {ir.IntSGE, ir.IntUGE},
	token.NotEqual: {ir.IntNE, ir.IntNE},
}

func (e *emitter) loop(l *openmp.CanonicalLoop) omp.Loop {
	loop := omp.Loop{Counter: e.variable(l.Counter), Step: e.c.Value(l.Step)}
	compared, test := l.Stop.Type(), loopTests[l.Test].unsigned
	if compared.IsSigned() {
		test = loopTests[l.Test].signed
	}
	bounds := func() (start, count ir.Value) {
		start = e.c.Value(l.Start)
		return start, e.b.TripCount(e.c.Convert(start, l.Start.Type(), compared), e.c.Value(l.Stop), loop.Step, test)
	}
	if l.IsDependent {
		loop.Bounds = bounds
	} else {
		loop.Start, loop.Count = bounds()
	}
	return loop
}
