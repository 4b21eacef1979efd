package parser

import (
	"math"
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/internal/debuginfo"
	"github.com/heddle-ir/heddle/core/ir"
)

// debugNode reads a specialised node, such as !DILocation(...), into n.
func (p *parser) debugNode(n *ir.MDNode, distinct bool) {
	start := p.here()
	schema := debuginfo.Lookup(p.tok.text)
	if schema == nil {
		hint := diag.DidYouMean(p.tok.text, debuginfo.Kinds())
		p.fail(start, "there is no kind of node called '%s'%s", p.tok.text, hint)
	}
	p.advance()
	p.expect("(")
	*n = *ir.NewDebugNode(schema.Name)
	n.Distinct = distinct
	switch n.Kind {
	case "DIExpression":
		p.list(")", func() { n.Operands = append(n.Operands, p.expressionElement()) })
	case "DIArgList":
		p.list(")", func() { n.Operands = append(n.Operands, p.valueMetadata()) })
	default:
		p.fields(start, n, schema)
	}
	isDefinition := n.Kind == "DISubprogram" && n.IntField("spFlags")&oldSubprogramFlags["isDefinition"] != 0
	mustBeDistinct := n.Kind == "DICompileUnit" || n.Kind == "DIAssignID" || isDefinition
	p.require(distinct || !mustBeDistinct, start, "this %s must be 'distinct'", n.Kind)
}

// expressionElement reads a number, an operation such as DW_OP_deref, or an encoding such as DW_ATE_signed.
func (p *parser) expressionElement() ir.Metadata {
	if p.tok.kind == integer {
		return ir.MDInt(p.unsigned("an element", math.MaxUint64))
	}
	if encoding, ok := debuginfo.Encodings.Value(p.tok.text); ok {
		p.advance()
		return ir.MDInt(encoding)
	}
	return ir.MDInt(p.term(debuginfo.Operations, "a DWARF operation or a number"))
}

// fieldSet has a bit for each field of a schema.
type fieldSet uint64

func (s fieldSet) has(index int) bool { return s>>index&1 != 0 }

// fields reads the fields of a node, in any order, and its closing parenthesis.
//
//	fields = [name ":" value {"," name ":" value}]
func (p *parser) fields(start diag.Range, n *ir.MDNode, schema *debuginfo.Schema) {
	var written fieldSet
	oldFlags := oldSubprogramFlags["isDefinition"] // which was the default
	p.list(")", func() {
		name := p.expectKind(label, "the name of a field, such as 'line:'")
		index := schema.Index(name.text)
		switch {
		case index >= 0 && written.has(index):
			p.fail(p.rangeOf(name), "the field '%s' is given twice", name.text)
		case index >= 0:
			written |= 1 << index
			n.Operands[index] = p.field(&schema.Fields[index])
		default:
			if n.Kind == "DISubprogram" && p.oldSubprogramField(name.text, n, &oldFlags) {
				return
			}
			hint := diag.DidYouMean(name.text, schema.FieldNames())
			p.fail(p.rangeOf(name), "%s has no field '%s'%s", n.Kind, name.text, hint)
		}
	})
	p.checkFields(start, n, schema, written)
	if n.Kind == "DISubprogram" && !written.has(schema.Index("spFlags")) {
		n.SetField("spFlags", ir.MDInt(oldFlags))
	}
}

// checkFields holds the rules on which fields are written. The verifier could not, since a node does not tell
// a field that was left out from one that is zero.
func (p *parser) checkFields(start diag.Range, n *ir.MDNode, schema *debuginfo.Schema, written fieldSet) {
	for i := range schema.Fields {
		if field := &schema.Fields[i]; field.Traits&debuginfo.Required != 0 && !written.has(i) {
			p.fail(p.since(start), "%s needs the field '%s'", n.Kind, field.Name)
		}
	}
	has := func(name string) bool { return written.has(schema.Index(name)) }
	switch n.Kind {
	case "DIFile":
		p.require(has("checksumkind") == has("checksum"), start, "'checksumkind' and 'checksum' go together")
	case "DICompileUnit":
		p.require(has("language") != has("sourceLanguageName"), start,
			"a unit needs one of 'language' and 'sourceLanguageName'")
	case "DIEnumerator":
		negative := ir.ValueOf(n.Field("value")).(ir.ConstInt).Signed().Sign() < 0
		p.require(!negative || n.IntField("isUnsigned") == 0, start, "an unsigned enumerator cannot be negative")
	}
}

// oldSubprogramFlags are the fields that LLVM 8 turned into bits of spFlags.
var oldSubprogramFlags = map[string]uint64{"isLocal": 4, "isDefinition": 8, "isOptimized": 16}

// oldSubprogramField reads a field that DISubprogram once had, if name is one.
func (p *parser) oldSubprogramField(name string, n *ir.MDNode, flags *uint64) bool {
	switch bit := oldSubprogramFlags[name]; {
	case bit != 0:
		*flags &^= bit
		if p.truth() {
			*flags |= bit
		}
	case name == "virtuality":
		*flags |= p.enumerator(&debuginfo.Field{Name: name, Words: debuginfo.Virtualities, Max: 2})
	case name == "variables":
		n.SetField("retainedNodes", p.nullableMetadata())
	default:
		return false
	}
	return true
}

// field reads the value of a field as a node holds it, which is nil for zero, false and the empty string.
func (p *parser) field(field *debuginfo.Field) ir.Metadata {
	start := p.here()
	value := p.fieldValue(field)
	if value == ir.MDInt(0) || value == ir.MDString("") && field.Traits&debuginfo.KeepsEmpty == 0 {
		value = nil
	}
	if value == nil && field.Traits&debuginfo.NonNull != 0 {
		p.fail(p.since(start), "the field '%s' cannot be null or empty", field.Name)
	}
	return value
}

// fieldValue reads a value in the form that the field's schema gives. A field of no special form holds metadata or
// null.
func (p *parser) fieldValue(field *debuginfo.Field) ir.Metadata {
	switch field.Form {
	case debuginfo.String:
		return ir.MDString(p.string())
	case debuginfo.Unsigned:
		return ir.MDInt(p.unsigned(field.Name, field.Max))
	case debuginfo.Signed:
		return ir.MDInt(p.signed())
	case debuginfo.Bool:
		if p.truth() {
			return ir.MDInt(1)
		}
		return ir.MDInt(0)
	case debuginfo.Enum:
		return ir.MDInt(p.enumerator(field))
	case debuginfo.Flags:
		mask := p.enumerator(field)
		for p.accept("|") {
			mask |= p.enumerator(field)
		}
		return ir.MDInt(mask)
	case debuginfo.Wide:
		n := p.bigInteger()
		return ir.NewMDValue(ir.BigInt(ir.IntType(max(64, n.BitLen()+1)), n))
	case debuginfo.List:
		if operands := p.tupleOperands(); len(operands) > 0 {
			return ir.Tuple(operands...)
		}
		return nil
	case debuginfo.Size, debuginfo.Bound, debuginfo.ExprBound:
		if p.tok.kind == integer {
			return p.numberOrNode(field)
		}
	}
	return p.nullableMetadata()
}

// numberOrNode reads a number in a field that could also hold a node.
func (p *parser) numberOrNode(field *debuginfo.Field) ir.Metadata {
	start := p.here()
	switch field.Form {
	case debuginfo.Bound:
		n := p.signed()
		p.require(field.Name != "count" || n >= -1, start, "a count cannot be below -1")
		return ir.NewMDValue(ir.Int(ir.I64, n))
	case debuginfo.ExprBound:
		operands := []ir.Metadata{ir.MDInt(debuginfo.OpConsts), ir.MDInt(p.signed())}
		return &ir.MDNode{Kind: "DIExpression", Operands: operands}
	}
	return ir.MDInt(p.unsigned(field.Name, field.Max))
}

// enumerator reads one of a field's words, or a number if the field allows those.
func (p *parser) enumerator(field *debuginfo.Field) uint64 {
	if p.tok.kind == integer && field.Max > 0 {
		return p.unsigned(field.Name, field.Max)
	}
	return p.term(field.Words, "a value of '"+field.Name+"'")
}

func (p *parser) signed() int64 {
	start := p.here()
	n := p.bigInteger()
	p.require(n.IsInt64(), start, "this does not fit in a signed 64-bit integer")
	return n.Int64()
}

func (p *parser) truth() bool {
	if p.accept("true") {
		return true
	}
	if !p.accept("false") {
		p.expected("'true' or 'false'", slices.Values([]string{"true", "false"}))
	}
	return false
}
