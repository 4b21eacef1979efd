package openmp

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
)

// A matcher fills in an Atomic as it recognises the forms of OpenMP 5.1. Each of its
// methods reports whether there is a match, and may leave anything in the Atomic if not.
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

// read matches "v = x;".
func (m *matcher) read(stmts []ast.Stmt) bool {
	v, x := assignment(exprOf(stmts))
	m.V = v
	m.X = ast.WithoutImplicitCasts(x)
	return v != nil && ast.IsLvalue(m.X)
}

// write matches "x = expr;".
func (m *matcher) write(stmts []ast.Stmt) bool {
	m.X, m.Operand = assignment(exprOf(stmts))
	m.Op = token.Assign
	return m.X != nil
}

func (m *matcher) update(stmts []ast.Stmt) bool { return m.updateExpr(exprOf(stmts)) }

// updateExpr matches "x++" and its kin, "x op= expr", "x = x op expr" and "x = expr op x".
func (m *matcher) updateExpr(e ast.Expr) bool {
	if step, isStep := e.(*ast.IncDec); isStep {
		e = m.Sema.Assign(step.Op, step.X, m.Sema.Integer(types.Int, 1, step.Range()), step.Range())
	}
	assign, isAssign := e.(*ast.Assign)
	if !isAssign {
		return false
	}
	m.X = assign.X
	if assign.Op != token.Assign {
		m.Op = assign.Op
		m.Operand = assign.Y
		m.IsReversed = false
		m.Via = assign.Via
		m.Result = assign.Via
		return true
	}
	binary, isBinary := ast.WithoutImplicitCasts(assign.Y).(*ast.Binary)
	isArithmetic := isBinary && token.Star <= binary.Op && binary.Op <= token.Pipe
	if !isArithmetic {
		return false
	}
	x, operand := binary.X, binary.Y
	m.IsReversed = !sameExpr(x, m.X)
	if m.IsReversed {
		x, operand = operand, x
	}
	m.Op = binary.Op
	m.Operand = operand
	m.Via = x.Type()
	m.Result = binary.Type()
	return sameExpr(x, m.X)
}

// capture matches "v = update;", an update with "v = x;" before or after it, and "{ v = x; x = expr; }".
func (m *matcher) capture(stmts []ast.Stmt) bool {
	if len(stmts) == 2 {
		if m.captureBeside(stmts, m.update) {
			return true
		}
		return m.write(stmts[1:]) && m.capturesX(stmts[:1], OldValue)
	}
	v, value := assignment(exprOf(stmts))
	value = ast.WithoutImplicitCasts(value)
	m.V = v
	m.Captures = NewValue
	if step, isStep := value.(*ast.IncDec); isStep && step.Postfix {
		m.Captures = OldValue
	}
	return v != nil && m.updateExpr(value)
}

// captureBeside matches two statements: a change, and "v = x" before or after it.
func (m *matcher) captureBeside(stmts []ast.Stmt, change func([]ast.Stmt) bool) bool {
	first, second := stmts[:1], stmts[1:]
	if change(second) && m.capturesX(first, OldValue) {
		return true
	}
	return change(first) && m.capturesX(second, NewValue)
}

// capturesX matches "v = x", for the X that is already known.
func (m *matcher) capturesX(stmts []ast.Stmt, which Capture) bool {
	v, x := assignment(exprOf(stmts))
	m.V = v
	m.Captures = which
	return v != nil && sameExpr(x, m.X)
}

// compare matches "if (test) { x = d; }" and "x = test ? d : x;".
func (m *matcher) compare(stmts []ast.Stmt) bool {
	if branch := ifOf(stmts); branch != nil {
		return branch.Else == nil && m.guarded(branch.Cond, branch.Then)
	}
	x, value := assignment(exprOf(stmts))
	choice, isChoice := ast.WithoutImplicitCasts(value).(*ast.Conditional)
	return isChoice && choice.Then != nil && sameExpr(choice.Else, x) && m.condition(choice.Cond, x, choice.Then)
}

// compareCapture matches an exchange with an else, a compare with "v = x;" before or
// after it, and "{ r = x == e; if (r) { x = d; } [else { v = x; }] }".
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
	m.V = nil
	m.R = r
	return r != nil && branch != nil && sameExpr(branch.Cond, r) && m.exchange(test, branch)
}

// ifOf returns the if that is all of some statements, or nil.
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

// guarded matches "{ x = value; }" as what a test guards.
func (m *matcher) guarded(test ast.Expr, then ast.Stmt) bool {
	x, value := assignment(exprOf(statementsOf(then)))
	return x != nil && m.condition(test, x, value)
}

// condition matches the test under which x gets a value: x == e, or an ordering of x and that value.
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
	asX := func(e ast.Expr) ast.Expr {
		return m.Sema.Convert(ast.WithoutImplicitCasts(e), x.Type().Unqualified())
	}
	m.X = x
	m.Op = op
	m.Operand = asX(value)
	m.Result = x.Type()
	if test.Op == token.Equal {
		m.Op = token.Equal
		m.Expected = asX(other)
		return true
	}
	return (op == token.Less || op == token.Greater) && sameExpr(other, value)
}
