package openmp

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
)

// This file reads the lists of variables, elements and array sections in clauses.

func (r *reader) variables() []Item { return r.listOf(r.variable) }

// listOf reads a list, leaving out the items whose errors have been reported.
func (r *reader) listOf(read func() Item) (items []Item) {
	r.commaSeparated(func() {
		item := read()
		if !item.First.Type().IsInvalid() {
			items = append(items, item)
		}
	})
	return items
}

// atSelector reports whether a subscript or the choice of a member comes next.
func (r *reader) atSelector() bool {
	return r.Tok.Kind == token.LBracket || r.Tok.Kind == token.Dot || r.Tok.Kind == token.Arrow
}

// variable reads the name of a whole variable.
func (r *reader) variable() Item {
	item := r.name()
	if r.atSelector() {
		r.Fail(token.Span(item.Range, r.Tok.Range),
			"only a whole variable can be named here, not an element or a member")
	}
	return item
}

// name reads the name of a variable, which may go on to an element or a member.
func (r *reader) name() Item {
	if r.Tok.Kind != token.Ident {
		r.Fail(r.Tok.Range.Or(r.Last), "expected the name of a variable")
	}
	name := r.Next()
	e := r.Sema.Name(name)
	symbol := ast.SymbolOf(e)
	if !e.Type().IsInvalid() && (symbol == nil || symbol.Kind != ast.Variable) {
		r.Fail(name.Range, "'%s' is not a variable", name.Text)
	}
	return Item{Symbol: symbol, Range: name.Range, First: e}
}

// locator reads an lvalue, in which subscripts may be sections: a[i][1:n].
func (r *reader) locator() (item Item) {
	start := r.Tok.Range
	switch {
	case r.Tok.Kind == token.Ident:
		item = r.name()
	case r.Tok.Kind == token.LParen && r.Peek(1).Kind == token.LBracket:
		r.Fail(start, "array shaping, as in '([n])p', is not supported; write the section 'p[0:n]'")
	case r.Tok.Kind == token.LParen:
		r.parenthesized(func() { item.First = r.Expr() })
	default:
		item.First = r.ConditionalExpr()
	}
	count := r.Sema.Integer(types.Size, 1, start)
	for r.atSelector() {
		switch selector := r.Next().Kind; selector {
		case token.LBracket:
			var length ast.Expr
			item.First, length = r.subscript(item.First)
			count = r.Sema.Binary(token.Star, count, length, start)
		default:
			item.First = r.Sema.Member(item.First, r.Expect(token.Ident), selector == token.Arrow)
		}
	}
	item.Range = token.Span(start, r.Last)
	hasAddress := ast.IsLvalue(item.First) && ast.BitField(item.First) == nil
	if !hasAddress && !item.First.Type().IsInvalid() {
		r.Fail(item.Range, "expected a variable, an element or an array section")
	}
	item.Size = r.Sema.Binary(token.Star, count, r.sizeOf(item.First.Type(), item.Range), start)
	return item
}

// subscript reads "index]" or "[lower]:[length]]", and returns the first element and how many there are.
func (r *reader) subscript(array ast.Expr) (first, length ast.Expr) {
	at := r.Last
	lower := r.Sema.Integer(types.Int, 0, at)
	length = r.Sema.Integer(types.Int, 1, at)
	if r.Tok.Kind != token.Colon {
		lower = r.integer("a subscript")
	}
	if r.Accept(token.Colon) {
		length = r.sectionLength(array, lower)
	}
	if r.Tok.Kind == token.Colon {
		r.Fail(r.Tok.Range, "an array section with a stride is not supported")
	}
	r.Expect(token.RBracket)
	return r.Sema.Index(array, lower, token.Span(array.Range(), r.Last)), length
}

// sectionLength reads what follows the colon of a section. If that is nothing, it goes to the end of the array.
func (r *reader) sectionLength(array, lower ast.Expr) ast.Expr {
	t := array.Type()
	at := r.Last
	if r.Tok.Kind != token.RBracket {
		length := r.integer("the length of an array section")
		if v := length.Const(); v.IsInteger() && v.Int64() < 0 {
			r.Fail(length.Range(), "the length of an array section cannot be negative")
		}
		return length
	}
	if t.IsInvalid() {
		return array
	}
	if !t.IsArray() || !t.IsComplete() {
		r.Fail(at, "this section needs a length, since %s does not say where it ends", t.Quoted())
	}
	all := r.Sema.Binary(token.Slash, r.sizeOf(t, at), r.sizeOf(t.Elem, at), at)
	return r.Sema.Binary(token.Minus, all, lower, at)
}

// sizeOf returns the expression sizeof(t).
func (r *reader) sizeOf(t *types.Type, at diag.Range) ast.Expr {
	if t.IsVLA() {
		return &ast.SizeOf{Info: ast.Info{T: types.Size, At: at}, Of: t}
	}
	return r.Sema.Integer(types.Size, t.Size(), at)
}

// eventHandle reads the variable of a detach clause.
func (r *reader) eventHandle(c *Clause) {
	item := r.variable()
	if t := item.First.Type(); !t.IsInvalid() && (t.Enum == nil || t.Enum.Tag != "omp_event_handle_t") {
		r.Fail(item.Range, "the argument of 'detach' must be an 'omp_event_handle_t', not %s", t.Quoted())
	}
	if item.Symbol != nil {
		c.Items = []Item{item}
	}
}

// linearList reads "list [: step]", also as "val(list)" and "step(n)".
func (r *reader) linearList(c *Clause) {
	wrapped := func(word string, inside func()) {
		if r.Tok.Text == word && r.Peek(1).Kind == token.LParen {
			r.Next()
			r.parenthesized(inside)
		} else {
			inside()
		}
	}
	wrapped("val", func() { c.Items = r.variables() })
	step := r.Sema.Integer(types.Int, 1, c.Range)
	if r.Accept(token.Colon) {
		wrapped("step", func() { step = r.integer("the step of 'linear'") })
	}
	c.Exprs = []ast.Expr{step}
	for i, item := range c.Items {
		if t := item.Symbol.Type; !t.IsInteger() && !t.IsPointer() {
			r.Fail(item.Range, "a linear variable must be an integer or a pointer, not %s", t.Quoted())
		}
		c.Items[i].Step = r.distance(item.Symbol.Type, step)
	}
}

// alignedList reads "list [: alignment]".
func (r *reader) alignedList(c *Clause) {
	c.Items = r.variables()
	if r.Accept(token.Colon) {
		r.constantOf(c)
	}
	for _, item := range c.Items {
		if t := item.Symbol.Type; !t.IsArray() && !t.IsPointer() {
			r.Fail(item.Range, "an aligned variable must be an array or a pointer, not %s", t.Quoted())
		}
	}
}

// dependenceList reads a depend or a doacross clause. A dependence on all
// memory has an Item without a First.
func (r *reader) dependenceList(c *Clause) {
	r.refuseKeyword(c, r.Tok, unsupportedKeywords)
	r.keywordOf(c)
	if c.Keyword == KeySource {
		if r.Accept(token.Colon) && r.Tok.Text == "omp_cur_iteration" {
			r.Next()
		}
		return
	}
	r.Expect(token.Colon)
	r.commaSeparated(func() {
		switch {
		case c.Keyword == KeySink:
			c.Items = append(c.Items, r.sinkOffset())
		case r.Tok.Text == "omp_all_memory":
			if c.Keyword != KeyOut && c.Keyword != KeyInOut {
				r.Fail(r.Tok.Range, "a dependence on 'omp_all_memory' must be 'out' or 'inout'")
			}
			c.Items = append(c.Items, Item{Range: r.Next().Range})
		default:
			c.Items = append(c.Items, r.locator())
		}
	})
}

// sinkOffset reads "counter [± constant]", or "omp_cur_iteration - 1", for which the item has no First.
func (r *reader) sinkOffset() Item {
	if r.Tok.Text == "omp_cur_iteration" {
		at := r.Next().Range
		if !r.Accept(token.Minus) || r.Next().Text != "1" {
			r.Fail(at, "the only sink that can use it is 'omp_cur_iteration - 1'")
		}
		return Item{Range: token.Span(at, r.Last)}
	}
	item := r.variable()
	item.Step = r.Sema.Integer(types.Int, 0, item.Range)
	if r.Tok.Kind == token.Plus || r.Tok.Kind == token.Minus {
		offset := r.AssignExpr()
		n, _ := r.Sema.IntegerConstant(offset, "the offset in a sink")
		item.Step = r.Sema.Integer(types.Long, n, offset.Range())
	}
	return item
}
