package filecheck

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// maxPrecision is the most times that a regular expression repeats anything.
const maxPrecision = 255

// A format says how a number is written. The zero format is none.
type format struct {
	// verb is one of u, d, x and X.
	verb      byte
	precision int
	// prefix is "0x" or empty.
	prefix string
}

// readFormat reads what printf would: %u, %#x, %.8X.
func readFormat(text string) (f format, err error) {
	rest, ok := strings.CutPrefix(text, "%")
	if after, alternate := strings.CutPrefix(rest, "#"); alternate {
		f.prefix, rest = "0x", after
	}
	if after, precise := strings.CutPrefix(rest, "."); precise {
		var digits string
		digits, rest = cutWhile(after, isDigit)
		f.precision, err = strconv.Atoi(digits)
	}
	if len(rest) == 1 && strings.ContainsAny(rest, "udxX") {
		f.verb, rest = rest[0], ""
	}
	if !ok || err != nil || rest != "" || f.precision > maxPrecision || f.prefix != "" && f.base() != 16 {
		return f, fmt.Errorf("'%s' is not a format; expected one like %%u, %%d, %%#x or %%.8X", text)
	}
	return f, nil
}

func (f format) base() int {
	if f.verb == 'x' || f.verb == 'X' {
		return 16
	}
	return 10
}

func (f format) regex() string {
	lead, letters := f.prefix, ""
	switch f.verb {
	case 'd':
		lead = "-?"
	case 'x':
		letters = "a-f"
	case 'X':
		letters = "A-F"
	}
	if f.precision == 0 {
		return lead + "[0-9" + letters + "]+"
	}
	return fmt.Sprintf("%s(?:[1-9%[2]s][0-9%[2]s]*)?[0-9%[2]s]{%d}", lead, letters, f.precision)
}

// read takes text that the format's regular expression or write gave.
func (f format) read(text string) *big.Int {
	number, _ := new(big.Int).SetString(text[len(f.prefix):], f.base())
	return number
}

func (f format) write(number *big.Int) (string, error) {
	digits, negative := strings.CutPrefix(number.Text(f.base()), "-")
	digits = strings.Repeat("0", max(0, f.precision-len(digits))) + digits
	switch {
	case negative && f.verb != 'd':
		return "", fmt.Errorf("the value %v is negative, and the format is unsigned", number)
	case negative:
		return "-" + digits, nil
	case f.verb == 'X':
		digits = strings.ToUpper(digits)
	}
	return f.prefix + digits, nil
}
