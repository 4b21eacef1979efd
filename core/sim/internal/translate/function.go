package translate

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
)

// frameOverhead is the return address and the saved frame pointer.
const frameOverhead = 16

// A function translates one function. Its frame has the parameters, the
// instructions' results, and then a pool of constants and temporaries.
type function struct {
	*translator
	fn     *ir.Function
	result bytecode.Function

	// homes has the first register of each parameter and instruction, by ID.
	homes []reg
	// variables has what lives in a register, by the ID of a pointer to it, and declared has it by its index.
	variables, declared []*variable
	// places is described at assignPlaces.
	places      map[*ir.Instr]reg
	isReentered bool
	// marks has the Lanes instructions that come before an instruction.
	marks map[*ir.Instr][]bytecode.Instr
	// discard takes the results that nothing reads.
	discard   reg
	pool      reg
	constants map[uint64]reg
	// temporaries are reused by each instruction; used counts those it has taken.
	temporaries []reg
	used        int

	// instr is the instruction being translated, and next the block after its own.
	instr *ir.Instr
	next  *ir.Block
	// starts has the first site of each block so far, by ID.
	starts map[*ir.Block]uint32
	// straight is the site from which no instruction is the target of a jump.
	straight int
	// patches run when the start of every block is known.
	patches []func()
}

type reg = bytecode.Reg

func (t *translator) function(fn *ir.Function) bytecode.Function {
	f := &function{
		translator: t, fn: fn,
		result:    bytecode.Function{Name: fn.Name(), Source: fn, Entry: t.here(), StackBytes: frameOverhead},
		homes:     make([]reg, fn.NumValueIDs()),
		constants: map[uint64]reg{}, starts: make(map[*ir.Block]uint32, len(fn.Blocks)),
	}
	f.assignHomes()
	f.findSimd()
	f.promote()
	f.assignPlaces()
	f.isReentered = mayBeReentered(fn)
	f.guarded(fn.Entry().First(), f.prologue)
	f.guarded(fn.Entry().First(), f.guardParams)
	for i, block := range fn.Blocks {
		if f.next = nil; i+1 < len(fn.Blocks) {
			f.next = fn.Blocks[i+1]
		}
		f.starts[block], f.straight = f.here(), len(f.Code)
		for instr := range block.Instrs() {
			f.guarded(instr, f.instruction)
		}
	}
	for _, patch := range f.patches {
		patch()
	}
	f.result.Homes = f.homes
	f.result.Registers = f.pool + uint32(len(f.result.Constants))
	f.dropIdleGuards()
	return f.result
}

func (f *function) assignHomes() {
	assign := func(id int, typ *ir.Type) {
		f.homes[id] = f.pool
		// A type without a shape is refused again by each instruction that meets it.
		f.attempt(func() { f.pool += f.words(typ) })
	}
	for _, param := range f.fn.Params {
		assign(param.Index(), param.Type())
	}
	f.result.Params, f.result.Variadic = f.pool, f.fn.ValueType.IsVariadic()
	f.discard = f.pool + 1
	f.pool += 2
	for instr := range f.fn.Instrs() {
		if assign(instr.ID(), instr.Type()); f.homes[instr.ID()] == f.pool {
			f.homes[instr.ID()] = f.discard
		}
	}
}

// prologue clears the flags of variables, and copies the arguments that are passed by value.
func (f *function) prologue() {
	for _, v := range f.declared {
		if v.written != 0 {
			f.move(v.written, f.constant(0), 1)
			f.move(v.home, f.constant(0), 1)
		}
	}
	for _, param := range f.fn.Params {
		if byValue, ok := param.Attrs().Get(ir.AttrByVal); ok {
			size, original, home := f.layout.Size(byValue.Type), f.temporary(1), f.homes[param.Index()]
			f.move(original, home, 1)
			f.emit(bytecode.Instr{Op: bytecode.Alloca, A: home, B: f.constant(1), Imm: size})
			f.emit(bytecode.Instr{Op: bytecode.Copy, A: home, B: original, C: f.constant(size)})
		}
	}
}

// guarded translates on behalf of an instruction. What is emitted before a
// refusal stays, since it is only the start of that instruction's work.
func (f *function) guarded(instr *ir.Instr, translate func()) {
	f.instr, f.used = instr, 0
	if refused := f.attempt(translate); refused != "" {
		f.fail("", string(refused))
	}
}

func (f *function) fail(kind finding.Kind, message string) {
	f.emit(bytecode.Instr{Op: bytecode.Fail, B: add(&f.Failures, bytecode.Failure{Kind: kind, Message: message})})
}

func (f *function) instruction() {
	instr := f.instr
	for _, mark := range f.marks[instr] {
		f.emit(mark)
	}
	f.shape(instr.Type())
	switch translate := instructions[instr.Op]; {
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

var instructions = map[ir.Opcode]func(*function, *ir.Instr){
	ir.OpRet: (*function).ret, ir.OpBr: (*function).branch, ir.OpSwitch: (*function).switchOn,
	ir.OpIndirectBr: (*function).indirectBranch, ir.OpUnreachable: (*function).unreachable,
	ir.OpPhi: func(*function, *ir.Instr) {}, ir.OpCall: (*function).call, ir.OpInvoke: (*function).invoke,

	ir.OpAlloca: (*function).alloca, ir.OpLoad: (*function).load, ir.OpStore: (*function).store,
	ir.OpGetElementPtr: (*function).elementPointer, ir.OpVAArg: (*function).vaArg,
	ir.OpFence: (*function).atomic, ir.OpCmpXchg: (*function).atomic, ir.OpAtomicRMW: (*function).atomic,

	ir.OpFNeg: (*function).negate, ir.OpICmp: (*function).comparison, ir.OpFCmp: (*function).comparison,
	ir.OpSelect: (*function).selection, ir.OpBitCast: (*function).bitcast, ir.OpFreeze: (*function).copyOperand,

	ir.OpExtractElement: (*function).extractElement, ir.OpInsertElement: (*function).insertElement,
	ir.OpShuffleVector: (*function).shuffle,
	ir.OpExtractValue:  (*function).extractValue, ir.OpInsertValue: (*function).insertValue,
}
