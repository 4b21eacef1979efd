package mem2reg

import (
	"slices"
	"strconv"

	"github.com/heddle-ir/heddle/core/cfg"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/known"
)

func (p *promotion) placePhis() {
	p.joins = make([][]join, p.f.NumBlockIDs())
	placer := newPlacer(p.f, p.dom)
	for _, v := range p.variables {
		if len(v.readers) == 0 || p.isSettledByOneStore(v) {
			continue
		}
		for n, b := range placer.place(v) {
			phi := ir.NewInstr(ir.OpPhi, v.alloca.ElemType).Named(v.alloca.Name() + "." + strconv.Itoa(n))
			phi.Range = v.alloca.Range
			p.joins[b.ID()] = append(p.joins[b.ID()], join{phi, v})
		}
	}
	for _, b := range p.f.Blocks {
		first := b.First()
		for _, j := range p.joins[b.ID()] {
			b.Insert(j.phi, first)
		}
	}
}

// isSettledByOneStore spares the search for most variables. One that only ever
// gets a constant or a parameter may as well hold it from the start.
func (p *promotion) isSettledByOneStore(v *variable) bool {
	if len(v.stores) != 1 {
		return false
	}
	stored, home := v.stores[0].Operand(0), v.stores[0].Block()
	if _, isInstr := stored.(*ir.Instr); !isInstr && known.Undefined(stored) == nil {
		v.value = stored
		return true
	}
	for _, b := range v.readers {
		if b == home || !p.dom.Dominates(home, b) {
			return false
		}
	}
	return true
}

// A placer finds where variables need phis.
type placer struct {
	dom *cfg.DomTree
	// blocks is indexed by block.
	blocks []blockFacts
}

// blockFacts name the last variable of which each was true, so that they need no clearing.
type blockFacts struct {
	preds []*ir.Block
	// The block stores it; it is live at the start; it may need a phi here; it does need one.
	writes, live, mayJoin, joins *variable
}

func newPlacer(f *ir.Function, dom *cfg.DomTree) *placer {
	p := &placer{dom: dom, blocks: make([]blockFacts, f.NumBlockIDs())}
	for _, b := range f.Blocks {
		for next := range b.Successors() {
			p.of(next).preds = append(p.of(next).preds, b)
		}
	}
	return p
}

func (p *placer) of(b *ir.Block) *blockFacts { return &p.blocks[b.ID()] }

// place returns the blocks of the stores' iterated frontier in which v is live.
//
// Either set may span the function for each of many variables, though few blocks
// are in both. So a short life bounds the search of the frontier, and a long one
// is never walked: the frontier is then pruned afterwards.
func (p *placer) place(v *variable) []*ir.Block {
	writers := make([]*ir.Block, len(v.stores))
	for n, store := range v.stores {
		writers[n] = store.Block()
		p.of(store.Block()).writes = v
	}
	if p.markShortLife(v) {
		return p.dom.IteratedFrontier(writers, func(b *ir.Block) bool { return p.of(b).live == v })
	}
	return p.prune(v, writers, p.dom.IteratedFrontier(writers, nil))
}

// edgesPerAccess is how many edges a short life may span for each load and store.
const edgesPerAccess = 16

// markShortLife walks back from the loads as far as the stores. It gives up, and returns false, if that is far.
func (p *placer) markShortLife(v *variable) bool {
	budget := edgesPerAccess * (len(v.readers) + len(v.stores))
	for pending := slices.Clone(v.readers); len(pending) > 0; {
		block := p.of(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		if block.live == v {
			continue
		}
		block.live = v
		budget -= len(block.preds)
		if budget < 0 {
			return false
		}
		for _, pred := range block.preds {
			if p.of(pred).writes != v {
				pending = append(pending, pred)
			}
		}
	}
	return true
}

// prune keeps the candidates whose phi a load would read, directly or through other phis.
func (p *placer) prune(v *variable, writers, candidates []*ir.Block) []*ir.Block {
	for _, b := range candidates {
		p.of(b).mayJoin = v
	}
	// pending holds blocks at whose end the value of v is needed.
	var pending []*ir.Block
	keep := func(block *blockFacts) {
		if block.joins != v {
			block.joins = v
			pending = append(pending, block.preds...)
		}
	}
	for _, b := range v.readers {
		if p.of(b).mayJoin == v {
			keep(p.of(b))
		} else if above := p.dom.Idom(b); above != nil {
			pending = append(pending, above)
		}
	}
	lastDefinition := p.dom.Nearest(slices.Concat(writers, candidates))
	for len(pending) > 0 {
		source := lastDefinition(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		if source != nil && p.of(source).writes != v {
			keep(p.of(source))
		}
	}
	return slices.DeleteFunc(candidates, func(b *ir.Block) bool { return p.of(b).joins != v })
}
