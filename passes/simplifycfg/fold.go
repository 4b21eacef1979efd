package simplifycfg

import (
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/simplify"
)

// foldTerminator makes a jump of a branch, a switch or an invoke that can go only one way.
func (s *simplifier) foldTerminator(b *ir.Block) bool { return s.foldTerminatorBy(simplified, b) }

// foldPlainTerminator is foldTerminator for the later sweeps of a round. What it misses, the next round finds.
func (s *simplifier) foldPlainTerminator(b *ir.Block) bool { return s.foldTerminatorBy(folded, b) }

func (s *simplifier) foldTerminatorBy(valueOf func(condition ir.Value) ir.Value, b *ir.Block) bool {
	last := b.Last()
	if last.Op == ir.OpInvoke {
		return s.foldInvoke(last)
	}
	if last.Op == ir.OpIndirectBr {
		return s.foldIndirect(last)
	}
	if last.Op != ir.OpSwitch && !cfgedit.IsConditional(last) {
		return false
	}
	condition := last.Operand(0)
	target := onlySuccessor(last)
	why := "all its targets are the same"
	if value, isKnown := valueOf(condition).(ir.ConstInt); isKnown {
		target = cfgedit.TargetFor(last, value)
		why = "its condition is a constant"
	}
	if target == nil {
		return false
	}
	s.Remarkf(s.at(last), "the %s in %s always goes to %s: %s", last.Op, b, target, why)
	cfgedit.JumpInstead(last, target)
	s.eraseIfDead(condition)
	return true
}

// simplified sees a condition that the last change has made constant.
func simplified(condition ir.Value) ir.Value {
	if i, ok := condition.(*ir.Instr); ok {
		return simplify.Instr(i, nil)
	}
	return condition
}

// folded is simplified, but saves its work unless the condition's first operand is a constant.
func folded(condition ir.Value) ir.Value {
	if i, ok := condition.(*ir.Instr); ok && i.NumOperands() > 0 && ir.IsConstant(i.Operand(0)) {
		return simplify.Instr(i, nil)
	}
	return condition
}

// onlySuccessor returns the block that all edges of a terminator lead to, or nil if they differ.
func onlySuccessor(terminator *ir.Instr) (only *ir.Block) {
	for next := range terminator.Successors() {
		if only != nil && next != only {
			return nil
		}
		only = next
	}
	return only
}

// maxImplying is how many branches on the way to a block are asked about its condition.
const maxImplying = 4

// foldImplied makes a jump of a branch whose outcome follows from those on the only way to it.
func (s *simplifier) foldImplied(b *ir.Block) bool {
	branch := b.Last()
	if !cfgedit.IsConditional(branch) {
		return false
	}
	condition := branch.Operand(0)
	entered := b
	for range maxImplying {
		pred := cfgedit.OnlyPredecessor(entered)
		if pred == nil || pred == b {
			return false
		}
		if earlier := pred.Last(); cfgedit.IsConditional(earlier) {
			given := known.Query{}.Given(earlier.Operand(0), earlier.Operand(1) == entered)
			if holds, isDecided := given.Truth(condition); isDecided {
				target := cfgedit.Target(branch, holds)
				s.Remarkf(s.at(branch), "the br in %s always goes to %s: that follows from the one in %s",
					b, target, pred)
				cfgedit.JumpInstead(branch, target)
				s.eraseIfDead(condition)
				return true
			}
		}
		entered = pred
	}
	return false
}

// foldIndirect takes from an indirectbr the targets that it cannot have, and makes a br of one with a known address.
func (s *simplifier) foldIndirect(branch *ir.Instr) bool {
	b, address := branch.Block(), branch.Operand(0)
	var targets []*ir.Block
	seen := map[*ir.Block]bool{}
	for next := range branch.Successors() {
		if !seen[next] && cfg.IsAddressTaken(next) && mayBeAddressOf(address, next) {
			targets = append(targets, next)
		}
		seen[next] = true
	}
	choice := ir.MadeBy(address, ir.OpSelect)
	var made *ir.Instr
	switch {
	case len(targets) == 0:
		made = builderAt(branch).Unreachable()
	case len(targets) == 1:
		made = builderAt(branch).Br(targets[0])
	case choice != nil && blockAt(choice.Operand(1)) != nil && blockAt(choice.Operand(2)) != nil:
		made = builderAt(branch).CondBr(choice.Operand(0), blockAt(choice.Operand(1)), blockAt(choice.Operand(2)))
	case len(targets) < branch.NumOperands()-1:
		made = builderAt(branch).Insert(ir.NewInstr(ir.OpIndirectBr, ir.Void, address))
		for _, target := range targets {
			made.AddOperands(target)
		}
	default:
		return false
	}
	s.Remarkf(s.at(branch), "the indirectbr in %s loses the targets that its address cannot name", b)
	s.replaceTerminator(branch, made, nil)
	return true
}

// mayBeAddressOf is false only if an address is known to be that of another block, or of one of two others.
func mayBeAddressOf(address ir.Value, b *ir.Block) bool {
	mayBe := func(v ir.Value) bool { return blockAt(v) == nil || blockAt(v) == b }
	if choice := ir.MadeBy(address, ir.OpSelect); choice != nil {
		return mayBe(choice.Operand(1)) || mayBe(choice.Operand(2))
	}
	return mayBe(address)
}

// blockAt returns the block that a blockaddress names, and nil for any other value.
func blockAt(address ir.Value) *ir.Block {
	if expr, isExpr := address.(*ir.ConstExpr); isExpr && expr.Op == ir.OpBlockAddress {
		return expr.Operand(1).(*ir.Block)
	}
	return nil
}
