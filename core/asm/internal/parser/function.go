package parser

import (
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// function reads a definition or a declaration.
//
//	function = "define" header attachments "{" body "}" | "declare" attachments header
//	header   = linkageWords callConv attrs type name "(" parameters ")" [unnamed_addr] [addrspace] properties
func (p *parser) function() {
	isDefinition := p.take().text == "define"
	var attachments ir.Attachments
	if !isDefinition {
		attachments = p.attachments()
	}
	words := p.linkageWords()
	conv := p.callConv()
	attrs := ir.AttrList{Result: p.valueAttrs(ir.OnResult)}
	at := p.here()
	result := p.typeOrVoid()
	p.checkResult(p.since(at), result)
	name := p.expectKind(globalName, "the name of the function, such as @f")

	var types []*ir.Type
	var names []token
	variadic := p.parameters(func() {
		types = append(types, p.paramType())
		attrs.Params = append(attrs.Params, p.valueAttrs(ir.OnParam))
		names = append(names, p.paramName())
	})
	f := ir.NewFunction(name.name(), funcType(result, types, variadic))
	f.Conv = conv
	f.Attrs = attrs
	f.Metadata = attachments
	words.unnamedAddr = unnamedAddrs.optional(p)
	addrSpace := p.addrSpace(p.module.Layout().ProgramAddrSpace)
	p.addGlobal(name, f, words, addrSpace)
	p.functionProperties(name, f)

	p.locals.reset()
	for i, param := range f.Params {
		param.SetName(names[i].name())
		param.Range = p.rangeOf(names[i])
		p.bind(&p.locals, names[i], param)
	}
	if isDefinition {
		f.Metadata = p.attachments()
		p.body(f)
	} else if p.tok.kind == word && !p.tok.firstOnLine && !p.startsEntity() {
		p.expected("an attribute", attrKinds.words())
	}
}

// paramName reads the name of a parameter, which may be left out.
func (p *parser) paramName() token {
	if p.tok.kind == localName {
		return p.take()
	}
	if p.tok.kind == word {
		p.expected("an attribute or the name of the parameter", attrKinds.words())
	}
	return p.unnamed()
}

// callConv reads a calling convention, if there is one.
//
//	callConv = keyword | "cc" number | "riscv_vls_cc" ["(" number ")"]
func (p *parser) callConv() ir.CallConv {
	const limit = 1023
	start := p.here()
	if conv, ok := callConvs.peek(p); ok {
		p.advance()
		return conv
	}
	if p.accept("cc") {
		return ir.CallConv(p.unsigned("a calling convention", limit))
	}
	if p.accept("riscv_vls_cc") {
		bits := uint64(128)
		if p.at("(") {
			bits = inParens(p, func() uint64 { return p.uint32("a vector length") })
		}
		conv, ok := callConvs()["riscv_vls_cc("+strconv.FormatUint(bits, 10)+")"]
		p.require(ok, start, "the vector length must be a power of two from 32 to 65536")
		return conv
	}
	// Without a space, "cc" and its number are one word.
	if digits, ok := strings.CutPrefix(p.tok.text, "cc"); ok && p.tok.kind == word {
		if n, err := strconv.ParseUint(digits, 10, 16); err == nil && n <= limit {
			p.advance()
			return ir.CallConv(n)
		}
	}
	return ir.CallC
}

// functionProperties reads what follows the parameters.
func (p *parser) functionProperties(name token, f *ir.Function) {
	p.functionAttrs(&f.Attrs.Fn)
	for p.placement(name, &f.Symbol) {
		// They may come in any order.
	}
	if p.accept("gc") {
		f.GC = p.string()
	}
	if p.accept("prefix") {
		f.SetOperand(ir.PrefixOperand, p.typedConstant())
	}
	if p.accept("prologue") {
		f.SetOperand(ir.PrologueOperand, p.typedConstant())
	}
	if p.accept("personality") {
		f.SetOperand(ir.PersonalityOperand, p.typedConstant())
	}
}
