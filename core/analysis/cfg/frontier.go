package cfg

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// Frontiers returns, by [ir.Block.ID], the dominance frontier of each block:
// the blocks that it does not strictly dominate, though it dominates one of
// their predecessors. The time is in proportion to the result, which nested
// loops make quadratic; [DomTree.IteratedFrontier] does not need it.
//
// This is the method of Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001).
func (t *DomTree) Frontiers() [][]*ir.Block {
	frontiers := make([][]*ir.Block, len(t.nodes))
	for _, join := range t.preorder {
		for pred := range join.Predecessors() {
			for b := pred; b != t.Idom(join) && t.Reaches(b); b = t.Idom(b) {
				frontier := frontiers[b.ID()]
				if len(frontier) > 0 && frontier[len(frontier)-1] == join {
					break
				}
				frontiers[b.ID()] = append(frontier, join)
			}
		}
	}
	return frontiers
}

// IteratedFrontier returns, in the order of [DomTree.Preorder], the blocks
// that need a phi for a variable that some blocks define. If keep is not nil,
// a block that it refuses gets no phi, and so defines nothing.
//
// Its time follows the frontiers that it meets, and not the size of the
// function, so it may be called for each of many variables.
func (t *DomTree) IteratedFrontier(definitions []*ir.Block, keep func(*ir.Block) bool) []*ir.Block {
	if t.exits == nil {
		t.exits = indexExits(t)
	}
	defer t.exits.restore()
	t.query++
	var joins []*ir.Block
	pending := slices.Clone(definitions)
	found := func(join *ir.Block) {
		if t.node(join).joined == t.query {
			return
		}
		t.node(join).joined = t.query
		if keep == nil || keep(join) {
			joins = append(joins, join)
			pending = append(pending, join)
		}
	}
	for len(pending) > 0 {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if t.Reaches(b) {
			t.exits.take(t.node(b), found)
		}
	}
	t.sortInPreorder(joins)
	return joins
}

func (t *DomTree) sortInPreorder(blocks []*ir.Block) {
	slices.SortFunc(blocks, func(a, b *ir.Block) int { return cmp.Compare(t.node(a).start, t.node(b).start) })
}

// nearest returns a function that finds, in logarithmic time, the deepest of some
// blocks that dominates a given one. It gives nil if none does, or if the given one is unreachable.
func (t *DomTree) nearest(among []*ir.Block) func(*ir.Block) *ir.Block {
	among = slices.DeleteFunc(slices.Clone(among), func(b *ir.Block) bool { return !t.Reaches(b) })
	t.sortInPreorder(among)

	// The subtrees cut the preorder into stretches, each with one answer. Of
	// stretches that start at the same place, all but the last are empty.
	starts := []int32{0}
	answers := []*ir.Block{nil}
	open := []*ir.Block{nil} // the subtrees around the present place
	closeUpTo := func(place int32) {
		for len(open) > 1 && t.node(open[len(open)-1]).end() <= place {
			starts = append(starts, t.node(open[len(open)-1]).end())
			open = open[:len(open)-1]
			answers = append(answers, open[len(open)-1])
		}
	}
	for _, b := range among {
		closeUpTo(t.node(b).start)
		starts = append(starts, t.node(b).start)
		answers = append(answers, b)
		open = append(open, b)
	}
	closeUpTo(int32(len(t.preorder)))

	return func(b *ir.Block) *ir.Block {
		if !t.Reaches(b) {
			return nil
		}
		next, _ := slices.BinarySearch(starts, t.node(b).start+1)
		return answers[next-1]
	}
}
