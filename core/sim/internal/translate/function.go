package translate

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
)

// frameOverhead is the return address and the saved frame pointer.
const frameOverhead = 16

// A function translates one function. The registers of its frame are, in order:
//
//	the parameters
//	the address of the variadic arguments
//	one for the results that have no words
//	the other results of instructions
//	the words of splits, the flags of variables, and the marks of renewed allocas
//	the pool: constants and temporaries, as they are first needed
type function struct {
	*translator
	fn     *ir.Function
	result bytecode.Function

	// homes has the first register of each parameter and instruction, by ID.
	homes []reg
	// pool is the first register of the pool, and constants has the register of each word in it.
	pool      reg
	constants map[uint64]reg
	// temporaries are reused by each IR instruction; used counts those that the present one has taken.
	temporaries []reg
	used        int

	// variables has what lives in a register, by the ID of a pointer to it. See promote.go.
	variables []*variable
	// declared has, by index, those and the others that were considered.
	declared []*variable
	// stackMarks has a register for each renewed alloca. See lifetime.go.
	stackMarks map[*ir.Instr]reg
	// isReentered says that longjmp may come back into the function.
	isReentered bool
	// exception is the first of the two registers of a bytecode.Pad, if the function has any. See unwind.go.
	exception reg
	// simdMarks has the Lanes instructions that come before an instruction. See simd.go.
	simdMarks map[*ir.Instr][]bytecode.Instr

	// isPlanned says that the function is optimised, and effort is the work that its plan may still take. See plan.go.
	isPlanned bool
	effort    int
	// isFolded says, by ID, which instructions are left to their users. See fold.go.
	isFolded []bool
	// orders has the instructions of each block, in the order in which they are to run.
	orders map[*ir.Block][]*ir.Instr
	// leadIns has the code that comes just before some loops' headers. See edge.go.
	leadIns map[*ir.Block]*leadIn

	// instr is the instruction being translated, and next the block that its own can fall into, if any.
	instr *ir.Instr
	next  *ir.Block
	// starts has the first site of each block so far.
	starts map[*ir.Block]uint32
	// straightFrom is the latest site that a jump may go to. What follows it always runs in sequence.
	straightFrom int
	// patches run when the start of every block is known.
	patches []func()
}

type reg = bytecode.Reg

func (t *translator) function(fn *ir.Function) bytecode.Function {
	f := &function{
		translator:  t,
		fn:          fn,
		result:      bytecode.Function{Name: fn.Name(), Source: fn, Entry: t.here(), StackBytes: frameOverhead},
		homes:       make([]reg, fn.NumValueIDs()),
		isReentered: mayBeReentered(fn),
		constants:   map[uint64]reg{},
		starts:      make(map[*ir.Block]uint32, len(fn.Blocks)),
	}
	f.assignHomes()
	f.findSimd()
	f.promote()
	f.assignStackMarks()
	f.plan()
	f.onBehalfOf(fn.Entry().First(), f.prepareForPads)

	f.onBehalfOf(fn.Entry().First(), f.prologue)
	f.onBehalfOf(fn.Entry().First(), f.guardParams)
	f.blocks()

	f.result.Homes = f.homes
	f.result.Registers = f.pool + uint32(len(f.result.Constants))
	f.dropIdleGuards()
	return f.result
}

// blocks translates the function's blocks in the order in which they are written.
func (f *function) blocks() {
	for i, block := range f.fn.Blocks {
		f.next = nil
		if i+1 < len(f.fn.Blocks) && f.leadIns[f.fn.Blocks[i+1]] == nil {
			f.next = f.fn.Blocks[i+1]
		}
		f.leadInto(block)
		f.starts[block] = f.here()
		f.straightFrom = len(f.Code)
		body, _ := f.divide(block)
		for _, instr := range body {
			f.onBehalfOf(instr, f.instruction)
		}
	}
	for _, patch := range f.patches {
		patch()
	}
	if f.isPlanned {
		f.threadJumps()
	}
}

// reserve returns the first of some new registers. It must come before any use of the pool, which it moves up.
func (f *function) reserve(words uint32) reg {
	first := f.pool
	f.pool += words
	return first
}

func (f *function) assignHomes() {
	for _, param := range f.fn.Params {
		f.homes[param.Index()] = f.reserve(f.wordsOrNone(param.Type()))
	}
	f.result.Params = f.pool
	f.result.Variadic = f.fn.ValueType.IsVariadic()
	f.reserve(1) // for the variadic arguments
	discard := f.reserve(1)
	for instr := range f.fn.Instrs() {
		f.homes[instr.ID()] = discard
		if words := f.wordsOrNone(instr.Type()); words > 0 {
			f.homes[instr.ID()] = f.reserve(words)
		}
	}
}

// wordsOrNone is words, or 0 for a type without a shape. That is refused again by each instruction that meets it.
func (f *function) wordsOrNone(typ *ir.Type) (words uint32) {
	f.attempt(func() { words = f.words(typ) })
	return words
}

// prologue clears the variables that have flags, and copies the arguments that are passed by value.
func (f *function) prologue() {
	for _, v := range f.declared {
		if v.hasFlag() {
			f.setConstant(v.writtenFlag, 0)
			f.setConstant(v.home, 0)
		}
	}
	for _, param := range f.fn.Params {
		if byValue, ok := param.Attrs().Get(ir.AttrByVal); ok && !isCopiedAtOnce(f.fn, param) {
			f.copyToStack(param, f.layout.Size(byValue.Type))
		}
	}
}

// copyToStack makes a parameter point to a copy of what it points to.
func (f *function) copyToStack(param *ir.Param, size uint64) {
	pointer := f.homes[param.Index()]
	original := f.copied(pointer, 1)
	f.allocate(param, pointer, f.constant(1), size)
	f.emit(bytecode.Instr{Op: bytecode.Copy, A: pointer, B: original, C: f.constant(size)})
}

// onBehalfOf translates for an instruction, and emits a Fail if that is refused. What
// is emitted before a refusal stays, since it is only the start of that instruction's work.
func (f *function) onBehalfOf(instr *ir.Instr, translate func()) {
	f.instr = instr
	f.used = 0
	if refused := f.attempt(translate); refused != "" {
		f.fail("", string(refused))
	}
}

// fail emits what ends the execution: with a finding of some kind, or else as unsupported.
func (f *function) fail(kind finding.Kind, message string) {
	failure := appendTo(&f.Failures, bytecode.Failure{Kind: kind, Message: message})
	f.emit(bytecode.Instr{Op: bytecode.Fail, B: failure})
}

func (f *function) instruction() {
	instr := f.instr
	for _, mark := range f.simdMarks[instr] {
		f.emit(mark)
	}
	f.shape(instr.Type()) // This refuses a result that has no home.
	switch translate := instructions[instr.Op]; {
	case f.isFolded[instr.ID()]:
	case translate != nil:
		translate(f, instr)
	case instr.Op.IsBinary():
		f.arithmetic(instr)
	case instr.Op.IsCast():
		f.conversion(instr)
	default:
		refuse("the instruction '%s'", instr.Op)
	}
	if instr.Op == ir.OpLoad {
		f.guardLoaded(instr)
	}
}

// instructions says how to translate each opcode, other than the binary ones and most casts.
var instructions = map[ir.Opcode]func(*function, *ir.Instr){
	ir.OpRet:         (*function).ret,
	ir.OpBr:          (*function).branch,
	ir.OpSwitch:      (*function).switchOn,
	ir.OpIndirectBr:  (*function).indirectBranch,
	ir.OpUnreachable: (*function).unreachable,
	ir.OpCall:        (*function).call,
	ir.OpInvoke:      (*function).invoke,
	ir.OpLandingPad:  (*function).landingPad,
	ir.OpResume:      (*function).resume,
	ir.OpPhi:         func(*function, *ir.Instr) {}, // Each edge into its block sets it.

	ir.OpAlloca:        (*function).alloca,
	ir.OpLoad:          (*function).load,
	ir.OpStore:         (*function).store,
	ir.OpGetElementPtr: (*function).elementPointer,
	ir.OpVAArg:         (*function).vaArg,
	ir.OpFence:         (*function).atomic,
	ir.OpCmpXchg:       (*function).atomic,
	ir.OpAtomicRMW:     (*function).atomic,

	ir.OpFNeg:    (*function).negate,
	ir.OpICmp:    (*function).comparison,
	ir.OpFCmp:    (*function).comparison,
	ir.OpSelect:  (*function).selection,
	ir.OpBitCast: (*function).bitcast,
	ir.OpFreeze:  (*function).copyOperand,

	ir.OpExtractElement: (*function).extractElement,
	ir.OpInsertElement:  (*function).insertElement,
	ir.OpShuffleVector:  (*function).shuffle,
	ir.OpExtractValue:   (*function).extractValue,
	ir.OpInsertValue:    (*function).insertValue,
}
