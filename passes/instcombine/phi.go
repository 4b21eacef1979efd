package instcombine

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// maxCycle is the most instructions of a dead cycle.
const maxCycle = 4

// phi removes one that is useless or repeats what is there, or else moves out of it what all its entries do.
func (c *combiner) phi(phi *ir.Instr) result {
	if phi.NumOperands() < 4 || phi.NumOperands() > 2*maxEntries {
		return result{}
	}
	if isDeadCycle(phi) {
		return because(ir.Poison(phi.Type()), "only its own next value depends on it")
	}
	if twin := earlierTwin(phi); twin != nil {
		return because(twin, "that phi has the same entries")
	}
	if condition := c.repeatedCondition(phi); condition != nil {
		return because(condition, "it only tells which way the branch on that went")
	}
	return because(c.afterPhi(phi), "every entry does the same, which can be done once")
}

// isDeadCycle reports whether the only use of a phi leads, through a few instructions without effects, back to it.
func isDeadCycle(phi *ir.Instr) bool {
	user := onlyUser(phi)
	for range maxCycle {
		if user == nil || user == phi || user.Op != ir.OpPhi && (!user.Op.IsBinary() || isDivision(user.Op)) {
			break
		}
		user = onlyUser(user)
	}
	return user == phi
}

// earlierTwin returns a phi with the same entries that stands shortly before one, or nil.
func earlierTwin(phi *ir.Instr) ir.Value {
	other := phi.Prev()
	for range maxEntries {
		if other == nil {
			break
		}
		isSame := other.Type() == phi.Type() && other.Flags == phi.Flags
		for n := 0; isSame && n < phi.NumOperands(); n++ {
			isSame = other.Operand(n) == phi.Operand(n)
		}
		if isSame {
			return other
		}
		other = other.Prev()
	}
	return nil
}

// repeatedCondition returns the condition of the branch above a phi, if the phi is true just where that was.
func (c *combiner) repeatedCondition(phi *ir.Instr) ir.Value {
	top := c.Dom.Idom(phi.Block())
	if phi.Type() != ir.I1 || top == nil || top.Terminator().Op != ir.OpBr || top.Terminator().NumOperands() != 3 {
		return nil
	}
	branch := top.Terminator()
	for v, from := range phi.Incoming() {
		side := slices.Index([]ir.Value{ir.Bool(true), ir.Bool(false)}, v)
		if side < 0 || branch.Operand(1) == branch.Operand(2) {
			return nil
		}
		taken := branch.Operand(1 + side).(*ir.Block)
		isDirect := from == top && taken == phi.Block()
		if !isDirect && !c.Dom.EdgeDominates(top, taken, from) {
			return nil
		}
	}
	return branch.Operand(0)
}

// afterPhi turns phi(a + 1, b + 1) into phi(a, b) + 1, and likewise for extensions and comparisons with a constant.
func (c *combiner) afterPhi(phi *ir.Instr) ir.Value {
	first, _ := phi.Operand(0).(*ir.Instr)
	place := phi.Block().FirstNonPhi()
	if first == nil || place.Op.IsPad() {
		return nil
	}
	isExtension := first.Op == ir.OpZExt || first.Op == ir.OpSExt || first.Op == ir.OpFPExt
	hasConstant := (first.Op.IsBinary() || first.Op == ir.OpICmp) && ir.IsConstant(first.Operand(1))
	if !isExtension && !hasConstant {
		return nil
	}
	flags := first.Flags
	var entries []ir.Value
	for v, from := range phi.Incoming() {
		i := soleUse(v, first.Op)
		if i == nil || i.Pred != first.Pred || i.Operand(0).Type() != first.Operand(0).Type() ||
			ir.IsConstant(i.Operand(0)) || hasConstant && i.Operand(1) != first.Operand(1) ||
			c.Dom.Dominates(phi.Block(), from) {
			return nil
		}
		flags &= i.Flags
		entries = append(entries, i.Operand(0), from)
	}
	joined := c.Insert(ir.NewInstr(ir.OpPhi, first.Operand(0).Type(), entries...))
	once := c.beside(place).Insert(copyWith(first, 0, joined)).Named(phi.Name())
	once.Flags = flags
	once.Metadata = nil
	c.work.Add(once)
	return once
}
