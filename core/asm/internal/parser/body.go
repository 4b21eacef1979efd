package parser

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// A bodyReader holds what lasts from one line of a function to the next.
type bodyReader struct {
	*parser
	current *ir.Block // nil after a terminator
	// records wait for the instruction that they stand before.
	records []*ir.DebugRecord
	labels  []blockLabel
}

// body reads the blocks of a function. If the closing brace is missing, it stops at the next function.
//
//	body  = "{" block {block} {uselistorder} "}"
//	block = [label] {record | statement}, up to a terminator
//
// The caller has bound the parameters in p.locals.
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

// startsLine reports whether reading can go on here after an error in a body.
func (p *parser) startsLine() bool {
	if _, isInstruction := instructions.peek(p); isInstruction {
		return true
	}
	namesResult := p.tok.kind == localName && p.ahead(1).is("=")
	return namesResult || p.tok.kind == label || slices.ContainsFunc([]string{"}", "tail", "define", "declare"}, p.at)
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

// requireTerminator checks that the block before this point has ended.
func (r *bodyReader) requireTerminator() {
	if len(r.records) > 0 {
		r.report(r.records[0].Range, "a debug record must stand before an instruction")
		r.records = nil
	}
	// After an error, the terminator may be the very line that was skipped.
	if r.current != nil && len(r.diags) == 0 {
		r.report(r.here(), "the block before this has no terminator; end it with 'br', 'ret' or the like")
	}
}

// startBlock opens a block, which an earlier branch may have made already as a placeholder.
func (r *bodyReader) startBlock(name token) {
	r.current = ir.NewBlock("") // so that an error in the name does not leave the next lines without a block
	name = r.locals.number(r.parser, name)
	value := r.locals.fill(r.parser, name, func() ir.Value { return r.current })
	b, isBlock := value.(*ir.Block)
	r.require(isBlock, r.rangeOf(name),
		"'%%%s' is a block, but is used as a value of type '%s'", name.text, value.Type())
	b.SetName(name.name())
	b.Range = r.rangeOf(name)
	r.fn.AppendBlock(b)
	r.current = b
	r.labels = append(r.labels, blockLabel{key: name.key(), block: b})
}

// statement reads an instruction with all that belongs to it.
//
//	statement = [local "="] instruction {"," attachment}
func (r *bodyReader) statement() {
	start := r.here()
	name := r.unnamed()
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
	instr.Range = r.since(start)
	instr.Records = r.records
	r.records = nil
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
