package translate

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

// This file translates the accesses that a vectoriser makes of conditional and strided ones.
// Each element is an access of its own, and one that the mask leaves out touches no memory.

// maskedLoad is llvm.masked.load and llvm.masked.gather.
// Their last arguments are the mask, and the values of the elements that it leaves out.
func (f *function) maskedLoad() {
	typ := f.instr.Type()
	last := f.instr.NumArgs() - 1
	f.move(f.home(), f.value(f.instr.Arg(last)), f.words(typ))
	f.eachChosenElement(typ, f.instr.Arg(0), f.instr.Arg(last-1), func(word reg, address bytecode.Instr) {
		f.loadWords(f.home()+word, typ.Elem(), address)
	})
}

// maskedStore is llvm.masked.store and llvm.masked.scatter, whose last argument is the mask.
func (f *function) maskedStore() {
	typ := f.instr.Arg(0).Type()
	stored := f.value(f.instr.Arg(0))
	f.eachChosenElement(typ, f.instr.Arg(1), f.instr.Arg(f.instr.NumArgs()-1), func(word reg, address bytecode.Instr) {
		f.storeWords(stored+word, typ.Elem(), address)
	})
}

// eachChosenElement emits an access for each element of a vector, which runs if the mask has it.
// The pointer is that of the whole vector, or a vector of pointers.
// The access is given the element's first word in the vector, and its Lea.
func (f *function) eachChosenElement(vector *ir.Type, pointer, mask ir.Value, access func(reg, bytecode.Instr)) {
	bits := f.bits(vector.Elem())
	if bits%8 != 0 {
		refuse("a masked access to %s", vector)
	}
	base := f.value(pointer)
	chosen := f.value(mask)
	for element := range elementCount(vector) {
		address := f.at(base, int32(element)*int32(bits/8))
		if pointer.Type().IsVector() {
			address = f.at(base+element, 0)
		}
		skip := f.emit(bytecode.Instr{Op: bytecode.IfEqual, B: chosen + element, C: f.constant(0)})
		access(element*f.words(vector.Elem()), address)
		f.Code[skip].A = f.here()
	}
	f.straightFrom = len(f.Code)
}
