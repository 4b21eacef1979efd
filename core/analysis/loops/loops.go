// Package loops finds the natural loops of a function, and how they nest.
//
// A cycle with two ways in has no block that dominates the rest, so it is no loop.
package loops

import (
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/ir"
)

// A Loop is a header, and the blocks that it dominates and that lead back to it.
type Loop struct {
	Header *ir.Block
	// Latch is a block with an edge back to the header.
	Latch *ir.Block
	// Blocks starts with the header, and includes those of inner loops.
	Blocks []*ir.Block
	inside map[*ir.Block]bool

	// Parent is the nearest loop around this one, or nil. Children are those
	// just within it, in reverse postorder. Only a [Forest] sets the two.
	Parent   *Loop
	Children []*Loop
}

// Find returns the loops of a function that have a latch for which wanted is
// true, each before those within it.
func Find(f *ir.Function, wanted func(latch *ir.Block) bool) []*Loop {
	return find(cfg.Dominators(f), wanted)
}

func find(tree *cfg.DomTree, wanted func(latch *ir.Block) bool) (loops []*Loop) {
	for _, header := range tree.Preorder() {
		var latches []*ir.Block
		for from := range header.Predecessors() {
			if tree.Reaches(from) && tree.Dominates(header, from) && wanted(from) {
				latches = append(latches, from)
			}
		}
		if latches != nil {
			loops = append(loops, newLoop(tree, header, latches))
		}
	}
	return loops
}

// newLoop walks back from the latches. Every such path ends at the header, which dominates them.
func newLoop(tree *cfg.DomTree, header *ir.Block, latches []*ir.Block) *Loop {
	loop := &Loop{Header: header, Latch: latches[0], inside: map[*ir.Block]bool{}}
	loop.add(header)
	for _, latch := range latches {
		loop.add(latch)
	}
	for n := 1; n < len(loop.Blocks); n++ {
		for from := range loop.Blocks[n].Predecessors() {
			if tree.Reaches(from) {
				loop.add(from)
			}
		}
	}
	return loop
}

func (l *Loop) add(b *ir.Block) {
	if !l.inside[b] {
		l.inside[b] = true
		l.Blocks = append(l.Blocks, b)
	}
}

// Contains reports whether a block is in the loop.
func (l *Loop) Contains(b *ir.Block) bool { return l.inside[b] }

// An Exit is an edge that leaves a loop.
type Exit struct{ From, To *ir.Block }

// Exits returns the ways out, those from the header first.
func (l *Loop) Exits() (exits []Exit) {
	for _, from := range l.Blocks {
		for to := range from.Successors() {
			if !l.inside[to] {
				exits = append(exits, Exit{From: from, To: to})
			}
		}
	}
	return exits
}
