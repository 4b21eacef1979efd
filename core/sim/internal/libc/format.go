package libc

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A formatReader takes the parts that the formats of printf and scanf share off the front of one.
type formatReader struct {
	t    guest.Thread
	rest string
}

// mostArguments is NL_ARGMAX.
const mostArguments = 4096

// any reads all the characters that are in a set.
func (r *formatReader) any(set string) string {
	end := 0
	for end < len(r.rest) && hasByte(set, r.rest[end]) {
		end++
	}
	taken := r.rest[:end]
	r.rest = r.rest[end:]
	return taken
}

func (r *formatReader) skip(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

// next returns 0 at the end.
func (r *formatReader) next() byte {
	if r.rest == "" {
		return 0
	}
	c := r.rest[0]
	r.rest = r.rest[1:]
	return c
}

// number returns 0 if there is none, and the largest int for one that is larger.
func (r *formatReader) number() int {
	digits := r.any("0123456789")
	if digits == "" {
		return 0
	}
	n, _ := strconv.Atoi(digits)
	return n
}

// position reads the "2$" that names an argument, and returns 0 if there is none.
func (r *formatReader) position() int {
	start := r.rest
	n := r.number()
	if n == 0 || !r.skip("$") {
		r.rest = start
		return 0
	}
	if n > mostArguments {
		r.t.Fail(finding.UndefinedBehavior, fmt.Sprintf("the format asks for argument %d", n))
	}
	return n
}

// A length is a modifier such as "ll".
type length string

// integerWidths has the bits of an integer with each modifier. C23's "w32" is for an int32_t, and "wf32" for an
// int_fast32_t.
var integerWidths = map[length]int{
	"": 32, "hh": 8, "h": 16, "l": 64, "ll": 64, "L": 64, "q": 64, "j": 64, "z": 64, "Z": 64, "t": 64,
	"w8": 8, "w16": 16, "w32": 32, "w64": 64, "wf8": 8, "wf16": 64, "wf32": 64, "wf64": 64,
}

func (l length) integerBits() int   { return integerWidths[l] }
func (l length) isLongDouble() bool { return l == "L" || l == "ll" || l == "q" }

// ending reads the length and the letter that end a directive, which must be one of some verbs.
// It gives %C and %S as %lc and %ls.
func (r *formatReader) ending(verbs string) (length, byte) {
	start := r.rest
	letters := r.any("hlLqjzZt")
	if letters == "" && r.skip("w") {
		r.skip("f")
		r.number()
	}
	modifier := length(start[:len(start)-len(r.rest)])
	verb := r.next()
	if modifier.integerBits() == 0 || !hasByte(verbs, verb) {
		directive := "%" + start[:len(start)-len(r.rest)]
		r.t.Fail(finding.UndefinedBehavior, fmt.Sprintf("the format has no conversion %q", directive))
	}
	if verb == 'C' || verb == 'S' {
		return "l", lower(verb)
	}
	return modifier, verb
}

const floatVerbs = "aAeEfFgG"

func isFloatVerb(verb byte) bool { return hasByte(floatVerbs, verb) }

// integerBases has the verbs of integers.
var integerBases = map[byte]int{'d': 10, 'i': 10, 'u': 10, 'o': 8, 'x': 16, 'X': 16, 'b': 2, 'B': 2}

// lastASCII is the last character that the "C" locale can convert to or from a wide one.
const lastASCII = 0x7f
