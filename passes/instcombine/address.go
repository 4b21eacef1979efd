package instcombine

import (
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/analysis/subscript"
	"github.com/heddle-ir/heddle/core/ir"
)

func (c *combiner) indexType(address *ir.Type) *ir.Type {
	return ir.IntType(c.layout.IndexBits(address.AddrSpace()))
}

// address counts a constant offset in bytes, so that two of them can be added, and gives each other index the width of
// an address.
func (c *combiner) address(gep *ir.Instr) result {
	if !gep.Type().IsPointer() {
		return result{}
	}
	width := c.indexType(gep.Type())
	if offset, isConstant := pointer.Offset(c.layout, pointer.OperationOf(gep)); isConstant && width.Bits() <= 64 {
		return c.constantAddress(gep, offset)
	}
	indexed := ir.ArrayType(0, gep.ElemType) // The first index steps as if through an array.
	for n := 1; n < gep.NumOperands(); n++ {
		index := gep.Operand(n)
		if indexed.Kind() != ir.StructKind && index.Type() != width && !ir.IsConstant(index) {
			c.setOperand(gep, n, c.IntCast(index, width, true))
			return because(gep, "an index has the width of an address")
		}
		indexed = ir.IndexedType(indexed, index)
	}
	return result{}
}

// constantAddress makes a getelementptr of i8 of one with a constant offset, and joins it to another such under it.
func (c *combiner) constantAddress(gep *ir.Instr, offset int64) result {
	base := gep.Operand(0)
	flags := gep.Flags
	reason := "a constant offset is counted in bytes"
	inner := ir.MadeBy(base, ir.OpGetElementPtr)
	if inner != nil {
		if first, isConstant := pointer.Offset(c.layout, pointer.OperationOf(inner)); isConstant {
			base = inner.Operand(0)
			offset += first
			flags &= inner.Flags & ir.InBounds
			reason = "two constant offsets are one"
		}
	}
	if base == gep.Operand(0) && gep.ElemType == ir.I8 {
		return result{}
	}
	subscript.KeepUnchecked(gep)
	bytes := ir.Int(c.indexType(gep.Type()), offset)
	plain := c.GEP(ir.I8, base, bytes).With(flags)
	plain.Verbatim = gep.Verbatim // A run lets a pointer of the source step just before its array, and no other.
	return because(plain, reason)
}

// element returns the index of a getelementptr that moves within an object by whole elements, and their size.
func (c *combiner) element(v ir.Value) (base, index ir.Value, size uint64) {
	gep := ir.MadeBy(v, ir.OpGetElementPtr)
	if gep == nil || gep.NumOperands() != 2 || !gep.Flags.Has(ir.InBounds) || !gep.Type().IsPointer() ||
		pointer.IsScalable(gep.ElemType) || gep.Operand(1).Type() != c.indexType(gep.Type()) {
		return nil, nil, 0
	}
	return gep.Operand(0), gep.Operand(1), c.layout.Size(gep.ElemType)
}

// indicesInOneArray returns where two pointers lie in one array, and the size of an element, or else a size of 0.
func (c *combiner) indicesInOneArray(x, y ir.Value) (i, j ir.Value, size uint64) {
	left, i, size := c.element(x)
	right, j, otherSize := c.element(y)
	switch {
	case left == y:
		return i, ir.Zero(i.Type()), size
	case right == x:
		return ir.Zero(j.Type()), j, otherSize
	case left == right && size == otherSize:
		return i, j, size
	}
	return nil, nil, 0
}

// comparePointers turns &a[i] < &a[j] into i < j. Addresses are unsigned, and indices signed.
func (c *combiner) comparePointers(cmp *ir.Instr) result {
	if !cmp.Operand(0).Type().IsPointer() || isSigned(cmp.Pred) {
		return result{}
	}
	i, j, size := c.indicesInOneArray(cmp.Operand(0), cmp.Operand(1))
	if size == 0 {
		return result{}
	}
	return because(c.Cmp(asSigned(cmp.Pred), i, j), "pointers into one array are in the order of their indices")
}

// pointerDifference turns the distance in bytes from &a[j] to &a[i] into (i - j) * size.
func (c *combiner) pointerDifference(sub *ir.Instr) result {
	x, y := ir.MadeBy(sub.Operand(0), ir.OpPtrToInt), ir.MadeBy(sub.Operand(1), ir.OpPtrToInt)
	if x == nil || y == nil {
		return result{}
	}
	i, j, size := c.indicesInOneArray(x.Operand(0), y.Operand(0))
	if size == 0 || i.Type() != sub.Type() {
		return result{}
	}
	bytes := c.Binary(ir.OpMul, c.Binary(ir.OpSub, i, j), ir.Int(sub.Type(), int64(size)))
	if ir.IsZero(j) {
		bytes.Flags = ir.NoSignedWrap
	}
	return because(bytes, "pointers into one array differ as their indices do")
}

// cast joins two bitcasts, and lets a pointer and an integer convert at the pointer's own width.
func (c *combiner) cast(i *ir.Instr) result {
	const reason = "a pointer converts at its own width"
	from := i.Operand(0)
	switch inner := ir.MadeBy(from, ir.OpBitCast); {
	case i.Op == ir.OpBitCast && inner != nil && from.Type() != ir.X86AMX:
		return because(c.Cast(ir.OpBitCast, inner.Operand(0), i.Type()), "two bitcasts are one")
	case i.Op == ir.OpBitCast || i.Type().IsVector():
	case i.Op == ir.OpIntToPtr && c.layout.BitSize(from.Type()) != c.layout.BitSize(i.Type()):
		whole := ir.IntType(int(c.layout.BitSize(i.Type())))
		return because(c.Cast(ir.OpIntToPtr, c.IntCast(from, whole, false), i.Type()), reason)
	case i.Op == ir.OpPtrToInt && c.layout.BitSize(from.Type()) != c.layout.BitSize(i.Type()):
		whole := ir.IntType(int(c.layout.BitSize(from.Type())))
		return because(c.IntCast(c.Cast(ir.OpPtrToInt, from, whole), i.Type(), false), reason)
	}
	return result{}
}
