package ir

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/internal/debuginfo"
)

// Metadata is an *[MDNode], an [MDString], an *[MDValue], an [MDInt], or nil for null.
type Metadata interface{ isMetadata() }

// An MDString is !"text", or a string field of a specialised node.
type MDString string

// An MDInt is a number, an enumerator, flags or a truth value in a specialised
// node. A signed field holds it in two's complement.
type MDInt uint64

// An MDValue is a value used as metadata. It follows [ReplaceAllUses].
type MDValue struct{ use Use }

// NewMDValue returns v as metadata.
func NewMDValue(v Value) *MDValue {
	md := &MDValue{}
	md.use.Set(v)
	return md
}

// Value returns the value, or nil if it was a global that has been erased.
func (md *MDValue) Value() Value { return md.use.value }

// SetValue makes md refer to another value.
func (md *MDValue) SetValue(v Value) { md.use.Set(v) }

// InMetadata returns each [MDValue] that refers to i.
func (i *Instr) InMetadata() []*MDValue {
	var found []*MDValue
	for use := i.firstInMetadata; use != nil; use = use.next {
		// A use without an owner is the one field of an MDValue.
		found = append(found, (*MDValue)(unsafe.Pointer(use)))
	}
	return found
}

// An MDNode is a tuple, !{...}, or a specialised node such as !DILocation(...).
//
// Two nodes that are not distinct stand for the same thing if their operands
// do; a [Uniquer] makes them one pointer.
type MDNode struct {
	// Kind is the name of a specialised node, such as "DILocation", or "" for a tuple.
	Kind     string
	Distinct bool
	// Operands holds the elements of a tuple, a DIExpression or a DIArgList.
	// Any other node has one for each of its fields: see [MDNode.Field].
	Operands []Metadata
	Range    diag.Range
}

func (MDString) isMetadata() {}
func (MDInt) isMetadata()    {}
func (*MDValue) isMetadata() {}
func (*MDNode) isMetadata()  {}

// Tuple returns !{operands}.
func Tuple(operands ...Metadata) *MDNode { return &MDNode{Operands: operands} }

// NewDebugNode returns a specialised node whose fields have their defaults, or
// nil if there is no such kind.
func NewDebugNode(kind string) *MDNode {
	schema := debuginfo.Lookup(kind)
	if schema == nil {
		return nil
	}
	n := &MDNode{Kind: schema.Name, Operands: make([]Metadata, len(schema.Fields))}
	for i := range schema.Fields {
		if initial := schema.Fields[i].Default; initial != 0 {
			n.Operands[i] = MDInt(initial)
		}
	}
	return n
}

// Field returns a field of a specialised node by its name in the text: "line" for !DILocation(line: 3). It
// returns nil if the field is null, zero, false or empty, if the kind has no such field, or if n is nil.
func (n *MDNode) Field(name string) Metadata {
	if n == nil {
		return nil
	}
	if i := debuginfo.Lookup(n.Kind).Index(name); i >= 0 {
		return n.Operands[i]
	}
	return nil
}

// SetField changes a field that the node's kind has.
func (n *MDNode) SetField(name string, value Metadata) {
	// Each of these is stored as nil, so that nodes that print alike have equal operands.
	if value == MDInt(0) || value == MDString("") || value == (*MDNode)(nil) {
		value = nil
	}
	n.Operands[debuginfo.Lookup(n.Kind).Index(name)] = value
}

// NodeField returns a field that is a node, or nil.
func (n *MDNode) NodeField(name string) *MDNode {
	node, _ := n.Field(name).(*MDNode)
	return node
}

// StringField returns a field that is a string, or "".
func (n *MDNode) StringField(name string) string {
	text, _ := n.Field(name).(MDString)
	return string(text)
}

// IntField returns a field that is a number or an integer constant, or 0.
func (n *MDNode) IntField(name string) uint64 {
	field := n.Field(name)
	if c, ok := ValueOf(field).(ConstInt); ok {
		return c.Uint64()
	}
	number, _ := field.(MDInt)
	return uint64(number)
}

// Operations yields each operation of a DIExpression with its arguments.
func (n *MDNode) Operations() iter.Seq2[uint64, []uint64] {
	return debuginfo.ExpressionOf[MDInt](n.Operands).Operations()
}

// ValueOf returns the value that md wraps, or nil if it is other metadata.
func ValueOf(md Metadata) Value {
	if wrapped, ok := md.(*MDValue); ok {
		return wrapped.Value()
	}
	return nil
}

// A MetadataArg is metadata used as a value, which only a call of an intrinsic may do.
type MetadataArg struct {
	literal
	Metadata Metadata
}

// AsArg returns md as a value.
func AsArg(md Metadata) MetadataArg {
	return MetadataArg{literal: literal{typ: MetadataType}, Metadata: md}
}

// NamedMetadata is !name = !{nodes}.
type NamedMetadata struct {
	Name  string
	Nodes []*MDNode
	Range diag.Range
}

// An Attachment is metadata on an instruction or a global, such as !dbg or !tbaa.
type Attachment struct {
	Kind string
	Node *MDNode
}

// Attachments are in no particular order. Only a global may have a kind twice.
type Attachments []Attachment

// Get returns the first node of a kind, or nil.
func (a Attachments) Get(kind string) *MDNode {
	for _, attachment := range a {
		if attachment.Kind == kind {
			return attachment.Node
		}
	}
	return nil
}

// Set replaces the nodes of a kind, or removes them if node is nil.
func (a *Attachments) Set(kind string, node *MDNode) {
	*a = slices.DeleteFunc(*a, func(attachment Attachment) bool { return attachment.Kind == kind })
	if node != nil {
		*a = append(*a, Attachment{Kind: kind, Node: node})
	}
}

// A RecordKind tells debug records apart.
type RecordKind uint8

// The kinds of record, each with its arguments.
const (
	RecordValue        RecordKind = iota // value, variable, expression, location
	RecordDeclare                        // address, variable, expression, location
	RecordDeclareValue                   // value, variable, expression, location
	RecordAssign                         // value, variable, expression, ID, address, its expression, location
	RecordLabel                          // label, location
)

// String returns the record's keyword, without its "#".
func (k RecordKind) String() string {
	return keyword([]string{"dbg_value", "dbg_declare", "dbg_declare_value", "dbg_assign", "dbg_label"}, k)
}

// NumArgs returns how many arguments a record of this kind has.
func (k RecordKind) NumArgs() int { return [...]int{4, 4, 4, 7, 2}[k] }

// A DebugRecord is a line such as #dbg_declare(...).
type DebugRecord struct {
	Kind  RecordKind
	Args  []Metadata
	Range diag.Range
}
