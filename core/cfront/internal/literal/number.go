// Package literal reads the numbers, characters and strings of C.
package literal

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/constant"
	"github.com/heddle-ir/heddle/core/cfront/internal/report"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
)

// Number returns the value and type of a number. After an error the type is invalid.
func Number(tok token.Token, log *report.Log) (constant.Value, *types.Type) {
	text := strings.ToLower(tok.Text)
	base, digits, exponent := 10, text, byte('e')
	switch {
	case strings.HasPrefix(text, "0x"):
		base, digits, exponent = 16, text[2:], 'p'
	case strings.HasPrefix(text, "0b"):
		base, digits = 2, text[2:]
	case text[0] == '0':
		base = 8
	}
	end := 0
	for end < len(digits) && digitValue(digits[end]) < max(base, 10) {
		end++
	}
	digits, suffix := digits[:end], digits[end:]
	if suffix != "" && (suffix[0] == '.' || suffix[0] == exponent) {
		return floating(tok, text, log)
	}
	n, err := strconv.ParseUint(digits, base, 64)
	rank, isValid := integerSuffixes[suffix]
	switch {
	case digits == "" || !isValid:
		log.Errorf(tok.Range, "invalid suffix '%s' on integer constant", tok.Text[max(len(text)-len(suffix), 1):])
	case errors.Is(err, strconv.ErrRange):
		log.Errorf(tok.Range, "integer literal is too large to be represented in any integer type")
	case err != nil:
		log.Errorf(tok.Range, "invalid digit in base-%d constant '%s'", base, tok.Text)
	default:
		t := integerType(n, rank, base == 10)
		if t.IsSigned() != types.Basic(rank).IsSigned() && base == 10 {
			log.Warnf(tok.Range, "integer literal is too large for a signed integer type, so it is unsigned")
		}
		return constant.Int(t, int64(n)), t
	}
	return constant.Value{}, types.Invalid
}

// integerSuffixes gives the first type that each suffix allows.
var integerSuffixes = map[string]types.Kind{
	"": types.IntKind, "u": types.UIntKind, "l": types.LongKind, "ul": types.ULongKind, "lu": types.ULongKind,
	"ll": types.LongLongKind, "ull": types.ULongLongKind, "llu": types.ULongLongKind,
}

func integerType(n uint64, first types.Kind, decimal bool) *types.Type {
	signed := types.Basic(first).IsSigned()
	for kind := first; kind <= types.ULongLongKind; kind++ {
		t, largest := types.Basic(kind), uint64(math.MaxUint64)
		if t.IsSigned() {
			largest >>= 1
		}
		if n <= largest>>(64-t.Bits()) && (t.IsSigned() == signed || signed && !decimal) {
			return t
		}
	}
	return types.Basic(types.ULongLongKind)
}

var floatSuffixes = map[string]*types.Type{"": types.Double, "f": types.Float, "l": types.LongDouble}

func floating(tok token.Token, text string, log *report.Log) (constant.Value, *types.Type) {
	number := strings.TrimRight(text, "flij")
	suffix := strings.Trim(text[len(number):], "ij")
	t, imaginary := floatSuffixes[suffix], len(text)-len(number)-len(suffix)
	if t != nil && imaginary <= 1 && !strings.Contains(number, "_") {
		if x, ok := constant.ParseReal(number, t); ok {
			if x.IsInf() {
				log.Warnf(tok.Range, "magnitude of floating-point constant is too large for type '%s'", t)
			}
			if imaginary == 1 {
				t = types.ComplexOf(t)
				return constant.Pair(t, constant.RealOf(0), x), t
			}
			return constant.Float(t, x), t
		}
	}
	log.Errorf(tok.Range, "invalid floating constant '%s'", tok.Text)
	return constant.Value{}, types.Invalid
}

// digitValue returns 16 for what is no digit in any base.
func digitValue(c byte) int {
	switch lower := c | 0x20; {
	case c >= '0' && c <= '9':
		return int(c - '0')
	case lower >= 'a' && lower <= 'f':
		return int(lower-'a') + 10
	}
	return 16
}
