package sema

import (
	"cmp"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/constant"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
)

// Binary checks an operator other than an assignment, which stands at a place.
func (c *Checker) Binary(op token.Kind, x, y ast.Expr, at diag.Range) ast.Expr {
	if x, y = c.Rvalue(x), c.Rvalue(y); anyBad(x, y) {
		return Bad(span(x, y))
	}
	a, b := x.Type(), y.Type()
	switch {
	case op == token.Comma:
		return c.binary(op, x, y, b.Unqualified(), unknown)
	case !a.IsScalar() || !b.IsScalar():
	case op == token.AndAnd || op == token.OrOr:
		return c.logical(op, x, y)
	case a.IsPointer() || b.IsPointer():
		if e := c.onPointers(op, x, y, at); e != nil {
			return e
		}
	case takes(op, a) && takes(op, b):
		return c.arithmetic(op, x, y, at)
	case op == token.Percent && a.IsReal() && b.IsReal():
		return c.fail(at, "invalid operands to '%%' (%s and %s); use 'fmod' for floating-point numbers", a.Quoted(), b.Quoted())
	}
	return c.fail(at, "invalid operands to '%s' (%s and %s)", op, a.Quoted(), b.Quoted())
}

// Operator is [Checker.Binary] for an operator that the user wrote between its operands.
func (c *Checker) Operator(op token.Token, x, y ast.Expr) ast.Expr {
	c.checkPrecedence(op.Kind, x, y, op.Range)
	return c.Binary(op.Kind, x, y, op.Range)
}

// takes reports whether an operator applies to an arithmetic type.
func takes(op token.Kind, t *types.Type) bool {
	switch op {
	case token.Plus, token.Minus, token.Star, token.Slash, token.Equal, token.NotEqual:
		return true
	}
	return t.IsInteger() || op.IsComparison() && t.IsReal()
}

func (c *Checker) binary(op token.Kind, x, y ast.Expr, t *types.Type, v constant.Value) ast.Expr {
	e := &ast.Binary{Op: op, X: x, Y: y}
	if chain, isChain := x.(*ast.Binary); isChain && chain.IsLogical() == e.IsLogical() && (!e.IsLogical() || chain.Op == op) {
		e.Info = c.info(t, span(x, y), v, y)
		e.Height = max(e.Height, chain.Height)
	} else {
		e.Info = c.info(t, span(x, y), v, x, y)
	}
	return e
}

func (c *Checker) logical(op token.Kind, x, y ast.Expr) ast.Expr {
	v := x.Const()
	if v.IsKnown() && v.IsTrue() == (op == token.AndAnd) {
		v = y.Const().Loosened(v.Loose)
	} else if !y.Const().IsKnown() {
		v = v.Loosened(true)
	}
	return c.binary(op, x, y, types.Int, constant.Convert(v.Loosened(v.Kind == constant.Address), types.Int, types.Bool))
}

func (c *Checker) arithmetic(op token.Kind, x, y ast.Expr, at diag.Range) ast.Expr {
	if op == token.ShiftLeft || op == token.ShiftRight {
		x, y = c.promote(x), c.promote(y)
		t := x.Type().Unqualified()
		if n := y.Const(); n.IsInteger() && uint64(n.Int64()) >= uint64(t.Bits()) && !n.Loose {
			c.warnIfRun(y.Range(), "a shift of %s needs a count from 0 to %d", t.Quoted(), t.Bits()-1)
		}
		return c.binary(op, x, y, t, constant.Binary(op, x.Const(), y.Const(), t))
	}
	t := types.Common(promotedType(x), promotedType(y))
	left, right := constant.Convert(x.Const(), x.Type(), t), constant.Convert(y.Const(), y.Type(), t)
	v := constant.Binary(op, left, right, t)
	if op.IsComparison() {
		if inner, isBinary := x.(*ast.Binary); isBinary && !inner.Parenthesized && inner.Op.Precedence() == token.Less.Precedence() && op < token.Equal {
			c.Errorf(at, "comparisons do not chain as in mathematics; write 'a %s b && b %s c'", inner.Op, op)
		}
		c.checkRange(op, x, y, at)
		return c.binary(op, c.cast(x, t), c.cast(y, t), types.Int, v)
	}
	switch {
	case !t.IsInteger():
	case (op == token.Slash || op == token.Percent) && right.IsZero() && !right.Loose:
		c.warnIfRun(at, "division by zero is undefined")
	case constant.Overflows(op, left, right, t):
		c.warnIfRun(span(x, y), "overflow in expression; the result is %s with type %s", v.Big(t), t.Quoted())
	}
	return c.binary(op, c.castKeepingReal(x, t), c.castKeepingReal(y, t), t, v)
}

// castKeepingReal leaves a real operand of complex arithmetic without an imaginary part.
func (c *Checker) castKeepingReal(e ast.Expr, t *types.Type) ast.Expr {
	if e.Type().IsComplex() {
		return c.cast(e, t)
	}
	return c.cast(e, t.RealPart())
}

// onPointers checks an operation with a pointer for an operand. It returns nil if there is no such operation.
func (c *Checker) onPointers(op token.Kind, x, y ast.Expr, at diag.Range) ast.Expr {
	a, b := x.Type(), y.Type()
	pointer, other := x, y
	if !a.IsPointer() {
		pointer, other = y, x
	}
	switch t := pointer.Type().Unqualified(); {
	case other.Type().RealPart().IsFloat():
		return nil
	case op.IsComparison():
		c.checkComparable(pointer, other, at)
		x, y = c.cast(x, t), c.cast(y, t)
		return c.binary(op, x, y, types.Int, constant.Binary(op, x.Const(), y.Const(), t))
	case op != token.Plus && op != token.Minus, op == token.Plus && other.Type().IsPointer(), op == token.Minus && !a.IsPointer():
		return nil
	case !c.checkStride(t, at):
		return Bad(at)
	case other.Type().IsInteger():
		return c.binary(op, x, y, t, advance(op, pointer, other))
	case !types.Similar(a.Elem, b.Elem):
		return c.fail(at, "cannot subtract %s from %s, which points to another type", b.Quoted(), a.Quoted())
	}
	bytes := constant.Binary(op, x.Const(), y.Const(), types.Long)
	return c.binary(op, x, y, types.PtrDiff, constant.Binary(token.Slash, bytes, stride(a), types.Long))
}

// stride returns the size of what a pointer points to.
func stride(pointer *types.Type) constant.Value {
	if pointer.Elem.IsVLA() {
		return unknown
	}
	return constant.Int(types.Long, pointer.Elem.Size())
}

// advance folds a pointer plus or minus a count.
func advance(op token.Kind, pointer, count ast.Expr) constant.Value {
	bytes := constant.Binary(token.Star, constant.Convert(count.Const(), count.Type(), types.Long), stride(pointer.Type()), types.Long)
	return constant.Binary(op, pointer.Const(), bytes, types.Long)
}

// checkStride reports arithmetic on a pointer to something of unknown size.
func (c *Checker) checkStride(pointer *types.Type, at diag.Range) bool {
	if elem := pointer.Elem; !elem.IsComplete() && !elem.IsVoid() && !elem.IsFunc() {
		c.Errorf(at, "arithmetic on a pointer to the incomplete type %s", elem.Quoted())
		return false
	}
	return true
}

func (c *Checker) checkComparable(pointer, other ast.Expr, at diag.Range) {
	isString := func(e ast.Expr) bool {
		_, is := ast.WithoutImplicitCasts(e).(*ast.String)
		return is
	}
	switch a, b := pointer.Type(), other.Type(); {
	case isNull(other) || isNull(pointer) && b.IsPointer():
	case !b.IsPointer():
		c.Warnf(at, "comparison between a pointer and an integer (%s and %s)", a.Quoted(), b.Quoted())
	case isString(pointer) || isString(other):
		c.Warnf(at, "this compares addresses, not text; use 'strcmp'")
	case !a.Elem.IsVoid() && !b.Elem.IsVoid() && !types.Similar(a.Elem, b.Elem):
		c.Warnf(at, "comparison of distinct pointer types (%s and %s)", a.Quoted(), b.Quoted())
	}
}

// Conditional checks condition ? then : otherwise. Then is nil in GNU's short form.
func (c *Checker) Conditional(condition, then, otherwise ast.Expr) ast.Expr {
	at := span(condition, otherwise)
	condition = c.truthOperand(condition)
	x, y := c.Rvalue(cmp.Or(then, condition)), c.Rvalue(otherwise)
	if anyBad(condition, x, y) {
		return Bad(at)
	}
	t := c.commonType(x, y)
	if t == nil {
		return c.fail(span(x, y), "the branches of '?:' have incompatible types (%s and %s)", x.Type().Quoted(), y.Type().Quoted())
	}
	x, y = c.cast(x, t), c.cast(y, t)
	v := condition.Const()
	if taken, other := x, y; v.IsKnown() {
		if !v.IsTrue() {
			taken, other = y, x
		}
		v = taken.Const().Loosened(v.Loose || v.Kind == constant.Address || !other.Const().IsKnown())
	}
	e := &ast.Conditional{Info: c.info(t, at, v, condition, x, y), Cond: condition, Else: y}
	if then != nil {
		e.Then = x
	}
	return e
}

// commonType returns the type of a conditional with these branches, or nil.
func (c *Checker) commonType(x, y ast.Expr) *types.Type {
	a, b := x.Type().Unqualified(), y.Type().Unqualified()
	switch {
	case a.IsArithmetic() && b.IsArithmetic():
		return types.Common(promotedType(x), promotedType(y))
	case a.IsVoid() || b.IsVoid():
		return types.Void
	case a.IsRecord() && types.Similar(a, b), a.IsPointer() && isNull(y):
		return a
	case b.IsPointer() && isNull(x):
		return b
	case a.IsPointer() && b.IsPointer():
		elem := types.Void
		if types.Similar(a.Elem, b.Elem) {
			elem = types.Composite(a.Elem, b.Elem)
		} else if !a.Elem.IsVoid() && !b.Elem.IsVoid() {
			c.Warnf(span(x, y), "the branches of '?:' have distinct pointer types (%s and %s)", a.Quoted(), b.Quoted())
		}
		return types.PointerTo(elem.Qualified(a.Elem.Qualifiers | b.Elem.Qualifiers))
	}
	return nil
}
