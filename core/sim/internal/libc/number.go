package libc

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/softfloat"
)

var numbers = table{
	"atoi": atol, "atol": atol, "atoll": atol,
	"strtol": strtol(true), "strtoll": strtol(true), "strtoimax": strtol(true),
	"strtoul": strtol(false), "strtoull": strtol(false), "strtoumax": strtol(false),
	"strtof": strtod(softfloat.Single), "strtod": strtod(softfloat.Double), "strtold": strtod(softfloat.Extended),
	"atof": func(_ *Library, t guest.Thread, a guest.Args) {
		text, _ := numeral(t, a.Word(0))
		words, _, _ := parseFloat(text, softfloat.Double)
		t.Return(words...)
	},

	"abs": absolute(32), "labs": absolute(64), "llabs": absolute(64), "imaxabs": absolute(64),
	"div": func(_ *Library, t guest.Thread, a guest.Args) {
		quotient, remainder := divide(a, 32)
		t.Return(quotient&math.MaxUint32 | remainder<<32)
	},
	"ldiv": ldiv, "lldiv": ldiv, "imaxdiv": ldiv,
	"ffs": firstSet(32), "ffsl": firstSet(64), "ffsll": firstSet(64),
}

// firstSet counts from 1 to the lowest bit that is set, or is 0.
func firstSet(width int) function {
	return func(_ *Library, t guest.Thread, a guest.Args) {
		if zeros := bits.TrailingZeros64(a.Word(0)); zeros < width {
			t.Return(uint64(zeros + 1))
		}
	}
}

func absolute(width int) function {
	return func(_ *Library, t guest.Thread, a guest.Args) {
		n := arith.Signed(a.Word(0), width)
		t.Return(uint64(max(n, -n)))
	}
}

func divide(a guest.Args, width int) (quotient, remainder uint64) {
	x, y := arith.Signed(a.Word(0), width), arith.Signed(a.Word(1), width)
	if y == 0 {
		a.Thread.Fail(finding.UndefinedBehavior, eval.ErrZeroDivisor.Error())
	}
	return uint64(x / y), uint64(x % y)
}

func ldiv(_ *Library, t guest.Thread, a guest.Args) { t.Return(divide(a, 64)) }

func littleEndian(words ...uint64) (data []byte) {
	for _, word := range words {
		data = binary.LittleEndian.AppendUint64(data, word)
	}
	return data
}

// numeral reads no more of a string than a number could take, and counts the spaces before that.
func numeral(t guest.Thread, address uint64) (text []byte, spaces uint64) {
	c := byte(t.Load(address, 1))
	for ; strings.IndexByte(whitespace, c) >= 0; c = byte(t.Load(address+spaces, 1)) {
		spaces++
	}
	for ; inSet("0-9a-zA-Z.+-", c); c = byte(t.Load(address+spaces+uint64(len(text)), 1)) {
		text = append(text, c)
	}
	t.Charge(int64(spaces) + int64(len(text)))
	return text, spaces
}

func atol(_ *Library, t guest.Thread, a guest.Args) {
	text, _ := numeral(t, a.Word(0))
	n, _, _ := parseInteger(text, 10, true)
	t.Return(n)
}

// finishParse tells the program where a number ended, and whether it was out of range.
func (l *Library) finishParse(a guest.Args, spaces uint64, used int, inRange bool) {
	storeIfWanted(a.Thread, a.Word(1), 8, a.Word(0)+(spaces+uint64(used))*arith.Bit(used > 0))
	if !inRange {
		l.SetErrno(a.Thread, guest.ERANGE)
	}
}

func strtol(signed bool) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		if base := a.Int(2); base < 0 || base == 1 || base > 36 {
			l.SetErrno(t, guest.EINVAL)
			return
		}
		text, spaces := numeral(t, a.Word(0))
		n, used, inRange := parseInteger(text, a.Int(2), signed)
		t.Return(n)
		l.finishParse(a, spaces, used, inRange)
	}
}

func strtod(f softfloat.Format) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		text, spaces := numeral(t, a.Word(0))
		words, used, inRange := parseFloat(text, f)
		t.Return(words...)
		l.finishParse(a, spaces, used, inRange)
	}
}

// parseInteger reads the integer that starts a text. If there is none, no byte is used.
func parseInteger(text []byte, base int, signed bool) (n uint64, used int, inRange bool) {
	digit := func(i int) int {
		if i >= len(text) {
			return math.MaxInt
		}
		return strings.IndexByte("0123456789abcdefghijklmnopqrstuvwxyz", lower(text[i])) & math.MaxInt
	}
	negative := len(text) > 0 && text[0] == '-'
	start := int(arith.Bit(negative || len(text) > 0 && text[0] == '+'))
	switch {
	case base%16 == 0 && base <= 16 && digit(start) == 0 && digit(start+2) < 16 && lower(text[start+1]) == 'x':
		base, start = 16, start+2
	case base == 0 && digit(start) == 0:
		base = 8
	case base == 0:
		base = 10
	}
	for used = start; digit(used) < base; {
		used++
	}
	if used == start {
		return 0, 0, true
	}
	n, err := strconv.ParseUint(string(text[start:used]), base, 64)
	if largest := math.MaxInt64 + arith.Bit(negative); signed && n > largest {
		return largest, used, false
	} else if negative && err == nil {
		n = -n
	}
	return n, used, err == nil
}

var floatSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i)[-+]?(?:inf(?:inity)?|nan|` +
		`(0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+))(p[-+]?\d+)?|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)`)
})

// parseFloat is parseInteger for a floating-point number.
func parseFloat(text []byte, f softfloat.Format) (words []uint64, used int, inRange bool) {
	const longest, hugeExponent = 1 << 12, 100_000
	words, parts := make([]uint64, f.Words()), floatSyntax().FindSubmatch(text[:min(len(text), longest)])
	if parts == nil {
		return words, 0, true
	}
	n := softfloat.Number{Value: new(big.Float).SetInf(false), NaN: strings.HasSuffix(strings.ToLower(string(parts[0])), "nan")}
	digits, exponent := slices.Concat(parts[1], parts[3]), slices.Concat(parts[2], parts[4])
	if len(exponent) > 0 {
		power, _ := strconv.Atoi(string(exponent[1:]))
		digits = strconv.AppendInt(append(digits, exponent[0]), int64(min(max(power, -hugeExponent), hugeExponent)), 10)
	}
	if exact, isFinite := new(big.Rat).SetString(string(digits)); isFinite {
		n = f.Apply((*big.Float).Quo, softfloat.Number{Value: new(big.Float).SetInt(exact.Num())}, softfloat.Number{Value: new(big.Float).SetInt(exact.Denom())})
	}
	if text[0] == '-' {
		n.Value.Neg(n.Value)
	}
	f.Encode(n, words)
	overflows := len(digits) > 0 && f.Decode(words).Value.IsInf()
	return words, len(parts[0]), !overflows && (n.Value.Sign() == 0 || !f.IsSubnormal(n))
}
