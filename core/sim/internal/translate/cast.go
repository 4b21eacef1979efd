package translate

import (
	"slices"

	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

// isNative reports whether the machine has instructions for a floating-point type.
func isNative(typ *ir.Type) bool { return typ == ir.Float || typ == ir.Double }

// conversion translates a cast, with the promises of its flags.
func (f *function) conversion(instr *ir.Instr) {
	from, into := instr.Operand(0).Type().Scalar(), instr.Type().Scalar()
	before, after := f.bits(from), f.bits(into)
	for to, x := range f.eachElement(instr.Operand(0)) {
		switch {
		case instr.Op == ir.OpTrunc && instr.Flags != 0 && before > 64:
			f.compute(arith.Resize(instr.Op, instr.Flags, before, after), f.typed(into, to), f.typed(from, x[0]))
			f.describeResize(instr.Op, instr.Flags, before, after)
		case instr.Op == ir.OpZExt && instr.Flags.Has(ir.NonNegative) && after <= 64:
			// A zext is a Move, and so is a Guard.
			f.emit(guard(eval.Negative, to, x[0], x[0], f.signBit(from)-1))
		default:
			f.cast(instr.Op, from, into, to, x[0])
			f.guardCast(from, into, to, x[0])
		}
	}
}

// cast emits a conversion that promises nothing.
func (f *function) cast(op ir.Opcode, from, into *ir.Type, to, x reg) {
	switch {
	case from == ir.Float && into == ir.Double:
		f.emit(bytecode.Instr{Op: bytecode.Widen, A: to, B: x})
	case from == ir.Double && into == ir.Float:
		f.emit(bytecode.Instr{Op: bytecode.Narrow, A: to, B: x})
	case from.IsFloat() && into.IsFloat():
		f.compute(arith.Convert(format(from), format(into)), f.typed(into, to), f.typed(from, x))
		f.describeConversion(from, into)
	case from.IsFloat():
		f.toInteger(op, from, into, to, x)
	case into.IsFloat():
		f.toFloat(op == ir.OpSIToFP, from, into, to, x)
	default:
		f.resize(op == ir.OpSExt, from, into, to, x)
	}
}

// resize converts between integers or pointers. Registers are zero-extended, so most of that is a mask or a move.
func (f *function) resize(signed bool, from, into *ir.Type, to, x reg) {
	switch before, after := f.bits(from), f.bits(into); {
	case after < before && after <= 64:
		f.emit(bytecode.Instr{Op: bytecode.And, A: to, B: x, C: f.constant(arith.Mask(after))})
	case before > 64 || after > 64:
		op := ir.OpZExt
		if signed {
			op = ir.OpSExt
		}
		f.compute(arith.Resize(op, 0, before, after), f.typed(into, to), f.typed(from, x))
		f.describeResize(op, 0, before, after)
	case signed:
		f.emit(bytecode.Instr{Op: bytecode.SExt, Spare: spare(before), A: to, B: x, Imm: arith.Mask(after)})
	default:
		f.move(to, x, 1)
	}
}

// signedBits returns the width of a signed integer that holds any value of a type.
func (f *function) signedBits(typ *ir.Type, signed bool) int {
	if signed {
		return f.bits(typ)
	}
	return f.bits(typ) + 1
}

func (f *function) toInteger(op ir.Opcode, from, into *ir.Type, to, x reg) {
	signed := op == ir.OpFPToSI
	// The range of a signed i1 has no bound above 0, which a Truncate64 needs.
	if !isNative(from) || f.signedBits(into, signed) > 64 || into == ir.I1 {
		f.compute(arith.ToInteger(op, format(from), f.bits(into), false), f.typed(into, to), f.typed(from, x))
		f.describeToInteger(signed, from, into)
		return
	}
	in := bytecode.Instr{Op: bytecode.Truncate64, Spare: spare(f.bits(into)), Imm: arith.Mask(f.bits(into))}
	if signed {
		in.Promises = bytecode.NoSignedWrap
	}
	in.A = to
	in.B = f.asDouble(from, x)
	f.emit(in)
}

func (f *function) toFloat(signed bool, from, into *ir.Type, to, x reg) {
	needed := f.signedBits(from, signed)
	switch {
	case !isNative(into) || needed > 64:
		f.compute(arith.FromInteger(f.bits(from), signed, format(into)), f.typed(into, to), f.typed(from, x))
		f.describeToFloat(signed, from, into)
	case into == ir.Double:
		f.emit(bytecode.Instr{Op: bytecode.IntTo64, Spare: spare(needed), A: to, B: x})
	default:
		f.emit(bytecode.Instr{Op: bytecode.IntTo32, Spare: spare(needed), A: to, B: x})
	}
}

// widths returns how many bits each word of a type holds.
func (f *function) widths(typ *ir.Type) (bits []int) {
	for _, word := range f.shape(typ) {
		bits = append(bits, int(word.Bits))
	}
	return bits
}

// bitcast computes each word from just those that it overlaps, so that an element of poison spreads no further.
func (f *function) bitcast(instr *ir.Instr) {
	from, into := f.widths(instr.Operand(0).Type()), f.widths(instr.Type())
	if slices.Equal(from, into) {
		f.copyOperand(instr)
		return
	}
	// The next bit to take is in the register source, after those that are skipped.
	source := f.value(instr.Operand(0))
	skipped := 0
	for i, bits := range into {
		overlapped := 0
		for covered := -skipped; covered < bits; overlapped++ {
			covered += from[overlapped]
		}
		repack := arith.Repack(from[:overlapped], skipped, bits)
		f.compute(repack, single(f.home()+reg(i)), operand{first: source, words: uint32(overlapped)})
		skipped += bits
		for len(from) > 0 && skipped >= from[0] {
			skipped -= from[0]
			from = from[1:]
			source++
		}
	}
}
