package ir

import "github.com/heddle-ir/heddle/core/diag"

// A Point is a place in a block: before an instruction, or at the end if
// Before is nil.
type Point struct {
	Block  *Block
	Before *Instr
}

// AtEnd returns the point at the end of a block.
func AtEnd(b *Block) Point { return Point{Block: b} }

// Before returns the point just before an instruction.
func Before(i *Instr) Point { return Point{Block: i.block, Before: i} }

// After returns the point just after an instruction.
func After(i *Instr) Point { return Point{Block: i.block, Before: i.next} }

// A Builder makes instructions at a point, whose block must be in a function
// of a module. It folds nothing, and memory accesses get their ABI alignment.
// To add a name or flags to what it returns, see [Instr.Named] and [Instr.With]:
//
//	b := NewBuilder(AtEnd(block))
//	sum := b.Binary(OpAdd, x, y).With(NoSignedWrap).Named("sum") // %sum = add nsw i32 %x, %y
//	b.Ret(sum)                                                   // ret i32 %sum
//
// To go on in another place, set its Point.
type Builder struct {
	Point
	// Range is given to each new instruction.
	Range diag.Range
}

// NewBuilder returns a Builder that inserts at a point.
func NewBuilder(at Point) *Builder { return &Builder{Point: at} }

// Named names i, unless it has no result, and returns it.
func (i *Instr) Named(name string) *Instr {
	if i.typ != Void {
		i.name = name
	}
	return i
}

// With adds flags to i and returns it.
func (i *Instr) With(flags Flags) *Instr {
	i.Flags |= flags
	return i
}

// Func returns the function that b inserts in.
func (b *Builder) Func() *Function { return b.Block.fn }

// Module returns the module that b inserts in.
func (b *Builder) Module() *Module { return b.Block.fn.module }

// Insert puts an instruction at b's point and returns it.
func (b *Builder) Insert(i *Instr) *Instr {
	i.Range = i.Range.Or(b.Range)
	b.Block.Insert(i, b.Before)
	return i
}

func (b *Builder) make(op Opcode, result *Type, operands ...Value) *Instr {
	return b.Insert(NewInstr(op, result, operands...))
}

// Ret returns v from the function, or nothing if v is nil.
func (b *Builder) Ret(v Value) *Instr {
	if v == nil {
		return b.make(OpRet, Void)
	}
	return b.make(OpRet, Void, v)
}

// Br goes to a block.
func (b *Builder) Br(target *Block) *Instr { return b.make(OpBr, Void, target) }

// CondBr goes to one of two blocks.
func (b *Builder) CondBr(condition Value, then, otherwise *Block) *Instr {
	return b.make(OpBr, Void, condition, then, otherwise)
}

// Switch makes a switch without cases. Add each by AddOperands(value, target).
func (b *Builder) Switch(v Value, otherwise *Block) *Instr {
	return b.make(OpSwitch, Void, v, otherwise)
}

// Unreachable marks the end of a block that is never reached.
func (b *Builder) Unreachable() *Instr { return b.make(OpUnreachable, Void) }

// Unary makes an fneg or a freeze.
func (b *Builder) Unary(op Opcode, x Value) *Instr { return b.make(op, x.Type(), x) }

// Binary makes arithmetic or logic on two values of one type.
func (b *Builder) Binary(op Opcode, x, y Value) *Instr { return b.make(op, x.Type(), x, y) }

// Cast converts v to a type.
func (b *Builder) Cast(op Opcode, v Value, to *Type) *Instr { return b.make(op, to, v) }

// IntCast truncates or extends an integer to a type. It makes no instruction
// if v has that type already or is a [ConstInt].
func (b *Builder) IntCast(v Value, to *Type, signed bool) Value {
	c, isLiteral := v.(ConstInt)
	switch {
	case v.Type() == to:
		return v
	case isLiteral && signed:
		return BigInt(to, c.Signed())
	case isLiteral:
		return BigInt(to, c.Unsigned())
	case to.Bits() < v.Type().Bits():
		return b.Cast(OpTrunc, v, to)
	case signed:
		return b.Cast(OpSExt, v, to)
	}
	return b.Cast(OpZExt, v, to)
}

// Cmp makes an icmp or an fcmp, as the predicate decides.
func (b *Builder) Cmp(pred Predicate, x, y Value) *Instr {
	op := OpICmp
	if pred.IsFloat() {
		op = OpFCmp
	}
	i := b.make(op, x.Type().WithScalar(I1), x, y)
	i.Pred = pred
	return i
}

// Select picks one of two values.
func (b *Builder) Select(condition, then, otherwise Value) *Instr {
	return b.make(OpSelect, then.Type(), condition, then, otherwise)
}

// Phi makes a phi without entries. Add each by AddOperands(value, predecessor).
func (b *Builder) Phi(t *Type) *Instr { return b.make(OpPhi, t) }

// Alloca reserves stack space for count values of a type, or for one if count is nil.
func (b *Builder) Alloca(t *Type, count Value) *Instr {
	if count == nil {
		count = Int(I32, 1)
	}
	layout := b.Module().Layout()
	i := b.make(OpAlloca, PointerType(layout.AllocaAddrSpace), count)
	i.ElemType = t
	i.Align = layout.PreferredAlign(t)
	return i
}

// Load reads a value of a type.
func (b *Builder) Load(t *Type, address Value) *Instr {
	i := b.make(OpLoad, t, address)
	i.Align = b.Module().Layout().Align(t)
	return i
}

// Store writes a value.
func (b *Builder) Store(v, address Value) *Instr {
	i := b.make(OpStore, Void, v, address)
	i.Align = b.Module().Layout().Align(v.Type())
	return i
}

// NewGEP returns a getelementptr that is in no block yet. Its operands are
// the base and then the indices.
func NewGEP(elem *Type, operands ...Value) *Instr {
	i := NewInstr(OpGetElementPtr, gepResult(operands), operands...)
	i.ElemType = elem
	return i
}

// GEP makes a getelementptr, which computes an address and reads no memory. The first index steps over whole
// values of type elem from base, and each further one selects a field or an element.
func (b *Builder) GEP(elem *Type, base Value, indices ...Value) *Instr {
	return b.Insert(NewGEP(elem, append([]Value{base}, indices...)...))
}

// FieldAddress computes the address of a field of the struct at base.
func (b *Builder) FieldAddress(t *Type, base Value, field int) *Instr {
	return b.GEP(t, base, Int(I32, 0), Int(I32, int64(field))).With(InBounds)
}

// Fence orders the accesses around it.
func (b *Builder) Fence(ordering Ordering) *Instr {
	i := b.make(OpFence, Void)
	i.Ordering = ordering
	return i
}

// AtomicRMW updates memory with v and gives the old value.
func (b *Builder) AtomicRMW(op RMWOp, address, v Value, ordering Ordering) *Instr {
	i := b.make(OpAtomicRMW, v.Type(), address, v)
	i.RMW = op
	i.Ordering = ordering
	i.Align = b.Module().Layout().StoreSize(v.Type())
	return i
}

// CmpXchg stores desired if memory holds expected, and gives the old value and whether it did.
func (b *Builder) CmpXchg(address, expected, desired Value, success, failure Ordering) *Instr {
	i := b.make(OpCmpXchg, StructType(expected.Type(), I1), address, expected, desired)
	i.Ordering = success
	i.FailureOrdering = failure
	i.Align = b.Module().Layout().StoreSize(expected.Type())
	return i
}

// Call calls a function, with its calling convention.
func (b *Builder) Call(f *Function, args ...Value) *Instr {
	i := b.CallPointer(f.ValueType, f, args...)
	i.Call.Conv = f.Conv
	return i
}

// CallPointer calls any callee as a function of a type.
func (b *Builder) CallPointer(funcType *Type, callee Value, args ...Value) *Instr {
	i := b.make(OpCall, funcType.Result(), append([]Value{callee}, args...)...)
	i.ElemType = funcType
	return i
}

// ExtractValue reads a member of a struct or array.
func (b *Builder) ExtractValue(aggregate Value, indices ...uint32) *Instr {
	t := aggregate.Type()
	for _, index := range indices {
		t = t.Member(uint64(index))
	}
	i := b.make(OpExtractValue, t, aggregate)
	i.Indices = indices
	return i
}

// InsertValue gives a struct or array with one member replaced.
func (b *Builder) InsertValue(aggregate, member Value, indices ...uint32) *Instr {
	i := b.make(OpInsertValue, aggregate.Type(), aggregate, member)
	i.Indices = indices
	return i
}

// ExtractElement reads a lane of a vector.
func (b *Builder) ExtractElement(vector, index Value) *Instr {
	return b.make(OpExtractElement, vector.Type().Elem(), vector, index)
}

// InsertElement gives a vector with one lane replaced.
func (b *Builder) InsertElement(vector, lane, index Value) *Instr {
	return b.make(OpInsertElement, vector.Type(), vector, lane, index)
}

// ShuffleVector picks lanes from two vectors by a mask.
func (b *Builder) ShuffleVector(x, y Value, mask Constant) *Instr {
	return b.make(OpShuffleVector, mask.Type().WithScalar(x.Type().Elem()), x, y, mask)
}
