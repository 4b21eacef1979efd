package libm

import "math"

// A Complex is a complex number.
type Complex struct{ Re, Im Wide }

func (z Complex) isFinite() bool { return isFinite(z.Re.Hi) && isFinite(z.Im.Hi) }

// Mul returns the product. An infinite part makes infinite ones, as in C's annex G.
func (z Complex) Mul(w Complex) Complex {
	if !z.isFinite() || !w.isFinite() {
		return z.direction().Mul(w.direction()).infinite(z.isInfinite() || w.isInfinite())
	}
	return Complex{z.Re.mul(w.Re).sub(z.Im.mul(w.Im)), z.Re.mul(w.Im).add(z.Im.mul(w.Re))}
}

func (z Complex) isInfinite() bool { return math.IsInf(z.Re.Hi, 0) || math.IsInf(z.Im.Hi, 0) }

// direction is a finite number that points the way that z does.
func (z Complex) direction() Complex {
	if z.isFinite() {
		return z
	}
	unit := func(x Wide) Wide { return either(math.IsInf(x.Hi, 0), one, Wide{}).signed(x.Hi) }
	return Complex{unit(z.Re), unit(z.Im)}
}

// infinite returns the infinity in the direction of z, or else a NaN.
func (z Complex) infinite(is bool) Complex {
	factor := either(is, Of(inf), Of(math.NaN())).Hi
	return Complex{Of(z.Re.Hi * factor), Of(z.Im.Hi * factor)}
}

// Div returns the quotient. It divides twice by the length of w, and not once by its square, which could overflow.
func (z Complex) Div(w Complex) Complex {
	if !z.isFinite() || !w.isFinite() || w.Re.Hi == 0 && w.Im.Hi == 0 {
		q := complex(z.Re.Hi, z.Im.Hi) / complex(w.Re.Hi, w.Im.Hi)
		return Complex{Of(real(q)), Of(imag(q))}
	}
	length := hypot(w.Re, w.Im)
	z = z.Mul(Complex{w.Re.div(length), w.Im.div(length).neg()})
	return Complex{z.Re.div(length), z.Im.div(length)}
}

// Pow returns z to the power w.
func (z Complex) Pow(w Complex) Complex { return z.log().Mul(w).exp() }

// at applies a real function, with its special cases.
func at(name string, x Wide) Wide { return Functions[name].At(x) }

func (z Complex) log() Complex { return Complex{at("log", hypot(z.Re, z.Im)), atan2(z.Im, z.Re)} }

func (z Complex) exp() Complex {
	if length := at("exp", z.Re); length.Hi != 0 {
		return Complex{signedProduct(length, at("cos", z.Im)), signedProduct(length, at("sin", z.Im))}
	}
	return Complex{}
}

// sqrt finds the larger part of the root first, by a sum in which nothing cancels, and the other from that.
func (z Complex) sqrt() Complex {
	larger := exactSqrt(hypot(z.Re, z.Im).add(z.Re.abs()).half())
	if larger.Hi == 0 {
		return Complex{Im: z.Im}
	}
	smaller := z.Im.abs().div(larger).half()
	if z.Re.Hi >= 0 {
		return Complex{larger, smaller.signed(z.Im.Hi)}
	}
	return Complex{smaller, larger.signed(z.Im.Hi)}
}

// ComplexFunctions has those of complex.h that take one argument. A real result is in Re.
var ComplexFunctions = map[string]func(Complex) Complex{
	"cexp": Complex.exp, "clog": Complex.log, "csqrt": Complex.sqrt,
	"creal": func(z Complex) Complex { return z },
	"cimag": func(z Complex) Complex { return Complex{Re: z.Im} },
	"conj":  func(z Complex) Complex { return Complex{z.Re, z.Im.neg()} },
	"cabs":  func(z Complex) Complex { return Complex{Re: hypot(z.Re, z.Im)} },
	"carg":  func(z Complex) Complex { return Complex{Re: atan2(z.Im, z.Re)} },
	"cproj": Complex.project,

	"csinh": Complex.sinh, "csin": rotated(Complex.sinh),
	"ccosh": Complex.cosh, "ccos": func(z Complex) Complex { return z.timesI().cosh() },
	"ctanh": Complex.tanh, "ctan": rotated(Complex.tanh),
	"casin": Complex.asin, "casinh": rotated(Complex.asin),
	"catanh": Complex.atanh, "catan": rotated(Complex.atanh),
	"cacos": Complex.acos, "cacosh": Complex.acosh,
}
