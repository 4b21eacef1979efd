package simplifycfg

import (
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/motion"
)

// maxCombinedPreds is the most branches that one is combined into.
const maxCombinedPreds = 8

// combineBranches makes one branch of two that share a target, by computing the second's condition early:
//
//	br %a, %shared, %second ... second: br %b, %shared, %other   becomes   br (%a || %b), %shared, %other
func (s *simplifier) combineBranches(b *ir.Block) bool {
	second := b.Last()
	if !cfgedit.IsConditional(second) || !s.mayPass(b) || b.First().Op == ir.OpPhi {
		return false
	}
	if hasEdgesIn(b, maxCombinedPreds+1) {
		return false
	}
	var firsts []*ir.Instr
	for _, pred := range cfgedit.Predecessors(b) {
		if canCombine(pred.Last(), second) {
			firsts = append(firsts, pred.Last())
		}
	}
	if len(firsts) == 0 || !s.isCheapTest(b, len(firsts)) {
		return false
	}
	for _, first := range firsts {
		s.combine(first, second)
	}
	if !hasPredecessor(b) {
		cfgedit.EraseFrom(b.First())
	}
	return true
}

// sharedTarget returns where the first of two branches goes if not to the second, and for which outcome.
func sharedTarget(first, second *ir.Instr) (shared *ir.Block, outcome bool) {
	outcome = cfgedit.Target(first, false) == second.Block()
	return cfgedit.Target(first, outcome), outcome
}

// canCombine reports whether a branch leads to a second one, and otherwise to one of that one's two targets.
func canCombine(first, second *ir.Instr) bool {
	if !cfgedit.IsConditional(first) || cfgedit.IsLandmark(first) || onlySuccessor(second) != nil {
		return false
	}
	shared, outcome := sharedTarget(first, second)
	if second.Operand(1) != shared && second.Operand(2) != shared || shared == second.Block() {
		return false
	}
	if first.Metadata.Get("llvm.loop") != nil && second.Metadata.Get("llvm.loop") != nil {
		return false
	}
	if second.Prev() == nil {
		return true // Only for a bare branch is it worth a select for each phi.
	}
	rarelyComesToSecond := isRare(first, !outcome)
	return !rarelyComesToSecond && phisAgree(shared, first.Block(), second.Block())
}

// phisAgree reports whether the phis of a block take the same from two blocks, as far as they know both.
func phisAgree(b, one, other *ir.Block) bool {
	for phi := range b.Phis() {
		if v := phi.IncomingFrom(one); v != nil && !ir.Identical(v, phi.IncomingFrom(other)) {
			return false
		}
	}
	return true
}

// isCheapTest reports whether a block computes its condition and little else, harmlessly, so that some predecessors
// can do that for it.
func (s *simplifier) isCheapTest(b *ir.Block, copies int) bool {
	branch := b.Last()
	bonus := s.Number("bonus-inst-threshold", 1)
	if branch.Prev() == nil {
		return true
	}
	condition, isInstr := branch.Operand(0).(*ir.Instr)
	if !isInstr || condition.Block() != b || !s.Switch("speculate-blocks", true) || !isSelfContained(b, bonus+maxWork) {
		return false
	}
	for i := b.First(); i != branch; i = i.Next() {
		if !motion.CanSpeculate(i) {
			return false
		}
		if i != condition {
			bonus -= min(costOf(i), 1) * copies
		}
	}
	return bonus >= 0 && condition.Op != ir.OpLoad && condition.Op != ir.OpCall
}

// combine replaces the first of two branches by one that decides for both. The second stays for other predecessors.
func (s *simplifier) combine(first, second *ir.Instr) {
	pred, b := first.Block(), second.Block()
	shared, firstOutcome := sharedTarget(first, second)
	s.Remarkf(s.at(second), "the br in %s is combined with that in %s: both may go to %s, and its test is cheap",
		b, pred, shared)
	copies := cfgedit.Copies{}
	for i := b.First(); i != second; i = i.Next() {
		copied := copies.Instr(i, ir.Before(first))
		copied.Records = nil
		motion.Speculated(copied)
		cfgedit.Inherit(copied, first, "dbg")
	}
	// The two ways to the shared target become one edge, so the first condition selects what its phis get.
	for phi := range shared.Phis() {
		direct, indirect := phi.IncomingFrom(pred), copies.Of(phi.IncomingFrom(b))
		if !firstOutcome {
			direct, indirect = indirect, direct
		}
		v := selectFor(first, phi, direct, indirect)
		phi.RemoveIncoming(pred)
		phi.AddOperands(v, pred)
	}
	builder := builderAt(first)
	early := first.Operand(0)
	secondOutcome := second.Operand(1) == shared
	if firstOutcome != secondOutcome {
		early = negate(builder, early)
	}
	both := joinConditions(builder, early, copies.Of(second.Operand(0)), secondOutcome)
	made := builder.CondBr(both.Named("or.cond"), cfgedit.Target(second, true), cfgedit.Target(second, false))
	cfgedit.Inherit(made, second, "llvm.loop")
	setWeights(made, combinedWeights(first, second)...)
	s.replaceTerminator(first, made, func(phi *ir.Instr) ir.Value { return copies.Of(phi.IncomingFrom(b)) })
}

// joinConditions returns early || late if it is true that decides, and else early && late. The second may be poison
// where the first decides, so they are joined by a select unless that is ruled out.
func joinConditions(builder *ir.Builder, early, late ir.Value, deciding bool) *ir.Instr {
	needsSelect := !isPoisonOnlyWith(late, early)
	switch {
	case deciding && needsSelect:
		return builder.Select(early, ir.Bool(true), late)
	case deciding:
		return builder.Binary(ir.OpOr, early, late)
	case needsSelect:
		return builder.Select(early, late, ir.Bool(false))
	}
	return builder.Binary(ir.OpAnd, early, late)
}

// negate returns the opposite of the condition of a branch that is about to go. It turns a comparison around if
// nothing else uses it.
func negate(builder *ir.Builder, condition ir.Value) ir.Value {
	cmp := ir.MadeBy(condition, ir.OpICmp, ir.OpFCmp)
	if cmp != nil && ir.OnlyUser(cmp) != nil && len(cmp.InMetadata()) == 0 {
		cmp.Pred = known.Inverse(cmp.Pred)
		return cmp
	}
	return builder.Binary(ir.OpXor, condition, ir.Bool(true))
}

// isPoisonOnlyWith reports whether a condition cannot be poison unless an earlier comparison is.
func isPoisonOnlyWith(late, early ir.Value) bool {
	if known.Undefined(late) == nil {
		return true
	}
	cmp, earlier := ir.MadeBy(late, ir.OpICmp), ir.MadeBy(early, ir.OpICmp)
	if cmp == nil || earlier == nil || known.CanCreatePoison(cmp) {
		return false
	}
	for _, v := range cmp.Operands() {
		if v != earlier.Operand(0) && v != earlier.Operand(1) && known.Undefined(v) != nil {
			return false
		}
	}
	return true
}

// combineNested makes one branch of three that ask whether two conditions agree:
//
//	br %a, %p, %q ... p: br %b, %x, %y ... q: br %b, %y, %x   becomes   br (xor %a, %b), %y, %x
func (s *simplifier) combineNested(b *ir.Block) bool {
	branch := b.Last()
	if !cfgedit.IsConditional(branch) || cfgedit.IsLandmark(branch) {
		return false
	}
	isBare := func(i *ir.Instr) bool {
		return cfgedit.IsConditional(i) && s.mayPass(i.Block()) && cfgedit.Target(i, true).First().Op != ir.OpPhi
	}
	p, q := cfgedit.Target(branch, true).First(), cfgedit.Target(branch, false).First()
	if !isBare(p) || !isBare(q) || p.Operand(0) != q.Operand(0) {
		return false
	}
	if p.Operand(1) != q.Operand(2) || p.Operand(2) != q.Operand(1) {
		return false
	}
	s.Remarkf(s.at(branch), "the br in %s is combined with the two after it: they ask whether %s and %s agree",
		b, branch.Operand(0), p.Operand(0))
	builder := builderAt(branch)
	differ := builder.Binary(ir.OpXor, branch.Operand(0), p.Operand(0))
	s.replaceTerminator(branch, builder.CondBr(differ, cfgedit.Target(p, false), cfgedit.Target(p, true)), nil)
	return true
}
