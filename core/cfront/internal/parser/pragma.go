package parser

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

// A Place is where a pragma stands.
type Place uint8

// The places.
const (
	AtFileScope Place = iota
	InRecord
	InBlock
	// AsSubstatement is the body of an if, a loop or a directive, without braces.
	AsSubstatement
)

// An Extension parses "#pragma omp".
type Extension interface {
	// Directive reads from the pragma's token to the end of its statement, if
	// it has one. It returns nil for a directive that only declares.
	Directive(p *Parser, place Place) *ast.Directive
}

// pragma returns the statement that a pragma makes, or nil.
func (p *Parser) pragma(place Place) (directive *ast.Directive) {
	p.Try(func() {
		switch {
		case p.Tok.Text == "pack":
			p.packPragma()
		case p.extension == nil:
			p.Fail(p.Next().Range, "OpenMP is not supported here")
		default:
			directive = p.extension.Directive(p, place)
		}
	})
	// Whatever an error has left of the line must not be read as C.
	for p.inPragma && p.Tok.Kind != token.EOF {
		p.Next()
	}
	return directive
}

// packPragma obeys pack(), pack(N), pack(push), pack(push, N) and pack(pop).
func (p *Parser) packPragma() {
	p.Next()
	open := p.Expect(token.LParen)
	switch p.Tok.Text {
	case ")":
		p.pack = 0
	case "pop":
		p.popPack(p.Next().Range)
	case "push":
		p.Next()
		p.packs = append(p.packs, p.pack)
		if p.Accept(token.Comma) {
			p.pack = p.Sema.Alignment(p.ConditionalExpr())
		}
	default:
		p.pack = p.Sema.Alignment(p.ConditionalExpr())
	}
	p.close(open)
	p.Expect(token.PragmaEnd)
}

func (p *Parser) popPack(at diag.Range) {
	last := len(p.packs) - 1
	if last < 0 {
		p.Sema.Warnf(at, "this 'pop' has no 'push'")
		return
	}
	p.pack = p.packs[last]
	p.packs = p.packs[:last]
}
