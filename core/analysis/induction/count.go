package induction

import (
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
)

// maxTests is how many of a loop's exits are examined.
const maxTests = 8

// A Test is a branch that every iteration comes to, and that sooner or later leaves the loop.
type Test struct {
	Branch      *ir.Instr
	Stay, Leave *ir.Block
	// Count is the iteration in which it leaves, if no other exit is taken first. The trip count, which is how often
	// the header runs, is one more. A formula that is no constant may count on the loop's having no other exit.
	Count *Formula
	// IsSure says that Count holds whatever the other exits do.
	IsSure bool
}

// Shortest returns the test that ends the loop first among those with a constant count, and that count.
func (a *Analysis) Shortest() (shortest Test, count uint64, exists bool) {
	for _, test := range a.Tests {
		if n, isConstant := test.Count.Number(); isConstant && (!exists || n < count) {
			shortest = test
			count = n
			exists = true
		}
	}
	return shortest, count, exists
}

// findTests solves the condition of each exit, by arithmetic or else by running the loop.
func (a *Analysis) findTests() {
	exits := a.loop.Exits()
	for n, exit := range exits {
		branch := exit.From.Last()
		if n >= maxTests && exit.From != a.latch || !isConditional(branch) {
			continue
		}
		leavesIf := branch.Operand(1) == exit.To
		test := Test{Branch: branch, Stay: branch.Operand(1).(*ir.Block), Leave: exit.To}
		if leavesIf {
			test.Stay = branch.Operand(2).(*ir.Block)
		}
		test.Count, test.IsSure = a.solve(branch.Operand(0), leavesIf)
		if test.Count == nil {
			test.Count = a.traceCount(branch.Operand(0), leavesIf)
		}
		if test.Count != nil && a.isUnavoidable(exit.From) {
			_, isConstant := test.Count.Number()
			test.IsSure = test.IsSure || isConstant || len(exits) == 1 && !isEquality(branch.Operand(0))
			a.Tests = append(a.Tests, test)
		}
	}
}

// isEquality reports whether a condition is one that a counter may leap over, and then run on until it faults.
func isEquality(condition ir.Value) bool {
	cmp := ir.MadeBy(condition, ir.OpICmp)
	return cmp != nil && (cmp.Pred == ir.IntEQ || cmp.Pred == ir.IntNE)
}

// isUnavoidable reports whether every path from the header to the latch passes a block.
func (a *Analysis) isUnavoidable(b *ir.Block) bool {
	if b == a.loop.Header || b == a.latch {
		return true
	}
	seen := map[*ir.Block]bool{b: true, a.latch: true}
	for pending := []*ir.Block{a.latch}; len(pending) > 0; pending = pending[1:] {
		for pred := range pending[0].Predecessors() {
			if pred == a.loop.Header {
				return false
			}
			if !seen[pred] {
				seen[pred] = true
				pending = append(pending, pred)
			}
		}
	}
	return true
}

// A pursuit is a counter that runs for as long as it stands in a relation to a bound.
type pursuit struct {
	counter, bound ir.Value
	pred           ir.Predicate
	first          *Formula
	isUp           bool
	stride         uint64
}

// solve returns the first iteration in which a comparison of a counter with a bound has an outcome, or nil.
// That is sure if the counter meets the bound before it could wrap.
func (a *Analysis) solve(condition ir.Value, outcome bool) (count *Formula, isSure bool) {
	cmp := ir.MadeBy(condition, ir.OpICmp)
	if cmp == nil {
		return nil, false
	}
	p := pursuit{counter: cmp.Operand(0), bound: cmp.Operand(1), pred: cmp.Pred}
	if a.loop.IsInvariant(p.counter) {
		p = pursuit{counter: p.bound, bound: p.counter, pred: known.Swapped(p.pred)}
	}
	if outcome {
		p.pred = known.Inverse(p.pred)
	}
	counter := a.Recurrence(p.counter)
	if len(counter) != 2 || !a.loop.IsInvariant(p.bound) {
		return nil, false
	}
	step, isConstant := counter[1].value.(ir.ConstInt)
	if !isConstant || ir.IsZero(step) {
		return nil, false
	}
	p.first = counter[0]
	p.isUp = step.Int64() > 0
	p.stride = step.Uint64()
	if !p.isUp {
		p.stride = uint64(-step.Int64())
	}
	first, isFirstConstant := p.first.Number()
	if bound, isConstant := p.bound.(ir.ConstInt); isConstant && isFirstConstant {
		return p.constantCount(first, bound), true
	}
	return a.symbolicCount(p), p.meetsBound()
}

// meetsBound reports whether the counter takes every value on its way, and stops at the bound.
func (p pursuit) meetsBound() bool { return p.stride == 1 && !known.HoldsForEqual(p.pred) }

// constantCount steps to the end of the interval in which the pursuit goes on. It gives up if the next step lands in
// that interval again.
func (p pursuit) constantCount(first uint64, bound ir.ConstInt) *Formula {
	stays, isPossible := known.Satisfying(p.pred, bound.Uint64(), bound.Type().Bits())
	isInside := func(n uint64) bool { return (n-stays.First)&stays.Mask <= stays.Span }
	if !isPossible || !isInside(first) {
		return number(ir.I64, 0)
	}
	room := stays.Last() - first
	step := p.stride
	if !p.isUp {
		room = first - stays.First
		step = -step
	}
	room &= stays.Mask
	count := room/p.stride + 1
	if isInside(first + count*step) {
		return nil
	}
	return number(ir.I64, count)
}

// symbolicCount returns a formula for a pursuit whose start or bound is no constant, or nil if it may never end.
func (a *Analysis) symbolicCount(p pursuit) *Formula {
	isStrict := !known.HoldsForEqual(p.pred)
	// A counter that might leap over its bound must be known not to wrap.
	ends := p.meetsBound() || a.noWrap(p.counter)&noWrapFor(p.pred) != 0
	switch {
	case !ends || p.pred == ir.IntEQ:
		return nil
	case p.pred == ir.IntNE:
		return p.distance(p.first).over(p.stride)
	case isBelow(p.pred) != p.isUp:
		return nil
	}
	// lastFrom counts the steps from a value that is within the bound to the last one that is.
	lastFrom := func(from *Formula) *Formula {
		if isStrict {
			return p.distance(from).plusNumber(-1).over(p.stride)
		}
		return p.distance(from).over(p.stride)
	}
	// A rotated loop tests the next value, and is entered only if the first passes the same test.
	if next, isInstr := p.counter.(*ir.Instr); isInstr {
		moved, _ := a.offset(next)
		if v, isVariable := a.Variable(moved); isVariable && v.Next == next {
			if holds, isDecided := a.atEntry().Compare(p.pred, v.Start, p.bound); holds && isDecided {
				return lastFrom(leaf(v.Start))
			}
		}
	}
	return lastFrom(p.first).plusNumber(1).onlyIf(p.pred, p.first, leaf(p.bound))
}

// distance returns how far the bound lies ahead of a value.
func (p pursuit) distance(from *Formula) *Formula {
	if p.isUp {
		return leaf(p.bound).minus(from)
	}
	return from.minus(leaf(p.bound))
}

// noWrap returns the ways in which a counter cannot wrap without becoming poison, on which no branch may depend.
func (a *Analysis) noWrap(counter ir.Value) ir.Flags {
	flags := ir.NoSignedWrap | ir.NoUnsignedWrap
	for range maxDepth {
		if v, isVariable := a.Variable(counter); isVariable {
			_, own := v.Direction()
			return flags & own
		}
		i, isInstr := counter.(*ir.Instr)
		if !isInstr {
			break
		}
		flags &= i.Flags
		counter, _ = a.offset(i)
	}
	return 0
}
