package sema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/constant"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
)

// ExprStmt checks an expression whose value is dropped.
func (c *Checker) ExprStmt(x ast.Expr, at diag.Range) ast.Stmt {
	c.checkSequence(x)
	return &ast.ExprStmt{Extent: ast.Extent{At: at}, X: x}
}

// Condition checks what is tested for being zero.
func (c *Checker) Condition(e ast.Expr) ast.Expr {
	if assign, isAssign := e.(*ast.Assign); isAssign && assign.Op == token.Assign && !assign.Parenthesized {
		c.Warnf(e.Range(), "an assignment is used as a condition; did you mean '=='? If not, put it in parentheses")
	}
	c.checkTruth(e)
	return c.truthOperand(e)
}

func (c *Checker) truthOperand(e ast.Expr) ast.Expr {
	if e = c.Rvalue(e); !anyBad(e) && !e.Type().IsScalar() {
		return c.fail(e.Range(), "a condition must be a number or a pointer, not %s", e.Type().Quoted())
	}
	return e
}

// OpenSwitch starts the body of a switch on a value.
func (c *Checker) OpenSwitch(x ast.Expr) *ast.Switch {
	if x = c.Rvalue(x); !anyBad(x) && !x.Type().IsInteger() {
		x = c.fail(x.Range(), "a switch needs an integer, not %s", x.Type().Quoted())
	}
	s := &ast.Switch{X: c.promote(x)}
	c.targets = append(c.targets, &target{fence: c.fence, firstBreak: &s.FirstBreak, choice: s})
	return s
}

// CloseSwitch ends a switch, and reports the values that it has twice.
func (c *Checker) CloseSwitch(s *ast.Switch) {
	c.CloseLoop()
	c.checkCoverage(s)
	t := s.X.Type()
	less := func(x, y constant.Value) bool { return constant.Binary(token.Less, x, y, t).IsTrue() }
	sorted := slices.SortedStableFunc(slices.Values(s.Cases), func(a, b *ast.Case) int {
		return int(constant.Binary(token.Greater, a.Low, b.Low, t).Int64() - constant.Binary(token.Less, a.Low, b.Low, t).Int64())
	})
	for i := 1; i < len(sorted); i++ {
		if before, this := sorted[i-1], sorted[i]; !less(before.High, this.Low) {
			c.Report(diag.Errorf(this.At, "duplicate case value '%s'", this.Low.Big(t)).WithNote(before.At, "previous case is here"))
		}
	}
}

// Case checks a case label. Low is nil for the default, and high is nil except in GNU's range.
func (c *Checker) Case(keyword token.Token, low, high ast.Expr, at diag.Range) ast.Stmt {
	mark := &ast.Case{Extent: ast.Extent{At: at}}
	t := c.innermost(func(t *target) bool { return t.choice != nil })
	if t == nil {
		c.Errorf(at, "'%s' is not in a switch", keyword.Text)
		return mark
	}
	c.checkEntry("switch", at, t.fence, c.fence)
	s := t.choice
	if low == nil {
		if s.Default != nil {
			c.Report(diag.Errorf(at, "this switch has two default labels").WithNote(s.Default.At, "the first is here"))
		}
		s.Default = mark
		return mark
	}
	value := func(e ast.Expr) constant.Value {
		if _, ok := c.IntegerConstant(e, "a case label"); !ok {
			return unknown
		}
		return constant.Convert(e.Const(), e.Type(), s.X.Type())
	}
	mark.Low, mark.High = value(low), value(cmp.Or(high, low))
	if order := constant.Binary(token.LessEqual, mark.Low, mark.High, s.X.Type()); order.IsTrue() {
		s.Cases = append(s.Cases, mark)
	} else if order.IsKnown() {
		c.Warnf(at, "this range of cases is empty")
	}
	return mark
}

// OpenStmtExpr starts the scope of GNU's ({ ... }).
func (c *Checker) OpenStmtExpr(at diag.Range) {
	c.OpenScope()
	c.addFence(&fence{what: "statement expression", at: at})
}

// CloseStmtExpr ends it. If its last statement is an expression, that is its value.
func (c *Checker) CloseStmtExpr(body *ast.Block, at diag.Range) ast.Expr {
	c.CloseScope()
	e := &ast.StmtExpr{Info: ast.Info{T: types.Void, At: at}, Body: body}
	if n := len(body.Stmts); n > 0 {
		if last, isExpr := body.Stmts[n-1].(*ast.ExprStmt); isExpr && !last.X.Type().IsVoid() {
			e.Result, body.Stmts = c.Rvalue(last.X), body.Stmts[:n-1]
			e.T = e.Result.Type().Unqualified()
		}
	}
	// The statements count towards the depth of a walk as well.
	for node := range ast.Preorder(e) {
		if inner, isExpr := node.(ast.Expr); isExpr && node != e {
			e.Height = max(e.Height, inner.Facts().Height+1)
		}
	}
	return e
}

// Asm accepts the few assembly statements that have a meaning in portable terms.
func (c *Checker) Asm(code string, hasOperands bool, at diag.Range) ast.Stmt {
	op := ast.SignalFence
	switch code = strings.Trim(code, " \t\n;"); {
	case code == "mfence" && !hasOperands:
		op = ast.ThreadFence
	case hasOperands || code != "" && code != "pause" && code != "nop":
		c.Errorf(at, `inline assembly is not supported, except for "", "nop", "pause" and "mfence" without operands`)
	}
	order := c.Integer(types.Int, ast.SeqCst, at)
	return c.ExprStmt(&ast.Atomic{Info: c.info(types.Void, at, unknown), Op: op, Order: order}, at)
}
