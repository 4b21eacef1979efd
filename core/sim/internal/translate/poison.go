package translate

import (
	"slices"

	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

// poisonIn says, for each word of a constant, whether it is poison or undef. It returns nil if none is.
func (t *translator) poisonIn(c ir.Value) []eval.Poison {
	words := int(t.words(c.Type()))
	switch c := c.(type) {
	case ir.ConstPoison:
		return slices.Repeat([]eval.Poison{eval.Literal}, words)
	case ir.ConstUndef:
		return slices.Repeat([]eval.Poison{eval.Undef}, words)
	case *ir.ConstAggregate:
		var causes []eval.Poison
		for i := range c.Type().Len() {
			member := t.poisonIn(ir.Element(c, i))
			if member == nil {
				continue
			}
			if causes == nil {
				causes = make([]eval.Poison, words)
			}
			first := t.memberRegister(c.Type(), []uint32{uint32(i)})
			copy(causes[first:], member)
		}
		return causes
	}
	return nil
}

// poisonedConstant returns the first register of a constant, with a Guard that always fails for each word of poison.
func (f *function) poisonedConstant(typ *ir.Type, words []uint64, causes []eval.Poison) reg {
	first := f.addToPool(words...)
	for i, cause := range causes {
		if cause != eval.Defined {
			in := guard(cause, first+reg(i), f.constant(0), f.constant(1), 0)
			in.Spare = 64 - f.shape(typ)[i].Bits // Undef is followed bit by bit.
			f.emit(in)
		}
	}
	return first
}

// dropIdleGuards turns into a Move each Guard whose poison could reach no use. The machine is slow
// while it follows poison, and vector code is full of elements that are poison and never read.
func (f *function) dropIdleGuards() {
	code := f.Code[f.result.Entry:]
	if !slices.ContainsFunc(code, func(in bytecode.Instr) bool { return in.Op == bytecode.Guard }) {
		return
	}
	isNeeded := f.neededRegisters()
	for i, in := range code {
		if in.Op == bytecode.Guard && !in.Promises.Has(bytecode.NoUndef) && !isNeeded[in.A] {
			code[i] = bytecode.Instr{Op: bytecode.Move, A: in.A, B: in.B}
		}
	}
}

// neededRegisters returns which registers have a use, or go into one that is needed, anywhere in the function.
func (f *function) neededRegisters() []bool {
	var work []reg
	sources := make([][]reg, f.result.Registers)
	for site := f.result.Entry; site < f.here(); site++ {
		flow := f.Flow(site)
		work = append(work, flow.Uses...)
		if f.Sites[site].Op == ir.OpFreeze {
			continue // No poison gets through it.
		}
		for i := range reg(flow.Results) {
			result := f.Code[site].A + i
			sources[result] = append(sources[result], flow.Sources...)
		}
	}
	isNeeded := make([]bool, f.result.Registers)
	for len(work) > 0 {
		r := work[len(work)-1]
		work = work[:len(work)-1]
		if !isNeeded[r] {
			isNeeded[r] = true
			work = append(work, sources[r]...)
		}
	}
	return isNeeded
}
