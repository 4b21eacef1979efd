// Package deadargelim removes the parameters and results that nothing needs, from functions whose calls are all known.
//
// A value is needed if something uses it, other than to pass or return it to a place that is not needed itself. So a
// parameter that a function only hands on to itself goes too. needs.go finds that out, and this file acts on it.
package deadargelim

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is deadargelim.
var Pass = pass.Pass{
	Name:        "deadargelim",
	Description: "remove the unused parameters and results of internal functions",
	OnModule:    run,
}

func run(c *pass.Context) (changed bool) {
	needs := findNeeds(c)
	order := slices.Clone(c.Module.Funcs)
	successors := map[ir.Global]*ir.Function{}
	for _, f := range order {
		kept := slices.DeleteFunc(slices.Clone(f.Params), func(p *ir.Param) bool { return !needs.has(p) })
		keepsResult := f.Result() == ir.Void || needs.has(f)
		if len(kept) < len(f.Params) || !keepsResult {
			explain(c, f, kept, keepsResult)
			successors[f] = narrow(f, kept, keepsResult)
		}
	}
	c.Module.Erase(func(g ir.Global) bool { return successors[g] != nil })
	for n, f := range order {
		if successor := successors[f]; successor != nil {
			c.Module.Add(successor)
			order[n] = successor
		}
	}
	c.Module.Funcs = order
	return len(successors) > 0
}

func explain(c *pass.Context, f *ir.Function, kept []*ir.Param, keepsResult bool) {
	for _, p := range f.Params {
		if !slices.Contains(kept, p) {
			c.Remarkf(p.Range.Or(f.Range), "%s loses the parameter %s: nothing needs its value", f, p)
		}
	}
	if !keepsResult {
		c.Remarkf(f.Range, "%s no longer returns a value: no caller needs it", f)
	}
}

// narrow returns a function with some parameters of another, which it takes the body and the calls of.
// It is in no module yet.
func narrow(f *ir.Function, kept []*ir.Param, keepsResult bool) *ir.Function {
	result := ir.Void
	if keepsResult {
		result = f.Result()
	}
	var types []*ir.Type
	for _, p := range kept {
		types = append(types, p.Type())
	}
	narrowed := likeness(f, ir.FuncType(result, types...))
	narrowed.Attrs = narrowAttrs(f.Attrs, kept, keepsResult)
	for n, p := range kept {
		narrowed.Params[n].SetName(p.Name())
		narrowed.Params[n].Range = p.Range
		narrowed.Params[n].Declared = p.Declared
		ir.ReplaceAllUses(p, narrowed.Params[n])
	}
	for _, p := range f.Params {
		ir.ReplaceAllUses(p, ir.Poison(p.Type()))
	}
	for _, b := range f.DetachBlocks(func(*ir.Block) bool { return true }) {
		narrowed.AppendBlock(b)
		if last := b.Terminator(); last.Op == ir.OpRet && !keepsResult {
			last.RemoveOperands(0, 1)
		}
	}
	for _, call := range callsOf(f) {
		narrowCall(call, narrowed, kept, keepsResult)
	}
	return narrowed
}

// likeness returns a declaration with the name and the linkage of an internal function, and another type.
func likeness(f *ir.Function, t *ir.Type) *ir.Function {
	like := ir.NewFunction(f.Name(), t)
	ir.CopyProperties(like, f)
	like.Linkage = f.Linkage
	like.Comdat = f.Comdat
	like.Metadata = f.Metadata
	for n, operand := range f.Operands() {
		like.SetOperand(n, operand)
	}
	return like
}

func narrowCall(call *ir.Instr, callee *ir.Function, kept []*ir.Param, keepsResult bool) {
	for n := call.NumArgs() - 1; n >= 0; n-- {
		if !slices.ContainsFunc(kept, func(p *ir.Param) bool { return p.Index() == n }) {
			call.RemoveOperands(n+1, n+2)
		}
	}
	call.SetOperand(0, callee)
	call.ElemType = callee.ValueType
	call.Call.Attrs = narrowAttrs(call.Call.Attrs, kept, keepsResult)
	if !keepsResult {
		ir.ReplaceAllUses(call, ir.Poison(call.Type()))
		call.SetName("")
		call.SetType(ir.Void)
		call.Flags = 0
		for _, aboutResult := range []string{"range", "fpmath"} {
			call.Metadata.Set(aboutResult, nil)
		}
	}
}

func narrowAttrs(attrs ir.AttrList, kept []*ir.Param, keepsResult bool) ir.AttrList {
	narrowed := ir.AttrList{Fn: attrs.Fn.Without(ir.AttrAllocSize)} // That names parameters by their positions.
	if keepsResult {
		narrowed.Result = attrs.Result
	}
	for n, p := range kept {
		own := attrs.Param(p.Index())
		if !keepsResult {
			own = own.Without(ir.AttrReturned)
		}
		narrowed.SetParam(n, own)
	}
	return narrowed
}

func callsOf(f *ir.Function) (calls []*ir.Instr) {
	for use := range f.Uses() {
		calls = append(calls, use.Instr())
	}
	return calls
}
