package sema

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/constant"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
)

// Unary checks a prefix operator.
func (c *Checker) Unary(op token.Kind, x ast.Expr, at diag.Range) ast.Expr {
	switch {
	case anyBad(x):
		return Bad(at)
	case op == token.Amp:
		return c.addressOf(x, at)
	case op == token.Star:
		return c.deref(x, at)
	case op == token.Increment || op == token.Decrement:
		return c.IncDec(op, x, false, at)
	}
	x = c.Rvalue(x)
	t := x.Type()
	switch {
	case op == token.Not && t.IsScalar():
		return &ast.Unary{Info: c.info(types.Int, at, constant.Unary(op, x.Const(), t), x), Op: op, X: x}
	case !t.IsArithmetic() || op == token.Tilde && t.IsFloat():
		return c.fail(at, "invalid operand of type %s to unary '%s'", t.Quoted(), op)
	case op == token.Real || op == token.Imag:
		return c.part(op, x, at)
	}
	x = c.promote(x)
	t = x.Type().Unqualified()
	return &ast.Unary{Info: c.info(t, at, constant.Unary(op, x.Const(), t), x), Op: op, X: x}
}

// part returns the real or the imaginary part of a number.
func (c *Checker) part(op token.Kind, x ast.Expr, at diag.Range) ast.Expr {
	t := x.Type()
	if !t.IsComplex() {
		if op == token.Real {
			return x
		}
		return c.Binary(token.Comma, x, c.cast(c.Integer(types.Int, 0, at), t), at)
	}
	v := unknown
	if x.Const().IsKnown() {
		re, im := x.Const().Parts()
		if op == token.Imag {
			re = im
		}
		v = constant.Float(t.Elem, re).Loosened(x.Const().Loose)
	}
	return &ast.Unary{Info: c.info(t.Elem.Qualified(t.Qualifiers&^types.Atomic), at, v, x), Op: op, X: x}
}

func (c *Checker) addressOf(x ast.Expr, at diag.Range) ast.Expr {
	switch symbol := ast.SymbolOf(x); {
	case !ast.IsLvalue(x) && !x.Type().IsFunc():
		return c.fail(at, "cannot take the address of an rvalue of type %s", x.Type().Quoted())
	case ast.BitField(x) != nil:
		return c.fail(at, "cannot take the address of a bit-field")
	case symbol != nil && symbol.IsRegister:
		return c.fail(at, "cannot take the address of the register variable '%s'", symbol.Name)
	}
	return &ast.AddressOf{Info: c.info(types.PointerTo(x.Type()), at, staticAddress(x), x), X: x}
}

func (c *Checker) deref(x ast.Expr, at diag.Range) ast.Expr {
	if x = c.Rvalue(x); anyBad(x) {
		return Bad(at)
	}
	if !x.Type().IsPointer() {
		return c.fail(at, "'*' needs a pointer, not %s", x.Type().Quoted())
	}
	return &ast.Deref{Info: c.info(x.Type().Elem, at, unknown, x), X: x}
}

// IncDec checks ++ or --.
func (c *Checker) IncDec(op token.Kind, x ast.Expr, postfix bool, at diag.Range) ast.Expr {
	t := x.Type()
	if anyBad(x) || !c.checkModifiable(x) || t.IsPointer() && !c.checkStride(t, at) {
		return Bad(at)
	}
	if !t.IsScalar() {
		return c.fail(at, "invalid operand of type %s to '%s'", t.Quoted(), op)
	}
	e := &ast.IncDec{Info: c.info(t.Unqualified(), at, unknown, x), Op: token.Plus, X: x, Postfix: postfix}
	if op == token.Decrement {
		e.Op = token.Minus
	}
	c.steps = append(c.steps, e)
	return e
}

// Index checks x[index].
func (c *Checker) Index(x, index ast.Expr, at diag.Range) ast.Expr {
	array := x.Type()
	if x, index = c.Rvalue(x), c.Rvalue(index); index.Type().IsPointer() && x.Type().IsInteger() {
		x, index = index, x
	}
	switch t := x.Type(); {
	case anyBad(x, index):
		return Bad(at)
	case !t.IsPointer() || t.Elem.IsFunc():
		return c.fail(x.Range(), "the subscripted value has type %s, which is not an array or a pointer", array.Quoted())
	case !index.Type().IsInteger():
		return c.fail(index.Range(), "an array subscript must be an integer, not %s", index.Type().Quoted())
	case !c.checkStride(t, at):
		return Bad(at)
	}
	v := unknown
	if s, isString := ast.WithoutImplicitCasts(x).(*ast.String); isString && s.T.Elem.IsCharacter() {
		if i := index.Const(); i.IsInteger() && uint64(i.Int64()) < uint64(len(s.Data)) {
			v = constant.Int(types.Char, int64(s.Data[i.Int64()])).Loosened(true)
		}
	}
	return &ast.Index{Info: c.info(x.Type().Elem, at, v, x, index), X: x, Index: index}
}

// Member checks x.name, or x->name.
func (c *Checker) Member(x ast.Expr, name token.Token, arrow bool) ast.Expr {
	at, t := token.Span(x.Range(), name.Range), x.Type()
	switch isPointer := t.Decayed().IsPointer() && t.Elem.IsRecord(); {
	case t.IsInvalid():
		return Bad(at)
	case !isPointer && !t.IsRecord():
		return c.fail(at, "cannot select '%s' from %s, which is not a structure or a union", name.Text, t.Quoted())
	case t.IsArray() && !arrow:
		return c.fail(at, "cannot select '%s' from the array %s; pick an element first", name.Text, t.Quoted())
	case isPointer && !arrow:
		c.Errorf(at, "%s is a pointer; did you mean '->'?", t.Quoted())
	case !isPointer && arrow:
		c.Errorf(at, "%s is not a pointer; did you mean '.'?", t.Quoted())
	}
	if !t.IsRecord() {
		x = c.deref(x, x.Range())
	}
	if x.Type().Has(types.Atomic) {
		return c.fail(at, "a member of an atomic structure cannot be accessed; copy the whole of it first")
	}
	fields := c.fieldPath(x.Type(), name)
	if fields == nil {
		return Bad(at)
	}
	for _, f := range fields {
		x = &ast.Member{Info: c.info(f.Type.Qualified(x.Type().Qualifiers), at, unknown, x), X: x, Field: f}
	}
	return x
}

// fieldPath returns the fields that lead to a member, or nil after an error.
func (c *Checker) fieldPath(t *types.Type, name token.Token) []*types.Field {
	if !t.IsComplete() {
		c.Errorf(name.Range, "cannot select '%s' from the incomplete type %s", name.Text, t.Quoted())
		return nil
	}
	fields := t.Record.Path(name.Text)
	if fields == nil {
		c.Errorf(name.Range, "no member named '%s' in %s%s", name.Text, t.Unqualified().Quoted(), diag.DidYouMean(name.Text, t.Record.Names))
	}
	return fields
}

// Measure checks sizeof or _Alignof of a type or, if x is not nil, of an expression.
func (c *Checker) Measure(op token.Kind, t *types.Type, x ast.Expr, at diag.Range) ast.Expr {
	symbol := ast.SymbolOf(x)
	switch {
	case t.IsInvalid():
		return Bad(at)
	case !t.IsComplete() && !t.IsVoid() && !t.IsFunc():
		return c.fail(at, "cannot apply '%s' to the incomplete type %s", op, t.Quoted())
	case ast.BitField(x) != nil:
		return c.fail(at, "cannot apply '%s' to a bit-field", op)
	case op == token.Alignof && symbol != nil:
		return c.Integer(types.Size, max(t.Align(), symbol.Align), at)
	case op == token.Alignof:
		return c.Integer(types.Size, t.Align(), at)
	case t.IsVLA() && x != nil:
		return &ast.SizeOf{Info: c.info(types.Size, at, unknown, x), Of: t, X: x}
	case t.IsVLA():
		return &ast.SizeOf{Info: c.info(types.Size, at, unknown), Of: t}
	case symbol != nil && symbol.WasArray:
		c.Warnf(at, "the parameter '%s' is a pointer, so this is the size of %s and not of an array", symbol.Name, t.Quoted())
	}
	return c.Integer(types.Size, t.Size(), at)
}

// OffsetOrigin returns the object at address 0 whose members __builtin_offsetof selects.
func (c *Checker) OffsetOrigin(t *types.Type, at diag.Range) ast.Expr {
	if t.IsInvalid() {
		return Bad(at)
	}
	return c.deref(c.cast(c.Integer(types.Int, 0, at), types.PointerTo(t)), at)
}

// OffsetOf returns the offset of a member of the [Checker.OffsetOrigin].
func (c *Checker) OffsetOf(member ast.Expr, at diag.Range) ast.Expr {
	offset := c.Cast(types.Size, c.Unary(token.Amp, member, at), at)
	if v := offset.Const(); v.IsInteger() {
		return c.Literal(v, types.Size, at)
	}
	return offset
}

// An Association is a choice of a _Generic. Its Type is nil for the default.
type Association struct {
	Type  *types.Type
	Value ast.Expr
	Range diag.Range
}

// maxAssociations bounds the time to compare each with each.
const maxAssociations = 1024

// Generic returns the expression that a _Generic selects.
func (c *Checker) Generic(control ast.Expr, choices []Association, at diag.Range) ast.Expr {
	t := control.Type().Decayed().Unqualified()
	if len(choices) > maxAssociations {
		return c.fail(at, "this '_Generic' has more than the limit of %d associations", maxAssociations)
	}
	var match, fallback ast.Expr
	for i, choice := range choices {
		repeats := func(other Association) bool {
			return other.Type == choice.Type || other.Type != nil && choice.Type != nil && types.Compatible(other.Type, choice.Type)
		}
		switch {
		case t.IsInvalid() || choice.Type != nil && choice.Type.IsInvalid():
			return Bad(at)
		case slices.ContainsFunc(choices[:i], repeats):
			c.Errorf(choice.Range, "this association repeats an earlier one")
		case choice.Type == nil:
			fallback = choice.Value
		case types.Compatible(choice.Type, t):
			match = choice.Value
		}
	}
	if match == nil && fallback == nil {
		return c.fail(control.Range(), "no association of this '_Generic' matches the type %s", t.Quoted())
	}
	return cmp.Or(match, fallback)
}
