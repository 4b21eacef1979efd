package passes

import (
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
)

// An element is one entry of a pipeline as it is written, before its name means anything.
type element struct {
	name    diag.Range
	options []diag.Range
	// inner is what stands in its parentheses, or nil if it has none.
	inner []element
}

// A parser keeps its first error, and reads nothing after it.
type parser struct {
	file   *diag.File
	at     int
	errors diag.List
}

const (
	space       = " \t\r\n"
	punctuation = ",;()<>"
)

// whole reads all of the text, which is one list.
func (p *parser) whole() []element {
	elements := p.list(0)
	p.skipSpace()
	if p.at < len(p.file.Text) {
		p.fail(p.here(), "expected ',' between passes")
	}
	return elements
}

// list = element {"," element}
func (p *parser) list(depth int) []element {
	elements := []element{p.element(depth)}
	for p.accept(',') {
		elements = append(elements, p.element(depth))
	}
	return elements
}

// element = name ["<" option {";" option} ">"] ["(" list ")"]
func (p *parser) element(depth int) element {
	e := element{name: p.word("the name of a pass")}
	if p.accept('<') {
		e.options = append(e.options, p.word("an option"))
		for p.accept(';') {
			e.options = append(e.options, p.word("an option"))
		}
		p.expect('>')
	}
	if !p.accept('(') {
		return e
	}
	if depth == diag.MaxNesting {
		p.fail(e.name, "the pipeline is nested deeper than the limit of %d levels", diag.MaxNesting)
		return e
	}
	e.inner = p.list(depth + 1)
	p.expect(')')
	return e
}

// word reads up to the next space or punctuation. What names it in an error.
func (p *parser) word(what string) diag.Range {
	p.skipSpace()
	start := p.at
	for p.at < len(p.file.Text) && strings.IndexByte(punctuation+space, p.file.Text[p.at]) < 0 {
		p.at++
	}
	if p.at == start {
		p.fail(p.here(), "expected %s", what)
	}
	return p.file.Range(start, p.at)
}

func (p *parser) skipSpace() {
	p.at = len(p.file.Text) - len(strings.TrimLeft(p.file.Text[p.at:], space))
}

func (p *parser) accept(mark byte) bool {
	p.skipSpace()
	if p.at == len(p.file.Text) || p.file.Text[p.at] != mark {
		return false
	}
	p.at++
	return true
}

func (p *parser) expect(mark byte) {
	if !p.accept(mark) {
		p.fail(p.here(), "expected '%c'", mark)
	}
}

func (p *parser) here() diag.Range { return p.file.Range(p.at, p.at) }

func (p *parser) fail(at diag.Range, format string, args ...any) {
	if p.errors == nil {
		p.errors.Add(diag.Errorf(at, format, args...))
	}
	p.at = len(p.file.Text)
}
