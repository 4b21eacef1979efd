package lower

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/ir"
)

// pair returns a struct of two values.
func (l *Lowerer) pair(first, second ir.Value) ir.Value {
	t := ir.StructType(first.Type(), second.Type())
	half := l.InsertValue(ir.Poison(t), first, 0)
	return l.InsertValue(half, second, 1)
}

// parts returns the two values of a pair, without code if they are at hand.
func (l *Lowerer) parts(v ir.Value) (first, second ir.Value) {
	if c, isConstant := v.(ir.Constant); isConstant {
		return ir.Element(c, 0), ir.Element(c, 1)
	}
	if whole := ir.MadeBy(v, ir.OpInsertValue); whole != nil {
		half := whole.Operand(0).(*ir.Instr) // Only pair makes an insertvalue.
		return half.Operand(1), whole.Operand(1)
	}
	return l.ExtractValue(v, 0), l.ExtractValue(v, 1)
}

// complexPart returns the place of the real or the imaginary part of a complex object.
func (l *Lowerer) complexPart(p place, isImaginary bool) place {
	index, name := 0, "real"
	if isImaginary {
		index, name = 1, "imag"
	}
	part := p.t.Elem.Qualified(p.t.Qualifiers & types.Volatile)
	address := l.FieldAddress(l.Type(p.t), p.address, index).Named(name)
	return place{address: address, t: part, align: min(p.align, part.Align()), name: name, at: p.at}
}

// convertComplex is [Lowerer.Convert] where either type is complex.
func (l *Lowerer) convertComplex(v ir.Value, from, to *types.Type) ir.Value {
	if !from.IsComplex() {
		return l.pair(l.Convert(v, from, to.Elem), ir.Zero(l.Type(to.Elem)))
	}
	re, im := l.parts(v)
	if !to.IsComplex() {
		return l.Convert(re, from.Elem, to)
	}
	return l.pair(l.Convert(re, from.Elem, to.Elem), l.Convert(im, from.Elem, to.Elem))
}

func (l *Lowerer) complexUnary(op token.Kind, v ir.Value) ir.Value {
	re, im := l.parts(v)
	switch op {
	case token.Real:
		return re
	case token.Imag:
		return im
	case token.Minus:
		return l.pair(l.negate(re, true), l.negate(im, true))
	case token.Tilde: // GNU C's conjugate.
		return l.pair(re, l.negate(im, true))
	}
	return v
}

// operateOnComplex computes (a+bi) op (c+di). One operand may be real, and then
// has no imaginary part that could turn an infinity into a NaN.
func (l *Lowerer) operateOnComplex(op token.Kind, x, y ir.Value, t *types.Type) ir.Value {
	split := func(v ir.Value) (re, im ir.Value) {
		if v.Type().IsFloat() {
			return v, nil
		}
		return l.parts(v)
	}
	apply := func(x, y ir.Value) ir.Value { return l.Operate(op, x, t.Elem, y, t.Elem) }
	a, b := split(x)
	c, d := split(y)
	switch isSum := op == token.Plus || op == token.Minus; {
	case isSum && d == nil:
		return l.pair(apply(a, c), b)
	case isSum && b == nil && op == token.Minus:
		return l.pair(apply(a, c), l.negate(d, true))
	case isSum && b == nil:
		return l.pair(apply(a, c), d)
	case isSum:
		return l.pair(apply(a, c), apply(b, d))
	case d == nil:
		return l.pair(apply(a, c), apply(b, c))
	case b == nil && op == token.Star:
		return l.pair(apply(a, c), apply(a, d))
	case b == nil:
		b = ir.Zero(a.Type())
	}
	// The compiler's runtime library knows Annex G's rules for infinities.
	byLibrary := func() ir.Value {
		name := "__" + arithmetic[op].name + complexSuffixes[t.Elem.Kind]
		return l.callRuntime(name, types.FuncOf(t, t.Elem, t.Elem, t.Elem, t.Elem), a, b, c, d)
	}
	if op == token.Slash {
		return byLibrary()
	}
	re := l.Operate(token.Minus, apply(a, c), t.Elem, apply(b, d), t.Elem)
	im := l.Operate(token.Plus, apply(a, d), t.Elem, apply(b, c), t.Elem)
	return l.unlessBothAreNaN(re, im, byLibrary)
}

// unlessBothAreNaN returns a product that has been worked out as at school. That
// can lose an infinity only by making both parts NaN, and then it is done again.
func (l *Lowerer) unlessBothAreNaN(re, im ir.Value, again func() ir.Value) ir.Value {
	isLost := l.Binary(ir.OpAnd, l.Cmp(ir.FloatUNO, re, re), l.Cmp(ir.FloatUNO, im, im))
	lost, kept := l.newBlock("product.nan"), l.newBlock("product.number")
	end := l.newJoin("product.end")
	l.branchOn(isLost, lost, kept)
	l.start(lost)
	l.arrive(end, again())
	l.start(kept)
	l.arrive(end, l.pair(re, im))
	return l.startJoin(end, "product")
}

// complexSuffixes end the names of the library's functions for each type, as in __muldc3.
var complexSuffixes = [...]string{types.FloatKind: "sc3", types.DoubleKind: "dc3", types.LongDoubleKind: "xc3"}
