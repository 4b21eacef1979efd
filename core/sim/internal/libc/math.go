package libc

import (
	"math"
	"math/big"
	"slices"
	"sync"

	"github.com/heddle-ir/heddle/core/eval/softfloat"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/libm"
)

// A precision is one of C's floating types. Two doubles hold a value of any of them exactly.
type precision struct {
	softfloat.Format
	// suffix ends the names of its functions, as in sinf. mode is in those of the compiler's helpers, as in __mulsc3.
	suffix, mode string
}

var precisions = []precision{
	{Format: softfloat.Single, suffix: "f", mode: "sc"},
	{Format: softfloat.Double, suffix: "", mode: "dc"},
	{Format: softfloat.Extended, suffix: "l", mode: "xc"},
}

// arg returns the argument that follows some others of its type.
func (p precision) arg(a guest.Args, i int) libm.Wide {
	switch p.Format {
	case softfloat.Single:
		return libm.Of(float64(arith.Float32(a.Word(i))))
	case softfloat.Double:
		return libm.Of(a.Double(i))
	}
	n := p.Decode([]uint64{a.Word(2 * i), a.Word(2*i + 1)})
	if n.NaN {
		return libm.Of(math.NaN())
	}
	x := libm.Nearest(n.Value)
	if x.Big().Cmp(n.Value) != 0 {
		a.Thread.Unsupported("mathematical functions of a long double beyond the range of a double")
	}
	return x
}

// words returns x rounded. A NaN is the one that x86 makes.
func (p precision) words(x libm.Wide) (words [2]uint64) {
	switch {
	case math.IsNaN(x.Hi):
		p.Encode(softfloat.Invalid(), words[:])
	case p.Format == softfloat.Single:
		words[0] = uint64(math.Float32bits(float32(x.Hi)))
	case p.Format == softfloat.Double:
		words[0] = math.Float64bits(x.Hi)
	default:
		p.Encode(softfloat.Number{Value: x.Big()}, words[:])
	}
	return words
}

func (p precision) store(t guest.Thread, address uint64, x libm.Wide) {
	words := p.words(x)
	t.Write(address, littleEndian(words[:]...)[:p.Bytes()])
}

// give returns x to the program, rounded.
func (p precision) give(t guest.Thread, x libm.Wide) {
	words := p.words(x)
	t.Return(words[:]...)
}

// isFinite reports whether x is a number once it is rounded.
func (p precision) isFinite(x libm.Wide) bool {
	if p.Format == softfloat.Single {
		return math.Abs(float64(float32(x.Hi))) <= math.MaxFloat32
	}
	return math.Abs(x.Hi) <= math.MaxFloat64
}

// isZero reports whether x is 0 once it is rounded.
func (p precision) isZero(x libm.Wide) bool {
	return x.Hi == 0 || p.Format == softfloat.Single && float32(x.Hi) == 0
}

// elementaryCost is the number of steps for a function such as exp.
const elementaryCost = bytecode.ElementarySteps

// binary makes a function of two arguments, or with arity 1 one that ignores its second. It sets errno as C asks:
// EDOM if numbers give a NaN, and ERANGE at a pole, an overflow or an underflow to 0. A NaN goes through unchanged.
func (p precision) binary(name string, arity int, cost int64, f func(x, y libm.Wide) libm.Wide) function {
	// These are 0 at no ordinary argument.
	mayUnderflow := slices.Contains([]string{"exp", "exp2", "exp10", "erfc", "tgamma", "pow"}, name)
	return func(l *Library, t guest.Thread, a guest.Args) {
		x, y := p.arg(a, 0), p.arg(a, arity-1)
		result := f(x, y)
		t.Charge(cost)
		p.give(t, result)
		switch {
		case mayUnderflow && p.isZero(result) && libm.IsPlain(x) && libm.IsPlain(y):
			l.SetErrno(t, guest.ERANGE)
		case p.isFinite(result):
		case math.IsNaN(x.Hi) && math.IsNaN(result.Hi):
			t.Return(a.Words[:p.Words()]...)
		case math.IsNaN(result.Hi) && !math.IsNaN(y.Hi):
			l.SetErrno(t, guest.EDOM)
		case !math.IsInf(x.Hi, 0) && !math.IsInf(y.Hi, 0):
			l.SetErrno(t, guest.ERANGE)
		}
	}
}

func (p precision) unary(name string, cost int64, f func(libm.Wide) libm.Wide) function {
	return p.binary(name, 1, cost, func(x, _ libm.Wide) libm.Wide { return f(x) })
}

var mathematics = sync.OnceValue(func() table {
	all := table{}
	for _, p := range precisions {
		for name, f := range p.functions() {
			all[name+p.suffix] = f
		}
	}
	return all
})

// roundingsToInteger are the functions that return a long, each with the one that rounds as it does.
var roundingsToInteger = map[string]string{"lround": "round", "llround": "round", "lrint": "rint", "llrint": "rint"}

// functions returns those of math.h, by their names without the suffix.
func (p precision) functions() table {
	functions := p.parts()
	for name, f := range libm.Functions {
		functions[name] = p.unary(name, elementaryCost, f.At)
	}
	for name, f := range libm.Pairs {
		functions[name] = p.binary(name, 2, elementaryCost, f)
	}
	for name, f := range libm.Exact {
		functions[name] = p.unary(name, 0, f)
	}
	for name, f := range libm.ExactPairs {
		functions[name] = p.binary(name, 2, 0, f)
	}
	for name, rounding := range roundingsToInteger {
		functions[name] = pure(func(_ guest.Thread, a guest.Args) uint64 {
			whole := libm.Exact[rounding](p.arg(a, 0))
			return arith.Truncate(whole.Hi, 0) + arith.Truncate(whole.Lo, 0)
		})
	}
	return functions
}

// parts are the functions that take numbers apart and put them together.
func (p precision) parts() table {
	scale := func(l *Library, t guest.Thread, a guest.Args) {
		x := p.arg(a, 0)
		result := x.Scaled(a.Int(p.Words()))
		p.give(t, result)
		if libm.IsPlain(x) && (p.isZero(result) || !p.isFinite(result)) {
			l.SetErrno(t, guest.ERANGE)
		}
	}
	return table{
		"ldexp": scale, "scalbn": scale,
		"frexp": func(_ *Library, t guest.Thread, a guest.Args) {
			_, exponent := math.Frexp(p.arg(a, 0).Leading())
			t.Store(a.Word(p.Words()), 4, uint64(exponent))
			p.give(t, p.arg(a, 0).Scaled(-exponent))
		},
		"ilogb": func(l *Library, t guest.Thread, a guest.Args) {
			x := p.arg(a, 0)
			exponent := math.Ilogb(x.Leading())
			if math.IsNaN(x.Hi) {
				exponent = math.MinInt32
			}
			t.Return(uint64(exponent))
			if !libm.IsPlain(x) {
				l.SetErrno(t, guest.EDOM)
			}
		},
		"remquo": func(_ *Library, t guest.Thread, a guest.Args) {
			remainder, quotient := libm.Remquo(p.arg(a, 0), p.arg(a, 1))
			t.Store(a.Word(2*p.Words()), 4, uint64(quotient))
			p.give(t, remainder)
		},
		"modf": func(_ *Library, t guest.Thread, a guest.Args) {
			whole, fraction := libm.Modf(p.arg(a, 0))
			p.store(t, a.Word(p.Words()), whole)
			p.give(t, fraction)
		},
		"sincos": func(_ *Library, t guest.Thread, a guest.Args) {
			for i, name := range []string{"sin", "cos"} {
				p.store(t, a.Word(p.Words()+i), libm.Functions[name].At(p.arg(a, 0)))
			}
		},
		"nan": func(_ *Library, t guest.Thread, _ guest.Args) {
			var words [2]uint64
			p.Encode(softfloat.Number{Value: new(big.Float), NaN: true}, words[:])
			t.Return(words[:]...)
		},
		"fma": func(_ *Library, t guest.Thread, a guest.Args) {
			p.give(t, libm.FMA(p.arg(a, 0), p.arg(a, 1), p.arg(a, 2)))
		},
		"nextafter": p.nextAfter,
	}
}

func (p precision) nextAfter(_ *Library, t guest.Thread, a guest.Args) {
	switch p.Format {
	case softfloat.Single:
		p.give(t, libm.Of(float64(math.Nextafter32(arith.Float32(a.Word(0)), arith.Float32(a.Word(1))))))
	case softfloat.Double:
		p.give(t, libm.Of(math.Nextafter(a.Double(0), a.Double(1))))
	default:
		t.Return(nextExtended([]uint64{a.Word(0), a.Word(1)}, []uint64{a.Word(2), a.Word(3)})...)
	}
}

// nextExtended is nextafterl. The first word of a long double is its significand, and the second its sign and exponent.
func nextExtended(from, to []uint64) []uint64 {
	const sign, leadingBit = 1 << 15, 1 << 63
	x, y := softfloat.Extended.Decode(from), softfloat.Extended.Decode(to)
	switch {
	case x.NaN:
		return from
	case y.NaN || x.Value.Cmp(y.Value) == 0:
		return to
	case x.Value.Sign() == 0:
		return []uint64{1, to[1] & sign}
	}
	// Without its leading bit, which the exponent implies, the magnitude counts up through the numbers.
	fraction, exponent := from[0]&^leadingBit, from[1]&^sign
	if movesOutward := y.Value.Cmp(x.Value) == x.Value.Sign(); movesOutward {
		// The top bit is now a carry, or in the other branch a borrow.
		fraction++
		exponent += fraction / leadingBit
	} else {
		fraction--
		exponent -= fraction / leadingBit
	}
	fraction &^= leadingBit
	if exponent != 0 {
		fraction |= leadingBit
	}
	return []uint64{fraction, from[1]&sign | exponent}
}
