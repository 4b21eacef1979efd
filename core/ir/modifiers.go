package ir

import "strings"

// Flags are the keywords that an instruction either has or lacks.
type Flags uint32

// The flags, in the order in which LLVM writes them. InBounds implies
// NoUnsignedSignedWrap without that flag being set. Most are promises, and the result is poison if one is
// broken.
const (
	Reassoc              Flags = 1 << iota // reassoc: floating-point operations may be regrouped
	NoNaNs                                 // nnan
	NoInfs                                 // ninf
	NoSignedZeros                          // nsz: the sign of a zero does not matter
	AllowReciprocal                        // arcp: x/y may become x*(1/y)
	AllowContract                          // contract: a product and a sum may be fused
	ApproxFunc                             // afn: functions such as sin may be approximated
	InBounds                               // inbounds: the address stays within its object
	NoUnsignedSignedWrap                   // nusw: adding the signed offset to the unsigned address does not wrap
	NoUnsignedWrap                         // nuw
	NoSignedWrap                           // nsw
	Exact                                  // exact: the division or shift loses no bits
	Disjoint                               // disjoint: the operands of the or have no bit in common
	NonNegative                            // nneg: the operand is not negative
	SameSign                               // samesign: both operands have one sign
	Weak                                   // weak: the cmpxchg may fail for no reason
	Volatile                               // volatile: the access happens just as it is written
	InAlloca                               // inalloca: the alloca holds the arguments of a call
	SwiftError                             // swifterror: the alloca holds Swift's error value
	Cleanup                                // cleanup: the landingpad is entered for every exception
	// UnwindsHere marks a catchswitch whose last operand is where it unwinds to.
	UnwindsHere

	// Fast is all of the fast-math flags.
	Fast = Reassoc | NoNaNs | NoInfs | NoSignedZeros | AllowReciprocal | AllowContract | ApproxFunc
)

var flagNames = [...]string{
	"reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "inbounds", "nusw", "nuw", "nsw",
	"exact", "disjoint", "nneg", "samesign", "weak", "volatile", "inalloca", "swifterror", "cleanup",
}

// LeadingFlags returns the flags that may be written straight after op.
func (op Opcode) LeadingFlags() Flags { return leadingFlags[op] }

const noWrap = NoUnsignedWrap | NoSignedWrap

var leadingFlags = [OpPtrAuth + 1]Flags{
	OpAdd: noWrap, OpSub: noWrap, OpMul: noWrap, OpShl: noWrap, OpTrunc: noWrap,
	OpUDiv: Exact, OpSDiv: Exact, OpLShr: Exact, OpAShr: Exact,
	OpOr: Disjoint, OpZExt: NonNegative, OpUIToFP: NonNegative, OpICmp: SameSign,
	OpFNeg: Fast, OpFAdd: Fast, OpFSub: Fast, OpFMul: Fast, OpFDiv: Fast,
	OpFRem: Fast, OpFCmp: Fast, OpFPTrunc: Fast, OpFPExt: Fast,
	OpPhi: Fast, OpSelect: Fast, OpCall: Fast,
	OpGetElementPtr: InBounds | NoUnsignedSignedWrap | NoUnsignedWrap,
	OpAlloca:        InAlloca | SwiftError,
	OpCmpXchg:       Weak | Volatile,
	OpAtomicRMW:     Volatile,
}

// Has reports whether f has all of some flags.
func (f Flags) Has(flags Flags) bool { return f&flags == flags }

// String returns the keywords, with spaces between them.
func (f Flags) String() string {
	var words []string
	if f.Has(Fast) {
		words = append(words, "fast")
		f &^= Fast
	}
	for bit, name := range flagNames {
		if f.Has(1 << bit) {
			words = append(words, name)
		}
	}
	return strings.Join(words, " ")
}

// A Predicate is what an icmp or fcmp tests.
type Predicate uint8

// The predicates of fcmp, whose bits stand for equal, greater, less and
// unordered, and then those of icmp.
const (
	FloatFalse Predicate = iota
	FloatOEQ
	FloatOGT
	FloatOGE
	FloatOLT
	FloatOLE
	FloatONE
	FloatORD
	FloatUNO
	FloatUEQ
	FloatUGT
	FloatUGE
	FloatULT
	FloatULE
	FloatUNE
	FloatTrue
	IntEQ
	IntNE
	IntUGT
	IntUGE
	IntULT
	IntULE
	IntSGT
	IntSGE
	IntSLT
	IntSLE
)

var predicateNames = [...]string{
	"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true",
	"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
}

// String returns the predicate's keyword.
func (p Predicate) String() string { return keyword(predicateNames[:], p) }

// IsFloat reports whether p belongs to fcmp.
func (p Predicate) IsFloat() bool { return p <= FloatTrue }

// An Ordering is the memory order of an atomic instruction.
type Ordering uint8

// The orderings. Monotonic is C's relaxed.
const (
	NotAtomic Ordering = iota
	Unordered          // never torn, and no more
	Monotonic          // all threads agree on the order of the stores to the one address
	Acquire            // a load that sees all that came before the release which it reads
	Release            // a store that publishes all that came before it
	AcqRel             // both, for an operation that loads and stores
	SeqCst             // likewise, and all threads agree on one order of all such operations
)

var orderingNames = [...]string{"", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"}

// String returns the ordering's keyword.
func (o Ordering) String() string { return keyword(orderingNames[:], o) }

// Acquires reports whether o is acquire or stronger.
func (o Ordering) Acquires() bool { return o == Acquire || o >= AcqRel }

// Releases reports whether o is release or stronger.
func (o Ordering) Releases() bool { return o >= Release }

// An RMWOp is the operation of an atomicrmw.
type RMWOp uint8

// The operations of atomicrmw.
const (
	RMWXchg RMWOp = iota
	RMWAdd
	RMWSub
	RMWAnd
	RMWNand
	RMWOr
	RMWXor
	RMWMax
	RMWMin
	RMWUMax
	RMWUMin
	RMWUIncWrap
	RMWUDecWrap
	RMWUSubCond
	RMWUSubSat
	RMWFAdd
	RMWFSub
	RMWFMax
	RMWFMin
	RMWFMaximum
	RMWFMinimum
)

var rmwNames = [...]string{
	"xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin",
	"uinc_wrap", "udec_wrap", "usub_cond", "usub_sat", "fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum",
}

// String returns the operation's keyword.
func (op RMWOp) String() string { return keyword(rmwNames[:], op) }

// IsFloat reports whether op is floating-point arithmetic.
func (op RMWOp) IsFloat() bool { return op >= RMWFAdd }

// A TailKind says whether a call may, must or must not be a tail call.
type TailKind uint8

// The kinds of tail call.
const (
	UnmarkedTail TailKind = iota
	Tail
	MustTail
	NoTail
)

var tailNames = [...]string{"", "tail", "musttail", "notail"}

// String returns the keyword before "call".
func (k TailKind) String() string { return keyword(tailNames[:], k) }
