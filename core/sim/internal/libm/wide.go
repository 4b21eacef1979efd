package libm

import (
	"math"
	"slices"
)

// A Wide is the unevaluated sum of two doubles, of which Hi is the sum rounded.
// The algorithms are Dekker's ("A floating-point technique for extending the
// available precision", 1971).
type Wide struct{ Hi, Lo float64 }

// Of returns a double as a Wide.
func Of(x float64) Wide { return Wide{Hi: x} }

var one = Of(1)

// times is a product that Go may not fuse with an addition. It does so on some hosts only, which would change bits.
func times(x, y float64) float64 { return float64(x * y) }

// ordered is x+y exactly, if x is the larger in magnitude: Dekker's fast two-sum.
func ordered(x, y float64) Wide {
	hi := x + y
	return Wide{hi, y - (hi - x)}
}

// sum is x+y exactly, in any order: Knuth's two-sum.
func sum(x, y float64) Wide {
	hi := x + y
	part := hi - x
	return Wide{hi, (x - (hi - part)) + (y - part)}
}

// halves splits x into two parts that are short enough to be multiplied with hardly any rounding.
func halves(x float64) (hi, lo float64) {
	hi = math.Float64frombits(math.Float64bits(x) &^ (1<<27 - 1))
	return hi, x - hi
}

// product is x*y with its rounding error, which comes from the products of the halves.
func product(x, y float64) Wide {
	xHi, xLo := halves(x)
	yHi, yLo := halves(y)
	hi := times(x, y)
	return Wide{hi, times(xHi, yHi) - hi + times(xHi, yLo) + times(xLo, yHi) + times(xLo, yLo)}
}

func (x Wide) neg() Wide { return Wide{-x.Hi, -x.Lo} }

func (x Wide) add(y Wide) Wide {
	hi, lo := sum(x.Hi, y.Hi), sum(x.Lo, y.Lo)
	hi = ordered(hi.Hi, hi.Lo+lo.Hi)
	return ordered(hi.Hi, hi.Lo+lo.Lo)
}

func (x Wide) sub(y Wide) Wide { return x.add(y.neg()) }

func (x Wide) mul(y Wide) Wide {
	p := product(x.Hi, y.Hi)
	return ordered(p.Hi, p.Lo+(times(x.Hi, y.Lo)+times(x.Lo, y.Hi)))
}

// div is long division with two digits, each a double.
func (x Wide) div(y Wide) Wide {
	q := x.Hi / y.Hi
	return ordered(q, x.sub(y.mul(Of(q))).Hi/y.Hi)
}

// sqrt improves the root of Hi by one step of Newton's method.
func (x Wide) sqrt() Wide {
	root := math.Sqrt(x.Hi)
	if root == 0 {
		return x
	}
	return ordered(root, x.sub(product(root, root)).Hi/(2*root))
}

// Scaled is x times a power of two.
func (x Wide) Scaled(exponent int) Wide {
	return Wide{math.Ldexp(x.Hi, exponent), math.Ldexp(x.Lo, exponent)}
}

func (x Wide) half() Wide { return Wide{x.Hi / 2, x.Lo / 2} }

func (x Wide) abs() Wide { return x.signed(x.Hi) }

// signed negates x if sign is negative.
func (x Wide) signed(sign float64) Wide {
	if math.Signbit(sign) {
		return x.neg()
	}
	return x
}

// polynomial evaluates coefficients, the constant one first, by Horner's rule.
func polynomial(x float64, coefficients ...float64) (value float64) {
	for _, coefficient := range slices.Backward(coefficients) {
		value = times(value, x) + coefficient
	}
	return value
}

// series adds up terms until they no longer count. next makes the n'th from the one before, with n from 1.
func series(first Wide, next func(term Wide, n float64) Wide) Wide {
	total, term := first, first
	for n := 1.0; math.Abs(term.Hi) > times(math.Abs(total.Hi), 0x1p-106); n++ {
		term = next(term, n)
		total = total.add(term)
	}
	return total
}

// tabulate returns the values of a function at the first few integers.
func tabulate[Value any](count int, f func(i float64) Value) []Value {
	table := make([]Value, count)
	for i := range table {
		table[i] = f(float64(i))
	}
	return table
}

// The constants are exact, so subtracting the nearest double leaves the rest.
var (
	pi   = Wide{math.Pi, math.Pi - 0x1.921fb54442d18p+1}
	ln2  = Wide{math.Ln2, math.Ln2 - 0x1.62e42fefa39efp-1}
	ln10 = Wide{math.Ln10, math.Ln10 - 0x1.26bb1bbb55516p+1}
)
