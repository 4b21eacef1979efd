package eval

import "errors"

// A Poison is the reason that a value is poison.
type Poison uint8

// The causes of poison. Most are the broken promise of a flag, an attribute or metadata.
const (
	// Defined is no poison at all.
	Defined Poison = iota
	Literal
	SignedOverflow
	UnsignedOverflow
	WideShift
	Inexact
	SharedBits
	Negative
	SignsDiffer
	Unrepresentable
	ZeroOperand
	OutOfRange
	Null
	Misaligned
	NoSuchElement
	NotANumber
	Infinite
	OutOfBounds
	// Undef is weaker than poison: each bit may be anything, so an operation that fixes
	// some bits gives a partly defined value. No operation here makes it.
	Undef
)

var causes = [...]string{
	Defined:          "nothing",
	Literal:          "the constant poison",
	SignedOverflow:   "signed overflow",
	UnsignedOverflow: "unsigned overflow under 'nuw'",
	WideShift:        "a shift by the width of its type or more",
	Inexact:          "a remainder or a lost bit under 'exact'",
	SharedBits:       "operands that share a bit under 'disjoint'",
	Negative:         "a negative operand under 'nneg'",
	SignsDiffer:      "operands of different signs under 'samesign'",
	Unrepresentable:  "the conversion of a number that its new type cannot hold",
	ZeroOperand:      "a count of zeros whose operand is 0",
	OutOfRange:       "a value outside its 'range'",
	Null:             "a null pointer under 'nonnull' or 'dereferenceable'",
	Misaligned:       "a pointer that lacks the alignment of its 'align'",
	NoSuchElement:    "an index past the end of a vector",
	NotANumber:       "a NaN under 'nnan'",
	Infinite:         "an infinity under 'ninf'",
	OutOfBounds:      "a pointer that leaves its object under 'inbounds'",
	Undef:            "the constant undef",
}

// String returns the cause as a noun phrase, to follow "comes from".
func (p Poison) String() string { return causes[p] }

// The ways in which a division is undefined at once, rather than poison.
var (
	ErrZeroDivisor   = errors.New("integer division by zero")
	ErrQuotient      = errors.New("integer division overflows: the most negative number is divided by -1")
	ErrPoisonDivisor = errors.New("integer division by poison")
)
