package rule

import (
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
)

// A match lays the source of a rule over some code.
//
// A commutative operation, a comparison and a select can each be read in two ways. One attempt takes one reading of
// each, and [match.backtrack] counts through the readings like an odometer.
type match struct {
	rule *Rule
	root *ir.Instr
	// values has what each node stands for, and types what each of the rule's types does, as a scalar.
	values [maxNodes]ir.Value
	types  [maxTypes]*ir.Type
	// isInexact marks the nodes whose value may be poison where the rule's would not, and isForeign those whose value
	// differs in some other way. Either is harmless in the source, but not if the target were to use that value.
	isInexact, isForeign nodeSet

	// turns has a bit for each choice that takes the second reading, and choices counts those met in this attempt.
	turns   uint32
	choices int

	// isLenient lets one instruction lack flags, which is then noted.
	isLenient   bool
	lacking     *ir.Instr
	lackedFlags ir.Flags

	// isNeeded marks the nodes that the target uses, and isMade those among them that become new instructions.
	isNeeded, isMade nodeSet
}

// A nodeSet has a bit for each node of a rule.
type nodeSet uint64

func (s *nodeSet) add(n *node)      { *s |= 1 << n.id }
func (s *nodeSet) has(n *node) bool { return *s>>n.id&1 != 0 }

func (m *match) start(r *Rule, root *ir.Instr) {
	m.rule = r
	m.root = root
	m.turns = 0
	m.forget()
}

func (m *match) forget() {
	clear(m.values[:len(m.rule.nodes)])
	clear(m.types[:])
	m.isInexact, m.isForeign = 0, 0
	m.choices = 0
	m.lacking = nil
}

// choose reports whether the next choice takes its second reading.
func (m *match) choose() bool {
	m.choices++
	return m.turns>>(m.choices-1)&1 != 0
}

// backtrack prepares the next attempt, if there is one. Choices that the last attempt did not reach are not tried.
func (m *match) backtrack() bool {
	for last := m.choices - 1; last >= 0; last-- {
		if bit := uint32(1) << last; m.turns&bit == 0 {
			m.turns = m.turns&(bit-1) | bit
			m.forget()
			return true
		}
	}
	return false
}

func (m *match) matches(n *node, v ir.Value) bool {
	if n.isConstant() {
		return m.matchesConstant(n, v)
	}
	if bound := m.values[n.id]; bound != nil {
		return ir.Identical(bound, v)
	}
	m.values[n.id] = v
	if n.role == variable {
		return m.matchesType(n, v.Type())
	}
	i, isInstr := v.(*ir.Instr)
	return isInstr && m.matchesInstr(n, i, n.Pred)
}

func (m *match) matchesType(n *node, t *ir.Type) bool {
	scalar := t.Scalar()
	switch {
	case n.slot < 0:
		return scalar == n.Type || t.IsAggregate() && n.Type.IsAggregate()
	case m.types[n.slot] != nil:
		return scalar == m.types[n.slot]
	}
	m.types[n.slot] = scalar
	return scalar.Kind() == n.Type.Kind() && scalar != ir.PPCFP128 && scalar.Bits() >= m.rule.MinBits
}

// matchesConstant checks a literal at once. What is computed is checked later, when all symbols have their values.
func (m *match) matchesConstant(n *node, v ir.Value) bool {
	if !ir.IsConstant(v) || !m.matchesType(n, v.Type()) {
		return false
	}
	c := v.(ir.Constant)
	if n.role == literal && ir.IsUndefined(n.value) {
		return c == literalAt(n.value, c.Type())
	}
	numbers := withoutPoison(c)
	if numbers == nil {
		return false
	}
	if numbers != c {
		m.isInexact.add(n)
	}
	if n.role == literal {
		m.values[n.id] = literalAt(n.value, c.Type())
		return m.values[n.id] != nil && ir.Identical(m.values[n.id], numbers)
	}
	if m.values[n.id] == nil {
		m.values[n.id] = numbers
	}
	return ir.Identical(m.values[n.id], numbers)
}

// withoutPoison returns a constant that is all numbers, or nil. A lane of poison may be taken for any number, and is
// taken for that of another lane.
func withoutPoison(c ir.Constant) ir.Constant {
	vector, differ := c.(*ir.ConstAggregate)
	if !differ || !c.Type().IsVector() {
		if isNumber(c) || c.Type().IsVector() && isNumber(ir.Element(c, 0)) {
			return c
		}
		return nil
	}
	var filler ir.Constant
	hasPoison := false
	for _, lane := range vector.Operands() {
		switch {
		case isNumber(lane):
			filler = lane.(ir.Constant)
		case lane == ir.Poison(lane.Type()):
			hasPoison = true
		default:
			return nil
		}
	}
	if !hasPoison {
		return c
	}
	return fold.Lanes(c.Type(), func(lanes []ir.Constant) ir.Constant {
		if isNumber(lanes[0]) {
			return lanes[0]
		}
		return filler
	}, c)
}

func isNumber(v ir.Value) bool {
	switch v.(type) {
	case ir.ConstInt, ir.ConstFloat:
		return true
	}
	return false
}

// literalAt returns a literal of a rule as the same number in another type, or nil if that cannot hold it.
func literalAt(value ir.Constant, t *ir.Type) ir.Constant {
	scalar := t.Scalar()
	switch value := value.(type) {
	case ir.ConstUndef:
		return ir.Undef(t)
	case ir.ConstPoison:
		return ir.Poison(t)
	case ir.ConstFloat:
		if moved := ir.FloatOf(scalar, value.Float64()); ir.FloatOf(value.Type(), moved.Float64()) == value {
			return fold.Spread(t, moved)
		}
	case ir.ConstInt:
		n := value.Int64()
		moved := ir.Int(scalar, n)
		fits := moved.Int64() == n || n > 0 && moved.Uint64() == uint64(n)
		if fits && ir.Int(value.Type(), n) == value {
			return fold.Spread(t, moved)
		}
	}
	return nil
}

// matchesInstr matches an operation, with a predicate that may be another than its own.
func (m *match) matchesInstr(n *node, i *ir.Instr, pred ir.Predicate) bool {
	if i.Op != n.Op && (i.Op != ir.OpCall || !n.Type.IsFloat()) { // A constrained intrinsic stands for its operation.
		return false
	}
	o := fold.OperationOf(i)
	if o.Op != n.Op || o.Intrinsic != n.Intrinsic || o.Field != n.Field || !m.matchesType(n, o.Type) {
		return false
	}
	if !m.matchesFlags(n, i, o.Flags) {
		return false
	}
	var operands [3]ir.Value
	for k := range n.operands {
		operands[k] = i.Operand(o.From + k)
	}
	switch {
	case n.Op == ir.OpICmp || n.Op == ir.OpFCmp:
		return m.matchesComparison(n, pred, o.Pred, operands[0], operands[1])
	case n.Op == ir.OpSelect:
		return m.matchesSelect(n, i)
	case n.Commutes() && m.choose():
		operands[0], operands[1] = operands[1], operands[0]
	}
	for k, operand := range n.operands {
		if !m.matches(operand, operands[k]) {
			return false
		}
	}
	return true
}

// harmless are the flags that change no value, but only allow rewrites.
const harmless = ir.Reassoc | ir.AllowReciprocal | ir.AllowContract | ir.ApproxFunc

// matchesFlags lets an instruction promise more than the rule asks, since that only makes it poison more often.
func (m *match) matchesFlags(n *node, i *ir.Instr, flags ir.Flags) bool {
	extra := flags &^ n.Flags &^ harmless
	if extra.Has(ir.NoSignedZeros) {
		m.isForeign.add(n)
	}
	if extra != 0 || i.Call != nil && promisesOfValues(i) {
		m.isInexact.add(n)
	}
	if flags.Has(n.Flags) {
		return true
	}
	if !m.isLenient || m.lacking != nil || n.Flags.Has(fold.Promise) {
		return false
	}
	m.lacking = i
	m.lackedFlags = n.Flags &^ flags
	return true
}

// promisesOfValues reports whether a call says something of its own about its arguments or its result.
func promisesOfValues(call *ir.Instr) bool {
	attrs := call.Call.Attrs
	attrs.Fn = nil
	return !attrs.Equal(ir.AttrList{}) || call.Metadata.Get("range") != nil
}

// matchesComparison also reads x < y as y > x, and x < 5 as x <= 4.
func (m *match) matchesComparison(n *node, want, have ir.Predicate, x, y ir.Value) bool {
	if m.choose() {
		have = known.Swapped(have)
		x, y = y, x
	}
	if have != want {
		// The flag samesign promises something of the very constant, so a rule that needs it gets no other.
		if have.IsFloat() || n.Flags != 0 || OtherStrictness(have) != want || n.operands[1].role == operation {
			return false
		}
		if !m.matches(n.operands[0], x) { // It is cheaper to fail here than after the arithmetic.
			return false
		}
		if bound, isConstant := y.(ir.Constant); isConstant && !isAllNumbers(bound) {
			m.isInexact.add(n)
		}
		y = Neighbour(have, y)
		return y != nil && m.matches(n.operands[1], y)
	}
	return m.matches(n.operands[0], x) && m.matches(n.operands[1], y)
}

// OtherStrictness returns <= for <, and < for <=, and so on. It leaves == and != as they are.
func OtherStrictness(pred ir.Predicate) ir.Predicate {
	if pred == ir.IntEQ || pred == ir.IntNE {
		return pred
	}
	other, _ := (known.RelationOf(pred) ^ known.RelationOf(ir.IntEQ)).Predicate()
	return other
}

// Neighbour returns the constant that makes a comparison say the same with [OtherStrictness], or nil if there is none.
func Neighbour(pred ir.Predicate, bound ir.Value) ir.Value {
	c, isConstant := bound.(ir.Constant)
	if !isConstant || !c.Type().Scalar().IsInt() || c.Type().Scalar() == ir.I1 || withoutPoison(c) == nil {
		return nil
	}
	step := fold.Operation{Op: ir.OpAdd, Flags: ir.NoUnsignedWrap, Type: c.Type()}
	if pred >= ir.IntSGT {
		step.Flags = ir.NoSignedWrap
	}
	if pred == ir.IntULT || pred == ir.IntUGE || pred == ir.IntSLT || pred == ir.IntSGE {
		step.Op = ir.OpSub
	}
	if next := step.Fold(withoutPoison(c), fold.Int(c.Type(), 1)); isAllNumbers(next) {
		return next
	}
	return nil
}

func isAllNumbers(c ir.Constant) bool { return c != nil && withoutPoison(c) == c }

// matchesSelect also reads c ? x : y as !c ? y : x, where the rule's condition is a comparison.
func (m *match) matchesSelect(n *node, i *ir.Instr) bool {
	condition, then, otherwise := n.operands[0], n.operands[1], n.operands[2]
	if i.Operand(0).Type().IsVector() != i.Type().IsVector() {
		return false
	}
	isComparison := condition.role == operation && (condition.Op == ir.OpICmp || condition.Op == ir.OpFCmp)
	if !isComparison || condition.sourceUses > 1 || !m.choose() {
		return m.matches(condition, i.Operand(0)) && m.matches(then, i.Operand(1)) && m.matches(otherwise, i.Operand(2))
	}
	cmp, isInstr := i.Operand(0).(*ir.Instr)
	m.values[condition.id] = i.Operand(0)
	m.isForeign.add(condition)
	return isInstr && m.matchesInstr(condition, cmp, known.Inverse(condition.Pred)) &&
		m.matches(then, i.Operand(2)) && m.matches(otherwise, i.Operand(1))
}
