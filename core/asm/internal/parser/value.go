package parser

import (
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// typedValue reads a type and then a value of it.
func (p *parser) typedValue() ir.Value { return p.value(p.typ()) }

// nextValue reads a comma and a typed value.
func (p *parser) nextValue() ir.Value {
	p.expect(",")
	return p.typedValue()
}

// value reads a local or a constant that must have type t. The placeholder of a block becomes the block; that
// of any other local is an instruction that will be replaced.
func (p *parser) value(t *ir.Type) ir.Value {
	if p.tok.kind != localName {
		return p.constant(t)
	}
	if p.fn == nil {
		p.refuseDefinition("a value")
		p.fail(p.here(), "a local value cannot be used outside a function")
	}
	return p.reference(&p.locals, t, func() ir.Value {
		if t == ir.Label {
			return ir.NewBlock("")
		}
		return ir.NewInstr(ir.OpFreeze, t)
	})
}

// block reads the name of a block.
func (p *parser) block() ir.Value {
	if p.tok.kind != localName {
		p.expected("the name of a block, such as %exit", nil)
	}
	return p.value(ir.Label)
}

// target reads label %name.
func (p *parser) target() ir.Value {
	p.expect("label")
	return p.block()
}

// global reads the name of a global, whose placeholder is a variable.
func (p *parser) global(t *ir.Type) ir.Constant {
	if !t.IsPointer() {
		p.fail(p.here(), "a global is an address, so its type is 'ptr', not '%s'", t)
	}
	return p.reference(&p.globals, t, func() ir.Value {
		placeholder := ir.NewVariable(p.tok.name(), ir.I8, nil)
		placeholder.SetAddrSpace(t.AddrSpace())
		return placeholder
	}).(ir.Constant)
}

// reference reads a name that must stand for a value of type t.
func (p *parser) reference(s *scope[ir.Value], t *ir.Type, placeholder func() ir.Value) ir.Value {
	p.refuseDefinition("a value")
	e := s.use(p.tok, placeholder)
	if actual := e.value.Type(); actual != t {
		note := "it is first used here"
		if e.defined {
			note = "it is defined here"
		}
		p.mismatch(p.here(), t, p.rangeOf(e.name), actual, note)
		panic(abandon{})
	}
	p.advance()
	return e.value
}

// mismatch reports a use that disagrees with the type that its name has in another place.
func (p *parser) mismatch(use diag.Range, wanted *ir.Type, other diag.Range, actual *ir.Type, note string) {
	problem := diag.Errorf(use, "'%s' has type '%s', but is used here as '%s'", use.Text(), actual, wanted)
	p.diags.Add(problem.WithNote(other, "%s", note))
}

// bind defines a value, and puts it in the place of its placeholder.
func (p *parser) bind(s *scope[ir.Value], name token, v ir.Value) {
	used, wasUsed := s.define(p, s.number(p, name), v)
	switch {
	case !wasUsed:
	case used.value.Type() == v.Type():
		ir.ReplaceAllUses(used.value, v)
	default:
		p.mismatch(p.rangeOf(used.name), used.value.Type(), p.rangeOf(name), v.Type(), "it is defined here")
	}
}

// unnamed stands for a name that is left out at the current token.
func (p *parser) unnamed() token { return token{start: p.tok.start, end: p.tok.end} }
