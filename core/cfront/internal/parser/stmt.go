package parser

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
)

// blockItems parses { ... } in a scope that the caller has opened.
func (p *Parser) blockItems() *ast.Block {
	open, block := p.Expect(token.LBrace), &ast.Block{}
	each := func() {
		if stmt := p.blockItem(); stmt != nil {
			block.Stmts = append(block.Stmts, stmt)
		}
	}
	for p.Tok.Kind != token.RBrace && p.Tok.Kind != token.EOF && p.Tok.Kind != token.PragmaEnd {
		p.item(each)
	}
	p.close(open)
	block.At = p.from(open.Range)
	return block
}

// blockItem returns nil for what leaves nothing to execute.
func (p *Parser) blockItem() ast.Stmt {
	for p.Accept(token.Extension) {
	}
	switch {
	case p.Tok.Kind == token.Pragma:
		if directive := p.pragma(InBlock); directive != nil {
			return directive
		}
		return nil
	case p.Accept(token.LocalLabel):
		p.list(func() { p.Sema.DeclareLabel(p.Expect(token.Ident)) })
		p.semicolon("the labels")
		return nil
	case p.startsLabel():
		return p.label()
	case p.startsDeclaration():
		return p.localDeclaration()
	}
	return p.unlabeled()
}

// Statement parses the body of another statement. With labels before it, it becomes a block.
func (p *Parser) Statement() ast.Stmt {
	start := p.Tok.Range
	var stmts []ast.Stmt
	for body := ast.Stmt(nil); body == nil; {
		switch {
		case p.startsLabel():
			stmts = append(stmts, p.label())
		case p.Tok.Kind == token.Pragma:
			p.enter("statement")
			if directive := p.pragma(AsSubstatement); directive != nil {
				body = directive
			}
			p.leave()
		case p.startsDeclaration() && !p.startsAttribute():
			p.Sema.Errorf(p.Tok.Range, "a declaration cannot be the whole body of a statement; put braces around it")
			body = p.localDeclaration()
		case p.Tok.Kind == token.LBrace:
			body = p.block()
		default:
			p.enter("statement")
			p.attributes(&ast.Attributes{})
			body = p.unlabeled()
			p.leave()
		}
		if body != nil {
			stmts = append(stmts, body)
		}
	}
	if len(stmts) == 1 {
		return stmts[0]
	}
	return &ast.Block{Extent: p.extent(start), Stmts: stmts}
}

func (p *Parser) startsLabel() bool {
	return p.Tok.Kind == token.Case || p.Tok.Kind == token.Default || p.Tok.Kind == token.Ident && p.Peek(1).Kind == token.Colon
}

func (p *Parser) label() ast.Stmt {
	first := p.Next()
	if first.Kind == token.Ident {
		p.Next()
		return p.Sema.Label(first)
	}
	var low, high ast.Expr
	if first.Kind == token.Case {
		low, high = p.valueRange()
	}
	at := p.from(first.Range)
	p.Expect(token.Colon)
	return p.Sema.Case(first, low, high, at)
}

func (p *Parser) block() ast.Stmt {
	p.enter("statement")
	p.Sema.OpenScope()
	block := p.blockItems()
	p.Sema.CloseScope()
	p.leave()
	p.Sema.CheckUnused(block.Stmts...)
	return block
}

func (p *Parser) unlabeled() ast.Stmt {
	start := p.Tok.Range
	switch p.Tok.Kind {
	case token.LBrace:
		return p.block()
	case token.If, token.Switch, token.While, token.Do, token.For:
		p.Sema.OpenScope()
		stmt := p.control(p.Next())
		p.Sema.CloseScope()
		return stmt
	case token.Goto, token.Break, token.Continue, token.Return:
		keyword := p.Next()
		stmt := p.jump(keyword)
		p.semicolon("'" + keyword.Text + "'")
		return stmt
	case token.Asm:
		return p.asm()
	case token.Semicolon:
		return &ast.Block{Extent: ast.Extent{At: p.Next().Range}}
	case token.Else:
		p.Sema.Errorf(p.Next().Range, "this 'else' has no 'if'; is there a ';' too many, or are braces missing?")
		return p.Statement()
	case token.RBrace, token.EOF:
		p.Fail(p.here(), "expected a statement")
	}
	x := p.Expr()
	p.semicolon("the expression")
	return p.Sema.ExprStmt(x, p.from(start))
}

func (p *Parser) jump(keyword token.Token) ast.Stmt {
	var x ast.Expr
	switch {
	case keyword.Kind == token.Break:
		return p.Sema.Break(keyword.Range)
	case keyword.Kind == token.Continue:
		return p.Sema.Continue(keyword.Range)
	case keyword.Kind == token.Goto && p.Accept(token.Star):
		x = p.Expr()
		return p.Sema.ComputedGoto(x, p.from(keyword.Range))
	case keyword.Kind == token.Goto:
		name := p.Expect(token.Ident)
		return p.Sema.Goto(name, p.from(keyword.Range))
	case p.Tok.Kind != token.Semicolon && p.Tok.Kind != token.RBrace:
		x = p.Expr()
	}
	return p.Sema.Return(x, p.from(keyword.Range))
}

func (p *Parser) asm() ast.Stmt {
	start := p.Next().Range
	for p.Accept(token.Volatile) || p.Accept(token.Inline) || p.Accept(token.Goto) {
	}
	open := p.Expect(token.LParen)
	code, hasOperands := p.text(), false
	for p.Tok.Kind == token.Colon || p.Tok.Kind == token.Comma || p.Tok.Kind == token.String ||
		p.Tok.Kind == token.LBracket || p.Tok.Kind == token.RBracket || p.Tok.Kind == token.Ident {
		p.Next()
		hasOperands = hasOperands || p.Tok.Kind == token.LParen
		p.skipParenthesized()
	}
	p.close(open)
	stmt := p.Sema.Asm(code, hasOperands, p.from(start))
	p.semicolon("'asm'")
	return stmt
}
