package translate

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

func (f *function) extractValue(instr *ir.Instr) {
	whole := instr.Operand(0)
	f.move(f.home(), f.value(whole)+f.member(whole.Type(), instr.Indices), f.words(instr.Type()))
}

func (f *function) insertValue(instr *ir.Instr) {
	part := instr.Operand(1)
	f.freeze(instr)
	f.move(f.home()+f.member(instr.Type(), instr.Indices), f.value(part), f.words(part.Type()))
}

func (f *function) extractElement(instr *ir.Instr) {
	vector := instr.Operand(0)
	f.moveLane(bytecode.ExtractLane, vector.Type(), f.value(vector), instr.Operand(1))
}

func (f *function) insertElement(instr *ir.Instr) {
	f.freeze(instr)
	f.moveLane(bytecode.InsertLane, instr.Type(), f.value(instr.Operand(1)), instr.Operand(2))
}

func (f *function) moveLane(op bytecode.Op, vector *ir.Type, from reg, index ir.Value) {
	to, words := f.home(), f.words(vector.Elem())
	fixed, ok := index.(ir.ConstInt)
	if !ok {
		f.emit(bytecode.Instr{Op: op, Size: uint8(words), A: to, B: from, C: f.value(index), Imm: vector.Len()})
		return
	}
	if offset := uint32(fixed.Uint64()%vector.Len()) * words; op == bytecode.InsertLane {
		to += offset
	} else {
		from += offset
	}
	f.move(to, from, words)
}

func (f *function) shuffle(instr *ir.Instr) {
	sources := [2]reg{f.value(instr.Operand(0)), f.value(instr.Operand(1))}
	words, length := f.words(instr.Type().Elem()), lanes(instr.Operand(0).Type())
	for lane, chosen := range f.evaluate(instr.Operand(2)) {
		f.move(f.home()+uint32(lane)*words, sources[uint32(chosen)/length%2]+uint32(chosen)%length*words, words)
	}
}
