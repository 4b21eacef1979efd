package tier

import (
	"math"

	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// Programs use an integer of 128 bits mostly for the whole product of two words, and to divide that by a third. So a
// divisor must be one word, and so must the factors of a product that promises not to wrap, or else the code stops.

// A wide is the two words of such an integer.
type wide struct{ low, high wasm.Code }

// halfBits is the size of a digit in a long product or division, so that two fit in a word.
const halfBits = 32

func lowHalf(word wasm.Code) wasm.Code  { return masked(word, math.MaxUint32) }
func highHalf(word wasm.Code) wasm.Code { return shift("shr_u", word, halfBits) }

func isNegative(word wasm.Code) wasm.Code { return wasm.Do("i32.wrap_i64", shift("shr_u", word, 63)) }

// isBelow compares unsigned words.
func isBelow(x, y wasm.Code) wasm.Code { return wasm.Do("i64.lt_u", disguised(x), disguised(y)) }

// getWide reads the first two of some registers.
func (e *emitter) getWide(words []bytecode.Reg) wide {
	return wide{low: e.get(words[0]), high: e.get(words[1])}
}

func (e *emitter) setWide(first bytecode.Reg, x wide) {
	x = e.keepWide("wide", x)
	e.emit(e.set(first, x.low), e.set(first+1, x.high))
}

// keepWide is let for a wide, which must not be made of the locals of that name.
func (b *builder) keepWide(name string, x wide) wide {
	return wide{low: b.let(name+".low", wasm.I64, x.low), high: b.let(name+".high", wasm.I64, x.high)}
}

// extend makes a wide of an integer of some bits.
func extend(n wasm.Code, width uint8, isSigned bool) wide {
	if !isSigned {
		return wide{low: n, high: wasm.Const64(0)}
	}
	atTop := shift("shl", n, 64-width)
	return wide{low: shift("shr_s", atTop, 64-width), high: shift("shr_s", atTop, 63)}
}

// each applies an instruction to the low words of x and y, and to the high ones.
func (x wide) each(op string, y wide) wide {
	return wide{low: wasm.Do(op, x.low, y.low), high: wasm.Do(op, x.high, y.high)}
}

func (x wide) isNonZero() wasm.Code         { return isNonZero(wasm.Do("i64.or", x.low, x.high)) }
func (x wide) differsFrom(y wide) wasm.Code { return x.each("i64.xor", y).isNonZero() }

// isLess compares two, whose high words are signed or not.
func (x wide) isLess(y wide, isSigned bool) wasm.Code {
	byHigh := isBelow(x.high, y.high)
	if isSigned {
		byHigh = wasm.Do("i64.lt_s", disguised(x.high), disguised(y.high))
	}
	return wasm.Do("select", isBelow(x.low, y.low), byHigh, wasm.Do("i64.eq", x.high, y.high))
}

func (x wide) plus(y wide) wide {
	sum := x.each("i64.add", y)
	carry := wasm.Do("i64.extend_i32_u", isBelow(sum.low, x.low))
	return wide{low: sum.low, high: wasm.Do("i64.add", sum.high, carry)}
}

func (x wide) minus(y wide) wide {
	difference := x.each("i64.sub", y)
	borrow := wasm.Do("i64.extend_i32_u", isBelow(x.low, y.low))
	return wide{low: difference.low, high: wasm.Do("i64.sub", difference.high, borrow)}
}

// negatedBy returns -x if a word is all ones, and x if it is 0.
func (x wide) negatedBy(word wasm.Code) wide {
	sign := wide{low: word, high: word}
	return x.each("i64.xor", sign).minus(sign)
}

// keepPromise stops if an operation has made one, and a condition says that it may be broken.
func (e *emitter) keepPromise(form bytecode.Form, promise bytecode.Promises, mayBeBroken wasm.Code) {
	if form.Promises.Has(promise) {
		e.stopIf(mayBeBroken)
	}
}

// shortenWide is a trunc that promises to lose nothing.
func (e *emitter) shortenWide(form bytecode.Form, x wide) wasm.Code {
	n := masked(x.low, arith.Mask(int(form.Bits)))
	e.keepPromise(form, bytecode.NoUnsignedWrap, extend(n, form.Bits, false).differsFrom(x))
	e.keepPromise(form, bytecode.NoSignedWrap, extend(n, form.Bits, true).differsFrom(x))
	return n
}

// wideComparison is comparison for wides.
func (e *emitter) wideComparison(form bytecode.Form, x, y wide) wasm.Code {
	e.keepPromise(form, bytecode.SameSign, isNegative(wasm.Do("i64.xor", x.high, y.high)))
	if form.IsSwapped {
		x, y = y, x
	}
	switch form.Op {
	case bytecode.Equal:
		return wasm.Not(x.differsFrom(y))
	case bytecode.NotEqual:
		return x.differsFrom(y)
	case bytecode.Less:
		return x.isLess(y, form.IsSigned)
	}
	return wasm.Not(y.isLess(x, form.IsSigned))
}

// wideArithmetic emits the checks of an operation from Add to SRem, and returns its result, in locals.
func (e *emitter) wideArithmetic(form bytecode.Form, x, y wide) (z wide) {
	isUnlike := func(a, b wide) wasm.Code { return isNegative(wasm.Do("i64.xor", a.high, b.high)) }
	switch form.Op {
	case bytecode.Add:
		z = e.keepWide("z", x.plus(y))
		e.keepPromise(form, bytecode.NoUnsignedWrap, z.isLess(x, false))
		e.keepPromise(form, bytecode.NoSignedWrap, wasm.Do("i32.and", isUnlike(z, x), isUnlike(z, y)))
	case bytecode.Sub:
		z = e.keepWide("z", x.minus(y))
		e.keepPromise(form, bytecode.NoUnsignedWrap, x.isLess(y, false))
		e.keepPromise(form, bytecode.NoSignedWrap, wasm.Do("i32.and", isUnlike(x, y), isUnlike(z, x)))
	case bytecode.Mul:
		z = e.multiplyWide(form, x, y)
	case bytecode.And, bytecode.Or, bytecode.Xor:
		z = e.keepWide("z", x.each(operations[form.Op], y))
		e.keepPromise(form, bytecode.Disjoint, x.each("i64.and", y).isNonZero())
	case bytecode.Shl, bytecode.LShr, bytecode.AShr:
		e.stopIf(wasm.Do("i32.or", isNonZero(y.high), isAbove(y.low, bytecode.WideBits-1)))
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
func (x wide) shifted(op bytecode.Op, distance wasm.Code) wide {
	// The bits leave one word and enter the other.
	left, entered := x.high, x.low
	ofLeft, forth, back := "shr_u", "shr_u", "shl"
	filling := wasm.Const64(0)
	switch op {
	case bytecode.Shl:
		left, entered = entered, left
		ofLeft, forth, back = "shl", "shl", "shr_u"
	case bytecode.AShr:
		ofLeft = "shr_s"
		filling = shift("shr_s", x.high, 63)
	}
	// What crosses takes two shifts, so that neither is by a whole word.
	crossing := wasm.Do("i64."+back, shift(back, left, 1), wasm.Do("i64.xor", distance, wasm.Const64(63)))
	entered = wasm.Do("i64.or", wasm.Do("i64."+forth, entered, distance), crossing)
	left = wasm.Do("i64."+ofLeft, left, distance)
	isFar := isAbove(distance, 63)
	entered = wasm.Do("select", left, entered, isFar)
	left = wasm.Do("select", filling, left, isFar)
	if op == bytecode.Shl {
		return wide{low: left, high: entered}
	}
	return wide{low: entered, high: left}
}

// multiplyWide puts the carry of the low words' product together from the products of their halves.
func (e *emitter) multiplyWide(form bytecode.Form, x, y wide) wide {
	productPlus := func(a, b, term wasm.Code) wasm.Code { return wasm.Do("i64.add", wasm.Do("i64.mul", a, b), term) }
	lowest := wasm.Do("i64.mul", lowHalf(x.low), lowHalf(y.low))
	first := e.let("middle", wasm.I64, productPlus(highHalf(x.low), lowHalf(y.low), highHalf(lowest)))
	second := productPlus(lowHalf(x.low), highHalf(y.low), lowHalf(first))
	carry := productPlus(highHalf(x.low), highHalf(y.low), wasm.Do("i64.add", highHalf(first), highHalf(second)))
	high := productPlus(x.high, y.low, productPlus(x.low, y.high, carry))
	z := e.keepWide("z", wide{low: wasm.Do("i64.mul", x.low, y.low), high: high})

	exceedUnsigned := isNonZero(wasm.Do("i64.or", x.high, y.high))
	exceedSigned := wasm.Do("i32.or", extend(x.low, 64, true).differsFrom(x), extend(y.low, 64, true).differsFrom(y))
	mayWrapIfUnsigned := wasm.Do("i32.or", exceedUnsigned, isNegative(z.high))
	e.keepPromise(form, bytecode.NoUnsignedWrap, exceedUnsigned)
	e.keepPromise(form, bytecode.NoSignedWrap, wasm.Do("i32.and", exceedSigned, mayWrapIfUnsigned))
	return z
}

// divideWide returns a quotient or a remainder. The divisor is positive, so either has the sign of the dividend.
func (e *emitter) divideWide(form bytecode.Form, x, y wide) wide {
	e.stopIf(wasm.Do("i32.or", isNonZero(y.high), wasm.Do("i64.eqz", y.low)))
	sign := wasm.Const64(0)
	if form.Op == bytecode.SDiv || form.Op == bytecode.SRem {
		sign = e.let("sign.word", wasm.I64, shift("shr_s", x.high, 63))
	}
	quotient, remainder := e.divideByWord(e.keepWide("size", x.negatedBy(sign)), y.low)
	e.keepPromise(form, bytecode.Exact, isNonZero(remainder))
	if form.Op == bytecode.URem || form.Op == bytecode.SRem {
		return e.keepWide("z", extend(remainder, 64, false).negatedBy(sign))
	}
	return e.keepWide("z", quotient.negatedBy(sign))
}

// divideByWord is long division: Algorithm D of Knuth, The Art of Computer Programming, 4.3.1. After the high word, it
// scales the divisor until its top bit is set. Then a digit that is guessed from its high half is at most 2 too large.
func (b *builder) divideByWord(x wide, y wasm.Code) (quotient wide, remainder wasm.Code) {
	let := func(name string, value wasm.Code) wasm.Code { return b.let("division."+name, wasm.I64, value) }
	quotient.high = let("high", wasm.Const64(0))
	quotient.low = let("low", wasm.Const64(0))
	remainder = let("remainder", x.high)
	b.emit(wasm.IfRarely(wasm.Not(isBelow(x.high, y))))
	let("high", wasm.Do("i64.div_u", x.high, y))
	let("remainder", wasm.Do("i64.rem_u", x.high, y))
	b.emit(wasm.Do("end"))

	scale := let("scale", wasm.Do("i64.clz", y))
	divisor := let("divisor", wasm.Do("i64.shl", y, scale))
	dividend := b.keepWide("scaled", wide{low: x.low, high: remainder}.shifted(bytecode.Shl, scale))
	let("remainder", dividend.high)
	for _, next := range []wasm.Code{highHalf(dividend.low), lowHalf(dividend.low)} {
		digit := let("digit", wasm.Do("i64.div_u", remainder, highHalf(divisor)))
		left := wasm.Do("i64.sub", remainder, wasm.Do("i64.mul", digit, highHalf(divisor)))
		let("remainder", wasm.Do("i64.or", shift("shl", left, halfBits), next))
		owed := let("owed", wasm.Do("i64.mul", digit, lowHalf(divisor)))
		// A digit that is too large gives the divisor back. If that carries, there is surely enough.
		giveBack := func(isShort wasm.Code) {
			times := let("short", wasm.Do("i64.extend_i32_u", isShort))
			let("digit", wasm.Do("i64.sub", digit, times))
			let("remainder", wasm.Do("i64.add", remainder, wasm.Do("i64.mul", divisor, times)))
		}
		giveBack(isBelow(remainder, owed))
		giveBack(wasm.Do("i32.and", isBelow(remainder, owed), wasm.Not(isBelow(remainder, divisor))))
		let("remainder", wasm.Do("i64.sub", remainder, owed))
		let("low", wasm.Do("i64.or", shift("shl", quotient.low, halfBits), digit))
	}
	return quotient, let("remainder", wasm.Do("i64.shr_u", remainder, scale))
}
