package alias

import (
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
)

// A Location is some bytes of memory.
type Location struct {
	Pointer ir.Value
	// Size is a number of bytes, Onwards or Anywhere.
	Size int64
	// Access, if it is not nil, is the instruction whose !tbaa, !alias.scope and !noalias hold for these bytes.
	Access *ir.Instr
}

// Untyped returns the location without the promises of its access. That is how to ask whether bytes have been
// overwritten where no access of their type follows, since a store may give memory a new type.
func (l Location) Untyped() Location {
	l.Access = nil
	return l
}

// The sizes that are not known.
const (
	Onwards  = -1 // any bytes from the pointer on
	Anywhere = -2 // any bytes of the pointer's object
)

// maxSize keeps the sum of an offset and a size from overflowing.
const maxSize = 1 << 48

// SizeOf returns how many bytes an access of a type touches, or Onwards.
func SizeOf(layout *ir.Layout, t *ir.Type) int64 {
	if pointer.IsScalable(t) || layout.StoreSize(t) > maxSize {
		return Onwards
	}
	return int64(layout.StoreSize(t))
}

// Of returns what a load, a store, a cmpxchg or an atomicrmw touches.
func Of(access *ir.Instr) Location {
	size := SizeOf(access.Func().Module().Layout(), access.AccessType())
	return Location{Pointer: access.Address(), Size: size, Access: access}
}

// OfArg returns what a call may touch through one of its arguments.
func OfArg(call *ir.Instr, n int) Location {
	location := Location{Pointer: call.Arg(n), Size: Anywhere, Access: call}
	if !effect.IsIntrinsic(call, "memcpy", "memmove", "memset") {
		return location
	}
	location.Size = Onwards
	length, isConstant := call.Arg(2).(ir.ConstInt)
	if isConstant && length.Uint64() <= maxSize && !effect.IsIntrinsic(call, "memset.pattern") {
		location.Size = int64(length.Uint64())
	}
	return location
}

// ObjectSize returns the size of a variable or of an allocation, if it is known.
func ObjectSize(layout *ir.Layout, object ir.Value) (size int64, isKnown bool) {
	size = Onwards
	switch object := object.(type) {
	case *ir.Variable:
		if !object.IsDeclaration() && !object.Linkage.IsInterposable() {
			size = arraySize(layout, object.ValueType, ir.Int(ir.I64, 1))
		}
	case *ir.Param:
		if attr, isCopy := object.Attrs().Get(ir.AttrByVal); isCopy {
			size = arraySize(layout, attr.Type, ir.Int(ir.I64, 1))
		}
	case *ir.Instr:
		if object.Op == ir.OpAlloca {
			size = arraySize(layout, object.ElemType, object.Operand(0))
		} else if object.Call != nil {
			size = allocatedSize(object)
		}
	}
	return size, size >= 0
}

func arraySize(layout *ir.Layout, elem *ir.Type, count ir.Value) int64 {
	if !layout.IsSized(elem) || pointer.IsScalable(elem) {
		return Onwards
	}
	return product(layout.Size(elem), count)
}

// product multiplies a size by a count. It gives Onwards unless the count is a constant and the result is modest.
func product(size uint64, count ir.Value) int64 {
	n, isConstant := count.(ir.ConstInt)
	if !isConstant || n.Type().Bits() > 64 || n.Uint64() > maxSize/max(size, 1) {
		return Onwards
	}
	return int64(size * n.Uint64())
}

// allocatedSize reads a call's allocsize. Its high half numbers the argument with the size, and its low half the one
// with the count, or is -1.
func allocatedSize(call *ir.Instr) int64 {
	attr, isDeclared := callAttr(call, ir.AttrAllocSize)
	if !isDeclared {
		return Onwards
	}
	size := product(1, call.Arg(int(attr.Int>>32)))
	if count := int32(attr.Int); count >= 0 && size >= 0 {
		return product(uint64(size), call.Arg(int(count)))
	}
	return size
}

// callAttr returns a function attribute of a call or of its callee.
func callAttr(call *ir.Instr, kind ir.AttrKind) (ir.Attr, bool) {
	attr, isFound := call.Call.Attrs.Fn.Get(kind)
	if f := call.CalledFunc(); !isFound && f != nil {
		return f.Attrs.Fn.Get(kind)
	}
	return attr, isFound
}

// The bits of allockind.
const (
	allocates     = 1 << 0
	frees         = 1 << 2
	uninitialized = 1 << 3
	zeroed        = 1 << 4
)

func allocKind(i *ir.Instr) uint64 {
	if i.Call == nil {
		return 0
	}
	attr, _ := callAttr(i, ir.AttrAllocKind)
	return attr.Int
}

// Initial returns what a load of a type gets from an object that i has just made, or nil if that is not known.
func Initial(i *ir.Instr, t *ir.Type) ir.Constant {
	switch kind := allocKind(i); {
	case i.Op == ir.OpAlloca, kind&allocates != 0 && kind&uninitialized != 0:
		return ir.Undef(t)
	case kind&allocates != 0 && kind&zeroed != 0 && t.Kind() != ir.TargetKind:
		return ir.Zero(t)
	}
	return nil
}

// Ended returns the pointer whose object i frees or ends the life of, or nil.
func Ended(i *ir.Instr) ir.Value {
	if effect.IsIntrinsic(i, "lifetime.end") {
		return i.Arg(0)
	}
	if allocKind(i)&frees == 0 {
		return nil
	}
	for n := range i.NumArgs() {
		if effect.ArgIs(i, n, ir.AttrAllocPtr) {
			return i.Arg(n)
		}
	}
	return nil
}
