package translate

import (
	"math"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

func (f *function) alloca(instr *ir.Instr) {
	if f.variables[instr.ID()] != nil {
		return
	}
	if place, isRenewed := f.places[instr]; isRenewed {
		f.emit(bytecode.Instr{Op: bytecode.StackSave, A: place})
	}
	count, size := f.value(instr.Operand(0)), f.layout.Size(instr.ElemType)
	f.emit(bytecode.Instr{Op: bytecode.Alloca, A: f.home(), B: count, Imm: size})
}

func (f *function) load(instr *ir.Instr) {
	if v := f.variableOf(instr); v != nil {
		f.loadVariable(v)
	} else if instr.Ordering != ir.NotAtomic {
		f.atomic(instr)
	} else {
		f.loadWords(f.home(), instr.Type(), f.pointer(instr))
	}
}

func (f *function) store(instr *ir.Instr) {
	if v := f.variableOf(instr); v != nil {
		f.storeVariable(v, instr.Operand(0))
	} else if instr.Ordering != ir.NotAtomic {
		f.atomic(instr)
	} else {
		f.storeWords(f.value(instr.Operand(0)), instr.AccessType(), f.pointer(instr))
	}
}

// pointer returns the address of a load or store as a Lea, which is that of
// its getelementptr if nothing else needs it.
func (f *function) pointer(access *ir.Instr) bytecode.Instr {
	if lea := f.producer(access.Address()); lea != nil && lea.Op == bytecode.Lea {
		return f.retract()
	}
	return f.at(f.value(access.Address()), 0)
}

// at returns the Lea for an offset from a register.
func (f *function) at(base reg, offset int32) bytecode.Instr {
	return bytecode.Instr{Op: bytecode.Lea, B: base, C: base, Imm: bytecode.Displacement(0, offset)}
}

// access returns the instruction that moves one word of a value, given the
// Ops for 8 bytes, for 4, and for any other size.
func access(ops [3]bytecode.Op, value reg, word bytecode.Word, in bytecode.Instr) bytecode.Instr {
	switch in.A, in.Size = value, uint8(word.Size()); in.Size {
	case 8:
		in.Op = ops[0]
	case 4:
		in.Op = ops[1]
	default:
		in.Op = ops[2]
	}
	in.Imm = bytecode.Displacement(in.Scale(), in.Offset()+int32(word.Offset))
	return in
}

func (f *function) loadWords(to reg, typ *ir.Type, pointer bytecode.Instr) {
	for i, word := range f.memoryShape(typ) {
		r := to + uint32(i)
		f.emit(access([3]bytecode.Op{bytecode.Load8, bytecode.Load4, bytecode.Load}, r, word, pointer))
		if word.Bits%8 != 0 {
			f.emit(bytecode.Instr{Op: bytecode.And, A: r, B: r, C: f.constant(arith.Mask(int(word.Bits)))})
		}
	}
}

func (f *function) storeWords(from reg, typ *ir.Type, pointer bytecode.Instr) {
	for i, word := range f.memoryShape(typ) {
		f.emit(access([3]bytecode.Op{bytecode.Store8, bytecode.Store4, bytecode.Store}, from+uint32(i), word, pointer))
	}
}

// A term is an index of a getelementptr that is not a plain number.
type term struct {
	index ir.Value
	scale int64
}

// offsets returns what a getelementptr adds to its base.
func (t *translator) offsets(gep ir.User, typ *ir.Type) (offset int64, terms []term) {
	for i := 1; i < gep.NumOperands(); i++ {
		index := gep.Operand(i)
		if i > 1 && typ.Kind() == ir.StructKind {
			field := t.evaluate(index)[0]
			offset += int64(t.memberOffset(typ, field))
			typ = typ.Member(field)
			continue
		}
		if i > 1 {
			typ = typ.Elem()
		}
		if fixed, ok := index.(ir.ConstInt); ok {
			offset += fixed.Int64() * int64(t.layout.Size(typ))
		} else {
			terms = append(terms, term{index, int64(t.layout.Size(typ))})
		}
	}
	return offset, terms
}

// isNear reports whether a distance fits a Displacement, with room for a word's offset.
func isNear(distance int64) bool { return distance >= math.MinInt32/2 && distance <= math.MaxInt32/2 }

func (f *function) elementPointer(instr *ir.Instr) {
	if f.variableAt(instr) != nil {
		return
	}
	offset, terms := f.offsets(instr, instr.ElemType)
	operands := []ir.Value{instr.Operand(0)}
	for _, term := range terms {
		operands = append(operands, term.index)
	}
	f.eachLane(operands...)(func(to reg, x []reg) {
		lea := f.at(x[0], 0)
		for i, term := range terms {
			if i > 0 {
				lea.A = to
				f.emit(lea)
				lea = f.at(to, 0)
			}
			f.scale(&lea, term, x[i+1], len(terms) == 1)
		}
		f.checkSubscript(instr, lea)
		lea.A = to
		if isNear(offset) {
			lea.Imm = bytecode.Displacement(lea.Scale(), int32(offset))
		}
		if f.emit(lea); !isNear(offset) {
			f.binary(ir.OpAdd, ir.I64, to, to, f.constant(uint64(offset)))
		}
		f.guardBounds(instr, to, x[0])
	})
}

// scale gives a Lea its index. The only index may take over its own sign extension.
func (f *function) scale(lea *bytecode.Instr, t term, index reg, only bool) {
	typ := t.index.Type().Scalar()
	lea.C, lea.Spare = index, uint8(64-min(f.bits(typ), 64))
	if !isNear(t.scale) {
		product := f.temporary(1)
		f.resize(true, typ, ir.I64, product, index)
		f.binary(ir.OpMul, ir.I64, product, product, f.constant(uint64(t.scale)))
		lea.C, lea.Spare, t.scale = product, 0, 1
	} else if extension := f.producer(t.index); only && extension != nil && extension.Op == bytecode.SExt && !f.instr.Type().IsVector() {
		lea.C, lea.Spare = extension.B, extension.Spare
		f.retract()
	}
	lea.Imm = bytecode.Displacement(int32(t.scale), 0)
}

func (f *function) atomic(instr *ir.Instr) {
	in := bytecode.Instr{Op: bytecode.Atomic, A: f.home()}
	if typ := instr.AccessType(); typ != nil {
		if f.words(typ) != 1 || instr.RMW.IsFloat() && !isNative(typ) {
			refuse("atomic operations on %s", typ)
		}
		in.Size, in.B = uint8(f.layout.StoreSize(typ)), f.value(instr.Address())
	}
	switch instr.Op {
	case ir.OpStore:
		in.C = f.value(instr.Operand(0))
	case ir.OpAtomicRMW:
		in.C = f.value(instr.Operand(1))
	case ir.OpCmpXchg:
		in.C, in.Imm = f.value(instr.Operand(2)), uint64(f.value(instr.Operand(1)))
	}
	f.emit(in)
}
