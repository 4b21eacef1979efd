package libm

import (
	"math"
	"sync"
)

// Compiled code has quicker ways to the common functions: see number.go in package tier. These are its tables.

// A Split is a number as a short Head, whose products and sums can be exact, and the rest.
type Split struct{ Head, Tail float64 }

// A Knot is a number of 24 bits that takes others close to 1, and the logarithm that it takes away.
type Knot struct {
	Inverse float64
	// The Head is a multiple of 2^-40.
	Logarithm Split
}

// The sizes of the Tables.
const (
	// Steps is the number of entries for each power of two, and FirstKnot that of the first knot, which is for 3/4.
	Steps     = steps
	FirstKnot = 3 * steps / 4
	// Angles is their number in a full turn.
	Angles = 512
)

// Tables have 2^(i/Steps) and the sines of the Angles, with heads of 26 bits, and the knots for (FirstKnot+i)/Steps.
// The Arctangents are those of i/Steps.
type Tables struct {
	Powers      [Steps]Split
	Sines       [Angles]Split
	Knots       [FirstKnot + 1]Knot
	Arctangents [Steps + 1]Split
}

// QuickTables returns them.
func QuickTables() *Tables { return quickTables() }

var quickTables = sync.OnceValue(func() *Tables {
	t := new(Tables)
	for i, power := range powersOfTwo() {
		t.Powers[i] = shortened(power)
	}
	for i, arctangent := range arctangents() {
		t.Arctangents[i] = shortened(arctangent)
	}
	// Symmetry keeps the zeros exact.
	const half = Angles / 2
	for i := 1; i <= half/2; i++ {
		value := sin(pi.mul(Of(float64(i) / half)))
		t.Sines[i] = shortened(value)
		t.Sines[half-i] = t.Sines[i]
		t.Sines[half+i] = shortened(value.neg())
		t.Sines[Angles-i] = t.Sines[half+i]
	}
	for i := range t.Knots {
		inverse := float64(float32(steps / float64(FirstKnot+i)))
		logarithm := log(Of(inverse)).neg()
		head := math.Round(times(logarithm.Hi, 0x1p40)) / 0x1p40
		t.Knots[i] = Knot{Inverse: inverse, Logarithm: Split{Head: head, Tail: logarithm.sub(Of(head)).Hi}}
	}
	return t
})

// shortened splits a number after 26 bits.
func shortened(x Wide) Split {
	head, _ := halves(x.Hi)
	return Split{Head: head, Tail: x.sub(Of(head)).Hi}
}
