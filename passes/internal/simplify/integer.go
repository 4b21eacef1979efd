package simplify

import (
	"math/big"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/known"
)

// An outcome is what an operation gives in a special case.
type outcome uint8

const (
	unknown outcome = iota
	itsOperand
	zero
	one
	allOnes
	poison
)

// An operator is the laws of an operation on x and a second operand.
type operator struct {
	// compute is nil for the shifts.
	compute                                    func(z, x, y *big.Int) *big.Int
	isSigned, commutes                         bool
	withZero, withOne, withAllOnes, withItself outcome
}

var operators = [...]operator{
	ir.OpAdd:  {compute: (*big.Int).Add, commutes: true, withZero: itsOperand},
	ir.OpSub:  {compute: (*big.Int).Sub, withZero: itsOperand, withItself: zero},
	ir.OpMul:  {compute: (*big.Int).Mul, commutes: true, withZero: zero, withOne: itsOperand},
	ir.OpUDiv: {compute: (*big.Int).Quo, withZero: poison, withOne: itsOperand, withItself: one},
	ir.OpSDiv: {compute: (*big.Int).Quo, isSigned: true, withZero: poison, withOne: itsOperand, withItself: one},
	ir.OpURem: {compute: (*big.Int).Rem, withZero: poison, withOne: zero, withItself: zero},
	ir.OpSRem: {compute: (*big.Int).Rem, isSigned: true, withZero: poison, withOne: zero, withAllOnes: zero, withItself: zero},
	ir.OpShl:  {withZero: itsOperand},
	ir.OpLShr: {withZero: itsOperand},
	ir.OpAShr: {isSigned: true, withZero: itsOperand},
	ir.OpAnd:  {compute: (*big.Int).And, commutes: true, withZero: zero, withAllOnes: itsOperand, withItself: itsOperand},
	ir.OpOr:   {compute: (*big.Int).Or, commutes: true, withZero: itsOperand, withAllOnes: allOnes, withItself: itsOperand},
	ir.OpXor:  {compute: (*big.Int).Xor, commutes: true, withZero: itsOperand, withItself: zero},
}

func integer(i *ir.Instr) ir.Value {
	op, t, x, y := &operators[i.Op], i.Type(), i.Operand(0), i.Operand(1)
	if _, isLiteral := x.(ir.ConstInt); isLiteral && op.commutes {
		x, y = y, x
	}
	if special := op.special(x, y); special != unknown {
		return [...]ir.Value{itsOperand: x, zero: ir.Int(t, 0), one: ir.Int(t, 1), allOnes: ir.Int(t, -1), poison: ir.Poison(t)}[special]
	}
	left, isLeftLiteral := x.(ir.ConstInt)
	right, isRightLiteral := y.(ir.ConstInt)
	switch {
	case isRightLiteral && op.compute == nil && right.Unsigned().Cmp(big.NewInt(int64(t.Bits()))) >= 0:
		return ir.Poison(t)
	case isLeftLiteral && isRightLiteral:
		return fold(i.Op, left, right)
	case ir.IsZero(x) && i.Op != ir.OpSub:
		return x // shifted or divided
	case i.Op == ir.OpAnd && isRightLiteral && known.FitsMask(x, right):
		return x
	}
	if v := undone(i.Op, x, y); v != nil || !op.commutes {
		return v
	}
	return undone(i.Op, y, x)
}

func (op *operator) special(x, y ir.Value) outcome {
	switch t := y.Type(); y {
	case ir.Int(t, 0):
		return op.withZero
	case ir.Int(t, 1):
		if t != ir.I1 || op.withOne != unknown {
			return op.withOne
		}
		return op.withAllOnes
	case ir.Int(t, -1):
		return op.withAllOnes
	case x:
		return op.withItself
	}
	return unknown
}

// fold wraps around whatever the flags promise, as LLVM does: any value may stand for poison.
func fold(opcode ir.Opcode, x, y ir.ConstInt) ir.Value {
	op, read := &operators[opcode], ir.ConstInt.Unsigned
	if op.isSigned {
		read = ir.ConstInt.Signed
	}
	z := new(big.Int)
	switch {
	case op.compute != nil:
		op.compute(z, read(x), read(y))
	case opcode == ir.OpShl:
		z.Lsh(read(x), uint(y.Uint64()))
	default:
		z.Rsh(read(x), uint(y.Uint64()))
	}
	return ir.BigInt(x.Type(), z)
}

// inverses says which operation each one takes back, as in (a + y) - y.
var inverses = [ir.OpXor + 1]ir.Opcode{ir.OpAdd: ir.OpSub, ir.OpSub: ir.OpAdd, ir.OpXor: ir.OpXor}

func undone(op ir.Opcode, x, y ir.Value) ir.Value {
	switch inner := madeBy(x, inverses[op]); {
	case inner == nil:
	case inner.Operand(1) == y:
		return inner.Operand(0)
	case inner.Operand(0) == y && operators[inner.Op].commutes:
		return inner.Operand(1)
	}
	return nil
}

func compare(layout *ir.Layout, i *ir.Instr) ir.Value {
	if i.Type() != ir.I1 {
		return nil
	}
	pred, x, y := i.Pred, i.Operand(0), i.Operand(1)
	if _, isLiteral := x.(ir.ConstInt); isLiteral || ir.IsZero(x) {
		pred, x, y = known.Swapped(pred), y, x
	}
	left, isLeftLiteral := x.(ir.ConstInt)
	right, isRightLiteral := y.(ir.ConstInt)
	switch isEquality := pred == ir.IntEQ || pred == ir.IntNE; {
	case ir.Identical(x, y):
		return ir.Bool(known.HoldsForEqual(pred))
	case isLeftLiteral && isRightLiteral:
		return ir.Bool(known.Compare(pred, left, right))
	case isEquality && ir.IsZero(y) && known.NonZero(layout, x):
		return ir.Bool(pred == ir.IntNE)
	case !isRightLiteral:
		return nil
	}
	if truth, ifTrue := asTruth(x); truth != nil && known.Compare(pred, ifTrue, right) && !known.Compare(pred, ir.Int(x.Type(), 0), right) {
		return truth
	}
	if holds, isDecided := known.Decides(pred, x, right); isDecided {
		return ir.Bool(holds)
	}
	return nil
}

// asTruth returns the i1 that v is or extends, and what v is when that is true.
func asTruth(v ir.Value) (truth ir.Value, ifTrue ir.ConstInt) {
	truth, n := v, int64(1)
	for range 2 { // C widens a bool to a byte and then to an int.
		extension := madeBy(truth, ir.OpZExt, ir.OpSExt)
		if extension == nil || extension.Op == ir.OpSExt && truth != v {
			break
		}
		if truth = extension.Operand(0); truth.Type() == ir.I1 && extension.Op == ir.OpSExt {
			n = -1
		}
	}
	if truth.Type() != ir.I1 {
		return nil, ifTrue
	}
	return truth, ir.Int(v.Type(), n)
}
