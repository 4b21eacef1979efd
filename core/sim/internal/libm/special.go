package libm

import "math"

// fractionFrom is where erfc's continued fraction takes over from erf's series.
const fractionFrom = 1.5

func erf(x Wide) Wide {
	if math.Abs(x.Hi) >= fractionFrom {
		return one.sub(erfc(x.abs())).signed(x.Hi)
	}
	square := x.mul(x).neg()
	total := series(x, func(term Wide, n float64) Wide { return term.mul(square).mul(Of(2*n - 1)).div(Of(n * (2*n + 1))) })
	return total.mul(Of(2).div(pi.sqrt()))
}

func erfc(x Wide) Wide {
	const underflows, depth = 28, 160
	if x.Hi < fractionFrom {
		return one.sub(erf(x))
	} else if x.Hi > underflows {
		return Wide{}
	}
	fraction := x
	for n := float64(depth); n > 0; n-- {
		fraction = x.add(Of(n / 2).div(fraction))
	}
	return exp(x.mul(x).neg().sub(log(fraction.mul(pi.sqrt()))))
}

// logGamma returns the logarithm of the magnitude of the gamma function, and its sign.
func logGamma(x Wide) (logarithm Wide, sign float64) {
	const stirlingFrom, overflows = 30, 0x1.754d9278b51a7p+1014
	switch {
	case x == one || x == Of(2):
		return Wide{}, 1
	case x.Hi > overflows:
		return Of(math.Inf(1)), 1
	case x.Hi < -0.5:
		whole := math.RoundToEven(x.Hi)
		s := sin(pi.mul(x.sub(Of(whole)))).signed(0.5 - math.Abs(math.Mod(whole, 2)))
		mirrored, _ := logGamma(one.sub(x))
		return log(pi.div(s.abs())).sub(mirrored), s.Hi
	}
	skipped := one
	for ; x.Hi < stirlingFrom; x = x.add(one) {
		skipped = skipped.mul(x)
	}
	r := one.div(x)
	square := times(r.Hi, r.Hi)
	tail := times(square, polynomial(square, -1.0/360, 1.0/1260, -1.0/1680, 1.0/1188, -691.0/360360, 1.0/156))
	correction := r.mul(one.div(Of(12)).add(Of(tail))).add(log(pi.Scaled(1)).sub(one).half())
	return x.sub(Of(0.5)).mul(log(x).sub(one)).add(correction).sub(log(skipped.abs())), skipped.Hi
}

func lgamma(x Wide) Wide {
	logarithm, _ := logGamma(x)
	return logarithm
}

func tgamma(x Wide) Wide {
	logarithm, sign := logGamma(x)
	return exp(logarithm).signed(sign)
}
