package bytecode

import "github.com/heddle-ir/heddle/core/ir"

// An Operation is a kind of Computation that compiled code can do by itself, in the usual case. It is the Size of its
// Compute. As with a Builtin, the general path has the last word on what it means, and the steps are the same.
type Operation uint8

// The operations.
const (
	NoOperation Operation = iota
	// These are the intrinsics on an integer of up to 64 bits.
	CountOnes
	CountLeadingZeros
	CountTrailingZeros
	SwapBytes
	Checked   // the Op, and whether it has overflowed
	Saturated // the Op, or the bound that it has passed
	// These convert between an unsigned word and a float or a double.
	FromUnsigned
	ToUnsigned
	// These convert to and from an integer of WideBits, and work on those.
	Extend
	Shorten
	WideArithmetic
	WideComparison
	// These are for x86's long double. A number is a float or a double.
	IntegerToExtended
	NumberToExtended
	ExtendedToDouble
	ExtendedArithmetic
	ExtendedComparison
)

// WideBits is the width of C's __int128.
const WideBits = 128

// A Form has the particulars of an Operation.
type Form struct {
	// Op is its counterpart on words or doubles, and Promises are as for that.
	Op       Op
	Promises Promises
	// Bits is the width of its narrow integers, or of its floating-point type.
	Bits     uint8
	IsSigned bool
	// IsSwapped says that a comparison takes its operands in the other order.
	IsSwapped bool
	// Predicate is that of an fcmp.
	Predicate ir.Predicate
}

// Operation returns the one that an instruction is, if any.
func (in *Instr) Operation() Operation {
	if in.Op == Compute {
		return Operation(in.Size)
	}
	return NoOperation
}
