package cpp

import (
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/token"
)

// dynamicMacros have no body: the preprocessor works out a value at each use.
var dynamicMacros = []string{
	"__LINE__", "__FILE__", "__FILE_NAME__", "__BASE_FILE__", "__COUNTER__", "__INCLUDE_LEVEL__",
	"__has_include", "__has_builtin", "__has_attribute", "__has_c_attribute", "__has_feature", "__has_extension",
}

// dynamic returns the one token that a macro without a body stands for.
func (p *Preprocessor) dynamic(tok token.Token) token.Token {
	s := p.source()
	switch tok.Text {
	case "__LINE__":
		return asNumber(tok, tok.Range.EndPosition().Line+s.lineShift)
	case "__FILE__":
		return asString(tok, s.presumedName)
	case "__FILE_NAME__":
		return asString(tok, s.presumedName[strings.LastIndexByte(s.presumedName, '/')+1:])
	case "__BASE_FILE__":
		return asString(tok, p.sources[0].file.Name)
	case "__INCLUDE_LEVEL__":
		return asNumber(tok, len(p.sources)-1)
	case "__COUNTER__":
		p.counter++
		return asNumber(tok, p.counter-1)
	}
	return asTruth(tok, p.query(tok))
}

// asNumber, asTruth and asString return a literal that stands in the place of a token.
func asNumber(tok token.Token, n int) token.Token {
	tok.Kind = token.Number
	tok.Text = strconv.Itoa(n)
	return tok
}

func asTruth(tok token.Token, holds bool) token.Token {
	if holds {
		return asNumber(tok, 1)
	}
	return asNumber(tok, 0)
}

func asString(tok token.Token, text string) token.Token {
	tok.Kind = token.String
	tok.Text = `"` + escaper.Replace(text) + `"`
	return tok
}

// query answers __has_include and the like.
func (p *Preprocessor) query(name token.Token) bool {
	// The operand is read as the one argument of a variadic macro.
	use := invocation{macro: &macro{name: name, params: map[string]int{"": 0}, isVariadic: true}, at: name.Range}
	if !p.nextIsParen() {
		p.log.Errorf(name.Range, "missing '(' after '%s'", name.Text)
		return false
	}
	p.readArguments(&use)
	if name.Text != "__has_include" {
		return p.options.Supports(name.Text, spell(use.args[0].raw))
	}
	header, ok := p.headerName(use.at, use.args[0].raw)
	return ok && p.find(header) != nil
}
