package bytecode

// A Reg is a register of the current frame, which holds one word. A narrower integer is
// zero-extended, and a wider value has consecutive registers: one for each element, field or 64 bits.
type Reg = uint32

// An Instr is one step of the machine. Unless its Op says otherwise, it computes register A
// from registers B and C. So "%z = add nsw i32 %x, %y" is
//
//	Instr{Op: Add, Spare: 32, Promises: NoSignedWrap, A: z, B: x, C: y, Imm: 0xffffffff}
//
// An operand is always a register. Constants have theirs, at the end of the frame.
type Instr struct {
	Op Op
	// Spare is 64 less the width of an operand that is read as signed.
	Spare uint8
	// Size is the number of bytes that a load or store accesses. Some other Ops give it a meaning of their own.
	Size     uint8
	Promises Promises
	A, B, C  Reg
	Imm      uint64
}

// Width returns the number of bits of an operand that is read as signed.
func (in *Instr) Width() int { return 64 - int(in.Spare) }

// Displacement packs the Imm of an instruction that computes an address, which
// is B + C×scale + offset with C read as signed.
func Displacement(scale, offset int32) uint64 {
	return uint64(uint32(scale))<<32 | uint64(uint32(offset))
}

// Scale returns that of a Displacement.
func (in *Instr) Scale() int32 { return int32(in.Imm >> 32) }

// Offset returns that of a Displacement.
func (in *Instr) Offset() int32 { return int32(in.Imm) }

// Address returns the address that in computes from a frame's registers.
func (in *Instr) Address(r []uint64) uint64 {
	return r[in.B] + uint64(in.Signed(r[in.C])*int64(in.Scale())+int64(in.Offset()))
}

// ElementStart returns the first word of the element that an ExtractElement or an InsertElement
// selects. An index past the last element makes the result poison, and then any will do.
func (in *Instr) ElementStart(r []uint64) Reg { return Reg(r[in.C]%in.Imm) * Reg(in.Size) }

// Signed returns the value of an operand that is read as signed.
func (in *Instr) Signed(x uint64) int64 { return int64(x<<(in.Spare&63)) >> (in.Spare & 63) }

// An Op says what an Instr does. Their order matters: code tests for a group by its
// first and last, and their numbers go into the Hash. "B" marks one that has no C.
type Op uint8

// Integer arithmetic. Imm is the mask of the result, and Size that of the
// distance of a shift.
const (
	Move Op = iota // B
	// Guard is a Move whose result is poison if C is above Imm. Size is then the eval.Poison.
	// It checks the promises that are too rare to have a place in another instruction.
	Guard
	Add
	Sub
	Mul
	And
	Or
	Xor
	Shl
	LShr
	AShr
	UDiv
	URem
	SDiv
	SRem
	SExt // B
)

// Floating-point arithmetic, on doubles and on floats.
const (
	Add64 Op = iota + SExt + 1
	Sub64
	Mul64
	Div64
	Sqrt64 // B
	Add32
	Sub32
	Mul32
	Div32
	Widen      // B, from float to double
	Narrow     // B, from double to float
	IntTo64    // B
	IntTo32    // B
	Truncate64 // B, from double to an integer with the mask Imm, whose range is as for Bounds
)

// Comparisons. For integers, Imm is the sign bit, or 0 to compare unsigned; for
// doubles it is the predicate of an fcmp. Each has a branch, which goes to the
// instruction A if the comparison holds.
const (
	Equal Op = iota + Truncate64 + 1
	NotEqual
	Less
	LessEqual
	Compare64

	IfEqual
	IfNotEqual
	IfLess
	IfLessEqual
	IfCompare64

	// AsBranch is the distance from a comparison to its branch.
	AsBranch = IfEqual - Equal
)

// Memory, by a Displacement. A store stores A.
const (
	Lea Op = iota + IfCompare64 + 1
	Load8
	Load4
	Load // any other Size
	Store8
	Store4
	Store
)

// Control.
const (
	Select    Op = iota + Store + 1 // B if the register Imm is not 0, and otherwise C
	Jump                            // to the instruction A
	Call                            // Calls[B] of Functions[C], which has a body and takes just those arguments
	Return                          // B, which is Imm words; 0 words are returned as one
	Written                         // if the flag A is 0, the bits Imm that were loaded into B have no value
	Within                          // B, which is poison unless it is in or just past the object that C points to
	Subscript                       // reports the index B if it is above Imm; the next instruction uses it
	Lanes                           // the LaneMark B; Imm is safelen, or 0
)

// A LaneMark is a point in a simd loop, whose iterations are its lanes.
type LaneMark = uint32

// The points in a simd loop.
const (
	LanesEnd LaneMark = iota
	LanesBegin
	LanesNext // another iteration starts
	LanesJoin // an ordered region starts
	LanesPart // and ends
)

// What is too rare or too heavy for the interpreter's inner loop.
const (
	Switch         Op = iota + Lanes + 1 // on B, by Switches[C]
	CallAddress                          // Calls[B] of the function at the address C; Size is its Builtin
	Compute                              // Computations[B]; Size is its Operation
	ExtractElement                       // Size words at the index C of the Imm elements from B
	InsertElement                        // the reverse: B into the elements from A
	Alloca                               // B×Imm bytes; Size may be Resident
	StackSave                            // a mark
	StackRestore                         // frees the allocas since the mark B
	Close                                // ends the life of the alloca at the address B
	Reopen                               // starts another; Size is the alloca's if that is small, and else 0
	Renew                                // Reopen at a new address, for the alloca A that was made at the mark B
	ThreadLocal                          // this thread's counterpart of the address Imm, in ThreadLocals[Size]
	Copy                                 // C bytes to the address A from the address B
	Fill                                 // C bytes at the address A with B
	Atomic                               // the site's IR, on the address B with C; a cmpxchg expects the register Imm
	Fail                                 // with Failures[B]
)

// IsAccess reports whether op loads or stores.
func (op Op) IsAccess() bool { return op >= Load8 && op <= Store }

// IsStore reports whether op stores.
func (op Op) IsStore() bool { return op >= Store8 && op <= Store }

// IsAboutLocals reports whether op makes or frees an alloca, marks them, or starts or ends the life of one.
func (op Op) IsAboutLocals() bool { return op >= Alloca && op <= Renew }

// Resident is the Size of an Alloca for which a thread may use one object in all calls: see resident.go in package
// translate. It has one item of up to LargestResident bytes, which are among its function's StackBytes.
const (
	Resident        = 1
	LargestResident = 1 << 10
)

// IsResident reports whether an instruction is such an Alloca.
func (in *Instr) IsResident() bool { return in.Op == Alloca && in.Size == Resident }

// Indirect is the Spare of a CallAddress that names no function, but calls through a pointer.
const Indirect = 1

// MayCallProgram reports whether an instruction is a call that compiled code can make to a function with a body.
func (in *Instr) MayCallProgram() bool {
	return in.Op == Call || in.Op == CallAddress && in.Spare == Indirect || in.Builtin() == SubmitTask
}

// NeedsExtents reports whether compiled code must know the bounds of some objects to do an instruction.
func (in *Instr) NeedsExtents() bool {
	return in.Op.IsAccess() || in.Op == Within || in.Op == Copy || in.Op == Fill ||
		in.IsTally() || in.Builtin() >= RandR && in.Builtin() <= Free
}
