package dse

import (
	"github.com/heddle-ir/heddle/core/analysis/alias"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/memdep"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/blame"
)

// maxWitnessSteps bounds the way up the dominators to an instruction that shows what memory holds.
const maxWitnessSteps = 48

// removeIfRedundant removes a write of what its location is known to hold.
func (e *elimination) removeIfRedundant(i *ir.Instr) {
	if i.Block() == nil {
		return
	}
	w, _ := asWrite(i)
	if _, isSure := surelyWritten(i); !isSure {
		return
	}
	if effect.IsIntrinsic(i, "memcpy", "memmove") && i.Arg(0) == i.Arg(1) {
		e.remove(i, "it copies memory onto itself")
		return
	}
	witness := e.findWitness(w)
	if witness == nil {
		return
	}
	disturbs := func(other *ir.Instr) bool {
		if other == i || effect.Access(other)&ir.WriteAccess == 0 || e.storesSame(other, w) {
			return false
		}
		// The address may be newer than the witness, and so differ from one iteration to the next.
		aliases := e.alias.Across(func(v *ir.Instr) bool { return !e.dom.Dominates(v.Block(), witness.Block()) })
		changesSource := i.Call != nil && i.Arg(1).Type().IsPointer() &&
			aliases.Effect(other, alias.OfArg(i, 1))&ir.WriteAccess != 0
		return changesSource || aliases.Effect(other, w.at.Untyped())&ir.WriteAccess != 0
	}
	if memdep.NoneBetween(witness, i, disturbs) {
		e.remove(i, "memory has held that value since %s", blame.Name(e.Context, witness))
	}
}

// storesSame reports whether an instruction is a plain store of a write's value to its address.
func (e *elimination) storesSame(i *ir.Instr, w write) bool {
	return i.Op == ir.OpStore && w.Op == ir.OpStore && effect.IsPlain(i) && effect.IsPlain(w.Instr) &&
		ir.Identical(i.Operand(0), w.Operand(0)) && e.alias.Alias(alias.Of(i), w.at).Kind == alias.Must
}

// findWitness returns an instruction that dominates a write, and after which memory held what that writes.
func (e *elimination) findWitness(w write) *ir.Instr {
	if load, isInstr := w.Operand(0).(*ir.Instr); isInstr && e.loadsFrom(load, w) {
		return load
	}
	filler, isFilled := fillerOf(w.Instr)
	object, _ := pointer.Base(w.at.Pointer).(*ir.Instr)
	if isFilled && filler == 0 && object != nil && alias.Initial(object, ir.I8) == ir.Zero(ir.I8) {
		return object
	}
	b := w.Block()
	i := w.Prev()
	for range maxWitnessSteps {
		if i == nil {
			b = e.dom.Idom(b)
			if b == nil {
				break
			}
			i = b.Last()
		}
		if load := e.comparedLoad(i, w); load != nil {
			return load
		}
		if e.storesSame(i, w) || e.repeats(i, w) || isFilled && e.fills(i, w, filler) {
			return i
		}
		i = i.Prev()
	}
	return nil
}

// loadsFrom reports whether an instruction loads just what a store writes.
func (e *elimination) loadsFrom(load *ir.Instr, w write) bool {
	return load.Op == ir.OpLoad && w.Op == ir.OpStore && load.Ordering >= w.Ordering &&
		load.Type() == w.AccessType() && e.alias.Alias(alias.Of(load), w.at).Kind == alias.Must
}

// comparedLoad returns the load of a branch that leads to a store only if memory holds the integer that it stores.
func (e *elimination) comparedLoad(branch *ir.Instr, w write) *ir.Instr {
	if branch.Op != ir.OpBr || w.Op != ir.OpStore || !w.AccessType().IsInt() {
		return nil
	}
	test := ir.MadeBy(branch.Operand(0), ir.OpICmp)
	if test == nil || test.Pred != ir.IntEQ && test.Pred != ir.IntNE {
		return nil
	}
	ifEqual := branch.Operand(1)
	if test.Pred == ir.IntNE {
		ifEqual = branch.Operand(2)
	}
	for n, operand := range test.Operands() {
		load, isInstr := operand.(*ir.Instr)
		if isInstr && test.Operand(1-n) == w.Operand(0) && e.loadsFrom(load, w) &&
			e.dom.EdgeDominates(branch.Block(), ifEqual.(*ir.Block), w.Block()) {
			return load
		}
	}
	return nil
}

// repeats reports whether an instruction is the same memset or memcpy as a write. A memmove may change its own source.
func (e *elimination) repeats(i *ir.Instr, w write) bool {
	if i.Op != ir.OpCall || w.Call == nil || effect.IsIntrinsic(i, "memmove") || i.NumOperands() != w.NumOperands() {
		return false
	}
	for n, operand := range i.Operands() {
		if !e.alias.Same(operand, w.Operand(n)) {
			return false
		}
	}
	return true
}

// fills reports whether an instruction is a memset that puts a byte in all of a write's location.
func (e *elimination) fills(i *ir.Instr, w write, filler byte) bool {
	if i.Op != ir.OpCall {
		return false
	}
	own, isFilled := fillerOf(i)
	return isFilled && own == filler && e.kills(e.alias, i, w)
}

// fillerOf returns the constant that a plain store or a memset puts in each of its bytes, if there is one.
func fillerOf(i *ir.Instr) (filler byte, isFilled bool) {
	var v ir.Value
	switch {
	case i.Op == ir.OpStore && effect.IsPlain(i):
		v = i.Operand(0)
	case effect.IsBlockAccess(i) && effect.IsIntrinsic(i, "memset"):
		v = i.Arg(1)
	default:
		return 0, false
	}
	n, isInteger := v.(ir.ConstInt)
	if !isInteger || n.Type().Bits() > 64 {
		return 0, ir.IsZero(v) && v.Type().Kind() != ir.TargetKind
	}
	const ones = 0x0101010101010101
	filler = byte(n.Uint64())
	repeated := ones * uint64(filler) >> (64 - n.Type().Bits())
	return filler, n.Type().Bits()%8 == 0 && n.Uint64() == repeated
}
