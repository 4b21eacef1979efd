// Package loops finds the natural loops of a function.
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
	// Blocks starts with the header.
	Blocks []*ir.Block
	inside map[*ir.Block]bool
}

// Find returns the loops of a function that have a latch for which wanted is
// true, each before those within it.
func Find(f *ir.Function, wanted func(latch *ir.Block) bool) (loops []*Loop) {
	tree := cfg.Dominators(f)
	for _, header := range tree.Preorder() {
		var latches []*ir.Block
		for from := range header.Predecessors() {
			if tree.Reaches(from) && tree.Dominates(header, from) && wanted(from) {
				latches = append(latches, from)
			}
		}
		if latches == nil {
			continue
		}
		loop := &Loop{Header: header, Latch: latches[0], inside: map[*ir.Block]bool{}}
		loop.add(header)
		for _, latch := range latches {
			loop.add(latch)
		}
		for i := 1; i < len(loop.Blocks); i++ {
			for from := range loop.Blocks[i].Predecessors() {
				if tree.Reaches(from) {
					loop.add(from)
				}
			}
		}
		loops = append(loops, loop)
	}
	return loops
}

func (l *Loop) add(b *ir.Block) {
	if !l.inside[b] {
		l.inside[b], l.Blocks = true, append(l.Blocks, b)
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
				exits = append(exits, Exit{from, to})
			}
		}
	}
	return exits
}
