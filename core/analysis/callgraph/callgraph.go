// Package callgraph orders functions so that callees come before callers.
//
// A component is a largest group of functions that can all reach each other by
// direct calls. A function that is in no cycle is a component by itself.
package callgraph

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/scc"
	"github.com/heddle-ir/heddle/core/ir"
)

// BottomUp returns the components of a module's definitions, with callees first.
// Where it can, it also puts a function before those that take its address.
//
// As in LLVM, an internal function is left out unless a visible function or
// an initialiser leads to it.
func BottomUp(m *ir.Module) [][]*ir.Function {
	var definitions []ir.Global
	for global := range m.Globals() {
		if !global.IsDeclaration() {
			definitions = append(definitions, global)
		}
	}
	g := newGraph(definitions)
	byMention := scc.Components(len(g.globals), g.roots(), func(n int) []int { return g.mentions[n] })
	return g.componentsFrom(slices.Concat(byMention...))
}

// Split returns the components, callees first, into which one has fallen since it lost some calls.
func Split(component []*ir.Function) [][]*ir.Function {
	members := make([]ir.Global, len(component))
	all := make([]int, len(component))
	for n, f := range component {
		members[n] = f
		all[n] = n
	}
	return newGraph(members).componentsFrom(all)
}

// A graph has a numbered node for each of some globals, and ignores all others. Variables
// are nodes so that a table of functions is walked once, however many functions use it.
type graph struct {
	globals []ir.Global
	numbers map[ir.Global]int
	// calls and mentions are the edges from each node. Every call is also a mention.
	calls, mentions [][]int
}

func newGraph(globals []ir.Global) *graph {
	g := &graph{
		globals:  globals,
		numbers:  make(map[ir.Global]int, len(globals)),
		calls:    make([][]int, len(globals)),
		mentions: make([][]int, len(globals)),
	}
	for n, global := range globals {
		g.numbers[global] = n
	}
	for n, global := range globals {
		if f, isFunction := global.(*ir.Function); isFunction {
			g.scan(n, f)
		} else {
			g.mentions[n] = g.appendMentions(nil, global)
		}
	}
	return g
}

// scan finds the edges from node n, which is f.
func (g *graph) scan(n int, f *ir.Function) {
	var mentions []int
	for i := range f.Instrs() {
		if callee := i.CalledFunc(); callee != nil {
			g.calls[n] = g.appendNode(g.calls[n], callee)
		}
		mentions = g.appendMentions(mentions, i)
	}
	slices.Reverse(mentions) // LLVM's order, which shows in the order within a component
	g.mentions[n] = slices.Concat(g.calls[n], mentions)
}

func (g *graph) appendMentions(nodes []int, user ir.User) []int {
	EachGlobal(user, func(global ir.Global) { nodes = g.appendNode(nodes, global) })
	return nodes
}

func (g *graph) appendNode(nodes []int, global ir.Global) []int {
	if n, isNode := g.numbers[global]; isNode {
		return append(nodes, n)
	}
	return nodes
}

// roots returns where LLVM starts its search: at the visible functions, and then at the data.
func (g *graph) roots() []int {
	var functions, data []int
	for n, global := range g.globals {
		_, isFunction := global.(*ir.Function)
		_, isVariable := global.(*ir.Variable)
		isVisible := !global.Sym().Linkage.IsLocal()
		if isFunction && isVisible {
			functions = append(functions, n)
		} else if isVariable || isVisible {
			data = append(data, n)
		}
	}
	return append(functions, data...)
}

// componentsFrom returns the components that calls lead to from some nodes, taken in order.
func (g *graph) componentsFrom(starts []int) (components [][]*ir.Function) {
	for _, nodes := range scc.Components(len(g.globals), starts, func(n int) []int { return g.calls[n] }) {
		if _, isFunction := g.globals[nodes[0]].(*ir.Function); !isFunction {
			continue
		}
		component := make([]*ir.Function, len(nodes))
		for k, n := range nodes {
			component[k] = g.globals[n].(*ir.Function)
		}
		components = append(components, component)
	}
	return components
}

// EachGlobal visits the globals among a user's operands, also within compound constants.
func EachGlobal(user ir.User, visit func(ir.Global)) {
	for n := range user.NumOperands() {
		switch operand := user.Operand(n).(type) {
		case *ir.Instr, *ir.Block, *ir.Param, ir.ConstInt: // These are the usual ones, and quicker to tell.
		case ir.Global:
			visit(operand)
		case ir.User:
			EachGlobal(operand, visit)
		}
	}
}
