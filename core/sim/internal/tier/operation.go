package tier

import (
	"math"

	"github.com/heddle-ir/heddle/core/edition"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// hasCode reports whether an operation is translated. To stay small, the starter leaves long doubles to the machine.
// They are mostly in the <random> of C++, whose programs need the whole module anyway.
func hasCode(operation bytecode.Operation) bool {
	isLeftOut := edition.Starter && operation >= bytecode.IntegerToExtended
	return operation != bytecode.NoOperation && !isLeftOut
}

// operation emits a Compute, for operands that give no poison. Its results may take the registers
// of its operands, so none is assigned until all have been worked out.
func (e *emitter) operation(in *bytecode.Instr) {
	computation := &e.program.Computations[in.B]
	form, x := computation.Form, computation.Args
	n := e.getLong(x[0])
	switch operation := in.Operation(); operation {
	case bytecode.CountOnes:
		e.setLong(in.A, n.apply("i64.popcnt"))
	case bytecode.CountLeadingZeros, bytecode.CountTrailingZeros:
		isPromisedNonZero := e.getLong(x[1]).isNonZero()
		e.stopWhen(n.isZero().and(isPromisedNonZero))
		e.setLong(in.A, countZeros(operation, n, form.Bits))
	case bytecode.SwapBytes:
		e.setLong(in.A, swapBytes(n, form.Bits))
	case bytecode.Checked, bytecode.Saturated:
		e.bounded(in, form, n, e.getLong(x[1]))
	case bytecode.FromUnsigned:
		t := floatType(form.Bits)
		e.emit(e.setAs(t, in.A, n.apply(t.Op("convert_i64_u")).code()))
	case bytecode.ToUnsigned:
		e.setLong(in.A, e.toUnsigned(e.asDouble(x[0], form.Bits)))
	case bytecode.Extend:
		e.setWide(in.A, extend(n, form.Bits, form.IsSigned))
	case bytecode.Shorten:
		e.setLong(in.A, e.shortenWide(form, e.getWide(x)))
	case bytecode.WideArithmetic:
		e.setWide(in.A, e.wideArithmetic(form, e.getWide(x), e.getWide(x[2:])))
	case bytecode.WideComparison:
		e.setLong(in.A, e.wideComparison(form, e.getWide(x), e.getWide(x[2:])).bit())
	default:
		if !edition.Starter {
			e.extendedOperation(in, form, x)
		}
	}
}

// countZeros counts those at one end of an integer of some bits.
func countZeros(operation bytecode.Operation, n long, width uint8) long {
	if operation == bytecode.CountLeadingZeros {
		return n.apply("i64.clz").minus(fixed(uint64(64 - width)))
	}
	return n.or(fixed(^arith.Mask(int(width)))).apply("i64.ctz")
}

func swapBytes(n long, width uint8) long {
	swapped := fixed(0)
	for from := uint8(0); from < width; from += 8 {
		piece := n.down(from).and(fixed(math.MaxUint8))
		swapped = piece.up(width - 8 - from).or(swapped)
	}
	return swapped
}

// bounded emits arithmetic that is Checked or Saturated. It works out the exact result, and sees if that fits.
func (e *emitter) bounded(in *bytecode.Instr, form bytecode.Form, x, y long) {
	first := e.keepWide("x", extend(x, form.Bits, form.IsSigned))
	second := e.keepWide("y", extend(y, form.Bits, form.IsSigned))
	exact := e.wideArithmetic(bytecode.Form{Op: form.Op}, first, second)
	mask := arith.Mask(int(form.Bits))
	wrapped := exact.low.and(fixed(mask))
	overflows := extend(wrapped, form.Bits, form.IsSigned).differsFrom(exact)
	if in.Operation() == bytecode.Checked {
		e.setLong(in.A, wrapped)
		e.setLong(in.A+1, overflows.bit())
		return
	}
	least, most := uint64(0), mask
	if form.IsSigned {
		most = mask >> 1
		least = most + 1
	}
	bound := exact.high.isNegative().choose(fixed(least), fixed(most))
	e.setLong(in.A, overflows.choose(bound, wrapped))
}

// asDouble reads a float or a double, by its bits.
func (e *emitter) asDouble(r bytecode.Reg, width uint8) double {
	if width == 32 {
		return doubleOf(wasm.Do("f64.promote_f32", e.getAs(wasm.F32, r)))
	}
	return doubleOf(e.getAs(wasm.F64, r))
}

// toUnsigned truncates a double to a word. The top bit is taken apart, so that the rest fits a signed one.
func (e *emitter) toUnsigned(x double) long {
	x = e.keep("f64", x)
	e.stopUnless(between(-1, x.code(), 0x1p64))
	isLarge := x.with("f64.ge", literal(0x1p63))
	rest := either(isLarge, x.minus(literal(0x1p63)), x)
	return long(rest.apply("i64.trunc_f64_s")).or(truthOf(isLarge).bit().up(63))
}
