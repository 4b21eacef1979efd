package openmp

import (
	"maps"
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
)

// A Reducer says how values of a type are reduced.
type Reducer struct {
	// Name is an operator, "min", "max", or the name that was declared.
	Name string
	Type *types.Type
	// Combiner updates Out from In. It is nil for what package omp can do itself.
	Combiner ast.Expr
	Out, In  *ast.Symbol
	// Private is set up from Original by its own Init, by the call InitCall, or else to zero.
	Private, Original *ast.Symbol
	InitCall          ast.Expr

	at    diag.Range
	owner *ast.Symbol // the function that declares it, or nil
}

const (
	builtinReducers words = "+ - * & | ^ && || min max"
	bitwiseReducers words = "& | ^"
)

func (r *reader) reducerName() token.Token {
	if !r.Tok.IsWord() && !builtinReducers.has(r.Tok.Text) {
		r.Fail(r.Tok.Range.Or(r.Last), "expected %s, or the name of a declared reduction", oneOf(builtinReducers.list()))
	}
	return r.Next()
}

// reductionList reads "[modifier,] operator: list".
func reductionList(r *reader, c *Clause) {
	if c.Name == "reduction" && r.Peek(1).Kind == token.Comma && words("default inscan task").has(r.Tok.Text) {
		c.Modifiers = []string{r.Next().Text}
		r.Next()
	}
	name := r.reducerName()
	if !r.Accept(token.Colon) {
		r.Fail(name.Range, "expected an operator, a colon and then the variables, as in '%s(+: sum)'", c.Name)
	}
	c.Items = r.listOf(r.locator)
	for i, item := range c.Items {
		if !isPartOfArray(item) {
			r.Fail(item.Range, "only a variable, or an element or a section of an array, can be reduced")
		}
		c.Items[i].Reducer = r.reducer(name, item)
	}
}

// isPartOfArray reports whether an item is its variable, lies in it, or lies where it points.
func isPartOfArray(item Item) bool {
	e := item.First
	for {
		index, isIndex := e.(*ast.Index)
		if !isIndex {
			return item.Symbol != nil && ast.SymbolOf(e) == item.Symbol
		}
		if e = ast.WithoutImplicitCasts(index.X); !e.Type().IsArray() {
			return ast.SymbolOf(e) != nil
		}
	}
}

func (r *reader) reducer(name token.Token, item Item) *Reducer {
	t := item.First.Type().Innermost().Unqualified()
	if declared := r.declaredReducer(name.Text, t); declared != nil {
		return declared
	}
	switch op := name.Text; {
	case len(r.reducers[op]) == 0 && !builtinReducers.has(op):
		known := slices.AppendSeq([]string{"min", "max"}, maps.Keys(r.reducers))
		r.Fail(name.Range, "unknown reduction '%s'%s", op, suggest(op, known))
	case t.IsPointer() && item.IsWhole():
		r.Fail(item.Range, "cannot reduce the pointer '%s'; to reduce what it points to, name a section such as '%[1]s[0:n]'", item.Symbol.Name)
	case !builtinReducers.has(op), !t.IsArithmetic(), bitwiseReducers.has(op) && !t.IsInteger(), name.IsWord() && t.IsComplex():
		r.Fail(item.Range, "there is no reduction '%s' for %s; add one with '#pragma omp declare reduction'", op, t.Quoted())
	case t.IsComplex():
		return r.complexReducer(name, t)
	}
	return &Reducer{Name: name.Text, Type: t}
}

func (r *reader) declaredReducer(name string, t *types.Type) *Reducer {
	for _, d := range slices.Backward(r.reducers[name]) {
		if types.Compatible(d.Type, t) && (d.owner == nil || d.owner == r.Sema.Function()) {
			return d
		}
	}
	return nil
}

// complexReducer spells out an operator as if the program had declared it.
func (r *reader) complexReducer(op token.Token, t *types.Type) *Reducer {
	d := &Reducer{Name: op.Text, Type: t}
	if op.Kind == token.Minus {
		op.Kind = token.Plus
	}
	r.withPair(d, &d.Out, &d.In, "omp_out", "omp_in", func() {
		ref := func(s *ast.Symbol) ast.Expr { return r.Sema.Ref(s, op.Range) }
		d.Combiner = r.Sema.Assign(token.Assign, ref(d.Out), r.Sema.Binary(op.Kind, ref(d.Out), ref(d.In), op.Range), op.Range)
	})
	if op.Kind == token.Star || op.Kind == token.AndAnd {
		r.withPair(d, &d.Private, &d.Original, "omp_priv", "omp_orig", func() {
			d.Private.Init = r.Sema.Convert(r.Sema.Integer(types.Int, 1, op.Range), t)
		})
	}
	return d
}

// withPair declares two variables of a reducer's type for the length of a callback.
func (r *reader) withPair(d *Reducer, first, second **ast.Symbol, firstName, secondName string, inScope func()) {
	r.Sema.OpenScope()
	defer r.Sema.CloseScope()
	*first, *second = r.Sema.DeclareLocal(firstName, d.Type, r.Last), r.Sema.DeclareLocal(secondName, d.Type, r.Last)
	inScope()
}

// declareReduction reads "(name: types: combiner) [initializer(...)]".
func (r *reader) declareReduction() {
	r.Expect(token.LParen)
	name := r.reducerName()
	r.Expect(token.Colon)
	var declared []*Reducer
	r.commaSeparated(func() { declared = append(declared, r.newReducer(name.Text)) })
	r.Expect(token.Colon)
	var rest []token.Token
	for !r.atEndOfLine() {
		rest = append(rest, r.Next())
	}
	// The same text is read once for each type.
	for _, d := range declared {
		r.Unread(rest)
		r.withPair(d, &d.Out, &d.In, "omp_out", "omp_in", func() { d.Combiner = r.usingOnly(r.Expr(), d.Out, d.In) })
		r.Expect(token.RParen)
		if r.Tok.IsWord() {
			r.keyword("'declare reduction'", "initializer")
			r.withPair(d, &d.Private, &d.Original, "omp_priv", "omp_orig", func() { r.parenthesized(func() { r.initializer(d) }) })
		}
		r.reducers[d.Name] = append(r.reducers[d.Name], d)
		if !r.atEndOfLine() {
			return
		}
	}
}

func (r *reader) newReducer(name string) *Reducer {
	start := r.Tok.Range
	if !r.StartsTypeName() {
		r.Fail(start.Or(r.Last), "expected the type that the reduction is for")
	}
	d := &Reducer{Name: name, Type: r.TypeName(), owner: r.Sema.Function()}
	d.at = token.Span(start, r.Last)
	if d.Type.IsArray() || !d.Type.IsComplete() || d.Type.Qualifiers != 0 {
		r.Fail(d.at, "a reduction cannot be declared for %s", d.Type.Quoted())
	}
	if earlier := r.declaredReducer(name, d.Type); earlier != nil && d.owner == nil {
		r.Sema.Report(diag.Errorf(d.at, "the reduction '%s' is already declared for %s", name, d.Type.Quoted()).
			WithNote(earlier.at, "it was declared here"))
	}
	return d
}

func (r *reader) initializer(d *Reducer) {
	if r.Tok.Text != "omp_priv" || r.Peek(1).Kind != token.Assign {
		d.InitCall = r.usingOnly(r.Expr(), d.Private, d.Original)
		return
	}
	r.Next()
	r.Next()
	d.Private.Init = r.usingOnly(r.Initializer(d.Type), d.Private, d.Original)
}

// usingOnly checks that e, which will run in a function of its own, needs no other local variables than two.
func (r *reader) usingOnly(e ast.Expr, first, second *ast.Symbol) ast.Expr {
	other := findRef(e, func(s *ast.Symbol) bool {
		return s.IsAutomatic() && s != first && s != second && s.Range.Start < first.Range.Start
	})
	if other != nil {
		r.Sema.Errorf(other.Range(), "only '%s' and '%s' can be used here, not '%s'", first.Name, second.Name, other.Symbol.Name)
	}
	return e
}
