package rule

import (
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
)

// A signature is what a glance at an instruction shows, by which most rules are passed over without an attempt to
// match them. It has a bit for each trait, and traits may share one.
type signature uint64

// The traits. Those that are numbered start at a bit.
const (
	constantOperand signature = 1 << iota
	undefinedOperand
	twinOperands // The first two are one value.
	minusOneOperand
	zeroOperand
	oneOperand

	firstPredicate = 6
	firstOpcode    = firstPredicate + 16
)

// predicateTrait is that of a comparison which can be read as having a predicate.
func predicateTrait(pred ir.Predicate) signature { return 1 << (firstPredicate + pred%16) }

// opcodeTrait is that of an instruction with an operand that has an opcode.
func opcodeTrait(op ir.Opcode) signature { return 1 << (firstOpcode + op%(64-firstOpcode)) }

// numberTraits are those of the three literals that most rules name.
const numberTraits = minusOneOperand | zeroOperand | oneOperand

// numberTrait returns the trait of an operand that is a number, if there is one.
func numberTrait(n int64) signature {
	if n < -1 || n > 1 {
		return 0
	}
	return minusOneOperand << (n + 1)
}

// literalTraits returns the traits of all the literals that an operand of an opcode may be taken for.
func literalTraits(op ir.Opcode, c ir.ConstInt) signature {
	n := c.Int64()
	switch width := c.Type().Bits(); {
	case width <= 2 || width > 64: // The three are not far from wrapping round, or n is not all of it.
		return numberTraits
	case op == ir.OpICmp: // It may be read with its [Neighbour].
		return numberTrait(n-1) | numberTrait(n) | numberTrait(n+1)
	}
	return numberTrait(n)
}

// signatureOf returns the traits of an instruction, which does o.
func signatureOf(i *ir.Instr, o fold.Operation) (traits signature) {
	for n := o.From; n < o.To; n++ {
		switch operand := i.Operand(n).(type) {
		case ir.ConstUndef, ir.ConstPoison:
			traits |= constantOperand | undefinedOperand
		case *ir.Instr:
			traits |= opcodeTrait(operand.Op)
		case *ir.Param:
		case ir.ConstInt:
			traits |= constantOperand | literalTraits(o.Op, operand)
		default:
			traits |= constantOperand | numberTraits
		}
	}
	if o.To-o.From >= 2 && ir.Identical(i.Operand(o.From), i.Operand(o.From+1)) {
		traits |= twinOperands
	}
	// These are the readings of [match.matchesComparison].
	if o.Op == ir.OpICmp || o.Op == ir.OpFCmp {
		traits |= predicateTrait(o.Pred) | predicateTrait(known.Swapped(o.Pred))
	}
	if o.Op == ir.OpICmp {
		other := OtherStrictness(o.Pred)
		traits |= predicateTrait(other) | predicateTrait(known.Swapped(other))
	}
	return traits
}

// needs returns the traits of every instruction that an operation of a source matches.
func (n *node) needs() (traits signature) {
	for _, operand := range n.operands {
		switch {
		case operand.role == operation:
			traits |= opcodeTrait(operand.Op)
		case operand.role == literal && ir.IsUndefined(operand.value):
			traits |= undefinedOperand
		case operand.isConstant():
			traits |= constantOperand
		}
		if number, isNumber := operand.value.(ir.ConstInt); isNumber && operand.role == literal {
			traits |= numberTrait(number.Int64())
		}
	}
	if len(n.operands) == 2 && n.operands[0] == n.operands[1] && n.operands[0].role == variable {
		traits |= twinOperands
	}
	if n.Op == ir.OpICmp || n.Op == ir.OpFCmp {
		traits |= predicateTrait(n.Pred)
	}
	return traits
}
