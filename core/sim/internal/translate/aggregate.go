package translate

import (
	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

func (f *function) extractValue(instr *ir.Instr) {
	whole := instr.Operand(0)
	f.move(f.home(), f.value(whole)+f.member(whole.Type(), instr.Indices), f.words(instr.Type()))
}

func (f *function) insertValue(instr *ir.Instr) { f.insertAt(f.member(instr.Type(), instr.Indices)) }

// insertAt copies the first operand, with the second in place of its words from an offset on.
// The words that are replaced are never read, so their poison is seen to go nowhere.
func (f *function) insertAt(offset uint32) {
	whole, part := f.value(f.instr.Operand(0)), f.instr.Operand(1)
	end := offset + f.words(part.Type())
	f.move(f.home(), whole, offset)
	f.move(f.home()+offset, f.value(part), end-offset)
	f.move(f.home()+end, whole+end, f.words(f.instr.Type())-end)
}

// fixedLane returns the lane that an index always selects, if there is one.
func fixedLane(vector *ir.Type, index ir.Value) (lane uint32, ok bool) {
	fixed, ok := index.(ir.ConstInt)
	if !ok || fixed.Uint64() >= vector.Len() {
		return 0, false
	}
	return uint32(fixed.Uint64()), true
}

func (f *function) extractElement(instr *ir.Instr) {
	vector, index := instr.Operand(0), instr.Operand(1)
	words := f.words(instr.Type())
	if lane, ok := fixedLane(vector.Type(), index); ok {
		f.move(f.home(), f.value(vector)+lane*words, words)
		return
	}
	f.moveLane(bytecode.ExtractLane, vector.Type(), f.value(vector), f.value(index))
}

func (f *function) insertElement(instr *ir.Instr) {
	element, index := instr.Operand(1), instr.Operand(2)
	if lane, ok := fixedLane(instr.Type(), index); ok {
		f.insertAt(lane * f.words(element.Type()))
		return
	}
	f.copyOperand(instr)
	f.moveLane(bytecode.InsertLane, instr.Type(), f.value(element), f.value(index))
}

// moveLane emits an ExtractLane or an InsertLane, whose result is poison if the vector has no such lane.
func (f *function) moveLane(op bytecode.Op, vector *ir.Type, from, index reg) {
	words := f.words(vector.Elem())
	f.emit(bytecode.Instr{Op: op, Size: uint8(words), A: f.home(), B: from, C: index, Imm: vector.Len()})
	for word := range f.words(f.instr.Type()) {
		f.emit(guard(eval.NoSuchLane, f.home()+word, f.home()+word, index, vector.Len()-1))
	}
}

func (f *function) shuffle(instr *ir.Instr) {
	words, length := f.words(instr.Type().Elem()), lanes(instr.Operand(0).Type())
	// An operand is often poison and unused, so each is fetched only when a lane needs it.
	sources := map[int]reg{}
	mask := instr.Operand(2).(ir.Constant)
	for lane, chosen := range f.evaluate(mask) {
		to := f.home() + uint32(lane)*words
		if ir.IsUndefined(ir.Element(mask, uint64(lane))) {
			f.move(to, f.value(ir.Poison(instr.Type().Elem())), words)
			continue
		}
		side := int(uint32(chosen) / length)
		if _, isFetched := sources[side]; !isFetched {
			sources[side] = f.value(instr.Operand(side))
		}
		f.move(to, sources[side]+uint32(chosen)%length*words, words)
	}
}
