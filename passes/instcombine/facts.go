package instcombine

import (
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
	"github.com/heddle-ir/heddle/passes/internal/rule"
)

// order gives an instruction the form that LLVM prefers: a constant goes on the right, and is compared strictly.
func (c *combiner) order(i *ir.Instr) result {
	o := fold.OperationOf(i)
	isComparison := i.Op == ir.OpICmp || i.Op == ir.OpFCmp
	if !isComparison && !o.Commutes() {
		return result{}
	}
	x, y := i.Operand(o.From), i.Operand(o.From+1)
	if ir.IsConstant(x) && !ir.IsConstant(y) && (i.Call == nil || len(i.Call.Attrs.Params) == 0) {
		i.SetOperand(o.From, y)
		i.SetOperand(o.From+1, x)
		if isComparison {
			i.Pred = known.Swapped(i.Pred)
		}
		return because(i, "a constant goes on the right")
	}
	if i.Op == ir.OpICmp && i.Pred != ir.IntEQ && known.HoldsForEqual(i.Pred) {
		if bound := rule.Neighbour(i.Pred, y); bound != nil {
			return because(c.Cmp(rule.OtherStrictness(i.Pred), x, bound), "a constant is compared strictly")
		}
	}
	return result{}
}

// byFacts uses what is known of an instruction's operands to choose a plainer one, or to add flags.
func (c *combiner) byFacts(i *ir.Instr) result {
	if i.NumOperands() == 0 || !known.IsTracked(i.Operand(0).Type()) {
		return result{}
	}
	switch i.Op {
	case ir.OpICmp:
		return c.plainerComparison(i)
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl, ir.OpOr, ir.OpXor:
		return c.arithmeticFacts(i)
	case ir.OpTrunc:
		return promise(i, c.Int(i.Operand(0)).Fits(i.Type().Scalar().Bits()))
	case ir.OpZExt:
		if c.Int(i.Operand(0)).IsNonNegative() {
			return promise(i, ir.NonNegative)
		}
	}
	return result{}
}

// promise adds flags that are sure to be kept, for later rules and passes to use.
func promise(i *ir.Instr, flags ir.Flags) result {
	if i.Flags.Has(flags) {
		return result{}
	}
	i.Flags |= flags
	return because(i, "what is known of its operands shows that it keeps that promise")
}

// arithmeticFacts makes a disjoint or of what has no carries, and marks what cannot wrap.
func (c *combiner) arithmeticFacts(i *ir.Instr) result {
	x, y := c.Int(i.Operand(0)), c.Int(i.Operand(1))
	isDisjoint := x.Zeros|y.Zeros == x.Mask()
	switch {
	case isDisjoint && i.Op == ir.OpOr:
		return promise(i, ir.Disjoint)
	case isDisjoint && (i.Op == ir.OpAdd || i.Op == ir.OpXor):
		or := c.Binary(ir.OpOr, i.Operand(0), i.Operand(1)).With(ir.Disjoint)
		return because(or, "the operands have no bit in common")
	case i.Op == ir.OpOr, i.Op == ir.OpXor:
		return result{}
	}
	flags := known.NoWrap(i.Op, x, y)
	staysNonNegative := i.Flags.Has(ir.NoSignedWrap) && x.IsNonNegative() && y.IsNonNegative()
	if staysNonNegative && (i.Op == ir.OpAdd || i.Op == ir.OpMul) {
		flags |= ir.NoUnsignedWrap
	}
	return promise(i, flags)
}

// plainerComparison replaces an order by the plainest test for the same values, or a signed one by an unsigned one.
func (c *combiner) plainerComparison(i *ir.Instr) result {
	x, y := i.Operand(0), i.Operand(1)
	if isEquality(i.Pred) {
		return result{}
	}
	if tested, r := known.Tested(i.Pred, x, y); tested != nil {
		pred, bound, offset := testOf(r)
		n, _ := known.Number(y)
		if offset == 0 && (tested != x || pred != i.Pred || bound != n) {
			return because(c.Cmp(pred, tested, fold.Int(x.Type(), int64(bound))), "that tests for the same values")
		}
	}
	left, right := c.Int(x), c.Int(y)
	if isSigned(i.Pred) && left.IsNonNegative() && right.IsNonNegative() {
		return because(c.Cmp(asUnsigned(i.Pred), x, y), "neither operand is negative")
	}
	return result{}
}

// The predicates of icmp are the two equalities, the four unsigned orders, and the same four as signed.
const signedOffset = ir.IntSGT - ir.IntUGT

func isEquality(pred ir.Predicate) bool { return pred == ir.IntEQ || pred == ir.IntNE }

func isSigned(pred ir.Predicate) bool { return pred >= ir.IntSGT }

// asSigned returns the signed form of an unsigned order, and an equality as it is.
func asSigned(pred ir.Predicate) ir.Predicate {
	if isEquality(pred) {
		return pred
	}
	return pred + signedOffset
}

// asUnsigned returns the unsigned form of a signed order.
func asUnsigned(pred ir.Predicate) ir.Predicate { return pred - signedOffset }

// testOf returns the plainest comparison that is true in just an interval: x + offset with a bound.
func testOf(r known.Interval) (pred ir.Predicate, bound, offset uint64) {
	least := r.Mask>>1 + 1 // as signed
	after := (r.Last() + 1) & r.Mask
	before := (r.First - 1) & r.Mask
	switch {
	case r.Span == 0:
		return ir.IntEQ, r.First, 0
	case r.Span == r.Mask-1:
		return ir.IntNE, after, 0
	case r.First == least:
		return ir.IntSLT, after, 0
	case after == least:
		return ir.IntSGT, before, 0
	case r.First == 0:
		return ir.IntULT, after, 0
	case after == 0:
		return ir.IntUGT, before, 0
	}
	return ir.IntULT, r.Span + 1, -r.First & r.Mask
}
