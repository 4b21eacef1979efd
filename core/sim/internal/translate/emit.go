package translate

import (
	"iter"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// appendTo appends to a table, and returns the index.
func appendTo[T any](table *[]T, item T) uint32 {
	*table = append(*table, item)
	return uint32(len(*table) - 1)
}

// here returns the site of the next instruction.
func (t *translator) here() uint32 { return uint32(len(t.Code)) }

// emit adds an instruction, which comes from the present IR instruction, and returns its site.
func (f *function) emit(in bytecode.Instr) uint32 {
	f.Sites = append(f.Sites, f.instr)
	return appendTo(&f.Code, in)
}

// home returns where the result of the present instruction goes.
func (f *function) home() reg { return f.homes[f.instr.ID()] }

// homeOf returns the first register of an instruction or a parameter.
func (f *function) homeOf(v ir.Value) (home reg, ok bool) {
	switch v := v.(type) {
	case *ir.Instr:
		return f.homes[v.ID()], true
	case *ir.Param:
		return f.homes[v.Index()], true
	}
	return 0, false
}

// value returns the first register of an operand. For a constant that has poison in
// it, or is the address of a thread's own variable, it must emit something first.
func (f *function) value(v ir.Value) reg {
	f.shape(v.Type()) // This refuses an operand that has no home.
	if home, ok := f.homeOf(v); ok {
		return home
	}
	words := f.evaluate(v)
	if causes := f.poisonIn(v); causes != nil {
		return f.poisonedConstant(v.Type(), words, causes)
	}
	if len(words) != 1 {
		return f.addToPool(words...)
	}
	if v.Type().IsPointer() && f.isThreadLocal(words[0]) {
		own := f.temporary(1)
		f.emit(bytecode.Instr{Op: bytecode.ThreadLocal, Size: f.numberThreadLocal(words[0]), A: own, Imm: words[0]})
		return own
	}
	return f.constant(words[0])
}

func (t *translator) isThreadLocal(address uint64) bool {
	start, _ := memory.Split(address)
	index, ok := memory.StaticIndex(start)
	if !ok || index >= len(t.Statics) {
		return false
	}
	v, ok := t.Statics[index].Global.(*ir.Variable)
	return ok && v.TLS != 0
}

// numberThreadLocal returns the index among the program's ThreadLocals of the variable that an address is in.
func (t *translator) numberThreadLocal(address uint64) uint8 {
	start, _ := memory.Split(address)
	if index := slices.Index(t.ThreadLocals, start); index >= 0 {
		return uint8(index)
	}
	if len(t.ThreadLocals) == bytecode.MostThreadLocals {
		return bytecode.MostThreadLocals
	}
	return uint8(appendTo(&t.ThreadLocals, start))
}

// constant returns the register that holds a word. It is shared, so nothing may write it.
func (f *function) constant(word uint64) reg {
	if _, known := f.constants[word]; !known {
		f.constants[word] = f.addToPool(word)
	}
	return f.constants[word]
}

// addToPool returns the first of some new registers, which start each call with some words.
func (f *function) addToPool(words ...uint64) reg {
	first := f.pool + uint32(len(f.result.Constants))
	f.result.Constants = append(f.result.Constants, words...)
	return first
}

// temporary returns registers that are free until the next IR instruction.
func (f *function) temporary(words uint32) reg {
	if words != 1 {
		return f.addToPool(make([]uint64, words)...)
	}
	if f.used == len(f.temporaries) {
		f.temporaries = append(f.temporaries, f.addToPool(0))
	}
	f.used++
	return f.temporaries[f.used-1]
}

// move copies some registers, which costs no step if they are already in place.
func (f *function) move(to, from reg, words uint32) {
	if to == from {
		return
	}
	for i := range words {
		f.emit(bytecode.Instr{Op: bytecode.Move, A: to + i, B: from + i})
	}
}

func (f *function) setConstant(to reg, word uint64) { f.move(to, f.constant(word), 1) }

// copied returns a temporary with the present value of some registers.
func (f *function) copied(from reg, words uint32) reg {
	temporary := f.temporary(words)
	f.move(temporary, from, words)
	return temporary
}

// An operand is a value in registers.
type operand struct {
	first reg
	words uint32
}

// single returns the operand that is one register, and typed one that has a type.
func single(r reg) operand { return operand{first: r, words: 1} }

func (f *function) typed(typ *ir.Type, first reg) operand {
	return operand{first: first, words: f.words(typ)}
}

func registers(operands ...operand) (all []reg) {
	for _, o := range operands {
		for i := range o.words {
			all = append(all, o.first+i)
		}
	}
	return all
}

// compute emits an operation that has no Op, as a call of a Go function.
func (f *function) compute(do arith.Func, result operand, operands ...operand) {
	computation := bytecode.Computation{Do: do, Args: registers(operands...), Results: int(result.words)}
	f.emit(bytecode.Instr{Op: bytecode.Compute, A: result.first, B: appendTo(&f.Computations, computation)})
}

// eachElement yields the register of each element of the present instruction's result, with those
// of the same element of each operand. A scalar is its own only element, and as an operand serves all.
func (f *function) eachElement(operands ...ir.Value) iter.Seq2[reg, []reg] {
	return func(yield func(to reg, x []reg) bool) {
		x := make([]reg, len(operands))
		strides := make([]uint32, len(operands))
		for i, v := range operands {
			x[i] = f.value(v)
			if v.Type().IsVector() {
				strides[i] = f.words(v.Type().Elem())
			}
		}
		typ := f.instr.Type()
		usedByOperands := f.used
		for element := range elementCount(typ) {
			f.used = usedByOperands // The last element's temporaries are free again.
			if !yield(f.home()+element*f.words(typ.Scalar()), x) {
				return
			}
			for i := range x {
				x[i] += strides[i]
			}
		}
	}
}

// producer returns the instruction that computes v if the present one may be fused with it, and else nil.
// There are four fusions, each of which saves a step:
//
//	a comparison, and a branch on it         Less t, x, y; IfNotEqual t, 0  →  IfLess x, y
//	a getelementptr, and an access to it     Lea t, p + 8; Load8 x, t       →  Load8 x, p + 8
//	a sext, and a getelementptr by it        SExt t, i; Lea q, p + t×4      →  Lea q, p + i×4
//	anything, and its store to a variable    Add t, x, y; Move v, t         →  Add v, x, y
//
// They are right because the producer is the last instruction emitted, so its operands still
// have their values; no jump lands between the two; and nothing else uses v, which is never set.
func (f *function) producer(v ir.Value) *bytecode.Instr {
	instr, isInstr := v.(*ir.Instr)
	last := len(f.Code) - 1
	if !isInstr || last < f.straightFrom {
		return nil
	}
	computesIt := f.Sites[last] == instr && f.Code[last].A == f.homes[instr.ID()]
	if !computesIt || f.words(v.Type()) != 1 || hasSeveralUses(v) {
		return nil
	}
	return &f.Code[last]
}

func hasSeveralUses(v ir.Value) bool {
	uses := 0
	for range v.Uses() {
		uses++
		if uses > 1 {
			return true
		}
	}
	return false
}

// retract removes and returns the last instruction emitted.
func (f *function) retract() bytecode.Instr {
	last := len(f.Code) - 1
	in := f.Code[last]
	f.Code, f.Sites = f.Code[:last], f.Sites[:last]
	return in
}
