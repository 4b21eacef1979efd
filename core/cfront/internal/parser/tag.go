package parser

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/sema"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
)

// tagged parses a struct, a union or an enum.
//
//	tagged = ( "struct" | "union" ) [ name ] [ members ]
//	       | "enum" [ name ] [ ":" type-name ] [ enumerators ]
func (p *Parser) tagged() *types.Type {
	keyword := p.Next()
	var attributes ast.Attributes
	p.attributes(&attributes)
	name := token.Token{Range: keyword.Range}
	if p.Tok.Kind != token.LBrace && p.Tok.Kind != token.Colon {
		name = p.Expect(token.Ident)
	}
	var fixed *types.Type
	if keyword.Kind == token.Enum && p.Tok.Kind == token.Colon && p.startsTypeName(1) {
		at := p.Next().Range
		fixed = p.TypeName()
		if !fixed.IsInteger() || fixed.Size() > 8 {
			p.Fail(p.from(at), "an enumeration must be held in an integer of at most 64 bits")
		}
	}
	switch {
	case p.Tok.Kind == token.LBrace:
	case name.Text == "":
		p.Expect(token.LBrace)
	// Without a body, the tag is declared if nothing else is, and otherwise only referred to.
	case p.Tok.Kind == token.Semicolon:
		return p.Sema.Tag(keyword.Kind, name, sema.Forward)
	default:
		return p.Sema.Tag(keyword.Kind, name, sema.Reference)
	}
	t := p.Sema.Tag(keyword.Kind, name, sema.Definition)
	p.enter("type")
	if keyword.Kind == token.Enum {
		constants := p.enumerators(fixed)
		p.attributes(&attributes)
		p.Sema.CompleteEnum(t, constants, fixed, attributes.Has(ast.Packed))
	} else {
		pack := p.pack // A pragma among the members is for later records.
		p.members(t.Record)
		p.attributes(&attributes)
		packing := types.Packing{Packed: attributes.Has(ast.Packed), MinAlign: attributes.Align, MaxAlign: pack}
		p.Sema.CompleteRecord(t.Record, packing, name.Range)
	}
	p.leave()
	return t
}

// enumerators = "{" name [ "=" conditional ] { "," name [ "=" conditional ] } [ "," ] "}"
func (p *Parser) enumerators(fixed *types.Type) (constants []*ast.Symbol) {
	open := p.Next()
	var last *ast.Symbol
	for {
		name := p.Expect(token.Ident)
		p.attributes(&ast.Attributes{})
		var value ast.Expr
		if p.Accept(token.Assign) {
			value = p.ConditionalExpr()
		}
		last = p.Sema.Enumerator(name, value, last, fixed)
		constants = append(constants, last)
		if p.isAt(token.Ident, token.Semicolon) {
			p.Fail(token.After(p.Last), "expected ',' or '}' after an enumerator")
		}
		if !p.Accept(token.Comma) || p.Tok.Kind == token.RBrace {
			break
		}
	}
	p.close(open)
	return constants
}

// members = "{" { member } "}"
func (p *Parser) members(record *types.Record) {
	open := p.Next()
	for !p.endsBraces() {
		p.item(func() { p.member(record) })
	}
	p.close(open)
}

// member = specifiers [ field { "," field } ] ";" | static-assert | pragma
func (p *Parser) member(record *types.Record) {
	switch p.Tok.Kind {
	case token.Semicolon, token.Extension:
		p.Next()
		return
	case token.Pragma:
		p.pragma(InRecord)
		return
	case token.StaticAssert:
		p.staticAssert()
		return
	}
	s := p.requiredSpecifiers("a member with its type")
	if s.hasStorageClass() {
		p.Sema.Errorf(s.at, "a member cannot have a storage class")
	}
	switch inner := s.Type.Record; {
	case p.Tok.Kind != token.Semicolon && !p.followsDefinition(s):
		p.list(func() { p.field(record, s) })
	case inner != nil && inner.Tag == "" && s.hasTag: // An anonymous struct or union.
		s.Name.Range = s.at
		p.Sema.AddField(record, &s.Declaration, nil)
	default:
		p.Sema.Warnf(s.at, "this declares no member")
	}
	if p.Tok.Kind == token.Assign {
		p.Fail(p.Tok.Range, "a member cannot have an initializer in C")
	}
	p.semicolon("the member")
}

// field = declarator | [ declarator ] ":" conditional
func (p *Parser) field(record *types.Record, s *specifiers) {
	how := named
	if p.Tok.Kind == token.Colon {
		how = unnamed
	}
	d := p.declarator(s, how)
	var width ast.Expr
	if p.Accept(token.Colon) {
		width = p.ConditionalExpr()
		p.attributes(&d.Attributes)
	}
	p.Sema.AddField(record, &d.Declaration, width)
}
