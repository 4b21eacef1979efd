package tier

import (
	"math"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// Long stretches of arithmetic are written with the methods of this file, so that they read from left to right. Each
// type holds its code by a pointer, since Go's own WebAssembly takes many bytes to pass a slice.

// A double is an expression of type f64.
type double struct{ held *wasm.Code }

func doubleOf(code wasm.Code) double { return double{held: &code} }
func literal(x float64) double       { return doubleOf(wasm.ConstF64(math.Float64bits(x))) }
func fromBits(word wasm.Code) double { return doubleOf(wasm.Do("f64.reinterpret_i64", word)) }

func (x double) code() wasm.Code                    { return *x.held }
func (x double) with(op string, y double) wasm.Code { return wasm.Do(op, x.code(), y.code()) }
func (x double) apply(op string) double             { return doubleOf(wasm.Do(op, x.code())) }

func (x double) plus(y double) double  { return doubleOf(x.with("f64.add", y)) }
func (x double) minus(y double) double { return doubleOf(x.with("f64.sub", y)) }
func (x double) times(y double) double { return doubleOf(x.with("f64.mul", y)) }
func (x double) over(y double) double  { return doubleOf(x.with("f64.div", y)) }
func (x double) by(y float64) double   { return x.times(literal(y)) }
func (x double) abs() double           { return x.apply("f64.abs") }
func (x double) bits() wasm.Code       { return x.apply("i64.reinterpret_f64").code() }

// isZeroOrBetween tests the size of x, which must be neither bound.
func (x double) isZeroOrBetween(below, above float64) wasm.Code {
	return wasm.Do("i32.or", between(below, x.abs().code(), above), x.with("f64.eq", literal(0)))
}

// signedAs returns x, which has no sign, with that of y.
func (x double) signedAs(y double) double {
	return fromBits(longOf(x.bits()).or(longOf(y.bits()).and(fixed(1 << 63))).code())
}

func either(condition wasm.Code, ifTrue, ifFalse double) double {
	return doubleOf(wasm.Do("select", ifTrue.code(), ifFalse.code(), condition))
}

// A long is an expression of type i64, and a truth one of type i32 that is 0 or 1.
type (
	long  struct{ held *wasm.Code }
	truth struct{ held *wasm.Code }
)

func longOf(code wasm.Code) long { return long{held: &code} }
func fixed(n uint64) long        { return longOf(wasm.Const64(n)) }

func (x long) code() wasm.Code               { return *x.held }
func (x long) with(name string, y long) long { return longOf(wasm.Do("i64."+name, x.code(), y.code())) }
func (x long) apply(op string) long          { return longOf(wasm.Do(op, x.code())) }

func (x long) plus(y long) long  { return x.with("add", y) }
func (x long) minus(y long) long { return x.with("sub", y) }
func (x long) times(y long) long { return x.with("mul", y) }
func (x long) and(y long) long   { return x.with("and", y) }
func (x long) or(y long) long    { return x.with("or", y) }
func (x long) xor(y long) long   { return x.with("xor", y) }

// up and down shift by a distance that is below 64.
func (x long) up(distance uint8) long   { return x.with("shl", fixed(uint64(distance))) }
func (x long) down(distance uint8) long { return x.with("shr_u", fixed(uint64(distance))) }

// signs has the top bit of x in every place.
func (x long) signs() long { return x.with("shr_s", fixed(63)) }

// is compares, by a name such as "lt_u".
func (x long) is(relation string, y long) truth {
	return truth(longOf(disguised(x.code())).with(relation, longOf(disguised(y.code()))))
}

func (x long) isZero() truth     { return truth(x.apply("i64.eqz")) }
func (x long) isNonZero() truth  { return truth(x.with("ne", fixed(0))) }
func (x long) isNegative() truth { return x.down(63).isNonZero() }

func truthOf(code wasm.Code) truth { return truth{held: &code} }

func (p truth) code() wasm.Code   { return *p.held }
func (p truth) not() truth        { return truthOf(wasm.Not(p.code())) }
func (p truth) and(q truth) truth { return truthOf(wasm.Do("i32.and", p.code(), q.code())) }
func (p truth) or(q truth) truth  { return truthOf(wasm.Do("i32.or", p.code(), q.code())) }

// bit is 1 if p holds, and else 0.
func (p truth) bit() long { return long(p).apply("i64.extend_i32_u") }

func (p truth) choose(ifTrue, ifFalse long) long {
	return longOf(wasm.Do("select", ifTrue.code(), ifFalse.code(), p.code()))
}

// keepLong is let for a long.
func (b *builder) keepLong(name string, x long) long { return longOf(b.let(name, wasm.I64, x.code())) }

func (e *emitter) getLong(r bytecode.Reg) long    { return longOf(e.get(r)) }
func (e *emitter) setLong(r bytecode.Reg, x long) { e.emit(e.set(r, x.code())) }
func (e *emitter) stopWhen(p truth)               { e.stopIf(p.code()) }
