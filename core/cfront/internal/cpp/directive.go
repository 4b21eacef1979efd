package cpp

import (
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/literal"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

var directiveNames = []string{
	"define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "line", "error", "warning", "pragma",
}

// directive obeys the line that starts with a '#'.
func (p *Preprocessor) directive(hash token.Token) {
	line := p.source().restOfLine()
	if len(line) == 0 {
		return
	}
	p.refuseForeignIn(line)
	name, rest := line[0], line[1:]
	switch name.Text {
	case "define":
		p.define(name, rest)
	case "undef":
		p.undefine(name, rest)
	case "include", "include_next":
		p.include(name, rest)
	case "if", "ifdef", "ifndef":
		p.openConditional(name, rest)
	case "elif", "elifdef", "elifndef", "else", "endif":
		if !p.continueConditional(name, rest) {
			p.skipGroups()
		}
	case "pragma":
		p.pragma(hash.Range.To(extent(line, name.Range)), rest)
	case "error":
		p.log.Errorf(name.Range, "#error %s", spell(rest))
	case "warning":
		p.log.Warnf(name.Range, "#warning %s", spell(rest))
	case "line":
		p.setLine(name, p.expandAll(rest))
	case "ident", "sccs": // They only label an object file.
	default:
		if name.Kind == token.Number {
			p.setLine(name, line)
			return
		}
		p.log.Errorf(name.Range, "invalid preprocessing directive '#%s'%s", name.Text, diag.DidYouMean(name.Text, slices.Values(directiveNames)))
	}
}

// setLine changes __LINE__ and __FILE__. Diagnostics still point at the real text.
func (p *Preprocessor) setLine(directive token.Token, line []token.Token) {
	number, err := strconv.ParseUint(spell(line[:min(len(line), 1)]), 10, 31)
	if err != nil {
		p.log.Errorf(extent(line, directive.Range), "#line needs a line number")
		return
	}
	s := p.source()
	s.lineShift = int(number) - directive.Range.Position().Line - 1
	if len(line) > 1 && line[1].Kind == token.String {
		s.presumedName = literal.Text(line[1], p.log)
	}
}

// harmlessPragmas only steer other compilers' warnings and optimisers.
var harmlessPragmas = []string{
	"GCC", "clang", "STDC", "warning", "region", "endregion", "mark", "unroll", "nounroll", "ivdep", "scop", "endscop",
}

// pragma obeys a pragma, or hands it on to the parser.
func (p *Preprocessor) pragma(at diag.Range, line []token.Token) {
	if len(line) == 0 {
		return
	}
	switch name := line[0]; name.Text {
	case "omp", "pack":
		tokens := slices.Concat(
			[]token.Token{{Kind: token.Pragma, Flags: token.StartsLine, Text: name.Text, Range: at.File.Range(int(at.Start), int(max(at.Start, name.Range.End)))}},
			line[1:],
			[]token.Token{{Kind: token.PragmaEnd, Range: token.After(at)}})
		p.contexts = append(p.contexts, context{tokens: tokens})
	case "once":
		p.once[p.source().file] = true
	case "push_macro", "pop_macro":
		p.saveMacro(line)
	case "message":
		p.log.Warnf(at, "%s", spell(p.expandAll(line[1:])))
	default:
		p.unknownPragma(name)
	}
}

func (p *Preprocessor) unknownPragma(name token.Token) {
	lower := strings.ToLower(name.Text)
	switch {
	case slices.Contains(harmlessPragmas, name.Text):
	case lower == "omp" || lower == "openmp" || diag.Closest(lower, slices.Values([]string{"omp"})) != "":
		p.log.Errorf(name.Range, "unknown pragma '%s'; did you mean 'omp'?", name.Text)
	case slices.Contains([]string{"parallel", "for", "critical", "atomic", "barrier", "single", "task"}, lower):
		p.log.Errorf(name.Range, "unknown pragma '%s'; did you mean 'omp %s'?", name.Text, lower)
	default:
		p.log.Warnf(name.Range, "'#pragma %s' is not supported and has no effect", name.Text)
	}
}

func (p *Preprocessor) saveMacro(line []token.Token) {
	if len(line) != 4 || line[2].Kind != token.String {
		p.log.Errorf(line[0].Range, `expected #pragma %s("NAME")`, line[0].Text)
		return
	}
	name := literal.Text(line[2], p.log)
	stack := p.saved[name]
	if line[0].Text == "push_macro" {
		p.saved[name] = append(stack, p.macros[name])
	} else if last := len(stack) - 1; last >= 0 {
		if p.macros[name], p.saved[name] = stack[last], stack[:last]; stack[last] == nil {
			delete(p.macros, name)
		}
	}
}

var unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

// pragmaOperator obeys _Pragma("...").
func (p *Preprocessor) pragmaOperator(keyword token.Token) {
	open, text, closing := p.expanded(), p.expanded(), p.expanded()
	if open.Kind != token.LParen || text.Kind != token.String || closing.Kind != token.RParen {
		p.log.Errorf(keyword.Range, "_Pragma takes a string literal in parentheses")
		return
	}
	at := token.Span(keyword.Range, closing.Range)
	_, body, _ := strings.Cut(strings.TrimSuffix(text.Text, `"`), `"`)
	l := newLexer(diag.NewFile("_Pragma", unescaper.Replace(body)), p.log)
	line := append([]token.Token{l.next()}, l.restOfLine()...)
	for i := range line {
		line[i].Range = at
	}
	if line[0].Kind != token.EOF {
		p.pragma(at, line)
	}
}
