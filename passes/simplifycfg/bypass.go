package simplifycfg

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// bypass leads edges past a block that computes nothing, if it is known where
// they will go from there: as after a jump, or a branch on a phi of constants.
func (s *simplifier) bypass(b *ir.Block) (changed bool) {
	if b.Last() == nil || !s.isJunction(b) {
		return false
	}
	place, isJump := s.placeOf(b), jumpTarget(b) != nil
	for _, pred := range slices.Compact(slices.Collect(b.Predecessors())) {
		target := destination(pred, b)
		if target == nil || !s.mayRedirect(pred, b, target) {
			continue
		}
		if isJump {
			s.Remarkf(place, "%s goes straight to %s: %s is empty", pred, target, b)
		} else {
			s.Remarkf(place, "%s goes straight to %s: coming from there, the condition in %s is known", pred, target, b)
		}
		redirect(pred, b, target)
		changed = true
	}
	if changed && !hasPredecessors(b, 1) {
		eraseFrom(b.First())
	}
	return changed
}

// isJunction reports whether b has only phis and a branch, and its phis serve
// only that branch and the phis of its successors.
func (s *simplifier) isJunction(b *ir.Block) bool {
	last := b.Last()
	if b.FirstNonPhi() != last || last.Op != ir.OpBr && last.Op != ir.OpSwitch || s.isHeader[b.ID()] || isLandmark(last) || isAddressTaken(b) {
		return false
	}
	for phi := range b.Phis() {
		for use := range phi.Uses() {
			if user := use.Instr(); user != last && (user.Op != ir.OpPhi || user.Operand(use.Index()+1) != b) {
				return false
			}
		}
	}
	return true
}

// seenFrom returns what v is at the end of b for those who come from pred.
func seenFrom(pred, b *ir.Block, v ir.Value) ir.Value {
	if phi, ok := v.(*ir.Instr); ok && phi.Block() == b {
		return phi.IncomingFrom(pred)
	}
	return v
}

// destination returns where a junction sends those who come from pred, or nil if that is not known.
func destination(pred, junction *ir.Block) *ir.Block {
	if target := jumpTarget(junction); target != nil {
		return target
	}
	if value, isKnown := seenFrom(pred, junction, junction.Last().Operand(0)).(ir.ConstInt); isKnown {
		return targetFor(junction.Last(), value)
	}
	return nil
}

func (s *simplifier) mayRedirect(pred, b, target *ir.Block) bool {
	edge := pred.Last()
	if edge.Op != ir.OpBr && edge.Op != ir.OpSwitch && edge.Op != ir.OpInvoke {
		return false
	}
	// A loop keeps its one way in and its one way back, and that its hints.
	hasHints := b.Last().Metadata.Get("llvm.loop") != nil
	if (s.isHeader[target.ID()] || hasHints) && hasPredecessors(b, 2) ||
		hasHints && (edge.Op != ir.OpBr || edge.Metadata.Get("llvm.loop") != nil) {
		return false
	}
	for phi := range target.Phis() {
		if present := phi.IncomingFrom(pred); present != nil && !ir.Identical(present, seenFrom(pred, b, phi.IncomingFrom(b))) {
			return false
		}
	}
	return true
}

func redirect(pred, b, target *ir.Block) {
	edge := pred.Last()
	for n, operand := range edge.Operands() {
		if operand != b {
			continue
		}
		for phi := range target.Phis() {
			phi.AddOperands(seenFrom(pred, b, phi.IncomingFrom(b)), pred)
		}
		forget(b, pred)
		edge.SetOperand(n, target)
		if hints := b.Last().Metadata.Get("llvm.loop"); hints != nil {
			edge.Metadata.Set("llvm.loop", hints)
		}
	}
}
