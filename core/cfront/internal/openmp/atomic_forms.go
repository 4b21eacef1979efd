package openmp

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
)

// A matcher fills in an Atomic as it recognises the forms of OpenMP 5.1.
type matcher struct {
	*reader
	Atomic
}

// statementsOf returns what is in a block, or else the statement itself.
func statementsOf(stmt ast.Stmt) []ast.Stmt {
	if block, isBlock := stmt.(*ast.Block); isBlock {
		return block.Stmts
	}
	return []ast.Stmt{stmt}
}

// exprOf returns the expression that is all of some statements, or nil.
func exprOf(stmts []ast.Stmt) ast.Expr {
	if len(stmts) == 1 {
		if stmt, isExpr := stmts[0].(*ast.ExprStmt); isExpr {
			return ast.WithoutImplicitCasts(stmt.X)
		}
	}
	return nil
}

// assignment returns the sides of "target = value", or nils.
func assignment(e ast.Expr) (target, value ast.Expr) {
	if assign, isAssign := e.(*ast.Assign); isAssign && assign.Op == token.Assign {
		return assign.X, assign.Y
	}
	return nil, nil
}

func (m *matcher) read(stmts []ast.Stmt) bool {
	v, x := assignment(exprOf(stmts))
	m.V, m.X = v, ast.WithoutImplicitCasts(x)
	return v != nil && ast.IsLvalue(m.X)
}

func (m *matcher) write(stmts []ast.Stmt) bool {
	m.X, m.Operand = assignment(exprOf(stmts))
	m.Op = token.Assign
	return m.X != nil
}

func (m *matcher) update(stmts []ast.Stmt) bool { return m.updateExpr(exprOf(stmts)) }

func (m *matcher) updateExpr(e ast.Expr) bool {
	if step, isStep := e.(*ast.IncDec); isStep {
		e = m.Sema.Assign(step.Op, step.X, m.Sema.Integer(types.Int, 1, step.Range()), step.Range())
	}
	assign, isAssign := e.(*ast.Assign)
	if !isAssign {
		return false
	}
	if m.X = assign.X; assign.Op != token.Assign {
		m.Op, m.Operand, m.IsReversed = assign.Op, assign.Y, false
		m.Via, m.Result = assign.Via, assign.Via
		return true
	}
	binary, isBinary := ast.WithoutImplicitCasts(assign.Y).(*ast.Binary)
	if !isBinary || binary.Op < token.Star || binary.Op > token.Pipe {
		return false
	}
	x, operand := binary.X, binary.Y
	if m.IsReversed = !sameExpr(x, m.X); m.IsReversed {
		x, operand = operand, x
	}
	m.Op, m.Operand, m.Via, m.Result = binary.Op, operand, x.Type(), binary.Type()
	return sameExpr(x, m.X)
}

func (m *matcher) capture(stmts []ast.Stmt) bool {
	if len(stmts) == 2 {
		return m.captureBeside(stmts, m.update) || m.write(stmts[1:]) && m.capturesX(stmts[:1], OldValue)
	}
	v, value := assignment(exprOf(stmts))
	value = ast.WithoutImplicitCasts(value)
	m.V, m.Captures = v, NewValue
	if step, isStep := value.(*ast.IncDec); isStep && step.Postfix {
		m.Captures = OldValue
	}
	return v != nil && m.updateExpr(value)
}

// captureBeside matches two statements: a change, and "v = x" before or after it.
func (m *matcher) captureBeside(stmts []ast.Stmt, change func([]ast.Stmt) bool) bool {
	return change(stmts[1:]) && m.capturesX(stmts[:1], OldValue) || change(stmts[:1]) && m.capturesX(stmts[1:], NewValue)
}

// capturesX matches "v = x", for the X that is already known.
func (m *matcher) capturesX(stmts []ast.Stmt, which Capture) bool {
	v, x := assignment(exprOf(stmts))
	m.V, m.Captures = v, which
	return v != nil && sameExpr(x, m.X)
}

func (m *matcher) compare(stmts []ast.Stmt) bool {
	if branch := ifOf(stmts); branch != nil {
		return branch.Else == nil && m.guarded(branch.Cond, branch.Then)
	}
	x, value := assignment(exprOf(stmts))
	choice, isChoice := ast.WithoutImplicitCasts(value).(*ast.Conditional)
	return isChoice && choice.Then != nil && sameExpr(choice.Else, x) && m.condition(choice.Cond, x, choice.Then)
}

func (m *matcher) compareCapture(stmts []ast.Stmt) bool {
	if branch := ifOf(stmts); branch != nil {
		return branch.Else != nil && m.exchange(branch.Cond, branch)
	}
	if len(stmts) != 2 {
		return false
	}
	if m.captureBeside(stmts, m.compare) {
		return true
	}
	r, test := assignment(exprOf(stmts[:1]))
	branch := ifOf(stmts[1:])
	m.V, m.R = nil, r
	return r != nil && branch != nil && sameExpr(branch.Cond, r) && m.exchange(test, branch)
}

func ifOf(stmts []ast.Stmt) *ast.If {
	if len(stmts) != 1 {
		return nil
	}
	branch, _ := stmts[0].(*ast.If)
	return branch
}

// exchange matches "if (x == e) { x = d; } [else { v = x; }]".
func (m *matcher) exchange(test ast.Expr, branch *ast.If) bool {
	return m.guarded(test, branch.Then) && m.Op == token.Equal &&
		(branch.Else == nil || m.capturesX(statementsOf(branch.Else), OldValueIfUnequal))
}

func (m *matcher) guarded(test ast.Expr, then ast.Stmt) bool {
	x, value := assignment(exprOf(statementsOf(then)))
	return x != nil && m.condition(test, x, value)
}

// condition matches the test under which x gets a value.
func (m *matcher) condition(cond, x, value ast.Expr) bool {
	test, isBinary := ast.WithoutImplicitCasts(cond).(*ast.Binary)
	if !isBinary || !x.Type().IsScalar() || x.Type().IsComplex() {
		return false
	}
	op, other := test.Op, test.X
	if sameExpr(test.X, x) {
		op, other = mirrored[op], test.Y
	} else if !sameExpr(test.Y, x) {
		return false
	}
	asX := func(e ast.Expr) ast.Expr { return m.Sema.Convert(ast.WithoutImplicitCasts(e), x.Type().Unqualified()) }
	m.X, m.Op, m.Operand, m.Result = x, op, asX(value), x.Type()
	if test.Op == token.Equal {
		m.Op, m.Expected = token.Equal, asX(other)
		return true
	}
	return (op == token.Less || op == token.Greater) && sameExpr(other, value)
}
