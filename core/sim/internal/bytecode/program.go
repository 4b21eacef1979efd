// Package bytecode is the form in which the machine runs a module: register
// instructions in one array, and tables beside it. Package translate makes it.
//
// An index into that array is a site. A Program is never changed by running it,
// so any number of executions share one.
//
// Read op.go for the instructions, and then program.go for the tables. The other files answer
// questions about them: which registers an instruction reads and writes (flow.go), whether a value
// still matters (liveness.go), whether a result is poison (promise.go), which of its bits have no
// value (unknown.go), and what a frame shows to a report or the debugger (frame.go, unset.go).
// builtin.go, operation.go and character.go name what compiled code may do in place of the general path.
// log.go has the instruction by which a kernel tells its runtime what it has accessed.
package bytecode

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// A Program is a translated module.
type Program struct {
	Module *ir.Module
	Code   []Instr
	// Sites has the instruction that each of Code came from.
	Sites []*ir.Instr

	// Statics are the objects of the arena memory.Statics, from the null one on.
	Statics      []Static
	Functions    []Function
	Calls        []CallSite
	Switches     []SwitchTable
	Computations []Computation
	Failures     []Failure
	// ThreadLocals has the addresses of the first MostThreadLocals such variables that the code uses.
	// A ThreadLocal of any other has that number as its Size.
	ThreadLocals []uint64

	// LanePrivate has the allocas of which each lane of a simd loop has its own.
	LanePrivate map[*ir.Instr]bool
	// HasSimd says that the code has a Lanes instruction.
	HasSimd bool

	// Main, Constructors and Destructors are addresses, the lists in the order to call them.
	Main                      uint64
	Constructors, Destructors []uint64

	// isSystem is by site, and userCalls has the site of each call that has a Number. See callers.go.
	isSystem  []bool
	userCalls []uint32
}

// MostThreadLocals is how many of those compiled code can find by itself.
const MostThreadLocals = 32

// Instr returns the instruction that a site came from, or nil for a site past the code.
func (p *Program) Instr(site uint32) *ir.Instr {
	if int(site) < len(p.Sites) {
		return p.Sites[site]
	}
	return nil
}

// FunctionAt returns the index of the function at an address, if one is there.
func (p *Program) FunctionAt(address uint64) (index int, isFunction bool) {
	static, isStatic := memory.StaticIndex(address)
	if !isStatic || static >= len(p.Statics) || p.Statics[static].Kind != memory.Function {
		return 0, false
	}
	return p.Statics[static].Function, true
}

// A Static is a function or a global variable.
type Static struct {
	Name string
	// Global is nil for a library function that an intrinsic stands for.
	Global ir.Global
	Kind   memory.Kind
	Size   uint64
	// Image is the start of a variable's value. The rest is zero.
	Image []byte
	// Function is the index of a function in Functions.
	Function int
}

// A Function is code, or else the name of something that a library must supply.
type Function struct {
	Name string
	// Source is nil for a library's function.
	Source *ir.Function
	// Entry is its first site. The others follow without a gap.
	Entry uint32
	// A frame has Registers registers. The first Params hold the arguments, and
	// the last start out as Constants.
	Params, Registers uint32
	Constants         []uint64
	// Variadic says that the register after the parameters gets the address of
	// the other arguments.
	Variadic bool
	// StackBytes is what a call takes of the guest's stack, besides its allocas.
	StackBytes uint32
	// Homes has the first register of each parameter and instruction, by ID.
	Homes []Reg
	// Variables has the words of each alloca that lives in registers, from its home on.
	Variables map[*ir.Instr][]Word
	// Written has, for those of them that may be read too soon, the register that is 1 once they have a value.
	Written map[*ir.Instr]Reg
}

// A Word describes one register of a value.
type Word struct {
	// Offset is where it lies in memory, from the start of the value.
	Offset uint32
	Bits   uint8
	// Float says that it is all or part of a floating-point value.
	Float bool
}

// Size returns the number of bytes that w takes in memory.
func (w Word) Size() int { return (int(w.Bits) + 7) / 8 }

// A CallSite is the arguments and the result of one call.
type CallSite struct {
	Site uint32
	// Number stands for the call among Callers. It is 0 in system code.
	Number uint16
	// Pad is nil unless the call is an invoke's.
	Pad *Pad
	// Args has the registers of all the arguments, and Floats says which hold floating-point values.
	Args   []Reg
	Floats []bool
	// Arguments has one for each of the IR's, which may take several of Args.
	Arguments []Argument
	Result    []Word
}

// An Argument is how one argument is passed in memory, to a variadic function.
type Argument struct {
	Words       []Word
	Size, Align uint64
	// ByValue says that the one word is the address of Size bytes to pass.
	ByValue bool
}

// A SwitchTable maps values to instructions.
type SwitchTable struct {
	// Values is sorted. Targets has one for each, and then the default.
	Values  []uint64
	Targets []uint32
}

// A Computation is an operation that has no Op.
type Computation struct {
	// Do computes Results registers, from the instruction's A on, from Args.
	Do      arith.Func
	Args    []Reg
	Results int
	// DivisorWords says how many of Args, from the last, are a divisor.
	DivisorWords int
	// Form is set if the instruction has an Operation.
	Form Form
}

// A Failure is what ends an execution at an instruction.
type Failure struct {
	// Kind is "" for something that the simulator does not support.
	Kind    finding.Kind
	Message string
}
