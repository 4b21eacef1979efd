package sema

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/report"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
)

// Call checks a call.
func (c *Checker) Call(callee ast.Expr, args []ast.Expr, at diag.Range) ast.Expr {
	written, symbol := callee.Type(), ast.SymbolOf(callee)
	if callee = c.Rvalue(callee); anyBad(callee) {
		return Bad(at)
	}
	if t := callee.Type(); !t.IsPointer() || !t.Elem.IsFunc() {
		return c.fail(callee.Range(), "the called object has type %s, which is not a function or a pointer to one", written.Quoted())
	}
	t := callee.Type().Elem
	if !t.Elem.IsComplete() && !t.Elem.IsVoid() {
		return c.fail(at, "the called function returns the incomplete type %s", t.Elem.Quoted())
	}
	if !c.convertArguments(t, args, symbol, at) {
		return Bad(at)
	}
	if symbol != nil && symbol.Linkage == ast.External && !symbol.IsDefined {
		c.checkFormat(symbol.Name, t, args)
		c.checkLibraryCall(symbol.Name, args)
	}
	call := &ast.Call{Info: c.info(t.Elem, at, unknown, args...), Callee: callee, Args: args}
	call.Height = max(call.Height, c.info(t, at, unknown, callee).Height)
	return call
}

// convertArguments converts in place. The function's symbol may be nil.
func (c *Checker) convertArguments(t *types.Type, args []ast.Expr, function *ast.Symbol, at diag.Range) bool {
	if !c.checkArgumentCount(t, args, function, at) {
		return false
	}
	for i, arg := range args {
		if i < len(t.Params) && !t.OldStyle {
			args[i] = c.convert(arg, t.Params[i], passing)
		} else if arg = c.Rvalue(arg); arg.Type().IsVoid() {
			args[i] = c.fail(arg.Range(), "an argument cannot have the type 'void'")
		} else if arg.Type().Kind == types.FloatKind {
			args[i] = c.cast(arg, types.Double)
		} else {
			args[i] = c.promote(arg)
		}
	}
	return !anyBad(args...)
}

func (c *Checker) checkArgumentCount(t *types.Type, args []ast.Expr, function *ast.Symbol, at diag.Range) bool {
	have, want := len(args), len(t.Params)
	name, declared, atLeast := "this function", diag.Range{}, ""
	if t.OldStyle || have == want || t.Variadic && have > want {
		if t.OldStyle && function != nil && function.Body != nil && have != len(function.Params) {
			c.Warnf(at, "'%s' is defined with %s, but is given %d", function.Name, report.Count(len(function.Params), "parameter"), have)
		}
		return true
	}
	if function != nil {
		name, declared = "'"+function.Name+"'", function.Range
	}
	if t.Variadic {
		atLeast = "at least "
	}
	problem := "too few"
	if have > want {
		problem, at = "too many", span(args[want], args[have-1])
	}
	d := diag.Errorf(at, "%s arguments to %s: expected %s%d, have %d", problem, name, atLeast, want, have)
	c.Report(noted(d, declared, "%s is declared here", name))
	return false
}

// CallUndeclared checks a call of a name that nothing declares: a builtin, or else an error.
func (c *Checker) CallUndeclared(name token.Token, args []ast.Expr, at diag.Range) ast.Expr {
	call := builtinCall{Checker: c, name: name, args: args, at: at}
	if check := builtinFor(name.Text); check == nil {
		c.reportUndeclared(name, "call to undeclared function", ast.Function)
	} else if !anyBad(args...) {
		return check(&call)
	}
	return Bad(at)
}
