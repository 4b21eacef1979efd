package simplifycfg

import (
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/simplify"
)

// maxThreaded is the most instructions that are copied to spare a branch.
const maxThreaded = 10

// thread gives the predecessors for which a block's branch has a known outcome a copy of the block that jumps on.
func (s *simplifier) thread(b *ir.Block) bool {
	branch := b.Last()
	if !cfgedit.IsConditional(branch) || !hasSeveralPredecessors(b) {
		return false
	}
	if !s.mayPass(b) || !isSelfContained(b, maxThreaded) {
		return false
	}
	var chosen []*ir.Block
	var target *ir.Block
	for _, pred := range cfgedit.Predecessors(b) {
		holds, isKnown := outcomeFrom(pred, b)
		if isKnown && cfgedit.CanSplit(b, pred) && (target == nil || target == cfgedit.Target(branch, holds)) {
			target = cfgedit.Target(branch, holds)
			chosen = append(chosen, pred)
		}
	}
	if target == nil {
		return false
	}
	s.Remarkf(s.at(branch), "%s goes on to %s through a copy of %s: coming from there, the condition is known",
		chosen[0], target, b)
	edge := s.adopt(cfgedit.Split(b, cfgedit.Suffixed(target.Name(), ".critedge"), chosen...), b)
	copies := cfgedit.Copies{}
	for phi := range b.Phis() {
		copies[phi] = phi.IncomingFrom(edge)
	}
	jump := edge.Last()
	var folded []ir.Value
	for i := b.FirstNonPhi(); i != branch; i = i.Next() {
		copied := copies.Instr(i, ir.Before(jump)).Named(cfgedit.Suffixed(i.Name(), ".c"))
		if v := simplify.Instr(copied, nil); v != nil {
			copies[i] = v
			folded = append(folded, copied)
		}
	}
	made := builderAt(jump).Br(target)
	cfgedit.Inherit(made, branch, "llvm.loop")
	s.replaceTerminator(jump, made, func(phi *ir.Instr) ir.Value { return copies.Of(phi.IncomingFrom(b)) })
	for _, v := range folded {
		s.eraseIfDead(v)
	}
	if !hasPredecessor(b) {
		cfgedit.EraseFrom(b.First())
	}
	return true
}

// outcomeFrom returns the outcome of a block's branch for those who come from a predecessor, if that is known.
func outcomeFrom(pred, b *ir.Block) (holds, isKnown bool) {
	condition := b.Last().Operand(0)
	if i, isInstr := condition.(*ir.Instr); isInstr && i.Block() == b {
		if i.Op == ir.OpICmp {
			return comparisonFrom(pred, i)
		}
		outcome, isKnown := i.IncomingFrom(pred).(ir.ConstInt) // Only a phi has such an entry.
		return outcome == ir.Bool(true), isKnown
	}
	earlier := pred.Last()
	if cfgedit.IsConditional(earlier) && earlier.Operand(0) == condition && onlySuccessor(earlier) == nil {
		return earlier.Operand(1) == b, true
	}
	return false, false
}

// comparisonFrom is [outcomeFrom] for a comparison of a phi with a constant, as where a function that was inlined
// returns a status.
func comparisonFrom(pred *ir.Block, cmp *ir.Instr) (holds, isKnown bool) {
	phi := ir.MadeBy(cmp.Operand(0), ir.OpPhi)
	y, isConstant := cmp.Operand(1).(ir.ConstInt)
	if phi == nil || phi.Block() != cmp.Block() || !isConstant {
		return false, false
	}
	x, isKnown := phi.IncomingFrom(pred).(ir.ConstInt)
	return isKnown && known.Compare(cmp.Pred, x, y), isKnown
}
