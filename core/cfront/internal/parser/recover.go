package parser

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

// A position is how far the parser has come, and what it has left open. Recovery compares it with that at the start
// of the broken item, to know which brackets the item opened.
type position struct {
	tokens, braces, parens int
	inPragma               bool
}

// count notes a token that has been read.
func (at *position) count(kind token.Kind) {
	at.tokens++
	switch kind {
	case token.LBrace:
		at.braces++
	case token.RBrace:
		at.braces--
	case token.LParen:
		at.parens++
	case token.RParen:
		at.parens--
	case token.Pragma, token.PragmaEnd:
		at.inPragma = kind == token.Pragma
	}
}

// Fail reports a syntax error and unwinds to the nearest [Parser.Try].
func (p *Parser) Fail(at diag.Range, format string, args ...any) {
	p.fail(diag.Errorf(at, format, args...))
}

// fail is [Parser.Fail] for a diagnostic with notes. It keeps quiet where an earlier error is the likely cause.
func (p *Parser) fail(d diag.Diagnostic) {
	// What is open at the end of the file needs only one error, and so does a statement that makes no sense.
	followsError := p.Sema.Errors() > p.errorsBefore && !p.inPragma && p.Tok.Kind != token.EOF
	if p.Tok.Kind != token.Stray && !p.lostEnd && !followsError {
		p.Sema.Report(d)
	}
	p.lostEnd = p.Tok.Kind == token.EOF
	p.failing = true
	panic(d)
}

// Try calls parse, and returns false if that ends in a syntax error. It then closes the scopes that parse left
// open, but skips no tokens.
func (p *Parser) Try(parse func()) (ok bool) {
	mark := p.Sema.Mark()
	nesting := p.nesting
	defer func() {
		if p.failing { // Any other panic goes on.
			_ = recover()
			p.failing = false
			p.nesting = nesting
			p.Sema.Unwind(mark)
		}
	}()
	parse()
	return true
}

// item parses a statement or a declaration, and after an error skips the rest of it.
func (p *Parser) item(parse func()) {
	p.errorsBefore = p.Sema.Errors()
	start := p.position
	if !p.Try(parse) {
		p.skipItem(start)
	}
}

// skipItem passes over the rest of a broken item: up to its ';' or '}', or to what looks like the start of another.
// An item that started within a pragma ends with that at the latest.
func (p *Parser) skipItem(start position) {
	for p.Tok.Kind != token.EOF && (p.Tok.Kind != token.PragmaEnd || !start.inPragma) {
		hasMoved := p.tokens > start.tokens // Or the same error would come again, for ever.
		if hasMoved && p.braces <= start.braces && !p.inPragma && p.startsAfresh() {
			return
		}
		tok := p.Next()
		if p.braces > start.braces || p.inPragma {
			continue
		}
		// The semicolons in the head of a for loop end nothing.
		endsStatement := tok.Kind == token.Semicolon && (p.parens <= start.parens || p.Tok.Has(token.StartsLine))
		endsBlock := tok.Kind == token.RBrace && (p.Tok.Has(token.StartsLine) || p.braces < start.braces)
		if (endsStatement || endsBlock) && p.Tok.Kind != token.Else {
			return
		}
	}
	p.lostEnd = p.Tok.Kind == token.EOF
}

// startsAfresh reports whether the current token is unlikely to belong to a broken construct before it.
func (p *Parser) startsAfresh() bool {
	switch p.Tok.Kind {
	case token.RBrace, token.Pragma:
		return true
	case token.If, token.For, token.Do, token.Switch, token.Return, token.Case, token.Typedef:
		return p.Tok.Has(token.StartsLine)
	}
	return false
}

// semicolon ends a construct. If the rest looks sound without it, parsing goes on.
func (p *Parser) semicolon(after string) {
	if p.Accept(token.Semicolon) {
		return
	}
	d := diag.Errorf(token.After(p.Last), "expected ';' after %s", after)
	kind := p.Tok.Kind
	looksSound := kind == token.RBrace || p.Tok.Has(token.StartsLine) && kind != token.Stray && kind != token.EOF
	switch {
	case kind == token.RParen || kind == token.RBracket:
		p.Fail(p.Tok.Range, "this '%s' closes nothing", kind)
	case !looksSound:
		p.fail(d)
	}
	p.Sema.Report(d)
}

// skipParenthesized passes over a group that means nothing to us, if there is one.
func (p *Parser) skipParenthesized() {
	if p.Tok.Kind != token.LParen {
		return
	}
	open := p.Next()
	depth := p.parens
	for !p.endsGroup() && (p.Tok.Kind != token.RParen || p.parens > depth) {
		p.Next()
	}
	p.close(open)
}

// endsGroup reports whether the current token shows that a group has lost its ')'.
func (p *Parser) endsGroup() bool {
	return p.Tok.Kind == token.EOF || p.Tok.Kind == token.PragmaEnd || p.Tok.Kind == token.Semicolon
}
