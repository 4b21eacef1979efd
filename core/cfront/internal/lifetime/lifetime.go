// Package lifetime decides which local objects have their lives marked in the IR, and where.
//
// An object lives from the entry into its block to the exit from it. That can be seen in two
// ways: by a pointer that is kept for longer, and by a value that is left over from the last
// time through the block. Where it cannot be seen, the object needs no marks.
//
// survey.go walks a function for its blocks, jumps and objects, fate.go says which addresses
// may be kept, and this file decides from those.
package lifetime

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
)

// A Block is one in the sense of C: also a loop, an if or a switch, and each statement that those control.
type Block struct {
	// Early are the objects whose lives start at the top of the block: those that a jump
	// may pass, and compound literals. The others start at their declarations.
	Early []*ast.Symbol

	stmt  ast.Stmt
	outer *Block
	depth int
	// repeats says that one call may enter the block several times.
	repeats bool
	// hasTarget says that a jump may land within the block, and isBreached that one from outside it may.
	// The objects of a breached block get no marks, and so last as long as the call.
	hasTarget, isBreached bool
}

// Encloses reports whether b is inner or lies around it.
func (b *Block) Encloses(inner *Block) bool {
	for inner.depth > b.depth {
		inner = inner.outer
	}
	return inner == b
}

// A Life is that of an object whose start is marked.
type Life struct {
	Block *Block
	// Ends says that the end is marked too, since a pointer may outlive it.
	Ends bool
}

// A Plan is the marks of one function. Most functions have none, and then its maps are nil.
type Plan struct {
	// Lives has the objects that are marked.
	Lives map[*ast.Symbol]Life
	// Blocks has the blocks of the Lives, by their statement.
	Blocks map[ast.Stmt]*Block
	// Labels has the block that each label is in.
	Labels map[*ast.Label]*Block

	// kept has the pointers whose values may outlive them.
	kept map[*ast.Symbol]bool
}

// put sets an entry of a map, which it makes if need be.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// A Planner plans the functions of a unit.
type Planner struct {
	// Deferral reports whether a directive's body may run after the code that follows it,
	// and returns the variables that it then shares. It is needed if there are directives.
	Deferral func(*ast.Directive) (shared []*ast.Symbol, isDeferred bool)

	// plans has nil for a function that is being planned.
	plans map[*ast.Symbol]*Plan
	// spare is the room that the last survey used, for the next.
	spare workspace
}

// Plan returns the plan of a function with a body. It plans the functions that are given pointers on
// the way, and is nil for one that it is in the middle of.
func (p *Planner) Plan(function *ast.Symbol) *Plan {
	if plan, isKnown := p.plans[function]; isKnown {
		return plan
	}
	put(&p.plans, function, nil)
	s := survey{Plan: &Plan{}, workspace: p.spare, planner: p, function: function}
	p.spare = workspace{} // The survey of a callee needs its own.
	s.walk()
	s.settleLoans()
	s.decide()
	p.spare = s.emptied()
	p.plans[function] = s.Plan
	return s.Plan
}

// decide fills in the plan from what the walk has found.
func (s *survey) decide() {
	for _, jump := range s.gotos {
		s.land(s.Labels[jump.label], jump.from)
	}
	for _, o := range s.objects {
		life := Life{Block: o.block, Ends: s.escapes[o.symbol]}
		// An object may show an earlier value if its initialiser is missing, or a jump may pass that.
		mayBeUnset := o.symbol.Init == nil || o.block.hasTarget && !o.isLiteral
		mayBeStale := o.block.repeats && mayBeUnset
		lastsAllCall := o.block.outer == nil || o.block.isBreached
		if lastsAllCall || !life.Ends && !mayBeStale {
			continue
		}
		put(&s.Lives, o.symbol, life)
		put(&s.Blocks, o.block.stmt, o.block)
		if o.isLiteral || o.block.hasTarget {
			o.block.Early = append(o.block.Early, o.symbol)
		}
	}
}

// land notes a jump to a block. It comes from another, or from anywhere if that is nil.
func (s *survey) land(to, from *Block) {
	for ; to.outer != nil && (from == nil || !to.Encloses(from)); to = to.outer {
		to.isBreached = true
	}
	to.hasTarget = true
}
