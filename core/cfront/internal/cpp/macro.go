package cpp

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/headers"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

// A macro is a definition.
type macro struct {
	name token.Token
	body []token.Token
	// params gives the position of each parameter. It is nil for an object-like macro.
	params     map[string]int
	isVariadic bool
	// isDynamic marks __LINE__ and the like, which have no body.
	isDynamic bool
	// isActive is true while the macro's expansion is being read.
	isActive bool
}

// param returns which parameter a token of the body names.
func (m *macro) param(tok token.Token) (index int, isParam bool) {
	index, isParam = m.params[tok.Text]
	return index, isParam
}

func (m *macro) isParam(tok token.Token) bool {
	_, isParam := m.param(tok)
	return isParam
}

func (m *macro) isFunctionLike() bool { return m.params != nil }

// isUsers reports whether the program or its command line defines m, rather than one of our headers.
func (m *macro) isUsers() bool { return !m.isDynamic && !headers.Holds(m.name.Range) }

// sameAs reports whether a definition merely repeats another.
func (m *macro) sameAs(other *macro) bool {
	return len(m.params) == len(other.params) && spell(m.body) == spell(other.body)
}

// macroName returns the name that starts the rest of a directive.
func (p *Preprocessor) macroName(directive token.Token, line []token.Token) (name string, ok bool) {
	switch {
	case len(line) == 0:
		p.log.Errorf(token.After(directive.Range), "macro name missing")
	case line[0].Kind != token.Ident:
		p.log.Errorf(line[0].Range, "macro name must be an identifier")
	case line[0].Text == "defined":
		p.log.Errorf(line[0].Range, "'defined' cannot be used as a macro name")
	default:
		return line[0].Text, true
	}
	return "", false
}

// define obeys a #define. A faulty one defines nothing.
func (p *Preprocessor) define(directive token.Token, line []token.Token) {
	name, ok := p.macroName(directive, line)
	if !ok {
		return
	}
	m := &macro{name: line[0], body: line[1:]}
	// "#define F(x)" has a parameter, and "#define F (x)" a body.
	hasParams := len(m.body) > 0 && m.body[0].Kind == token.LParen && !m.body[0].Has(token.FollowsSpace)
	if hasParams && !p.takeParams(m) {
		return
	}
	if !p.checkOperators(m) {
		return
	}
	if old := p.macros[name]; old != nil && m.isUsers() && !m.sameAs(old) {
		warning := diag.Warningf(m.name.Range, "'%s' macro redefined", name)
		if !old.isDynamic {
			warning = warning.WithNote(old.name.Range, "previous definition is here")
		}
		p.log.Report(warning)
	}
	p.macros[name] = m
}

// takeParams moves the parameter list out of a macro's body. It returns false after an error.
func (p *Preprocessor) takeParams(m *macro) bool {
	end := slices.IndexFunc(m.body, func(tok token.Token) bool { return tok.Kind == token.RParen })
	if end < 0 {
		p.log.Errorf(token.After(extent(m.body, m.name.Range)), "missing ')' in macro parameter list")
		return false
	}
	list := m.body[1 : end+1]
	m.body = m.body[end+1:]
	m.params = map[string]int{}
	if end == 1 {
		return true
	}
	// Each round takes a parameter and the ',' or ')' after it.
	for ; len(list) > 0; list = list[2:] {
		name := list[0].Text
		_, isRepeated := m.params[name]
		switch {
		case list[0].Kind == token.Ellipsis:
			name = "__VA_ARGS__"
			m.isVariadic = true
		case list[0].Kind != token.Ident:
			p.log.Errorf(list[0].Range, "expected a parameter name in macro parameter list")
			return false
		case isRepeated:
			p.log.Errorf(list[0].Range, "duplicate macro parameter name '%s'", name)
			return false
		case list[1].Kind == token.Ellipsis: // GNU's "args...".
			m.isVariadic = true
			list = list[1:]
		}
		m.params[name] = len(m.params)
		if list[1].Kind != token.RParen && (m.isVariadic || list[1].Kind != token.Comma) {
			p.log.Errorf(list[1].Range, "expected ',' or ')' in macro parameter list")
			return false
		}
	}
	return true
}

// checkOperators reports a # or a ## that lacks an operand, so that substitution need not.
func (p *Preprocessor) checkOperators(m *macro) bool {
	for i, tok := range m.body {
		isLast := i == len(m.body)-1
		if tok.Kind == token.HashHash && (i == 0 || isLast) {
			p.log.Errorf(tok.Range, "'##' cannot appear at either end of a macro")
			return false
		}
		if tok.Kind != token.Hash || !m.isFunctionLike() {
			continue
		}
		if isLast || !m.isParam(m.body[i+1]) {
			p.log.Errorf(tok.Range, "'#' is not followed by a macro parameter")
			return false
		}
	}
	return true
}

func (p *Preprocessor) undefine(directive token.Token, line []token.Token) {
	if name, ok := p.macroName(directive, line); ok {
		delete(p.macros, name)
	}
}
