package tier

import (
	"math"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// Programs use an integer of 128 bits mostly for the whole product of two words, and to divide that by a third. So a
// divisor must be one word, and so must the factors of a product that promises not to wrap, or else the code stops.

// A wide is the two words of such an integer.
type wide struct{ low, high long }

// halfBits is the size of a digit in a long product or division, so that two fit in a word.
const halfBits = 32

func (x long) lowHalf() long  { return longOf(masked(x.code(), math.MaxUint32)) }
func (x long) highHalf() long { return x.down(halfBits) }

// getWide reads the first two of some registers.
func (e *emitter) getWide(words []bytecode.Reg) wide {
	return wide{low: e.getLong(words[0]), high: e.getLong(words[1])}
}

func (e *emitter) setWide(first bytecode.Reg, x wide) {
	x = e.keepWide("wide", x)
	e.setLong(first, x.low)
	e.setLong(first+1, x.high)
}

// keepWide is let for a wide, which must not be made of the locals of that name.
func (b *builder) keepWide(name string, x wide) wide {
	return wide{low: b.keepLong(name+".low", x.low), high: b.keepLong(name+".high", x.high)}
}

// extend makes a wide of an integer of some bits.
func extend(n long, width uint8, isSigned bool) wide {
	if !isSigned {
		return wide{low: n, high: fixed(0)}
	}
	atTop := n.up(64 - width)
	return wide{low: atTop.with("shr_s", fixed(uint64(64-width))), high: atTop.signs()}
}

// each applies an instruction to the low words of x and y, and to the high ones.
func (x wide) each(name string, y wide) wide {
	return wide{low: x.low.with(name, y.low), high: x.high.with(name, y.high)}
}

func (x wide) isNonZero() truth         { return x.low.or(x.high).isNonZero() }
func (x wide) differsFrom(y wide) truth { return x.each("xor", y).isNonZero() }

// isUnlike compares the signs of two.
func (x wide) isUnlike(y wide) truth { return x.high.xor(y.high).isNegative() }

// isLess compares two, whose high words are signed or not.
func (x wide) isLess(y wide, isSigned bool) truth {
	byHigh := x.high.is("lt_u", y.high)
	if isSigned {
		byHigh = x.high.is("lt_s", y.high)
	}
	return byHigh.or(x.high.is("eq", y.high).and(x.low.is("lt_u", y.low)))
}

func (x wide) plus(y wide) wide {
	sum := x.each("add", y)
	carry := sum.low.is("lt_u", x.low).bit()
	return wide{low: sum.low, high: sum.high.plus(carry)}
}

func (x wide) minus(y wide) wide {
	difference := x.each("sub", y)
	borrow := x.low.is("lt_u", y.low).bit()
	return wide{low: difference.low, high: difference.high.minus(borrow)}
}

// negatedBy returns -x if a word is all ones, and x if it is 0.
func (x wide) negatedBy(signs long) wide {
	both := wide{low: signs, high: signs}
	return x.each("xor", both).minus(both)
}

// keepPromise stops if an operation has made one that may be broken.
func (e *emitter) keepPromise(form bytecode.Form, promise bytecode.Promises, mayBeBroken truth) {
	if form.Promises.Has(promise) {
		e.stopWhen(mayBeBroken)
	}
}

// shortenWide is a trunc that promises to lose nothing.
func (e *emitter) shortenWide(form bytecode.Form, x wide) long {
	n := x.low.and(fixed(arith.Mask(int(form.Bits))))
	e.keepPromise(form, bytecode.NoUnsignedWrap, extend(n, form.Bits, false).differsFrom(x))
	e.keepPromise(form, bytecode.NoSignedWrap, extend(n, form.Bits, true).differsFrom(x))
	return n
}

// wideComparison is comparison for wides.
func (e *emitter) wideComparison(form bytecode.Form, x, y wide) truth {
	e.keepPromise(form, bytecode.SameSign, x.isUnlike(y))
	if form.IsSwapped {
		x, y = y, x
	}
	switch form.Op {
	case bytecode.Equal:
		return x.differsFrom(y).not()
	case bytecode.NotEqual:
		return x.differsFrom(y)
	case bytecode.Less:
		return x.isLess(y, form.IsSigned)
	}
	return y.isLess(x, form.IsSigned).not()
}

// wideArithmetic emits the checks of an operation from Add to SRem, and returns its result, in locals.
func (e *emitter) wideArithmetic(form bytecode.Form, x, y wide) (z wide) {
	switch form.Op {
	case bytecode.Add:
		z = e.keepWide("z", x.plus(y))
		e.keepPromise(form, bytecode.NoUnsignedWrap, z.isLess(x, false))
		e.keepPromise(form, bytecode.NoSignedWrap, z.isUnlike(x).and(z.isUnlike(y)))
	case bytecode.Sub:
		z = e.keepWide("z", x.minus(y))
		e.keepPromise(form, bytecode.NoUnsignedWrap, x.isLess(y, false))
		e.keepPromise(form, bytecode.NoSignedWrap, x.isUnlike(y).and(z.isUnlike(x)))
	case bytecode.Mul:
		z = e.wholeProduct(x.low, y.low)
		e.keepLong("z.high", z.high.plus(x.high.times(y.low)).plus(x.low.times(y.high)))
		exceedUnsigned := x.high.or(y.high).isNonZero()
		exceedSigned := x.high.xor(x.low.signs()).or(y.high.xor(y.low.signs())).isNonZero()
		e.keepPromise(form, bytecode.NoUnsignedWrap, exceedUnsigned)
		e.keepPromise(form, bytecode.NoSignedWrap, exceedSigned.and(exceedUnsigned.or(z.high.isNegative())))
	case bytecode.And, bytecode.Or, bytecode.Xor:
		z = e.keepWide("z", x.each(strings.TrimPrefix(operations[form.Op], "i64."), y))
		e.keepPromise(form, bytecode.Disjoint, x.each("and", y).isNonZero())
	case bytecode.Shl, bytecode.LShr, bytecode.AShr:
		e.stopWhen(y.high.isNonZero().or(y.low.is("ge_u", fixed(bytecode.WideBits))))
		z = e.keepWide("z", x.shifted(form.Op, y.low))
		// Each promise is that some shift brings x back.
		e.keepPromise(form, bytecode.NoUnsignedWrap, z.shifted(bytecode.LShr, y.low).differsFrom(x))
		e.keepPromise(form, bytecode.NoSignedWrap, z.shifted(bytecode.AShr, y.low).differsFrom(x))
		e.keepPromise(form, bytecode.Exact, z.shifted(bytecode.Shl, y.low).differsFrom(x))
	default:
		z = e.divideWide(form, x, y)
	}
	return z
}

// shifted is for a distance below 128. WebAssembly takes its distances modulo 64.
func (x wide) shifted(op bytecode.Op, distance long) wide {
	// The bits leave one word and enter the other.
	left, entered := x.high, x.low
	ofLeft, forth, back := "shr_u", "shr_u", "shl"
	filling := fixed(0)
	switch op {
	case bytecode.Shl:
		left, entered = entered, left
		ofLeft, forth, back = "shl", "shl", "shr_u"
	case bytecode.AShr:
		ofLeft = "shr_s"
		filling = x.high.signs()
	}
	// What crosses takes two shifts, so that neither is by a whole word.
	crossing := left.with(back, fixed(1)).with(back, distance.xor(fixed(63)))
	left = left.with(ofLeft, distance)
	isFar := distance.is("ge_u", fixed(64))
	entered = isFar.choose(left, entered.with(forth, distance).or(crossing))
	left = isFar.choose(filling, left)
	if op == bytecode.Shl {
		return wide{low: left, high: entered}
	}
	return wide{low: entered, high: left}
}

// wholeProduct puts that of two unsigned words together from the products of their halves, in the locals of "z".
func (b *builder) wholeProduct(x, y long) wide {
	lowest := x.lowHalf().times(y.lowHalf())
	first := b.keepLong("z.middle", x.highHalf().times(y.lowHalf()).plus(lowest.highHalf()))
	second := x.lowHalf().times(y.highHalf()).plus(first.lowHalf())
	high := x.highHalf().times(y.highHalf()).plus(first.highHalf()).plus(second.highHalf())
	return b.keepWide("z", wide{low: x.times(y), high: high})
}

// divideWide returns a quotient or a remainder. The divisor is positive, so either has the sign of the dividend.
func (e *emitter) divideWide(form bytecode.Form, x, y wide) wide {
	e.stopWhen(y.high.isNonZero().or(y.low.isZero()))
	signs := fixed(0)
	if form.Op == bytecode.SDiv || form.Op == bytecode.SRem {
		signs = x.high.signs()
	}
	quotient, remainder := e.divideByWord(e.keepWide("size", x.negatedBy(signs)), y.low)
	e.keepPromise(form, bytecode.Exact, remainder.isNonZero())
	if form.Op == bytecode.URem || form.Op == bytecode.SRem {
		return e.keepWide("z", extend(remainder, 64, false).negatedBy(signs))
	}
	return e.keepWide("z", quotient.negatedBy(signs))
}

// divideByWord is long division: Algorithm D of Knuth, The Art of Computer Programming, 4.3.1. After the high word, it
// scales the divisor until its top bit is set. Then a digit that is guessed from its high half is at most 2 too large.
func (b *builder) divideByWord(x wide, y long) (quotient wide, remainder long) {
	quotient = b.keepWide("quotient", wide{low: fixed(0), high: fixed(0)})
	remainder = b.keepLong("remainder", x.high)
	b.emit(wasm.IfRarely(x.high.is("ge_u", y).code()))
	b.keepLong("quotient.high", x.high.with("div_u", y))
	b.keepLong("remainder", x.high.with("rem_u", y))
	b.emit(wasm.Do("end"))

	scale := b.keepLong("scale", y.apply("i64.clz"))
	divisor := b.keepLong("divisor", y.with("shl", scale))
	dividend := b.keepWide("scaled", wide{low: x.low, high: remainder}.shifted(bytecode.Shl, scale))
	b.keepLong("remainder", dividend.high)
	for _, next := range []long{dividend.low.highHalf(), dividend.low.lowHalf()} {
		digit := b.keepLong("digit", remainder.with("div_u", divisor.highHalf()))
		b.keepLong("remainder", remainder.minus(digit.times(divisor.highHalf())).up(halfBits).or(next))
		owed := b.keepLong("owed", digit.times(divisor.lowHalf()))
		// A digit that is too large gives the divisor back. If that carries, there is surely enough.
		isShort := remainder.is("lt_u", owed)
		for _, isTooLarge := range []truth{isShort, isShort.and(remainder.is("ge_u", divisor))} {
			excess := b.keepLong("excess", isTooLarge.bit())
			b.keepLong("digit", digit.minus(excess))
			b.keepLong("remainder", remainder.plus(divisor.times(excess)))
		}
		b.keepLong("remainder", remainder.minus(owed))
		b.keepLong("quotient.low", quotient.low.up(halfBits).or(digit))
	}
	return quotient, b.keepLong("remainder", remainder.with("shr_u", scale))
}
