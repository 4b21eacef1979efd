package libc

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/softfloat"
)

// maxWidth bounds a width or a precision by the limit on output.
const maxWidth = 1 << 24

// A conversion is one "%" directive.
type conversion struct {
	flags string
	// precision is negative if there is none.
	width, precision int
	length           string
	verb             byte
}

// format does the work of printf.
func (l *Library) format(t guest.Thread, rest string, args guest.VarArgs) (out []byte) {
	for {
		plain, directive, more := strings.Cut(rest, "%")
		if out = append(out, plain...); !more {
			t.Charge(int64(len(out)))
			return out
		}
		var c conversion
		rest = c.parse(directive, args)
		if c.width > maxWidth || c.precision > maxWidth || len(out) > maxWidth {
			t.Unsupported(fmt.Sprintf("formatted text longer than %d MiB", maxWidth>>20))
		}
		switch c.verb {
		case 'n':
			t.Store(args.Word(), integerBits(c.length)/8, uint64(len(out)))
		case 'm':
			out = append(out, c.pad("", l.lastError(t), false)...)
		default:
			out = append(out, c.convert(t, args)...)
		}
	}
}

// span splits text after its leading characters from a set.
func span(text, set string) (head, rest string) {
	rest = strings.TrimLeft(text, set)
	return text[:len(text)-len(rest)], rest
}

func (c *conversion) parse(text string, args guest.VarArgs) (rest string) {
	number := func() int {
		if after, starred := strings.CutPrefix(rest, "*"); starred {
			rest = after
			return int(int32(args.Word()))
		}
		var digits string
		digits, rest = span(rest, "0123456789")
		n, _ := strconv.Atoi(digits)
		return n
	}
	c.flags, rest = span(text, "-+ #0'")
	if c.width, c.precision = number(), -1; c.width < 0 {
		c.flags, c.width = c.flags+"-", -c.width
	}
	if after, ok := strings.CutPrefix(rest, "."); ok {
		rest = after
		c.precision = number()
	}
	if c.length, rest = span(rest, "hlLqjzt"); rest != "" {
		c.verb, rest = rest[0], rest[1:]
	}
	return rest
}

func (c *conversion) has(flag string) bool { return strings.Contains(c.flags, flag) }

func (c *conversion) convert(t guest.Thread, args guest.VarArgs) string {
	if c.length == "l" && (c.verb == 'c' || c.verb == 's') || c.verb == '$' {
		t.Unsupported(fmt.Sprintf("the conversion %%%s%c in a format", c.length, c.verb))
	}
	switch c.verb {
	case '%':
		return "%"
	case 'c':
		return c.pad("", string([]byte{byte(args.Word())}), false)
	case 's':
		if address := args.Word(); address != 0 {
			return c.pad("", t.Text(address, uint64(c.precision)), false)
		}
		return c.pad("", "(null)", false)
	case 'p':
		if address := args.Word(); address != 0 {
			return c.pad("0x", strconv.FormatUint(address, 16), false)
		}
		return c.pad("", "(nil)", false)
	case 'd', 'i', 'u', 'o', 'x', 'X':
		return c.integer(args.Word())
	case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A':
		if c.length == "L" {
			return c.float(softfloat.Extended.Decode(args.LongDouble()))
		}
		return c.float(softfloat.Double.Decode([]uint64{math.Float64bits(args.Double())}))
	}
	t.Fail(finding.UndefinedBehavior, fmt.Sprintf("the format has no conversion %q", "%"+c.length+string(rune(c.verb))))
	return ""
}

// pad widens a prefix and a body to the field.
func (c *conversion) pad(prefix, body string, mayZero bool) string {
	if c.verb < 'a' {
		prefix, body = strings.ToUpper(prefix), strings.ToUpper(body)
	}
	switch missing := max(c.width-len(prefix)-len(body), 0); {
	case c.has("-"):
		return prefix + body + strings.Repeat(" ", missing)
	case c.has("0") && mayZero:
		return prefix + strings.Repeat("0", missing) + body
	default:
		return strings.Repeat(" ", missing) + prefix + body
	}
}

func (c *conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case c.has("+"):
		return "+"
	case c.has(" "):
		return " "
	}
	return ""
}

var (
	narrowLengths = map[string]int{"": 32, "h": 16, "hh": 8}
	bases         = map[byte]int{'d': 10, 'i': 10, 'u': 10, 'o': 8, 'x': 16, 'X': 16}
)

func integerBits(length string) int { return cmp.Or(narrowLengths[length], 64) }

func (c *conversion) integer(word uint64) string {
	bits := integerBits(c.length)
	magnitude, prefix := word&arith.Mask(bits), ""
	if c.verb == 'd' || c.verb == 'i' {
		value := arith.Signed(word, bits)
		magnitude, prefix = uint64(max(value, -value)), c.sign(value < 0)
	}
	digits := strconv.FormatUint(magnitude, bases[c.verb])
	if magnitude == 0 && c.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(c.precision-len(digits), 0)) + digits
	if c.has("#") && c.verb == 'o' && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	} else if c.has("#") && bases[c.verb] == 16 && magnitude != 0 {
		prefix = "0x"
	}
	return c.pad(prefix, digits, c.precision < 0)
}

func (c *conversion) float(n softfloat.Number) string {
	sign := c.sign(n.Value.Signbit())
	if n.NaN {
		return c.pad(sign, "nan", false)
	} else if n.Value.IsInf() {
		return c.pad(sign, "inf", false)
	}
	x, style, precision := new(big.Float).Abs(n.Value), c.verb|0x20, c.precision
	if style == 'a' {
		// Go gives the exponent at least two digits.
		digits, power, _ := strings.Cut(x.Text('x', precision)[2:], "p")
		exponent, _ := strconv.Atoi(power)
		return c.pad(sign+"0x", fmt.Sprintf("%sp%+d", digits, exponent), true)
	} else if precision < 0 {
		precision = 6
	}
	general := style == 'g'
	if general {
		style, precision = 'e', max(precision, 1)-1
		_, power, _ := strings.Cut(x.Text('e', precision), "e")
		if exponent, _ := strconv.Atoi(power); exponent >= -4 && exponent <= precision {
			style, precision = 'f', precision-exponent
		}
	}
	text := x.Text(style, precision)
	digits, exponent := span(text, "0123456789.")
	if precision == 0 && c.has("#") {
		digits += "."
	} else if precision > 0 && general && !c.has("#") {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	return c.pad(sign, digits+exponent, true)
}
