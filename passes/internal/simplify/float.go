package simplify

import (
	"math"

	"github.com/heddle-ir/heddle/core/ir"
)

// number returns a constant that is the same in every floating-point
// environment and on every host: no NaN, no subnormal, and no wider than a double.
func number(v ir.Value) (x float64, ok bool) {
	c, isLiteral := v.(ir.ConstFloat)
	if !isLiteral || c.Type() != ir.Float && c.Type() != ir.Double {
		return 0, false
	}
	x = c.Float64()
	smallest := 0x1p-1022 // that is not subnormal
	if c.Type() == ir.Float {
		smallest = 0x1p-126
	}
	return x, x == 0 || math.Abs(x) >= smallest
}

// rounded returns x in a type if that is a [number], or else nil.
func rounded(t *ir.Type, x float64) ir.Value {
	c := ir.FloatOf(t, x)
	if _, ok := number(c); !ok {
		return nil
	}
	return c
}

// floatOperators work in doubles, which are wide enough that a float comes out rounded once.
var floatOperators = [...]struct {
	compute func(x, y float64) float64
	// neutral is the second operand that leaves the first as it is.
	neutral  float64
	commutes bool
}{
	ir.OpFAdd: {func(x, y float64) float64 { return x + y }, math.Copysign(0, -1), true},
	ir.OpFSub: {func(x, y float64) float64 { return x - y }, 0, false},
	ir.OpFMul: {func(x, y float64) float64 { return x * y }, 1, true},
	ir.OpFDiv: {func(x, y float64) float64 { return x / y }, 1, false},
	ir.OpFRem: {compute: math.Mod},
}

// float folds arithmetic on [number]s, and drops a neutral operand. Only -0 is neutral to add, as -0 + 0 is 0.
func float(i *ir.Instr) ir.Value {
	x, isLeftNumber := number(i.Operand(0))
	if i.Op == ir.OpFNeg {
		if inner := madeBy(i.Operand(0), ir.OpFNeg); inner != nil {
			return inner.Operand(0)
		}
		if !isLeftNumber {
			return nil
		}
		return rounded(i.Type(), -x)
	}
	op := floatOperators[i.Op]
	y, isRightNumber := number(i.Operand(1))
	switch {
	case isLeftNumber && isRightNumber:
		return rounded(i.Type(), op.compute(x, y))
	case isRightNumber && i.Op != ir.OpFRem && i.Operand(1) == ir.FloatOf(i.Type(), op.neutral):
		return i.Operand(0)
	case isLeftNumber && op.commutes && i.Operand(0) == ir.FloatOf(i.Type(), op.neutral):
		return i.Operand(1)
	}
	return nil
}

// compareFloats folds an fcmp, whose predicate has a bit for each relation in which it holds.
func compareFloats(i *ir.Instr) ir.Value {
	x, isLeftNumber := number(i.Operand(0))
	y, isRightNumber := number(i.Operand(1))
	if !isLeftNumber || !isRightNumber {
		return nil
	}
	relation := ir.FloatOEQ
	if x < y {
		relation = ir.FloatOLT
	} else if x > y {
		relation = ir.FloatOGT
	}
	return ir.Bool(i.Pred&relation != 0)
}
