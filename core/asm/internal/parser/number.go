package parser

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// integer reads an integer, which is truncated to its type as LLVM does.
func (p *parser) integer(t *ir.Type) ir.ConstInt {
	if n, err := strconv.ParseInt(p.tok.text, 10, 64); err == nil && p.tok.kind == integer {
		p.advance()
		return ir.Int(t, n)
	}
	return ir.BigInt(t, p.bigInteger())
}

// sharedInteger reads an integer as a constant, which takes memory only the first time.
func (p *parser) sharedInteger(t *ir.Type) ir.Constant {
	n := p.integer(t)
	shared := &p.integers[n.Uint64()%uint64(len(p.integers))]
	if *shared != n {
		*shared = n
	}
	return *shared
}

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

func (p *parser) floatBits(literal token, t *ir.Type, digits string, firstDigits int) ir.ConstFloat {
	if len(digits) < firstDigits && t.Bits() == 128 {
		firstDigits = 0
	}
	cut := min(len(digits), firstDigits)
	first, second := p.hexWord(literal, "0"+digits[:cut]), p.hexWord(literal, "0"+digits[cut:])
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
