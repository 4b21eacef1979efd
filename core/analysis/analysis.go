// Package analysis keeps what is known about a module while passes change it.
//
// The analyses themselves are in the packages below, and need no cache:
//
//	cfg        the order of blocks, dominators and their frontiers
//	loops      natural loops, and how they nest
//	callgraph  the functions in groups that call each other, callees first
//	effect     what an instruction may do besides giving a value
//	pointer    what a pointer is based on, and where it escapes to
//	known      a value's bits and bounds, whether it is defined, and what conditions imply
//	alias      whether two accesses may touch the same bytes, and why
//	memdep     which earlier instructions decide what a load reads
//	induction  how a loop's integers change, and when it ends
//	subscript  which indices a run of C checks against the length of their array
//	scc        the strongly connected components of any graph
//
// The first three look at a whole function or module, so a [Cache] holds their
// results. The others answer each question from a few instructions.
package analysis

import (
	"github.com/heddle-ir/heddle/core/analysis/callgraph"
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/loops"
	"github.com/heddle-ir/heddle/core/ir"
)

// A Set is some of the analyses that a [Cache] holds.
type Set uint

// Each analysis, and the sets that a pass usually preserves.
const (
	Dominators Set = 1 << iota
	Loops
	CallGraph

	None Set = 0
	// ControlFlow survives a change that adds or removes no block and no edge.
	ControlFlow = Dominators | Loops
	// All survives a change of names, attributes or metadata alone.
	All = ControlFlow | CallGraph
)

// A Cache computes each analysis of one module when it is first asked for, and keeps
// it until it is told of a change. Results are shared, so callers must not alter them.
type Cache struct {
	module     *ir.Module
	dominators map[*ir.Function]*cfg.DomTree
	loops      map[*ir.Function]*loops.Forest
	// components is nil if it is not known.
	components [][]*ir.Function
}

// NewCache returns an empty cache for a module.
func NewCache(m *ir.Module) *Cache {
	return &Cache{
		module:     m,
		dominators: map[*ir.Function]*cfg.DomTree{},
		loops:      map[*ir.Function]*loops.Forest{},
	}
}

// Dominators returns the dominator tree of a definition.
func (c *Cache) Dominators(f *ir.Function) *cfg.DomTree {
	if c.dominators[f] == nil {
		c.dominators[f] = cfg.Dominators(f)
	}
	return c.dominators[f]
}

// Loops returns the loops of a definition.
func (c *Cache) Loops(f *ir.Function) *loops.Forest {
	if c.loops[f] == nil {
		c.loops[f] = loops.NewForest(f, c.Dominators(f))
	}
	return c.loops[f]
}

// CallGraph returns the components of the call graph, as [callgraph.BottomUp] orders them.
func (c *Cache) CallGraph() [][]*ir.Function {
	if c.components == nil {
		c.components = callgraph.BottomUp(c.module)
	}
	return c.components
}

// FunctionChanged forgets what a change within f may have outdated: all about f and
// about the whole module that is not preserved. What is known of other functions stays.
func (c *Cache) FunctionChanged(f *ir.Function, preserved Set) {
	if preserved&Dominators == 0 {
		delete(c.dominators, f)
	}
	if preserved&Loops == 0 {
		delete(c.loops, f)
	}
	if preserved&CallGraph == 0 {
		c.components = nil
	}
}

// ModuleChanged forgets all that is not preserved.
func (c *Cache) ModuleChanged(preserved Set) {
	if preserved&Dominators == 0 {
		clear(c.dominators)
	}
	if preserved&Loops == 0 {
		clear(c.loops)
	}
	if preserved&CallGraph == 0 {
		c.components = nil
	}
}
