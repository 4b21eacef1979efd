package openmp

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/parser"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

// A reader parses and checks the directives of one unit.
type reader struct {
	*parser.Parser
	names []string
	// open is the innermost construct whose body is being parsed, or nil.
	open *Construct

	reducers map[string][]*Reducer
	// onDevice holds the variables that declare target names, and deviceCode
	// the runs of source that it encloses, of which openRuns have no end yet.
	onDevice             map[*ast.Symbol]bool
	deviceCode, openRuns []diag.Range
	defaultOrder         string
}

// NewExtension returns what parses the OpenMP of one unit.
func NewExtension() parser.Extension {
	return &reader{reducers: map[string][]*Reducer{}, onDevice: map[*ast.Symbol]bool{}, defaultOrder: "relaxed"}
}

// Directive implements [parser.Extension].
func (r *reader) Directive(p *parser.Parser, place parser.Place) *ast.Directive {
	r.Parser = p
	start := r.Next().Range
	name, at := r.directiveName()
	if i := slices.IndexFunc(declaratives, func(d declarative) bool { return d.name == name }); i >= 0 {
		declaratives[i].parse(r)
		r.endOfLine(name)
		return nil
	}
	if slices.Contains(unsupported, name) {
		r.Fail(at, "the OpenMP directive '%s' is not supported", name)
	}
	if place == parser.AtFileScope || place == parser.InRecord {
		r.Fail(at, "'#pragma omp %s' must be inside a function", name)
	}
	c := newConstruct(name)
	c.nameRange, c.parent = at, r.open
	if c.isBroken = !r.Try(func() { r.argument(c); r.clauses(c) }); c.isBroken {
		r.skipLine()
	}
	c.Range = token.Span(start, r.Last)
	r.Accept(token.PragmaEnd)
	if c.association() == standalone && place == parser.AsSubstatement {
		r.Sema.Errorf(at, "'#pragma omp %s' cannot be the whole body of a statement; put braces around it", name)
	}
	return r.construct(c)
}

// construct parses the body of a directive whose line has been read, and checks the whole.
func (r *reader) construct(c *Construct) *ast.Directive {
	c.assignClauses()
	if !c.isBroken {
		r.checkClauses(c)
	}
	r.checkNesting(c)
	d := &ast.Directive{Extent: ast.Extent{At: c.Range}, Construct: c}
	if c.association() != standalone {
		d.Body = r.body(c)
	}
	switch {
	case c.isBroken:
	case c.association() == withLoop:
		r.Try(func() { c.Nest = r.nest(c, d.Body) })
	case c.innermost().is(Sections):
		c.Sections = r.sections(c, d.Body)
	case c.innermost().is(AtomicAccess):
		c.Atomic = r.atomic(c, d.Body)
	}
	r.privatizeCounters(c)
	c.findFreeVariables(d.Body)
	if c.parent != nil {
		c.parent.children = append(c.parent.children, c)
	} else {
		r.decideSharing(c)
	}
	return d
}

func (r *reader) body(c *Construct) ast.Stmt {
	if r.Tok.Kind == token.RBrace || r.Tok.Kind == token.EOF {
		r.Sema.Errorf(c.nameRange, "'#pragma omp %s' must be followed by a statement", c.Name)
		c.isBroken = true
		return &ast.Block{}
	}
	region := r.Sema.OpenRegion("OpenMP '"+c.Name+"' region", c.nameRange)
	r.open = c
	defer func() {
		r.open = c.parent
		r.Sema.CloseRegion(region)
	}()
	return r.Statement()
}

// directiveName reads as many words as make a name.
func (r *reader) directiveName() (name string, at diag.Range) {
	if r.names == nil {
		r.names = directiveNames()
	}
	if !r.Tok.IsWord() {
		r.Fail(r.Tok.Range.Or(r.Last), "expected an OpenMP directive, such as 'parallel', after '#pragma omp'")
	}
	at = r.Tok.Range
	for r.Tok.IsWord() && slices.Contains(r.nextWords(name), r.Tok.Text) {
		name = strings.TrimSpace(name + " " + r.Next().Text)
	}
	if slices.Contains(r.names, name) {
		return name, token.Span(at, r.Last)
	}
	if !r.Tok.IsWord() {
		r.Fail(token.Span(at, r.Last), "'%s' is not a whole OpenMP directive; expected %s next", name, oneOf(r.nextWords(name)))
	}
	advice := suggest(r.Tok.Text, r.nextWords(name))
	if name == "end" {
		advice = "; in C a construct ends with its statement, so leave this line out"
	}
	r.Fail(r.Tok.Range, "unknown OpenMP directive '%s'%s", strings.TrimSpace(name+" "+r.Tok.Text), advice)
	return "", at
}

// nextWords lists the words that can follow the start of a directive's name.
func (r *reader) nextWords(start string) (next []string) {
	if start != "" {
		start += " "
	}
	for _, name := range r.names {
		if rest, continues := strings.CutPrefix(name, start); continues {
			if word, _, _ := strings.Cut(rest, " "); !slices.Contains(next, word) {
				next = append(next, word)
			}
		}
	}
	return next
}

// argument parses what stands between a directive's name and its clauses.
func (r *reader) argument(c *Construct) {
	switch leaf := c.outermost(); {
	case leaf.is(Cancel, CancellationPoint):
		c.Argument = r.keyword("'"+c.Name+"'", "parallel for sections taskgroup")
	case leaf.is(Critical) && r.Accept(token.LParen):
		c.Argument = r.word("the name of the critical section").Text
		r.Expect(token.RParen)
	case leaf.is(Flush) && r.Tok.Kind == token.LParen:
		// A flush of all memory is a flush of the list too.
		r.parenthesized(func() { r.variables() })
		if r.Tok.IsWord() {
			r.Fail(r.Tok.Range, "a flush with a list of variables cannot have a memory order")
		}
	}
}

func (r *reader) atEndOfLine() bool { return r.Tok.Kind == token.PragmaEnd || r.Tok.Kind == token.EOF }

func (r *reader) skipLine() {
	for !r.atEndOfLine() {
		r.Next()
	}
}

func (r *reader) endOfLine(name string) {
	if !r.atEndOfLine() {
		r.Fail(r.Tok.Range, "unexpected '%s' at the end of '#pragma omp %s'", r.Tok.Text, name)
	}
	r.Next()
}

func (r *reader) parenthesized(inside func()) {
	r.Expect(token.LParen)
	inside()
	r.Expect(token.RParen)
}

func (r *reader) commaSeparated(each func()) {
	for more := true; more; more = r.Accept(token.Comma) {
		each()
	}
}

func (r *reader) word(what string) token.Token {
	if !r.Tok.IsWord() {
		r.Fail(r.Tok.Range.Or(r.Last), "expected %s", what)
	}
	return r.Next()
}

// keyword reads one of some words, as the argument of something.
func (r *reader) keyword(of string, allowed words) string {
	if !r.Tok.IsWord() || !allowed.has(r.Tok.Text) {
		r.Fail(r.Tok.Range.Or(r.Last), "expected %s for %s%s", oneOf(allowed.list()), of, suggest(r.Tok.Text, allowed.list()))
	}
	return r.Next().Text
}

// suggest returns the end of a message about a word that is none of the candidates.
func suggest(word string, candidates []string) string {
	if word == "do" && slices.Contains(candidates, "for") {
		return "; did you mean 'for'? ('do' is Fortran's)"
	}
	return diag.DidYouMean(word, slices.Values(candidates))
}

// oneOf spells a choice: 'a', 'b' or 'c'.
func oneOf(choices []string) string {
	last := len(choices) - 1
	if last == 0 {
		return "'" + choices[0] + "'"
	}
	return "'" + strings.Join(choices[:last], "', '") + "' or '" + choices[last] + "'"
}
