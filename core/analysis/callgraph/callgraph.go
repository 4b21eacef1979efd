// Package callgraph orders functions so that callees come before callers.
package callgraph

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/scc"
	"github.com/heddle-ir/heddle/core/ir"
)

// BottomUp returns the definitions, grouped into strongly connected components
// of direct calls, with callees first. Where it can, it also puts a function
// before those that take its address.
//
// As in LLVM, an internal function is left out unless a visible function or
// an initialiser leads to it.
func BottomUp(m *ir.Module) [][]*ir.Function {
	g := build(m)
	var order []int
	for _, component := range scc.Components(len(g.globals), g.roots, func(n int) []int { return g.mentions[n] }) {
		order = append(order, component...)
	}
	var groups [][]*ir.Function
	for _, component := range scc.Components(len(g.globals), order, func(n int) []int { return g.calls[n] }) {
		if _, isFunction := g.globals[component[0]].(*ir.Function); !isFunction {
			continue
		}
		group := make([]*ir.Function, len(component))
		for i, n := range component {
			group[i] = g.globals[n].(*ir.Function)
		}
		groups = append(groups, group)
	}
	return groups
}

// A referenceGraph has a node for each defined global. Variables are nodes so
// that a table of functions is walked once, however many functions use it.
type referenceGraph struct {
	globals []ir.Global
	numbers map[ir.Global]int
	roots   []int
	// mentions includes calls.
	calls, mentions [][]int
}

func build(m *ir.Module) *referenceGraph {
	g := &referenceGraph{numbers: map[ir.Global]int{}}
	for global := range m.Globals() {
		if !global.IsDeclaration() {
			g.numbers[global], g.globals = len(g.globals), append(g.globals, global)
		}
	}
	g.calls, g.mentions = make([][]int, len(g.globals)), make([][]int, len(g.globals))
	var data []int
	for n, global := range g.globals {
		f, isFunction := global.(*ir.Function)
		if isFunction {
			g.scan(n, f)
		} else {
			g.mentions[n] = g.appendMentions(nil, global)
		}
		_, isVariable := global.(*ir.Variable)
		switch visible := !global.Sym().Linkage.IsLocal(); {
		case isFunction && visible:
			g.roots = append(g.roots, n)
		case isVariable || visible:
			data = append(data, n)
		}
	}
	g.roots = append(g.roots, data...)
	return g
}

func (g *referenceGraph) scan(n int, f *ir.Function) {
	var mentions []int
	for i := range f.Instrs() {
		if callee := i.CalledFunc(); callee != nil && !callee.IsDeclaration() {
			g.calls[n] = append(g.calls[n], g.numbers[callee])
		}
		mentions = g.appendMentions(mentions, i)
	}
	slices.Reverse(mentions) // LLVM's order, which shows in the order within a component
	g.mentions[n] = slices.Concat(g.calls[n], mentions)
}

func (g *referenceGraph) appendMentions(nodes []int, user ir.User) []int {
	EachGlobal(user, func(global ir.Global) {
		if !global.IsDeclaration() {
			nodes = append(nodes, g.numbers[global])
		}
	})
	return nodes
}

// EachGlobal visits the globals among a user's operands, also within compound constants.
func EachGlobal(user ir.User, visit func(ir.Global)) {
	for n := range user.NumOperands() {
		switch operand := user.Operand(n).(type) {
		case *ir.Instr:
		case ir.Global:
			visit(operand)
		case ir.User:
			EachGlobal(operand, visit)
		}
	}
}
