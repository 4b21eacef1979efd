package libm

import "math"

// fractionFrom is where erfc's continued fraction takes over from erf's series.
const fractionFrom = 1.5

// erf sums its Maclaurin series: 2/sqrt(pi) * (x - x³/3 + x⁵/10 - ...).
func erf(x Wide) Wide {
	if math.Abs(x.Hi) >= fractionFrom {
		return one.sub(erfc(x.abs())).signed(x.Hi)
	}
	square := x.mul(x).neg()
	total := series(x, func(term Wide, n float64) Wide {
		return term.mul(square).mul(Of(2*n - 1)).div(Of(n * (2*n + 1)))
	})
	return total.mul(Of(2).div(pi.sqrt()))
}

// erfc is e^-x² / (sqrt(pi) * f), where f is Laplace's continued fraction x + (1/2)/(x + (2/2)/(x + ...)).
func erfc(x Wide) Wide {
	const underflows, depth = 28, 160
	if x.Hi < fractionFrom {
		return one.sub(erf(x))
	}
	if x.Hi > underflows {
		return Wide{}
	}
	fraction := x
	for n := float64(depth); n > 0; n-- {
		fraction = x.add(Of(n / 2).div(fraction))
	}
	// Dividing inside the exponent rounds a subnormal result only once.
	divisor := fraction.mul(pi.sqrt())
	return exp(x.mul(x).neg().sub(log(divisor)))
}

// logGamma returns the logarithm of the magnitude of the gamma function, and a number that has its sign.
func logGamma(x Wide) (logarithm Wide, sign float64) {
	const stirlingFrom, overflows = 30, 0x1.754d9278b51a7p+1014
	switch {
	case x == one || x == Of(2):
		return Wide{}, 1
	case x.Hi > overflows:
		return Of(math.Inf(1)), 1
	case x.Hi < -0.5:
		// Euler's reflection formula: gamma(x) * gamma(1-x) = pi / sin(pi*x).
		whole := math.RoundToEven(x.Hi)
		s := sin(pi.mul(x.sub(Of(whole)))).signed(parity(whole))
		mirrored, _ := logGamma(one.sub(x))
		return log(pi.div(s.abs())).sub(mirrored), s.Hi
	}
	// As gamma(x+1) = x * gamma(x), the argument can be raised until Stirling's series is good enough.
	skipped := one
	for x.Hi < stirlingFrom {
		skipped = skipped.mul(x)
		x = x.add(one)
	}
	return stirling(x).sub(log(skipped.abs())), skipped.Hi
}

// stirling is the logarithm of gamma for a large x: (x-1/2)*(log(x)-1) + (log(2*pi)-1)/2 + 1/(12x) - ...
func stirling(x Wide) Wide {
	r := one.div(x)
	square := times(r.Hi, r.Hi)
	tail := times(square, polynomial(square, -1.0/360, 1.0/1260, -1.0/1680, 1.0/1188, -691.0/360360, 1.0/156))
	correction := r.mul(one.div(Of(12)).add(Of(tail)))
	constant := log(pi.Scaled(1)).sub(one).half()
	leading := x.sub(Of(0.5)).mul(log(x).sub(one))
	return leading.add(correction.add(constant))
}

func lgamma(x Wide) Wide {
	logarithm, _ := logGamma(x)
	return logarithm
}

func tgamma(x Wide) Wide {
	logarithm, sign := logGamma(x)
	return exp(logarithm).signed(sign)
}
