package tier

import (
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// This file computes with long doubles as integers. It stops unless each operand and result is 0 or a normal number.

// An extended is one taken apart. It is significand × 2^(exponent - extendedBias - 63), and its sign is 0 or 1.
type extended struct{ sign, exponent, significand long }

// In memory the sign and the exponent share the second word.
const (
	exponentBits = 15
	extendedBias = 1<<(exponentBits-1) - 1
	// infinite is the exponent of an infinity or a NaN, and the mask of any.
	infinite = 1<<exponentBits - 1
	// A double's bias, and the bits of its fraction.
	doubleBias, fractionBits = 1023, 52
)

// extendedOperation is operation for those on long doubles.
func (e *emitter) extendedOperation(in *bytecode.Instr, form bytecode.Form, x []bytecode.Reg) {
	switch in.Operation() {
	case bytecode.IntegerToExtended:
		n := extend(e.getLong(x[0]), form.Bits, form.IsSigned)
		size := wide{low: n.low.xor(n.high).minus(n.high), high: fixed(0)}
		e.setWide(in.A, e.pack(n.high.and(fixed(1)), fixed(extendedBias+bytecode.WideBits-1), size))
	case bytecode.NumberToExtended:
		e.setWide(in.A, e.widen(e.keep("f64", e.asDouble(x[0], form.Bits))))
	case bytecode.ExtendedToDouble:
		e.emit(e.setAs(wasm.F64, in.A, e.narrow(e.unpack(x)).code()))
	case bytecode.ExtendedArithmetic:
		e.setWide(in.A, e.extendedArithmetic(form.Op, e.unpack(x), e.unpack(x[2:])))
	case bytecode.ExtendedComparison:
		first, second := e.keepWide("x", e.unpack(x).rank()), e.keepWide("y", e.unpack(x[2:]).rank())
		order := second.isLess(first, true).bit().minus(first.isLess(second, true).bit())
		asDouble := e.keep("f64", double(order.apply("f64.convert_i64_s")))
		e.setLong(in.A, truthOf(relation(form.Predicate, asDouble.code(), literal(0).code())).bit())
	}
}

// unpack reads the first two of some registers.
func (e *emitter) unpack(words []bytecode.Reg) extended {
	bits := e.getWide(words)
	x := extended{sign: bits.high.down(exponentBits), exponent: bits.high.and(fixed(infinite)), significand: bits.low}
	isNormal := x.significand.isNegative().and(isNormalExponent(x.exponent, infinite))
	e.stopWhen(isNormal.or(x.significand.or(x.exponent).isZero()).not())
	return x
}

// isNormalExponent reports whether one is above 0, and below that of an infinity.
func isNormalExponent(exponent long, ofInfinity uint64) truth {
	return exponent.minus(fixed(1)).is("lt_u", fixed(ofInfinity-1))
}

// size returns an integer that grows with the size of x, and rank a signed one that grows with x.
func (x extended) size() wide { return wide{low: x.significand, high: x.exponent} }
func (x extended) rank() wide { return x.size().negatedBy(fixed(0).minus(x.sign)) }

// pack rounds size × 2^(exponent - extendedBias - 127) to nearest even, and returns its words. The last bit of the
// size may stand for any that were cut off, if it stays far below those that are kept.
func (e *emitter) pack(sign, exponent long, size wide) wide {
	size = e.keepWide("exact", size)
	lowZeros := size.high.isZero().choose(size.low.apply("i64.clz"), fixed(0))
	zeros := e.keepLong("zeros.count", size.high.apply("i64.clz").plus(lowZeros))
	normal := e.keepWide("normal", size.shifted(bytecode.Shl, zeros))
	// An odd significand turns a tie into more than that.
	goesUp := normal.low.or(normal.high.and(fixed(1))).is("gt_u", fixed(1<<63))
	significand := e.keepLong("significand", normal.high.plus(goesUp.bit()))
	isNonZero := size.isNonZero()
	carry := significand.isZero().and(isNonZero).bit()
	exponent = e.keepLong("exponent.word", isNonZero.choose(exponent.minus(zeros).plus(carry), fixed(0)))
	// A number that has been rounded up to the least exponent was subnormal, and has fewer bits.
	e.stopWhen(isNonZero.and(isNormalExponent(exponent.minus(fixed(1)), infinite-1).not()))
	return wide{low: significand.or(carry.up(63)), high: sign.up(exponentBits).or(exponent)}
}

// widen converts a double, which loses nothing.
func (e *emitter) widen(x double) wide {
	e.stopUnless(x.isZeroOrBetween(0x1p-1022, 0x1p1023))
	bits := longOf(x.bits())
	isZero := bits.up(1).isZero()
	exponent := bits.up(1).down(1 + fractionBits).plus(fixed(extendedBias - doubleBias))
	return wide{
		low:  isZero.choose(fixed(0), bits.up(63-fractionBits).or(fixed(1<<63))),
		high: isZero.choose(fixed(0), exponent).or(bits.down(63).up(exponentBits)),
	}
}

// narrow converts to a double. It is the conversion of the significand that rounds, and that may reach the next power.
func (e *emitter) narrow(x extended) double {
	isZero := x.significand.isZero()
	exponent := x.exponent.minus(fixed(extendedBias - doubleBias))
	e.stopWhen(isZero.or(isNormalExponent(exponent, 2*doubleBias)).not())
	scale := isZero.choose(fixed(0), x.exponent.minus(fixed(extendedBias+63)))
	size := double(x.significand.apply("f64.convert_i64_u")).timesPower(scale)
	return size.signedAs(fromBits(x.sign.up(63).code()))
}

// extendedArithmetic returns the words of a result. Its op is the one for doubles.
func (e *emitter) extendedArithmetic(op bytecode.Op, x, y extended) wide {
	sign := x.sign.xor(y.sign)
	switch op {
	case bytecode.Mul64:
		exponent := x.exponent.plus(y.exponent).minus(fixed(extendedBias - 1))
		return e.pack(sign, exponent, e.wholeProduct(x.significand, y.significand))
	case bytecode.Div64:
		return e.pack(sign, x.exponent.minus(y.exponent).plus(fixed(extendedBias)), e.divideSignificands(x, y))
	case bytecode.Sub64:
		y.sign = y.sign.xor(fixed(1))
	}
	return e.addExtended(x, y)
}

// divideSignificands returns their ratio × 2^127. Of the bits past the first 65, all
// that matters is how they stand to a half, and the remainder tells that.
func (e *emitter) divideSignificands(x, y extended) wide {
	e.stopWhen(y.significand.isZero())
	quotient, remainder := e.divideByWord(wide{low: fixed(0), high: x.significand}, y.significand)
	rest := y.significand.minus(remainder)
	half := remainder.is("ge_u", rest).bit().up(62)
	sticky := remainder.isNonZero().and(remainder.is("ne", rest)).bit()
	return wide{low: quotient.low.up(63).or(half).or(sticky), high: quotient.high.up(63).or(quotient.low.down(1))}
}

// addExtended lines the smaller term up with the larger, which it gives a bit of room for a carry.
func (e *emitter) addExtended(x, y extended) wide {
	isSecondLarger := e.keepLong("order", x.size().isLess(y.size(), false).bit()).isNonZero()
	sorted := func(first, second long) (ofLarger, ofSmaller long) {
		return isSecondLarger.choose(second, first), isSecondLarger.choose(first, second)
	}
	larger, smaller := sorted(x.significand, y.significand)
	exponent, lesserExponent := sorted(x.exponent, y.exponent)
	sign, _ := sorted(x.sign, y.sign)

	const farthest = bytecode.WideBits - 1
	distance := e.keepLong("distance", exponent.minus(lesserExponent).plus(fixed(1)))
	e.keepLong("distance", distance.is("lt_u", fixed(farthest)).choose(distance, fixed(farthest)))
	whole := wide{low: fixed(0), high: e.keepLong("smaller", smaller)}
	term := e.keepWide("term", whole.shifted(bytecode.LShr, distance))
	e.keepLong("term.low", term.low.or(term.shifted(bytecode.Shl, distance).differsFrom(whole).bit()))
	signedTerm := e.keepWide("y", term.negatedBy(fixed(0).minus(x.sign.xor(y.sign))))
	sum := e.keepWide("z", e.keepWide("x", wide{low: larger.up(63), high: larger.down(1)}).plus(signedTerm))
	// A sum that is 0 is positive, unless both terms are negative.
	return e.pack(sum.isNonZero().choose(sign, x.sign.and(y.sign)), exponent.plus(fixed(1)), sum)
}
