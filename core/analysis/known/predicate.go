package known

import (
	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/ir"
)

// A relation is the outcomes of a comparison for which a predicate holds.
type relation struct{ less, equal, greater, signed bool }

var relations = [...]relation{
	ir.IntEQ:  {equal: true},
	ir.IntNE:  {less: true, greater: true},
	ir.IntUGT: {greater: true},
	ir.IntUGE: {greater: true, equal: true},
	ir.IntULT: {less: true},
	ir.IntULE: {less: true, equal: true},
	ir.IntSGT: {greater: true, signed: true},
	ir.IntSGE: {greater: true, equal: true, signed: true},
	ir.IntSLT: {less: true, signed: true},
	ir.IntSLE: {less: true, equal: true, signed: true},
}

func (r relation) predicate() ir.Predicate {
	pred := ir.IntEQ
	for relations[pred] != r {
		pred++
	}
	return pred
}

// Swapped returns the predicate of icmp that says the same with the operands exchanged.
func Swapped(pred ir.Predicate) ir.Predicate {
	r := relations[pred]
	return relation{less: r.greater, equal: r.equal, greater: r.less, signed: r.signed}.predicate()
}

// Inverse returns the predicate of icmp that says the opposite.
func Inverse(pred ir.Predicate) ir.Predicate {
	r := relations[pred]
	return relation{less: !r.less, equal: !r.equal, greater: !r.greater, signed: r.signed}.predicate()
}

// HoldsForEqual reports whether a predicate of icmp holds between a value and itself.
func HoldsForEqual(pred ir.Predicate) bool { return relations[pred].equal }

// Compare works out an icmp of two integers.
func Compare(pred ir.Predicate, x, y ir.ConstInt) bool {
	return eval.Holds(pred, eval.Of(x), eval.Of(y))
}
