package libm

import (
	"math"
	"math/cmplx"
)

// The formulas are those of Kahan, "Branch cuts for complex elementary functions" (1987). Where a part of the
// argument is no number, package cmplx has the values that C's annex G asks for.

func (z Complex) special(f func(complex128) complex128) Complex {
	w := f(complex(z.Re.Hi, z.Im.Hi))
	return Complex{Of(real(w)), Of(imag(w))}
}

func (z Complex) timesI() Complex { return Complex{z.Im.neg(), z.Re} }

// rotated turns an odd function into its hyperbolic twin, or back: f(iz)/i.
func rotated(f func(Complex) Complex) func(Complex) Complex {
	return func(z Complex) Complex {
		w := f(z.timesI())
		return Complex{w.Im, w.Re.neg()}
	}
}

// project maps every infinity to the same one.
func (z Complex) project() Complex {
	if z.isInfinite() {
		return Complex{Of(inf), Wide{}.signed(z.Im.Hi)}
	}
	return z
}

// signedProduct is x*y with the right sign if it is 0, and the right value if it overflows.
func signedProduct(x, y Wide) Wide {
	if x.Hi == 0 || y.Hi == 0 {
		return Of(math.Copysign(0, x.Hi) * math.Copysign(1, y.Hi))
	}
	if rough := Of(times(x.Hi, y.Hi)); !IsPlain(rough) {
		return rough
	}
	return x.mul(y)
}

func (z Complex) sinh() Complex {
	if !z.isFinite() {
		return z.special(cmplx.Sinh)
	}
	return Complex{signedProduct(at("sinh", z.Re), at("cos", z.Im)), signedProduct(at("cosh", z.Re), at("sin", z.Im))}
}

func (z Complex) cosh() Complex {
	if !z.isFinite() {
		return z.special(cmplx.Cosh)
	}
	return Complex{signedProduct(at("cosh", z.Re), at("cos", z.Im)), signedProduct(at("sinh", z.Re), at("sin", z.Im))}
}

func (z Complex) tanh() Complex {
	// Beyond this, the real part rounds to 1.
	const saturated = 40
	if !z.isFinite() {
		return z.special(cmplx.Tanh)
	}
	if math.Abs(z.Re.Hi) > saturated {
		decay := at("exp", z.Re.abs().Scaled(1).neg()).Scaled(1)
		return Complex{one.signed(z.Re.Hi), signedProduct(at("sin", z.Im.Scaled(1)), decay)}
	}
	tangent := at("tan", z.Im)
	secantSquared := one.add(tangent.mul(tangent))
	sine := at("sinh", z.Re)
	scale := one.div(one.add(secantSquared.mul(sine).mul(sine)))
	return Complex{signedProduct(sine, secantSquared.mul(at("cosh", z.Re)).mul(scale)), signedProduct(tangent, scale)}
}

// roots returns the square roots of 1-z and 1+z.
func (z Complex) roots() (below, above Complex) {
	return Complex{one.sub(z.Re), z.Im.neg()}.sqrt(), Complex{one.add(z.Re), z.Im}.sqrt()
}

func (z Complex) asin() Complex {
	if !z.isFinite() {
		return z.special(cmplx.Asin)
	}
	below, above := z.roots()
	re := atan2(z.Re, below.Re.mul(above.Re).sub(below.Im.mul(above.Im)).abs())
	im := at("asinh", below.Re.mul(above.Im).sub(below.Im.mul(above.Re)))
	return Complex{re, im.abs().signed(z.Im.Hi)}
}

func (z Complex) acos() Complex {
	if !z.isFinite() {
		return z.special(cmplx.Acos)
	}
	below, above := z.roots()
	return Complex{atan2(below.Re, above.Re).Scaled(1), z.asin().Im.neg()}
}

func (z Complex) acosh() Complex {
	w := z.acos()
	return Complex{w.Im.abs(), w.Re.signed(z.Im.Hi)}
}

func (z Complex) atanh() Complex {
	if !z.isFinite() {
		return z.special(cmplx.Atanh)
	}
	x, y := z.Re.abs(), z.Im
	if max(x.Hi, math.Abs(y.Hi)) > 1e100 {
		// The squares could overflow, and the value is 1/z to far more digits than are kept.
		return Complex{Complex{Re: one}.Div(z).Re, pi.half().signed(y.Hi)}
	}
	gap := one.sub(x)
	distance := gap.mul(gap).add(y.mul(y))
	if distance.Hi == 0 {
		return Complex{Of(inf).signed(z.Re.Hi), y}
	}
	re := at("log1p", x.Scaled(2).div(distance)).Scaled(-2)
	im := atan2(y.abs().Scaled(1), gap.mul(one.add(x)).sub(y.mul(y))).half()
	return Complex{re.signed(z.Re.Hi), im.signed(y.Hi)}
}
