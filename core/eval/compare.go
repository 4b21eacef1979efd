package eval

import "github.com/heddle-ir/heddle/core/ir"

// predicates says how each predicate of icmp reads its operands, and in which of their orders it holds.
var predicates = map[ir.Predicate]struct {
	reading
	less, equal, greater bool
}{
	ir.IntEQ:  {equal: true},
	ir.IntNE:  {less: true, greater: true},
	ir.IntULT: {less: true},
	ir.IntULE: {less: true, equal: true},
	ir.IntUGT: {greater: true},
	ir.IntUGE: {greater: true, equal: true},
	ir.IntSLT: {reading: signed, less: true},
	ir.IntSLE: {reading: signed, less: true, equal: true},
	ir.IntSGT: {reading: signed, greater: true},
	ir.IntSGE: {reading: signed, greater: true, equal: true},
}

// Holds reports whether the bits of two integers stand in a relation of icmp.
func Holds(predicate ir.Predicate, x, y Int) bool {
	row := predicates[predicate]
	order := x.as(row.reading).Cmp(y.as(row.reading))
	return order < 0 && row.less || order == 0 && row.equal || order > 0 && row.greater
}

// Compare returns the result of icmp.
func Compare(predicate ir.Predicate, flags ir.Flags, x, y Int) Int {
	signsDiffer := x.isNegative() != y.isNegative()
	z := Bool(Holds(predicate, x, y))
	return z.poisonedIf(flags.Has(ir.SameSign) && signsDiffer, SignsDiffer).inheriting(x, y)
}

// Select returns the result of select, to which the operand that is not chosen gives no poison.
func Select(condition, then, otherwise Int) Int {
	if condition.IsZero() {
		return otherwise.inheriting(condition)
	}
	return then.inheriting(condition)
}
