package simplifycfg

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
)

// pruneSwitch removes the cases that are never taken, or go where the default does. If the cases
// that are left cover all values, the default becomes unreachable.
func (s *simplifier) pruneSwitch(b *ir.Block) bool {
	c, isSwitch := switchAt(b)
	if !isSwitch {
		return false
	}
	last := b.Last()
	facts := known.Query{At: last}.Int(c.value)
	before := len(c.cases)
	c.cases = slices.DeleteFunc(c.cases, func(each branchCase) bool {
		if each.target == c.fallback.target {
			c.fallback.weight += each.weight
			return true
		}
		return isDeadEnd(each.target) || !mayBe(facts, each.label.Uint64())
	})
	if len(c.cases) < before {
		s.Remarkf(s.at(last), "the switch in %s loses %d of its cases: they cannot occur, or do what the default does",
			b, before-len(c.cases))
		s.replaceTerminator(last, c.build(last), nil)
		return true
	}
	if !isCovered(facts, len(c.cases)) || isDeadEnd(c.fallback.target) {
		return false
	}
	s.Remarkf(s.at(last), "the default of the switch in %s is unreachable: its cases cover all that %s can be",
		b, c.value)
	deadEnd := s.adopt(cfgedit.NewBlockBefore(c.fallback.target, b.Name()+".unreachabledefault"), b)
	ir.NewBuilder(ir.AtEnd(deadEnd)).Unreachable().Range = last.Range
	c.fallback = branchCase{target: deadEnd}
	s.replaceTerminator(last, c.build(last), nil)
	return true
}

// isCovered reports whether so many different values, each of which an integer may be, are all that it can be.
func isCovered(facts known.Int, values int) bool {
	if facts.Width == 0 { // It is too wide to be followed.
		return false
	}
	unknownBits := facts.Width - bits.OnesCount64(facts.Zeros|facts.Ones)
	coversBits := values>>unknownBits > 0
	coversRange := uint64(values) > facts.Max-facts.Min
	return coversBits || coversRange
}

// mayBe reports whether what is known of an integer allows for a number.
func mayBe(facts known.Int, n uint64) bool {
	if facts.Width == 0 {
		return true
	}
	signed := known.Exactly(facts.Width, n).SMin
	fitsBits := n&facts.Zeros == 0 && facts.Ones&^n == 0
	return fitsBits && facts.Min <= n && n <= facts.Max && facts.SMin <= signed && signed <= facts.SMax
}

// switchToBranch makes a br of a switch that has only one or two ways to go.
func (s *simplifier) switchToBranch(b *ir.Block) bool {
	c, isSwitch := switchAt(b)
	if !isSwitch || len(c.cases) == 0 {
		return false
	}
	last := b.Last()
	builder := builderAt(last)
	first := c.cases[0]
	goesElsewhere := func(each branchCase) bool { return each.target != first.target }
	var made *ir.Instr
	condition, then, otherwise := selectedConstants(c.value)
	switch {
	case isDeadEnd(c.fallback.target) && !slices.ContainsFunc(c.cases, goesElsewhere):
		made = builder.Br(first.target)
	case condition != nil:
		made = builder.CondBr(condition, c.targetOf(then), c.targetOf(otherwise))
	case len(c.cases) == 1:
		isCase := builder.Cmp(ir.IntEQ, c.value, first.label).Named("cond")
		made = builder.CondBr(isCase, first.target, c.fallback.target)
		cfgedit.Inherit(made, last, "make.implicit", "unpredictable")
		if c.isWeighted {
			setWeights(made, first.weight, c.fallback.weight)
		}
	default:
		return false
	}
	s.Remarkf(s.at(last), "the switch in %s becomes a br: it has no third way to go", b)
	s.replaceTerminator(last, made, nil)
	return true
}

// selectedConstants takes apart a select of two integers. The condition is nil for any other value.
func selectedConstants(v ir.Value) (condition ir.Value, then, otherwise ir.ConstInt) {
	choice := ir.MadeBy(v, ir.OpSelect)
	if choice == nil {
		return nil, then, otherwise
	}
	then, isThenConstant := choice.Operand(1).(ir.ConstInt)
	otherwise, isOtherwiseConstant := choice.Operand(2).(ir.ConstInt)
	if !isThenConstant || !isOtherwiseConstant {
		return nil, then, otherwise
	}
	return choice.Operand(0), then, otherwise
}

// labelRange returns the least of some labels, as signed, and how far the greatest is from it.
func labelRange(cases []branchCase) (least ir.ConstInt, distance uint64) {
	bySign := func(a, b branchCase) int { return cmp.Compare(a.label.Int64(), b.label.Int64()) }
	least = slices.MinFunc(cases, bySign).label
	return least, uint64(slices.MaxFunc(cases, bySign).label.Int64() - least.Int64())
}

// offsetFrom returns how far a value lies above a constant.
func offsetFrom(builder *ir.Builder, v ir.Value, least ir.ConstInt) ir.Value {
	if ir.IsZero(least) {
		return v
	}
	return builder.Binary(ir.OpSub, v, least)
}

// rangeToBranch makes a comparison of a switch whose cases are neighbours with one target.
func (s *simplifier) rangeToBranch(b *ir.Block) bool {
	c, isSwitch := switchAt(b)
	if !isSwitch || len(c.cases) < 2 || !known.IsTracked(c.value.Type()) {
		return false
	}
	inside := c.cases[0].target
	outside := c.fallback
	if isDeadEnd(outside.target) {
		// Any other case can serve as the default.
		n := slices.IndexFunc(c.cases, func(each branchCase) bool { return each.target != inside })
		outside = c.cases[max(n, 0)]
		c.cases = slices.DeleteFunc(c.cases, func(each branchCase) bool { return each.target == outside.target })
	}
	if len(c.cases) == 0 || slices.ContainsFunc(c.cases, func(each branchCase) bool { return each.target != inside }) {
		return false
	}
	least, distance := labelRange(c.cases)
	if distance != uint64(len(c.cases)-1) {
		return false
	}
	last := b.Last()
	s.Remarkf(s.at(last), "the switch in %s becomes a comparison: its cases for %s are one range", b, inside)
	builder := builderAt(last)
	within := builder.Cmp(ir.IntULE, offsetFrom(builder, c.value, least), ir.Int(least.Type(), int64(distance)))
	s.replaceTerminator(last, builder.CondBr(within.Named("switch"), inside, outside.target), nil)
	return true
}

// forwardSwitchValue gives a phi the value of the switch instead of the label of the case that leads to it, if that
// makes several of its entries alike. The blocks of those cases can then be bypassed.
func (s *simplifier) forwardSwitchValue(b *ir.Block) (changed bool) {
	c, isSwitch := switchAt(b)
	if _, isConstant := c.value.(ir.Constant); !isSwitch || isConstant {
		return false
	}
	var phis []*ir.Instr
	ways := map[*ir.Instr][]*ir.Block{}
	for _, each := range c.cases {
		join := cfgedit.JumpTarget(each.target)
		if join == nil || hasSeveralPredecessors(each.target) || each.target.First() != each.target.Last() {
			continue
		}
		for phi := range join.Phis() {
			if phi.IncomingFrom(each.target) == each.label {
				phis = append(phis, phi)
				ways[phi] = append(ways[phi], each.target)
			}
		}
	}
	for _, phi := range phis {
		if len(ways[phi]) < 2 {
			continue
		}
		s.Remarkf(s.at(phi), "%s takes %s itself in the cases in which it took its value", phi, c.value)
		for _, way := range ways[phi] {
			phi.RemoveIncoming(way)
			phi.AddOperands(c.value, way)
		}
		delete(ways, phi)
		changed = true
	}
	return changed
}
