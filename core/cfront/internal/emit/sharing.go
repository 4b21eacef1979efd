package emit

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/openmp"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/omp"
)

// variable describes a symbol to the builder. To the end of the directive, C
// code finds the symbol wherever the builder points the description.
func (e *emitter) variable(s *ast.Symbol) *omp.Var {
	if e.vars[s] == nil {
		v := &omp.Var{
			Name: s.Name, Type: e.c.Type(s.Type), Count: e.c.Count(s.Type), Align: e.c.AlignOf(s),
			Address: e.c.Storage(s), Declared: e.c.Declaration(s, e.extent),
		}
		e.vars[s] = v
		if !s.IsThreadLocal {
			e.bindings = append(e.bindings, e.c.Bind(s, &v.Address))
		}
	}
	return e.vars[s]
}

// named returns the variables that a leaf's clauses of some name list.
func (e *emitter) named(leaf *openmp.Leaf, clause string) []*omp.Var {
	return each(leaf.Clauses.Items(clause), func(item openmp.Item) *omp.Var { return e.variable(item.Symbol) })
}

func (e *emitter) sharing(leaf *openmp.Leaf) omp.Sharing {
	return omp.Sharing{
		Private:      each(leaf.Private, e.variable),
		FirstPrivate: each(leaf.FirstPrivate, e.variable),
		LastPrivate:  each(leaf.LastPrivate, e.variable),
		Linear: each(leaf.Linear, func(item openmp.Item) omp.Linear {
			return omp.Linear{Var: e.variable(item.Symbol), Step: e.c.Value(item.Step)}
		}),
		Reductions: each(leaf.Reductions, e.reduction),
	}
}

func (e *emitter) reduction(item openmp.Item) omp.Reduction {
	reducer := item.Reducer
	r := omp.Reduction{Var: e.variable(item.Symbol), Elem: e.c.Type(reducer.Type)}
	if !item.IsWhole() {
		r.Section = &omp.Section{Start: e.c.Address(item.First), Size: e.c.Value(item.Size), Indirect: item.Symbol.Type.IsPointer()}
	}
	if reducer.Combiner == nil {
		r.Op = operatorOf(reducer.Name, reducer.Type)
		return r
	}
	r.Combine = func(out, in ir.Value) {
		defer e.c.Bind(reducer.Out, &out)()
		defer e.c.Bind(reducer.In, &in)()
		e.discard(reducer.Combiner)
	}
	r.Init = func(private, original ir.Value) { e.initialize(reducer, private, original) }
	return r
}

// initialize sets up a private copy for a declared reduction.
func (e *emitter) initialize(reducer *openmp.Reducer, private, original ir.Value) {
	if reducer.Private == nil {
		e.b.Store(ir.Zero(e.c.Type(reducer.Type)), private)
		return
	}
	defer e.c.Bind(reducer.Private, &private)()
	defer e.c.Bind(reducer.Original, &original)()
	if reducer.InitCall != nil {
		e.discard(reducer.InitCall)
	} else {
		e.c.Initialize(private, reducer.Type, reducer.Private.Init)
	}
}

func (e *emitter) discard(x ast.Expr) {
	e.c.Stmt(&ast.ExprStmt{Extent: ast.Extent{At: x.Range()}, X: x})
}

// operators has, for each of OpenMP's own reductions, what it is for three kinds of type.
var operators = map[string]struct{ signed, unsigned, boolean omp.Operator }{
	"+":   {omp.Add, omp.Add, omp.LogicalOr},
	"-":   {omp.Add, omp.Add, omp.LogicalOr},
	"*":   {omp.Mul, omp.Mul, omp.LogicalAnd},
	"&":   {omp.And, omp.And, omp.LogicalAnd},
	"|":   {omp.Or, omp.Or, omp.Or},
	"^":   {omp.Xor, omp.Xor, omp.Xor},
	"&&":  {omp.LogicalAnd, omp.LogicalAnd, omp.LogicalAnd},
	"||":  {omp.LogicalOr, omp.LogicalOr, omp.LogicalOr},
	"min": {omp.Min, omp.UnsignedMin, omp.LogicalAnd},
	"max": {omp.Max, omp.UnsignedMax, omp.LogicalOr},
}

func operatorOf(name string, t *types.Type) omp.Operator {
	switch {
	case t.IsBool():
		return operators[name].boolean
	case t.IsSigned():
		return operators[name].signed
	}
	return operators[name].unsigned
}
