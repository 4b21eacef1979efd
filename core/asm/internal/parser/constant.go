package parser

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

var constantWords = []string{"true", "false", "null", "none", "undef", "poison", "zeroinitializer", "splat"}

func (p *parser) typedConstant() ir.Constant { return p.constant(p.typ()) }

// constant reads a constant that must have type t.
func (p *parser) constant(t *ir.Type) ir.Constant {
	start := p.here()
	c := p.anyConstant(t)
	if c.Type() != t {
		p.fail(p.since(start), "this constant has type '%s', but '%s' is expected", c.Type(), t)
	}
	return c
}

// opensExpression tells a constant expression from the instruction of the same name, by the bracket after its flags.
func (p *parser) opensExpression() bool {
	next := 1
	for slices.ContainsFunc([]string{"inbounds", "inrange", "nsw", "nusw", "nuw"}, p.ahead(next).is) {
		next++
	}
	return p.ahead(next).is("(")
}

// anyConstant reads a constant. It gives type t only to those that have none of their own.
//
//	constant = global | integer | float | "true" | "false" | "null" | "none" | "undef" | "poison"
//	         | "zeroinitializer" | "c" string | "splat" "(" member ")" | expression
//	         | "{" members "}" | "<" "{" members "}" ">" | "[" members "]" | "<" members ">"
//	member   = type constant
func (p *parser) anyConstant(t *ir.Type) ir.Constant {
	switch kind := p.tok.kind; {
	case kind == globalName:
		return p.global(t)
	case kind == integer && t.IsInt():
		return p.sharedInteger(t)
	case kind == float && t.IsFloat():
		return p.float(t)
	case kind == integer && t.IsFloat():
		p.fail(p.here(), "a constant of type '%s' needs a decimal point, as in %s.0", t, p.tok.text)
	case kind == integer && t.IsPointer():
		p.fail(p.here(), "a number is not a pointer; use 'null' or 'inttoptr'")
	case kind == localName:
		p.refuseDefinition("a value")
		p.fail(p.here(), "a local value cannot be part of a constant")
	case kind == word && p.atNextUnit() && !p.opensExpression():
		p.expected("a value", nil)
	case kind == word:
		return p.wordConstant(t)
	case p.atStruct():
		return p.structConstant(t)
	case p.at("[") && t.Kind() == ir.ArrayKind:
		return p.elements(t, p.take(), "]")
	case p.at("<") && t.IsVector() && !t.IsScalable():
		return p.elements(t, p.take(), ">")
	}
	p.expected("a value of type '"+t.String()+"'", nil)
	return nil
}

// wordConstant reads a constant that starts with a keyword.
func (p *parser) wordConstant(t *ir.Type) ir.Constant {
	if op, ok := opcodes.peek(p); ok {
		return p.expression(op, t)
	}
	hasValues := t.Kind() != ir.FuncKind && t != ir.Label && t != ir.Void
	switch text := p.tok.text; {
	case text == "true" || text == "false":
		return ir.Bool(p.take().text == "true")
	case text == "null" && t.IsPointer(), text == "none" && t == ir.Token, text == "zeroinitializer" && hasValues:
		p.advance()
		return ir.Zero(t)
	case hasValues && p.accept("undef"):
		return ir.Undef(t)
	case hasValues && p.accept("poison"):
		return ir.Poison(t)
	case p.accept("c"):
		return ir.Bytes(p.string())
	case t.IsVector() && p.accept("splat"):
		return ir.Splat(t, inParens(p, func() ir.Constant { return p.member(t.Elem()) }))
	}
	p.expected("a value of type '"+t.String()+"'", slices.Values(constantWords))
	return nil
}

// structConstant reads { ... } or <{ ... }>.
func (p *parser) structConstant(t *ir.Type) ir.Constant {
	open := p.tok
	packed := p.accept("<")
	switch {
	case t.Kind() != ir.StructKind:
		p.fail(p.rangeOf(open), "this constant is a struct, but '%s' is expected", t)
	case t.IsOpaque():
		p.fail(p.rangeOf(open), "'%s' must have a body before a constant of it is written", t)
	case t.IsPacked() != packed:
		p.fail(p.rangeOf(open), "a struct and its constant must both be written with <{ }>, or both with { }")
	}
	p.advance()
	c := p.elements(t, open, "}")
	if packed {
		p.expect(">")
	}
	return c
}

// elements reads the members of an aggregate or a vector, whose opening bracket has been taken.
func (p *parser) elements(t *ir.Type, open token, closer string) ir.Constant {
	var elems []ir.Constant
	p.list(closer, func() {
		wanted := t.Member(uint64(len(elems)))
		if wanted == nil {
			p.fail(p.here(), "'%s' has only %d elements", t, t.Len())
		}
		elems = append(elems, p.member(wanted))
	})
	if uint64(len(elems)) != t.Len() {
		p.fail(p.since(p.rangeOf(open)), "'%s' has %d elements, but this constant has %d", t, t.Len(), len(elems))
	}
	if len(elems) == 0 && t.Kind() == ir.ArrayKind {
		return ir.Poison(t) // as LLVM reads []
	}
	return ir.Aggregate(t, elems...)
}

// member reads a typed constant inside another.
func (p *parser) member(wanted *ir.Type) ir.Constant {
	start := p.here()
	p.nest()
	if t := p.typ(); t != wanted {
		p.fail(p.since(start), "this element must have type '%s', not '%s'", wanted, t)
	}
	c := p.constant(wanted)
	p.unnest()
	return c
}
