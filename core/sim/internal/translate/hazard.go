package translate

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/ir"
)

// A hazard is a state of a variable in which an access is wrong: it is unwritten, or its
// life has ended. Instructions raise it, clear it and meet it. They are told to it in order,
// a whole block at a time, so the block in hand is always the last of any list that has it.
type hazard struct {
	// setters are the blocks that raise or clear it, and raisers those of them that leave it raised.
	setters, raisers []*ir.Block
	// exposed are the blocks that meet it as it is at their start.
	exposed []*ir.Block
	// isMet says that a block meets it after raising it.
	isMet bool
}

func endsWith(blocks []*ir.Block, b *ir.Block) bool {
	return len(blocks) > 0 && blocks[len(blocks)-1] == b
}

func (h *hazard) clear(b *ir.Block) {
	if !endsWith(h.setters, b) {
		h.setters = append(h.setters, b)
	}
	if endsWith(h.raisers, b) {
		h.raisers = h.raisers[:len(h.raisers)-1]
	}
}

func (h *hazard) raise(b *ir.Block) {
	h.clear(b)
	h.raisers = append(h.raisers, b)
}

func (h *hazard) meet(b *ir.Block) {
	switch {
	case endsWith(h.raisers, b):
		h.isMet = true
	case !endsWith(h.setters, b) && !endsWith(h.exposed, b):
		h.exposed = append(h.exposed, b)
	}
}

// mayBeMet reports whether some path meets the hazard while it is raised. Across blocks
// that is a question of reaching definitions: whether a raiser's reaches an exposed block.
func (h *hazard) mayBeMet(flow *cfg.Flow) bool {
	if h.isMet {
		return true
	}
	if len(h.raisers) == 0 {
		return false
	}
	raises := make(map[*ir.Block]bool, len(h.raisers))
	for _, b := range h.raisers {
		raises[b] = true
	}
	return slices.ContainsFunc(flow.Sources(h.setters, h.exposed), func(b *ir.Block) bool { return raises[b] })
}

// findHazards finds the variables that some path reads while they are
// unwritten, and those that some path accesses after their life has ended.
func (f *function) findHazards() {
	unwritten := make([]hazard, len(f.declared))
	ended := make([]hazard, len(f.declared))
	for n := range unwritten {
		unwritten[n].raise(f.fn.Entry())
	}
	tree := cfg.Dominators(f.fn)
	for _, block := range tree.Preorder() {
		f.tellHazards(block, unwritten, ended)
	}
	flow := cfg.NewFlow(tree)
	for n, v := range f.declared {
		v.mayBeUnwritten = unwritten[n].mayBeMet(flow)
		v.mayBeOutlived = ended[n].mayBeMet(flow)
	}
}

// tellHazards goes through a block. Each list of hazards is by the index of a variable.
func (f *function) tellHazards(block *ir.Block, unwritten, ended []hazard) {
	for instr := range block.Instrs() {
		read, written := f.effects(instr)
		for _, v := range read {
			unwritten[v.index].meet(block)
			ended[v.index].meet(block)
		}
		for _, v := range written {
			unwritten[v.index].clear(block)
			ended[v.index].meet(block)
		}
		switch {
		case isLifeStart(instr):
			for _, v := range f.markedVariables(instr) {
				unwritten[v.index].raise(block)
				ended[v.index].clear(block)
			}
		case isLifeEnd(instr):
			for _, v := range f.markedVariables(instr) {
				ended[v.index].raise(block)
			}
		}
	}
}
