package pointer

import (
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
)

// maxCasts ends a chain of casts, which in unreachable code may be a circle.
const maxCasts = 64

// StripCasts looks through whatever gives the same address again: casts,
// offsets of zero, and calls that return an argument.
func StripCasts(v ir.Value) ir.Value {
	for range maxCasts {
		var from ir.Value
		switch op := OperationOf(v); {
		case op.Op == ir.OpBitCast, op.Op == ir.OpAddrSpaceCast, op.Op == ir.OpGetElementPtr && HasZeroIndices(op):
			from = op.Operand(0)
		case op.Op.IsCall():
			from = effect.ReturnedArg(v.(*ir.Instr))
		}
		if from == nil || !from.Type().IsPointer() {
			break
		}
		v = from
	}
	return v
}

// HasZeroIndices reports whether every index of a getelementptr is zero.
func HasZeroIndices(gep ir.User) bool {
	for n := 1; n < gep.NumOperands(); n++ {
		if !ir.IsZero(gep.Operand(n)) {
			return false
		}
	}
	return true
}

// EachIndex visits the indices of a getelementptr. An index adds a number of
// bytes: once if it picks a field, and otherwise for each step that it counts.
// The number is a minimum if the type that the index steps over is scalable.
func EachIndex(layout *ir.Layout, gep Operation, visit func(index ir.Value, bytes uint64, isField, isScalable bool)) {
	outer := gep.ElemType
	for n := 1; n < gep.NumOperands(); n++ {
		index := gep.Operand(n)
		inner := outer // The first index steps over the whole type.
		if n > 1 {
			inner = ir.IndexedType(outer, index)
		}
		if n > 1 && outer.Kind() == ir.StructKind {
			visit(index, layout.FieldOffset(outer, fieldNumber(index)), true, IsScalable(outer))
		} else {
			visit(index, layout.Size(inner), false, IsScalable(inner))
		}
		outer = inner
	}
}

func fieldNumber(index ir.Value) int {
	if index.Type().IsVector() {
		index = ir.Element(index.(ir.Constant), 0)
	}
	return int(index.(ir.ConstInt).Uint64())
}

// IsScalable reports whether the size of a type depends on vscale.
func IsScalable(t *ir.Type) bool {
	for t.IsAggregate() && t.Len() > 0 {
		t = t.Member(0) // A struct that holds one scalable vector holds nothing else.
	}
	return t.IsScalable()
}

// Offset returns how many bytes a getelementptr adds, if that is constant.
func Offset(layout *ir.Layout, gep Operation) (offset int64, isConstant bool) {
	isConstant = gep.Type().IsPointer()
	EachIndex(layout, gep, func(index ir.Value, bytes uint64, isField, isScalable bool) {
		switch count, isLiteral := index.(ir.ConstInt); {
		case !isLiteral || isScalable && !ir.IsZero(count):
			isConstant = false
		case isField:
			offset += int64(bytes)
		default:
			offset += int64(bytes) * count.Int64()
		}
	})
	// The sum wraps around at the width of an index.
	spare := 64 - min(layout.IndexBits(gep.Type().AddrSpace()), 64)
	return offset << spare >> spare, isConstant
}

// Split returns the pointer that v is a constant number of bytes from, and that number.
func Split(layout *ir.Layout, v ir.Value) (base ir.Value, bytes int64) {
	for range maxSteps {
		gep := OperationOf(v)
		if gep.Op != ir.OpGetElementPtr {
			break
		}
		offset, isConstant := Offset(layout, gep)
		if !isConstant {
			break
		}
		v = gep.Operand(0)
		bytes += offset
	}
	return v, bytes
}
