package parser

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// call reads a call, an invoke or a callbr, from after its flags:
//
//	callConv attrs [addrspace] type callee "(" arguments ")" functionAttrs [bundles] [targets]
//
// The type is that of the function, or just of its result if the arguments tell the rest.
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

	// Most calls have few arguments, whose types and attributes then need no memory but the stack.
	var typeSpace [8]*ir.Type
	var attrSpace [8]ir.AttrSet
	types := typeSpace[:0]
	paramAttrs := attrSpace[:0]
	p.operands = append(p.operands[:0], callee)
	forwardsVarargs := p.parameters(func() {
		argType := p.paramType()
		types = append(types, argType)
		paramAttrs = append(paramAttrs, p.valueAttrs(ir.OnParam))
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
	instr.ElemType = t
	instr.Call.Conv = conv
	instr.Call.Attrs = attrs
	p.functionAttrs(&instr.Call.Attrs.Fn)
	p.bundles(instr)
	p.callTargets(instr)
	return instr
}

// callee reads what is called. Assembly gets its type once the arguments have been read.
//
//	callee = value | "asm" ["sideeffect"] ["alignstack"] ["inteldialect"] ["unwind"] string "," string
func (p *parser) callee(pointer *ir.Type) ir.Value {
	if !p.accept("asm") {
		return p.value(pointer)
	}
	asm := ir.NewInlineAsm(nil, "", "")
	asm.SideEffect = p.accept("sideeffect")
	asm.AlignStack = p.accept("alignstack")
	asm.IntelDialect = p.accept("inteldialect")
	asm.CanUnwind = p.accept("unwind")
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
	// An unknown word before a local is more likely a misspelt attribute than a misspelt constant.
	if p.tok.kind == word && !slices.Contains(constantWords, p.tok.text) && p.ahead(1).kind == localName {
		p.expected("an attribute or a value", attrKinds.words())
	}
	return p.value(t)
}

// bundles reads [ "tag"(i32 %x), ... ], if it is there.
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

// callTargets reads "to label %a unwind label %b" for an invoke, and "to label %a [label %b]" for a callbr.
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
