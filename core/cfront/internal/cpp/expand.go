package cpp

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/report"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

// A context is a run of tokens to be read again. A macro stays active until
// its context has been read past, which is what keeps it from recursing.
//
// So "#define a b" and "#define b a" turn a into b and back into a, and stop. That last a is painted: it is marked
// never to be expanded, even once the context of a has ended and it is read again as part of an argument.
type context struct {
	tokens []token.Token
	macro  *macro
	// isSealed makes the context end in EOF, rather than lead on to the one below.
	isSealed bool
}

// current drops the contexts that have been read, and returns the top one or nil.
func (p *Preprocessor) current() *context {
	for len(p.contexts) > 0 {
		top := &p.contexts[len(p.contexts)-1]
		if len(top.tokens) > 0 || top.isSealed {
			return top
		}
		if top.macro != nil {
			top.macro.isActive = false
		}
		p.contexts = p.contexts[:len(p.contexts)-1]
	}
	return nil
}

// raw returns the next token without expanding it.
func (p *Preprocessor) raw() token.Token {
	for {
		if top := p.current(); top != nil {
			if len(top.tokens) == 0 {
				return token.Token{Kind: token.EOF}
			}
			tok := top.tokens[0]
			top.tokens = top.tokens[1:]
			return tok
		}
		if tok, ok := p.fromFile(); ok {
			return tok
		}
	}
}

// nextIsParen reports whether a '(' comes next, without which the name of a function-like macro is a plain name.
func (p *Preprocessor) nextIsParen() bool {
	if top := p.current(); top != nil {
		return len(top.tokens) > 0 && top.tokens[0].Kind == token.LParen
	}
	return p.source().ahead.Kind == token.LParen
}

// macroFor returns the macro that a token may invoke, or nil. It paints the name of an active one.
func (p *Preprocessor) macroFor(tok *token.Token) *macro {
	if tok.Kind != token.Ident || tok.Has(token.Painted) {
		return nil
	}
	m := p.macros[tok.Text]
	if m != nil && m.isActive {
		tok.Flags |= token.Painted
		return nil
	}
	return m
}

// expanded returns the next token that is not the use of a macro.
func (p *Preprocessor) expanded() token.Token {
	// The first token of an expansion takes the spacing of the macro's name.
	var spacing token.Flags
	for {
		tok := p.raw()
		tok.Flags |= spacing
		if p.inCondition && tok.Text == "defined" {
			return p.defined(tok)
		}
		m := p.macroFor(&tok)
		switch {
		case m == nil || m.isFunctionLike() && !p.nextIsParen():
			return tok
		case m.isDynamic:
			return p.dynamic(tok)
		}
		spacing = tok.Flags & (token.FollowsSpace | token.StartsLine)
		use := invocation{macro: m, at: tok.Range}
		if m.isFunctionLike() && !p.readArguments(&use) {
			return token.Token{Kind: token.Stray, Range: use.at}
		}
		p.expand(&use)
	}
}

// expand pushes what a macro stands for, to be read again for further macros.
func (p *Preprocessor) expand(use *invocation) {
	if use.isUsers() && p.uses[use.at] == nil {
		p.uses[use.at] = use.macro
	}
	tokens := p.substitute(make([]token.Token, 0, len(use.body)), use.body, use)
	p.charge(use.at, 0, 1)
	if len(tokens) > 0 {
		tokens[0].Flags &^= token.FollowsSpace
	}
	use.isActive = true
	p.contexts = append(p.contexts, context{tokens: tokens, macro: use.macro})
}

// expandAll returns some tokens with their macros expanded, as if nothing followed them. It serves the arguments of
// a macro and the lines of directives.
func (p *Preprocessor) expandAll(tokens []token.Token) []token.Token {
	p.nesting++
	p.log.CheckNesting(extent(tokens, diag.Range{}), p.nesting, "macro expansion")
	p.contexts = append(p.contexts, context{tokens: tokens, isSealed: true})
	all := make([]token.Token, 0, len(tokens))
	for tok := p.expanded(); tok.Kind != token.EOF; tok = p.expanded() {
		all = append(all, tok)
	}
	p.contexts = p.contexts[:len(p.contexts)-1]
	p.nesting--
	return all
}

// readArguments reads from the opening parenthesis to the closing one, and splits what is between at the commas
// that no inner parentheses hold. It returns false after an error.
func (p *Preprocessor) readArguments(use *invocation) bool {
	p.raw()
	var arg []token.Token
	for depth := 0; depth >= 0; {
		tok := p.raw()
		p.macroFor(&tok) // This paints it, which cannot wait: its macro may have ended when the argument is used.
		p.charge(use.at, 0, 1)
		switch tok.Kind {
		case token.EOF:
			p.log.Fatalf(use.at, "unterminated use of the macro '%s'; it needs a ')'", use.name.Text)
		case token.LParen:
			depth++
			p.log.CheckNesting(tok.Range, depth, "macro argument")
		case token.RParen:
			depth--
		}
		takesCommas := use.isVariadic && len(use.args) == len(use.params)-1
		endsArgument := depth < 0 || depth == 0 && tok.Kind == token.Comma && !takesCommas
		if endsArgument {
			use.args = append(use.args, argument{raw: arg})
			arg = nil
			use.at = token.Span(use.at, tok.Range)
		} else {
			arg = append(arg, tok)
		}
	}
	return p.checkArguments(use)
}

// checkArguments reports a wrong number of arguments. "F()" has none or one that is empty, as F needs.
func (p *Preprocessor) checkArguments(use *invocation) bool {
	given, wanted := len(use.args), len(use.params)
	switch {
	case given == wanted || wanted == 0 && given == 1 && use.args[0].raw == nil:
	case use.isVariadic && given == wanted-1:
		use.args = append(use.args, argument{})
	default:
		name := use.name.Text
		d := diag.Errorf(use.at, "macro '%s' takes %s, but is given %d", name, report.Count(wanted, "argument"), given)
		p.log.Report(d.WithNote(use.name.Range, "macro '%s' is defined here", name))
		return false
	}
	return true
}
