package simplifycfg

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/motion"
	"github.com/heddle-ir/heddle/passes/internal/simplify"
)

// The most that an if may turn into: in work that runs though it may not be needed, and in selects.
const (
	// If its two ways are the only ones to their join, that block goes too, which pays for more.
	maxWork    = 4
	maxSelects = 3
	// Otherwise the join is shared with other paths, and stays.
	maxSharedWork    = 2
	maxSharedSelects = 2
)

// divisionCost is the cost of a division, where that of an addition is 1.
const divisionCost = 4

// An arm is one way from a branch to where both ways meet again.
type arm struct {
	// last is the block from which the way enters join: the arm's own, or the branch's if it has none.
	last, join *ir.Block
	// work has the instructions of the arm's own block, less its jump.
	work []*ir.Instr
}

// flattenBranch replaces an if that only picks values by selects. The arms' few instructions move up before the
// branch, and so run either way.
//
//	br %c, %t, %e ... phi [%x, %t], [%y, %e]   becomes   select %c, %x, %y
func (s *simplifier) flattenBranch(b *ir.Block) bool {
	branch := b.Last()
	if !cfgedit.IsConditional(branch) || cfgedit.IsLandmark(branch) {
		return false
	}
	then, otherwise, meet := findArms(branch)
	if !meet || s.isHeader[then.join.ID()] || !s.isWorthFlattening(branch, then, otherwise) {
		return false
	}
	s.Remarkf(s.at(branch),
		"the br in %s is removed: both ways lead to %s without an effect, so a select will do", b, then.join)
	for _, i := range append(then.work, otherwise.work...) {
		b.Insert(i, branch)
		// A debugger must not show it on a line that the program does not reach.
		cfgedit.Inherit(i, branch, "dbg")
		motion.Speculated(i)
	}
	condition := branch.Operand(0)
	for phi := range then.join.Phis() {
		v := selectFor(branch, phi, phi.IncomingFrom(then.last), phi.IncomingFrom(otherwise.last))
		phi.RemoveIncoming(then.last)
		phi.RemoveIncoming(otherwise.last)
		phi.AddOperands(v, b)
	}
	cfgedit.ReplaceByJump(branch, then.join)
	for _, way := range []arm{then, otherwise} {
		if way.last != b {
			way.last.Last().Erase()
		}
	}
	s.eraseIfDead(condition)
	return true
}

// isWorthFlattening reports whether the arms are small, and none that is rarely taken would slow the other.
func (s *simplifier) isWorthFlattening(branch *ir.Instr, then, otherwise arm) bool {
	selects := 0
	for phi := range then.join.Phis() {
		if !ir.Identical(phi.IncomingFrom(then.last), phi.IncomingFrom(otherwise.last)) {
			selects++
		}
		if selects > maxSelects {
			return false
		}
	}
	work := slices.Concat(then.work, otherwise.work)
	cost := 0
	for _, i := range work {
		cost += costOf(i)
	}
	mayGuess := s.Switch("speculate-blocks", true) && !s.f.Attrs.Fn.Has(ir.AttrOptForFuzzing)
	if len(work)+selects > 0 && !mayGuess {
		return false
	}
	sharedLimit := s.Number("phi-node-folding-threshold", maxSharedWork)
	fitsShared := len(work) <= 1 && cost <= sharedLimit && selects <= max(sharedLimit, maxSharedSelects)
	isJoinShared := hasEdgesIn(then.join, 3)
	fitsAlone := !isJoinShared && (cost <= max(maxWork, sharedLimit) || len(work) == 1)
	thenIsBurden := isRare(branch, true) && then.burdens(branch.Block(), otherwise, selects)
	otherwiseIsBurden := isRare(branch, false) && otherwise.burdens(branch.Block(), then, selects)
	return (fitsShared || fitsAlone) && !thenIsBurden && !otherwiseIsBurden
}

// costOf guesses how long an instruction takes. What a processor does in passing is free.
func costOf(i *ir.Instr) int {
	switch i.Op {
	case ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem, ir.OpFDiv, ir.OpFRem:
		return divisionCost
	case ir.OpBitCast, ir.OpFreeze, ir.OpExtractValue:
		return 0
	case ir.OpGetElementPtr:
		if pointer.HasZeroIndices(i) {
			return 0
		}
	}
	return 1
}

// burdens reports whether the other way from a block would get more to do if this arm were always taken.
func (a arm) burdens(from *ir.Block, other arm, selects int) bool {
	return len(a.work) > 0 || selects > 0 && other.last == from
}

// findArms reports whether the two ways from a branch meet at once, in a diamond or a triangle. It tries each arm
// both empty and with one block. Two empty arms are one target twice, which is for [simplifier.foldTerminator].
func findArms(branch *ir.Instr) (then, otherwise arm, meet bool) {
	first := arm{last: branch.Block(), join: branch.Operand(1).(*ir.Block)}
	second := arm{last: branch.Block(), join: branch.Operand(2).(*ir.Block)}
	afterFirst, afterSecond := cfgedit.JumpTarget(first.join), cfgedit.JumpTarget(second.join)
	if afterFirst != second.join && afterSecond != first.join && afterFirst != afterSecond {
		return first, second, false
	}
	seconds := []arm{second, second.extended()}
	for _, then := range []arm{first, first.extended()} {
		for _, otherwise := range seconds {
			if then.join == otherwise.join && then.last != otherwise.last {
				return then, otherwise, true
			}
		}
	}
	return first, second, false
}

// extended returns the arm with the block that it has come to, if that can run on both ways.
func (a arm) extended() arm {
	b := a.join
	longer := arm{last: b, join: cfgedit.JumpTarget(b)}
	if longer.join == nil || hasSeveralPredecessors(b) || cfg.IsAddressTaken(b) {
		return a
	}
	for i := b.First(); i != b.Last(); i = i.Next() {
		longer.work = append(longer.work, i)
		if !motion.CanSpeculate(i) || len(longer.work) > 2*maxWork {
			return a
		}
	}
	return longer
}

// selectFor returns what a phi gets from the two arms of a branch.
func selectFor(branch, phi *ir.Instr, then, otherwise ir.Value) ir.Value {
	condition := branch.Operand(0)
	if v := simplify.Select(condition, then, otherwise); v != nil {
		return v
	}
	builder := ir.Builder{Point: ir.Before(branch), Range: branch.Range}
	choice := builder.Select(condition, then, otherwise).With(phi.Flags)
	cfgedit.Inherit(choice, branch, "dbg", "prof", "unpredictable")
	return choice.Named(phi.Name())
}
