package parser

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
)

var attributeFlags = map[string]ast.AttributeFlags{
	"noreturn": ast.NoReturn, "noinline": ast.NoInline, "always_inline": ast.AlwaysInline, "cold": ast.Cold, "hot": ast.Hot,
	"pure": ast.Pure, "const": ast.ConstFunction, "malloc": ast.Malloc, "returns_twice": ast.ReturnsTwice, "weak": ast.Weak,
	"used": ast.Used, "unused": ast.Unused, "maybe_unused": ast.Unused, "packed": ast.Packed, "constructor": ast.Constructor,
	"destructor": ast.Destructor, "gnu_inline": ast.GNUInline, "deprecated": ast.Deprecated,
}

const (
	// withArguments are the attributes that attributeArgument reads.
	withArguments = " aligned alias section cleanup constructor destructor "
	// hints change no program's meaning: they only steer warnings and optimisers.
	hints = " access alloc_align alloc_size artificial assume_aligned cdecl fallthrough flatten format format_arg leaf may_alias " +
		"no_instrument_function no_sanitize no_sanitize_address no_sanitize_thread noclone nodebug nodiscard noipa nonnull " +
		"nonstring nothrow optimize optnone returns_nonnull sentinel stdcall target target_clones visibility warn_unused_result "
	// refused would change it.
	refused = " blocks ext_vector_type ifunc mode ms_abi naked overloadable regparm transparent_union vector_size weakref "
)

func isIn(list, name string) bool { return strings.Contains(list, " "+name+" ") }

// IsAttribute reports whether an attribute is supported.
func IsAttribute(name string) bool {
	name = strings.Trim(name, "_")
	return attributeFlags[name] != 0 || isIn(withArguments, name) || isIn(hints, name)
}

func (p *Parser) startsAttribute() bool { return p.Tok.Kind == token.Attribute || p.startsBrackets() }

func (p *Parser) startsBrackets() bool {
	return p.Tok.Kind == token.LBracket && p.Peek(1).Kind == token.LBracket
}

// attributes parses any number of __attribute__((...)) and [[...]].
func (p *Parser) attributes(into *ast.Attributes) {
	for p.attributesInBrackets(into); p.Accept(token.Attribute); p.attributesInBrackets(into) {
		p.attributeList(into, token.LParen)
	}
}

func (p *Parser) attributesInBrackets(into *ast.Attributes) {
	for p.startsBrackets() {
		p.attributeList(into, token.LBracket)
	}
}

func (p *Parser) attributeList(into *ast.Attributes, bracket token.Kind) {
	outer, inner := p.Expect(bracket), p.Expect(bracket)
	p.list(func() {
		if p.Peek(1).Kind == token.Colon && p.Peek(2).Kind == token.Colon && p.Peek(3).IsWord() {
			p.skipNamespace()
		}
		if p.Tok.IsWord() {
			p.attribute(into, p.Next())
		}
	})
	p.close(inner)
	p.close(outer)
}

func (p *Parser) skipNamespace() {
	if namespace := p.Next(); namespace.Text == "omp" {
		p.Fail(namespace.Range, "OpenMP directives as attributes are not supported; write '#pragma omp'")
	}
	p.Next()
	p.Next()
}

func (p *Parser) attribute(into *ast.Attributes, word token.Token) {
	name := strings.Trim(word.Text, "_")
	into.Flags |= attributeFlags[name]
	switch {
	case isIn(withArguments, name) && p.Tok.Kind == token.LParen:
		p.enter("attribute")
		open := p.Next()
		p.attributeArgument(into, name)
		p.close(open)
		p.leave()
		return
	case name == "aligned":
		const biggestAlignment = 16
		into.Align = max(into.Align, biggestAlignment)
	case isIn(refused, name):
		p.Sema.Errorf(word.Range, "the attribute '%s' is not supported", name)
	case !IsAttribute(name):
		p.Sema.Warnf(word.Range, "the unknown attribute '%s' has no effect%s", name, diag.DidYouMean(name, attributeNames()))
	}
	p.skipParenthesized()
}

func attributeNames() iter.Seq[string] {
	return slices.Values(slices.AppendSeq(strings.Fields(withArguments+hints), maps.Keys(attributeFlags)))
}

func (p *Parser) attributeArgument(into *ast.Attributes, name string) {
	switch name {
	case "aligned":
		into.Align = max(into.Align, p.Sema.Alignment(p.ConditionalExpr()))
	case "alias":
		into.AliasOf = p.text()
	case "section":
		into.Section = p.text()
	case "cleanup":
		into.Cleanup = p.Sema.CleanupFunction(p.Sema.Name(p.Expect(token.Ident)))
	default:
		into.Priority, _ = p.Sema.IntegerConstant(p.ConditionalExpr(), "a priority")
	}
}
