// Package lifetime decides which local objects have their lives marked in the IR, and where.
//
// An object lives from the entry into its block to the exit from it. That can be seen in two
// ways: by a pointer that is kept for longer, and by a value that is left over from the last
// time through the block. Where it cannot be seen, the object needs no marks.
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
	Block   *Block
	IsEarly bool
	// Ends says that the end is marked too, since a pointer may outlive it.
	Ends bool
}

// A Plan is the marks of one function.
type Plan struct {
	Lives map[*ast.Symbol]Life
	// Blocks has those of the Lives, by their statement.
	Blocks map[ast.Stmt]*Block
	Labels map[*ast.Label]*Block

	// kept has the pointers whose values may outlive them.
	kept map[*ast.Symbol]bool
}

// A Planner plans the functions of a unit.
type Planner struct {
	// Deferral reports whether a directive's body may run after the code that follows it,
	// and returns the variables that it then shares. It is needed if there are directives.
	Deferral func(*ast.Directive) (shared []*ast.Symbol, isDeferred bool)

	// plans has nil for a function that is being planned.
	plans map[*ast.Symbol]*Plan
}

// Plan returns that of a function with a body.
func (p *Planner) Plan(function *ast.Symbol) *Plan {
	if _, isKnown := p.plans[function]; isKnown {
		return p.plans[function]
	}
	if p.plans == nil {
		p.plans = map[*ast.Symbol]*Plan{}
	}
	p.plans[function] = nil
	s := &survey{
		planner: p, function: function, escapes: map[*ast.Symbol]bool{}, holders: map[ast.Node]*ast.Symbol{},
		Plan: Plan{
			Lives: map[*ast.Symbol]Life{}, Blocks: map[ast.Stmt]*Block{},
			Labels: map[*ast.Label]*Block{}, kept: map[*ast.Symbol]bool{},
		},
	}
	s.walk()
	s.settleLoans()
	s.decide()
	plan := s.Plan
	p.plans[function] = &plan
	return &plan
}

// decide fills in the plan from what the walk has found.
func (s *survey) decide() {
	for _, jump := range s.gotos {
		s.land(s.Labels[jump.label], jump.from)
	}
	for _, o := range s.objects {
		life := Life{Block: o.block, IsEarly: o.isLiteral || o.block.hasTarget, Ends: s.escapes[o.symbol]}
		mayBeStale := o.block.repeats && (o.symbol.Init == nil || o.block.hasTarget && !o.isLiteral)
		if o.block.outer == nil || o.block.isBreached || !life.Ends && !mayBeStale {
			continue
		}
		s.Lives[o.symbol] = life
		s.Blocks[o.block.stmt] = o.block
		if life.IsEarly {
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
