package printer

import (
	"strings"

	"github.com/heddle-ir/heddle/core/internal/debuginfo"
	"github.com/heddle-ir/heddle/core/internal/spell"
	"github.com/heddle-ir/heddle/core/ir"
)

// fields prints the parentheses of a specialised node.
func (p *Printer) fields(n *ir.MDNode, schema *debuginfo.Schema) {
	p.char('(')
	shown := 0
	for index := range schema.Fields {
		if field, md := &schema.Fields[index], n.Operands[index]; isShown(n, field, md) {
			p.comma(shown)
			p.text(field.Name)
			p.text(": ")
			p.field(n, field, md)
			shown++
		}
	}
	p.char(')')
}

// isShown reports whether a field is printed, which mostly means that it does not have its default.
func isShown(n *ir.MDNode, field *debuginfo.Field, md ir.Metadata) bool {
	if field.Traits&debuginfo.Conditional != 0 {
		return isShownWithOthers(n, field.Name, isSet(field, md))
	}
	return field.Traits&debuginfo.Always != 0 || isSet(field, md)
}

// isSet reports whether a field holds something other than its default. A nil stands for zero, which is not the
// default of every field.
func isSet(field *debuginfo.Field, md ir.Metadata) bool {
	switch md := md.(type) {
	case nil:
		return field.Default != 0
	case ir.MDInt:
		return uint64(md) != field.Default
	case *ir.MDValue:
		isZeroSize := field.Form == debuginfo.Size && ir.IsZero(md.Value())
		return md.Value() != nil && !isZeroSize
	case *ir.MDNode:
		return field.Form != debuginfo.List || md != nil && len(md.Operands) > 0
	}
	return true
}

// isShownWithOthers decides for the fields whose printing depends on another.
func isShownWithOthers(n *ir.MDNode, name string, isSet bool) bool {
	switch name {
	case "virtualIndex":
		return isSet || n.IntField("spFlags")&debuginfo.Virtuality != 0
	case "language":
		return n.Field("sourceLanguageName") == nil
	case "checksum":
		return n.Field("checksumkind") != nil
	case "factor":
		return isSet && n.IntField("kind") != debuginfo.Rational
	case "numerator", "denominator":
		return n.IntField("kind") == debuginfo.Rational
	case "ptrAuthExtraDiscriminator":
		return isSet && n.Field("ptrAuthKey") != nil
	}
	return strings.HasPrefix(name, "ptrAuth") && n.Field("ptrAuthKey") != nil
}

// field prints the value of a field, in which nil is zero, false, "" or null as its form decides.
func (p *Printer) field(n *ir.MDNode, field *debuginfo.Field, md ir.Metadata) {
	number, isNumber := md.(ir.MDInt)
	switch field.Form {
	case debuginfo.String:
		text, _ := md.(ir.MDString)
		p.quoted(string(text))
	case debuginfo.Unsigned:
		p.number(uint64(number))
	case debuginfo.Signed:
		p.signed(int64(number))
	case debuginfo.Bool:
		p.truth(number != 0)
	case debuginfo.Enum:
		p.enumerator(field.Words, uint64(number))
	case debuginfo.Flags:
		p.debugFlags(field.Words, uint64(number))
	case debuginfo.Size, debuginfo.Bound, debuginfo.Wide:
		c, isConstant := ir.ValueOf(md).(ir.ConstInt)
		switch {
		case isConstant && !hasTypedBounds(n, field):
			unsigned := field.Form == debuginfo.Size || field.Form == debuginfo.Wide && isUnsigned(n)
			p.bareInteger(c, unsigned)
		case isNumber || md == nil:
			p.number(uint64(number))
		default:
			p.metadata(md)
		}
	case debuginfo.ExprBound:
		p.expressionBound(md)
	case debuginfo.List:
		if list, ok := md.(*ir.MDNode); ok {
			metadataList(p, list.Operands)
		}
	default:
		p.metadata(md)
	}
}

// hasTypedBounds reports whether a bound, though read as a bare number, is printed with its type.
func hasTypedBounds(n *ir.MDNode, field *debuginfo.Field) bool {
	return field.Form == debuginfo.Bound && n.Kind == "DISubrangeType"
}

// isUnsigned says how the wide integers of an enumerator or a fixed-point type are read.
func isUnsigned(n *ir.MDNode) bool {
	if n.Kind == "DIEnumerator" {
		return n.Field("isUnsigned") != nil
	}
	return debuginfo.Encodings.Word(n.IntField("encoding")) != "DW_ATE_signed_fixed"
}

func (p *Printer) bareInteger(c ir.ConstInt, unsigned bool) {
	if unsigned {
		p.out = c.Unsigned().Append(p.out, 10)
	} else {
		p.text(c.String())
	}
}

// enumerator prints the word for a value, or the number if it has none.
func (p *Printer) enumerator(words spell.Vocabulary, value uint64) {
	if word := words.Word(value); word != "" {
		p.text(word)
	} else {
		p.number(value)
	}
}

// debugFlags ends with a number for the bits that have no word.
func (p *Printer) debugFlags(words spell.Vocabulary, mask uint64) {
	start := len(p.out)
	for _, term := range words {
		if term.Value != 0 && mask&term.Value == term.Value {
			p.textIf(len(p.out) > start, " | ")
			p.text(term.Word)
			mask &^= term.Value
		}
	}
	if mask != 0 || len(p.out) == start {
		p.textIf(len(p.out) > start, " | ")
		p.number(mask)
	}
}

// expressionBound prints a bound that is only a constant as a bare number.
func (p *Printer) expressionBound(md ir.Metadata) {
	if n, _ := md.(*ir.MDNode); n != nil && n.Kind == "DIExpression" {
		if e := expressionOf(n); len(e) == 2 && e[0] == debuginfo.OpConsts {
			p.signed(int64(e[1]))
			return
		}
	}
	p.metadata(md)
}

func expressionOf(n *ir.MDNode) debuginfo.Expression {
	return debuginfo.ExpressionOf[ir.MDInt](n.Operands)
}

// debugExpression has words only if it is valid, since only then are operations told from arguments.
func (p *Printer) debugExpression(n *ir.MDNode) {
	p.text("!DIExpression(")
	e := expressionOf(n)
	if e.IsValid() {
		p.operations(e)
	} else {
		for index, element := range e {
			p.comma(index)
			p.number(element)
		}
	}
	p.char(')')
}

// operations prints DW_OP_plus_uconst, 8, DW_OP_deref.
func (p *Printer) operations(e debuginfo.Expression) {
	count := 0
	for op, args := range e.Operations() {
		p.comma(count)
		p.enumerator(debuginfo.Operations, op)
		for index, arg := range args {
			p.text(", ")
			if op == debuginfo.OpConvert && index == 1 {
				p.enumerator(debuginfo.Encodings, arg)
			} else {
				p.number(arg)
			}
		}
		count++
	}
}
