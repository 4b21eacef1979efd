package parser

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

// control parses the rest of an if, a switch or a loop.
//
//	control = if | for
//	        | "switch" head statement
//	        | "while" head statement
//	        | "do" statement "while" head ";"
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
		s := &ast.While{}
		s.Cond = p.Sema.Condition(p.head(keyword.Kind))
		p.loopBody(&s.Loop, keyword)
		return s
	case token.Do:
		s := &ast.Do{}
		p.loopBody(&s.Loop, keyword)
		if !p.Accept(token.While) {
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

// head = "(" expression ")"
func (p *Parser) head(keyword token.Kind) ast.Expr {
	open := p.openHead(keyword)
	x := p.Expr()
	p.close(open)
	return x
}

// ifChain parses an if and all its else-ifs, without recursion, so that a long chain is not deep nesting.
//
//	if = "if" head statement { "else" "if" head statement } [ "else" statement ]
func (p *Parser) ifChain(start diag.Range) ast.Stmt {
	var chain []*ast.If
	var rest ast.Stmt
	for {
		s := &ast.If{Extent: ast.Extent{At: start}}
		s.Cond = p.Sema.Condition(p.head(token.If))
		if p.touchesSemicolon() && p.Peek(1).Kind != token.Else {
			p.Sema.Warnf(p.Tok.Range, "this ';' is the whole body of the 'if'")
		}
		s.Then = p.Statement()
		chain = append(chain, s)
		if !p.Accept(token.Else) {
			break
		}
		start = p.Tok.Range
		if !p.Accept(token.If) {
			rest = p.Statement()
			break
		}
	}
	// Each if is the Else of the one before it, and all end here.
	for _, s := range slices.Backward(chain) {
		s.At = p.from(s.At)
		s.Else = rest
		rest = s
	}
	return rest
}

// touchesSemicolon reports whether a ';' comes next with no space before it. After a head, that is likely a slip:
// an empty body that is meant is usually set apart.
func (p *Parser) touchesSemicolon() bool {
	return p.Tok.Kind == token.Semicolon && p.Tok.Range.Start == p.Last.End
}

func (p *Parser) loopBody(loop *ast.Loop, keyword token.Token) {
	if p.touchesSemicolon() && p.Peek(1).Kind == token.LBrace {
		p.Sema.Warnf(p.Tok.Range, "this ';' is the whole body of the '%s' loop", keyword.Text)
	}
	p.Sema.OpenLoop(loop)
	loop.Body = p.Statement()
	p.Sema.CloseLoop()
	loop.At = p.from(keyword.Range)
}

// for = "for" "(" ( declaration | [ expression ] ";" ) [ expression ] ";" [ expression ] ")" statement
func (p *Parser) forLoop(keyword token.Token) ast.Stmt {
	s := &ast.For{}
	open := p.openHead(token.For)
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

// separator moves past a ';' in the head of a for loop.
func (p *Parser) separator(after string) {
	if !p.Accept(token.Semicolon) {
		p.Fail(token.After(p.Last), "expected ';' after the %s of the 'for' loop", after)
	}
}
