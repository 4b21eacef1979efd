package outline

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
)

// This file knows the ways in which C programs keep the greatest or the least of some values.

// A comparison tests whether a rival beats the old value of something.
type comparison struct {
	old, rival ast.Expr
	// kept is where a choice between the two names the old value again.
	kept ast.Expr
	// operator is "max" if a greater rival does, and otherwise "min".
	operator string
	isStrict bool
}

var opposites = map[string]string{"max": "min", "min": "max"}

// relations has the comparison that each operator makes if the rival is on its left.
var relations = map[token.Kind]comparison{
	token.Greater: {operator: "max", isStrict: true}, token.GreaterEqual: {operator: "max"},
	token.Less: {operator: "min", isStrict: true}, token.LessEqual: {operator: "min"},
}

func comparisonWith(condition, target ast.Expr) (c comparison, ok bool) {
	test, isBinary := ast.WithoutImplicitCasts(condition).(*ast.Binary)
	if !isBinary {
		return c, false
	}
	c, ok = relations[test.Op]
	c.rival, c.old = test.X, test.Y
	if areSame(c.rival, target) {
		c.rival, c.old = c.old, c.rival
		c.operator = opposites[c.operator]
	}
	return c, ok && areSame(c.old, target)
}

// keepsRival reports whether the old value, once it has been set to the rival, is equal to that.
func (c comparison) keepsRival() bool {
	old := ast.WithoutImplicitCasts(c.old)
	kept, given := old.Type(), ast.WithoutImplicitCasts(c.rival).Type()
	switch {
	case ast.BitField(old) != nil:
		return false
	case !kept.IsReal() || !given.IsReal() || kept.Kind == given.Kind || types.Common(kept, given).Kind == kept.Kind:
		return true
	case !kept.IsInteger() || !given.IsInteger() || kept.IsBool():
		return false
	case kept.IsSigned() == given.IsSigned():
		return kept.Bits() >= given.Bits()
	}
	return kept.IsSigned() && kept.Bits() > given.Bits()
}

// markExtreme makes some lvalues the parts of an update with a comparison's operator, unless the rival may wrap when
// it is stored. A greater one may then leave less than a smaller one would, so their order matters. To round a
// floating-point number does no such harm.
func (b *builder) markExtreme(c comparison, lvalues ...ast.Expr) {
	if c.keepsRival() || lvalues[0].Type().IsFloat() {
		b.mark(c.operator, false, lvalues...)
	} else if store := b.uses[lvalues[0]]; store != nil {
		store.Narrows = typeOf(ast.WithoutImplicitCasts(c.rival).Type()).Name
	}
}

// choiceOf reports whether "condition ? then : otherwise" is the greater or the lesser of a target and a rival.
func choiceOf(condition, then, otherwise, target ast.Expr) (c comparison, ok bool) {
	c, ok = comparisonWith(condition, target)
	if !ok || then == nil {
		return c, false
	}
	if areSame(then, target) {
		c.operator = opposites[c.operator]
		then, otherwise = otherwise, then
	}
	c.kept = otherwise
	return c, areSame(then, c.rival) && areSame(otherwise, target)
}

// extremeFunctions has the operator for each function of the library that is one.
var extremeFunctions = map[string]string{"fmax": "max", "fmaxf": "max", "fmin": "min", "fminf": "min"}

// extremeOf returns "max" or "min" if a function gives that of two numbers of a type, and otherwise "".
func extremeOf(f *ast.Symbol, t *types.Type) string {
	if f.Body == nil {
		return extremeFunctions[f.Name]
	}
	isOther := func(param *ast.Symbol) bool { return param.Type.Kind != t.Kind }
	if len(f.Params) != 2 || slices.ContainsFunc(f.Params, isOther) || f.Type.Elem.Kind != t.Kind {
		return ""
	}
	condition, then, otherwise := returnedChoice(f.Body)
	if otherwise == nil {
		return ""
	}
	c, isExtreme := choiceOf(condition, then, otherwise, otherwise)
	if !isExtreme || !slices.Contains(f.Params, ast.SymbolOf(then)) {
		return ""
	}
	if other := ast.SymbolOf(otherwise); !slices.Contains(f.Params, other) || other == ast.SymbolOf(then) {
		return ""
	}
	return c.operator
}

// returnedChoice takes apart a body that is "return c ? a : b;" or "if (c) return a; [else] return b;".
// For any other, the last result is nil.
func returnedChoice(body *ast.Block) (condition, then, otherwise ast.Expr) {
	if choice, isChoice := returned(body).(*ast.Conditional); isChoice {
		return choice.Cond, choice.Then, choice.Else
	}
	if len(body.Stmts) == 0 {
		return nil, nil, nil
	}
	test, isIf := body.Stmts[0].(*ast.If)
	if !isIf {
		return nil, nil, nil
	}
	rest := test.Else
	if rest == nil {
		rest = &ast.Block{Stmts: body.Stmts[1:]}
	}
	return test.Cond, returned(test.Then), returned(rest)
}

// returned returns the value of a statement that does nothing but return one, or nil.
func returned(stmt ast.Stmt) ast.Expr {
	if block, isBlock := stmt.(*ast.Block); isBlock && len(block.Stmts) == 1 {
		stmt = block.Stmts[0]
	}
	if exit, isReturn := stmt.(*ast.Return); isReturn {
		return ast.WithoutImplicitCasts(exit.X)
	}
	return nil
}

// noteExtreme marks the uses in if (y > x) x = y as an update. An if that does more besides is a contest.
// The comparison may be the last of several conditions.
func (b *builder) noteExtreme(s *Stmt, test *ast.If) {
	if test.Else != nil {
		return
	}
	condition := ast.WithoutImplicitCasts(test.Cond)
	if both, isBinary := condition.(*ast.Binary); isBinary && both.Op == token.AndAnd {
		condition = both.Y
	}
	branch := []ast.Stmt{test.Then}
	if block, isBlock := test.Then.(*ast.Block); isBlock {
		branch = block.Stmts
	}
	for _, stmt := range branch {
		assign := assignmentOf(stmt)
		if assign == nil || b.uses[assign.X] == nil {
			continue
		}
		c, isComparison := comparisonWith(condition, assign.X)
		switch {
		case !isComparison || !areSame(assign.Y, c.rival):
		case len(branch) == 1:
			b.markExtreme(c, assign.X, c.old)
		default:
			s.Contest = &Contest{
				Best: b.uses[assign.X].Variable, Operator: c.operator, IsStrict: c.isStrict, IsExact: c.keepsRival(),
			}
			if !s.Contest.IsExact {
				b.uses[assign.X].Narrows = typeOf(ast.WithoutImplicitCasts(c.rival).Type()).Name
			}
		}
	}
}

// assignmentOf returns the plain assignment that a statement is, or nil.
func assignmentOf(stmt ast.Stmt) *ast.Assign {
	if expression, isExpression := stmt.(*ast.ExprStmt); isExpression {
		if assign, isAssign := expression.X.(*ast.Assign); isAssign && assign.Op == token.Assign {
			return assign
		}
	}
	return nil
}
