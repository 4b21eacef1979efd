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

// truthOperand returns e as an operand that can be compared with zero.
func (c *Checker) truthOperand(e ast.Expr) ast.Expr {
	e = c.Rvalue(e)
	if !anyBad(e) && !e.Type().IsScalar() {
		return c.fail(e.Range(), "a condition must be a number or a pointer, not %s", e.Type().Quoted())
	}
	return e
}

// OpenSwitch starts the body of a switch on a value.
func (c *Checker) OpenSwitch(x ast.Expr) *ast.Switch {
	x = c.Rvalue(x)
	if !anyBad(x) && !x.Type().IsInteger() {
		x = c.fail(x.Range(), "a switch needs an integer, not %s", x.Type().Quoted())
	}
	s := &ast.Switch{X: c.promote(x)}
	c.targets = append(c.targets, &target{fence: c.fence, firstBreak: &s.FirstBreak, switchStmt: s})
	return s
}

// CloseSwitch ends a switch, and reports the values that it has twice.
func (c *Checker) CloseSwitch(s *ast.Switch) {
	c.closeTarget()
	c.checkCoverage(s)
	t := s.X.Type()
	compare := func(x, y constant.Value) int { return x.Big(t).Cmp(y.Big(t)) }
	sorted := slices.SortedStableFunc(slices.Values(s.Cases), func(a, b *ast.Case) int { return compare(a.Low, b.Low) })
	for i := 1; i < len(sorted); i++ {
		before, this := sorted[i-1], sorted[i]
		if compare(before.High, this.Low) >= 0 {
			d := diag.Errorf(this.At, "duplicate case value '%s'", this.Low.Big(t))
			c.Report(d.WithNote(before.At, "previous case is here"))
		}
	}
}

// Case checks a case label. Low is nil for the default, and high is nil except in GNU's range.
func (c *Checker) Case(keyword token.Token, low, high ast.Expr, at diag.Range) ast.Stmt {
	mark := &ast.Case{Extent: ast.Extent{At: at}}
	t := c.innermost((*target).isSwitch)
	if t == nil {
		c.Errorf(at, "'%s' is not in a switch", keyword.Text)
		return mark
	}
	c.checkEntry("switch", at, t.fence, c.fence)
	s := t.switchStmt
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
	mark.Low = value(low)
	mark.High = value(cmp.Or(high, low))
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
			e.Result = c.Rvalue(last.X)
			body.Stmts = body.Stmts[:n-1]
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
	op := ast.SignalFence // All of them keep the compiler from moving accesses.
	code = strings.Trim(code, " \t\n;")
	switch {
	case code == "mfence" && !hasOperands:
		op = ast.ThreadFence
	case hasOperands || code != "" && code != "pause" && code != "nop":
		c.Errorf(at, `inline assembly is not supported, except for "", "nop", "pause" and "mfence" without operands`)
	}
	order := c.Integer(types.Int, ast.SeqCst, at)
	return c.ExprStmt(&ast.Atomic{Info: c.info(types.Void, at, unknown), Op: op, Order: order}, at)
}
