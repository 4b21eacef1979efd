package outline

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
)

// A function is known to give the greatest common divisor by what it does, and never by its name. Until its divisor is
// 0, it must replace the dividend by the divisor and the divisor by the remainder. Then it must return the dividend.

// A part is what a value is in one round of that.
type part uint8

const (
	noPart part = iota
	dividend
	divisor
	remainder
)

// A round has the part that each variable holds.
type round map[*ast.Symbol]part

// isEuclid reports whether a function, which may be nil, is Euclid's algorithm on two integers of a type.
func isEuclid(f *ast.Symbol, t *types.Type) bool {
	if f == nil || f.Body == nil || len(f.Params) != 2 || !t.IsInteger() || f.Type.Elem.Kind != t.Kind {
		return false
	}
	first, second := f.Params[0], f.Params[1]
	if first.Type.Kind != t.Kind || second.Type.Kind != t.Kind {
		return false
	}
	for _, r := range []round{{first: dividend, second: divisor}, {first: divisor, second: dividend}} {
		if r.recurs(f) || r.loops(f) {
			return true
		}
	}
	return false
}

// partOf returns the part that an expression gives.
func (r round) partOf(e ast.Expr) part {
	rest, isBinary := ast.WithoutImplicitCasts(e).(*ast.Binary)
	if isBinary && rest.Op == token.Percent {
		return r.remainderOf(rest.X, rest.Y)
	}
	return r[ast.SymbolOf(e)]
}

func (r round) remainderOf(x, y ast.Expr) part {
	if r[ast.SymbolOf(x)] == dividend && r[ast.SymbolOf(y)] == divisor {
		return remainder
	}
	return noPart
}

// testsDivisor reports whether a condition is one of b, b != 0 and b > 0, which hold while there is more to do, or one
// of !b and b == 0.
func (r round) testsDivisor(condition ast.Expr) (goesOn, isTest bool) {
	switch test := ast.WithoutImplicitCasts(condition).(type) {
	case *ast.Unary:
		return false, test.Op == token.Not && r.partOf(test.X) == divisor
	case *ast.Binary:
		goesOn = test.Op == token.NotEqual || test.Op == token.Greater
		return goesOn, (goesOn || test.Op == token.Equal) && r.partOf(test.X) == divisor && valueOf(test.Y).Is(0)
	}
	return true, r.partOf(condition) == divisor
}

// successors has what must take the place of each parameter in the next round.
var successors = [...]part{dividend: divisor, divisor: remainder}

// recurs reports whether a body is "return b ? gcd(b, a % b) : a;", in any of its spellings.
func (r round) recurs(f *ast.Symbol) bool {
	condition, step, result := returnedChoice(f.Body)
	if step == nil || result == nil {
		return false
	}
	goesOn, isTest := r.testsDivisor(condition)
	if !goesOn {
		step, result = result, step
	}
	call, isCall := ast.WithoutImplicitCasts(step).(*ast.Call)
	if !isTest || !isCall || ast.SymbolOf(call.Callee) != f || r.partOf(result) != dividend {
		return false
	}
	return slices.EqualFunc(f.Params, call.Args, func(param *ast.Symbol, arg ast.Expr) bool {
		return r.partOf(arg) == successors[r[param]]
	})
}

// loops reports whether a body is "while (b) { t = a % b; a = b; b = t; } return a;", in any of its spellings.
func (r round) loops(f *ast.Symbol) bool {
	stmts := f.Body.Stmts
	for len(stmts) > 0 && onlyDeclares(stmts[0]) {
		stmts = stmts[1:]
	}
	const loopAndReturn = 2
	if len(stmts) != loopAndReturn || returned(stmts[1]) == nil || r.partOf(returned(stmts[1])) != dividend {
		return false
	}
	loop, isLoop := stmts[0].(*ast.While)
	if !isLoop {
		return false
	}
	body, isBlock := loop.Body.(*ast.Block)
	if goesOn, isTest := r.testsDivisor(loop.Cond); !isBlock || !isTest || !goesOn {
		return false
	}
	first, second := f.Params[0], f.Params[1]
	next := round{first: r[first], second: r[second]}
	for _, stmt := range body.Stmts {
		v, value := next.assignment(stmt)
		if value == noPart || v == nil || v.IsStatic || v.Type.Kind != first.Type.Kind {
			return false
		}
		next[v] = value
	}
	return next[first] == successors[r[first]] && next[second] == successors[r[second]]
}

// onlyDeclares reports whether a statement is a declaration that sets nothing.
func onlyDeclares(stmt ast.Stmt) bool {
	decl, isDecl := stmt.(*ast.Decl)
	return isDecl && !slices.ContainsFunc(decl.Symbols, func(v *ast.Symbol) bool { return v.Init != nil })
}

// assignment returns the one variable that a statement sets, and the part that it gives it.
func (r round) assignment(stmt ast.Stmt) (*ast.Symbol, part) {
	switch stmt := stmt.(type) {
	case *ast.Decl:
		if len(stmt.Symbols) == 1 && stmt.Symbols[0].Init != nil {
			return stmt.Symbols[0], r.partOf(stmt.Symbols[0].Init)
		}
	case *ast.ExprStmt:
		assign, isAssign := stmt.X.(*ast.Assign)
		if isAssign && assign.Op == token.Assign {
			return ast.SymbolOf(assign.X), r.partOf(assign.Y)
		}
		if isAssign && assign.Op == token.Percent {
			return ast.SymbolOf(assign.X), r.remainderOf(assign.X, assign.Y)
		}
	}
	return nil, noPart
}
