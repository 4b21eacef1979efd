package tier

import (
	"math"
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/libm"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// This file has the helpers for the functions that are put together from those of number.go, or in their manner.
// Each takes base, and then the arguments of its function.

// split returns a constant, given the double that is nearest to it and the rest.
func split(head, tail float64) pair { return pair{head: literal(head), tail: literal(tail)} }

func computeLog2(b *builder) {
	const head = 0x1.71547652b82fep+0
	b.giveLogarithmTimes(split(head, math.Log2E-head))
}

func computeLog10(b *builder) {
	const head = 0x1.bcb7b1526e50ep-2
	b.giveLogarithmTimes(split(head, math.Log10E-head))
}

func (b *builder) giveLogarithmTimes(factor pair) {
	b.params(wasm.I32, "base")
	b.params(wasm.I64, "x")
	b.give(b.rounded(b.multiply(b.logarithm(argument("x")), factor)))
}

func computeHypot(b *builder) {
	x := b.ordinaryArguments("x", "y")
	b.give(b.rounded(b.root(b.add(b.productOf(x[0], x[0]), b.productOf(x[1], x[1])))))
}

// computeTan has the relative errors of both the sine and the cosine. For 0 that is a NaN, so it fails.
func computeTan(b *builder) {
	x := b.ordinaryArguments("x")[0]
	index, r := b.reduceAngle(x)
	sine := b.normal(b.sine(index, r))
	cosine := b.normal(b.sine(wasm.Do("i64.add", index, wasm.Const64(libm.Angles/4)), r))
	tangent := b.divide(sine, cosine)
	ofReduction := x.over(sine.head.times(cosine.head)).abs().by(2 * reductionError)
	b.give(b.round(tangent, tangent.head.abs().times(ofReduction.plus(literal(2*tolerance)))))
}

// computeTanh is (e^2x - 1) / (e^2x + 1). That keeps only the absolute error of the power,
// so a small x takes Taylor's series instead.
func computeTanh(b *builder) {
	const small, saturated, errorOfPower = 0x1p-6, 40, 0x1p-68
	x := b.ordinaryArguments("x")[0]
	size := b.hold(x.abs())
	b.emit(wasm.Do("if", size.with("f64.lt", literal(small))))
	square := b.hold(size.times(size))
	series := square.polynomial(-1.0/3, 2.0/15, -17.0/315, 62.0/2835, -1382.0/155925)
	b.give(b.rounded(pair{head: size, tail: b.hold(size.times(square).times(series))}).signedAs(x))
	b.emit(wasm.Do("end"))

	twice := b.hold(either(size.with("f64.lt", literal(saturated)), size, literal(saturated)).by(2))
	sum, exponent := b.unscaledExponential(unpaired(twice))
	// The 1 is scaled down, in place of the sum being scaled up.
	one := unpaired(b.hold(literal(1).timesPower(fixed(0).minus(exponent))))
	result := b.divide(b.add(sum, one.negated()), b.add(sum, one))
	b.give(b.round(result, result.head.by(tolerance).plus(literal(errorOfPower))).signedAs(x))
}

// angle returns that of a point that is above the axis, and to the left or not, given the sizes of its coordinates.
// Symmetry brings their ratio between 0 and 1. With a the nearest point of the table, its arctangent
// is atan(a) + atan((ratio-a) / (1+ratio*a)). Neither may be a NaN, and y may not be 0.
func (b *builder) angle(y, x pair, isLeft wasm.Code) double {
	const piHead, piTail = 0x1.921fb54442d18p+1, math.Pi - 0x1.921fb54442d18p+1
	isSteep := y.head.with("f64.gt", x.head)
	rise, run := b.eitherPair(isSteep, x, y), b.eitherPair(isSteep, y, x)
	k, index := b.nearest("k", rise.head.over(run.head).by(libm.Steps))
	known := b.loadSplit("known", arctangentsAt, b.entry(index, unsafe.Sizeof(libm.Split{})))
	a := unpaired(b.hold(k.by(1.0 / libm.Steps)))
	r := b.divide(b.add(rise, b.multiply(a, run).negated()), b.add(run, b.multiply(a, rise)))
	square := b.hold(r.head.times(r.head))
	rest := r.head.times(square).times(square.polynomial(-1.0/3, 1.0/5, -1.0/7, 1.0/9))
	sum := b.add(known, pair{head: r.head, tail: r.tail.plus(rest)})
	sum = b.eitherPair(isSteep, b.add(split(piHead/2, piTail/2), sum.negated()), sum)
	sum = b.eitherPair(isLeft, b.add(split(piHead, piTail), sum.negated()), sum)
	return b.rounded(sum)
}

func computeAtan2(b *builder) {
	point := b.ordinaryArguments("y", "x")
	y, x := point[0], point[1]
	b.failIf(y.times(x).with("f64.eq", literal(0)))
	b.give(b.angle(unpaired(y.abs()), unpaired(x.abs()), x.with("f64.lt", literal(0))).signedAs(y))
}

// legs starts asin or acos. It returns the argument, and the third side of a right triangle whose longest is 1.
func (b *builder) legs() (x double, other pair) {
	x = b.ordinaryArguments("x")[0]
	b.failUnless(between(0, x.abs().code(), 1))
	return x, b.root(b.add(unpaired(literal(1)), b.productOf(x, x).negated()))
}

func computeAsin(b *builder) {
	x, other := b.legs()
	b.give(b.angle(unpaired(x.abs()), other, wasm.Const32(0)).signedAs(x))
}

func computeAcos(b *builder) {
	x, other := b.legs()
	b.give(b.angle(other, unpaired(x.abs()), x.with("f64.lt", literal(0))))
}
