package translate

import (
	"math"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

func (f *function) alloca(instr *ir.Instr) {
	if f.variables[instr.ID()] != nil {
		return
	}
	if mark, isRenewed := f.stackMarks[instr]; isRenewed {
		f.emit(bytecode.Instr{Op: bytecode.StackSave, A: mark})
	}
	count := f.value(instr.Operand(0))
	size := f.layout.Size(instr.ElemType)
	f.allocate(instr, f.home(), count, size)
}

func (f *function) load(instr *ir.Instr) {
	switch v := f.variableOf(instr); {
	case v != nil:
		f.loadVariable(v)
	case instr.Ordering != ir.NotAtomic:
		f.atomic(instr)
	default:
		f.loadWords(f.home(), instr.Type(), f.pointer(instr))
	}
}

func (f *function) store(instr *ir.Instr) {
	switch v := f.variableOf(instr); {
	case v != nil:
		f.storeVariable(v, instr.Operand(0))
	case instr.Ordering != ir.NotAtomic:
		f.atomic(instr)
	default:
		value := f.value(instr.Operand(0))
		f.storeWords(value, instr.AccessType(), f.pointer(instr))
	}
}

// pointer returns the address of a load or store as a Lea that is not emitted.
// That is its getelementptr's, if the two can be fused.
func (f *function) pointer(access *ir.Instr) bytecode.Instr {
	if gep := f.folded(access.Address()); gep != nil {
		return f.onlyLea(gep)
	}
	if lea := f.producer(access.Address()); lea != nil && lea.Op == bytecode.Lea {
		return f.retract()
	}
	return f.at(f.value(access.Address()), 0)
}

// at returns the Lea for an offset from a register. Its index has the scale 0, so any register will do.
func (f *function) at(base reg, offset int32) bytecode.Instr {
	return bytecode.Instr{Op: bytecode.Lea, B: base, C: base, Imm: bytecode.Displacement(0, offset)}
}

// accessOps are the Ops that move 8 bytes, 4 bytes, and any other number.
type accessOps struct{ eight, four, other bytecode.Op }

var (
	loadOps  = accessOps{eight: bytecode.Load8, four: bytecode.Load4, other: bytecode.Load}
	storeOps = accessOps{eight: bytecode.Store8, four: bytecode.Store4, other: bytecode.Store}
)

// access returns the instruction that moves one word of the value at a Lea's address, to or from a register.
func (ops accessOps) access(r reg, word bytecode.Word, pointer bytecode.Instr) bytecode.Instr {
	in := pointer
	in.A = r
	in.Size = uint8(word.Size())
	in.Imm = bytecode.Displacement(pointer.Scale(), pointer.Offset()+int32(word.Offset))
	switch in.Size {
	case 8:
		in.Op = ops.eight
	case 4:
		in.Op = ops.four
	default:
		in.Op = ops.other
	}
	return in
}

func (f *function) loadWords(to reg, typ *ir.Type, pointer bytecode.Instr) {
	for i, word := range f.memoryShape(typ) {
		r := to + uint32(i)
		f.emit(loadOps.access(r, word, pointer))
		if word.Bits%8 != 0 { // A register has nothing above its value, as memory may.
			f.emit(bytecode.Instr{Op: bytecode.And, A: r, B: r, C: f.constant(arith.Mask(int(word.Bits)))})
		}
	}
}

func (f *function) storeWords(from reg, typ *ir.Type, pointer bytecode.Instr) {
	for i, word := range f.memoryShape(typ) {
		f.emit(storeOps.access(from+uint32(i), word, pointer))
	}
}

// A term is an index of a getelementptr that is not a plain number.
type term struct {
	index ir.Value
	scale int64
}

// offsets returns what a getelementptr adds to its base: a number, and each term's index times its scale.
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
			terms = append(terms, term{index: index, scale: int64(t.layout.Size(typ))})
		}
	}
	return offset, terms
}

// isNear reports whether a distance fits a Displacement, with room for a word's offset.
func isNear(distance int64) bool { return distance >= math.MinInt32/2 && distance <= math.MaxInt32/2 }

// elementPointer emits a Lea for each term of a getelementptr, the last of which adds the offset too.
// So &a[i][j].y, for rows of ten 8-byte structs, is
//
//	Lea p, a + i×80
//	Lea p, p + j×8 + 4
func (f *function) elementPointer(instr *ir.Instr) {
	if f.variableAt(instr) != nil {
		return // It points into a split.
	}
	offset, terms := f.offsets(instr, instr.ElemType)
	if len(terms) == 1 && f.narrowIndex(terms[0].index) != terms[0].index {
		lea := f.onlyLea(instr)
		lea.A = f.home()
		f.emit(lea)
		return
	}
	operands := []ir.Value{instr.Operand(0)}
	for _, term := range terms {
		operands = append(operands, term.index)
	}
	for to, x := range f.eachElement(operands...) {
		base, indices := x[0], x[1:]
		lea := f.at(base, 0)
		for i, term := range terms {
			if i > 0 {
				lea.A = to
				f.emit(lea)
				lea = f.at(to, 0)
			}
			f.scale(&lea, term, indices[i], len(terms) == 1)
		}
		f.checkSubscript(instr, lea)
		lea.A = to
		if isNear(offset) {
			lea.Imm = bytecode.Displacement(lea.Scale(), int32(offset))
			f.emit(lea)
		} else {
			f.emit(lea)
			f.binary(ir.OpAdd, ir.I64, to, to, f.constant(uint64(offset)))
		}
		f.guardBounds(instr, to, base)
	}
}

// scale gives a Lea its index. If that is its getelementptr's only term, it may be fused with its sign extension.
func (f *function) scale(lea *bytecode.Instr, t term, index reg, isOnly bool) {
	typ := t.index.Type().Scalar()
	if !isNear(t.scale) {
		product := f.temporary(1)
		f.resize(true, typ, ir.I64, product, index)
		f.binary(ir.OpMul, ir.I64, product, product, f.constant(uint64(t.scale)))
		*lea = indexed(lea.B, product, 64, 1)
		return
	}
	bits := min(f.bits(typ), 64)
	mayFuse := isOnly && !f.instr.Type().IsVector()
	if producer := f.producer(t.index); mayFuse && producer != nil && producer.Op == bytecode.SExt {
		extension := f.retract()
		index = extension.B
		bits = extension.Width()
	}
	*lea = indexed(lea.B, index, bits, int32(t.scale))
}

// indexed returns the Lea for a base plus a signed index of some bits times a scale.
func indexed(base, index reg, bits int, scale int32) bytecode.Instr {
	return bytecode.Instr{Op: bytecode.Lea, Spare: spare(bits), B: base, C: index, Imm: bytecode.Displacement(scale, 0)}
}

var tallies = []ir.RMWOp{ir.RMWAdd, ir.RMWSub, ir.RMWAnd, ir.RMWOr, ir.RMWXor, ir.RMWFAdd, ir.RMWFSub}

// atomic passes on only the operands. The machine reads the operation and its ordering from the IR.
func (f *function) atomic(instr *ir.Instr) {
	if instr.AccessType() == ir.IntType(128) {
		f.wideAtomic(instr)
		return
	}
	in := bytecode.Instr{Op: bytecode.Atomic, A: f.home()}
	if typ := instr.AccessType(); typ != nil {
		if f.words(typ) != 1 || instr.RMW.IsFloat() && !isNative(typ) {
			refuse("atomic operations on %s", typ)
		}
		in.Size = uint8(f.layout.StoreSize(typ))
		in.B = f.value(instr.Address())
	}
	switch instr.Op {
	case ir.OpStore:
		in.C = f.value(instr.Operand(0))
	case ir.OpAtomicRMW:
		in.C = f.value(instr.Operand(1))
		if instr.Ordering == ir.Monotonic && slices.Contains(tallies, instr.RMW) && in.Size%4 == 0 {
			in.Spare = bytecode.Tally
		}
	case ir.OpCmpXchg:
		in.C = f.value(instr.Operand(2))
		in.Imm = uint64(f.value(instr.Operand(1)))
	}
	f.emit(in)
}
