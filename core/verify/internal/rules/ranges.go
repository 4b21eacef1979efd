package rules

import "github.com/heddle-ir/heddle/core/ir"

// contains reports whether n lies in a range, which may wrap around.
func contains(r ir.IntRange, n ir.ConstInt) bool {
	lo, hi, value := r.Lo.Unsigned(), r.Hi.Unsigned(), n.Unsigned()
	aboveLo, belowHi := value.Cmp(lo) >= 0, value.Cmp(hi) < 0
	if lo.Cmp(hi) <= 0 {
		return aboveLo && belowHi
	}
	return aboveLo || belowHi
}

// areApart reports whether two ranges neither overlap nor touch.
func areApart(a, b ir.IntRange) bool {
	return !contains(a, b.Lo) && !contains(b, a.Lo) && a.Hi != b.Lo && b.Hi != a.Lo
}

// ranges checks a node that lists the bounds of ranges of a type: low, high, low, high and so on. Where it
// allows the full range, that is written -1, -1.
func (c *checker) ranges(n *ir.MDNode, t *ir.Type, allowsFull bool) {
	bounds := n.Operands
	isBound := func(md ir.Metadata) bool { return isIntOf(ir.ValueOf(md), t) }
	arePairs := len(bounds) > 0 && len(bounds)%2 == 0 && all(bounds, isBound)
	if !c.requireOf(n, arePairs, "this must hold one or more pairs of integers of type '%s'", t) {
		return
	}
	var first, previous ir.IntRange
	for i := 0; i < len(bounds); i += 2 {
		var r ir.IntRange
		r.Lo, _ = intOf(bounds[i])
		r.Hi, _ = intOf(bounds[i+1])
		c.requireOf(n, r.Lo != r.Hi || allowsFull && r.Lo == ir.Int(t, -1),
			"a range cannot start and end at %v", ir.ValueOf(bounds[i]))
		if i == 0 {
			first = r
		} else {
			rises := r.Lo.Signed().Cmp(previous.Lo.Signed()) > 0
			isLast := i+2 == len(bounds) // which may wrap around to the first
			c.requireOf(n, rises && areApart(r, previous) && (!isLast || areApart(r, first)),
				"ranges must rise, and must neither overlap nor touch")
		}
		previous = r
	}
}
