package cpp

import (
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

// A conditional is an #if whose #endif is still to come.
type conditional struct {
	at diag.Range
	// isDecided says that one of its groups has been taken.
	isDecided, hasElse bool
}

// openConditional obeys an #if, #ifdef or #ifndef.
func (p *Preprocessor) openConditional(directive token.Token, line []token.Token) {
	s := p.source()
	holds := p.conditionHolds(directive, line)
	s.conditionals = append(s.conditionals, conditional{at: directive.Range, isDecided: holds})
	p.log.CheckNesting(directive.Range, len(s.conditionals), "#if")
	if !holds {
		p.skipGroups()
	}
}

// continueConditional obeys an #elif, #else or #endif, and says whether the text after it counts.
func (p *Preprocessor) continueConditional(directive token.Token, line []token.Token) bool {
	s := p.source()
	last := len(s.conditionals) - 1
	switch {
	case last < 0:
		p.log.Errorf(directive.Range, "#%s without #if", directive.Text)
		return true
	case directive.Text == "endif":
		s.conditionals = s.conditionals[:last]
		return true
	}
	open := &s.conditionals[last]
	if open.hasElse {
		p.log.Errorf(directive.Range, "#%s after #else", directive.Text)
	}
	open.hasElse = directive.Text == "else"
	if open.isDecided {
		return false
	}
	open.isDecided = open.hasElse || p.conditionHolds(directive, line)
	return open.isDecided
}

// skipGroups passes over text up to the group that counts, or the end of the conditional. It only counts the
// conditionals within that text, since their conditions need not even be well formed.
func (p *Preprocessor) skipGroups() {
	s := p.source()
	depth := 0 // Of the conditionals within the skipped text.
	for s.ahead.Kind != token.EOF {
		tok := s.next()
		startsDirective := tok.Kind == token.Hash && tok.Has(token.StartsLine) && !s.ahead.Has(token.StartsLine)
		if !startsDirective {
			continue
		}
		name := s.next()
		switch name.Text {
		case "if", "ifdef", "ifndef":
			depth++
		case "elif", "elifdef", "elifndef", "else", "endif":
			if depth == 0 && p.continueConditional(name, s.restOfLine()) {
				return
			}
			if name.Text == "endif" {
				depth--
			}
		}
	}
}

// conditionHolds evaluates the condition of any kind of #if or #elif.
func (p *Preprocessor) conditionHolds(directive token.Token, line []token.Token) bool {
	if strings.HasSuffix(directive.Text, "def") {
		name, ok := p.macroName(directive, line)
		isDefined := p.macros[name] != nil
		wantsDefined := !strings.HasSuffix(directive.Text, "ndef")
		return ok && isDefined == wantsDefined
	}
	end := token.Token{Range: token.After(extent(line, directive.Range))}
	p.inCondition = true
	e := evaluator{log: p.log, tokens: append(p.expandAll(line), end)}
	p.inCondition = false
	return e.evaluate()
}

// defined returns the value of the operator, whose operand is next.
func (p *Preprocessor) defined(operator token.Token) token.Token {
	name := p.raw()
	isWellFormed := true
	if name.Kind == token.LParen {
		name = p.raw()
		isWellFormed = p.raw().Kind == token.RParen
	}
	if !isWellFormed || name.Kind != token.Ident {
		p.log.Errorf(operator.Range, "'defined' must be followed by a macro name, or one in parentheses")
	}
	return asTruth(operator, p.macros[name.Text] != nil)
}
