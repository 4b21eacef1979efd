package machine

import (
	"math"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// This file says what each instruction does with the flaws of its operands.

// beforeStep is called before each step of a frame that has flaws. It returns what to do after the step, or nil.
func (f *follower) beforeStep() (after func()) {
	in := f.instruction()
	flow := f.machine.program.Flow(f.site())
	f.checkVariables(slices.Concat(flow.Sources, flow.Uses))
	switch in.Op {
	case bytecode.Call, bytecode.CallAddress:
		return f.beforeCall(in, flow)
	case bytecode.Return:
		return f.beforeReturn(flow)
	case bytecode.Store8, bytecode.Store4, bytecode.Store:
		return f.beforeStore(in)
	case bytecode.Fill:
		return f.beforeFill(in)
	case bytecode.Atomic:
		f.beforeAtomic(in)
	case bytecode.IfEqual, bytecode.IfNotEqual, bytecode.IfLess, bytecode.IfLessEqual, bytecode.IfCompare64:
		isPoison := f.flawOf(f.top(), in.B, in.C).isPoison()
		if isPoison || in.Unknown(f.operand(in.B), f.operand(in.C)) != 0 {
			f.dependOn(in.B, in.C)
		}
	default:
		f.dependOn(flow.Uses...)
	}
	results := make([]flaw, flow.Results)
	for i := range results {
		results[i] = f.flawOfResult(in, flow, bytecode.Reg(i))
	}
	f.holdAll(in.A, results)
	return nil
}

// flawOfResult returns what one word of the present instruction's result inherits.
func (f *follower) flawOfResult(in *bytecode.Instr, flow bytecode.Flow, word bytecode.Reg) flaw {
	if f.Caller().Op == ir.OpFreeze {
		return flaw{}
	}
	inherited := f.flawOf(f.top(), f.sourcesOf(in, flow, word)...)
	if inherited.bits != 0 && !inherited.isPoison() {
		inherited.bits = f.unknownBits(in, flow, inherited)
	}
	return inherited
}

// sourcesOf returns the registers on which one word of an instruction's result depends, with the values that they have.
func (f *follower) sourcesOf(in *bytecode.Instr, flow bytecode.Flow, word bytecode.Reg) []bytecode.Reg {
	r := f.window()
	switch in.Op {
	case bytecode.Select:
		if r[in.Imm] != 0 {
			return []bytecode.Reg{bytecode.Reg(in.Imm), in.B}
		}
		return []bytecode.Reg{bytecode.Reg(in.Imm), in.C}
	case bytecode.ExtractElement:
		return []bytecode.Reg{in.C, in.B + in.ElementStart(r) + word}
	case bytecode.InsertElement:
		if inElement := word - in.ElementStart(r); inElement < bytecode.Reg(in.Size) {
			return []bytecode.Reg{in.C, in.B + inElement}
		}
		return []bytecode.Reg{in.C, in.A + word}
	}
	return flow.Sources
}

// unknownBits returns those that an instruction leaves without a value, given a flaw of its
// sources that is not poison. Where it cannot tell, they have one.
func (f *follower) unknownBits(in *bytecode.Instr, flow bytecode.Flow, inherited flaw) uint64 {
	switch in.Op {
	case bytecode.ExtractElement, bytecode.InsertElement:
		if f.operand(in.C).Unknown != 0 {
			return 0
		}
		return inherited.bits
	case bytecode.Compute:
		if instr := f.Caller(); instr.Type().IsFloat() || instr.Op == ir.OpFCmp {
			return math.MaxUint64
		}
		return 0
	case bytecode.Select:
		if f.operand(bytecode.Reg(in.Imm)).Unknown == 0 {
			return inherited.bits
		}
		// Either side may be meant, so only the bits in which both agree are known.
		x, y := f.operand(in.B), f.operand(in.C)
		return (x.Value ^ y.Value) | x.Unknown | y.Unknown
	}
	first, last := flow.Sources[0], flow.Sources[len(flow.Sources)-1]
	return in.Unknown(f.operand(first), f.operand(last))
}

func (f *follower) operand(register bytecode.Reg) bytecode.Operand {
	return bytecode.Operand{Value: f.window()[register], Unknown: f.flawOf(f.top(), register).bits}
}

func (f *follower) beforeStore(in *bytecode.Instr) (after func()) {
	f.dependOn(in.B, in.C)
	stored := f.flawOf(f.top(), in.A)
	if !stored.outlastsStore() {
		return nil
	}
	address := in.Address(f.window())
	return func() { f.machine.absences.mark(address, uint64(in.Size), stored.absence) }
}

func (f *follower) beforeFill(in *bytecode.Instr) (after func()) {
	f.dependOn(in.A, in.C)
	filler := f.flawOf(f.top(), in.B)
	address, size := f.window()[in.A], f.window()[in.C]
	if !filler.outlastsStore() || size == 0 {
		return nil
	}
	absences := &f.machine.absences
	return func() { absences.markGaps(address, race.Gap{Size: size, Lack: absences.lackOfByte(filler.absence, 0)}) }
}

// beforeAtomic is for the step that announces an atomic access. The access itself comes later, as an event.
func (f *follower) beforeAtomic(in *bytecode.Instr) {
	op := f.Caller().Op
	if op == ir.OpFence {
		return
	}
	f.dependOn(in.B)
	if op == ir.OpCmpXchg {
		f.refusePoison(bytecode.Reg(in.Imm))
	}
	if stored := f.flawOf(f.top(), in.C); op != ir.OpLoad && stored.isPoison() {
		f.pending = stored.absence
	}
}

// afterAtomic follows an atomic access, which may or may not have written.
func (f *follower) afterAtomic(access *guest.Atomic, wrote bool) {
	if wrote && f.pending.isPoison() {
		f.machine.absences.mark(access.Address, uint64(access.Size), f.pending)
	}
	f.pending = absence{}
}

// beforeCall passes flaws on to the callee's parameters, unless the call depends on them.
func (f *follower) beforeCall(in *bytecode.Instr, flow bytecode.Flow) (after func()) {
	program := f.machine.program
	call := &program.Calls[in.B]
	if in.Op == bytecode.CallAddress {
		f.dependOn(in.C)
	}
	// An intrinsic that the library computes is arithmetic like any other.
	var result flaw
	if inherited := f.flawOf(f.top(), call.Args...); inherited.isPoison() && isArithmetic(f.Caller()) {
		result = inherited
	} else {
		f.checkArguments(call, f.calleeOf(in))
	}
	passed := f.flawsOf(call.Args)
	caller := f.top().base
	return func() {
		// Only now are the result's registers free, since they may also have held a variadic argument.
		first := caller + in.A
		f.flaws = slices.DeleteFunc(f.flaws, func(old flaw) bool { return old.register-first < uint32(flow.Results) })
		for i := 0; i < flow.Results && result.isPoison(); i++ {
			result.register = first + uint32(i)
			f.flaws = append(f.flaws, result)
		}
		callee := f.top()
		callee.quick = false
		if callee.runsBytecode() {
			passed = passed[:min(len(passed), int(program.Functions[callee.function].Params))]
		}
		f.holdAll(0, passed)
	}
}

// isArithmetic reports whether an instruction that has become a call is frem or an intrinsic.
func isArithmetic(instr *ir.Instr) bool {
	callee := instr.CalledFunc()
	return !instr.Op.IsCall() || callee != nil && strings.HasPrefix(callee.Name(), "llvm.")
}

// calleeOf returns the function that an instruction calls, or nil if its address is that of none.
func (f *follower) calleeOf(in *bytecode.Instr) *bytecode.Function {
	program := f.machine.program
	if in.Op == bytecode.Call {
		return &program.Functions[in.C]
	}
	if index, isFunction := program.FunctionAt(f.window()[in.C]); isFunction {
		return &program.Functions[index]
	}
	return nil
}

// checkArguments finds the flaws that a call does not just pass on.
func (f *follower) checkArguments(call *bytecode.CallSite, callee *bytecode.Function) {
	instr := f.Caller()
	if callee == nil || isArithmetic(instr) {
		return
	}
	// A library uses all that it is given, but for the variables that OpenMP's hands on to a region.
	usesAll := callee.Source == nil && !strings.HasPrefix(callee.Name, "__kmpc_")
	words := call.Args
	for i, argument := range call.Arguments {
		own := words[:len(argument.Words)]
		words = words[len(own):]
		isNoUndef := instr.Call.Attrs.Param(i).Has(ir.AttrNoUndef) ||
			callee.Source != nil && callee.Source.Attrs.Param(i).Has(ir.AttrNoUndef)
		if usesAll || isNoUndef || argument.ByValue {
			f.refusePoison(own...)
		}
		if source.WantsArgument(instr, i) {
			f.dependOn(own...)
		}
	}
}

// beforeReturn hands the flaws of a result to the caller.
func (f *follower) beforeReturn(flow bytecode.Flow) (after func()) {
	program := f.machine.program
	function, caller := f.Caller().Func(), *f.below()
	// To a library, an integer is an exit status or an order.
	if !caller.runsBytecode() && function.Result().IsInt() && !source.IsTask(function) {
		f.dependOn(flow.Uses...)
	}
	callRefuses := caller.runsBytecode() && program.Instr(caller.pc).Call.Attrs.Result.Has(ir.AttrNoUndef)
	if callRefuses || function.Attrs.Result.Has(ir.AttrNoUndef) {
		f.refusePoison(flow.Uses...)
	}
	returned := f.flawsOf(flow.Uses)
	f.flaws = f.flaws[:f.firstOwn()]
	if !caller.runsBytecode() {
		return nil
	}
	returned = returned[:min(len(returned), program.Flow(caller.pc).Results)]
	return func() { f.holdAll(program.Code[caller.pc].A, returned) }
}
