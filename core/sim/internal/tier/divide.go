package tier

import (
	"math/bits"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// A division takes as long as twenty additions, so one by a constant becomes shifts or a product, as in Granlund and
// Montgomery, "Division by invariant integers using multiplication", 1994. That needs a product of twice the width,
// which WebAssembly has only for a narrow integer.

// divideSigned returns a quotient or a remainder.
func (e *emitter) divideSigned(in *bytecode.Instr) wasm.Code {
	x := e.let("dividend", wasm.I64, e.signed(in.B, in.Spare))
	y := e.signed(in.C, in.Spare)
	sign := wasm.Do("i64.shr_s", x, wasm.Const64(63))
	divisor, isConstant := e.constant(in.C)
	isPlain := isConstant && in.Signed(divisor) >= 2 && in.Promises == 0
	log := uint64(bits.Len64(divisor - 1)) // to base 2, rounded up
	var quotient wasm.Code
	switch {
	case isPlain && divisor == 1<<log:
		// A shift rounds down, so a negative dividend first gets the divisor less 1.
		bias := wasm.Do("i64.shr_u", sign, wasm.Const64(64-log))
		quotient = wasm.Do("i64.shr_s", wasm.Do("i64.add", x, bias), wasm.Const64(log))
	case isPlain && in.Width() <= 32:
		// The factor is 2^(31+log) / divisor, rounded up. To subtract the sign rounds the quotient towards zero.
		product := wasm.Do("i64.mul", x, wasm.Const64(1<<(31+log)/divisor+1))
		quotient = wasm.Do("i64.sub", wasm.Do("i64.shr_s", product, wasm.Const64(31+log)), sign)
	default:
		// The divisors that may be at fault are -1 and 0.
		e.stopIf(wasm.Do("i64.le_u", wasm.Do("i64.add", y, wasm.Const64(1)), wasm.Const64(1)))
		e.keepExact(in, "i64.rem_s", x, y)
		return wasm.Do(operations[in.Op], x, y)
	}
	if in.Op == bytecode.SDiv {
		return quotient
	}
	return wasm.Do("i64.sub", x, scaled(quotient, divisor))
}

// divideUnsigned is divideSigned for UDiv and URem.
func (e *emitter) divideUnsigned(in *bytecode.Instr) wasm.Code {
	x, y := e.get(in.B), e.get(in.C)
	divisor, isConstant := e.constant(in.C)
	isPlain := isConstant && divisor >= 2 && in.Promises == 0
	log := uint64(bits.Len64(divisor - 1)) // to base 2, rounded up
	var quotient wasm.Code
	switch {
	case isPlain && divisor == 1<<log:
		quotient = wasm.Do("i64.shr_u", x, wasm.Const64(log))
	case isPlain && in.Imm <= 1<<32-1:
		// The factor has 33 bits. Its top one is taken apart, as the dividend itself.
		lowFactor := (1<<log-divisor)<<32/divisor + 1
		high := wasm.Do("i64.shr_u", wasm.Do("i64.mul", x, wasm.Const64(lowFactor)), wasm.Const64(32))
		quotient = wasm.Do("i64.shr_u", wasm.Do("i64.add", high, x), wasm.Const64(log))
	default:
		e.stopIf(wasm.Do("i64.eqz", y))
		e.keepExact(in, "i64.rem_u", x, y)
		return wasm.Do(operations[in.Op], x, y)
	}
	if in.Op == bytecode.UDiv {
		return quotient
	}
	return wasm.Do("i64.sub", x, scaled(quotient, divisor))
}
