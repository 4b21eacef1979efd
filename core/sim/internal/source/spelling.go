package source

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/heddle-ir/heddle/core/internal/dwarf"
	"github.com/heddle-ir/heddle/core/ir"
)

var (
	qualifiers = map[uint64]string{
		dwarf.TagConst: "const", dwarf.TagVolatile: "volatile",
		dwarf.TagRestrict: "restrict", dwarf.TagAtomic: "_Atomic",
	}
	keywords = map[uint64]string{
		dwarf.TagStruct: "struct", dwarf.TagClass: "class", dwarf.TagUnion: "union", dwarf.TagEnumeration: "enum",
	}
	indirections = map[uint64]string{dwarf.TagPointer: "*", dwarf.TagReference: "&", dwarf.TagRValueReference: "&&"}
	// respellings are for what a compiler does not call by its name in the source.
	respellings = map[string]string{"_Bool": "bool"}
)

// spelledNodes cuts short a type that is huge, or that holds itself.
const spelledNodes = 32

// String returns the type as C spells it, or "" without debug information.
func (t Type) String() string {
	switch {
	case t.node != nil:
		s := speller{left: spelledNodes}
		return s.spell(t.node, "")
	case t.Kind == Array:
		var lengths strings.Builder
		// Arrays that were made here, as by Shaped, may have elements with debug information.
		for t.Kind == Array && t.node == nil {
			lengths.WriteString(bracketed(t.Length))
			t = t.Elem()
		}
		if t.node != nil {
			s := speller{left: spelledNodes}
			return s.spell(t.node, lengths.String())
		}
	}
	return ""
}

// A speller spells one type, of which it may visit so many more nodes.
type speller struct{ left int }

// spell wraps the declarator that has been spelt so far in a type. C's declarators read from the
// inside out, so a pointer to an array of int grows as "*", "(*)[3]" and "int (*)[3]".
func (s *speller) spell(node *ir.MDNode, inner string) string {
	s.left--
	tag := node.IntField("tag")
	name := node.StringField("name")
	base := node.NodeField("baseType")
	switch {
	case node == nil:
		return spaced("void", inner)
	case s.left < 0:
		return spaced("...", inner)
	case node.Kind == "DISubroutineType":
		return s.function(node, bound(inner))
	case indirections[tag] != "":
		return s.spell(base, indirections[tag]+inner)
	case tag == dwarf.TagRestrict:
		return s.spell(base, inner)
	case qualifiers[tag] != "" && base.IntField("tag") == dwarf.TagPointer:
		return s.spell(base, spaced(qualifiers[tag], inner))
	case qualifiers[tag] != "":
		return qualifiers[tag] + " " + s.spell(base, inner)
	case tag == dwarf.TagArray:
		inner = bound(inner)
		for _, dimension := range elements(node) {
			inner += bracketed(lengthOf(dimension))
		}
		return s.spell(base, inner)
	case keywords[tag] != "":
		return spaced(keywords[tag]+" "+cmp.Or(name, "{...}"), inner)
	}
	return spaced(cmp.Or(respellings[name], name), inner)
}

// function is spell for a DISubroutineType. Its types start with the result, and a null one is void or "...".
func (s *speller) function(node *ir.MDNode, inner string) string {
	signature := node.NodeField("types")
	if signature == nil || len(signature.Operands) == 0 {
		return s.spell(nil, inner+"()")
	}
	var params []string
	for _, operand := range signature.Operands[1:] {
		param, _ := operand.(*ir.MDNode)
		if param == nil || s.left < 0 {
			params = append(params, "...")
			break
		}
		params = append(params, s.spell(param, ""))
	}
	result, _ := signature.Operands[0].(*ir.MDNode)
	return s.spell(result, inner+"("+cmp.Or(strings.Join(params, ", "), "void")+")")
}

// bound keeps a pointer's declarator together before a suffix.
func bound(inner string) string {
	if strings.HasPrefix(inner, "*") || strings.HasPrefix(inner, "&") {
		return "(" + inner + ")"
	}
	return inner
}

func bracketed(length uint64) string {
	if length == 0 {
		return "[]"
	}
	return fmt.Sprintf("[%d]", length)
}

// spaced joins two parts of a type, as in "int *" and "int[3]".
func spaced(left, right string) string {
	if right == "" || right[0] == '[' {
		return left + right
	}
	return left + " " + right
}
