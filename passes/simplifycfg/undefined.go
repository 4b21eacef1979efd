package simplifycfg

import (
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
)

// maxUseDistance is how far into a block an instruction is sought that a phi's value would make undefined.
const maxUseDistance = 8

// cutUndefined ends a block with unreachable where it cannot go on.
func (s *simplifier) cutUndefined(b *ir.Block) bool {
	for i := range b.Instrs() {
		if n := s.undefinedOperand(i); n >= 0 {
			s.Remarkf(s.at(i), "%s ends at its %s: with %s, that is undefined behaviour", b, i.Op, i.Operand(n))
			cfgedit.CutAt(i)
			return true
		}
		if i.Op != ir.OpCall || !effect.CallIs(i, ir.AttrNoReturn) {
			continue
		}
		if i.Call.Tail != ir.MustTail && i.Next().Op != ir.OpUnreachable { // A musttail call must keep its ret.
			s.Remarkf(s.at(i), "what follows the call of %s is removed: it is noreturn", i.Callee())
			cfgedit.CutAt(i.Next())
			return true
		}
	}
	return false
}

// undefinedOperand returns the place of a store's address, a callee or an assumption that cannot be right, or -1.
func (s *simplifier) undefinedOperand(i *ir.Instr) int {
	place := -1
	switch {
	case i.Op == ir.OpStore, i.Op == ir.OpCall && effect.IsIntrinsic(i, "assume"):
		place = 1 // the address, or the condition
	case i.Op == ir.OpCall:
		place = 0 // the callee
	}
	if place < 0 || !s.isUndefinedWith(i, place, i.Operand(place)) {
		return -1
	}
	return place
}

// isUndefinedWith reports whether an instruction would have undefined behaviour with a value as an operand.
func (s *simplifier) isUndefinedWith(i *ir.Instr, place int, v ir.Value) bool {
	isUndefined := ir.IsUndefined(v)
	if !isUndefined && !ir.IsZero(v) {
		return false
	}
	isBadPointer := isUndefined || v.Type().IsPointer() && !known.NullIsValid(s.f, v.Type())
	violates := func(has func(ir.AttrKind) bool) bool {
		return has(ir.AttrNoUndef) && (isUndefined || v.Type().IsPointer() && has(ir.AttrNonNull))
	}
	switch i.Op {
	case ir.OpLoad, ir.OpStore:
		return isBadPointer && place == i.NumOperands()-1 && !effect.IsVolatile(i)
	case ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem:
		return place == 1
	case ir.OpRet:
		return violates(s.f.Attrs.Result.Has)
	case ir.OpCall:
		if place == 0 {
			return isBadPointer
		}
		if effect.IsIntrinsic(i, "assume") {
			return place == 1
		}
		return place <= i.NumArgs() && violates(func(kind ir.AttrKind) bool { return effect.ArgIs(i, place-1, kind) })
	}
	return false
}

// cutUndefinedEdges removes the edges on which a phi gets a value that the block at once has undefined behaviour with.
func (s *simplifier) cutUndefinedEdges(b *ir.Block) bool {
	i := b.FirstNonPhi()
	for n := 0; n < maxUseDistance && i != nil; n++ {
		for place, operand := range i.Operands() {
			phi := ir.MadeBy(operand, ir.OpPhi)
			if phi != nil && phi.Block() == b && s.cutEdgesFor(phi, i, place) {
				return true
			}
		}
		if !effect.GoesOn(i) {
			break
		}
		i = i.Next()
	}
	return false
}

// cutEdgesFor removes the edges that give a phi a value with which a user of it is undefined.
func (s *simplifier) cutEdgesFor(phi, user *ir.Instr, place int) bool {
	b := phi.Block()
	var doomed []*ir.Block
	for v, pred := range phi.Incoming() {
		canAvoid := pred != b && pred.Last().Op == ir.OpBr && !cfgedit.EndsInLandmark(pred)
		if canAvoid && s.isUndefinedWith(user, place, v) {
			doomed = append(doomed, pred)
		}
	}
	for _, pred := range doomed {
		if phi.IncomingFrom(pred) != nil {
			s.Remarkf(s.at(user), "%s no longer goes to %s: with %s, the %s there is undefined behaviour",
				pred, b, phi.IncomingFrom(pred), user.Op)
			s.avoid(pred.Last(), b)
		}
	}
	return len(doomed) > 0
}

// isDeadEnd reports whether a block is nothing but unreachable.
func isDeadEnd(b *ir.Block) bool { return b.FirstNonPhi().Op == ir.OpUnreachable }

// avoidUnreachable erases what is sure to run into an unreachable, and the edges of a br to a block with no more.
func (s *simplifier) avoidUnreachable(b *ir.Block) bool {
	last := b.Last()
	if last.Op == ir.OpUnreachable {
		doomed := last.Prev()
		if doomed == nil || doomed.Op == ir.OpPhi || doomed.Op.IsPad() || !effect.GoesOn(doomed) {
			return false
		}
		s.Remarkf(s.at(doomed), "the %s in %s is removed: it can only lead to unreachable", doomed.Op, b)
		doomed.Erase()
		return true
	}
	if last.Op != ir.OpBr || cfgedit.IsLandmark(last) {
		return false
	}
	for next := range last.Successors() {
		if isDeadEnd(next) {
			s.Remarkf(s.at(last), "%s no longer goes to %s: that is unreachable", b, next)
			s.avoid(last, next)
			return true
		}
	}
	return false
}

// avoid takes a target from a br. What its condition then says is kept as an assumption.
func (s *simplifier) avoid(branch *ir.Instr, target *ir.Block) {
	if onlySuccessor(branch) != nil {
		cfgedit.CutAt(branch)
		return
	}
	holds := cfgedit.Target(branch, false) == target
	builder := builderAt(branch)
	fact := branch.Operand(0)
	if !holds {
		fact = builder.Binary(ir.OpXor, fact, ir.Bool(true))
	}
	builder.Call(intrinsic.Declare(s.Module, "llvm.assume"), fact)
	cfgedit.JumpInstead(branch, cfgedit.Target(branch, holds))
}
