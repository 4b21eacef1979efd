package translate

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// add appends to a table, and returns the index.
func add[T any](table *[]T, item T) uint32 {
	*table = append(*table, item)
	return uint32(len(*table) - 1)
}

// here returns the site of the next instruction.
func (t *translator) here() uint32 { return uint32(len(t.Code)) }

func (f *function) emit(in bytecode.Instr) uint32 {
	f.Sites = append(f.Sites, f.instr)
	return add(&f.Code, in)
}

// home returns where the result of the present instruction goes.
func (f *function) home() reg { return f.homes[f.instr.ID()] }

// value returns the first register of an operand.
func (f *function) value(v ir.Value) reg {
	f.shape(v.Type())
	switch v := v.(type) {
	case *ir.Instr:
		return f.homes[v.ID()]
	case *ir.Param:
		return f.homes[v.Index()]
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
		f.emit(bytecode.Instr{Op: bytecode.ThreadLocal, A: own, Imm: words[0]})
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

func (f *function) constant(word uint64) reg {
	if _, known := f.constants[word]; !known {
		f.constants[word] = f.addToPool(word)
	}
	return f.constants[word]
}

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

func (f *function) move(to, from reg, words uint32) {
	for i := range words {
		if to != from {
			f.emit(bytecode.Instr{Op: bytecode.Move, A: to + i, B: from + i})
		}
	}
}

// An operand is a value in registers.
type operand struct {
	first reg
	words uint32
}

func registers(operands ...operand) (all []reg) {
	for _, o := range operands {
		for i := range o.words {
			all = append(all, o.first+i)
		}
	}
	return all
}

func (f *function) compute(do arith.Func, result operand, operands ...operand) {
	computation := bytecode.Computation{Do: do, Args: registers(operands...), Results: int(result.words)}
	f.emit(bytecode.Instr{Op: bytecode.Compute, A: result.first, B: add(&f.Computations, computation)})
}

// eachLane returns a loop over the lanes of the present instruction's result,
// with the same lane of each operand. A scalar operand serves every lane.
func (f *function) eachLane(operands ...ir.Value) func(body func(to reg, x []reg)) {
	x, strides := make([]reg, len(operands)), make([]uint32, len(operands))
	for i, v := range operands {
		if x[i] = f.value(v); v.Type().IsVector() {
			strides[i] = f.words(v.Type().Elem())
		}
	}
	return func(body func(to reg, x []reg)) {
		typ, used := f.instr.Type(), f.used
		for lane := range lanes(typ) {
			f.used = used
			body(f.home()+lane*f.words(typ.Scalar()), x)
			for i := range x {
				x[i] += strides[i]
			}
		}
	}
}

// producer returns the last instruction emitted if it computes v and only the
// present instruction uses v, so that the two can be fused. Otherwise it is nil.
func (f *function) producer(v ir.Value) *bytecode.Instr {
	instr, ok := v.(*ir.Instr)
	last := len(f.Code) - 1
	if !ok || last < f.straight || f.Sites[last] != instr || f.Code[last].A != f.homes[instr.ID()] || f.words(v.Type()) != 1 {
		return nil
	}
	uses := 0
	for range v.Uses() {
		if uses++; uses > 1 {
			return nil
		}
	}
	return &f.Code[last]
}

// retract removes and returns the last instruction emitted.
func (f *function) retract() bytecode.Instr {
	last := len(f.Code) - 1
	in := f.Code[last]
	f.Code, f.Sites = f.Code[:last], f.Sites[:last]
	return in
}
