package libm

import (
	"math"
	"sync"
)

// steps is how many table entries there are in each power of two.
const steps = 128

// powersOfTwo has 2^(i/steps), from the series of e^x.
var powersOfTwo = sync.OnceValue(func() []Wide {
	return tabulate(steps, func(i float64) Wide {
		x := ln2.mul(Of(i / steps))
		return series(one, func(term Wide, n float64) Wide { return term.mul(x).div(Of(n)) })
	})
})

// smallExpm1 is e^r-1 for an r within one step of 0.
func smallExpm1(r Wide) Wide {
	cube := times(times(r.Hi, r.Hi), r.Hi)
	tail := times(cube, polynomial(r.Hi, 1.0/6, 1.0/24, 1.0/120, 1.0/720, 1.0/5040, 1.0/40320))
	return r.add(r.mul(r).half().add(Of(tail)))
}

// hugeExponent is past the logarithm of every double.
const hugeExponent = 800

// exp writes x as (k/steps)*ln 2 + r. Then e^x is 2^(k/steps) * e^r, and the whole part of k/steps only scales.
func exp(x Wide) Wide {
	if math.Abs(x.Hi) > hugeExponent {
		if x.Hi < 0 {
			return Wide{}
		}
		return Of(inf)
	}
	k := math.RoundToEven(times(x.Hi, steps/math.Ln2))
	r := x.sub(ln2.mul(Of(k / steps)))
	power := powersOfTwo()[int(k)&(steps-1)]
	unscaled := power.add(power.mul(smallExpm1(r)))
	return unscaled.Scaled(int(math.Floor(k / steps)))
}

func expm1(x Wide) Wide {
	if math.Abs(x.Hi) < math.Ln2/steps {
		return smallExpm1(x)
	}
	power := exp(x)
	if math.IsInf(power.Hi, 0) {
		return power
	}
	return power.sub(one)
}

// A knot is a number that takes others close to 1, and the logarithm that it takes away.
type knot struct {
	inverse   float64
	logarithm Wide
}

// knots are for the numbers from 3/4 to 3/2. The logarithm of 1/inverse is 2*atanh(z), whose series is that below.
var knots = sync.OnceValue(func() []knot {
	return tabulate(3*steps/4+1, func(i float64) knot {
		inverse := steps / (i + 3*steps/4)
		z := one.sub(Of(inverse)).div(one.add(Of(inverse)))
		half := series(z, func(term Wide, n float64) Wide {
			return term.mul(z).mul(z).mul(Of(2*n - 1)).div(Of(2*n + 1))
		})
		return knot{inverse: inverse, logarithm: half.Scaled(1)}
	})
})

// smallLog1p is the logarithm of 1+r for an r within one step of 0.
func smallLog1p(r Wide) Wide {
	cube := times(times(r.Hi, r.Hi), r.Hi)
	tail := times(cube, polynomial(r.Hi, 1.0/3, -1.0/4, 1.0/5, -1.0/6, 1.0/7, -1.0/8, 1.0/9, -1.0/10))
	return r.add(Of(tail).sub(r.mul(r).half()))
}

// log writes x as 2^exponent * (1+r)/inverse, with the nearest knot. The knots lie around 1, and not from 1 to 2,
// so that nothing cancels when the result is small.
func log(x Wide) Wide {
	fraction, exponent := math.Frexp(x.Hi)
	if fraction < 0.75 {
		exponent--
	}
	x = x.Scaled(-exponent)
	k := knots()[int(times(x.Hi, steps)+0.5)-3*steps/4]
	r := x.mul(Of(k.inverse)).sub(one)
	return ln2.mul(Of(float64(exponent))).add(k.logarithm).add(smallLog1p(r))
}

func log1p(x Wide) Wide {
	if math.Abs(x.Hi) < 0.5/steps {
		return smallLog1p(x)
	}
	return log(x.add(one))
}

// power is x to the y for a positive x.
func power(x, y Wide) Wide {
	logarithm := log(x)
	if estimate := times(logarithm.Hi, y.Hi); math.Abs(estimate) > hugeExponent {
		return exp(Of(estimate))
	}
	return exp(logarithm.mul(y))
}

// dwarfing is the x from which e^x leaves e^-x nothing to add.
const dwarfing = 40

// sinh is (e + e/(e+1))/2, where e is e^x-1. Unlike the definition, that does not cancel near 0.
func sinh(x Wide) Wide {
	if math.Abs(x.Hi) > dwarfing {
		return cosh(x).signed(x.Hi)
	}
	e := expm1(x.abs())
	return e.add(e.div(e.add(one))).half().signed(x.Hi)
}

func cosh(x Wide) Wide {
	if math.Abs(x.Hi) > dwarfing {
		// e^x could overflow where its half does not.
		return exp(x.abs().sub(ln2))
	}
	e := exp(x)
	return e.add(one.div(e)).half()
}

// tanh is e/(e+2), where e is e^2x-1.
func tanh(x Wide) Wide {
	if math.Abs(x.Hi) > dwarfing {
		return one.signed(x.Hi)
	}
	e := expm1(x.abs().Scaled(1))
	return e.div(e.add(Of(2))).signed(x.Hi)
}

// vast is a number whose square leaves 1 nothing to add.
const vast = 0x1p60

// asinh is log(x + sqrt(1+x²)), with the 1 taken out for log1p.
func asinh(x Wide) Wide {
	if math.Abs(x.Hi) > vast {
		return log(x.abs()).add(ln2).signed(x.Hi)
	}
	square := x.mul(x)
	root := one.add(square).sqrt()
	rootLessOne := square.div(one.add(root))
	return log1p(x.abs().add(rootLessOne)).signed(x.Hi)
}

// acosh is log(x + sqrt(x²-1)), likewise.
func acosh(x Wide) Wide {
	if x.Hi > vast {
		return log(x).add(ln2)
	}
	above := x.sub(one)
	return log1p(above.add(above.mul(x.add(one)).sqrt()))
}

func atanh(x Wide) Wide { return log1p(x).sub(log1p(x.neg())).half() }
