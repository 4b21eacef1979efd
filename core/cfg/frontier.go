package cfg

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// Frontiers returns, by [ir.Block.ID], the dominance frontier of each block:
// the blocks that it does not strictly dominate, though it dominates one of
// their predecessors. The time is in proportion to the result, which nested
// loops make quadratic; [DomTree.IteratedFrontier] does not need it.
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
// It follows Sreedhar and Gao, "A Linear Time Algorithm for Placing φ-Nodes" (1995).
func (t *DomTree) IteratedFrontier(definitions []*ir.Block, keep func(*ir.Block) bool) []*ir.Block {
	t.query++
	pending := &deepestFirst{tree: t}
	for _, b := range definitions {
		if t.Reaches(b) && t.node(b).defines != t.query {
			t.node(b).defines = t.query
			heap.Push(pending, b)
		}
	}
	var joins []*ir.Block
	for pending.Len() > 0 {
		t.newExits(heap.Pop(pending).(*ir.Block), func(join *ir.Block) {
			if keep == nil || keep(join) {
				if joins = append(joins, join); t.node(join).defines != t.query {
					heap.Push(pending, join)
				}
			}
		})
	}
	slices.SortFunc(joins, func(a, b *ir.Block) int { return cmp.Compare(t.node(a).start, t.node(b).start) })
	return joins
}

// newExits finds the part of root's frontier that this query has not yet met.
// It skips the subtrees of deeper roots, whose exits are known already.
func (t *DomTree) newExits(root *ir.Block, found func(*ir.Block)) {
	top := t.node(root)
	for at := top.start; at < top.start+top.size; {
		b := t.preorder[at]
		if t.node(b).walked == t.query {
			at += t.node(b).size
			continue
		}
		for next := range b.Successors() {
			if t.Reaches(next) && t.node(next).depth <= top.depth && t.node(next).joined != t.query {
				t.node(next).joined = t.query
				found(next)
			}
		}
		at++
	}
	top.walked = t.query
}

// deepestFirst is a heap of blocks.
type deepestFirst struct {
	tree   *DomTree
	blocks []*ir.Block
}

func (h *deepestFirst) Len() int { return len(h.blocks) }
func (h *deepestFirst) Less(i, j int) bool {
	return h.tree.Depth(h.blocks[i]) > h.tree.Depth(h.blocks[j])
}
func (h *deepestFirst) Swap(i, j int) { h.blocks[i], h.blocks[j] = h.blocks[j], h.blocks[i] }
func (h *deepestFirst) Push(b any)    { h.blocks = append(h.blocks, b.(*ir.Block)) }

func (h *deepestFirst) Pop() any {
	last := h.blocks[len(h.blocks)-1]
	h.blocks = h.blocks[:len(h.blocks)-1]
	return last
}
