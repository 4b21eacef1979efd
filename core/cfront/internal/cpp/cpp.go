// Package cpp is the preprocessor. It turns source files into the stream of
// tokens that the parser pulls, one at a time.
//
// A token rises through four layers:
//
//	lexer.next  splits a file (lexer.go)
//	fromFile    obeys directives (directive.go, and from there include.go, conditional.go, macro.go and pragma.go)
//	expanded    replaces macros (expand.go, substitute.go, dynamic.go)
//	Next        recognises keywords, and reports what is no token of C (stray.go)
//
// abridge.go spares a small program the parts of our headers that it does not use.
package cpp

import (
	"iter"
	"maps"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/headers"
	"github.com/heddle-ir/heddle/core/cfront/internal/report"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

// Options are what a command line would say.
type Options struct {
	// Directives are lines to be read ahead of the file.
	Directives  []string
	IncludeDirs []string
	// HasTrigraphs says that the language has them. They are refused, since they are never replaced.
	HasTrigraphs bool
	// ReadFile returns the text of one of the user's headers. It may be nil.
	ReadFile func(path string) (text string, found bool)
	// Supports answers __has_builtin and __has_attribute, given as the query.
	Supports func(query, name string) bool
	// Dialect is nil for C.
	Dialect *Dialect
}

// A Dialect is a language other than C, which has none of C's headers.
type Dialect struct {
	// Predefined comes before the unit, in place of C's own macros.
	Predefined *diag.File
	Keywords   map[string]token.Kind
	// Pragma is given the words of each pragma, and reports whether it is one of the dialect's.
	Pragma func(at diag.Range, line []token.Token) bool
}

// A Preprocessor reads one translation unit.
type Preprocessor struct {
	options  Options
	log      *report.Log
	keywords map[string]token.Kind
	macros   map[string]*macro
	// saved holds the stacks of #pragma push_macro.
	saved map[string][]*macro

	// sources are the open files, and contexts the runs of tokens to be read
	// before them. The innermost is last.
	sources  []*source
	contexts []context
	// files has each path that has been looked up, with nil if it has no file.
	files map[string]*diag.File
	// once has the files with a #pragma once.
	once map[*diag.File]bool

	// abridged is nil if all of each header is read.
	abridged *abridgement

	// uses are the places where the source names a macro.
	uses map[diag.Range]*macro
	// bytes and tokens count the input, against its limits.
	bytes, tokens int
	// nesting counts the calls of expandAll that are under way.
	nesting int
	// counter is the next value of __COUNTER__.
	counter int
	// inCondition is true on the line of an #if.
	inCondition bool
}

// A source is an open file.
type source struct {
	*lexer
	conditionals []conditional
	// presumedName and lineShift are what #line has said.
	presumedName string
	lineShift    int
}

// New returns a preprocessor at the start of a file.
func New(file *diag.File, options Options, log *report.Log) *Preprocessor {
	p := &Preprocessor{
		options:  options,
		log:      log,
		keywords: token.Keywords(),
		macros:   make(map[string]*macro, 512),
		saved:    map[string][]*macro{},
		files:    map[string]*diag.File{},
		once:     map[*diag.File]bool{},
		uses:     map[diag.Range]*macro{},
	}
	for _, name := range dynamicMacros {
		p.macros[name] = &macro{name: token.Token{Text: name}, isDynamic: true}
	}
	// The file that is opened last is read first.
	p.open(file, diag.Range{})
	predefined := headers.Predefined()
	if dialect := options.Dialect; dialect != nil {
		predefined = dialect.Predefined
		p.keywords = dialect.Keywords
	}
	p.open(commandLine(options.Directives), diag.Range{})
	p.open(predefined, diag.Range{})
	return p
}

// Definition returns the directive for NAME or NAME=VALUE, as after -D.
func Definition(define string) string {
	name, value, hasValue := strings.Cut(define, "=")
	if !hasValue {
		value = "1"
	}
	return "#define " + name + " " + value
}

// commandLine returns a file with a line for each directive.
func commandLine(directives []string) *diag.File {
	var text strings.Builder
	for _, directive := range directives {
		line, _, _ := strings.Cut(directive, "\n")
		text.WriteString(line + "\n\n") // The empty line is for a backslash to continue on.
	}
	return diag.NewFile("<command line>", text.String())
}

// Next returns the next token of the unit, and then EOF for ever. A stray token has been reported.
func (p *Preprocessor) Next() token.Token {
	for {
		tok := p.expanded()
		switch {
		case tok.Kind == token.Stray:
			p.reportStray(tok)
			return tok
		case tok.Kind != token.Ident:
			p.refuseTrigraphs(tok)
			return tok
		case tok.Text == "_Pragma":
			p.pragmaOperator(tok)
		default:
			if keyword, isKeyword := p.keywords[tok.Text]; isKeyword {
				tok.Kind = keyword
			} else if p.abridged != nil {
				p.abridged.notice(tok.Text)
			}
			return tok
		}
	}
}

// MacroNames yields the macros that are now defined, in no fixed order.
func (p *Preprocessor) MacroNames() iter.Seq[string] { return maps.Keys(p.macros) }

// Explain adds a note to each diagnostic that points at the use of one of the user's macros.
func (p *Preprocessor) Explain(list diag.List) {
	for i, d := range list {
		if m := p.uses[d.Range]; m != nil {
			list[i] = d.WithNote(m.name.Range, "expanded from macro '%s'", m.name.Text)
		}
	}
}

// source returns the file that is being read.
func (p *Preprocessor) source() *source { return p.sources[len(p.sources)-1] }

// fromFile returns the next token of the open files, or false after it has obeyed a directive or left out a line.
func (p *Preprocessor) fromFile() (token.Token, bool) {
	s := p.source()
	if p.abridged != nil && p.omitPrototype(s) {
		return token.Token{}, false
	}
	tok := s.next()
	switch {
	case tok.Kind == token.Hash && tok.Has(token.StartsLine):
		p.directive(tok)
		return tok, false
	case tok.Kind != token.EOF:
		return tok, true
	}
	for _, open := range s.conditionals {
		p.log.Errorf(open.at, "unterminated conditional directive; it needs an #endif")
	}
	s.conditionals = nil
	if len(p.sources) == 1 {
		return tok, true
	}
	p.sources = p.sources[:len(p.sources)-1]
	return tok, false
}

// maxTokens bounds the work of macro expansion, in which most tokens are short.
const maxTokens = 1 << 22

// charge counts input against the limits.
func (p *Preprocessor) charge(at diag.Range, bytes, tokens int) {
	p.bytes += bytes
	p.tokens += tokens
	if p.bytes > diag.MaxInput || p.tokens > maxTokens {
		p.log.Fatalf(at, "after includes and macro expansion the input is larger than the limit of %d MiB or %d tokens",
			diag.MaxInput>>20, maxTokens)
	}
}

// spell returns tokens as text, with a space wherever there was any.
func spell(tokens []token.Token) string {
	var text strings.Builder
	for i, tok := range tokens {
		if i > 0 && tok.Has(token.FollowsSpace) {
			text.WriteByte(' ')
		}
		text.WriteString(tok.Text)
	}
	return text.String()
}

// extent returns the range of some tokens, or a fallback if there are none.
func extent(tokens []token.Token, fallback diag.Range) diag.Range {
	if len(tokens) == 0 {
		return fallback
	}
	return token.Span(tokens[0].Range, tokens[len(tokens)-1].Range)
}
