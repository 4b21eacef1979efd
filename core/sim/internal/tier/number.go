package tier

import (
	"math"
	"slices"
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/libm"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// The library has about 66 good bits of an elementary function, and rounds them. The code gets about 64 with far less
// work, as the sum of two doubles. If all numbers within a tolerance of that sum round to one double, the library's
// does too, and that is the result. Otherwise, about once in 400 calls, the code stops. This is Ziv's strategy ("Fast
// evaluation of elementary mathematical functions with correctly rounded last bit", 1991).
//
// WebAssembly has no fused multiply-add. So the leading terms are made of short numbers, whose products are exact, and
// rounding touches only terms that are at least 2^14 times smaller than the result.

// tolerance is relative to the result. It covers the errors of both the code and the library.
const tolerance = 0x1p-62

// Numbers has what the helpers of this file need.
type Numbers struct {
	// Result is that of the last to succeed.
	Result     float64
	Tables     libm.Tables
	isPrepared bool
}

// Prepare fills in the Tables, unless that has been done.
func (n *Numbers) Prepare() {
	if !n.isPrepared {
		n.Tables = *libm.QuickTables()
		n.isPrepared = true
	}
}

// The places of the fields of the header's Numbers.
const (
	numbersAt     = unsafe.Offsetof(Header{}.Numbers)
	resultAt      = numbersAt + unsafe.Offsetof(Numbers{}.Result)
	tablesAt      = numbersAt + unsafe.Offsetof(Numbers{}.Tables)
	powersAt      = tablesAt + unsafe.Offsetof(libm.Tables{}.Powers)
	sinesAt       = tablesAt + unsafe.Offsetof(libm.Tables{}.Sines)
	arctangentsAt = tablesAt + unsafe.Offsetof(libm.Tables{}.Arctangents)
	inverseAt     = tablesAt + unsafe.Offsetof(libm.Tables{}.Knots) + unsafe.Offsetof(libm.Knot{}.Inverse)
	logarithmAt   = tablesAt + unsafe.Offsetof(libm.Tables{}.Knots) + unsafe.Offsetof(libm.Knot{}.Logarithm)
)

// elementary emits a function such as sin. As in the library, a float is the double result, rounded once more.
func (e *emitter) elementary(in *bytecode.Instr) {
	call := &e.program.Calls[in.B]
	width := call.Result[0].Bits
	var args []wasm.Code
	for _, r := range call.Args {
		args = append(args, e.asDouble(r, width).bits())
	}
	steps := bytecode.ElementarySteps
	if isFree := in.Builtin() >= bytecode.Cabs; isFree {
		steps = 0
	}
	e.inStretch(wasm.Const32(steps), func() {
		e.stopUnless(e.callElementary(in.Builtin(), slices.Concat(args...)))
		result := e.keep("f64", doubleOf(field("f64.load", resultAt)))
		if width == 64 {
			e.emit(e.setAs(wasm.F64, in.A, result.code()))
			return
		}
		e.stopUnless(result.isZeroOrBetween(0x1p-126, 0x1p127))
		e.emit(e.setAs(wasm.F32, in.A, wasm.Do("f32.demote_f64", result.code())))
	})
}

// elementaryHelpers has those that take just the arguments of their function.
var elementaryHelpers = [...]string{
	bytecode.Tan: "tan", bytecode.Asin: "asin", bytecode.Acos: "acos", bytecode.Atan2: "atan2", bytecode.Tanh: "tanh",
	bytecode.Exp: "exp", bytecode.Logarithm: "log", bytecode.Log2: "log2", bytecode.Log10: "log10",
	bytecode.Power: "pow", bytecode.Hypot: "hypot", bytecode.Cabs: "hypot", bytecode.Fmod: "fmod", bytecode.Fma: "fma",
}

func (e *emitter) callElementary(builtin bytecode.Builtin, args wasm.Code) wasm.Code {
	switch builtin {
	case bytecode.Sin:
		return e.callHelper("sine", base, args, wasm.Const32(0))
	case bytecode.Cos:
		return e.callHelper("sine", base, args, wasm.Const32(libm.Angles/4))
	case bytecode.Atan:
		return e.callHelper("atan2", base, args, literal(1).bits())
	case bytecode.Exp2:
		return e.callHelper("pow", base, literal(2).bits(), args)
	}
	return e.callHelper(elementaryHelpers[builtin], base, args)
}

// argument returns a parameter of a helper. Those are all integers, so a double comes as its bits.
func argument(name string) double { return fromBits(wasm.Get(name)) }

// polynomial evaluates coefficients, the constant one first, by Horner's rule.
func (x double) polynomial(coefficients ...float64) double {
	if len(coefficients) == 1 {
		return literal(coefficients[0])
	}
	return x.polynomial(coefficients[1:]...).times(x).plus(literal(coefficients[0]))
}

// A pair is the unevaluated sum of two doubles, of which the head is exact in some way.
type pair struct{ head, tail double }

func (p pair) sum() double { return p.head.plus(p.tail) }

// keep is let for a double.
func (b *builder) keep(name string, x double) double {
	return doubleOf(b.let(name, wasm.F64, x.code()))
}

// needBelow fails unless the size of x is below a bound, and so if it is a NaN.
func (b *builder) needBelow(x double, bound float64) {
	b.failUnless(x.abs().with("f64.lt", literal(bound)))
}

// nearest returns the integer that is nearest to x, as a double and as an i64. A sum with the shifter has no fraction.
func (b *builder) nearest(name string, x double) (whole double, count wasm.Code) {
	const shifter = 0x1.8p52
	shifted := b.keep(name+".shifted", x.plus(literal(shifter)))
	count = b.let(name+".count", wasm.I64, wasm.Do("i64.sub", shifted.bits(), wasm.Const64(math.Float64bits(shifter))))
	return b.keep(name, shifted.minus(literal(shifter))), count
}

// shorten returns x rounded to 26 bits, by Veltkamp's method.
func (b *builder) shorten(name string, x double) double {
	large := b.keep(name, x.by(1<<27+1))
	return b.keep(name, large.minus(large.minus(x)))
}

// addExactly returns a sum and its rounding error, if the first term is the larger or 0: Dekker's fast two-sum.
func (b *builder) addExactly(name string, larger, smaller double) pair {
	sum := b.keep(name, larger.plus(smaller))
	return pair{head: sum, tail: b.keep(name+".error", smaller.minus(sum.minus(larger)))}
}

// entry returns the item of a table at an index, which is an i64, less the table's place.
func (b *builder) entry(index wasm.Code, itemBytes uintptr) wasm.Code {
	return b.let("entry", wasm.I32, wasm.Do("i32.add", base, wasm.Do("i32.wrap_i64", scaled(index, uint64(itemBytes)))))
}

// loadSplit loads a libm.Split, at a place from an entry.
func (b *builder) loadSplit(name string, place uintptr, entry wasm.Code) pair {
	tail := b.keep(name+".tail", doubleOf(wasm.Access("f64.load", place+unsafe.Offsetof(libm.Split{}.Tail), entry)))
	return pair{head: b.keep(name, doubleOf(wasm.Access("f64.load", place, entry))), tail: tail}
}

// lookUp loads the libm.Split at an index, modulo the length of its table.
func (b *builder) lookUp(name string, table uintptr, length uint64, index wasm.Code) pair {
	return b.loadSplit(name, table, b.entry(masked(index, length-1), unsafe.Sizeof(libm.Split{})))
}

// expand returns value + slope*r + rest. The heads of value and slope are short, and the terms come by size.
func (b *builder) expand(value, slope, r pair, rest double) pair {
	short := b.shorten("short", r.head)
	leading := b.addExactly("leading", value.head, b.keep("product", slope.head.times(short)))
	ofHead := slope.head.times(r.head.minus(short).plus(r.tail))
	small := value.tail.plus(slope.tail.times(r.sum())).plus(ofHead).plus(leading.tail)
	return pair{head: leading.head, tail: b.keep("tail", small.plus(rest))}
}

// round returns the double that is nearest to a sum, or fails if a margin of error leaves that in doubt.
func (b *builder) round(sum pair, margin double) double {
	margin = b.keep("margin", margin)
	above := b.keep("above", sum.head.plus(sum.tail.plus(margin)))
	b.failIf(above.with("f64.ne", sum.head.plus(sum.tail.minus(margin))))
	return above
}

// give ends a helper with a result.
func (b *builder) give(result double) {
	b.emit(wasm.Access("f64.store", resultAt, base, result.code()), succeed)
}

// reduceAngle returns the index of the one of the libm.Angles that is nearest to x, and the rest.
func (b *builder) reduceAngle(x double) (index wasm.Code, r pair) {
	// The first two parts of the step have 27 bits, and k has 26 unless x is large. So the head of r is exact.
	const step, stepHead, stepMiddle = 2 * math.Pi / libm.Angles, 0x1.921fb54p-7, 0x1.10b46p-37
	k, index := b.nearest("k", x.by(1/step))
	r = pair{
		head: b.keep("r.head", x.minus(k.by(stepHead)).minus(k.by(stepMiddle))),
		tail: b.keep("r.tail", k.by(stepHead+stepMiddle-step)),
	}
	b.emit(wasm.IfRarely(wasm.Not(x.abs().with("f64.lt", literal(0x1p19)))))
	b.needBelow(x, 0x1p32)
	const nearestStep = 0x1.921fb54442d18p-7
	multiple := b.productOf(k, literal(nearestStep))
	b.keep("r.head", x.minus(multiple.head).minus(multiple.tail))
	b.keep("r.tail", k.by(nearestStep-step))
	b.emit(wasm.Do("end"))
	return index, r
}

// reductionError bounds that of such a rest, relative to x. It is what counts near a zero of the sine.
const reductionError = 0x1p-98

// sine returns that of the angle a at an index and a rest r, which
// is sin(a) + cos(a)*r + cos(a)*(sin(r)-r) + sin(a)*(cos(r)-1).
func (b *builder) sine(index wasm.Code, r pair) pair {
	sine := b.lookUp("sine", sinesAt, libm.Angles, index)
	cosine := b.lookUp("cosine", sinesAt, libm.Angles, wasm.Do("i64.add", index, wasm.Const64(libm.Angles/4)))
	whole := b.keep("r", r.sum())
	square := b.keep("square", whole.times(whole))
	sineRest := square.times(whole).times(square.polynomial(-1.0/6, 1.0/120, -1.0/5040))
	cosineRest := square.times(square.polynomial(-1.0/2, 1.0/24, -1.0/720))
	return b.expand(sine, cosine, r, cosine.sum().times(sineRest).plus(sine.sum().times(cosineRest)))
}

// computeSine is the helper $sine(base, x, ahead), for x and so many of the libm.Angles more.
func computeSine(b *builder) {
	b.params(wasm.I32, "base")
	b.params(wasm.I64, "x")
	b.params(wasm.I32, "ahead")
	x := argument("x")
	index, r := b.reduceAngle(x)
	index = b.let("index", wasm.I64, wasm.Do("i64.add", index, wasm.Do("i64.extend_i32_u", wasm.Get("ahead"))))
	sum := b.sine(index, r)
	result := b.round(sum, sum.head.abs().by(tolerance).plus(x.abs().by(reductionError)))
	// A zero has a sign, which the library knows.
	b.failUnless(result.abs().with("f64.gt", literal(0x1p-500)))
	b.give(result)
}

// exponential returns e to the power of a pair, within a relative margin.
func (b *builder) exponential(x pair, margin double) double {
	sum, exponent := b.unscaledExponential(x)
	return b.round(sum, sum.head.times(margin)).timesPower(exponent)
}

// timesPower multiplies by a power of two, if the product is far from overflow and underflow.
func (x double) timesPower(exponent long) double {
	const mantissaBits = 52
	return fromBits(longOf(x.bits()).plus(exponent.up(mantissaBits)).code())
}

// unscaledExponential returns e^x as a sum and a power of two. With x as (k/Steps)*ln 2 + r, that
// is 2^(k/Steps) * e^r. It fails unless the result is far from overflow and underflow.
func (b *builder) unscaledExponential(x pair) (sum pair, exponent long) {
	// The head of the step has 35 bits, and k has 17.
	const step, stepHead = math.Ln2 / libm.Steps, 0x1.62e42fefcp-8
	const stepBits = 7
	b.needBelow(x.sum(), 700)
	k, count := b.nearest("k", x.sum().by(1/step))
	r := pair{
		head: b.keep("r.head", x.head.minus(k.by(stepHead))),
		tail: b.keep("r.tail", x.tail.minus(k.by(step-stepHead))),
	}
	power := b.lookUp("power", powersAt, libm.Steps, count)
	whole := b.keep("r", r.sum())
	rest := whole.times(whole).times(whole.polynomial(1.0/2, 1.0/6, 1.0/24, 1.0/120, 1.0/720))
	return b.expand(power, power, r, power.sum().times(rest)), longOf(count).with("shr_s", fixed(stepBits))
}

// computeExp is the helper $exp(base, x).
func computeExp(b *builder) {
	b.params(wasm.I32, "base")
	b.params(wasm.I64, "x")
	b.give(b.exponential(unpaired(argument("x")), literal(tolerance)))
}

// logarithm returns that of x, with about 66 good bits, or fails unless x is positive and normal. It writes x
// as 2^exponent * (1+r)/inverse, with the nearest knot, as the library does.
func (b *builder) logarithm(x double) pair {
	// The head of ln 2 is a multiple of 2^-40, like those of the knots, so their sum is exact.
	const ln2Head, mantissaBits = 0x1.62e42fefa2p-1, 52
	b.failUnless(between(0x1p-1022, x.code(), math.MaxFloat64))
	pastFirstKnot := wasm.Do("i64.sub", x.bits(), wasm.Const64(math.Float64bits(0.75)))
	exponent := b.let("exponent", wasm.I64, wasm.Do("i64.shr_s", pastFirstKnot, wasm.Const64(mantissaBits)))
	scale := wasm.Do("i64.shl", exponent, wasm.Const64(mantissaBits))
	m := b.keep("m", fromBits(wasm.Do("i64.sub", x.bits(), scale)))
	_, count := b.nearest("knot", m.by(libm.Steps))
	entry := b.entry(wasm.Do("i64.sub", count, wasm.Const64(libm.FirstKnot)), unsafe.Sizeof(libm.Knot{}))
	known := b.loadSplit("known", logarithmAt, entry)
	inverse := b.keep("inverse", doubleOf(wasm.Access("f64.load", inverseAt, entry)))

	// Both parts of r are exact. Then it is divided anew, into a short number and what that lacks.
	mHead := b.shorten("m.head", m)
	r := pair{
		head: b.keep("r.head", mHead.times(inverse).minus(literal(1))),
		tail: b.keep("r.tail", m.minus(mHead).times(inverse)),
	}
	whole := b.keep("r", r.sum())
	short := b.shorten("short", whole)
	lack := b.keep("lack", r.head.minus(short).plus(r.tail))

	twos := b.keep("twos", doubleOf(wasm.Do("f64.convert_i64_s", exponent)))
	linear := b.addExactly("linear", b.keep("known.sum", twos.by(ln2Head).plus(known.head)), short)
	quadratic := b.addExactly("quadratic", linear.head, b.keep("square", short.times(short).by(-0.5)))
	series := whole.polynomial(1.0/3, -1.0/4, 1.0/5, -1.0/6, 1.0/7, -1.0/8, 1.0/9)
	ofLack := lack.minus(lack.times(short.plus(whole)).by(0.5))
	small := twos.by(math.Ln2 - ln2Head).plus(known.tail).plus(linear.tail).plus(quadratic.tail).plus(ofLack)
	tail := small.plus(whole.times(whole).times(whole).times(series))
	return pair{head: quadratic.head, tail: b.keep("logarithm.tail", tail)}
}

// computeLog is the helper $log(base, x).
func computeLog(b *builder) {
	b.params(wasm.I32, "base")
	b.params(wasm.I64, "x")
	b.give(b.rounded(b.logarithm(argument("x"))))
}

// computePow is the helper $pow(base, x, y), which is e^(y * log |x|). A negative x needs a whole y.
func computePow(b *builder) {
	b.params(wasm.I32, "base")
	b.params(wasm.I64, "x", "y")
	x, y := argument("x"), argument("y")
	hasFraction := func(n double) wasm.Code { return n.with("f64.ne", n.apply("f64.nearest")) }
	sign := b.keep("sign", literal(1))
	b.emit(wasm.IfRarely(x.with("f64.lt", literal(0))))
	b.failIf(hasFraction(y))
	b.keep("sign", either(hasFraction(y.by(0.5)), literal(-1), sign))
	b.emit(wasm.Do("end"))

	logarithm := b.logarithm(b.keep("size", x.abs()))
	short := b.shorten("logarithm.short", logarithm.sum())
	lack := logarithm.head.minus(short).plus(logarithm.tail)
	yHead := b.shorten("y.head", y)
	product := pair{
		head: b.keep("t.head", yHead.times(short)),
		tail: b.keep("t.tail", y.minus(yHead).times(short).plus(y.times(lack))),
	}
	// The error of the logarithm grows with the product.
	margin := product.head.abs().by(tolerance / 4).plus(literal(tolerance))
	b.give(b.exponential(product, margin).times(sign))
}
