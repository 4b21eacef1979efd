package parser

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

// control parses the rest of an if, a switch or a loop.
func (p *Parser) control(keyword token.Token) ast.Stmt {
	switch keyword.Kind {
	case token.If:
		return p.ifChain(keyword.Range)
	case token.Switch:
		s := p.Sema.OpenSwitch(p.head(keyword.Kind))
		s.Body = p.Statement()
		s.At = p.from(keyword.Range)
		p.Sema.CloseSwitch(s)
		return s
	case token.While:
		s := &ast.While{Loop: ast.Loop{Cond: p.Sema.Condition(p.head(keyword.Kind))}}
		p.loopBody(&s.Loop, keyword)
		return s
	case token.Do:
		s := &ast.Do{}
		if p.loopBody(&s.Loop, keyword); !p.Accept(token.While) {
			p.fail(diag.Errorf(p.here(), "expected 'while'").WithNote(keyword.Range, "to match this 'do'"))
		}
		s.Cond = p.Sema.Condition(p.head(token.While))
		p.semicolon("'do ... while'")
		s.At = p.from(keyword.Range)
		return s
	}
	return p.forLoop(keyword)
}

func (p *Parser) openHead(keyword token.Kind) token.Token {
	if p.Tok.Kind != token.LParen {
		p.Fail(p.here(), "expected '(' after '%s'", keyword)
	}
	return p.Next()
}

// head parses the expression in parentheses after a keyword.
func (p *Parser) head(keyword token.Kind) ast.Expr {
	open := p.openHead(keyword)
	x := p.Expr()
	p.close(open)
	return x
}

// ifChain parses an if and all its else-ifs, without recursion.
func (p *Parser) ifChain(start diag.Range) ast.Stmt {
	var chain []*ast.If
	var rest ast.Stmt
	for {
		s := &ast.If{Extent: ast.Extent{At: start}, Cond: p.Sema.Condition(p.head(token.If))}
		if p.Tok.Kind == token.Semicolon && p.Tok.Range.Start == p.Last.End && p.Peek(1).Kind != token.Else {
			p.Sema.Warnf(p.Tok.Range, "this ';' is the whole body of the 'if'")
		}
		s.Then, chain = p.Statement(), append(chain, s)
		if !p.Accept(token.Else) {
			break
		}
		if start = p.Tok.Range; !p.Accept(token.If) {
			rest = p.Statement()
			break
		}
	}
	for _, s := range slices.Backward(chain) {
		s.At, s.Else, rest = p.from(s.At), rest, s
	}
	return rest
}

func (p *Parser) loopBody(loop *ast.Loop, keyword token.Token) {
	if p.Tok.Kind == token.Semicolon && p.Tok.Range.Start == p.Last.End && p.Peek(1).Kind == token.LBrace {
		p.Sema.Warnf(p.Tok.Range, "this ';' is the whole body of the '%s' loop", keyword.Text)
	}
	p.Sema.OpenLoop(loop)
	loop.Body = p.Statement()
	p.Sema.CloseLoop()
	loop.At = p.from(keyword.Range)
}

func (p *Parser) forLoop(keyword token.Token) ast.Stmt {
	s, open := &ast.For{}, p.openHead(token.For)
	if p.startsDeclaration() {
		s.Init = p.localDeclaration()
	} else if !p.Accept(token.Semicolon) {
		x := p.Expr()
		s.Init = p.Sema.ExprStmt(x, x.Range())
		p.separator("first part")
	}
	if !p.Accept(token.Semicolon) {
		s.Cond = p.Sema.Condition(p.Expr())
		p.separator("condition")
	}
	if p.Tok.Kind != token.RParen {
		s.Post = p.Expr()
	}
	p.close(open)
	p.loopBody(&s.Loop, keyword)
	return s
}

func (p *Parser) separator(after string) {
	if !p.Accept(token.Semicolon) {
		p.Fail(token.After(p.Last), "expected ';' after the %s of the 'for' loop", after)
	}
}
