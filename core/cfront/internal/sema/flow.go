package sema

import "github.com/heddle-ir/heddle/core/cfront/internal/ast"

// canFinish reports whether control may run off the end of a statement. It says no when in doubt.
func canFinish(stmt ast.Stmt) bool {
	switch s := stmt.(type) {
	case *ast.Return, *ast.Goto, *ast.Break, *ast.Continue:
		return false
	case *ast.ExprStmt:
		return !mayNotReturn(s.X)
	case *ast.Block:
		reached := true
		for _, inner := range s.Stmts {
			switch inner.(type) {
			case *ast.Label, *ast.Case:
				reached = true
			default:
				reached = reached && canFinish(inner)
			}
		}
		return reached
	case *ast.If:
		// A chain of else-ifs is followed by a loop. A branch that a constant condition skips does not count.
		for {
			condition := s.Cond.Const()
			if !condition.IsZero() && canFinish(s.Then) {
				return true
			}
			if condition.IsTrue() {
				return false
			}
			next, isChain := s.Else.(*ast.If)
			if !isChain {
				return canFinish(s.Else)
			}
			s = next
		}
	case *ast.While:
		return canLeave(s.Loop)
	case *ast.For:
		return canLeave(s.Loop)
	case *ast.Do:
		return s.FirstBreak.IsValid() || canLeave(s.Loop) && canFinish(s.Body)
	case *ast.Switch:
		coversAll := s.Default != nil || ast.WithoutImplicitCasts(s.X).Type().Enum != nil
		return !coversAll || s.FirstBreak.IsValid() || canFinish(s.Body)
	}
	return true
}

// canLeave reports whether a loop may end by a break or by its condition.
func canLeave(loop ast.Loop) bool {
	return loop.FirstBreak.IsValid() || loop.Cond != nil && !loop.Cond.Const().IsTrue()
}

// mayNotReturn looks anywhere in an expression, so as to find the failure in assert(0).
func mayNotReturn(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		switch n := node.(type) {
		case *ast.Call:
			if callee := ast.SymbolOf(n.Callee); callee != nil && callee.Has(ast.NoReturn) {
				return true
			}
		case *ast.Builtin:
			if n.Name == "unreachable" || n.Name == "trap" {
				return true
			}
		}
	}
	return false
}
