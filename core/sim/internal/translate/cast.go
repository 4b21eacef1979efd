package translate

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

func isNative(typ *ir.Type) bool { return typ == ir.Float || typ == ir.Double }

func (f *function) cast(op ir.Opcode, from, into *ir.Type, to, x reg) {
	switch {
	case from == ir.Float && into == ir.Double:
		f.emit(bytecode.Instr{Op: bytecode.Widen, A: to, B: x})
	case from == ir.Double && into == ir.Float:
		f.emit(bytecode.Instr{Op: bytecode.Narrow, A: to, B: x})
	case from.IsFloat() && into.IsFloat():
		f.compute(arith.Convert(format(from), format(into)), f.typed(into, to), f.typed(from, x))
	case from.IsFloat():
		f.toInteger(op == ir.OpFPToSI, from, into, to, x)
	case into.IsFloat():
		f.toFloat(op == ir.OpSIToFP, from, into, to, x)
	default:
		f.resize(op == ir.OpSExt, from, into, to, x)
	}
}

func (f *function) resize(signed bool, from, into *ir.Type, to, x reg) {
	switch before, after := f.bits(from), f.bits(into); {
	case after < before && after <= 64:
		f.emit(bytecode.Instr{Op: bytecode.And, A: to, B: x, C: f.constant(arith.Mask(after))})
	case before > 64 || after > 64:
		f.compute(arith.Resize(before, after, signed), f.typed(into, to), f.typed(from, x))
	case signed:
		f.emit(bytecode.Instr{Op: bytecode.SExt, Spare: uint8(64 - before), A: to, B: x, Imm: arith.Mask(after)})
	default:
		f.move(to, x, 1)
	}
}

// signedBits returns the width of a signed integer that holds any value of a type.
func (f *function) signedBits(typ *ir.Type, signed bool) int {
	return f.bits(typ) + int(arith.Bit(!signed))
}

func (f *function) toInteger(signed bool, from, into *ir.Type, to, x reg) {
	needed := f.signedBits(into, signed)
	if !isNative(from) || needed > 64 {
		f.compute(arith.ToInteger(format(from), f.bits(into), signed, false), f.typed(into, to), f.typed(from, x))
		return
	}
	// x86 converts to 32 or 64 bits, which shows in the result for a value out of range.
	spare := uint8(32 * arith.Bit(needed <= 32))
	f.emit(bytecode.Instr{Op: bytecode.Truncate64, Spare: spare, A: to, B: f.asDouble(from, x), Imm: arith.Mask(f.bits(into))})
}

func (f *function) toFloat(signed bool, from, into *ir.Type, to, x reg) {
	needed := f.signedBits(from, signed)
	switch {
	case !isNative(into) || needed > 64:
		f.compute(arith.FromInteger(f.bits(from), signed, format(into)), f.typed(into, to), f.typed(from, x))
	case into == ir.Double:
		f.emit(bytecode.Instr{Op: bytecode.IntTo64, Spare: uint8(64 - needed), A: to, B: x})
	default:
		f.emit(bytecode.Instr{Op: bytecode.IntTo32, Spare: uint8(64 - needed), A: to, B: x})
	}
}

func (f *function) bitcast(instr *ir.Instr) {
	widths := func(typ *ir.Type) (bits []int) {
		for _, word := range f.shape(typ) {
			bits = append(bits, int(word.Bits))
		}
		return bits
	}
	x := instr.Operand(0)
	if from, into := widths(x.Type()), widths(instr.Type()); slices.Equal(from, into) {
		f.freeze(instr)
	} else {
		f.compute(arith.Repack(from, into), f.typed(instr.Type(), f.home()), f.typed(x.Type(), f.value(x)))
	}
}
