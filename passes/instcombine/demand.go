package instcombine

import (
	"math/bits"

	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
)

// maxDemand is how many instructions deep a demand is passed on.
const maxDemand = 4

// byDemand removes work from an instruction's operands that affects only bits which it does not look at.
func (c *combiner) byDemand(i *ir.Instr) result {
	switch i.Op {
	case ir.OpAnd, ir.OpOr, ir.OpShl, ir.OpLShr, ir.OpAShr, ir.OpTrunc:
		// The instruction's own flags look at every bit, and are worth more than what might be saved.
		isPromised := i.Flags&^ir.Disjoint != 0
		if !isPromised && known.IsTracked(i.Type()) && c.relieve(i, known.Any(i.Type()).Mask(), 0) {
			return because(i, "some bits are never looked at")
		}
	}
	return result{}
}

// demandOn returns the bits of an operand on which some bits of the result depend.
func (c *combiner) demandOn(i *ir.Instr, operand int, demanded uint64) uint64 {
	k := known.Any(i.Operand(operand).Type())
	all := k.Mask()
	switch i.Op {
	case ir.OpAnd, ir.OpOr:
		// Only a constant may excuse the other operand. Two that excused each other could both change.
		switch n, isNumber := known.Number(i.Operand(1)); {
		case !isNumber || operand == 1:
			return demanded
		case i.Op == ir.OpAnd:
			return demanded & n
		default:
			return demanded &^ n
		}
	case ir.OpXor, ir.OpTrunc, ir.OpZExt:
		return demanded & all
	case ir.OpAdd, ir.OpSub, ir.OpMul: // Carries go only upwards.
		return all & (1<<bits.Len64(demanded) - 1)
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		switch by, isNumber := known.Number(i.Operand(1)); {
		case operand == 1 || !isNumber || by >= uint64(k.Width):
		case i.Op == ir.OpShl:
			return demanded >> by
		case i.Op == ir.OpLShr || demanded&^(all>>by) == 0:
			return demanded << by & all
		default: // Some of the bits are copies of the sign.
			sign := all &^ (all >> 1)
			return demanded<<by&all | sign
		}
	}
	return all
}

// relieve simplifies an operand of an instruction of which only some bits are demanded, and reports whether it did.
// The other bits may then change, so the instruction loses its flags.
func (c *combiner) relieve(i *ir.Instr, demanded uint64, depth int) (changed bool) {
	for n, operand := range i.Operands() {
		if !known.IsTracked(operand.Type()) {
			continue
		}
		needed := c.demandOn(i, n, demanded)
		if needed == known.Any(operand.Type()).Mask() {
			continue
		}
		if c.relieveOperand(i, n, needed, depth) {
			i.Flags = 0
			c.work.Add(i)
			return true
		}
	}
	return false
}

// relieveOperand puts a lighter value in the place of an operand. Failing that, it passes the demand on to the
// instruction that computes the operand, if nothing else uses that.
func (c *combiner) relieveOperand(i *ir.Instr, n int, needed uint64, depth int) (changed bool) {
	operand := i.Operand(n)
	if simpler := c.lighter(i, operand, needed); simpler != nil {
		c.setOperand(i, n, simpler)
		c.work.Add(simpler)
		return true
	}
	inner, isInstr := operand.(*ir.Instr)
	if !isInstr || depth == maxDemand || inner.Op == ir.OpPhi || ir.OnlyUser(inner) == nil {
		return false
	}
	return c.relieve(inner, needed, depth+1)
}

// lighter returns a simpler value that has the needed bits of an operand, or nil.
func (c *combiner) lighter(user *ir.Instr, v ir.Value, needed uint64) ir.Value {
	if n, isNumber := known.Number(v); isNumber {
		// A mask sheds the bits that do not matter. A "not" keeps its form.
		isNot := user.Op == ir.OpXor && n&needed == needed
		isBitwise := user.Op == ir.OpAnd || user.Op == ir.OpOr || user.Op == ir.OpXor
		if !isBitwise || isNot || n&^needed == 0 {
			return nil
		}
		return fold.Int(v.Type(), int64(n&needed))
	}
	i, _ := v.(*ir.Instr)
	if i == nil || !i.Op.IsBinary() && i.Op != ir.OpSExt {
		return nil
	}
	if i.Op == ir.OpSExt {
		if onlyUser(i) == nil || needed > known.Any(i.Operand(0).Type()).Mask() {
			return nil
		}
		return c.beside(i).Cast(ir.OpZExt, i.Operand(0), i.Type())
	}
	for kept := range 2 {
		if c.leavesBits(i, kept, needed) {
			return i.Operand(kept)
		}
	}
	by, isNumber := known.Number(i.Operand(i.NumOperands() - 1))
	if i.Op == ir.OpAShr && isNumber && onlyUser(i) != nil && needed&^(known.Any(i.Type()).Mask()>>by) == 0 {
		return c.beside(i).Binary(ir.OpLShr, i.Operand(0), i.Operand(1))
	}
	return nil
}

// leavesBits reports whether a binary operation passes some bits of an operand on as they are.
func (c *combiner) leavesBits(i *ir.Instr, kept int, needed uint64) bool {
	switch i.Op {
	case ir.OpAnd:
		return needed&^c.Int(i.Operand(1-kept)).Ones == 0
	case ir.OpOr, ir.OpXor:
		return needed&^c.Int(i.Operand(1-kept)).Zeros == 0
	case ir.OpAdd, ir.OpSub:
		return (i.Op == ir.OpAdd || kept == 0) && c.Int(i.Operand(1-kept)).TrailingZeros() >= bits.Len64(needed)
	}
	return false
}
