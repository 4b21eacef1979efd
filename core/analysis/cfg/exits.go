package cfg

import (
	"math"
	"math/bits"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// An exitIndex lists the dominance frontier of any block without storing all
// frontiers, which may be quadratic, and without walking the block's subtree.
//
// An edge puts its target in the frontier of its source, and of the source's
// dominators up to some depth. So a block's frontier is the targets of those
// edges that start in its subtree, a range of the preorder, and reach up to its
// depth. An edge stops short of the dominators that an earlier edge to the same
// target serves, so each frontier has one edge for each of its blocks.
type exitIndex struct {
	// exits are in the preorder of their sources. Those from place n start at firstAt[n].
	exits   []exit
	firstAt []int
	// reach is a binary tree in an array. Its second half has the reach of each
	// exit, and node n has the lesser of nodes 2n and 2n+1.
	reach []int32
	// taken are the exits that are hidden until the next restore.
	taken []int
}

// An exit is an edge to a block that its source does not immediately dominate.
type exit struct {
	target *ir.Block
	// reach is the depth of the highest block that has the target in its frontier through this edge.
	reach int32
}

// hidden is the reach of an exit that no search finds.
const hidden = math.MaxInt32

// indexExits lists the exits of a tree's blocks, and builds the binary tree over their reaches.
func indexExits(t *DomTree) *exitIndex {
	x := &exitIndex{firstAt: make([]int, 0, len(t.preorder)+1)}
	lastSource := make([]*domNode, len(t.nodes))
	// path has the places of the current block's dominators, by depth.
	var path []int32
	for _, b := range t.preorder {
		source := t.node(b)
		path = append(path[:source.depth], source.start)
		x.firstAt = append(x.firstAt, len(x.exits))
		for target := range b.Successors() {
			if !t.Reaches(target) || t.Idom(target) == b {
				continue
			}
			reach := t.Depth(target)
			if earlier := lastSource[target.ID()]; earlier != nil {
				// The dominators that come no later in the preorder than the earlier source hold that too, and are
				// served by its edge. This one starts below them.
				reach, _ = slices.BinarySearch(path, earlier.start+1)
			}
			lastSource[target.ID()] = source
			x.exits = append(x.exits, exit{target: target, reach: int32(reach)})
		}
	}
	x.firstAt = append(x.firstAt, len(x.exits))
	// The leaves are a power of two, more than the exits, so that an index past the last exit is a leaf too.
	x.reach = slices.Repeat([]int32{hidden}, 2<<bits.Len(uint(len(x.exits))))
	for n, e := range x.exits {
		x.setReach(n, e.reach)
	}
	return x
}

// setReach changes a leaf of the binary tree, and the minima above it.
func (x *exitIndex) setReach(exit int, reach int32) {
	node := len(x.reach)/2 + exit
	for ; node > 0 && x.reach[node] != reach; node /= 2 {
		x.reach[node] = reach
		sibling := node ^ 1
		reach = min(reach, x.reach[sibling])
	}
}

// take visits the frontier of a block, and hides the exits that led there from later calls.
func (x *exitIndex) take(root *domNode, visit func(*ir.Block)) {
	leaves := len(x.reach) / 2
	// Climb from both ends of the range of leaves, and search each node that lies wholly within it.
	low, high := leaves+x.firstAt[root.start], leaves+x.firstAt[root.end()]
	for ; low < high; low, high = (low+1)/2, high/2 {
		if low%2 == 1 {
			x.takeBelow(low, root.depth, visit)
		}
		if high%2 == 1 {
			x.takeBelow(high-1, root.depth, visit)
		}
	}
}

// takeBelow takes the exits under a node of the binary tree that reach up to a depth. It recurses only as deep as
// that tree is.
func (x *exitIndex) takeBelow(node int, depth int32, visit func(*ir.Block)) {
	if x.reach[node] > depth {
		return
	}
	exit := node - len(x.reach)/2
	if exit < 0 {
		x.takeBelow(2*node, depth, visit)
		x.takeBelow(2*node+1, depth, visit)
		return
	}
	x.setReach(exit, hidden)
	x.taken = append(x.taken, exit)
	visit(x.exits[exit].target)
}

// restore shows the exits that take has hidden.
func (x *exitIndex) restore() {
	for _, exit := range x.taken {
		x.setReach(exit, x.exits[exit].reach)
	}
	x.taken = x.taken[:0]
}
