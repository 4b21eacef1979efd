package machine

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
)

// Poison is rare, so registers have no bit for it. A thread has a short list of those that
// hold some, and goes a step at a time while its top frame has any. At each step the poison
// spreads as the LangRef says, is used, which ends the run, or is found dead and forgotten.

// An origin says where poison was made, and why.
type origin struct {
	site  uint32
	cause eval.Poison
}

// A taint is poison in a register, which is counted from the thread's first.
// Only the top frame gains any, so a frame's taints come before those of its callee.
type taint struct {
	register uint32
	origin
}

// holdsPoison reports whether the top frame has any.
func (t *Thread) holdsPoison() bool {
	// A longjmp leaves frames without returning from them.
	for len(t.taints) > 0 && t.taints[len(t.taints)-1].register >= t.top().end {
		t.taints = t.taints[:len(t.taints)-1]
	}
	return len(t.taints) > 0 && t.taints[len(t.taints)-1].register >= t.top().base
}

// taint makes a register of the top frame poison. One that already is keeps its older origin.
func (t *Thread) taint(register bytecode.Reg, o origin) {
	if _, isPoison := t.poisonIn(register); !isPoison {
		t.taints = append(t.taints, taint{t.top().base + register, o})
	}
}

// poisonIn returns the poison of the first of some registers of the top frame that has any.
func (t *Thread) poisonIn(registers ...bytecode.Reg) (o origin, isPoison bool) {
	base := t.top().base
	for _, held := range t.taints {
		if held.register >= base && slices.Contains(registers, held.register-base) {
			return held.origin, true
		}
	}
	return origin{}, false
}

// forgetPoison clears those registers of the top frame that pass a test.
func (t *Thread) forgetPoison(test func(bytecode.Reg) bool) {
	base := t.top().base
	t.taints = slices.DeleteFunc(t.taints, func(held taint) bool {
		return held.register >= base && test(held.register-base)
	})
}

// usePoison ends the execution, since the present instruction depends on poison.
func (t *Thread) usePoison(o origin) {
	t.machine.stopWith(t.machine.report.Poison(t.moment(race.Read), o.site, o.cause))
}

// refusePoison is usePoison if any of some registers is poison.
func (t *Thread) refusePoison(registers ...bytecode.Reg) {
	if o, isPoison := t.poisonIn(registers...); isPoison {
		t.usePoison(o)
	}
}

// stepWithPoison takes one step, and the top frame's poison with it.
func (t *Thread) stepWithPoison() {
	program, site := t.machine.program, t.site()
	in, flow := &program.Code[site], program.Flow(site)
	_, isRead := t.poisonIn(slices.Concat(flow.Sources, flow.Uses)...)
	switch in.Op {
	case bytecode.Call, bytecode.CallAddress:
		t.callWithPoison(in, flow)
		return
	case bytecode.Return:
		t.returnWithPoison(flow)
		return
	case bytecode.Store8, bytecode.Store4, bytecode.Store, bytecode.Fill:
		t.storeWithPoison(in)
	case bytecode.Atomic:
		t.atomicWithPoison(in, flow)
	default:
		t.refusePoison(flow.Uses...)
		t.spreadPoison(in, flow)
		t.step(1)
	}
	// These are the only steps after which a register can have lost its last use.
	if isRead || len(program.Successors(site)) > 1 {
		t.forgetPoison(func(r bytecode.Reg) bool { return !t.machine.liveness.MattersBefore(t.site(), r) })
	}
}

// keepsUndef has the instructions whose result is wholly undefined if an operand is.
// Any other may fix some bits of it, and then we take them all as fixed.
var keepsUndef = []ir.Opcode{
	ir.OpAdd, ir.OpSub, ir.OpXor, ir.OpICmp, ir.OpSelect, ir.OpGetElementPtr, ir.OpBr, ir.OpSwitch, ir.OpLoad, ir.OpStore,
	ir.OpExtractValue, ir.OpInsertValue, ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffleVector,
}

// spreadPoison gives the results of an instruction the poison of the sources on which they depend.
func (t *Thread) spreadPoison(in *bytecode.Instr, flow bytecode.Flow) {
	op := t.Caller().Op
	spread := map[bytecode.Reg]origin{}
	for i := range bytecode.Reg(flow.Results) {
		o, isPoison := t.poisonIn(t.sourcesOf(in, flow, i)...)
		if isPoison && op != ir.OpFreeze && (o.cause != eval.Undef || slices.Contains(keepsUndef, op)) {
			spread[in.A+i] = o
		}
	}
	t.forgetPoison(func(r bytecode.Reg) bool { return r-in.A < bytecode.Reg(flow.Results) })
	for i := range bytecode.Reg(flow.Results) {
		if o, isPoison := spread[in.A+i]; isPoison {
			t.taint(in.A+i, o)
		}
	}
}

// sourcesOf returns the registers on which one word of an instruction's result depends, with the values that they have.
func (t *Thread) sourcesOf(in *bytecode.Instr, flow bytecode.Flow, word bytecode.Reg) []bytecode.Reg {
	r := t.registers[t.top().base:]
	switch in.Op {
	case bytecode.Select:
		if r[in.Imm] != 0 {
			return []bytecode.Reg{bytecode.Reg(in.Imm), in.B}
		}
		return []bytecode.Reg{bytecode.Reg(in.Imm), in.C}
	case bytecode.ExtractLane:
		lane := bytecode.Reg(r[in.C]%in.Imm) * bytecode.Reg(in.Size)
		return []bytecode.Reg{in.C, in.B + lane + word}
	case bytecode.InsertLane:
		lane := bytecode.Reg(r[in.C]%in.Imm) * bytecode.Reg(in.Size)
		if word-lane < bytecode.Reg(in.Size) {
			return []bytecode.Reg{in.C, in.B + word - lane}
		}
		return []bytecode.Reg{in.C, in.A + word}
	}
	return flow.Sources
}

// callWithPoison passes poison on to a function that has a body. A library function uses all that
// it is given, but for one that an intrinsic stands for, and for what OpenMP's only hand on.
func (t *Thread) callWithPoison(in *bytecode.Instr, flow bytecode.Flow) {
	m, instr := t.machine, t.Caller()
	call := &m.program.Calls[in.B]
	if callee := instr.CalledFunc(); !instr.Op.IsCall() || callee != nil && strings.HasPrefix(callee.Name(), "llvm.") {
		t.spreadPoison(in, bytecode.Flow{Sources: call.Args, Results: flow.Results})
		t.step(1)
		return
	}
	index := int(in.C)
	if in.Op == bytecode.CallAddress {
		t.refusePoison(in.C)
		index = t.functionAt(t.registers[t.top().base+in.C])
	}
	callee := &m.program.Functions[index]
	usesAll := callee.Source == nil && !strings.HasPrefix(callee.Name, "__kmpc_")
	words := call.Args
	for i, argument := range call.Arguments {
		if usesAll || argument.ByValue || isNoUndef(instr, callee.Source, i) {
			t.refusePoison(words[:len(argument.Words)]...)
		}
		words = words[len(argument.Words):]
	}
	var passed []taint
	for i, register := range call.Args[:min(len(call.Args), int(callee.Params))] {
		if o, isPoison := t.poisonIn(register); isPoison {
			passed = append(passed, taint{bytecode.Reg(i), o})
		}
	}
	t.forgetPoison(func(r bytecode.Reg) bool {
		return r-in.A < bytecode.Reg(flow.Results) || !m.liveness.Matters(t.site(), r)
	})
	t.step(1)
	// The inner loop must not return to a frame that holds poison.
	t.top().quick = false
	for _, argument := range passed {
		t.taint(argument.register, argument.origin)
	}
}

// isNoUndef reports whether a call, or the body that it calls, refuses poison in an argument.
func isNoUndef(call *ir.Instr, callee *ir.Function, argument int) bool {
	return call.Call.Attrs.Param(argument).Has(ir.AttrNoUndef) ||
		callee != nil && callee.Attrs.Param(argument).Has(ir.AttrNoUndef)
}

// returnWithPoison hands poison to the caller. What main returns is the exit status, and so is output.
func (t *Thread) returnWithPoison(flow bytecode.Flow) {
	m := t.machine
	function := &m.program.Functions[t.top().function]
	caller := t.frames[len(t.frames)-2]
	isRefused := function.Name == "main"
	if caller.function >= 0 {
		isRefused = m.program.Instr(caller.pc).Call.Attrs.Result.Has(ir.AttrNoUndef)
	}
	if isRefused || function.Source.Attrs.Result.Has(ir.AttrNoUndef) {
		t.refusePoison(flow.Uses...)
	}
	var returned []taint
	for i, register := range flow.Uses {
		o, isPoison := t.poisonIn(register)
		if isPoison && caller.function >= 0 && i < m.program.Flow(caller.pc).Results {
			returned = append(returned, taint{m.program.Code[caller.pc].A + bytecode.Reg(i), o})
		}
	}
	t.forgetPoison(func(bytecode.Reg) bool { return true })
	t.step(1)
	for _, result := range returned {
		t.taint(result.register, result.origin)
	}
}
