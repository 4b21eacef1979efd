package tier

import (
	"math"

	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// operation emits a Compute, for operands that give no poison. Its results may take the registers
// of its operands, so none is assigned until all have been worked out.
func (e *emitter) operation(in *bytecode.Instr) {
	computation := &e.program.Computations[in.B]
	form, x := computation.Form, computation.Args
	switch operation := in.Operation(); operation {
	case bytecode.CountOnes:
		e.emit(e.set(in.A, wasm.Do("i64.popcnt", e.get(x[0]))))
	case bytecode.CountLeadingZeros, bytecode.CountTrailingZeros:
		// The second operand promises that the first is not 0.
		e.stopIf(wasm.Do("i32.and", wasm.Do("i64.eqz", e.get(x[0])), isNonZero(e.get(x[1]))))
		e.emit(e.set(in.A, countZeros(operation, e.get(x[0]), form.Bits)))
	case bytecode.SwapBytes:
		e.emit(e.set(in.A, swapBytes(e.get(x[0]), form.Bits)))
	case bytecode.Checked, bytecode.Saturated:
		e.bounded(in, form, x)
	case bytecode.FromUnsigned:
		t := floatType(form.Bits)
		e.emit(e.setAs(t, in.A, wasm.Do(t.Op("convert_i64_u"), e.get(x[0]))))
	case bytecode.ToUnsigned:
		e.emit(e.set(in.A, e.toUnsigned(e.asDouble(x[0], form.Bits))))
	case bytecode.Extend:
		e.setWide(in.A, extend(e.get(x[0]), form.Bits, form.IsSigned))
	case bytecode.Shorten:
		e.emit(e.set(in.A, e.shortenWide(form, e.getWide(x))))
	case bytecode.WideArithmetic:
		e.setWide(in.A, e.wideArithmetic(form, e.getWide(x), e.getWide(x[2:])))
	case bytecode.WideComparison:
		holds := e.wideComparison(form, e.getWide(x), e.getWide(x[2:]))
		e.emit(e.set(in.A, wasm.Do("i64.extend_i32_u", holds)))
	}
}

// countZeros counts those at one end of an integer of some bits.
func countZeros(operation bytecode.Operation, n wasm.Code, width uint8) wasm.Code {
	if operation == bytecode.CountLeadingZeros {
		return wasm.Do("i64.sub", wasm.Do("i64.clz", n), wasm.Const64(uint64(64-width)))
	}
	return wasm.Do("i64.ctz", wasm.Do("i64.or", n, wasm.Const64(^arith.Mask(int(width)))))
}

func swapBytes(n wasm.Code, width uint8) wasm.Code {
	swapped := wasm.Const64(0)
	for from := uint8(0); from < width; from += 8 {
		piece := masked(shift("shr_u", n, from), math.MaxUint8)
		swapped = wasm.Do("i64.or", shift("shl", piece, width-8-from), swapped)
	}
	return swapped
}

// shift applies one of WebAssembly's to a word, by a constant that is below 64.
func shift(name string, word wasm.Code, distance uint8) wasm.Code {
	if distance == 0 {
		return word
	}
	return wasm.Do("i64."+name, word, wasm.Const64(uint64(distance)))
}

// bounded emits arithmetic that is Checked or Saturated. It works out the exact result, and sees if that fits.
func (e *emitter) bounded(in *bytecode.Instr, form bytecode.Form, operands []bytecode.Reg) {
	x := e.keepWide("x", extend(e.get(operands[0]), form.Bits, form.IsSigned))
	y := e.keepWide("y", extend(e.get(operands[1]), form.Bits, form.IsSigned))
	exact := e.wideArithmetic(bytecode.Form{Op: form.Op}, x, y)
	mask := arith.Mask(int(form.Bits))
	wrapped := masked(exact.low, mask)
	overflows := extend(wrapped, form.Bits, form.IsSigned).differsFrom(exact)
	if in.Operation() == bytecode.Checked {
		e.emit(e.set(in.A, wrapped), e.set(in.A+1, wasm.Do("i64.extend_i32_u", overflows)))
		return
	}
	least, most := uint64(0), mask
	if form.IsSigned {
		most = mask >> 1
		least = most + 1
	}
	bound := wasm.Do("select", wasm.Const64(least), wasm.Const64(most), isNegative(exact.high))
	e.emit(e.set(in.A, wasm.Do("select", bound, wrapped, overflows)))
}

// asDouble reads a float or a double, by its bits.
func (e *emitter) asDouble(r bytecode.Reg, width uint8) double {
	if width == 32 {
		return double(wasm.Do("f64.promote_f32", e.getAs(wasm.F32, r)))
	}
	return double(e.getAs(wasm.F64, r))
}

// toUnsigned truncates a double to a word. The top bit is taken apart, so that the rest fits a signed one.
func (e *emitter) toUnsigned(x double) wasm.Code {
	x = e.keep("f64", x)
	e.stopUnless(between(-1, wasm.Code(x), 0x1p64))
	isLarge := x.with("f64.ge", literal(0x1p63))
	rest := either(isLarge, x.minus(literal(0x1p63)), x)
	top := shift("shl", wasm.Do("i64.extend_i32_u", isLarge), 63)
	return wasm.Do("i64.or", wasm.Do("i64.trunc_f64_s", wasm.Code(rest)), top)
}
