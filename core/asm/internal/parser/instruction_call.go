package parser

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// call reads a call, an invoke or a callbr.
func (p *parser) call(op ir.Opcode) *ir.Instr {
	conv := p.callConv()
	attrs := ir.AttrList{Result: p.valueAttrs(ir.OnResult)}
	pointer := ir.Ptr
	if addrSpace := p.addrSpace(p.module.Layout().ProgramAddrSpace); addrSpace != 0 {
		pointer = ir.PointerType(addrSpace)
	}
	start := p.here()
	t := p.typeOrVoid()
	if p.pointee != nil && p.pointee.Kind() == ir.FuncKind && p.pointee.IsVariadic() {
		t = p.pointee // until LLVM 3.7, the callee's own type was written
	}
	if t.Kind() != ir.FuncKind {
		p.checkResult(p.since(start), t)
	}
	callee := p.callee(pointer)

	p.operands = append(p.operands[:0], callee)
	var typeSpace [8]*ir.Type
	var attrSpace [8]ir.AttrSet
	types, paramAttrs := typeSpace[:0], attrSpace[:0]
	forwardsVarargs := p.parameters(func() {
		argType := p.paramType()
		types, paramAttrs = append(types, argType), append(paramAttrs, p.valueAttrs(ir.OnParam))
		p.operands = append(p.operands, p.argument(argType))
	})
	p.require(!forwardsVarargs || p.fn.ValueType.IsVariadic(), start, "only a variadic function can pass on its '...'")
	if slices.ContainsFunc(paramAttrs, func(s ir.AttrSet) bool { return len(s) > 0 }) {
		attrs.Params = slices.Clone(paramAttrs)
	}
	if t.Kind() != ir.FuncKind {
		t = ir.FuncType(t, types...)
	}
	if asm, ok := callee.(*ir.InlineAsm); ok {
		asm.FuncType = t
	}

	instr := ir.NewInstr(op, t.Result(), p.operands...)
	instr.ElemType, instr.Call.Conv, instr.Call.Attrs = t, conv, attrs
	p.functionAttrs(&instr.Call.Attrs.Fn)
	p.bundles(instr)
	p.callTargets(instr)
	return instr
}

func (p *parser) callee(pointer *ir.Type) ir.Value {
	if !p.accept("asm") {
		return p.value(pointer)
	}
	asm := ir.NewInlineAsm(nil, "", "")
	asm.SideEffect, asm.AlignStack = p.accept("sideeffect"), p.accept("alignstack")
	asm.IntelDialect, asm.CanUnwind = p.accept("inteldialect"), p.accept("unwind")
	asm.Code = p.string()
	p.expect(",")
	asm.Constraints = p.string()
	return asm
}

// argument reads a value that may also be metadata.
func (p *parser) argument(t *ir.Type) ir.Value {
	if t == ir.MetadataType {
		return ir.AsArg(p.localMetadata())
	}
	if p.tok.kind == word && !slices.Contains(constantWords, p.tok.text) && p.ahead(1).kind == localName {
		p.expected("an attribute or a value", attrKinds.words())
	}
	return p.value(t)
}

func (p *parser) bundles(instr *ir.Instr) {
	start := p.here()
	if !p.accept("[") {
		return
	}
	p.list("]", func() {
		bundle := ir.Bundle{Tag: p.string()}
		p.expect("(")
		p.list(")", func() {
			instr.AddOperands(p.argument(p.typ()))
			bundle.Inputs++
		})
		instr.Call.Bundles = append(instr.Call.Bundles, bundle)
	})
	p.require(len(instr.Call.Bundles) > 0, start, "a list of operand bundles cannot be empty")
}

func (p *parser) callTargets(instr *ir.Instr) {
	if instr.Op == ir.OpCall {
		return
	}
	p.expect("to")
	instr.AddOperands(p.target())
	if instr.Op == ir.OpInvoke {
		p.expect("unwind")
		instr.AddOperands(p.target())
		return
	}
	before := instr.NumOperands()
	p.targets(instr)
	instr.Call.IndirectTargets = instr.NumOperands() - before
}
