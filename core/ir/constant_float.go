package ir

import (
	"math"
	"math/bits"
)

// A ConstFloat is a floating-point number of any type, kept as its bits.
type ConstFloat struct {
	constLiteral
	low, high uint64
}

// FloatFromBits returns the number of type t that has these bits. For
// x86_fp80, low is the significand and high the sign and exponent; for
// ppc_fp128, low is the larger of its two doubles.
func FloatFromBits(t *Type, low, high uint64) ConstFloat {
	return ConstFloat{constLiteral: literalOf(t), low: low, high: high}
}

// FloatOf returns x rounded to the floating-point type t. A NaN keeps its sign
// and the top of its payload, whatever the host would do.
func FloatOf(t *Type, x float64) ConstFloat {
	n := doubleFormat.decode(math.Float64bits(x))
	switch t {
	case X86FP80:
		return FloatFromBits(t, n.significand, n.wideSignAndExponent())
	case FP128:
		// The high word is a sign, 15 bits of exponent and the first 48 of the fraction, which has no leading 1.
		fraction := n.significand << 1
		return FloatFromBits(t, fraction<<48, n.wideSignAndExponent()<<48|fraction>>16)
	}
	return FloatFromBits(t, formatOf(t).encode(n), 0)
}

// Bits returns what [FloatFromBits] takes.
func (c ConstFloat) Bits() (low, high uint64) { return c.low, c.high }

// Float64 returns the nearest double, which is exact for types no wider than one.
func (c ConstFloat) Float64() float64 {
	var n number
	switch c.typ {
	case X86FP80:
		n = wideNumber(c.high, c.low)
	case FP128:
		// The first 63 bits of the fraction, with room above them for the leading 1.
		significand := c.high<<16>>1 | c.low>>49
		if c.low<<15 != 0 {
			significand |= 1 // so that rounding sees what was cut off
		}
		if c.high>>48&wideSpecial != 0 {
			significand |= topBit
		}
		n = wideNumber(c.high>>48, significand)
	default:
		n = formatOf(c.typ).decode(c.low)
	}
	return math.Float64frombits(doubleFormat.encode(n))
}

const (
	topBit      = 1 << 63
	wideBias    = 16383  // of the 15-bit exponent of x86_fp80 and fp128
	wideSpecial = 0x7fff // that exponent in an infinity or NaN
)

// A number is a float taken apart: significand * 2^(exponent-63), with the top
// bit of the significand set unless it is zero.
type number struct {
	sign        uint64
	exponent    int
	significand uint64
	special     bool // an infinity, or a NaN whose payload follows the top bit
}

// normalized shifts the top bit of the significand into place, without changing the value.
func (n number) normalized() number {
	shift := bits.LeadingZeros64(n.significand)
	n.significand <<= shift
	n.exponent -= shift
	return n
}

// wideNumber takes apart a number whose exponent has 15 bits.
func wideNumber(signAndExponent, significand uint64) number {
	exponent := int(signAndExponent & wideSpecial)
	n := number{
		sign:        signAndExponent >> 15,
		exponent:    max(exponent, 1) - wideBias,
		significand: significand,
		special:     exponent == wideSpecial,
	}
	return n.normalized()
}

// wideSignAndExponent is the inverse of [wideNumber], for a number that came from a double.
func (n number) wideSignAndExponent() uint64 {
	switch {
	case n.special:
		return n.sign<<15 | wideSpecial
	case n.significand == 0:
		return n.sign << 15
	}
	return n.sign<<15 | uint64(n.exponent+wideBias)
}

// A floatFormat is an IEEE 754 binary format of at most 64 bits.
type floatFormat struct{ exponentBits, fractionBits int }

var doubleFormat = floatFormat{exponentBits: 11, fractionBits: 52}

func formatOf(t *Type) floatFormat {
	switch t {
	case Half:
		return floatFormat{exponentBits: 5, fractionBits: 10}
	case BFloat:
		return floatFormat{exponentBits: 8, fractionBits: 7}
	case Float:
		return floatFormat{exponentBits: 8, fractionBits: 23}
	}
	return doubleFormat
}

func (f floatFormat) bias() int { return 1<<(f.exponentBits-1) - 1 }

// decode takes apart the bits of a number. A subnormal one has the exponent field 0, which counts as 1, and no
// leading 1.
func (f floatFormat) decode(word uint64) number {
	exponent := int(word >> f.fractionBits & (1<<f.exponentBits - 1))
	n := number{
		sign:        word >> (f.exponentBits + f.fractionBits),
		exponent:    max(exponent, 1) - f.bias(),
		significand: word << (64 - f.fractionBits) >> 1,
		special:     exponent == 1<<f.exponentBits-1,
	}
	if exponent != 0 {
		n.significand |= topBit
	}
	return n.normalized()
}

// encode rounds to the nearest number of the format, and ties to even.
func (f floatFormat) encode(n number) uint64 {
	sign := n.sign << (f.exponentBits + f.fractionBits)
	infinity := uint64(1<<f.exponentBits-1) << f.fractionBits
	if n.special {
		payload := n.significand << 1 >> (64 - f.fractionBits)
		if payload == 0 && n.significand<<1 != 0 {
			payload = 1 << (f.fractionBits - 1) // a NaN must not become an infinity
		}
		return sign | infinity | payload
	}
	// cut is how many low bits of the significand do not fit. It is more if the result is subnormal.
	exponent := max(n.exponent, 1-f.bias())
	cut := 63 - f.fractionBits + exponent - n.exponent
	switch {
	case n.significand == 0 || cut > 64:
		return sign
	case exponent > f.bias():
		return sign | infinity
	}
	kept := n.significand >> cut
	rest := n.significand << (64 - cut) // as a fraction of the last place, so topBit is a half
	if rest > topBit || rest == topBit && kept&1 != 0 {
		kept++
	}
	// The leading bit of kept, and any carry out of it, add to the exponent.
	return sign | (uint64(exponent+f.bias()-1)<<f.fractionBits + kept)
}
