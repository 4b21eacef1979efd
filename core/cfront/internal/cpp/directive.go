package cpp

import (
	"slices"
	"strconv"

	"github.com/heddle-ir/heddle/core/cfront/internal/literal"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

// directiveNames are the candidates for a misspelt directive.
var directiveNames = []string{
	"define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif",
	"line", "error", "warning", "pragma",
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
		if name.Kind == token.Number { // Other preprocessors write their #line as: # 12 "file.c"
			p.setLine(name, line)
			return
		}
		advice := diag.DidYouMean(name.Text, slices.Values(directiveNames))
		p.log.Errorf(name.Range, "invalid preprocessing directive '#%s'%s", name.Text, advice)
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
