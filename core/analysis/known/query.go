package known

import (
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
)

// A Query asks about values as they are at one place. The zero Query knows only what holds everywhere.
// Each answer holds unless the value is poison.
type Query struct {
	// At, if it is set, adds what the calls of llvm.assume before it say. With Dom, so do the branches that lead there.
	At  *ir.Instr
	Dom *cfg.DomTree

	// given, unless it is nil, is a condition that is taken to have an outcome.
	given   ir.Value
	outcome bool
	// depth is how many instructions lie between the value that was asked about and the one in hand.
	depth int
}

// Given returns q with the hypothesis that a condition has an outcome. For vectors, it is about one lane at a time.
func (q Query) Given(condition ir.Value, outcome bool) Query {
	q.given = condition
	q.outcome = outcome
	return q
}

func (q Query) deeper() Query {
	q.depth++
	return q
}

// Int returns what is known of an integer, or of every lane of a vector of them.
func (q Query) Int(v ir.Value) Int {
	if n, isLiteral := v.(ir.ConstInt); isLiteral {
		return literalInt(n)
	}
	k := Any(v.Type())
	if k.Width == 0 {
		return k
	}
	if ir.IsConstant(v) {
		return constantInt(v.(ir.Constant))
	}
	if i, isInstr := v.(*ir.Instr); isInstr && q.depth < maxDepth {
		k = q.deeper().computedInt(i)
	}
	if declared, isDeclared := declaredRange(v); isDeclared {
		k = k.inside(declared)
	}
	if v == q.given {
		return truthInt(q.outcome)
	}
	q.eachComparison(v, func(c comparison) { k = q.learn(k, v, c) })
	return k
}

func truthInt(holds bool) Int {
	if holds {
		return Exactly(1, 1)
	}
	return Exactly(1, 0)
}

func literalInt(n ir.ConstInt) Int {
	if width := n.Type().Bits(); width <= 64 {
		return Exactly(width, n.Uint64())
	}
	return Int{}
}

func constantInt(c ir.Constant) Int {
	var k Int
	isKnown := everyLane(c, func(lane ir.Constant) bool {
		n, isLiteral := lane.(ir.ConstInt)
		if !isLiteral {
			return lane == ir.Poison(lane.Type())
		}
		if k.Width == 0 {
			k = literalInt(n)
		}
		k = k.Union(literalInt(n))
		return true
	})
	if !isKnown || k.Width == 0 {
		return Any(c.Type())
	}
	return k
}

// Number returns the bits of a tracked constant: a scalar, or a vector whose lanes are all that number or poison.
func Number(v ir.Value) (n uint64, isNumber bool) {
	if !ir.IsConstant(v) {
		return 0, false
	}
	return Query{}.Int(v).Value()
}

// IntrinsicName returns the intrinsic that v calls, without "llvm." and its types, or else "".
func IntrinsicName(v ir.Value) string {
	call := ir.MadeBy(v, ir.OpCall)
	if call == nil || call.CalledFunc() == nil || !strings.HasPrefix(call.CalledFunc().Name(), "llvm.") {
		return ""
	}
	if family := intrinsic.Lookup(call.CalledFunc().Name()); family != nil {
		return strings.TrimPrefix(family.Name, "llvm.")
	}
	return ""
}

// computedInt returns what follows from an instruction's operands.
func (q Query) computedInt(i *ir.Instr) Int {
	switch i.Op {
	case ir.OpTrunc, ir.OpZExt, ir.OpSExt:
		return Resize(i.Op, i.Flags, q.Int(i.Operand(0)), i.Type())
	case ir.OpSelect:
		return q.selectInt(i)
	case ir.OpPhi:
		return q.phiInt(i)
	case ir.OpExtractElement:
		return Query{depth: q.depth}.Int(i.Operand(0))
	case ir.OpBitCast:
		return q.floatBits(i)
	case ir.OpCall:
		return q.callInt(i)
	}
	unknown := Any(i.Type())
	if !i.Op.IsBinary() {
		return unknown
	}
	y := q.Int(i.Operand(1))
	if y == unknown && i.Flags == 0 && (i.Op == ir.OpAdd || i.Op == ir.OpSub || i.Op == ir.OpXor) {
		return unknown // The other operand cannot help.
	}
	return Binary(i.Op, i.Flags, q.Int(i.Operand(0)), y)
}

// selectInt joins the two choices. The select that was asked about may use its condition for that, unless the condition
// could have seen another choice of undef than the operand does.
func (q Query) selectInt(choice *ir.Instr) Int {
	condition := choice.Operand(0)
	then, otherwise := q, q
	if cmp := ir.MadeBy(condition, ir.OpICmp); cmp != nil && q.depth == 1 && q.given == nil {
		_, hasBound := cmp.Operand(1).(ir.Constant)
		isAboutChoice := cmp.Operand(0) == choice.Operand(1) || cmp.Operand(0) == choice.Operand(2)
		if hasBound && isAboutChoice && undefined(condition, maxDepth/2) == nil {
			then, otherwise = q.Given(condition, true), q.Given(condition, false)
		}
	}
	k := then.Int(choice.Operand(1))
	if k == Any(choice.Type()) {
		return k
	}
	return k.Union(otherwise.Int(choice.Operand(2)))
}

func (q Query) callInt(call *ir.Instr) Int {
	name := IntrinsicName(call)
	if name == "" || call.NumArgs() == 0 {
		return Any(call.Type())
	}
	var second Int
	if call.NumArgs() > 1 {
		second = q.Int(call.Arg(1))
	}
	return Intrinsic(name, call.Type(), q.Int(call.Arg(0)), second)
}

// floatBits knows the sign bit of a float that is read as an integer.
func (q Query) floatBits(cast *ir.Instr) Int {
	k := Any(cast.Type())
	from := cast.Operand(0).Type().Scalar()
	if from.IsFloat() && from.Bits() == k.Width && q.Classes(cast.Operand(0))&^Positive == 0 {
		k.Zeros = k.signBit()
	}
	return k.sharpen()
}

// maxEntries is the most entries of a phi that are looked at.
const maxEntries = 8

// phiInt joins the entries of a phi. Each is seen at the end of its own block, since what is known here may be about a
// later round of a loop, and gets only one more step, since there may be many.
func (q Query) phiInt(phi *ir.Instr) Int {
	if phi.NumOperands() == 0 || phi.NumOperands() > 2*maxEntries {
		return Any(phi.Type())
	}
	entry := Query{depth: max(q.depth, maxDepth-1)}
	if k, isRecurrence := entry.recurrence(phi); isRecurrence {
		return k
	}
	k := entry.Int(phi.Operand(0))
	for v := range phi.Incoming() {
		k = k.Union(entry.Int(v))
	}
	return k
}

// recurrence knows a phi that starts with one value and then has something added each time round. That keeps its
// trailing zeros, and if it does not wrap, it moves in one direction only.
func (q Query) recurrence(phi *ir.Instr) (k Int, isRecurrence bool) {
	if phi.NumOperands() != 4 {
		return Int{}, false
	}
	first, second := phi.Operand(0), phi.Operand(2)
	if sum := ir.MadeBy(first, ir.OpAdd); sum != nil && sum.Operand(0) == phi {
		first, second = second, first
	}
	next := ir.MadeBy(second, ir.OpAdd)
	if next == nil || next.Operand(0) != phi {
		return Int{}, false
	}
	start := q.Int(first)
	step := q.Int(next.Operand(1))
	k = Any(phi.Type())
	k.Zeros = lowBits(min(start.TrailingZeros(), step.TrailingZeros()))
	if next.Flags.Has(ir.NoUnsignedWrap) {
		k.Min = start.Min
	}
	if next.Flags.Has(ir.NoSignedWrap) && step.IsNonNegative() {
		k.SMin = start.SMin
	}
	if next.Flags.Has(ir.NoSignedWrap) && step.IsNegative() {
		k.SMax = start.SMax
	}
	return k.sharpen(), true
}

// IsPowerOfTwoOrZero reports whether an integer is sure to have at most one bit set.
func (q Query) IsPowerOfTwoOrZero(v ir.Value) bool {
	if n, isNumber := Number(v); isNumber {
		return n&(n-1) == 0
	}
	i, _ := v.(*ir.Instr)
	if i == nil || q.depth >= maxDepth {
		return false
	}
	operand := func(n int) bool { return q.deeper().IsPowerOfTwoOrZero(i.Operand(n)) }
	switch i.Op {
	case ir.OpShl, ir.OpLShr, ir.OpZExt, ir.OpTrunc:
		return operand(0)
	case ir.OpAnd:
		return operand(0) || operand(1)
	case ir.OpMul:
		return operand(0) && operand(1)
	case ir.OpSelect:
		return operand(1) && operand(2)
	}
	switch IntrinsicName(i) {
	case "smin", "smax", "umin", "umax":
		return operand(1) && operand(2)
	}
	return false
}
