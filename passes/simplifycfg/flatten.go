package simplifycfg

import (
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/simplify"
)

// The most that a branch may turn into: instructions that run though they may not be needed, and selects.
const (
	maxSpeculated = 2
	maxSelects    = 2
)

// An arm is one way from a branch to where both ways meet again.
type arm struct {
	// last is the block that the way comes from there: the arm's own, or the branch's if it has none.
	last, join *ir.Block
	work       []*ir.Instr
}

// flattenBranch replaces an if that only picks values by selects. The arms' few instructions move up before the
// branch, and so run either way.
//
//	br %c, %t, %e ... phi [%x, %t], [%y, %e]   becomes   select %c, %x, %y
func (s *simplifier) flattenBranch(b *ir.Block) bool {
	branch := b.Last()
	if !isConditional(branch) || isLandmark(branch) {
		return false
	}
	then, otherwise, meet := findArms(branch)
	if !meet || s.isHeader[then.join.ID()] || !isWorthFlattening(branch, then, otherwise) {
		return false
	}
	s.Remarkf(branch.Range.Or(s.f.Range),
		"the br in %s is removed: both ways lead to %s without an effect, so a select will do", b, then.join)
	for _, i := range append(then.work, otherwise.work...) {
		b.Insert(i, branch)
		// A debugger must not show it on a line that the program does not reach.
		inherit(i, branch, "dbg")
		i.Verbatim = false
	}
	condition := branch.Operand(0)
	for phi := range then.join.Phis() {
		v := pick(branch, phi, phi.IncomingFrom(then.last), phi.IncomingFrom(otherwise.last))
		phi.RemoveIncoming(then.last)
		phi.RemoveIncoming(otherwise.last)
		phi.AddOperands(v, b)
	}
	replaceByJump(branch, then.join)
	for _, way := range []arm{then, otherwise} {
		if way.last != b {
			way.last.Last().Erase()
		}
	}
	s.eraseIfDead(condition)
	return true
}

// isWorthFlattening reports whether the arms are small, and none that is rarely taken would slow the other.
func isWorthFlattening(branch *ir.Instr, then, otherwise arm) bool {
	if len(then.work)+len(otherwise.work) > maxSpeculated {
		return false
	}
	selects := 0
	for phi := range then.join.Phis() {
		if !ir.Identical(phi.IncomingFrom(then.last), phi.IncomingFrom(otherwise.last)) {
			selects++
		}
		if selects > maxSelects {
			return false
		}
	}
	thenIsBurden := isRare(branch, 0) && then.costs(branch.Block(), otherwise, selects)
	otherwiseIsBurden := isRare(branch, 1) && otherwise.costs(branch.Block(), then, selects)
	return !thenIsBurden && !otherwiseIsBurden
}

// costs reports whether the other way from a block would get more to do if this arm were always taken.
func (a arm) costs(from *ir.Block, other arm, selects int) bool {
	return len(a.work) > 0 || selects > 0 && other.last == from
}

// findArms reports whether the two ways from a branch meet at once, in a diamond or a triangle. It tries each arm
// both empty and with one block. Two empty arms are one target twice, which is for [simplifier.foldTerminator].
func findArms(branch *ir.Instr) (then, otherwise arm, meet bool) {
	first := arm{last: branch.Block(), join: branch.Operand(1).(*ir.Block)}
	second := arm{last: branch.Block(), join: branch.Operand(2).(*ir.Block)}
	for _, then := range []arm{first, first.extended()} {
		for _, otherwise := range []arm{second, second.extended()} {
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
	longer := arm{last: b, join: jumpTarget(b)}
	if longer.join == nil || hasSeveralPredecessors(b) || cfg.IsAddressTaken(b) {
		return a
	}
	for i := b.First(); i != b.Last(); i = i.Next() {
		longer.work = append(longer.work, i)
		if !isHarmless(i) || len(longer.work) > maxSpeculated {
			return a
		}
	}
	return longer
}

// isHarmless reports whether an instruction is cheap, and at worst gives poison.
func isHarmless(i *ir.Instr) bool {
	switch i.Op {
	case ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem, ir.OpFDiv, ir.OpFRem:
		return false
	case ir.OpICmp, ir.OpFCmp, ir.OpSelect, ir.OpFNeg, ir.OpGetElementPtr, ir.OpExtractValue:
		return true
	}
	return i.Op.IsBinary() || i.Op.IsCast()
}

// pick returns what a phi gets from the two arms of a branch.
func pick(branch, phi *ir.Instr, then, otherwise ir.Value) ir.Value {
	condition := branch.Operand(0)
	if v := simplify.Select(condition, then, otherwise); v != nil {
		return v
	}
	builder := ir.Builder{Point: ir.Before(branch), Range: branch.Range}
	choice := builder.Select(condition, then, otherwise).With(phi.Flags)
	inherit(choice, branch, "dbg", "prof", "unpredictable")
	return choice.Named(phi.Name())
}
