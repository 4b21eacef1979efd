package known

import "github.com/heddle-ir/heddle/core/ir"

// Compare reports whether an icmp is sure to have one outcome, and which.
func (q Query) Compare(pred ir.Predicate, x, y ir.Value) (holds, isDecided bool) {
	if ir.IsConstant(x) && !ir.IsZero(y) {
		pred = Swapped(pred)
		x, y = y, x
	}
	if ir.Identical(x, y) {
		return HoldsForEqual(pred), true
	}
	r := Relate(q.Int(x), q.Int(y))
	if ir.IsZero(y) {
		r &^= below
		if q.isNonZero(x) {
			r &^= equal
		}
	}
	if holds, isDecided := r.Decides(pred); isDecided {
		return holds, true
	}
	// The bounds leave it open. What is left is how one is computed from the other, and the comparisons on the way.
	r &= q.ordered(x, y)
	tested, wanted := Tested(pred, x, y)
	if tested == nil {
		tested = x
	}
	q.eachComparison(tested, func(c comparison) {
		if !c.pred.IsFloat() {
			r &= q.following(c, x, y) & intervalImplies(c, pred, tested, wanted)
		}
	})
	return r.Decides(pred)
}

func (q Query) isNonZero(v ir.Value) bool {
	return q.At != nil && q.At.Block() != nil && NonZero(q.At.Func().Module().Layout(), v)
}

// intervalImplies returns a predicate's relation if a comparison keeps a value within the interval where that holds,
// and the opposite if it keeps it outside. Intervals can have holes, which bounds cannot.
func intervalImplies(c comparison, pred ir.Predicate, tested ir.Value, wanted Interval) Relation {
	switch v, r := Tested(c.pred, c.x, c.y); {
	case v != tested || wanted.Mask == 0:
	case wanted.Includes(r):
		return relations[pred]
	case wanted.Complement().Includes(r):
		return Always &^ relations[pred]
	}
	return Always
}

// following returns how x and y may stand if a comparison is true. From a < b, x <= a and b <= y follows x < y.
func (q Query) following(c comparison, x, y ir.Value) Relation {
	if c.x == y || c.y == x {
		c = comparison{pred: Swapped(c.pred), x: c.y, y: c.x}
	}
	switch {
	case c.x == x && ir.Identical(c.y, y):
		return relations[c.pred]
	case c.pred == ir.IntEQ || c.pred == ir.IntNE || c.x != x && c.y != y:
		return Always
	}
	isSigned := c.pred >= ir.IntSGT
	var follows bool
	switch c.pred {
	case ir.IntULT, ir.IntULE, ir.IntSLT, ir.IntSLE:
		follows = q.isAtMost(x, c.x, isSigned) && q.isAtMost(c.y, y, isSigned)
	default:
		follows = q.isAtMost(c.x, x, isSigned) && q.isAtMost(y, c.y, isSigned)
	}
	// The chain passes through the comparison's operands, which are not poison as it has an outcome.
	if follows {
		return relations[c.pred]
	}
	return Always
}

// ordered returns how x and y may stand, given how one is computed from the other.
func (q Query) ordered(x, y ir.Value) Relation {
	r := Always
	if ir.IsConstant(y) || !x.Type().Scalar().IsInt() {
		return r
	}
	if q.isAtMost(x, y, false) {
		r &^= above
	}
	if q.isAtMost(y, x, false) {
		r &^= below
	}
	if q.isAtMost(x, y, true) {
		r &^= greater
	}
	if q.isAtMost(y, x, true) {
		r &^= less
	}
	if q.differs(x, y) || q.differs(y, x) {
		r &^= equal
	}
	return r
}

// differs reports whether x is y changed by something other than zero, or is a remainder of a division by y.
func (q Query) differs(x, y ir.Value) bool {
	i, _ := x.(*ir.Instr)
	if i == nil {
		return false
	}
	switch i.Op {
	case ir.OpURem:
		return i.Operand(1) == y
	case ir.OpAdd, ir.OpXor, ir.OpSub:
		if i.Operand(0) == y {
			return q.Int(i.Operand(1)).Min > 0
		}
		return i.Op != ir.OpSub && i.Operand(1) == y && q.Int(i.Operand(0)).Min > 0
	}
	return false
}

// isAtMost reports whether x <= y because they are made from one value by steps that lower x and raise y.
func (q Query) isAtMost(x, y ir.Value, isSigned bool) bool {
	if x == y {
		return true
	}
	if q.depth >= maxAskDepth {
		return false
	}
	for _, larger := range q.bounds(x, isSigned, false) {
		if larger != nil && q.deeper().isAtMost(larger, y, isSigned) {
			return true
		}
	}
	for _, smaller := range q.bounds(y, isSigned, true) {
		if smaller != nil && q.deeper().isAtMost(x, smaller, isSigned) {
			return true
		}
	}
	return false
}

// bounds returns the operands that v is sure not to be below, if isFloor is set, and else those that it is not above.
func (q Query) bounds(v ir.Value, isSigned, isFloor bool) (operands [2]ir.Value) {
	i, _ := v.(*ir.Instr)
	switch {
	case i == nil:
		return operands
	case i.Op == ir.OpCall:
		return argumentBounds(i, isSigned, isFloor)
	case !i.Op.IsBinary():
		return operands
	case isSigned:
		return signedOperandBounds(i, isFloor)
	}
	return unsignedOperandBounds(i, isFloor)
}

func argumentBounds(call *ir.Instr, isSigned, isFloor bool) (operands [2]ir.Value) {
	switch name := IntrinsicName(call); {
	case name == "smax" && isSigned && isFloor, name == "smin" && isSigned && !isFloor,
		name == "umax" && !isSigned && isFloor, name == "umin" && !isSigned && !isFloor,
		name == "uadd.sat" && !isSigned && isFloor:
		return [2]ir.Value{call.Arg(0), call.Arg(1)}
	case name == "usub.sat" && !isSigned && !isFloor:
		return [2]ir.Value{call.Arg(0)}
	}
	return operands
}

// signedOperandBounds knows that a sum or a difference which does not wrap moves as the sign of its step says.
func signedOperandBounds(i *ir.Instr, isFloor bool) (operands [2]ir.Value) {
	if i.Op != ir.OpAdd && i.Op != ir.OpSub || !i.Flags.Has(ir.NoSignedWrap) {
		return operands
	}
	step := Query{depth: maxDepth - 1}.Int(i.Operand(1))
	needsPositive := isFloor == (i.Op == ir.OpAdd)
	if needsPositive && step.IsNonNegative() || !needsPositive && step.IsNegative() {
		operands[0] = i.Operand(0)
	}
	return operands
}

func unsignedOperandBounds(i *ir.Instr, isFloor bool) (operands [2]ir.Value) {
	first := [2]ir.Value{i.Operand(0)}
	both := [2]ir.Value{i.Operand(0), i.Operand(1)}
	isExact := i.Flags.Has(ir.NoUnsignedWrap)
	switch {
	case isFloor && (i.Op == ir.OpOr || i.Op == ir.OpAdd && isExact):
		return both
	case isFloor && i.Op == ir.OpShl && isExact:
		return first
	case isFloor:
	case i.Op == ir.OpAnd, i.Op == ir.OpURem:
		return both
	case i.Op == ir.OpLShr, i.Op == ir.OpUDiv, i.Op == ir.OpSub && isExact:
		return first
	}
	return operands
}
