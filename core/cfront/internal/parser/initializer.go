package parser

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/sema"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
)

// Initializer parses what follows the '=' for an automatic object of a type.
func (p *Parser) Initializer(t *types.Type) ast.Expr {
	return p.Sema.Initialize(t, p.initializer(), false)
}

// initializer returns one as it is written. What each item initialises is for the checker to work out.
//
//	initializer = assignment | "{" [ item { "," item } [ "," ] ] "}"
//	item        = [ designators ] initializer
func (p *Parser) initializer() *sema.Initializer {
	if p.Tok.Kind != token.LBrace {
		value := p.AssignExpr()
		return &sema.Initializer{Value: value, Range: value.Range()}
	}
	p.enter("initializer")
	open := p.Next()
	init := &sema.Initializer{}
	for p.Tok.Kind != token.RBrace {
		start := p.Tok.Range
		designators := p.designators()
		item := p.initializer()
		item.Designators = designators
		item.Range = p.from(start)
		init.List = append(init.List, item)
		if !p.Accept(token.Comma) {
			break
		}
	}
	if p.Tok.Kind == token.Semicolon && p.Peek(1).Kind != token.RBrace {
		p.braces-- // The list has lost its brace, so recovery must not wait for one.
	}
	p.close(open)
	p.leave()
	init.Range = p.from(open.Range)
	return init
}

// designators = { "." name | "[" value-range "]" } "=" | name ":"
func (p *Parser) designators() (all []sema.Designator) {
	if p.Tok.Kind == token.Ident && p.Peek(1).Kind == token.Colon { // GNU's old "field: value".
		all = append(all, sema.Designator{Field: p.Next()})
		p.Next()
		return all
	}
	for p.Tok.Kind == token.Dot || p.Tok.Kind == token.LBracket {
		var d sema.Designator
		open := p.Next()
		if open.Kind == token.Dot {
			d.Field = p.Expect(token.Ident)
		} else {
			d.Index, d.Last = p.valueRange()
			p.close(open)
		}
		all = append(all, d)
		p.Sema.CheckNesting(p.Last, len(all), "designator")
	}
	isLoneIndex := len(all) == 1 && all[0].Index != nil
	if isLoneIndex { // GNU's old "[index] value" has no '='.
		p.Accept(token.Assign)
	} else if all != nil {
		p.Expect(token.Assign)
	}
	return all
}

// valueRange parses a constant, or GNU's "first ... last".
func (p *Parser) valueRange() (first, last ast.Expr) {
	first = p.ConditionalExpr()
	if p.Accept(token.Ellipsis) {
		last = p.ConditionalExpr()
	}
	return first, last
}
