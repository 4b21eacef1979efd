package bytecode

import (
	"math"

	"github.com/heddle-ir/heddle/core/ir"
)

// Promises are the flags of an instruction whose result is poison if they do not hold.
// The fast paths only notice that one may be broken, and leave the rest to package eval.
type Promises uint8

// The promises.
const (
	NoSignedWrap Promises = 1 << iota
	NoUnsignedWrap
	Exact
	Disjoint
	SameSign
	// NoUndef makes a Guard's poison undefined behaviour at once.
	NoUndef
)

var promiseFlags = map[Promises]ir.Flags{
	NoSignedWrap:   ir.NoSignedWrap,
	NoUnsignedWrap: ir.NoUnsignedWrap,
	Exact:          ir.Exact,
	Disjoint:       ir.Disjoint,
	SameSign:       ir.SameSign,
}

// PromisesOf returns the promises among some flags.
func PromisesOf(flags ir.Flags) (promises Promises) {
	for promise, flag := range promiseFlags {
		if flags.Has(flag) {
			promises |= promise
		}
	}
	return promises
}

// Flags is the inverse of PromisesOf.
func (p Promises) Flags() (flags ir.Flags) {
	for promise, flag := range promiseFlags {
		if p.Has(promise) {
			flags |= flag
		}
	}
	return flags
}

// Has reports whether p has a promise.
func (p Promises) Has(promise Promises) bool { return p&promise != 0 }

// Opcodes has what each Op of integer arithmetic is in IR.
var Opcodes = [...]ir.Opcode{
	Add: ir.OpAdd, Sub: ir.OpSub, Mul: ir.OpMul,
	And: ir.OpAnd, Or: ir.OpOr, Xor: ir.OpXor,
	Shl: ir.OpShl, LShr: ir.OpLShr, AShr: ir.OpAShr,
	UDiv: ir.OpUDiv, URem: ir.OpURem, SDiv: ir.OpSDiv, SRem: ir.OpSRem,
}

// Bounds returns two numbers between which every double surely fits the result of a
// Truncate64. That is signed if it promises NoSignedWrap, and has at most 63 bits if not.
func (in *Instr) Bounds() (below, above float64) {
	if in.Promises.Has(NoSignedWrap) {
		above = float64(int64(in.Imm>>2)+1) * 2
		return -above, above
	}
	return -1, float64(int64(in.Imm>>1)+1) * 2
}

// The tests below are the interpreter's, and are kept small enough to be inlined in its loop.
// Each takes the operands, and perhaps the wrapped result z. It may err only towards true.

// breaks reports whether the instruction has promised against an overflow that took place.
// Of signedOverflow, only the bit that is the operands' sign counts.
func (in *Instr) breaks(signedOverflow uint64, unsignedOverflow bool) bool {
	return in.Promises&NoSignedWrap != 0 && int64(signedOverflow<<(in.Spare&63)) < 0 ||
		in.Promises&NoUnsignedWrap != 0 && unsignedOverflow
}

// SumIsPoison is for Add. A signed sum overflows if its sign is that of neither operand.
func (in *Instr) SumIsPoison(x, y, z uint64) bool { return in.breaks((x^z)&(y^z), z < x) }

// DifferenceIsPoison is for Sub. A signed difference overflows if the sign of x is that of neither y nor z.
func (in *Instr) DifferenceIsPoison(x, y, z uint64) bool { return in.breaks((x^y)&(x^z), x < y) }

// ProductMargin covers the rounding of a product that is estimated in doubles.
const ProductMargin = 1 - 0x1p-40

// SignedProductIsPoison is for a Mul that promises NoSignedWrap.
func (in *Instr) SignedProductIsPoison(x, y uint64) bool {
	return math.Abs(float64(in.Signed(x))*float64(in.Signed(y))) > float64(int64(in.Imm>>1))*ProductMargin
}

// UnsignedProductIsPoison is for a Mul that promises NoUnsignedWrap.
func (in *Instr) UnsignedProductIsPoison(x, y uint64) bool {
	return float64(x)*float64(y) > float64(in.Imm)*ProductMargin
}

// IsWide reports whether the distance of a shift is the width or more.
func (in *Instr) IsWide(y uint64) bool { return y >= uint64(64-in.Spare) }

// LeftShiftIsPoison is for a Shl that is not wide. It wraps if shifting back does not restore the operand.
func (in *Instr) LeftShiftIsPoison(x, y, z uint64) bool {
	return in.Promises&NoSignedWrap != 0 && in.Signed(z)>>(y&63) != in.Signed(x) ||
		in.Promises&NoUnsignedWrap != 0 && z>>(y&63) != x
}

// RightShiftIsPoison is for LShr and AShr, whose only promise is Exact: no bit that is 1 is shifted out.
func (in *Instr) RightShiftIsPoison(x, y uint64) bool {
	return in.IsWide(y) || in.Promises != 0 && x&(1<<(y&63)-1) != 0
}

// ComparisonIsPoison is for a comparison of integers, or its branch, whose only promise is SameSign.
func (in *Instr) ComparisonIsPoison(r []uint64) bool {
	return in.Promises != 0 && in.Signed(r[in.B]^r[in.C]) < 0
}
