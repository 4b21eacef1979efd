package simplifycfg

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/motion"
)

// maxArms is the most blocks whose common code is sought.
const maxArms = 16

// hoistCommon moves up what all the successors of a block begin with. Unless the option asks for more, it does so only
// if that leaves them nothing but their jumps to one place.
func (s *simplifier) hoistCommon(b *ir.Block) (changed bool) {
	branch := b.Last()
	if branch.Op != ir.OpSwitch && !cfgedit.IsConditional(branch) || cfgedit.IsLandmark(branch) {
		return false
	}
	var heads []*ir.Instr
	for next := range branch.Successors() {
		if isDeadEnd(next) {
			continue
		}
		if len(heads) == maxArms || next == b || hasSeveralPredecessors(next) || cfg.IsAddressTaken(next) {
			return false
		}
		heads = append(heads, next.First())
	}
	if len(heads) < 2 || !s.Has("hoist-common-insts") && !areSameThroughout(heads) {
		return false
	}
	differs := func(i *ir.Instr) bool { return firstDifference(heads[0], i, 0) >= 0 }
	for canMerge(heads) && !slices.ContainsFunc(heads, differs) {
		kept := heads[0]
		s.Remarkf(s.at(kept), "the %s moves up to %s: every way from there begins with it", kept.Op, b)
		twins := slices.Clone(heads[1:])
		for n, head := range heads {
			heads[n] = head.Next()
		}
		b.Insert(kept, branch)
		for _, twin := range twins {
			mergeInto(kept, twin)
			twin.ReplaceWith(kept)
		}
		changed = true
	}
	return changed
}

// areSameThroughout reports whether some blocks do the same from some instructions on, and jump to one place.
func areSameThroughout(heads []*ir.Instr) bool {
	for _, other := range heads[1:] {
		counterparts := cfgedit.Copies{}
		for i := heads[0]; i != nil; i = i.Next() {
			if other == nil || !areAlike(i, other) {
				return false
			}
			for n, operand := range i.Operands() {
				if !ir.Identical(counterparts.Of(operand), other.Operand(n)) {
					return false
				}
			}
			counterparts[i] = other
			other = other.Next()
		}
	}
	return true
}

// sinkCommon moves down what all the predecessors of a block end with. One operand may differ, and gets a phi.
func (s *simplifier) sinkCommon(b *ir.Block) bool {
	if !hasSeveralPredecessors(b) || hasEdgesIn(b, maxArms+1) || s.isHeader[b.ID()] {
		return false
	}
	var tails []*ir.Instr
	for pred := range b.Predecessors() {
		if cfgedit.JumpTarget(pred) == nil || pred.Last().Prev() == nil {
			return false
		}
		tails = append(tails, pred.Last().Prev())
	}
	if !canMerge(tails) {
		return false
	}
	result, isJoined := joiningPhi(tails, b)
	varying, canVary := varyingOperand(tails)
	if !isJoined || !canVary {
		return false
	}
	kept := tails[0]
	s.Remarkf(s.at(kept), "the %s moves down to %s: every way there ends with it", kept.Op, b)
	if varying >= 0 {
		builder := ir.Builder{Point: ir.Before(b.First()), Range: kept.Range}
		phi := builder.Phi(kept.Operand(varying).Type()).Named(cfgedit.Suffixed(kept.Name(), ".sink"))
		for _, tail := range tails {
			phi.AddOperands(tail.Operand(varying), tail.Block())
		}
		kept.SetOperand(varying, phi)
	}
	b.Insert(kept, b.FirstNonPhi())
	if result != nil {
		result.ReplaceWith(kept)
	}
	for _, twin := range tails[1:] {
		mergeInto(kept, twin)
		twin.Erase()
	}
	return true
}

// joiningPhi reports whether the results of some instructions go only into one phi of a block, or nowhere.
func joiningPhi(tails []*ir.Instr, b *ir.Block) (phi *ir.Instr, isJoined bool) {
	for use := range tails[0].Uses() {
		phi = use.Instr()
	}
	if phi == nil {
		return nil, !slices.ContainsFunc(tails, (*ir.Instr).HasUses)
	}
	goesElsewhere := func(i *ir.Instr) bool { return ir.OnlyUser(i) == nil || phi.IncomingFrom(i.Block()) != i }
	return phi, phi.Block() == b && !slices.ContainsFunc(tails, goesElsewhere)
}

// varyingOperand returns the one operand in which some instructions differ, or -1, and whether a phi can serve.
func varyingOperand(tails []*ir.Instr) (place int, canVary bool) {
	first := tails[0]
	place = -1
	for _, other := range tails[1:] {
		n := firstDifference(first, other, 0)
		if n < 0 {
			continue
		}
		if place >= 0 && n != place || firstDifference(first, other, n+1) >= 0 {
			return 0, false
		}
		place = n
	}
	if place < 0 {
		return place, true
	}
	// A phi of addresses would hide from other passes what is accessed, and one of divisors that they are constant.
	t := first.Operand(place).Type()
	isOrdinaryCall := first.CalledFunc() != nil && !strings.HasPrefix(first.CalledFunc().Name(), "llvm.")
	switch {
	case first.Op == ir.OpCall:
		return place, isOrdinaryCall && place <= first.NumArgs() && (t.IsInt() || t.IsFloat())
	case first.Op == ir.OpStore:
		return place, place == 0
	case first.Op.IsBinary():
		return place, place == 0 || costOf(first) < divisionCost
	}
	return place, first.Op.IsCast() || first.Op == ir.OpICmp || first.Op == ir.OpFCmp || first.Op == ir.OpSelect
}

// canMerge reports whether one instruction can stand for some of which one runs, given their operands.
func canMerge(all []*ir.Instr) bool {
	first := all[0]
	if first.Op.IsTerminator() || first.Op.IsPad() || first.Op == ir.OpPhi || first.Op == ir.OpAlloca {
		return false
	}
	return !slices.ContainsFunc(all, func(i *ir.Instr) bool {
		isPinned := !cfgedit.CanCopy(i) || cfgedit.IsLandmark(i) || effect.CallIs(i, ir.AttrNoMerge) ||
			i.Call != nil && i.Call.Tail == ir.MustTail || effect.IsIntrinsic(i, "experimental.deoptimize")
		return isPinned || !areAlike(first, i)
	})
}

// areAlike reports whether two instructions differ at most in their operands, and in promises that can be dropped.
func areAlike(a, b *ir.Instr) bool {
	isSameKind := a.Op == b.Op && a.Type() == b.Type() && a.NumOperands() == b.NumOperands() &&
		a.Pred == b.Pred && a.ElemType == b.ElemType && slices.Equal(a.Indices, b.Indices)
	isSameAccess := a.RMW == b.RMW && a.Ordering == b.Ordering && a.FailureOrdering == b.FailureOrdering &&
		a.SyncScope == b.SyncScope && (a.Flags^b.Flags)&(ir.Volatile|ir.Weak) == 0
	if !isSameKind || !isSameAccess {
		return false
	}
	for n, operand := range a.Operands() {
		if operand.Type() != b.Operand(n).Type() {
			return false
		}
	}
	return a.Call == nil || areAlikeCalls(a, b)
}

// areAlikeCalls is the part of [areAlike] for what only a call has.
func areAlikeCalls(a, b *ir.Instr) bool {
	x, y := a.Call, b.Call
	for n := range a.NumArgs() {
		if !x.Attrs.Param(n).Equal(y.Attrs.Param(n)) {
			return false
		}
	}
	return x.Conv == y.Conv && x.Tail == y.Tail && slices.Equal(x.Bundles, y.Bundles) &&
		x.Attrs.Fn.Equal(y.Attrs.Fn) && x.Attrs.Result.Equal(y.Attrs.Result)
}

// firstDifference returns the first operand, from some place on, in which two like instructions differ, or -1.
func firstDifference(a, b *ir.Instr, from int) int {
	for n := from; n < a.NumOperands(); n++ {
		if !ir.Identical(a.Operand(n), b.Operand(n)) {
			return n
		}
	}
	return -1
}

// mergeInto leaves an instruction only the promises that its twin makes too.
func mergeInto(kept, twin *ir.Instr) {
	kept.Metadata = slices.DeleteFunc(kept.Metadata, func(attached ir.Attachment) bool {
		return attached.Kind != "dbg" && twin.Metadata.Get(attached.Kind) != attached.Node
	})
	motion.Merge(kept, twin)
	kept.Align = min(kept.Align, twin.Align)
	kept.Verbatim = kept.Verbatim && twin.Verbatim
}
