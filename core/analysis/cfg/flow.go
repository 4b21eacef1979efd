package cfg

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// A Flow follows the variables of a function, one at a time, from their writers to their
// readers. A reader is a block that needs the value which the variable has at its start.
//
// A variable's life may span the function, and so may the iterated frontier of its
// writers, though few blocks are in both. To keep many variables from taking quadratic
// time, a Flow walks only a short life, and leaps through a long one by the frontier.
type Flow struct {
	tree *DomTree
	// blocks is indexed by block ID.
	blocks []flowNode
	// query numbers the variables, so that marks need no clearing.
	query int32
}

// A flowNode is what a Flow knows of one block.
type flowNode struct {
	// preds are those that can be reached.
	preds []*ir.Block
	// The last query in which the block was a writer, had the variable live at its start,
	// was in the frontier, and was so with the variable live.
	writes, live, inFrontier, joins int32
}

// NewFlow returns a Flow for the function of a tree.
func NewFlow(tree *DomTree) *Flow {
	f := &Flow{tree: tree, blocks: make([]flowNode, len(tree.nodes))}
	for _, b := range tree.preorder {
		for next := range b.Successors() {
			f.node(next).preds = append(f.node(next).preds, b)
		}
	}
	return f
}

func (f *Flow) node(b *ir.Block) *flowNode { return &f.blocks[b.ID()] }

// Joins returns, in the order of [DomTree.Preorder], the blocks that need a phi for a variable.
func (f *Flow) Joins(writers, readers []*ir.Block) []*ir.Block {
	if _, isShort := f.walk(writers, readers); isShort {
		return f.tree.IteratedFrontier(writers, func(b *ir.Block) bool { return f.node(b).live == f.query })
	}
	joins, _ := f.leap(writers, readers)
	return joins
}

// Sources returns the writers whose value some reader may get, perhaps more than
// once. A nil among them stands for the value with which the function starts.
func (f *Flow) Sources(writers, readers []*ir.Block) []*ir.Block {
	sources, isShort := f.walk(writers, readers)
	if !isShort {
		_, sources = f.leap(writers, readers)
	}
	return sources
}

// edgesPerAccess is how many edges a short life may span for each writer and reader.
const edgesPerAccess = 16

// walk starts a query, and goes back from the readers as far as the writers. It gives up if that is far.
func (f *Flow) walk(writers, readers []*ir.Block) (sources []*ir.Block, isShort bool) {
	f.query++
	for _, b := range writers {
		f.node(b).writes = f.query
	}
	budget := edgesPerAccess * (len(writers) + len(readers))
	for pending := slices.Clone(readers); len(pending) > 0; {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		node := f.node(b)
		if node.live == f.query {
			continue
		}
		node.live = f.query
		budget -= len(node.preds)
		if budget < 0 {
			return nil, false
		}
		if b == f.tree.fn.Entry() {
			sources = append(sources, nil)
		}
		for _, pred := range node.preds {
			if f.node(pred).writes == f.query {
				sources = append(sources, pred)
			} else {
				pending = append(pending, pred)
			}
		}
	}
	return sources, true
}

// leap finishes a query that walk gave up. It goes from a block straight to the
// nearest dominator that writes the variable or joins its values.
func (f *Flow) leap(writers, readers []*ir.Block) (joins, sources []*ir.Block) {
	frontier := f.tree.IteratedFrontier(writers, nil)
	for _, b := range frontier {
		f.node(b).inFrontier = f.query
	}
	// pending holds blocks at whose end the value is needed.
	var pending []*ir.Block
	join := func(node *flowNode) {
		if node.joins != f.query {
			node.joins = f.query
			pending = append(pending, node.preds...)
		}
	}
	for _, b := range readers {
		switch {
		case f.node(b).inFrontier == f.query:
			join(f.node(b))
		case b == f.tree.fn.Entry():
			sources = append(sources, nil)
		case f.tree.Reaches(b):
			pending = append(pending, f.tree.Idom(b))
		}
	}
	lastDefinition := f.tree.nearest(slices.Concat(writers, frontier))
	for len(pending) > 0 {
		b := lastDefinition(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		if b == nil || f.node(b).writes == f.query {
			sources = append(sources, b)
		} else {
			join(f.node(b))
		}
	}
	return slices.DeleteFunc(frontier, func(b *ir.Block) bool { return f.node(b).joins != f.query }), sources
}
