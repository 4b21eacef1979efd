package libc

import (
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// characterClasses has the members of each class in the C locale, as [inSet] takes them, and glibc's bit for it.
// Like glibc's, a function such as isalpha returns that bit, and not 1.
var characterClasses = map[string]struct {
	set string
	bit uint64
}{
	"isblank":  {" \t", 1 << 0},
	"iscntrl":  {"\x00-\x1f\x7f", 1 << 1},
	"ispunct":  {"!-/:-@[-`{-~", 1 << 2},
	"isalnum":  {"0-9A-Za-z", 1 << 3},
	"isupper":  {"A-Z", 1 << 8},
	"islower":  {"a-z", 1 << 9},
	"isalpha":  {"A-Za-z", 1 << 10},
	"isdigit":  {"0-9", 1 << 11},
	"isxdigit": {"0-9A-Fa-f", 1 << 12},
	"isspace":  {whitespace, 1 << 13},
	"isprint":  {" -~", 1 << 14},
	"isgraph":  {"!-~", 1 << 15},
}

var classes = func() table {
	functions := table{
		"isascii": ofCharacter(func(c int) uint64 { return arith.Bit(isASCII(c)) }),
		"toascii": ofCharacter(func(c int) uint64 { return uint64(c & lastASCII) }),
		"tolower": ofCharacter(toLower), "toupper": ofCharacter(toUpper),
		// glibc's macros index these tables.
		"__ctype_b_loc":       lookupTable("classes", 2, classBits),
		"__ctype_tolower_loc": lookupTable("lower", 4, toLower),
		"__ctype_toupper_loc": lookupTable("upper", 4, toUpper),
	}
	for name, class := range characterClasses {
		functions[name] = ofCharacter(func(c int) uint64 {
			if isIn(class.set, c) {
				return class.bit
			}
			return 0
		})
	}
	return functions
}()

func isASCII(c int) bool { return c >= 0 && c <= lastASCII }

// isIn is false for EOF, and for every byte that is not ASCII.
func isIn(set string, c int) bool { return isASCII(c) && inSet(set, byte(c)) }

func toLower(c int) uint64 {
	if 'A' <= c && c <= 'Z' {
		c += 'a' - 'A'
	}
	return uint64(c)
}

func toUpper(c int) uint64 {
	if 'a' <= c && c <= 'z' {
		c -= 'a' - 'A'
	}
	return uint64(c)
}

func lower(c byte) byte { return byte(toLower(int(c))) }

func classBits(c int) (bits uint64) {
	for _, class := range characterClasses {
		if isIn(class.set, c) {
			bits |= class.bit
		}
	}
	return bits
}

func ofCharacter(f func(c int) uint64) function {
	return pure(func(_ guest.Thread, a guest.Args) uint64 { return f(a.Int(0)) })
}

// lookupTable makes a function that returns a pointer to a pointer to f(0), amid the values for every char, signed
// or not. Each has so many bytes.
func lookupTable(name string, size int, f func(c int) uint64) function {
	const lowest, end = -128, 256
	return func(l *Library, t guest.Thread, _ guest.Args) {
		if l.statics[name] == 0 {
			var entries []byte
			for c := lowest; c < end; c++ {
				entries = append(entries, littleEndian(f(c))[:size]...)
			}
			start := l.static(t, name+" table", len(entries), string(entries))
			zero := start + uint64(-lowest*size)
			l.static(t, name, 8, string(littleEndian(zero)))
		}
		t.Return(l.statics[name])
	}
}
