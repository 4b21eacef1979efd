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
	nest := e.nest()
	isDoacross := leaf.Clauses.Number(openmp.ClauseOrdered) > 0
	e.b.For(omp.For{
		Schedule:    e.schedule(leaf, openmp.ClauseSchedule),
		Sharing:     e.sharing(leaf),
		Ordered:     leaf.Clauses.Has(openmp.ClauseOrdered) && !isDoacross,
		Doacross:    isDoacross,
		NoWait:      e.skipsBarrier(leaf),
		Cancellable: leaf.IsCancellable,
	}, nest)
}

// ownLoop builds a loop that the current thread runs alone.
func (e *emitter) ownLoop(leaf *openmp.Leaf, _ func()) {
	nest := e.nest()
	e.b.Loop(e.sharing(leaf), nest)
}

var bindings = map[openmp.Keyword]omp.Binding{
	openmp.KeyThread:   omp.ToThread,
	openmp.KeyParallel: omp.ToParallel,
	openmp.KeyTeams:    omp.ToTeams,
}

func (e *emitter) boundLoop(leaf *openmp.Leaf, _ func()) {
	nest := e.nest()
	e.b.BoundLoop(bindings[leaf.Binding], e.sharing(leaf), nest)
}

func (e *emitter) distribute(leaf *openmp.Leaf, body func()) {
	nest := e.nest()
	d := omp.Distribute{Schedule: e.schedule(leaf, openmp.ClauseDistSchedule), Sharing: e.sharing(leaf)}
	if leaf != e.Leaves[len(e.Leaves)-1] {
		d.Inner = func(chunk omp.Nest) {
			e.chunk = &chunk
			body()
		}
	}
	e.b.Distribute(d, nest)
}

var scheduleKinds = map[openmp.Keyword]omp.ScheduleKind{
	openmp.NoKeyword:  omp.Unscheduled,
	openmp.KeyStatic:  omp.Static,
	openmp.KeyDynamic: omp.Dynamic,
	openmp.KeyGuided:  omp.Guided,
	openmp.KeyRuntime: omp.Runtime,
	openmp.KeyAuto:    omp.Auto,
}

func (e *emitter) schedule(leaf *openmp.Leaf, clause openmp.ClauseKind) omp.Schedule {
	s := omp.Schedule{Kind: scheduleKinds[leaf.Clauses.Keyword(clause)], Chunk: e.number(leaf, clause)}
	if leaf.Clauses.HasModifier(clause, openmp.KeyMonotonic) {
		s.Modifier = omp.Monotonic
	} else if leaf.Clauses.HasModifier(clause, openmp.KeyNonmonotonic) {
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
		Loops:    loops,
		Collapse: e.Clauses.Number(openmp.ClauseCollapse),
		Simd:     e.simd(),
		Body:     func() { e.enclosed(e.c.LoopBody, e.Nest.Body) },
	}
	if input := e.Nest.ScanInput; input != nil {
		nest.Scan = &omp.Scan{Input: func() { e.enclosed(e.c.LoopBody, input) }, Exclusive: e.Nest.IsExclusiveScan}
	}
	return nest
}

// defaultUnrolling is the factor of a partial clause that names none.
const defaultUnrolling = 2

// transform applies the clauses of a tile or an unroll directive.
func (e *emitter) transform(clauses openmp.Clauses, loops []omp.Loop) []omp.Loop {
	switch {
	case clauses.Has(openmp.ClauseSizes):
		return e.b.Tile(loops, each(clauses.Find(openmp.ClauseSizes).Exprs, e.signed)...)
	case clauses.Has(openmp.ClausePartial):
		return e.b.Unroll(loops, cmp.Or(clauses.Number(openmp.ClausePartial), defaultUnrolling))
	case clauses.Has(openmp.ClauseFull):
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
		isForSimd := clause.Kind == openmp.ClauseIf && clause.IsFor(openmp.Simd)
		if isForSimd && e.once(clause.Exprs[0], e.c.Condition) != ir.Bool(true) {
			return nil
		}
	}
	return &omp.Simd{SafeLen: e.Clauses.Number(openmp.ClauseSafeLen), SimdLen: e.Clauses.Number(openmp.ClauseSimdLen)}
}

var loopTests = map[token.Kind]struct{ signed, unsigned ir.Predicate }{
	token.Less:         {signed: ir.IntSLT, unsigned: ir.IntULT},
	token.LessEqual:    {signed: ir.IntSLE, unsigned: ir.IntULE},
	token.Greater:      {signed: ir.IntSGT, unsigned: ir.IntUGT},
	token.GreaterEqual: {signed: ir.IntSGE, unsigned: ir.IntUGE},
	token.NotEqual:     {signed: ir.IntNE, unsigned: ir.IntNE},
}

// loop describes a loop to the builder. Bounds that depend on an outer counter are left for it to evaluate.
func (e *emitter) loop(l *openmp.CanonicalLoop) omp.Loop {
	loop := omp.Loop{Counter: e.variable(l.Counter), Step: e.c.Value(l.Step)}
	compared := l.Stop.Type()
	test := loopTests[l.Test].unsigned
	if compared.IsSigned() {
		test = loopTests[l.Test].signed
	}
	bounds := func() (start, count ir.Value) {
		start = e.c.Value(l.Start)
		first := e.c.Convert(start, l.Start.Type(), compared)
		stop := e.c.Value(l.Stop)
		return start, e.b.TripCount(first, stop, loop.Step, test)
	}
	if l.IsDependent {
		loop.Bounds = bounds
	} else {
		loop.Start, loop.Count = bounds()
	}
	return loop
}
