package source

import (
	"fmt"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// A TypeKind is a family of C types.
type TypeKind uint8

// The kinds of type.
const (
	Opaque TypeKind = iota
	Signed
	Unsigned
	Float
	Pointer
	Array
	Struct
)

// A Type is as much of a C type as it takes to name a part of a value, or to print it.
type Type struct {
	Kind TypeKind
	// Size is 0 if it is not known.
	Size uint64
	// Elem is for an array or a pointer, and Fields for a struct. They are
	// functions because types may refer to themselves.
	Elem   func() Type
	Fields func() []Field
}

// A Field is a member of a struct, other than a bit-field.
type Field struct {
	Name   string
	Offset uint64
	Type   Type
}

// ArrayOf returns an array of unknown length.
func ArrayOf(elem Type) Type { return Type{Kind: Array, Elem: func() Type { return elem }} }

// Path returns how C selects the scalar that has a byte of a value, as in
// "[3].x". It returns false if the sizes are not known.
func (t Type) Path(offset int64) (path string, ok bool) { return t.PathTo(offset, 0) }

// PathTo is Path for the outermost part that has at most size bytes.
func (t Type) PathTo(offset int64, size uint64) (path string, ok bool) {
	for range diag.MaxNesting {
		if t.Size != 0 && t.Size <= size {
			return path, true
		}
		switch t.Kind {
		case Array:
			if t = t.Elem(); t.Size == 0 {
				return "", false
			}
			within := (offset%int64(t.Size) + int64(t.Size)) % int64(t.Size)
			path, offset = fmt.Sprintf("%s[%d]", path, (offset-within)/int64(t.Size)), within
		case Struct:
			field, found := t.fieldAt(uint64(offset))
			if !found {
				return path, true
			}
			if t, offset = field.Type, offset-int64(field.Offset); field.Name != "" {
				path += "." + field.Name
			}
		default:
			return path, true
		}
	}
	return "", false
}

func (t Type) fieldAt(offset uint64) (Field, bool) {
	for _, field := range t.Fields() {
		if offset >= field.Offset && offset-field.Offset < field.Type.Size {
			return field, true
		}
	}
	return Field{}, false
}

// The DWARF numbers that types are told by.
const (
	tagArray     = 0x01
	tagClass     = 0x02
	tagMember    = 0x0d
	tagPointer   = 0x0f
	tagReference = 0x10
	tagStruct    = 0x13
	tagUnion     = 0x17

	flagBitField = 1 << 19
	flagStatic   = 1 << 12
)

var encodings = map[uint64]TypeKind{2: Unsigned, 4: Float, 5: Signed, 6: Signed, 7: Unsigned, 8: Unsigned}

func debugType(node *ir.MDNode) Type {
	// Typedefs, qualifiers and enumerations all stand for their base type.
	for depth := 0; node != nil && depth < diag.MaxNesting; depth, node = depth+1, node.NodeField("baseType") {
		size := node.IntField("size") / 8
		switch tag := node.IntField("tag"); {
		case node.Kind == "DIBasicType":
			return Type{Kind: encodings[node.IntField("encoding")], Size: size}
		case tag == tagPointer || tag == tagReference:
			return Type{Kind: Pointer, Size: size, Elem: func() Type { return debugType(node.NodeField("baseType")) }}
		case tag == tagArray:
			return debugArray(node)
		case tag == tagStruct || tag == tagUnion || tag == tagClass:
			return Type{Kind: Struct, Size: size, Fields: func() []Field { return debugFields(node) }}
		}
	}
	return Type{}
}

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

func debugArray(node *ir.MDNode) Type {
	var from func(dimensions []*ir.MDNode, size uint64) Type
	from = func(dimensions []*ir.MDNode, size uint64) Type {
		if len(dimensions) == 0 {
			return debugType(node.NodeField("baseType"))
		}
		return Type{Kind: Array, Size: size, Elem: func() Type { return from(dimensions[1:], size/max(dimensions[0].IntField("count"), 1)) }}
	}
	if dimensions := elements(node); len(dimensions) > 0 {
		return from(dimensions, node.IntField("size")/8)
	}
	return Type{}
}

func debugFields(node *ir.MDNode) (fields []Field) {
	for _, member := range elements(node) {
		if member.IntField("tag") == tagMember && member.IntField("flags")&(flagBitField|flagStatic) == 0 {
			fields = append(fields, Field{member.StringField("name"), member.IntField("offset") / 8, debugType(member.NodeField("baseType"))})
		}
	}
	return fields
}

// PlainType returns what an IR type says of the C type that it came from.
func PlainType(module *ir.Module, typ *ir.Type) Type {
	t := Type{Size: module.Layout().Size(typ)}
	switch typ.Kind() {
	case ir.IntKind:
		t.Kind = Signed
	case ir.FloatKind:
		t.Kind = Float
	case ir.PointerKind:
		t.Kind, t.Elem = Pointer, func() Type { return Type{} }
	case ir.ArrayKind, ir.VectorKind:
		t.Kind, t.Elem = Array, func() Type { return PlainType(module, typ.Elem()) }
	case ir.StructKind:
		t.Kind, t.Fields = Struct, func() []Field { return plainFields(module, typ) }
	}
	return t
}

// plainFields takes the name of a field from an instruction that selects it.
func plainFields(module *ir.Module, typ *ir.Type) []Field {
	fields := make([]Field, typ.Len())
	for i, field := range typ.Fields() {
		fields[i] = Field{fmt.Sprintf("field%d", i), module.Layout().FieldOffset(typ, i), PlainType(module, field)}
	}
	for _, f := range module.Funcs {
		for instr := range f.Instrs() {
			if instr.Op != ir.OpGetElementPtr || instr.ElemType != typ || instr.NumOperands() != 3 || instr.Name() == "" {
				continue
			}
			if index, ok := instr.Operand(2).(ir.ConstInt); ok {
				fields[index.Uint64()].Name, _, _ = strings.Cut(instr.Name(), ".")
			}
		}
	}
	return fields
}
