package translate

import (
	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

// A member of a struct, an array or a vector has registers of its own, so nearly all of this is moves.

func (f *function) extractValue(instr *ir.Instr) {
	whole := instr.Operand(0)
	member := f.value(whole) + f.memberRegister(whole.Type(), instr.Indices)
	f.move(f.home(), member, f.words(instr.Type()))
}

func (f *function) insertValue(instr *ir.Instr) {
	f.insertAt(f.memberRegister(instr.Type(), instr.Indices))
}

// insertAt copies the first operand, with the second in place of its words from an offset on.
// The words that are replaced are never read, so their poison is seen to go nowhere.
func (f *function) insertAt(offset uint32) {
	whole := f.value(f.instr.Operand(0))
	part := f.instr.Operand(1)
	end := offset + f.words(part.Type())
	f.move(f.home(), whole, offset)
	f.move(f.home()+offset, f.value(part), end-offset)
	f.move(f.home()+end, whole+end, f.words(f.instr.Type())-end)
}

// fixedElement returns the position in a vector that an index always selects, if there is one.
func fixedElement(vector *ir.Type, index ir.Value) (position uint32, ok bool) {
	fixed, ok := index.(ir.ConstInt)
	if !ok || fixed.Uint64() >= vector.Len() {
		return 0, false
	}
	return uint32(fixed.Uint64()), true
}

func (f *function) extractElement(instr *ir.Instr) {
	vector, index := instr.Operand(0), instr.Operand(1)
	words := f.words(instr.Type())
	if position, ok := fixedElement(vector.Type(), index); ok {
		f.move(f.home(), f.value(vector)+position*words, words)
		return
	}
	f.moveElement(bytecode.ExtractElement, vector.Type(), f.value(vector), f.value(index))
}

func (f *function) insertElement(instr *ir.Instr) {
	element, index := instr.Operand(1), instr.Operand(2)
	if position, ok := fixedElement(instr.Type(), index); ok {
		f.insertAt(position * f.words(element.Type()))
		return
	}
	f.copyOperand(instr)
	f.moveElement(bytecode.InsertElement, instr.Type(), f.value(element), f.value(index))
}

// moveElement emits an ExtractElement or an InsertElement, whose result is poison if the index is too large.
func (f *function) moveElement(op bytecode.Op, vector *ir.Type, from, index reg) {
	words := f.words(vector.Elem())
	f.emit(bytecode.Instr{Op: op, Size: uint8(words), A: f.home(), B: from, C: index, Imm: vector.Len()})
	for word := range f.words(f.instr.Type()) {
		f.emit(guard(eval.NoSuchElement, f.home()+word, f.home()+word, index, vector.Len()-1))
	}
}

func (f *function) shuffle(instr *ir.Instr) {
	element := instr.Type().Elem()
	words := f.words(element)
	length := elementCount(instr.Operand(0).Type())
	mask := instr.Operand(2).(ir.Constant)
	// An operand is often poison and unused, so each is fetched only when an element needs it.
	sources := map[int]reg{}
	for i, chosen := range f.evaluate(mask) {
		to := f.home() + uint32(i)*words
		if ir.IsUndefined(ir.Element(mask, uint64(i))) {
			f.move(to, f.value(ir.Poison(element)), words)
			continue
		}
		// The mask numbers the elements of both operands, one after the other.
		side, position := int(uint32(chosen)/length), uint32(chosen)%length
		if _, isFetched := sources[side]; !isFetched {
			sources[side] = f.value(instr.Operand(side))
		}
		f.move(to, sources[side]+position*words, words)
	}
}
