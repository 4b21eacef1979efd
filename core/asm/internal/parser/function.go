package parser

import (
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// function reads a definition or a declaration.
func (p *parser) function() {
	isDefinition := p.take().text == "define"
	var attachments ir.Attachments
	if !isDefinition {
		attachments = p.attachments()
	}
	w, conv := p.linkageWords(), p.callConv()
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
		if names = append(names, p.unnamed()); p.tok.kind == localName {
			names[len(names)-1] = p.take()
		} else if p.tok.kind == word {
			p.expected("an attribute or the name of the parameter", attrKinds.words())
		}
	})
	f := ir.NewFunction(name.name(), funcType(result, types, variadic))
	f.Conv, f.Attrs, f.Metadata = conv, attrs, attachments
	w.unnamedAddr = unnamedAddrs.optional(p)
	p.add(name, f, w, p.addrSpace(p.module.Layout().ProgramAddrSpace))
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

// A bodyReader holds what lasts from one line of a function to the next.
type bodyReader struct {
	*parser
	current *ir.Block // nil after a terminator
	records []*ir.DebugRecord
	labels  []blockLabel
}

func (p *parser) body(f *ir.Function) {
	if !p.accept("{") {
		p.expected("'{' or an attribute", attrKinds.words())
	}
	p.fn = f
	defer func() { p.fn = nil }()
	r := bodyReader{parser: p}
	errorsBefore := len(p.diags)
	for !p.exhausted() && !p.at("}") && !p.at("define") && !p.at("declare") {
		p.attempt(r.line, p.startsLine)
	}
	if len(p.diags) > errorsBefore { // what follows from them is not worth reporting
		p.accept("}")
		return
	}
	if p.at("}") {
		r.requireTerminator()
		p.require(len(f.Blocks) > 0, p.here(), "a definition needs at least one block")
	}
	p.expect("}")
	p.locals.reportUndefined(p)
	p.later.labels[f] = r.labels
}

func (p *parser) startsLine() bool {
	_, isInstruction := instructions.peek(p)
	return isInstruction || p.tok.kind == label || p.tok.kind == localName && p.ahead(1).is("=") ||
		slices.ContainsFunc([]string{"}", "tail", "define", "declare"}, p.at)
}

// line reads a label, a debug record or an instruction.
func (r *bodyReader) line() {
	switch {
	case r.tok.kind == label:
		r.requireTerminator()
		r.startBlock(r.take())
	case r.tok.kind == groupName:
		r.records = append(r.records, r.debugRecord())
	case r.current == nil && r.atUseListOrder():
		r.useListOrder()
	default:
		if r.current == nil {
			r.startBlock(r.unnamed())
		}
		r.statement()
	}
}

func (r *bodyReader) requireTerminator() {
	if len(r.records) > 0 {
		r.report(r.records[0].Range, "a debug record must stand before an instruction")
		r.records = nil
	}
	if r.current != nil && len(r.diags) == 0 {
		r.report(r.here(), "the block before this has no terminator; end it with 'br', 'ret' or the like")
	}
}

func (r *bodyReader) startBlock(name token) {
	r.current = ir.NewBlock("") // so that an error in the name does not leave the next lines without a block
	name = r.locals.number(r.parser, name)
	value := r.locals.fill(r.parser, name, func() ir.Value { return r.current })
	b, isBlock := value.(*ir.Block)
	r.require(isBlock, r.rangeOf(name), "'%%%s' is a block, but is used as a value of type '%s'", name.text, value.Type())
	b.SetName(name.name())
	b.Range = r.rangeOf(name)
	r.fn.AppendBlock(b)
	r.current, r.labels = b, append(r.labels, blockLabel{name.key(), b})
}

func (r *bodyReader) statement() {
	start, name := r.here(), r.unnamed()
	hasName := r.tok.kind == localName
	if hasName {
		name = r.take()
		r.expect("=")
	}
	instr := r.instruction()
	for r.accept(",") {
		if r.tok.kind != metadataName {
			r.expected("a metadata attachment, such as !dbg !0", nil)
		}
		attachment := r.attachment()
		instr.Metadata.Set(attachment.Kind, attachment.Node)
	}
	instr.Range, instr.Records, r.records = r.since(start), r.records, nil
	r.current.Append(instr)
	if instr.Op.IsTerminator() {
		r.current = nil
	}
	if instr.Type() != ir.Void {
		instr.SetName(name.name())
		r.bind(&r.locals, name, instr)
	} else if hasName {
		r.report(r.rangeOf(name), "this '%s' has no result to name", instr.Op)
	}
}
