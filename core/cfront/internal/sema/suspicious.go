package sema

import (
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/constant"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
)

// This file warns of valid C that is seldom what was meant.

// CheckUnused warns of the statements that compute a value and nothing else.
func (c *Checker) CheckUnused(stmts ...ast.Stmt) {
	for _, stmt := range stmts {
		if s, isExpr := stmt.(*ast.ExprStmt); isExpr && !s.X.Facts().Parenthesized {
			c.checkUnused(s.X)
		}
	}
}

func (c *Checker) checkUnused(e ast.Expr) {
	const unused = "the result of this expression is unused"
	switch x := e.(type) {
	case *ast.Binary:
		if x.Op == token.Equal {
			c.Warnf(x.At, "the result of this comparison is unused; did you mean '='?")
		} else if x.Op < token.AndAnd {
			c.Warnf(x.At, unused)
		}
	case *ast.Deref:
		if step, isStep := x.X.(*ast.IncDec); isStep && step.Postfix && !step.Parenthesized {
			c.Warnf(x.At, "this moves the pointer, and not what it points to; did you mean '(*p)%s%[1]s'?", step.Op)
		}
	case *ast.Ref, *ast.Literal, *ast.Unary, *ast.Index, *ast.Member:
		if symbol := ast.SymbolOf(x); symbol != nil && symbol.Kind == ast.Function {
			c.Warnf(x.Range(), "this does not call '%s'; did you mean '%[1]s()'?", symbol.Name)
		} else if !x.Type().Has(types.Volatile | types.Atomic) {
			c.Warnf(x.Range(), unused)
		}
	}
}

// bareOperator returns the operator of an operand that has no parentheses, or token.EOF.
func bareOperator(e ast.Expr) token.Kind {
	if b, isBinary := e.(*ast.Binary); isBinary && !b.Parenthesized {
		return b.Op
	}
	return token.EOF
}

// checkPrecedence warns where C groups operators other than people do.
func (c *Checker) checkPrecedence(op token.Kind, x, y ast.Expr, at diag.Range) {
	switch left, right := bareOperator(x), bareOperator(y); op {
	case token.Amp, token.Pipe, token.Caret:
		if right.IsComparison() && !isTruth(x) {
			c.Warnf(at, "'%s' is applied after '%s'; add parentheses", op, right)
		} else if left.IsComparison() && !isTruth(y) {
			c.Warnf(at, "'%s' is applied after '%s'; add parentheses", op, left)
		}
	case token.ShiftLeft, token.ShiftRight:
		if right == token.Plus || right == token.Minus {
			c.Warnf(at, "'%s' is applied after '%s'; add parentheses", op, right)
		}
	default:
		if not, isUnary := x.(*ast.Unary); isUnary && not.Op == token.Not && !not.Parenthesized && op.IsComparison() && !isTruth(y) && !isTruth(not.X) {
			c.Warnf(not.At, "'!' applies only to the left side of this comparison; add parentheses")
		}
	}
}

// isTruth reports whether e is by its form 0 or 1.
func isTruth(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Unary:
		return e.Op == token.Not
	case *ast.Binary:
		for e.Op >= token.Amp && e.Op <= token.Pipe {
			right, isBinary := e.Y.(*ast.Binary)
			if !isBinary {
				return false
			}
			e = right
		}
		return e.Op.IsComparison() || e.IsLogical()
	}
	return e.Type().IsBool()
}

// checkRange warns of a comparison of a narrow integer with a constant that it cannot reach.
func (c *Checker) checkRange(op token.Kind, x, y ast.Expr, at diag.Range) {
	t, v := x.Type(), y.Const()
	if !t.IsInteger() || t.Size() >= 4 || x.Const().IsKnown() || !v.IsInteger() || v.Loose || y.Type().Kind != types.IntKind {
		return
	}
	if constant.Int(t, v.Int64()).Int64() != v.Int64() {
		result := constant.Binary(op, constant.Truth(false), v, types.Int).IsTrue()
		c.warnIfRun(at, "this comparison is always %t, since %s cannot hold %d", result, t.Unqualified().Quoted(), v.Int64())
	}
}

// checkTruth warns of a condition that tests an address which cannot be null.
func (c *Checker) checkTruth(e ast.Expr) {
	if symbol := ast.SymbolOf(e); symbol != nil && symbol.Kind == ast.Function && !symbol.Has(ast.Weak) && !e.Facts().Parenthesized {
		c.Warnf(e.Range(), "the function '%s' is not called, so this is always true", symbol.Name)
	}
}

// checkLibraryCall knows the usual mistakes with some of the C library.
func (c *Checker) checkLibraryCall(name string, args []ast.Expr) {
	if len(args) == 0 {
		return
	}
	switch first := ast.WithoutImplicitCasts(args[0]); name {
	case "abs", "labs", "llabs":
		if first.Type().IsFloat() {
			c.Warnf(first.Range(), "'%s' drops the fraction of this %s; use 'fabs'", name, first.Type().Unqualified().Quoted())
		}
	case "free":
		if address, isAddress := first.(*ast.AddressOf); isAddress && ast.SymbolOf(address.X) != nil || first.Type().IsArray() && ast.SymbolOf(first) != nil {
			c.Warnf(first.Range(), "'free' is given memory that did not come from 'malloc'")
		}
	case "memset", "memcpy", "memmove", "memcmp":
		size := strings.Join(strings.Fields(args[len(args)-1].Range().Text()), "")
		if symbol := ast.SymbolOf(first); symbol != nil && symbol.Type.IsPointer() && !symbol.WasArray && size == "sizeof("+symbol.Name+")" {
			c.Warnf(args[len(args)-1].Range(), "this is the size of the pointer '%s', and not of what it points to", symbol.Name)
		}
	}
}

// checkSequence warns of a whole expression that steps a variable and also
// uses it elsewhere. It leaves alone those that order their operands.
func (c *Checker) checkSequence(e ast.Expr) {
	steps := c.steps
	if c.steps = nil; len(steps) == 0 || ast.Expr(steps[0]) == e {
		return
	}
	uses := map[*ast.Symbol]int{}
	within, hasCall := map[ast.Node]bool{}, false
	for node := range ast.Preorder(e) {
		switch n := node.(type) {
		case *ast.Binary:
			if n.IsLogical() || n.Op == token.Comma {
				return
			}
		case *ast.Conditional, *ast.StmtExpr, *ast.InitList:
			return
		case *ast.Call, *ast.Builtin, *ast.Atomic:
			hasCall = true
		case *ast.IncDec:
			within[n] = true
		case *ast.AddressOf:
			uses[ast.SymbolOf(n.X)]--
		case *ast.Ref:
			uses[n.Symbol]++
		}
	}
	if assign, isAssign := e.(*ast.Assign); isAssign && hasCall {
		uses[ast.SymbolOf(assign.X)]--
	}
	for _, step := range steps {
		if symbol := ast.SymbolOf(step.X); within[step] && symbol != nil && uses[symbol] > 1 {
			c.Warnf(step.At, "'%s' is changed and also used in this expression, in no fixed order", symbol.Name)
			return
		}
	}
}

// checkCoverage warns of a switch on an enumeration that leaves out a constant and has no default.
func (c *Checker) checkCoverage(s *ast.Switch) {
	enum := ast.WithoutImplicitCasts(s.X).Type().Enum
	if enum == nil || s.Default != nil {
		return
	}
	handled := map[int64]bool{}
	for _, mark := range s.Cases {
		if handled[mark.Low.Int64()] = true; mark.Low.Int64() != mark.High.Int64() {
			return
		}
	}
	for _, symbol := range c.enumerators[enum] {
		if !handled[symbol.Value.Int64()] {
			c.Warnf(s.X.Range(), "this switch has no case for '%s', and no default", symbol.Name)
			return
		}
	}
}
