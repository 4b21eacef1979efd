package parser

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/sema"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
)

// A naming says whether a declarator has a name.
type naming uint8

const (
	named naming = iota
	unnamed
	// optional is that of a parameter.
	optional
)

// A declarator is a declaration together with how its type was written.
type declarator struct {
	sema.Declaration
	// steps derive the type, the one nearest to the name first.
	steps []step
}

// A step derives a pointer, an array or a function.
type step struct {
	// first is the '*', '[' or '('.
	first      token.Token
	qualifiers types.Qualifiers
	length     ast.Expr
	// isStar marks [*], and isStatic [static n].
	isStar, isStatic bool
	function         *types.Type
	params           []*ast.Symbol
	others           sema.Prototype
	// star is a [*] in the type of a parameter, if there is one.
	star diag.Range
	// names are the parameters of an old-style definition.
	names []token.Token
}

// function returns the parameter list that follows the name, or nil.
func (d *declarator) function() *step {
	if len(d.steps) == 0 || d.steps[0].function == nil {
		return nil
	}
	return &d.steps[0]
}

func (p *Parser) declarator(s *specifiers, how naming) *declarator {
	d := &declarator{Declaration: s.Declaration}
	d.Name.Range = s.at
	p.steps(d, how)
	for i, step := range slices.Backward(d.steps) {
		at := step.first.Range
		switch step.first.Kind {
		case token.Star:
			d.Type = p.Sema.PointerTo(d.Type, step.qualifiers, at)
		case token.LParen:
			d.Type = p.Sema.Returning(step.function, d.Type, at)
		default:
			if (step.qualifiers != 0 || step.isStatic) && (how != optional || i > 0) || step.isStar && how != optional {
				p.Sema.Errorf(at, "only the first brackets of a parameter can hold 'static', '*' or a qualifier")
			}
			if d.Type = p.Sema.ArrayOf(d.Type, step.length, at); step.isStar && d.Type.IsArray() {
				d.Type.Bound = &types.Bound{}
			}
		}
	}
	if p.Tok.Kind == token.Asm && how == named && p.Peek(1).Kind == token.LParen {
		p.Next()
		open := p.Next()
		d.LinkName = p.text()
		p.close(open)
	}
	p.attributes(&d.Attributes)
	return d
}

func (p *Parser) steps(d *declarator, how naming) {
	var pointers []step
	for p.attributes(&d.Attributes); p.Tok.Kind == token.Star; {
		pointers = append(pointers, step{first: p.Next(), qualifiers: p.qualifiers(d)})
		p.Sema.CheckNesting(p.Last, len(pointers), "type")
	}
	switch {
	case p.Tok.Kind == token.Amp && how != unnamed:
		p.Fail(p.Tok.Range, "C has no references; declare a pointer with '*'")
	case p.Tok.Kind == token.LParen && (how == named || p.startsInnerDeclarator(how)):
		p.enter("declarator")
		open := p.Next()
		p.steps(d, how)
		p.close(open)
		p.leave()
	case how == named || how == optional && p.Tok.Kind == token.Ident:
		d.Name = p.Expect(token.Ident)
	}
	for p.attributesInBrackets(&d.Attributes); p.Tok.Kind == token.LBracket || p.Tok.Kind == token.LParen; p.attributesInBrackets(&d.Attributes) {
		p.enter("declarator")
		if p.Tok.Kind == token.LBracket {
			d.steps = append(d.steps, p.array(d))
		} else {
			d.steps = append(d.steps, p.parameters())
		}
		p.leave()
	}
	slices.Reverse(pointers)
	d.steps = append(d.steps, pointers...)
}

// startsInnerDeclarator tells the parenthesis of "int (*)" from that of "int (int)".
func (p *Parser) startsInnerDeclarator(how naming) bool {
	switch p.Peek(1).Kind {
	case token.Star, token.LParen, token.LBracket, token.Attribute:
		return true
	case token.Ident:
		return how == optional && !p.startsTypeName(1)
	}
	return false
}

func (p *Parser) qualifiers(d *declarator) (set types.Qualifiers) {
	for p.attributes(&d.Attributes); isQualifier(p.Tok.Kind); p.attributes(&d.Attributes) {
		set |= qualifiers[p.Next().Kind]
	}
	return set
}

func (p *Parser) array(d *declarator) step {
	s := step{first: p.Next(), isStatic: p.Accept(token.Static), qualifiers: p.qualifiers(d)}
	s.isStatic = p.Accept(token.Static) || s.isStatic
	if p.Tok.Kind == token.Star && p.Peek(1).Kind == token.RBracket {
		s.isStar = p.Accept(token.Star)
	} else if p.Tok.Kind != token.RBracket {
		s.length = p.AssignExpr()
	}
	p.close(s.first)
	return s
}

func (p *Parser) parameters() step {
	s := step{first: p.Next(), function: types.FuncOf(nil)}
	switch next := p.Peek(1).Kind; {
	case p.Tok.Kind == token.RParen:
		s.function.OldStyle = true
	case p.Tok.Kind == token.Ident && !p.StartsTypeName() && (next == token.Comma || next == token.RParen):
		s.function.OldStyle = true
		p.list(func() { s.names = append(s.names, p.Expect(token.Ident)) })
	case next == token.RParen && p.isVoid():
		p.Next()
	default:
		p.Sema.OpenScope()
		for more := true; more; more = !s.function.Variadic && p.Accept(token.Comma) {
			if s.function.Variadic = p.Accept(token.Ellipsis); !s.function.Variadic {
				param := p.parameter(&s, p.requiredSpecifiers("a parameter with its type"))
				s.params, s.function.Params = append(s.params, param), append(s.function.Params, param.Type)
			}
		}
		s.others = p.Sema.ClosePrototype()
	}
	p.close(s.first)
	return s
}

func (p *Parser) isVoid() bool {
	return p.Tok.Kind == token.Void || p.Tok.Kind == token.Ident && p.StartsTypeName() && p.Sema.Lookup(p.Tok.Text).Type.IsVoid()
}

func (p *Parser) parameter(list *step, s *specifiers) *ast.Symbol {
	d := p.declarator(s, optional)
	for _, step := range d.steps {
		if step.isStar {
			list.star = step.first.Range
		}
	}
	var inBrackets types.Qualifiers
	if len(d.steps) > 0 && d.steps[0].first.Kind == token.LBracket {
		inBrackets = d.steps[0].qualifiers
	}
	return p.Sema.DeclareParam(&d.Declaration, inBrackets)
}

// oldStyleParameters parses the declarations before the body of "f(a, b) int a; { ... }".
func (p *Parser) oldStyleParameters(list *step) {
	p.Sema.OpenScope()
	declared := map[string]*ast.Symbol{}
	for _, name := range list.names {
		declared[name.Text] = nil
	}
	for p.startsDeclaration() {
		s := p.requiredSpecifiers("a parameter")
		p.list(func() {
			param := p.parameter(list, s)
			if _, isListed := declared[param.Name]; !isListed {
				p.Sema.Errorf(param.Range, "'%s' is not in the list of parameters", param.Name)
			}
			declared[param.Name] = param
		})
		p.semicolon("the declaration")
	}
	for _, name := range list.names {
		param := declared[name.Text]
		if delete(declared, name.Text); param == nil {
			p.Sema.Report(diag.Warningf(name.Range, "the parameter '%s' has no type and defaults to 'int'", name.Text))
			param = p.Sema.DeclareParam(&sema.Declaration{Name: name, Type: types.Int}, 0)
		}
		list.params, list.function.Params = append(list.params, param), append(list.function.Params, param.Type.PromotedArgument())
	}
	p.Sema.CloseScope()
}
