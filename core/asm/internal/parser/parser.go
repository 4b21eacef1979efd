// Package parser reads LLVM's text format by recursive descent.
//
// A syntax error unwinds to the enclosing instruction or top-level entity, and
// reading goes on at the next line that can start one. A name may be used
// before it is defined: it gets a placeholder, which its definition replaces.
package parser

import (
	"fmt"
	"iter"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// maxErrors bounds the time spent on a file that is not IR at all.
const maxErrors = 20

type parser struct {
	file        *diag.File
	lexer       lexer
	tok, peeked token
	// lastEnd is where the token before tok ends.
	lastEnd int32
	// unit is the instruction or entity that is being read.
	unit  unit
	depth int
	diags diag.List

	module  *ir.Module
	fn      *ir.Function // the function whose body is being read
	globals scope[ir.Value]
	locals  scope[ir.Value]
	types   scope[*ir.Type]
	nodes   scope[*ir.MDNode]
	comdats scope[*ir.Comdat]
	groups  map[string]ir.AttrSet

	// pointee is what the type that was just read points to, if it was a typed pointer.
	pointee *ir.Type
	// integers and attrSets let equal ones share their memory.
	integers [64]ir.Constant
	attrSets map[attrText]ir.AttrSet
	// operands is scratch space for the instruction being read.
	operands []ir.Value
	later    postponed
}

// A unit is what a syntax error abandons: an instruction, or a top-level entity.
type unit struct {
	start int32
	// startsAnother reports whether the present token can start a unit of the same kind.
	startsAnother func() bool
}

// abandon is the panic that ends an instruction or entity after an error.
type abandon struct{}

// Parse reads a module. It returns nil if there is any error.
func Parse(file *diag.File) (*ir.Module, diag.List) {
	if problem := refusal(file.Text); problem != "" {
		return nil, diag.List{diag.Errorf(file.Range(0, 0), "%s", problem)}
	}
	p := &parser{
		file:     file,
		lexer:    lexer{src: file.Text},
		module:   &ir.Module{Name: file.Name, SourceFilename: file.Name},
		globals:  newScope[ir.Value]("@", "global"),
		locals:   newScope[ir.Value]("%", "local"),
		types:    newScope[*ir.Type]("%", "type"),
		nodes:    newScope[*ir.MDNode]("!", "metadata"),
		comdats:  newScope[*ir.Comdat]("$", "comdat"),
		attrSets: map[attrText]ir.AttrSet{},
		groups:   map[string]ir.AttrSet{},
		later:    postponed{labels: map[*ir.Function][]blockLabel{}, named: map[string]*ir.NamedMetadata{}},
	}
	for p.advance(); !p.exhausted(); {
		p.attempt(p.entity, p.startsEntity)
	}
	if len(p.diags) == 0 {
		p.finish()
	}
	p.diags.Sort()
	if p.diags.HasErrors() {
		return nil, blameStray(file, p.diags[:min(len(p.diags), maxErrors)])
	}
	return p.module, p.diags
}

// refusal says why a text is not worth reading, if it is not.
func refusal(text string) string {
	switch {
	case len(text) > diag.MaxInput:
		return fmt.Sprintf("the input is larger than the limit of %d MiB", diag.MaxInput>>20)
	case strings.HasPrefix(text, "BC\xc0\xde") || strings.HasPrefix(text, "\xde\xc0\x17\x0b"):
		return "this is bitcode; run llvm-dis to turn it into text"
	}
	return ""
}

func (p *parser) exhausted() bool { return p.tok.kind == endOfFile || len(p.diags) >= maxErrors }

// attempt reads a unit. After an error it skips to the line that starts the next.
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

// ahead returns the token that is n after the current one.
func (p *parser) ahead(n int) *token {
	l := p.lexer
	for range n {
		l.next(&p.peeked)
	}
	return &p.peeked
}

func (t *token) is(text string) bool {
	// Most tests fail, and the first byte tells so without a call.
	return (t.kind == word || t.kind == punctuation) && t.text[0] == text[0] && (len(t.text)+len(text) == 2 || t.text == text)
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
	for item(); p.accept(","); {
		item()
	}
	if !p.accept(closer) {
		p.expected("',' or '"+closer+"'", nil)
	}
}

func inParens[T any](p *parser, read func() T) T {
	p.expect("(")
	result := read()
	p.expect(")")
	return result
}

// nest counts a level of nesting, which the caller ends with unnest.
func (p *parser) nest() {
	if p.depth++; p.depth > diag.MaxNesting {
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

// report records an error after which reading can go on in place.
func (p *parser) report(at diag.Range, format string, args ...any) {
	p.diags.Add(diag.Errorf(at, format, args...))
}

func (p *parser) fail(at diag.Range, format string, args ...any) {
	p.report(at, format, args...)
	panic(abandon{})
}

// expected fails at the current token, which may be a misspelling of one of some words.
func (p *parser) expected(what string, words iter.Seq[string]) {
	found, hint := p.here(), ""
	switch {
	case p.tok.kind == invalid:
		p.fail(found, "%s", p.tok.text)
	case p.tok.kind == endOfFile:
		p.fail(p.file.Range(int(p.lastEnd), int(p.lastEnd)), "expected %s, but the file ends here", what)
	case p.atNextUnit():
		p.fail(p.file.Range(int(p.lastEnd), int(p.lastEnd)), "expected %s, but the line ends here", what)
	case p.tok.kind == word && retiredWords[p.tok.text] != "":
		p.fail(found, "'%s' is no longer part of LLVM; %s", p.tok.text, retiredWords[p.tok.text])
	case words != nil && (p.tok.kind == word || p.tok.kind == label):
		hint = diag.DidYouMean(p.tok.text, words)
	}
	p.fail(found, "expected %s, found '%.40s'%s", what, found.Text(), hint)
}

func (p *parser) string() string { return p.expectKind(quoted, "a string").text }

// unsigned reads a number from 0 to limit.
func (p *parser) unsigned(what string, limit uint64) uint64 {
	t := p.expectKind(integer, what)
	digits, base := t.text, 10
	if hex, isHex := strings.CutPrefix(digits, "u0x"); isHex {
		digits, base = hex, 16
	}
	n, err := strconv.ParseUint(digits, base, 64)
	if err != nil || n > limit {
		p.fail(p.rangeOf(t), "%s must be from 0 to %d", what, limit)
	}
	return n
}

func (p *parser) uint32(what string) uint64 { return p.unsigned(what, math.MaxUint32) }

func (p *parser) alignment() uint64 {
	at := p.here()
	n := p.unsigned("an alignment", 1<<32)
	if bits.OnesCount64(n) != 1 {
		p.fail(at, "an alignment must be a power of two")
	}
	return n
}
