package known

import (
	"math"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
)

// An interval is the integers from first to first+span, wrapping around within
// a mask. Wider integers than 64 bits have none.
type interval struct{ first, span, mask uint64 }

func hasIntervals(t *ir.Type) bool { return t.IsInt() && t.Bits() <= 64 }

func maskOf(t *ir.Type) uint64 { return math.MaxUint64 >> (64 - t.Bits()) }

func intervalOf(r ir.IntRange) interval {
	mask := maskOf(r.Lo.Type())
	return interval{r.Lo.Uint64(), (r.Hi.Uint64() - r.Lo.Uint64() - 1) & mask, mask}
}

func (r interval) contains(n uint64) bool { return (n-r.first)&r.mask <= r.span }

func (r interval) includes(inner interval) bool {
	return inner.span <= r.span && (inner.first-r.first)&r.mask <= r.span-inner.span
}

// attrOf returns an attribute of a parameter or of a call's result.
func attrOf(v ir.Value, kind ir.AttrKind) (ir.Attr, bool) {
	switch v := v.(type) {
	case *ir.Param:
		return v.Attrs().Get(kind)
	case *ir.Instr:
		if v.Call != nil {
			return effect.ResultAttr(v, kind)
		}
	}
	return ir.Attr{}, false
}

// declaredRange returns what a range attribute, or !range with one pair, says of v.
func declaredRange(v ir.Value) (interval, bool) {
	if !hasIntervals(v.Type()) {
		return interval{}, false
	}
	if attr, ok := attrOf(v, ir.AttrRange); ok {
		return intervalOf(attr.Ranges[0]), true
	}
	if i, ok := v.(*ir.Instr); ok {
		if node := i.Metadata.Get("range"); node != nil && len(node.Operands) == 2 {
			lo, isLow := ir.ValueOf(node.Operands[0]).(ir.ConstInt)
			hi, isHigh := ir.ValueOf(node.Operands[1]).(ir.ConstInt)
			if isLow && isHigh {
				return intervalOf(ir.IntRange{Lo: lo, Hi: hi}), true
			}
		}
	}
	return interval{}, false
}

// InRange reports whether an integer, or each lane of a constant vector, is sure to lie in a range.
func InRange(v ir.Value, r ir.IntRange) bool {
	return hasIntervals(r.Lo.Type()) && r.Lo != r.Hi && within(v, intervalOf(r), 0)
}

func within(v ir.Value, r interval, depth int) bool {
	if c, ok := v.(ir.Constant); ok {
		return everyLane(c, func(lane ir.Constant) bool {
			n, isLiteral := lane.(ir.ConstInt)
			return isLiteral && r.contains(n.Uint64())
		})
	}
	if depth == maxDepth {
		return false
	}
	if declared, ok := declaredRange(v); ok && r.includes(declared) {
		return true
	}
	i, _ := v.(*ir.Instr)
	if i == nil || !i.Type().IsInt() {
		return false
	}
	if i.Op == ir.OpSelect {
		return within(i.Operand(1), r, depth+1) && within(i.Operand(2), r, depth+1)
	}
	return r.includes(bounds(i))
}

// Decides reports whether an icmp of v with a constant comes out alike for all that v can be, and how.
func Decides(pred ir.Predicate, v ir.Value, c ir.ConstInt) (holds, isDecided bool) {
	if !hasIntervals(c.Type()) {
		return false, false
	}
	for _, holds := range []bool{true, false} {
		r, isPossible := satisfying(pred, c)
		if !isPossible {
			return !holds, true
		}
		if within(v, r, 0) {
			return holds, true
		}
		pred = Inverse(pred)
	}
	return false, false
}

// satisfying returns the integers that stand in a relation to a constant, if there are any.
func satisfying(pred ir.Predicate, c ir.ConstInt) (r interval, isPossible bool) {
	relation, n, mask := relations[pred], c.Uint64(), maskOf(c.Type())
	var least, strict uint64
	if relation.signed {
		least = mask>>1 + 1
	}
	if !relation.equal {
		strict = 1
	}
	switch below := (n - least) & mask; {
	case pred == ir.IntEQ:
		return interval{n, 0, mask}, true
	case pred == ir.IntNE:
		return interval{n + 1, mask - 1, mask}, true
	case relation.less:
		return interval{least, below - strict, mask}, below >= strict
	default:
		return interval{n + strict, mask - below - strict, mask}, mask-below >= strict
	}
}

// FitsMask reports whether v has no bit outside a mask of low bits.
func FitsMask(v ir.Value, mask ir.ConstInt) bool {
	n := mask.Uint64()
	return hasIntervals(v.Type()) && n&(n+1) == 0 && within(v, interval{0, n, maskOf(v.Type())}, 0)
}

// bounds returns the values that an instruction can give, whatever its first operand is.
func bounds(i *ir.Instr) interval {
	mask := maskOf(i.Type())
	if effect.IsIntrinsic(i, "ctpop", "ctlz", "cttz") {
		return interval{0, uint64(i.Type().Bits()), mask}
	}
	var n uint64
	switch {
	case i.Op == ir.OpZExt:
		return interval{0, maskOf(i.Operand(0).Type()), mask}
	case i.Op == ir.OpSExt:
		narrow := maskOf(i.Operand(0).Type())
		return interval{^(narrow >> 1) & mask, narrow, mask}
	case i.Op.IsBinary():
		operand, _ := i.Operand(1).(ir.ConstInt)
		n = operand.Uint64()
	}
	switch {
	case n == 0:
	case i.Op == ir.OpAnd:
		return interval{0, n, mask}
	case i.Op == ir.OpOr, i.Op == ir.OpAdd && i.Flags.Has(ir.NoUnsignedWrap):
		return interval{n, mask - n, mask}
	case i.Op == ir.OpLShr:
		return interval{0, mask >> n, mask}
	case i.Op == ir.OpUDiv:
		return interval{0, mask / n, mask}
	case i.Op == ir.OpURem:
		return interval{0, n - 1, mask}
	}
	return interval{0, mask, mask}
}

// everyLane tests a scalar, or each lane of a vector. Lanes that are not known fail.
func everyLane(c ir.Constant, holds func(ir.Constant) bool) bool {
	if !c.Type().IsVector() {
		return holds(c)
	}
	lanes := uint64(1)
	if _, differ := c.(*ir.ConstAggregate); differ {
		lanes = c.Type().Len()
	}
	for n := range lanes {
		if lane := ir.Element(c, n); lane == nil || !holds(lane) {
			return false
		}
	}
	return true
}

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
	x, possible := c.Float64(), uint64(classPositive)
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
