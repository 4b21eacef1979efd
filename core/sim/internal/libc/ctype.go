package libc

import (
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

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
	for _, class := range bytecode.CharacterClasses {
		functions[class.Name] = ofCharacter(class.Of)
	}
	return functions
}()

func isASCII(c int) bool { return c >= 0 && c <= lastASCII }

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
	for _, class := range bytecode.CharacterClasses {
		bits |= class.Of(c)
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
