// Package debuginfo describes the specialised metadata nodes, such as
// DILocation: their fields, and how each is read, written and numbered.
//
// The kinds of node are listed in nodes.txt, and the parser, the printer and the verifier all work from their
// schemas. The words for numbers are in dwarf.go and words.go.
package debuginfo

import (
	"iter"
	"maps"
	"math"

	"github.com/heddle-ir/heddle/core/internal/spell"
)

// A Form says what a field holds. Zero, false, "" and null are all held as nil.
type Form uint8

// The forms, each with the metadata that holds it.
const (
	// Node is any metadata.
	Node Form = iota
	// String is an MDString.
	String
	// Unsigned is an MDInt of at most Max.
	Unsigned
	// Signed is an MDInt in two's complement.
	Signed
	// Bool is MDInt(1).
	Bool
	// Enum is an MDInt, written as one of Words or as a number of at most Max.
	Enum
	// Flags is an MDInt, written as Words joined by "|".
	Flags
	// Size is an MDInt, or any other metadata.
	Size
	// Bound is an i64 constant, written as a bare number, or any other
	// metadata. Unlike a Size, it tells zero from absent.
	Bound
	// ExprBound is a DIExpression, written as a bare number if it is
	// DW_OP_consts and that number, or any other metadata.
	ExprBound
	// Wide is an integer constant of any width, written as a bare number.
	Wide
	// List is a tuple that is written in place, as {a, b}, and has no number.
	List
)

// Traits are the rules that set a field apart from others of its form.
type Traits uint8

// The traits.
const (
	// Required fields must be written.
	Required Traits = 1 << iota
	// NonNull fields cannot be null or, if strings, empty.
	NonNull
	// Always marks a field that is printed even when it has its default.
	Always
	// Conditional marks a field whose printing depends on another field.
	Conditional
	// KeepsEmpty marks a string that tells "" from absent.
	KeepsEmpty
)

// Absent is the default of a number whose zero is printed.
const Absent = math.MaxUint64

// A Field is one field of a kind of node.
type Field struct {
	Name   string
	Form   Form
	Traits Traits
	// Max is the largest number that may be written.
	Max   uint64
	Words spell.Vocabulary
	// Default is the value of a field that is not written. A field that has
	// its default is not printed.
	Default uint64
}

// A Schema describes one kind of node.
type Schema struct {
	Name string
	// Fields are in the order in which they are printed, which is that of the
	// node's operands. DIExpression and DIArgList have none: they are lists.
	Fields []Field
	// Numbering lists, by index, the fields that can hold nodes, in the order
	// in which LLVM gives numbers to those nodes.
	Numbering []int

	indices map[string]int
}

// Lookup returns the schema of a kind of node, or nil.
func Lookup(kind string) *Schema { return byName()[kind] }

// Kinds yields the name of each kind of node, in no particular order.
func Kinds() iter.Seq[string] { return maps.Keys(byName()) }

// Index returns the position of a field, or -1 if there is none or s is nil.
func (s *Schema) Index(name string) int {
	if s != nil {
		if i, ok := s.indices[name]; ok {
			return i
		}
	}
	return -1
}

// FieldNames yields the name of each field, in no particular order.
func (s *Schema) FieldNames() iter.Seq[string] { return maps.Keys(s.indices) }
