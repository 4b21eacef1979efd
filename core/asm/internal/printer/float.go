package printer

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/heddle-ir/heddle/core/ir"
)

// appendFloat writes a float or double in decimal if LLVM's six digits give
// the same number back, and everything else as its bits.
func appendFloat(out []byte, c ir.ConstFloat) []byte {
	low, high := c.Bits()
	switch c.Type() {
	case ir.Half:
		out = append(out, "0xH"...)
		return appendHex(out, low, 4)
	case ir.BFloat:
		out = append(out, "0xR"...)
		return appendHex(out, low, 4)
	case ir.X86FP80:
		out = append(out, "0xK"...)
		out = appendHex(out, high, 4)
		return appendHex(out, low, 16)
	case ir.FP128:
		out = append(out, "0xL"...)
		out = appendHex(out, low, 16)
		return appendHex(out, high, 16)
	case ir.PPCFP128:
		out = append(out, "0xM"...)
		out = appendHex(out, low, 16)
		return appendHex(out, high, 16)
	}
	x := c.Float64()
	if decimal, ok := appendDecimal(out, x); ok {
		return decimal
	}
	// Even a float is written as the bits of a double.
	word := math.Float64bits(x)
	digits := (bits.Len64(word) + 3) / 4
	out = append(out, "0x"...)
	return appendHex(out, word, digits)
}

func appendHex(out []byte, word uint64, digits int) []byte {
	for shift := 4 * (digits - 1); shift >= 0; shift -= 4 {
		out = append(out, "0123456789ABCDEF"[word>>shift&15])
	}
	return out
}

// appendDecimal writes x as 1.500000e+00, and reports whether that reads back as x.
func appendDecimal(out []byte, x float64) ([]byte, bool) {
	if math.IsNaN(x) || math.IsInf(x, 0) || !readsBack(strconv.FormatFloat(x, 'e', 5, 64), x) {
		return nil, false
	}
	digits, exponent := sixDigits(math.Abs(x))
	start := len(out)
	if math.Signbit(x) {
		out = append(out, '-')
	}
	out = append(out, digits[0], '.')
	out = append(out, digits[1:]...)
	if exponent < 0 {
		out = append(out, "0e-"...)
		exponent = -exponent
	} else {
		out = append(out, "0e+"...)
	}
	if exponent < 10 {
		out = append(out, '0')
	}
	out = strconv.AppendInt(out, int64(exponent), 10)
	return out, readsBack(string(out[start:]), x)
}

func readsBack(text string, x float64) bool {
	read, err := strconv.ParseFloat(text, 64)
	return err == nil && read == x
}

// sixDigits returns the digits that LLVM gives a number that is not negative,
// and the power of ten of the first. LLVM cuts the exact decimal down to about
// 20 bits before it rounds, and so misses some short forms: 0.7 has none.
func sixDigits(x float64) (string, int) {
	if x == 0 {
		return "000000", 0
	}
	fraction, twos := math.Frexp(x)
	significand := uint64(math.Ldexp(fraction, 53))
	zeros := bits.TrailingZeros64(significand)
	n := new(big.Int).SetUint64(significand >> zeros)
	twos += zeros - 53

	// From n * 2^twos to n * 10^tens, since 2^-k is 5^k * 10^-k.
	tens := min(twos, 0)
	n.Lsh(n, uint(max(twos, 0)))
	n.Mul(n, power(5, -tens))

	cut := max(n.BitLen()-20, 0) * 59 / 196 // bits to digits: a little under log10(2)
	kept := n.Quo(n, power(10, cut)).Uint64()
	tens += cut

	// Make it seven digits, and round the last away. That may carry into a seventh again.
	for kept < 1e6 {
		kept *= 10
		tens--
	}
	for kept >= 1e7 {
		kept /= 10
		tens++
	}
	digits := strconv.FormatUint((kept+5)/10, 10)
	return digits[:6], tens + len(digits)
}

func power(base, exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(exponent)), nil)
}
