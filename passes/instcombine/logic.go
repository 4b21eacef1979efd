package instcombine

import (
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
	"github.com/heddle-ir/heddle/passes/internal/simplify"
)

// negated returns x if v is the negation of a truth value x, and else nil.
func negated(v ir.Value) ir.Value {
	not := ir.MadeBy(v, ir.OpXor)
	if not == nil || v.Type().Scalar() != ir.I1 || !ir.Identical(not.Operand(1), fold.Bool(v.Type(), true)) {
		return nil
	}
	return not.Operand(0)
}

// logic simplifies a select, and a "not", an "and" or an "or" of truth values.
func (c *combiner) logic(i *ir.Instr) result {
	if inner := negated(i); inner != nil {
		return c.negation(inner)
	}
	op, x, y := known.Junction(i)
	if op == 0 {
		return c.underCondition(i)
	}
	if merged := c.mergedComparison(op, x, y); merged != nil {
		return because(merged, "the two comparisons are one")
	}
	if i.Op == ir.OpSelect && isPoisonOnlyWith(y, x, 0) {
		return because(c.Binary(op, x, y), "the second condition is poison only if the first is")
	}
	return result{}
}

func (c *combiner) opposite(cmp *ir.Instr) *ir.Instr {
	return c.Cmp(known.Inverse(cmp.Pred), cmp.Operand(0), cmp.Operand(1)).With(cmp.Flags)
}

// negation pushes a "not" into the comparisons under it.
func (c *combiner) negation(v ir.Value) result {
	const reason = "the opposite comparison needs no negation"
	if cmp := soleUse(v, ir.OpICmp, ir.OpFCmp); cmp != nil {
		return because(c.opposite(cmp), reason)
	}
	junction := soleUse(v, ir.OpAnd, ir.OpOr)
	if junction == nil {
		return result{}
	}
	x, y := soleUse(junction.Operand(0), ir.OpICmp), soleUse(junction.Operand(1), ir.OpICmp)
	if x == nil || y == nil {
		return result{}
	}
	dual := ir.OpAnd // by De Morgan's laws
	if junction.Op == ir.OpAnd {
		dual = ir.OpOr
	}
	return because(c.Binary(dual, c.opposite(x), c.opposite(y)), reason)
}

// mergedComparison returns one comparison for two that are about the same operands, or about one value and constants,
// or nil. It looks only at what the first looks at, so it serves for a junction that is written as a select too.
func (c *combiner) mergedComparison(op ir.Opcode, x, y ir.Value) ir.Value {
	first, second := ir.MadeBy(x, ir.OpICmp, ir.OpFCmp), ir.MadeBy(y, ir.OpICmp, ir.OpFCmp)
	if first == nil || second == nil || first.Op != second.Op {
		return nil
	}
	a, b := first.Operand(0), first.Operand(1)
	pred := second.Pred
	switch {
	case second.Operand(0) == a && second.Operand(1) == b:
	case second.Operand(0) == b && second.Operand(1) == a:
		pred = known.Swapped(pred)
	case first.Op == ir.OpICmp:
		return c.mergedRanges(op, first, second)
	default:
		return nil
	}
	if first.Op == ir.OpFCmp {
		return c.Cmp(join(op, first.Pred, pred), a, b)
	}
	if pred, exists := join(op, known.RelationOf(first.Pred), known.RelationOf(pred)).Predicate(); exists {
		return c.Cmp(pred, a, b)
	}
	return nil
}

// join returns the intersection or the union of two sets of cases.
func join[Set ~uint8](op ir.Opcode, x, y Set) Set {
	if op == ir.OpAnd {
		return x & y
	}
	return x | y
}

// mergedRanges returns one comparison for two that test a value for intervals, if together they make an interval.
func (c *combiner) mergedRanges(op ir.Opcode, first, second *ir.Instr) ir.Value {
	v, a := known.Tested(first.Pred, first.Operand(0), first.Operand(1))
	other, b := known.Tested(second.Pred, second.Operand(0), second.Operand(1))
	if v == nil || v != other {
		return nil
	}
	if op == ir.OpAnd { // Both hold where neither fails.
		a, b = a.Complement(), b.Complement()
	}
	r, isInterval := a.Union(b)
	switch {
	case !isInterval:
		return nil
	case r.IsFull():
		return fold.Bool(first.Type(), op == ir.OpOr)
	case op == ir.OpAnd:
		r = r.Complement()
	}
	pred, bound, offset := testOf(r)
	if offset != 0 {
		if onlyUser(first) == nil && onlyUser(second) == nil {
			return nil
		}
		v = c.Binary(ir.OpAdd, v, fold.Int(v.Type(), int64(offset)))
	}
	return c.Cmp(pred, v, fold.Int(v.Type(), int64(bound)))
}

// maxPoisonDepth is how many instructions deep poison is followed.
const maxPoisonDepth = 3

// isPoisonOnlyWith reports whether v can be poison only if another value is.
func isPoisonOnlyWith(v, other ir.Value, depth int) bool {
	if poisons(v, other, 0) || known.Undefined(v) == nil {
		return true
	}
	i, _ := v.(*ir.Instr)
	if i == nil || depth == maxPoisonDepth || known.CanCreatePoison(i) || !fold.OperationOf(i).IsLanewise() {
		return false
	}
	for _, operand := range i.Operands() {
		if !isPoisonOnlyWith(operand, other, depth+1) {
			return false
		}
	}
	return true
}

// poisons reports whether the poison of v is sure to reach another value, in the same lane.
func poisons(v, other ir.Value, depth int) bool {
	i, _ := other.(*ir.Instr)
	if v == other || i == nil || depth == maxPoisonDepth {
		return v == other
	}
	o := fold.OperationOf(i)
	for n := o.From; n < o.To && o.IsLanewise(); n++ {
		if o.SpreadsPoison(n-o.From) && poisons(v, i.Operand(n), depth+1) {
			return true
		}
	}
	return false
}

// underCondition simplifies the operand that a select chooses when some value equals a constant.
func (c *combiner) underCondition(i *ir.Instr) result {
	cmp := ir.MadeBy(i.Operand(0), ir.OpICmp)
	if i.Op != ir.OpSelect || cmp == nil || !isEquality(cmp.Pred) {
		return result{}
	}
	x := cmp.Operand(0)
	constant, isLiteral := cmp.Operand(1).(ir.ConstInt)
	chosen := 1 // the operand of the select for when x is the constant
	if cmp.Pred == ir.IntNE {
		chosen = 2
	}
	arm, _ := i.Operand(chosen).(*ir.Instr)
	if !isLiteral || arm == nil || !arm.Op.IsBinary() || !arm.Type().IsInt() {
		return result{}
	}
	for n, operand := range arm.Operands() {
		if operand != x {
			continue
		}
		if simpler := simplify.With(arm, n, constant); simpler != nil {
			c.setOperand(i, chosen, simpler)
			return because(i, "the condition tells the value of an operand where that is chosen")
		}
	}
	return result{}
}

// branch swaps the targets of a branch on a negation.
func (c *combiner) branch(i *ir.Instr) result {
	if i.NumOperands() != 3 || negated(i.Operand(0)) == nil || i.Metadata.Get("prof") != nil {
		return result{}
	}
	then, otherwise := i.Operand(1), i.Operand(2)
	c.setOperand(i, 0, negated(i.Operand(0)))
	i.SetOperand(1, otherwise)
	i.SetOperand(2, then)
	return because(i, "swapping the targets saves the negation")
}
