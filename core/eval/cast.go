package eval

import (
	"math/big"

	"github.com/heddle-ir/heddle/core/ir"
)

// Resize returns the result of trunc, zext or sext.
func Resize(op ir.Opcode, flags ir.Flags, x Int, width int) Int {
	z := Wrap(width, x.as(reading(op == ir.OpSExt)))
	z = z.poisonedIf(flags.Has(ir.NonNegative) && x.isNegative(), Negative)
	z = z.poisonedIf(flags.Has(ir.NoSignedWrap) && !fits(x.Signed(), width, signed), SignedOverflow)
	z = z.poisonedIf(flags.Has(ir.NoUnsignedWrap) && !fits(x.Unsigned(), width, unsigned), UnsignedOverflow)
	return z.inheriting(x)
}

// FromFloat returns the result of fptosi or fptoui. A NaN is given as nil.
func FromFloat(op ir.Opcode, x *big.Float, width int) Int {
	r := reading(op == ir.OpFPToSI)
	isFinite := x != nil && !x.IsInf()
	whole := new(big.Int)
	if isFinite {
		x.Int(whole)
	}
	if isFinite && fits(whole, width, r) {
		return Wrap(width, whole)
	}
	// x86-64 converts to a signed register, and gives its lowest number if even that is too small.
	register := max(width, 64)
	if width < 32 || width == 32 && r == signed {
		register = 32
	}
	if !isFinite || !fits(whole, register, signed) {
		whole = least(register, signed)
	}
	return Wrap(width, whole).Poisoned(Unrepresentable)
}

// FromFloatSaturating returns the result of llvm.fptosi.sat or llvm.fptoui.sat. A NaN is given as nil.
func FromFloatSaturating(op ir.Opcode, x *big.Float, width int) Int {
	whole := new(big.Int)
	switch {
	case x == nil:
	case x.IsInf():
		whole.Lsh(big.NewInt(int64(x.Sign())), uint(width))
	default:
		x.Int(whole)
	}
	return saturate(whole, width, reading(op == ir.OpFPToSI))
}
