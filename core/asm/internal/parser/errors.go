package parser

import (
	"iter"

	"github.com/heddle-ir/heddle/core/diag"
)

// A unit is what a syntax error abandons: an instruction, or a top-level entity.
type unit struct {
	start int32
	// startsAnother reports whether the present token can start a unit of the same kind.
	startsAnother func() bool
}

// abandon is the panic that ends a unit after an error.
type abandon struct{}

// report records an error after which reading can go on in place.
func (p *parser) report(at diag.Range, format string, args ...any) {
	p.diags.Add(diag.Errorf(at, format, args...))
}

// fail records an error and abandons the unit. It does not return.
func (p *parser) fail(at diag.Range, format string, args ...any) {
	p.report(at, format, args...)
	panic(abandon{})
}

// require fails unless a rule holds of what has been read since start.
func (p *parser) require(holds bool, start diag.Range, format string, args ...any) {
	if !holds {
		p.fail(p.since(start), format, args...)
	}
}

// expected fails at the current token, which may be a misspelling of one of some words.
func (p *parser) expected(what string, words iter.Seq[string]) {
	found := p.here()
	afterLast := p.file.Range(int(p.lastEnd), int(p.lastEnd))
	hint := ""
	switch {
	case p.tok.kind == invalid:
		p.fail(found, "%s", p.tok.text)
	case p.tok.kind == endOfFile:
		p.fail(afterLast, "expected %s, but the file ends here", what)
	case p.atNextUnit():
		p.fail(afterLast, "expected %s, but the line ends here", what)
	case p.tok.kind == word && retiredWords[p.tok.text] != "":
		p.fail(found, "'%s' is no longer part of LLVM; %s", p.tok.text, retiredWords[p.tok.text])
	case words != nil && (p.tok.kind == word || p.tok.kind == label):
		hint = diag.DidYouMean(p.tok.text, words)
	}
	p.fail(found, "expected %s, found '%.40s'%s", what, found.Text(), hint)
}

// exhausted reports whether there is nothing more to read, or no point in reading it.
func (p *parser) exhausted() bool { return p.tok.kind == endOfFile || len(p.diags) >= maxErrors }

// attempt reads a unit. After an error it skips to the line that starts the next. It is the only place that
// recovers from [abandon], and any other panic passes through.
func (p *parser) attempt(read func(), startsAnother func() bool) {
	outer, depth := p.unit, p.depth
	p.unit = unit{start: p.tok.start, startsAnother: startsAnother}
	defer func() {
		if problem := recover(); problem != nil {
			if problem != (abandon{}) {
				panic(problem)
			}
			p.depth = depth
			for !p.exhausted() && !p.atNextUnit() {
				p.advance()
			}
		}
		p.unit = outer
	}()
	read()
}

// atNextUnit reports whether the present token opens a line that starts another unit.
// Line ends mean nothing in IR, but they tell where a unit that was cut short ends.
func (p *parser) atNextUnit() bool {
	return p.tok.firstOnLine && p.tok.start != p.unit.start && p.unit.startsAnother != nil && p.unit.startsAnother()
}

// refuseDefinition fails if the present name, which is about to be read as a use, is what the next line defines.
func (p *parser) refuseDefinition(wanted string) {
	if p.tok.firstOnLine && p.ahead(1).is("=") {
		p.expected(wanted, nil)
	}
}
