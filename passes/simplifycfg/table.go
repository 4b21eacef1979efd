package simplifycfg

import (
	"math/bits"
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
)

// A table is made for at least so many cases, which must fill at least so many hundredths of it.
const (
	minTableCases   = 3
	minTableDensity = 40
)

// A lookup is a switch that only picks a constant for the one phi of a block.
type lookup struct {
	choice
	phi *ir.Instr
	// results has what each case picks. byDefault is nil if the default does something else.
	results   []ir.Constant
	byDefault ir.Constant
}

// lookupAt reports whether a block ends in a lookup.
func lookupAt(b *ir.Block) (l lookup, isLookup bool) {
	c, isSwitch := switchAt(b)
	if !isSwitch || len(c.cases) < 2 || !known.IsTracked(c.value.Type()) {
		return lookup{}, false
	}
	l.choice = c
	_, join := edgeToJoin(b, c.cases[0].target)
	l.phi = join.First()
	if l.phi.Op != ir.OpPhi || l.phi.Next().Op == ir.OpPhi {
		return lookup{}, false
	}
	resultOf := func(each branchCase) ir.Constant {
		from, to := edgeToJoin(b, each.target)
		result, _ := l.phi.IncomingFrom(from).(ir.Constant)
		if to != join {
			return nil
		}
		return result
	}
	for _, each := range c.cases {
		if resultOf(each) == nil {
			return lookup{}, false
		}
		l.results = append(l.results, resultOf(each))
	}
	l.byDefault = resultOf(c.fallback)
	return l, true
}

// edgeToJoin returns the edge from one block to another, or the next edge if the other does nothing but jump.
func edgeToJoin(b, next *ir.Block) (from, to *ir.Block) {
	if target := cfgedit.JumpTarget(next); target != nil && next.First() == next.Last() {
		return next, target
	}
	return b, next
}

// jumpWithResult makes the block of a switch jump to the join with a value.
func (s *simplifier) jumpWithResult(l lookup, last *ir.Instr, result ir.Value) {
	b := last.Block()
	for next := range last.Successors() {
		cfgedit.ForgetEdge(next, b)
	}
	l.phi.AddOperands(result, b)
	cfgedit.ReplaceByJump(last, l.phi.Block())
}

// switchToSelect replaces a switch that picks one of two constants, or a third by default.
func (s *simplifier) switchToSelect(b *ir.Block) bool {
	l, isLookup := lookupAt(b)
	if !isLookup || l.byDefault == nil && !isDeadEnd(l.fallback.target) {
		return false
	}
	last := b.Last()
	builder := builderAt(last)
	pickIf := func(n int, otherwise ir.Value) ir.Value {
		return builder.Select(builder.Cmp(ir.IntEQ, l.value, l.cases[n].label), l.results[n], otherwise)
	}
	isOneResult := !slices.ContainsFunc(l.results, func(c ir.Constant) bool { return !ir.Identical(c, l.results[0]) })
	var result ir.Value
	switch {
	case isOneResult && l.byDefault != nil:
		isCase := l.testForAnyCase(builder)
		if isCase == nil {
			return false
		}
		result = builder.Select(isCase, l.results[0], l.byDefault)
	case len(l.cases) != 2:
		return false
	case l.byDefault == nil:
		result = pickIf(0, l.results[1])
	default:
		result = pickIf(0, pickIf(1, l.byDefault))
	}
	s.Remarkf(s.at(last), "the switch in %s becomes a select: it only picks a constant for %s", b, l.phi)
	s.jumpWithResult(l, last, result)
	return true
}

// testForAnyCase returns a condition that holds just for the labels, or nil if there is no short one.
// Labels that are all the combinations of some bits, above a base, are tested by masking those bits.
func (l lookup) testForAnyCase(builder *ir.Builder) ir.Value {
	t := l.value.Type()
	least, _ := labelRange(l.cases)
	var varying, offsets uint64
	for _, each := range l.cases {
		varying |= each.label.Uint64() ^ least.Uint64()
		offsets |= uint64(each.label.Int64() - least.Int64())
	}
	isAllOf := func(mask uint64) bool { return len(l.cases) == 1<<bits.OnesCount64(mask) }
	switch {
	case isAllOf(varying):
		fixed := builder.Binary(ir.OpAnd, l.value, ir.Int(t, int64(^varying)))
		return builder.Cmp(ir.IntEQ, fixed, ir.Int(t, int64(least.Uint64()&^varying)))
	case isAllOf(offsets):
		fixed := builder.Binary(ir.OpAnd, offsetFrom(builder, l.value, least), ir.Int(t, int64(^offsets)))
		return builder.Cmp(ir.IntEQ, fixed, ir.Int(t, 0))
	case len(l.cases) == 2:
		first := builder.Cmp(ir.IntEQ, l.value, l.cases[0].label)
		return builder.Binary(ir.OpOr, first, builder.Cmp(ir.IntEQ, l.value, l.cases[1].label))
	}
	return nil
}

// switchToTable replaces a switch that picks numbers by a load from a constant array, which ends with the default.
func (s *simplifier) switchToTable(b *ir.Block) bool {
	l, isLookup := lookupAt(b)
	forbidden, _ := s.f.Attrs.Fn.Lookup("no-jump-tables")
	if !isLookup || len(l.cases) < minTableCases || forbidden == "true" {
		return false
	}
	if l.byDefault == nil && isDeadEnd(l.fallback.target) {
		l.byDefault = l.results[0]
	}
	t := l.phi.Type()
	least, distance := labelRange(l.cases)
	isDense := distance < uint64(len(l.cases)*100/minTableDensity)
	hasIndexForDefault := (distance+1)>>least.Type().Bits() == 0
	if l.byDefault == nil || !isDense || !hasIndexForDefault || !t.IsInt() && !t.IsFloat() {
		return false
	}
	elements := slices.Repeat([]ir.Constant{l.byDefault}, int(distance)+2)
	for n, each := range l.cases {
		elements[each.label.Int64()-least.Int64()] = l.results[n]
	}
	array := ir.ArrayType(uint64(len(elements)), t)
	table := s.Module.NewVariable("switch.table."+s.f.Name(), array, ir.Aggregate(array, elements...))
	table.Linkage = ir.Private
	table.IsConstant = true
	table.UnnamedAddr = ir.GlobalUnnamedAddr

	last := b.Last()
	s.Remarkf(s.at(last), "the switch in %s becomes a load from %s: it only picks a constant for %s", b, table, l.phi)
	builder := builderAt(last)
	index := offsetFrom(builder, l.value, least)
	if !isDeadEnd(l.fallback.target) {
		limit := intrinsic.Declare(s.Module, "llvm.umin", least.Type())
		index = builder.Call(limit, index, ir.Int(least.Type(), int64(distance+1)))
	}
	address := builder.GEP(t, table, builder.IntCast(index, ir.I64, false)).With(ir.InBounds).Named("switch.gep")
	s.jumpWithResult(l, last, builder.Load(t, address).Named("switch.load"))
	return true
}
