package parser

import (
	"github.com/heddle-ir/heddle/core/ir"
)

func blankNode() *ir.MDNode { return &ir.MDNode{} }

// nodeDefinition reads !7 = [distinct] node. The placeholder of a node becomes the node itself, so cycles need
// no patching.
func (p *parser) nodeDefinition() {
	name := p.take()
	p.expect("=")
	p.accept("metadata") // written until LLVM 3.6
	distinct := p.accept("distinct")
	n := p.nodes.fill(p, name, blankNode)
	p.nodeBody(n, distinct)
	p.require(n.Kind != "DIArgList", p.rangeOf(name), "a DIArgList can only be written in place, in a function")
}

// namedMetadata reads !name = !{!0, !1}.
func (p *parser) namedMetadata() {
	name := p.take()
	p.expect("=")
	p.expect("!")
	p.expect("{")
	named := p.later.namedMetadata(p.module, name.text)
	named.Range = named.Range.Or(p.rangeOf(name))
	p.list("}", func() {
		start := p.here()
		isReference := p.tok.numbered
		n := p.node()
		p.require(isReference || n.Kind == "DIExpression", start, "named metadata lists nodes by number, such as !0")
		named.Nodes = append(named.Nodes, n)
	})
}

// attachments reads those of a function, which have no commas.
func (p *parser) attachments() ir.Attachments {
	var attachments ir.Attachments
	for p.tok.kind == metadataName && !p.tok.numbered {
		attachments = append(attachments, p.attachment())
	}
	return attachments
}

// attachment reads !kind !0.
func (p *parser) attachment() ir.Attachment {
	if p.tok.numbered {
		p.expected("the kind of an attachment, such as !dbg", nil)
	}
	return ir.Attachment{Kind: p.take().text, Node: p.node()}
}

// node reads a reference to a node, or one written in place.
func (p *parser) node() *ir.MDNode {
	if p.tok.kind == metadataName && p.tok.numbered {
		return p.nodes.use(p.take(), blankNode).value
	}
	n := blankNode()
	p.nodeBody(n, false)
	p.require(n.Kind != "DIArgList", n.Range, "a DIArgList can only be the location in a debug record")
	return n
}

// nodeBody reads !{...} or !Kind(...) into n.
func (p *parser) nodeBody(n *ir.MDNode, distinct bool) {
	start := p.here()
	p.nest()
	switch {
	case p.tok.kind == metadataName && !p.tok.numbered:
		p.debugNode(n, distinct)
	case p.accept("!"):
		n.Operands = p.tupleOperands()
		n.Distinct = distinct
	default:
		p.expected("a metadata node, such as !{}", nil)
	}
	n.Range = p.since(start)
	p.unnest()
}

func (p *parser) tupleOperands() []ir.Metadata {
	var operands []ir.Metadata
	p.expect("{")
	p.list("}", func() { operands = append(operands, p.nullableMetadata()) })
	return operands
}

func (p *parser) nullableMetadata() ir.Metadata {
	if p.accept("null") {
		return nil
	}
	return p.metadata()
}

// metadata reads a node, a string or a constant.
func (p *parser) metadata() ir.Metadata {
	p.accept("metadata") // written until LLVM 3.6
	switch {
	case p.at("!") && p.ahead(1).kind == quoted:
		p.advance()
		return ir.MDString(p.string())
	case p.at("!"), p.tok.kind == metadataName:
		return p.node()
	}
	return ir.NewMDValue(p.typedConstant())
}

// localMetadata reads metadata that may also refer to the values of a function.
func (p *parser) localMetadata() ir.Metadata {
	switch {
	case p.tok.kind == metadataName && p.tok.text == "DIArgList":
		n := blankNode()
		p.nodeBody(n, false)
		return n
	case p.at("!"), p.tok.kind == metadataName:
		return p.metadata()
	}
	return p.valueMetadata()
}

// valueMetadata reads a typed value, which may be a local one, as metadata.
func (p *parser) valueMetadata() ir.Metadata {
	start := p.here()
	t := p.typ()
	p.require(t != ir.MetadataType, start, "metadata cannot be wrapped as a value inside metadata")
	return ir.NewMDValue(p.value(t))
}

// debugRecord reads a line such as #dbg_value(i32 %x, !1, !DIExpression(), !2).
func (p *parser) debugRecord() *ir.DebugRecord {
	start := p.here()
	kind, ok := recordKinds()[p.tok.text]
	if !ok {
		p.expected("a debug record, such as #dbg_value", nil)
	}
	p.advance()
	record := &ir.DebugRecord{Kind: kind, Args: make([]ir.Metadata, 0, kind.NumArgs())}
	p.expect("(")
	p.list(")", func() {
		// A value stands first, and a #dbg_assign has an address as well.
		const value, address = 0, 4
		if i := len(record.Args); kind != ir.RecordLabel && (i == value || i == address) {
			record.Args = append(record.Args, p.localMetadata())
		} else {
			record.Args = append(record.Args, p.node())
		}
	})
	p.require(len(record.Args) == kind.NumArgs(), start, "#%s takes %d arguments", kind, kind.NumArgs())
	record.Range = p.since(start)
	return record
}
