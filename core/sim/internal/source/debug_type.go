package source

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/internal/dwarf"
	"github.com/heddle-ir/heddle/core/ir"
)

// encodings has the type, but for its size, of each encoding of a DIBasicType.
var encodings = map[uint64]Type{
	dwarf.Boolean:      {Kind: Unsigned, Style: Bool},
	dwarf.ComplexFloat: {Kind: Struct, Style: Complex},
	dwarf.Float:        {Kind: Float},
	dwarf.Signed:       {Kind: Signed},
	dwarf.SignedChar:   {Kind: Signed, Style: Char},
	dwarf.Unsigned:     {Kind: Unsigned},
	dwarf.UnsignedChar: {Kind: Unsigned, Style: Char},
}

// libraryTypes are those whose bytes mean nothing to the user.
var libraryTypes = []string{
	"pthread_t", "pthread_mutex_t", "pthread_spinlock_t", "pthread_rwlock_t", "pthread_cond_t", "pthread_barrier_t",
	"pthread_attr_t", "pthread_mutexattr_t", "pthread_condattr_t", "sem_t", "thrd_t", "mtx_t", "cnd_t",
	"omp_lock_t", "omp_nest_lock_t", "atomic_flag", "FILE", "va_list", "jmp_buf",
}

// debugType reads a type of debug information.
func debugType(node *ir.MDNode) Type {
	// On the way through typedefs and qualifiers, a name may say more than the type that it stands for.
	bare := node
	library := ""
	isNumber := false // int8_t and uint8_t are characters only by accident.
	for range diag.MaxNesting {
		name := bare.StringField("name")
		if library == "" && slices.Contains(libraryTypes, name) {
			library = name
		}
		isNumber = isNumber || strings.HasSuffix(name, "int8_t")
		if tag := bare.IntField("tag"); tag != dwarf.TagTypedef && qualifiers[tag] == "" {
			break
		}
		bare = bare.NodeField("baseType")
	}
	t := bareType(bare)
	if isNumber && t.Style == Char {
		t.Style = Plain
	}
	t.Library = library
	t.node = node
	t.bare = bare
	return t
}

// bareType reads a type that is no typedef and has no qualifier.
func bareType(node *ir.MDNode) Type {
	if node != nil && node.Kind == "DIBasicType" {
		return basicType(node)
	}
	size := node.IntField("size") / 8
	switch node.IntField("tag") {
	case dwarf.TagPointer, dwarf.TagReference, dwarf.TagRValueReference:
		return Type{Kind: Pointer, Size: size, Elem: func() Type { return debugType(node.NodeField("baseType")) }}
	case dwarf.TagArray:
		if dimensions := elements(node); len(dimensions) > 0 {
			return debugArray(node.NodeField("baseType"), dimensions, size)
		}
	case dwarf.TagStruct, dwarf.TagClass:
		return Type{Kind: Struct, Size: size, Fields: func() []Field { return debugFields(node) }}
	case dwarf.TagUnion:
		return Type{Kind: Struct, Style: Union, Size: size, Fields: func() []Field { return debugFields(node) }}
	case dwarf.TagEnumeration:
		if encodings[node.NodeField("baseType").IntField("encoding")].Kind == Unsigned {
			return Type{Kind: Unsigned, Style: Enum, Size: size}
		}
		return Type{Kind: Signed, Style: Enum, Size: size}
	}
	return Type{}
}

func basicType(node *ir.MDNode) Type {
	t := encodings[node.IntField("encoding")]
	t.Size = node.IntField("size") / 8
	if t.Style == Complex {
		part := Type{Kind: Float, Size: t.Size / 2}
		t.Fields = func() []Field { return []Field{{Type: part}, {Offset: part.Size, Type: part}} }
	}
	return t
}

// elements returns the members, the dimensions or the enumerators of a DICompositeType.
func elements(node *ir.MDNode) (nodes []*ir.MDNode) {
	if list := node.NodeField("elements"); list != nil {
		for _, element := range list.Operands {
			if element, ok := element.(*ir.MDNode); ok {
				nodes = append(nodes, element)
			}
		}
	}
	return nodes
}

// lengthOf returns that of a DISubrange, or 0 if it is no constant.
func lengthOf(dimension *ir.MDNode) uint64 { return uint64(max(int64(dimension.IntField("count")), 0)) }

// debugArray reads an array of one or more dimensions. Its size is 0 if any of them varies.
func debugArray(base *ir.MDNode, dimensions []*ir.MDNode, size uint64) Type {
	length := lengthOf(dimensions[0])
	return Type{Kind: Array, Size: size, Length: length, Elem: func() Type {
		if len(dimensions) == 1 {
			return debugType(base)
		}
		rowSize := debugType(base).Size
		for _, dimension := range dimensions[1:] {
			rowSize *= lengthOf(dimension)
		}
		return debugArray(base, dimensions[1:], rowSize)
	}}
}

func debugFields(node *ir.MDNode) (fields []Field) {
	for _, member := range elements(node) {
		flags := member.IntField("flags")
		offset := member.IntField("offset") // It counts bits.
		if member.IntField("tag") != dwarf.TagMember || flags&dwarf.FlagStatic != 0 {
			continue
		}
		field := Field{Name: member.StringField("name"), Offset: offset / 8}
		field.Type = debugType(member.NodeField("baseType"))
		if flags&dwarf.FlagBitField != 0 {
			field.Shift = offset % 8
			field.Width = member.IntField("size")
		}
		fields = append(fields, field)
	}
	return fields
}

// Enumerator returns the name of a value of an Enum, or "".
func (t Type) Enumerator(value uint64) string {
	spare := 64 - 8*min(t.Size, 8) // Only the bits of the type's size are compared.
	for _, enumerator := range elements(t.bare) {
		constant := enumerator.IntField("value")
		if wide, ok := ir.ValueOf(enumerator.Field("value")).(ir.ConstInt); ok && t.Kind == Signed {
			constant = uint64(wide.Int64())
		}
		if constant<<spare == value<<spare {
			return enumerator.StringField("name")
		}
	}
	return ""
}
