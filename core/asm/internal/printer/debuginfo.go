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

func isShown(n *ir.MDNode, field *debuginfo.Field, md ir.Metadata) bool {
	number, isNumber := md.(ir.MDInt)
	isSet := md != nil && !isNumber || uint64(number) != field.Default
	if field.Traits&debuginfo.Conditional != 0 {
		return isShownWithOthers(n, field.Name, isSet)
	}
	if wrapped, ok := md.(*ir.MDValue); ok && (wrapped.Value() == nil || field.Form == debuginfo.Size && ir.IsZero(wrapped.Value())) {
		isSet = false
	} else if list, ok := md.(*ir.MDNode); ok && field.Form == debuginfo.List {
		isSet = list != nil && len(list.Operands) > 0
	}
	return isSet || field.Traits&debuginfo.Always != 0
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
		if c, ok := ir.ValueOf(md).(ir.ConstInt); ok && !hasTypedBounds(n, field) {
			p.bareInteger(c, field.Form == debuginfo.Size || field.Form == debuginfo.Wide && isUnsigned(n))
		} else if isNumber || md == nil {
			p.number(uint64(number))
		} else {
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

func (p *Printer) operations(e debuginfo.Expression) {
	count := 0
	for op, args := range e.Operations() {
		p.comma(count)
		p.enumerator(debuginfo.Operations, op)
		for index, arg := range args {
			if p.text(", "); op == debuginfo.OpConvert && index == 1 {
				p.enumerator(debuginfo.Encodings, arg)
			} else {
				p.number(arg)
			}
		}
		count++
	}
}
