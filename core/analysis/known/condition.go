package known

import (
	"iter"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
)

// The bounds on the search for conditions.
const (
	maxUses      = 12 // of one value
	maxAskDepth  = 2  // of the values whose uses are searched
	maxJunctions = 3  // of "and" and "or" within each other
)

// A comparison is an icmp or an fcmp that is known to be true.
type comparison struct {
	pred ir.Predicate
	x, y ir.Value
}

// comparisonOf returns what it means that a comparison has an outcome, with v on the left if it is an operand.
func comparisonOf(cmp *ir.Instr, outcome bool, v ir.Value) comparison {
	c := comparison{pred: cmp.Pred, x: cmp.Operand(0), y: cmp.Operand(1)}
	if !outcome {
		c.pred = Inverse(c.pred)
	}
	if c.y == v {
		return comparison{pred: Swapped(c.pred), x: c.y, y: c.x}
	}
	return c
}

// Junction takes apart an "and" or an "or" of truth values, which may be written as a select. The opcode is 0 if v is
// neither.
func Junction(v ir.Value) (op ir.Opcode, x, y ir.Value) {
	i, _ := v.(*ir.Instr)
	switch {
	case i == nil || i.Type().Scalar() != ir.I1:
	case i.Op == ir.OpAnd, i.Op == ir.OpOr:
		return i.Op, i.Operand(0), i.Operand(1)
	case i.Op != ir.OpSelect || i.Operand(0).Type() != i.Type():
	case isNumberOf(i.Operand(2), 0):
		return ir.OpAnd, i.Operand(0), i.Operand(1)
	case isNumberOf(i.Operand(1), 1):
		return ir.OpOr, i.Operand(0), i.Operand(2)
	}
	return 0, nil, nil
}

func isNumberOf(v ir.Value, want uint64) bool {
	n, isNumber := Number(v)
	return isNumber && n == want
}

// negated returns x if a condition is "xor x, true", and else nil.
func negated(condition ir.Value) ir.Value {
	if not := ir.MadeBy(condition, ir.OpXor); not != nil && isNumberOf(not.Operand(1), 1) {
		return not.Operand(0)
	}
	return nil
}

// settles reports whether an outcome of a junction is that of both its operands.
func settles(op ir.Opcode, outcome bool) bool { return op != 0 && outcome == (op == ir.OpAnd) }

// eachConsequence visits a condition with its outcome, and then the parts of it whose outcome follows.
func eachConsequence(condition ir.Value, outcome bool, depth int, visit func(ir.Value, bool)) {
	visit(condition, outcome)
	if depth == maxJunctions {
		return
	}
	if inner := negated(condition); inner != nil {
		eachConsequence(inner, !outcome, depth+1, visit)
	}
	if op, x, y := Junction(condition); settles(op, outcome) {
		eachConsequence(x, outcome, depth+1, visit)
		eachConsequence(y, outcome, depth+1, visit)
	}
}

func isComparison(i *ir.Instr) bool { return i != nil && (i.Op == ir.OpICmp || i.Op == ir.OpFCmp) }

// eachComparison visits the comparisons that are known to be true and may be about v: those of the hypothesis, and
// those that use v and were assumed or branched on.
func (q Query) eachComparison(v ir.Value, visit func(comparison)) {
	if q.given != nil {
		eachConsequence(q.given, q.outcome, 0, func(part ir.Value, outcome bool) {
			if cmp, _ := part.(*ir.Instr); isComparison(cmp) {
				visit(comparisonOf(cmp, outcome, v))
			}
		})
	}
	if q.At == nil || q.depth > maxAskDepth || ir.IsConstant(v) {
		return
	}
	for user := range newestUsers(v) {
		switch {
		case isComparison(user):
			q.visitIfEstablished(user, v, visit)
		case q.depth == 0 && (user.Op == ir.OpAnd || user.Op == ir.OpAdd):
			for second := range newestUsers(user) {
				if isComparison(second) {
					q.visitIfEstablished(second, v, visit)
				}
			}
		}
	}
}

func (q Query) visitIfEstablished(cmp *ir.Instr, v ir.Value, visit func(comparison)) {
	if outcome, isKnown := q.established(cmp, 0); isKnown {
		visit(comparisonOf(cmp, outcome, v))
	}
}

// newestUsers yields the newest few instructions that use v, which is no constant.
func newestUsers(v ir.Value) iter.Seq[*ir.Instr] {
	return func(yield func(*ir.Instr) bool) {
		seen := 0
		for use := range ir.UsesOf(v) {
			if user := use.Instr(); user != nil && user.Block() != nil && !yield(user) {
				return
			}
			seen++
			if seen == maxUses {
				return
			}
		}
	}
}

// established reports whether a condition is sure to have been assumed or branched on, and with which outcome.
func (q Query) established(condition ir.Value, depth int) (outcome, isKnown bool) {
	if q.At == nil || q.At.Block() == nil || ir.IsConstant(condition) {
		return false, false
	}
	for user := range newestUsers(condition) {
		if outcome, isKnown := q.establishedBy(user, depth); isKnown {
			return outcome, true
		}
	}
	return false, false
}

func (q Query) establishedBy(user *ir.Instr, depth int) (outcome, isKnown bool) {
	if user.Op == ir.OpBr && q.Dom != nil && user.Block() != q.At.Block() {
		for target := range user.Successors() {
			if q.Dom.Dominates(target, q.At.Block()) && q.Dom.EdgeDominates(user.Block(), target, q.At.Block()) {
				return target == user.Operand(1), true
			}
		}
	}
	if user.Op == ir.OpCall && effect.IsIntrinsic(user, "assume") && len(user.Call.Bundles) == 0 {
		return true, q.Dom.HasRun(user, q.At, maxScan)
	}
	if op, _, _ := Junction(user); op != 0 && depth < maxJunctions-1 {
		outcome, isKnown = q.established(user, depth+1)
		return outcome, isKnown && settles(op, outcome)
	}
	return false, false
}

// learn adds to what is known of v what a comparison says of it, of some of its bits, or of it plus a constant.
func (q Query) learn(k Int, v ir.Value, c comparison) Int {
	if c.pred.IsFloat() {
		return k
	}
	if c.x == v {
		return k.Standing(c.pred, Query{depth: max(q.depth+1, maxDepth-1)}.Int(c.y))
	}
	if tested, r := Tested(c.pred, c.x, c.y); tested == v {
		return k.inside(r)
	}
	masked := ir.MadeBy(c.x, ir.OpAnd)
	if masked == nil || masked.Operand(0) != v {
		return k
	}
	mask, isMask := Number(masked.Operand(1))
	n, isNumber := Number(c.y)
	switch {
	case !isMask || !isNumber:
	case c.pred == ir.IntEQ:
		k.Ones |= n & mask
		k.Zeros |= ^n & mask
	case c.pred == ir.IntNE && n == 0 && mask&(mask-1) == 0:
		k.Ones |= mask
	}
	return k.sharpen()
}

// Truth reports whether a condition is sure to have one outcome, and which.
func (q Query) Truth(condition ir.Value) (holds, isDecided bool) {
	if n, isNumber := Number(condition); isNumber {
		return n == 1, true
	}
	if q.given != nil {
		eachConsequence(q.given, q.outcome, 0, func(part ir.Value, outcome bool) {
			if part == condition {
				holds, isDecided = outcome, true
			}
		})
	}
	if !isDecided {
		holds, isDecided = q.established(condition, 0)
	}
	i, _ := condition.(*ir.Instr)
	switch {
	case isDecided || i == nil || q.depth >= maxJunctions:
		return holds, isDecided
	case i.Op == ir.OpICmp:
		return q.Compare(i.Pred, i.Operand(0), i.Operand(1))
	case i.Op == ir.OpFCmp:
		return q.CompareFloats(i.Pred, i.Flags, i.Operand(0), i.Operand(1))
	case negated(i) != nil:
		holds, isDecided = q.deeper().Truth(negated(i))
		return !holds, isDecided
	}
	op, x, y := Junction(i)
	if op == 0 {
		return false, false
	}
	first, isFirstDecided := q.deeper().Truth(x)
	second, isSecondDecided := q.deeper().Truth(y)
	if isFirstDecided && !settles(op, first) {
		return first, true
	}
	return second, isSecondDecided && (isFirstDecided || !settles(op, second))
}
