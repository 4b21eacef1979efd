package libm

import (
	"math"
	"math/big"
)

// Exact has the functions whose results, for a double, package math rounds exactly.
var Exact = map[string]func(Wide) Wide{
	"fabs":      Wide.abs,
	"floor":     floor,
	"ceil":      ceil,
	"trunc":     trunc,
	"rint":      rounding(math.RoundToEven),
	"nearbyint": rounding(math.RoundToEven),
	"roundeven": rounding(math.RoundToEven),
	"round":     rounding(math.Round),
	"logb":      logb,
	"sqrt":      exactSqrt,
}

// Leading returns a double that has the same binary exponent as x. That is Hi, unless x is just short of a power of
// two and Hi has been rounded up to it.
func (x Wide) Leading() float64 {
	if x.Lo != 0 && math.Signbit(x.Lo) != math.Signbit(x.Hi) {
		return math.Nextafter(x.Hi, 0)
	}
	return x.Hi
}

func logb(x Wide) Wide { return Of(math.Logb(x.Leading())) }

// exactSqrt is Wide.sqrt, but leaves the root of Hi as it is, since that is correctly rounded already.
func exactSqrt(x Wide) Wide {
	root := math.Sqrt(x.Hi)
	if x.Hi < 0 || !IsPlain(x) {
		return Of(root)
	}
	return Wide{root, x.sub(product(root, root)).Hi / (2 * root)}
}

// ExactPairs is Exact for two arguments.
var ExactPairs = map[string]func(x, y Wide) Wide{
	"copysign":  func(x, y Wide) Wide { return x.abs().signed(y.Hi) },
	"fmod":      modulo(math.Mod, trunc),
	"remainder": modulo(math.Remainder, rounding(math.RoundToEven)),
	"fmax":      func(x, y Wide) Wide { return either(x.less(y) || math.IsNaN(x.Hi), y, x) },
	"fmin":      func(x, y Wide) Wide { return either(y.less(x) || math.IsNaN(x.Hi), y, x) },
	"fdim":      func(x, y Wide) Wide { return either(x.less(y) || x == y, Wide{}, FMA(y, Of(-1), x)) },
}

func (x Wide) less(y Wide) bool { return x.Hi < y.Hi || x.Hi == y.Hi && x.Lo < y.Lo }

func either(isFirst bool, first, second Wide) Wide {
	if isFirst {
		return first
	}
	return second
}

// floor needs Lo only if Hi is whole.
func floor(x Wide) Wide {
	if whole := math.Floor(x.Hi); whole != x.Hi || x.Lo == 0 {
		return Of(whole)
	}
	return sum(x.Hi, math.Floor(x.Lo))
}

func ceil(x Wide) Wide { return floor(x.neg()).neg() }

func trunc(x Wide) Wide { return floor(x.abs()).signed(x.Hi) }

// rounding goes to the nearest integer, and leaves a double and a tie to a function.
func rounding(round func(float64) float64) func(Wide) Wide {
	return func(x Wide) Wide {
		if x.Lo == 0 {
			return Of(round(x.Hi))
		}
		// Taking out an even number leaves a rest below 2, which rounds the same way.
		even := floor(x.abs().half()).Scaled(1)
		rest := x.abs().sub(even)
		if rest.Lo != 0 && math.Mod(rest.Hi, 1) == 0.5 {
			// It only looks like a tie: Lo says on which side it is.
			rest.Hi += math.Copysign(0.25, rest.Lo)
		}
		return even.add(Of(round(rest.Hi))).signed(x.Hi)
	}
}

// modulo takes whole multiples of y from x. It leaves doubles to one function, and rounds the quotient with another.
func modulo(ofDoubles func(x, y float64) float64, whole func(Wide) Wide) func(x, y Wide) Wide {
	return func(x, y Wide) Wide {
		if x.Lo == 0 && y.Lo == 0 || !IsPlain(x) || !IsPlain(y) {
			return either(math.IsInf(y.Hi, 0) && IsPlain(x), x, Of(ofDoubles(x.Hi, y.Hi)))
		}
		// Taking out an even number first leaves a small quotient.
		twice := y.Scaled(1).Big()
		quotient := new(big.Float).Quo(x.Big(), twice)
		count, _ := quotient.Int(nil)
		multiple := quotient.Mul(quotient.SetInt(count), twice)
		x = Nearest(multiple.Sub(x.Big(), multiple))
		return FMA(whole(x.div(y)).neg(), y, x)
	}
}

// Remquo returns the remainder, and the sign and the last three bits of the quotient.
func Remquo(x, y Wide) (remainder Wide, quotient int) {
	remainder = ExactPairs["remainder"](x, y)
	if !IsPlain(x) || !IsPlain(y) {
		return remainder, 0
	}
	reduced := ExactPairs["fmod"](x.abs(), y.abs().Scaled(3))
	multiple := reduced.sub(ExactPairs["remainder"](reduced, y.abs()))
	quotient = int(math.Round(multiple.div(y.abs()).Hi))
	if math.Signbit(x.Hi) != math.Signbit(y.Hi) {
		quotient = -quotient
	}
	return remainder, quotient
}

func isFinite(x float64) bool { return math.Abs(x) < inf }

// Modf splits x at its point.
func Modf(x Wide) (whole, fraction Wide) {
	whole = trunc(x)
	return whole, either(math.IsInf(x.Hi, 0), Wide{}, x.sub(whole)).abs().signed(x.Hi)
}

// FMA returns x*y+z.
func FMA(x, y, z Wide) Wide {
	rounded := math.FMA(x.Hi, y.Hi, z.Hi)
	if !isFinite(rounded) {
		return Of(rounded)
	}
	exact := new(big.Float).Mul(x.Big(), y.Big())
	return Nearest(exact.Add(exact, z.Big()))
}
