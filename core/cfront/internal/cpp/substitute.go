package cpp

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

// An invocation is one use of a macro.
type invocation struct {
	*macro
	at   diag.Range
	args []argument
}

// An argument is kept as written for # and ##, and with its macros expanded for any other use. It is expanded at
// most once, and only if there is such a use.
type argument struct{ raw, expanded []token.Token }

// substitute appends a macro's body, or a part of it, with the arguments in place. It takes one operand at a time:
// a token, a parameter, # with its parameter, or __VA_OPT__(...).
func (p *Preprocessor) substitute(out, body []token.Token, use *invocation) []token.Token {
	// left is where the left operand of ## starts in the output. It may be empty.
	left := len(out)
	for len(body) > 0 {
		pastes := body[0].Kind == token.HashHash && len(body) > 1
		if pastes {
			body = body[1:]
		} else {
			left = len(out)
		}
		first := body[0]
		start := len(out)
		out, body = p.appendOperand(out, body, use, pastes)
		index, isParam := use.param(first)
		isVariadicParam := isParam && use.isVariadic && index == len(use.params)-1
		joins := pastes && start > left // With nothing on its left, ## leaves its right operand as it is.
		isEmpty := len(out) == start
		switch {
		case joins && isVariadicParam && out[start-1].Kind == token.Comma:
			// GNU's ", ## __VA_ARGS__" drops the comma before nothing.
			if isEmpty {
				out = out[:start-1]
			}
		case isEmpty:
		case joins:
			out = p.paste(out, start, use)
		default:
			// An argument is spaced as its parameter was.
			out[start].Flags = out[start].Flags&token.Painted | first.Flags&token.FollowsSpace
		}
	}
	return out
}

// appendOperand appends what the start of a body stands for, and returns the rest of the body. A token of the body
// takes the range of the macro's use, so that errors point at the user's text.
func (p *Preprocessor) appendOperand(out, body []token.Token, use *invocation, isPasted bool) (_, rest []token.Token) {
	tok := body[0]
	tok.Range = use.at
	rest = body[1:]
	isPasted = isPasted || len(rest) > 0 && rest[0].Kind == token.HashHash
	operand := []token.Token{tok}
	switch index, isParam := use.param(tok); {
	case isParam && isPasted:
		operand = use.args[index].raw
	case isParam:
		operand = p.expandedArgument(use, index)
	case tok.Kind == token.Hash && use.isFunctionLike():
		index, _ = use.param(rest[0])
		rest = rest[1:]
		operand[0].Kind = token.String
		operand[0].Text = stringize(use.args[index].raw)
	case tok.Text == "__VA_OPT__" && use.isVariadic:
		return p.appendOptional(out, body, use)
	}
	bytes := 0
	for _, tok := range operand {
		bytes += len(tok.Text)
	}
	p.charge(use.at, bytes, len(operand))
	return append(out, operand...), rest
}

func (p *Preprocessor) expandedArgument(use *invocation, index int) []token.Token {
	arg := &use.args[index]
	if arg.expanded == nil {
		arg.expanded = p.expandAll(arg.raw)
	}
	return arg.expanded
}

// appendOptional appends what stands in __VA_OPT__(...), if the variable arguments expand to anything. It does not
// nest.
func (p *Preprocessor) appendOptional(out, body []token.Token, use *invocation) (_, rest []token.Token) {
	depth := 0
	for end := 1; end < len(body) && body[1].Kind == token.LParen && body[end].Text != "__VA_OPT__"; end++ {
		switch body[end].Kind {
		case token.LParen:
			depth++
		case token.RParen:
			depth--
		}
		if depth > 0 {
			continue
		}
		if len(p.expandedArgument(use, len(use.args)-1)) > 0 {
			out = p.substitute(out, body[2:end], use)
		}
		return out, body[end+1:]
	}
	p.log.Errorf(body[0].Range, "__VA_OPT__ must be followed by tokens in parentheses")
	return out, nil
}

// paste joins the token at an index to the one before it.
func (p *Preprocessor) paste(out []token.Token, at int, use *invocation) []token.Token {
	left := &out[at-1]
	text := left.Text + out[at].Text
	p.charge(use.at, len(text), 0)
	kind, length := scan(text)
	if length < len(text) || text == "" {
		p.log.Errorf(use.at, "pasting formed '%s', an invalid preprocessing token", text)
		return out
	}
	*left = token.Token{Kind: kind, Flags: left.Flags &^ token.Painted, Text: text, Range: use.at}
	return slices.Delete(out, at, at+1)
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// stringize returns the string literal that # makes of an argument.
func stringize(tokens []token.Token) string {
	tokens = slices.Clone(tokens)
	for i, tok := range tokens {
		// A lone backslash stays as it is only before a word or a number: a last one would escape the closing quote.
		isBeforeWord := i+1 < len(tokens) && (tokens[i+1].IsWord() || tokens[i+1].Kind == token.Number)
		if tok.Text != `\` || !isBeforeWord {
			tokens[i].Text = escaper.Replace(tok.Text)
		}
	}
	return `"` + spell(tokens) + `"`
}
