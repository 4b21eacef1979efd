package parser

import (
	"errors"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// unsigned reads a number from 0 to limit.
func (p *parser) unsigned(what string, limit uint64) uint64 {
	t := p.expectKind(integer, what)
	digits, base := t.text, 10
	if hex, isHex := strings.CutPrefix(digits, "u0x"); isHex {
		digits, base = hex, 16
	}
	n, err := strconv.ParseUint(digits, base, 64)
	if err != nil || n > limit {
		p.fail(p.rangeOf(t), "%s must be from 0 to %d", what, limit)
	}
	return n
}

func (p *parser) uint32(what string) uint64 { return p.unsigned(what, math.MaxUint32) }

func (p *parser) alignment() uint64 {
	at := p.here()
	n := p.unsigned("an alignment", 1<<32)
	if bits.OnesCount64(n) != 1 {
		p.fail(at, "an alignment must be a power of two")
	}
	return n
}

// integer reads an integer, which is truncated to its type as LLVM does.
func (p *parser) integer(t *ir.Type) ir.ConstInt {
	if n, err := strconv.ParseInt(p.tok.text, 10, 64); err == nil && p.tok.kind == integer {
		p.advance()
		return ir.Int(t, n)
	}
	return ir.BigInt(t, p.bigInteger())
}

// sharedInteger reads an integer as a constant. Putting one in an interface allocates, so a small cache keeps
// the latest.
func (p *parser) sharedInteger(t *ir.Type) ir.Constant {
	n := p.integer(t)
	shared := &p.integers[n.Uint64()%uint64(len(p.integers))]
	if *shared != n {
		*shared = n
	}
	return *shared
}

// bigInteger reads an integer of any size: in decimal, or in hexadecimal after u0x or s0x.
func (p *parser) bigInteger() *big.Int {
	t := p.expectKind(integer, "an integer")
	digits, base := t.text, 10
	if digits[0] == 'u' || digits[0] == 's' {
		digits, base = digits[len("u0x"):], 16
	}
	if len(digits) > ir.MaxIntBits/3 {
		p.fail(p.rangeOf(t), "this number has more than the limit of %d bits", ir.MaxIntBits)
	}
	n, ok := new(big.Int).SetString(digits, base)
	if !ok {
		p.fail(p.rangeOf(t), "this is not a hexadecimal number")
	}
	if t.text[0] == 's' && n.Sign() != 0 { // its highest set bit is its sign
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(n.BitLen())))
	}
	return n
}

// hexFloats are the letters after "0x" that give the bits of one type.
var hexFloats = map[byte]struct {
	typ *ir.Type
	// firstDigits is how many digits the first of the two words has.
	firstDigits int
}{
	'H': {ir.Half, 4}, 'R': {ir.BFloat, 4}, 'K': {ir.X86FP80, 4}, 'L': {ir.FP128, 16}, 'M': {ir.PPCFP128, 16},
}

// float reads a decimal number, the bits of a double after 0x, or those of another type after 0x and its letter. A
// decimal is rounded to a double, but never further: so 0.1 is a double, and an error as a float.
func (p *parser) float(t *ir.Type) ir.ConstFloat {
	literal := p.take()
	at := p.rangeOf(literal)
	hex, isHex := strings.CutPrefix(literal.text, "0x")
	if isHex && hex != "" && hexFloats[hex[0]].typ != nil {
		if written := hexFloats[hex[0]].typ; written != t {
			p.fail(at, "0x%c starts a constant of type '%s', not '%s'", hex[0], written, t)
		}
		return p.floatBits(literal, t, hex[1:], hexFloats[hex[0]].firstDigits)
	}
	x, err := strconv.ParseFloat(literal.text, 64)
	if isHex {
		x = math.Float64frombits(p.hexWord(literal, hex))
	} else if errors.Is(err, strconv.ErrSyntax) {
		p.fail(at, "this is not a floating-point number")
	}
	if t.Bits() > 64 {
		p.fail(at, "a constant of type '%s' is written as its bits, after 0xK, 0xL or 0xM", t)
	}
	c := ir.FloatOf(t, x)
	if nearest := math.Float64bits(c.Float64()); nearest != math.Float64bits(x) {
		p.fail(at, "type '%s' cannot hold %s exactly; the nearest value is 0x%016X", t, literal.text, nearest)
	}
	return c
}

// floatBits reads hexadecimal digits as the two words of a number. The first word is the low one, except in an
// x86_fp80.
func (p *parser) floatBits(literal token, t *ir.Type, digits string, firstDigits int) ir.ConstFloat {
	if len(digits) < firstDigits && t.Bits() == 128 {
		firstDigits = 0 // LLVM gives a short run of digits to the second word
	}
	cut := min(len(digits), firstDigits)
	first := p.hexWord(literal, "0"+digits[:cut])
	second := p.hexWord(literal, "0"+digits[cut:])
	switch {
	case t == ir.X86FP80:
		return ir.FloatFromBits(t, second, first)
	case t.Bits() == 16 && cut < len(digits):
		p.fail(p.rangeOf(literal), "type '%s' has only 16 bits", t)
	}
	return ir.FloatFromBits(t, first, second)
}

func (p *parser) hexWord(literal token, digits string) uint64 {
	n, err := strconv.ParseUint(digits, 16, 64)
	if err != nil {
		p.fail(p.rangeOf(literal), "these are not the hexadecimal bits of a floating-point number")
	}
	return n
}
