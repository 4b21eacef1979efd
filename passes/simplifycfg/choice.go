package simplifycfg

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
)

// maxJoinedCases is the most cases of a switch that is still grown, which means to make it anew.
const maxJoinedCases = 32

// A choice is a switch, or a br on whether a value equals a constant, in a form that is easy to change.
type choice struct {
	value    ir.Value
	cases    []branchCase
	fallback branchCase
	// isWeighted says that the weights come from a profile.
	isWeighted bool
}

// A branchCase is one edge of a choice. The fallback has no label.
type branchCase struct {
	label  ir.ConstInt
	target *ir.Block
	weight uint64
}

// chosenValue returns what a terminator chooses by, or nil if it is no choice.
func chosenValue(terminator *ir.Instr) ir.Value {
	switch {
	case cfgedit.IsLandmark(terminator):
	case terminator.Op == ir.OpSwitch:
		return terminator.Operand(0)
	case cfgedit.IsConditional(terminator):
		cmp := ir.MadeBy(terminator.Operand(0), ir.OpICmp)
		if cmp == nil || cmp.Pred != ir.IntEQ && cmp.Pred != ir.IntNE || ir.OnlyUser(cmp) == nil {
			return nil
		}
		if _, isConstant := cmp.Operand(1).(ir.ConstInt); isConstant {
			return cmp.Operand(0)
		}
	}
	return nil
}

// choiceOf reads a terminator that has a [chosenValue].
func choiceOf(terminator *ir.Instr) choice {
	c := choice{value: chosenValue(terminator)}
	if terminator.Op == ir.OpBr {
		cmp := terminator.Operand(0).(*ir.Instr)
		ifEqual := cfgedit.Target(terminator, cmp.Pred == ir.IntEQ)
		c.cases = []branchCase{{label: cmp.Operand(1).(ir.ConstInt), target: ifEqual}}
		c.fallback.target = cfgedit.Target(terminator, cmp.Pred != ir.IntEQ)
		return c
	}
	c.fallback.target = terminator.Operand(1).(*ir.Block)
	for label, target := range terminator.Cases() {
		c.cases = append(c.cases, branchCase{label: label.(ir.ConstInt), target: target})
	}
	if weights := branchWeights(terminator); len(weights) == len(c.cases)+1 {
		c.isWeighted = true
		c.fallback.weight = weights[0]
		for n := range c.cases {
			c.cases[n].weight = weights[n+1]
		}
	}
	return c
}

// switchAt returns the choice of a block that ends in a switch.
func switchAt(b *ir.Block) (c choice, isSwitch bool) {
	if b.Last().Op != ir.OpSwitch || cfgedit.EndsInLandmark(b) {
		return choice{}, false
	}
	return choiceOf(b.Last()), true
}

// build makes the choice a switch, before the terminator that it is to replace.
func (c choice) build(old *ir.Instr) *ir.Instr {
	made := builderAt(old).Switch(c.value, c.fallback.target)
	weights := []uint64{c.fallback.weight}
	for _, each := range c.cases {
		made.AddOperands(each.label, each.target)
		weights = append(weights, each.weight)
	}
	if c.isWeighted {
		setWeights(made, weights...)
	}
	cfgedit.Inherit(made, old, "unpredictable")
	return made
}

// find returns the place of a label's case, or -1.
func (c choice) find(label ir.ConstInt) int {
	return slices.IndexFunc(c.cases, func(each branchCase) bool { return each.label == label })
}

// joinChoices merges a block that only chooses into a predecessor that chooses by the same value. If the block does
// more, it still loses the cases that its only predecessor has ruled out.
func (s *simplifier) joinChoices(b *ir.Block) bool {
	last := b.Last()
	value := chosenValue(last)
	if value == nil || last.NumOperands() > 2*maxJoinedCases || !s.mayPass(b) || hasEdgesIn(b, maxJoinedCases) {
		return false
	}
	onlyChooses := b.First() == last || last.Op == ir.OpBr && b.First() == last.Operand(0) && b.First().Next() == last
	preds := cfgedit.Predecessors(b)
	for _, pred := range preds {
		earlier := pred.Last()
		if pred == b || chosenValue(earlier) != value || earlier.NumOperands() > 2*maxJoinedCases {
			continue
		}
		if len(preds) == 1 && s.narrowChoice(choiceOf(earlier), b) {
			return true
		}
		clashes := func(next *ir.Block) bool { return !phisAgree(next, pred, b) }
		if !onlyChooses || slices.ContainsFunc(slices.Collect(b.Successors()), clashes) {
			continue
		}
		s.Remarkf(s.at(last), "the %s in %s becomes part of a switch in %s: both ask for %s", last.Op, b, pred, value)
		made := choiceOf(earlier).leadThrough(b, choiceOf(last)).build(earlier)
		cfgedit.Inherit(made, last, "llvm.loop")
		s.replaceTerminator(earlier, made, func(phi *ir.Instr) ir.Value { return phi.IncomingFrom(b) })
		if !hasPredecessor(b) {
			cfgedit.EraseFrom(b.First())
		}
		return true
	}
	return false
}

// targetOf returns where a value goes.
func (c choice) targetOf(label ir.ConstInt) *ir.Block {
	if n := c.find(label); n >= 0 {
		return c.cases[n].target
	}
	return c.fallback.target
}

// leadThrough returns the choice with the edges to a block led on by that block's choice.
func (c choice) leadThrough(b *ir.Block, later choice) choice {
	for n, each := range c.cases {
		if each.target == b {
			c.cases[n].target = later.targetOf(each.label)
		}
	}
	if c.fallback.target == b {
		c.isWeighted = false
		c.fallback = later.fallback
		for _, each := range later.cases {
			if c.find(each.label) < 0 {
				c.cases = append(c.cases, each)
			}
		}
	}
	return c
}

// narrowChoice takes from a block's choice the cases that an earlier one sends elsewhere.
func (s *simplifier) narrowChoice(earlier choice, b *ir.Block) bool {
	last := b.Last()
	c := choiceOf(last)
	arriving := slices.DeleteFunc(slices.Clone(earlier.cases), func(each branchCase) bool { return each.target != b })
	if len(arriving) == 1 && earlier.fallback.target != b {
		target := c.targetOf(arriving[0].label)
		s.Remarkf(s.at(last), "the %s in %s always goes to %s: %s is %s there",
			last.Op, b, target, c.value, arriving[0].label)
		s.replaceTerminator(last, builderAt(last).Br(target), nil)
		return true
	}
	before := len(c.cases)
	c.cases = slices.DeleteFunc(c.cases, func(each branchCase) bool { return earlier.targetOf(each.label) != b })
	if len(c.cases) == before {
		return false
	}
	s.Remarkf(s.at(last), "the %s in %s loses the values of %s that do not come there", last.Op, b, c.value)
	s.replaceTerminator(last, c.build(last), nil)
	return true
}
