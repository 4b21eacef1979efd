package mem2reg

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
)

// An edge waits to be followed, with the variables as they were after so many assignments.
type edge struct {
	from, to    *ir.Block
	assignments int
}

// A history lets the walk take assignments back when it turns to another edge.
type history []overwritten

// An overwritten is what a variable held before an assignment.
type overwritten struct {
	variable *variable
	value    ir.Value
}

func (h *history) assign(v *variable, value ir.Value) {
	*h = append(*h, overwritten{variable: v, value: v.value})
	v.value = value
}

// rewind takes back all assignments but the first so many.
func (h *history) rewind(length int) {
	for _, old := range slices.Backward((*h)[length:]) {
		old.variable.value = old.value
	}
	*h = (*h)[:length]
}

// rename follows every edge once, depth first, and gives each load and phi the value that reaches it.
func (p *promotion) rename() {
	var past history
	visited := make([]bool, p.f.NumBlockIDs())
	for pending := []edge{{to: p.f.Entry()}}; len(pending) > 0; {
		e := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		past.rewind(e.assignments)
		for _, j := range p.joins[e.to.ID()] {
			j.phi.AddOperands(j.value, e.from)
		}
		if visited[e.to.ID()] {
			continue
		}
		visited[e.to.ID()] = true
		p.renameIn(e.to, &past)
		first := len(pending)
		for next := range e.to.Successors() {
			pending = append(pending, edge{from: e.to, to: next, assignments: len(past)})
		}
		slices.Reverse(pending[first:]) // The first successor is next, which gives the phis LLVM's order.
	}
	p.completePhis(visited)
}

// completePhis gives the new phis an entry for each edge from a block that cannot be reached.
func (p *promotion) completePhis(visited []bool) {
	for _, b := range p.f.Blocks {
		if visited[b.ID()] {
			continue
		}
		for next := range b.Successors() {
			for _, j := range p.joins[next.ID()] {
				j.phi.AddOperands(ir.Poison(j.phi.Type()), b)
			}
		}
	}
}

// renameIn replaces the loads and stores of one block.
func (p *promotion) renameIn(b *ir.Block, past *history) {
	for _, j := range p.joins[b.ID()] {
		past.assign(j.variable, j.phi)
	}
	p.describePhis(b)
	for i := range b.Instrs() {
		switch v := p.byAlloca[i.Address()]; {
		case v == nil:
		case i.Op == ir.OpStore:
			past.assign(v, i.Operand(0))
			p.describeStore(v, i)
			i.Erase()
		default:
			p.keepPromises(i, v.value)
			i.ReplaceWith(v.value)
		}
	}
}

// keepPromises says in instructions what a load's metadata said of its value. Without !noundef a broken promise
// gave only poison, so there is nothing to keep.
func (p *promotion) keepPromises(load *ir.Instr, v ir.Value) {
	if load.Metadata.Get("noundef") == nil {
		return
	}
	b := ir.Builder{Point: ir.Before(load), Range: load.Range}
	switch {
	case ir.IsUndefined(v):
		b.Store(ir.Bool(true), ir.Poison(ir.Ptr)) // LLVM's way to say unreachable within a block
	case load.Metadata.Get("nonnull") != nil && !known.NonZero(p.Module.Layout(), v):
		b.Call(intrinsic.Declare(p.Module, "llvm.assume"), b.Cmp(ir.IntNE, v, ir.Zero(v.Type())))
	}
}
