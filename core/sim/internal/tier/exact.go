package tier

import (
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// This file has the functions of math.h that have one right answer, but no instruction.

// exactly emits round, lround, lrint or copysign. A float is worked on as a double, which changes nothing.
func (e *emitter) exactly(in *bytecode.Instr) {
	call := &e.program.Calls[in.B]
	width := call.Arguments[0].Words[0].Bits
	x := e.asDouble(call.Args[0], width)
	// With a whole half, the sum for the last number below a half would round up to 1.
	const nearlyHalf = 0x1.fffffffffffffp-2
	result := x.plus(literal(nearlyHalf).signedAs(x)).apply("f64.trunc")
	switch in.Builtin() {
	case bytecode.RintToLong:
		result = x.apply("f64.nearest")
	case bytecode.CopySign:
		y := e.asDouble(call.Args[1], width)
		e.stopUnless(y.with("f64.eq", y))
		result = x.abs().signedAs(y)
	}
	result = e.keep("f64", result)
	if !call.Result[0].Float {
		e.stopUnless(between(-0x1p63, result.code(), 0x1p63))
		e.emit(e.set(in.A, wasm.Do("i64.trunc_f64_s", result.code())))
		return
	}
	e.stopUnless(result.with("f64.eq", result))
	if width == 32 {
		result = result.apply("f32.demote_f64")
	}
	e.emit(e.setAs(floatType(width), in.A, result.code()))
}

// computeFmod is the helper $fmod(base, x, y). What a whole quotient leaves is always a double, so it comes out
// exactly. The quotient may have been rounded up to be whole, and then that is negative.
func computeFmod(b *builder) {
	args := b.ordinaryArguments("x", "y")
	x, y := b.hold(args[0].abs()), b.hold(args[1].abs())
	quotient := b.hold(x.over(y).apply("f64.trunc"))
	b.needBelow(quotient, 0x1p52)
	left := b.hold(b.excess(unpaired(x), quotient, y))
	b.give(either(left.with("f64.lt", literal(0)), left.plus(y), left).signedAs(args[0]))
}

// computeFma is the helper $fma(base, x, y, z). The exact result is the sum of three doubles.
// If the smaller two add up exactly, as they do in a tie, there is no doubt at all.
func computeFma(b *builder) {
	args := b.ordinaryArguments("x", "y", "z")
	product := b.productOf(args[0], args[1])
	sum := b.sumOf(product.head, args[2])
	tails := b.sumOf(sum.tail, product.tail)
	margin := either(tails.tail.with("f64.eq", literal(0)), literal(0), tails.head.abs().by(0x1p-51))
	result := b.round(pair{head: sum.head, tail: tails.head}, margin)
	// A zero has a sign, which the library knows.
	b.failIf(result.with("f64.eq", literal(0)))
	b.give(result)
}
