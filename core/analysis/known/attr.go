package known

import (
	"math"

	"github.com/heddle-ir/heddle/core/ir"
)

// Alignment returns the alignment in bytes that a pointer is declared to have.
func Alignment(layout *ir.Layout, v ir.Value) uint64 {
	if attr, ok := attrOf(v, ir.AttrAlign); ok {
		return attr.Int
	}
	switch v := v.(type) {
	case ir.ConstZero:
		return math.MaxUint64
	case *ir.Variable:
		if v.Align == 0 && layout.IsSized(v.ValueType) {
			return layout.Align(v.ValueType)
		}
		return max(v.Align, 1)
	case *ir.Instr:
		if v.Op == ir.OpAlloca {
			return v.Align
		}
		if node := v.Metadata.Get("align"); node != nil && len(node.Operands) == 1 {
			bytes, _ := ir.ValueOf(node.Operands[0]).(ir.ConstInt)
			return bytes.Uint64()
		}
	}
	return 1
}

// The classes of floating-point numbers, as nofpclass counts them.
const (
	// Its ten bits, from the lowest: signalling and quiet NaN; negative infinity, normal, subnormal and zero; and
	// positive zero, subnormal, normal and infinity.
	classNaN      = 0x003
	classInfinity = 0x204
	classNegative = 0x03c
	classPositive = 0x3c0
	classZero     = 0x060
)

// AvoidsClasses reports whether a float is sure to be in none of the classes of a nofpclass mask.
func AvoidsClasses(v ir.Value, classes uint64) bool {
	c, isConstant := v.(ir.ConstFloat)
	if !isConstant {
		attr, _ := attrOf(v, ir.AttrNoFPClass)
		return classes&^attr.Int == 0
	}
	x := c.Float64()
	possible := uint64(classPositive)
	if math.Signbit(x) {
		possible = classNegative
	}
	switch {
	case math.IsNaN(x):
		possible = classNaN
	case c.Type().Bits() > 64: // The double may have overflowed or underflowed.
	case math.IsInf(x, 0):
		possible &= classInfinity
	case x == 0:
		possible &= classZero
	default:
		possible &^= classInfinity | classZero
	}
	return classes&possible == 0
}
