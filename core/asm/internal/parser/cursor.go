package parser

import "github.com/heddle-ir/heddle/core/diag"

// advance moves to the next token.
func (p *parser) advance() {
	p.lastEnd = p.tok.end
	p.lexer.next(&p.tok)
}

// take returns the current token and moves past it.
func (p *parser) take() token {
	t := p.tok
	p.advance()
	return t
}

// ahead returns the token that is n after the current one. It is valid until the next call. It lexes them anew each
// time, which is cheap since n is small.
func (p *parser) ahead(n int) *token {
	l := p.lexer
	for range n {
		l.next(&p.peeked)
	}
	return &p.peeked
}

// at reports whether the current token is this word or punctuation.
func (p *parser) at(text string) bool { return p.tok.is(text) }

func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.expected("'"+text+"'", func(yield func(string) bool) { yield(text) })
	}
}

func (p *parser) expectKind(kind tokenKind, what string) token {
	if p.tok.kind != kind {
		p.expected(what, nil)
	}
	return p.take()
}

// list reads items with commas between them, up to and including closer.
func (p *parser) list(closer string, item func()) {
	if p.accept(closer) {
		return
	}
	item()
	for p.accept(",") {
		item()
	}
	if !p.accept(closer) {
		p.expected("',' or '"+closer+"'", nil)
	}
}

// inParens reads "(" x ")". It is no method, since a method cannot have a type parameter.
func inParens[T any](p *parser, read func() T) T {
	p.expect("(")
	result := read()
	p.expect(")")
	return result
}

// nest counts a level of nesting, which the caller ends with unnest. The limit keeps the recursion of the parser,
// and of all that walks its result, within the stack.
func (p *parser) nest() {
	p.depth++
	if p.depth > diag.MaxNesting {
		p.fail(p.here(), "this is nested deeper than the limit of %d levels", diag.MaxNesting)
	}
}

func (p *parser) unnest() { p.depth-- }

func (p *parser) rangeOf(t token) diag.Range {
	return diag.Range{File: p.file, Start: t.start, End: t.end}
}

func (p *parser) here() diag.Range { return p.rangeOf(p.tok) }

// since returns the range from start to the end of the last token read.
func (p *parser) since(start diag.Range) diag.Range {
	start.End = max(start.Start, p.lastEnd)
	return start
}

func (p *parser) string() string { return p.expectKind(quoted, "a string").text }
