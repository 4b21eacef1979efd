package libm

import (
	"math"
	"math/big"
	"sync"
)

// piBits is enough of pi to reduce the largest double.
const piBits = 1280

// longHalfPi comes from Machin's formula, pi/2 = 8*atan(1/5) - 2*atan(1/239), summed in fixed point.
var longHalfPi = sync.OnceValue(func() *big.Float {
	total := new(big.Int)
	for _, part := range []struct{ factor, inverse int64 }{{8, 5}, {-2, 239}} {
		term := new(big.Int).Lsh(big.NewInt(part.factor*part.inverse), piBits)
		for n := int64(1); term.Sign() != 0; n += 2 {
			term.Quo(term, big.NewInt(part.inverse*part.inverse))
			total.Add(total, new(big.Int).Quo(term, big.NewInt(n)))
			term.Neg(term)
		}
	}
	scaled := new(big.Float).SetInt(total)
	return scaled.SetMantExp(scaled, -piBits)
})

// Nearest returns the Wide that is closest to x.
func Nearest(x *big.Float) Wide {
	hi, _ := x.Float64()
	if hi == 0 || math.IsInf(hi, 0) {
		return Of(hi)
	}
	lo, _ := new(big.Float).Sub(x, big.NewFloat(hi)).Float64()
	return Wide{hi, lo}
}

// Big returns the sum of the parts of x, which is not a NaN.
func (x Wide) Big() *big.Float {
	hi := big.NewFloat(x.Hi).SetPrec(piBits)
	if x.Lo == 0 || hi.IsInf() {
		return hi
	}
	return hi.Add(hi, big.NewFloat(x.Lo))
}

// reduce takes from a positive x the nearest multiple of a right angle, and returns that multiple modulo 4.
// For a small x, three doubles of pi/2 are taken off one by one, as in Cody and Waite's method. That serves a middling
// one too, unless much cancels or the multiple is in doubt. A large one needs as many bits of pi as it has before its
// point.
func reduce(x Wide) (rest Wide, quadrant int) {
	const small, large, doubt = 0x1p20, 0x1p32, 0x1p-16
	if x.Hi < large {
		const halfPiRest = math.Pi/2 - 0x1.921fb54442d18p+0 - 0x1.1a62633145c07p-54
		k := math.RoundToEven(times(x.Hi, 2/math.Pi))
		rest = x.sub(product(k, pi.Hi/2)).sub(product(k, pi.Lo/2)).sub(product(k, halfPiRest))
		isClear := math.Abs(rest.Hi) > doubt && math.Abs(rest.Hi) < math.Pi/4-doubt
		if x.Hi < small || isClear {
			return rest, int(k) & 3
		}
	}
	long := x.Big()
	turns := new(big.Float).Quo(long, longHalfPi())
	k, _ := turns.Add(turns, big.NewFloat(0.5)).Int(nil)
	long.Sub(long, turns.Mul(turns.SetInt(k), longHalfPi()))
	return Nearest(long), int(k.Bit(1)<<1 | k.Bit(0))
}

// A rotation is the sine and the cosine of an angle.
type rotation struct{ sin, cos Wide }

// rotations has those of i/steps, up to a little past pi/4, from their Taylor series.
var rotations = sync.OnceValue(func() []rotation {
	return tabulate(steps*4/5+1, func(i float64) rotation {
		square := Of(-i * i / (steps * steps))
		nextOfSin := func(term Wide, n float64) Wide { return term.mul(square).div(Of(2 * n * (2*n + 1))) }
		nextOfCos := func(term Wide, n float64) Wide { return term.mul(square).div(Of(2 * n * (2*n - 1))) }
		return rotation{sin: series(Of(i/steps), nextOfSin), cos: series(one, nextOfCos)}
	})
})

// sine is that of a small x and some right angles. With x as a point a of the table and a rest r, it is
// sin(a)*cos(r) + cos(a)*sin(r). Below, sinRest is sin(r)-r, and cosRest is cos(r)-1.
func sine(x Wide, quadrant int) Wide {
	k := math.RoundToEven(times(x.Hi, steps))
	r := x.sub(Of(k / steps))
	known := rotations()[int(math.Abs(k))]
	value, slope := known.sin.signed(k), known.cos
	if quadrant&1 != 0 {
		value, slope = slope, value.neg()
	}
	square := times(r.Hi, r.Hi)
	sinRest := times(times(square, r.Hi), polynomial(square, -1.0/6, 1.0/120, -1.0/5040))
	cosRest := times(square, polynomial(square, -1.0/2, 1.0/24, -1.0/720)) - times(r.Hi, r.Lo)
	total := value.add(slope.mul(r)).add(Of(times(slope.Hi, sinRest) + times(value.Hi, cosRest)))
	if quadrant&2 != 0 {
		return total.neg()
	}
	return total
}

func sin(x Wide) Wide { return sine(reduce(x.abs())).signed(x.Hi) }

func cos(x Wide) Wide {
	rest, quadrant := reduce(x.abs())
	return sine(rest, quadrant+1)
}

func tan(x Wide) Wide {
	rest, quadrant := reduce(x.abs())
	return sine(rest, quadrant).signed(x.Hi).div(sine(rest, quadrant+1))
}

// arctangents has those of i/steps, up to 1. They come from Euler's series, which converges for every argument.
var arctangents = sync.OnceValue(func() []Wide {
	return tabulate(steps+1, func(i float64) Wide {
		x := i / steps
		below := Of(1 + times(x, x))
		ratio := product(x, x).div(below)
		return series(Of(x).div(below), func(term Wide, n float64) Wide {
			return term.mul(ratio).mul(Of(2 * n)).div(Of(2*n + 1))
		})
	})
})

// angle is atan2 for a finite point other than the origin. Symmetry brings the ratio y/x between 0 and 1. With a
// the nearest point of the table, its arctangent is atan(a) + atan((ratio-a) / (1+ratio*a)).
func angle(y, x Wide) Wide {
	switch {
	case math.Signbit(y.Hi):
		return angle(y.neg(), x).neg()
	case x.Hi < 0:
		return pi.sub(angle(y, x.neg()))
	case y.Hi > x.Hi:
		return pi.half().sub(angle(x.abs(), y))
	}
	if _, exponent := math.Frexp(x.Hi); exponent < 0 {
		x, y = x.Scaled(-exponent), y.Scaled(-exponent)
	}
	ratio := y.div(x)
	k := math.RoundToEven(times(ratio.Hi, steps))
	nearest := Of(k / steps)
	r := ratio.sub(nearest).div(one.add(ratio.mul(nearest)))
	square := times(r.Hi, r.Hi)
	tail := times(times(square, r.Hi), polynomial(square, -1.0/3, 1.0/5, -1.0/7, 1.0/9))
	return arctangents()[int(k)].add(r.add(Of(tail)))
}

// leg is the third side of a right triangle whose longest is 1.
func leg(x Wide) Wide { return one.sub(x).mul(one.add(x)).sqrt() }
