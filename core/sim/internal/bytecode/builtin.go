package bytecode

// A Builtin is a library function that compiled code can do by itself, in the usual case.
//
// Its call is a CallAddress like any other, and the library has the last word on what it means. But it takes no
// steps as a library function: all of it happens within the step of the call, as if it were one instruction. The
// exceptions are those for which [Builtin.TakesStretch] holds.
type Builtin uint8

// The builtins. Those of math.h are for doubles and floats, but Square and Cabs are only for doubles.
const (
	NoBuiltin Builtin = iota
	Fabs
	Sqrt
	Floor
	Ceil
	Trunc
	Rint
	Fmax
	Fmin
	Abs
	// Square is pow with the exponent 2.
	Square
	// These are the queries. They give a thread the same answer until it calls a function that is no builtin.
	ThreadNumber
	TeamSize
	GlobalThreadNumber
	// From here on, they access memory.
	RandR
	Memcpy
	Memset
	// Meeting takes a lock, lets one go, or signals. It is only in the copy of a program that is compiled for streaks.
	Meeting
	// These are for tasks. They may wait or call the program, and then go on within the event or the return.
	MakeTask
	SubmitTask
	BeginTask
	EndTask
	BeginGroup
	EndGroup
	AwaitTasks
	// From here on they take a stretch. These read strings, or ranges of bytes.
	Strlen
	Strcmp
	Strncmp
	Memcmp
	Strcpy
	Strchr
	// Erand48 changes the state that it is given.
	Erand48
	// These make and free blocks of the heap.
	Malloc
	Calloc
	Free
	// From here on they access no memory.
	Round
	RoundToLong
	RintToLong
	CopySign
	// These are the elementary functions, and the others that need long arithmetic.
	Sin
	Cos
	Tan
	Asin
	Acos
	Atan
	Atan2
	Tanh
	Exp
	Exp2
	Logarithm
	Log2
	Log10
	Power
	Hypot
	// These three take no ElementarySteps.
	Cabs
	Fmod
	Fma
	// These take a character. The rest of the CharacterClasses follow the first.
	ToLower
	ToUpper
	FirstClass
)

// TakesStretch reports whether b has the steps of any other library function. Only compiled code tells it from those.
func (b Builtin) TakesStretch() bool { return b >= Strlen }

// IsForHeap reports whether b makes or frees a block.
func (b Builtin) IsForHeap() bool { return b >= Malloc && b <= Free }

// IsElementary reports whether b is a function such as sin.
func (b Builtin) IsElementary() bool { return b >= Sin && b <= Fma }

// Answers has, for each query, 1 more than what it has last given a thread, or 0 if that may have changed.
type Answers [GlobalThreadNumber - ThreadNumber + 1]uint32

// Query returns the index of b in Answers, if it has one.
func (b Builtin) Query() (index int, isQuery bool) {
	return int(b - ThreadNumber), b >= ThreadNumber && b <= GlobalThreadNumber
}

// Builtin returns the one that an instruction calls, if any.
func (in *Instr) Builtin() Builtin {
	if in.Op == CallAddress {
		return Builtin(in.Size)
	}
	return NoBuiltin
}

// Tally is the Spare of an Atomic that only adds to a number, or the like, and orders nothing.
const Tally = 1

// IsTally reports whether an instruction is one. Compiled code can make those by itself.
func (in *Instr) IsTally() bool { return in.Op == Atomic && in.Spare == Tally }

// The machine, the library and compiled code agree on these.
const (
	// BytesPerStep is how much of a bulk access counts as one step. It is a power of two.
	BytesPerStep = 8
	// AllocatedPerStep is how much of a new object does, and ReopenedPerStep how much of an alloca that lives again.
	AllocatedPerStep = 64
	ReopenedPerStep  = 256
	// StretchSteps is what each stretch of a library function takes.
	StretchSteps = 24
	// AtomicSteps is what the event of an atomic instruction takes.
	AtomicSteps = 24
	// ComputeSteps is what a Compute takes besides its own step.
	ComputeSteps = 16
	// ElementarySteps is what a function such as pow takes besides its call.
	ElementarySteps = 16
	// The square of a number is its product with itself, if it is between LargestSquared and the inverse of that.
	LargestSquared = 0x1p60
)
