package known

import (
	"math"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
)

// An interval is the integers from first to first+span, wrapping around within a mask. Wider integers than 64 bits
// have none. Counting from first makes one unsigned comparison serve for ranges that wrap and ranges that do not.
type interval struct{ first, span, mask uint64 }

func hasIntervals(t *ir.Type) bool { return t.IsInt() && t.Bits() <= 64 }

func maskOf(t *ir.Type) uint64 { return math.MaxUint64 >> (64 - t.Bits()) }

func intervalOf(r ir.IntRange) interval {
	mask := maskOf(r.Lo.Type())
	return interval{first: r.Lo.Uint64(), span: (r.Hi.Uint64() - r.Lo.Uint64() - 1) & mask, mask: mask}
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

// within reports whether v is sure to lie in an interval.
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
	// Try to prove the predicate, and then its inverse.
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
	relation := relations[pred]
	n := c.Uint64()
	mask := maskOf(c.Type())
	// least is the lowest integer in the predicate's order, and strict is 1 if the constant itself is left out.
	var least, strict uint64
	if relation.signed {
		least = mask>>1 + 1
	}
	if !relation.equal {
		strict = 1
	}
	below := (n - least) & mask // how many integers are less than the constant
	switch {
	case pred == ir.IntEQ:
		return interval{first: n, mask: mask}, true
	case pred == ir.IntNE:
		return interval{first: n + 1, span: mask - 1, mask: mask}, true
	case relation.less:
		return interval{first: least, span: below - strict, mask: mask}, below >= strict
	default:
		return interval{first: n + strict, span: mask - below - strict, mask: mask}, mask-below >= strict
	}
}

// FitsMask reports whether v has no bit outside a mask of low bits.
func FitsMask(v ir.Value, mask ir.ConstInt) bool {
	n := mask.Uint64()
	return hasIntervals(v.Type()) && n&(n+1) == 0 && within(v, interval{span: n, mask: maskOf(v.Type())}, 0)
}

// bounds returns the values that an instruction can give, whatever its first operand is.
func bounds(i *ir.Instr) interval {
	mask := maskOf(i.Type())
	if effect.IsIntrinsic(i, "ctpop", "ctlz", "cttz") {
		return interval{span: uint64(i.Type().Bits()), mask: mask}
	}
	var n uint64 // the second operand, if that is a constant
	switch {
	case i.Op == ir.OpZExt:
		return interval{span: maskOf(i.Operand(0).Type()), mask: mask}
	case i.Op == ir.OpSExt:
		narrow := maskOf(i.Operand(0).Type())
		return interval{first: ^(narrow >> 1) & mask, span: narrow, mask: mask}
	case i.Op.IsBinary():
		operand, _ := i.Operand(1).(ir.ConstInt)
		n = operand.Uint64()
	}
	switch {
	case n == 0:
	case i.Op == ir.OpAnd:
		return interval{span: n, mask: mask}
	case i.Op == ir.OpOr, i.Op == ir.OpAdd && i.Flags.Has(ir.NoUnsignedWrap):
		return interval{first: n, span: mask - n, mask: mask}
	case i.Op == ir.OpLShr:
		return interval{span: mask >> n, mask: mask}
	case i.Op == ir.OpUDiv:
		return interval{span: mask / n, mask: mask}
	case i.Op == ir.OpURem:
		return interval{span: n - 1, mask: mask}
	}
	return interval{span: mask, mask: mask}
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
