package ir

import (
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
)

// A TypeKind tells the families of types apart.
type TypeKind uint8

// The kinds of type.
const (
	VoidKind TypeKind = iota
	LabelKind
	MetadataKind
	TokenKind
	AMXKind
	FloatKind
	IntKind
	PointerKind
	VectorKind
	ArrayKind
	StructKind
	FuncKind
	TargetKind
)

// MaxIntBits is the width of the widest integer type.
const MaxIntBits = 1 << 23

// A Type is an LLVM type. Equal types are the same pointer, except that each
// call of [NewStruct] makes a type of its own.
type Type struct {
	kind    TypeKind
	flags   typeFlags
	id      uint64  // stands for this type in the keys of the types made from it
	size    uint64  // bits, address space or length
	name    string  // a keyword, or the name of a struct or target type
	elem    *Type   // the element or result
	members []*Type // fields, parameters, or a target type's type parameters
	ints    []uint32
	defined diag.Range
}

type typeFlags uint8

const (
	scalable typeFlags = 1 << iota
	packed
	variadic
	identified
	opaque
)

// The types that need no constructor.
var (
	Void         = keywordType(VoidKind, "void", 0)
	Label        = keywordType(LabelKind, "label", 0)
	MetadataType = keywordType(MetadataKind, "metadata", 0)
	Token        = keywordType(TokenKind, "token", 0)
	X86AMX       = keywordType(AMXKind, "x86_amx", 8192)
	Half         = keywordType(FloatKind, "half", 16)
	BFloat       = keywordType(FloatKind, "bfloat", 16)
	Float        = keywordType(FloatKind, "float", 32)
	Double       = keywordType(FloatKind, "double", 64)
	X86FP80      = keywordType(FloatKind, "x86_fp80", 80)
	FP128        = keywordType(FloatKind, "fp128", 128)
	PPCFP128     = keywordType(FloatKind, "ppc_fp128", 128)

	I1   = internInt(1)
	I8   = internInt(8)
	I16  = internInt(16)
	I32  = internInt(32)
	I64  = internInt(64)
	I128 = internInt(128)
	Ptr  = PointerType(0)
)

func keywordType(kind TypeKind, name string, bits uint64) *Type {
	return intern(Type{kind: kind, name: name, size: bits})
}

// IntType returns the integer type of a width.
func IntType(bits int) *Type {
	switch bits { // Passes ask for these all the time.
	case 32:
		return I32
	case 64:
		return I64
	}
	return internInt(bits)
}

func internInt(bits int) *Type { return intern(Type{kind: IntKind, size: uint64(bits)}) }

// PointerType returns the pointer type of an address space.
func PointerType(addrSpace int) *Type {
	return intern(Type{kind: PointerKind, size: uint64(addrSpace)})
}

// ArrayType returns [length x elem].
func ArrayType(length uint64, elem *Type) *Type {
	return intern(Type{kind: ArrayKind, size: length, elem: elem})
}

// VectorType returns <lanes x elem>.
func VectorType(lanes uint64, elem *Type) *Type {
	return intern(Type{kind: VectorKind, size: lanes, elem: elem})
}

// ScalableVectorType returns <vscale x lanes x elem>.
func ScalableVectorType(lanes uint64, elem *Type) *Type {
	return intern(Type{kind: VectorKind, flags: scalable, size: lanes, elem: elem})
}

// StructType returns the literal struct { fields }.
func StructType(fields ...*Type) *Type { return intern(Type{kind: StructKind, members: fields}) }

// PackedStructType returns the literal struct <{ fields }>.
func PackedStructType(fields ...*Type) *Type {
	return intern(Type{kind: StructKind, flags: packed, members: fields})
}

// FuncType returns result (params).
func FuncType(result *Type, params ...*Type) *Type {
	return intern(Type{kind: FuncKind, elem: result, members: params})
}

// VariadicFuncType returns result (params, ...).
func VariadicFuncType(result *Type, params ...*Type) *Type {
	return intern(Type{kind: FuncKind, flags: variadic, elem: result, members: params})
}

// TargetType returns target("name", types, ints).
func TargetType(name string, types []*Type, ints []uint32) *Type {
	return intern(Type{kind: TargetKind, name: name, members: types, ints: ints})
}

// NewStruct returns a new identified struct, which is opaque until
// [Type.SetBody]. The printer numbers it if the name is empty, and adds a
// suffix if another struct of the module has the same name.
func NewStruct(name string) *Type {
	return &Type{kind: StructKind, flags: identified | opaque, name: name, id: lastTypeID.Add(1)}
}

// SetBody gives an identified struct its fields.
func (t *Type) SetBody(isPacked bool, fields ...*Type) {
	t.mustBeIdentified()
	t.flags = identified
	t.members = slices.Clone(fields)
	if isPacked {
		t.flags |= packed
	}
}

// SetName renames an identified struct.
func (t *Type) SetName(name string) {
	t.mustBeIdentified()
	t.name = name
}

// SetRange records where an identified struct is defined.
func (t *Type) SetRange(at diag.Range) {
	t.mustBeIdentified()
	t.defined = at
}

func (t *Type) mustBeIdentified() {
	if !t.IsIdentified() {
		panic("ir: " + t.String() + " is not an identified struct")
	}
}

// Range returns where an identified struct is defined.
func (t *Type) Range() diag.Range { return t.defined }

// Kind returns the family that t belongs to.
func (t *Type) Kind() TypeKind { return t.kind }

// Name returns the name of an identified struct or a target type.
func (t *Type) Name() string { return t.name }

// Bits returns the width of an integer, a float or a vector of them (at a
// vscale of 1), and otherwise 0. A [Layout] knows the size of other types.
func (t *Type) Bits() int {
	switch t.kind {
	case IntKind, FloatKind, AMXKind:
		return int(t.size)
	case VectorKind:
		return int(t.size) * t.elem.Bits()
	}
	return 0
}

// AddrSpace returns the address space of a pointer or a vector of pointers.
func (t *Type) AddrSpace() int { return int(t.Scalar().size) }

// Len returns the number of elements of an array or vector, or of fields of a struct.
func (t *Type) Len() uint64 {
	if t.kind == StructKind {
		return uint64(len(t.members))
	}
	return t.size
}

// Elem returns the element type of an array or vector.
func (t *Type) Elem() *Type { return t.elem }

// Fields returns the fields of a struct. The caller must not change them.
func (t *Type) Fields() []*Type { return t.members }

// Member returns the type of field or element i of a struct, array or vector,
// or nil if there is none.
func (t *Type) Member(i uint64) *Type {
	switch {
	case !t.IsAggregate() && !t.IsVector() || i >= t.Len():
		return nil
	case t.kind == StructKind:
		return t.members[i]
	}
	return t.elem
}

// Result returns the result of a function type.
func (t *Type) Result() *Type { return t.elem }

// Params returns the type parameters of a function or target type. The caller
// must not change them.
func (t *Type) Params() []*Type { return t.members }

// IntParams returns the integer parameters of a target type.
func (t *Type) IntParams() []uint32 { return t.ints }

// Scalar returns the element type of a vector, and any other type itself.
func (t *Type) Scalar() *Type {
	if t.kind == VectorKind {
		return t.elem
	}
	return t
}

// WithScalar returns scalar, in a vector of the same shape if t is a vector.
func (t *Type) WithScalar(scalar *Type) *Type {
	if t.kind != VectorKind {
		return scalar
	}
	return intern(Type{kind: VectorKind, flags: t.flags, size: t.size, elem: scalar})
}

// Map returns t with f applied to each type that it is directly made of. An
// identified struct is returned as it is.
func (t *Type) Map(f func(*Type) *Type) *Type {
	if t.IsIdentified() || t.elem == nil && len(t.members) == 0 {
		return t
	}
	mapped := *t
	if t.elem != nil {
		mapped.elem = f(t.elem)
	}
	mapped.members = make([]*Type, len(t.members))
	for i, member := range t.members {
		mapped.members[i] = f(member)
	}
	return intern(mapped)
}

// IsInt reports whether t is an integer type.
func (t *Type) IsInt() bool { return t.kind == IntKind }

// IsFloat reports whether t is a floating-point type of any width.
func (t *Type) IsFloat() bool { return t.kind == FloatKind }

// IsPointer reports whether t is a pointer type.
func (t *Type) IsPointer() bool { return t.kind == PointerKind }

// IsVector reports whether t is a fixed or scalable vector.
func (t *Type) IsVector() bool { return t.kind == VectorKind }

// IsAggregate reports whether t is an array or a struct.
func (t *Type) IsAggregate() bool { return t.kind == ArrayKind || t.kind == StructKind }

// IsScalable reports whether t is a scalable vector.
func (t *Type) IsScalable() bool { return t.flags&scalable != 0 }

// IsPacked reports whether t is a struct without padding.
func (t *Type) IsPacked() bool { return t.flags&packed != 0 }

// IsVariadic reports whether t is a function type that ends in "...".
func (t *Type) IsVariadic() bool { return t.flags&variadic != 0 }

// IsIdentified reports whether t came from [NewStruct].
func (t *Type) IsIdentified() bool { return t.flags&identified != 0 }

// IsOpaque reports whether t is an identified struct without a body.
func (t *Type) IsOpaque() bool { return t.flags&opaque != 0 }
