package lower

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/ir"
)

var arithmetic = [...]struct {
	name                    string
	signed, unsigned, float ir.Opcode
	// signedFlags say that overflow is undefined.
	signedFlags ir.Flags
}{
	token.Plus:       {"add", ir.OpAdd, ir.OpAdd, ir.OpFAdd, ir.NoSignedWrap},
	token.Minus:      {"sub", ir.OpSub, ir.OpSub, ir.OpFSub, ir.NoSignedWrap},
	token.Star:       {"mul", ir.OpMul, ir.OpMul, ir.OpFMul, ir.NoSignedWrap},
	token.Slash:      {"div", ir.OpSDiv, ir.OpUDiv, ir.OpFDiv, 0},
	token.Percent:    {"rem", ir.OpSRem, ir.OpURem, 0, 0},
	token.ShiftLeft:  {"shl", ir.OpShl, ir.OpShl, 0, 0},
	token.ShiftRight: {"shr", ir.OpAShr, ir.OpLShr, 0, 0},
	token.Amp:        {"and", ir.OpAnd, ir.OpAnd, 0, 0},
	token.Caret:      {"xor", ir.OpXor, ir.OpXor, 0, 0},
	token.Pipe:       {"or", ir.OpOr, ir.OpOr, 0, 0},
}

var comparisons = [...]struct{ signed, unsigned, float ir.Predicate }{
	token.Less:         {ir.IntSLT, ir.IntULT, ir.FloatOLT},
	token.Greater:      {ir.IntSGT, ir.IntUGT, ir.FloatOGT},
	token.LessEqual:    {ir.IntSLE, ir.IntULE, ir.FloatOLE},
	token.GreaterEqual: {ir.IntSGE, ir.IntUGE, ir.FloatOGE},
	token.Equal:        {ir.IntEQ, ir.IntEQ, ir.FloatOEQ},
	token.NotEqual:     {ir.IntNE, ir.IntNE, ir.FloatUNE},
}

// Operate applies an operator other than && || and the comma, to operands that
// have been converted as those of an ast.Binary are.
func (l *Lowerer) Operate(op token.Kind, x ir.Value, xType *types.Type, y ir.Value, yType *types.Type) ir.Value {
	switch {
	case op.IsComparison():
		return l.fromTruth(l.compare(op, x, y, xType), ir.I32)
	case xType.IsComplex() || yType.IsComplex():
		return l.operateOnComplex(op, x, y, types.Common(xType, yType))
	case xType.IsPointer() && yType.IsPointer():
		return l.distance(x, y, xType.Elem)
	case xType.IsPointer():
		return l.move(op, x, xType, y, yType)
	case yType.IsPointer():
		return l.move(op, y, yType, x, xType)
	}
	row := arithmetic[op]
	if xType.IsFloat() {
		return l.Binary(row.float, x, y).Named(row.name)
	}
	if y = l.resize(y, x.Type(), false); xType.IsSigned() {
		return l.Binary(row.signed, x, y).With(row.signedFlags).Named(row.name)
	}
	return l.Binary(row.unsigned, x, y).Named(row.name)
}

func (l *Lowerer) compare(op token.Kind, x, y ir.Value, t *types.Type) ir.Value {
	predicate := comparisons[op].unsigned
	switch {
	case t.IsComplex():
		a, b := l.parts(x)
		c, d := l.parts(y)
		return l.Binary(choose(op == token.Equal, ir.OpAnd, ir.OpOr), l.compare(op, a, c, t.Elem), l.compare(op, b, d, t.Elem)).Named("cmp")
	case t.IsFloat():
		predicate = comparisons[op].float
	case t.IsSigned():
		predicate = comparisons[op].signed
	}
	return l.Cmp(predicate, x, y).Named("cmp")
}

func (l *Lowerer) negate(x ir.Value, isSigned bool) ir.Value {
	if literal, isLiteral := x.(ir.ConstInt); isLiteral && x.Type() == ir.I64 {
		return i64(-literal.Int64())
	} else if x.Type().IsFloat() {
		return l.Unary(ir.OpFNeg, x).Named("neg")
	}
	negated := l.Binary(ir.OpSub, ir.Zero(x.Type()), x).Named("neg")
	if isSigned {
		negated.With(ir.NoSignedWrap)
	}
	return negated
}

// move adds an integer to a pointer, or subtracts it.
func (l *Lowerer) move(op token.Kind, pointer ir.Value, pointerType *types.Type, count ir.Value, countType *types.Type) ir.Value {
	steps := l.resize(count, ir.I64, countType.IsSigned())
	if op == token.Minus {
		steps = l.negate(steps, false)
	}
	return l.advance(pointer, pointerType.Elem, steps, "ptr")
}

// distance subtracts two pointers to elem.
func (l *Lowerer) distance(x, y ir.Value, elem *types.Type) ir.Value {
	bytes := l.Binary(ir.OpSub, l.Cast(ir.OpPtrToInt, x, ir.I64), l.Cast(ir.OpPtrToInt, y, ir.I64)).Named("bytes")
	size := l.SizeOf(elem)
	if size == i64(1) {
		return bytes
	}
	return l.Binary(ir.OpSDiv, bytes, size).With(ir.Exact).Named("distance")
}
