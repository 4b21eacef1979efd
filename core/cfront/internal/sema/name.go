package sema

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/constant"
	"github.com/heddle-ir/heddle/core/cfront/internal/headers"
	"github.com/heddle-ir/heddle/core/cfront/internal/literal"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
)

// Name returns the expression that an identifier is.
func (c *Checker) Name(tok token.Token) ast.Expr {
	symbol := c.Lookup(tok.Text)
	if symbol == nil {
		return c.undeclared(tok)
	}
	switch symbol.Kind {
	case ast.Typedef:
		return c.fail(tok.Range, "unexpected type name '%s'; expected an expression", tok.Text)
	case ast.Enumerator:
		return c.Literal(symbol.Value, symbol.Type, tok.Range)
	}
	if symbol.Has(ast.Deprecated) {
		c.Warnf(tok.Range, "'%s' is deprecated", tok.Text)
	}
	return c.Ref(symbol, tok.Range)
}

// Ref returns a use of a variable or a function.
func (c *Checker) Ref(symbol *ast.Symbol, at diag.Range) ast.Expr {
	t := symbol.Type
	if t.IsInvalid() {
		return Bad(at)
	}
	ref := &ast.Ref{Info: ast.Info{T: t, At: at}, Symbol: symbol}
	if symbol.Init != nil && t.IsScalar() && t.Qualifiers == types.Const && !symbol.Has(ast.Weak) {
		ref.Value = symbol.Init.Const().Loosened(true)
	}
	symbol.IsUsed = true
	c.recordUse(ref)
	return ref
}

// Literal returns a constant.
func (c *Checker) Literal(v constant.Value, t *types.Type, at diag.Range) ast.Expr {
	if t.IsInvalid() {
		return Bad(at)
	}
	return &ast.Literal{Info: ast.Info{T: t, At: at, Value: v}}
}

// Integer returns a constant of an integer type.
func (c *Checker) Integer(t *types.Type, n int64, at diag.Range) ast.Expr {
	return c.Literal(constant.Int(t, n), t, at)
}

// String returns the array that adjacent string literals make.
func (c *Checker) String(pieces []token.Token) *ast.String {
	data, t := literal.String(pieces, c.Log)
	return &ast.String{Info: ast.Info{T: t, At: token.Span(pieces[0].Range, pieces[len(pieces)-1].Range)}, Data: data}
}

// undeclared handles the names that need no declaration, and reports the others.
func (c *Checker) undeclared(tok token.Token) ast.Expr {
	switch tok.Text {
	case "true", "false":
		return c.Literal(constant.Truth(tok.Text == "true"), types.Bool, tok.Range)
	case "nullptr":
		return c.cast(c.Integer(types.Int, 0, tok.Range), types.VoidPointer)
	case "__func__", "__FUNCTION__", "__PRETTY_FUNCTION__":
		if c.symbol != nil {
			name := c.symbol.Name + "\x00"
			return &ast.String{Info: ast.Info{T: types.ArrayOf(types.Char.Qualified(types.Const), int64(len(name))), At: tok.Range}, Data: name}
		}
	}
	c.reportUndeclared(tok, "use of undeclared identifier", func(s *ast.Symbol) bool { return s.Kind != ast.Typedef })
	return Bad(tok.Range)
}

// UnknownType reports a name that stands where only a type can.
func (c *Checker) UnknownType(tok token.Token) *types.Type {
	if tag, depth := c.tags.find(tok.Text); depth >= 0 {
		c.Errorf(tok.Range, "must use the '%s' keyword to refer to the type '%s'", tag.keyword, tok.Text)
		return tag.t
	}
	c.reportUndeclared(tok, "unknown type name", func(s *ast.Symbol) bool { return s.Kind == ast.Typedef })
	return types.Invalid
}

// reportUndeclared says which header declares a name, or what was meant instead.
func (c *Checker) reportUndeclared(tok token.Token, problem string, fits func(*ast.Symbol) bool) {
	name := tok.Text
	if c.reported[name] {
		return
	}
	c.reported[name] = true
	if isX86Intrinsic(name) {
		c.Errorf(tok.Range, "x86 intrinsics ('%s') are not supported", name)
	} else if header := headers.Declaring(name); header != "" && len(name) > 1 {
		c.Errorf(tok.Range, "%s '%s'; add '#include <%s>'", problem, name, header)
	} else {
		c.Errorf(tok.Range, "%s '%s'%s", problem, name, diag.DidYouMean(name, c.candidates(name, fits)))
	}
}

func isX86Intrinsic(name string) bool {
	prefixes := []string{"_mm_", "_mm256_", "_mm512_", "__m128", "__m256", "__m512", "__builtin_ia32_", "__rdtsc"}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// candidates returns what a name could be a misspelling of. Any short name is near any other.
func (c *Checker) candidates(name string, fits func(*ast.Symbol) bool) iter.Seq[string] {
	var all []string
	for other, b := range c.names.visible {
		if fits(b.value) {
			all = append(all, other)
		}
	}
	all = slices.AppendSeq(slices.AppendSeq(all, c.MacroNames), maps.Keys(token.Keywords()))
	return slices.Values(slices.DeleteFunc(all, func(other string) bool {
		return len(name) < 3 && !strings.EqualFold(name, other)
	}))
}
