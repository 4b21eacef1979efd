package mem2reg

import (
	"strconv"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
)

// placePhis puts an empty phi wherever two values of a variable meet and it is still to be read.
func (p *promotion) placePhis() {
	p.joins = make([][]join, p.f.NumBlockIDs())
	flow := cfg.NewFlow(p.dom)
	for _, v := range p.variables {
		if len(v.readers) == 0 {
			continue
		}
		if value := onlyValue(v); value != nil {
			v.value = value
			continue
		}
		if p.hasOneDominatingStore(v) {
			continue
		}
		writers := make([]*ir.Block, len(v.stores))
		for n, store := range v.stores {
			writers[n] = store.Block()
		}
		for n, b := range flow.Joins(writers, v.readers) {
			phi := ir.NewInstr(ir.OpPhi, v.alloca.ElemType).Named(v.alloca.Name() + "." + strconv.Itoa(n))
			phi.Range = v.alloca.Range
			p.joins[b.ID()] = append(p.joins[b.ID()], join{phi: phi, variable: v})
		}
	}
	for _, b := range p.f.Blocks {
		first := b.First()
		for _, j := range p.joins[b.ID()] {
			b.Insert(j.phi, first)
		}
	}
}

// onlyValue returns the constant or parameter that a variable's one store gives it, or nil. The variable may as
// well hold that from the start: a load before the store gets undef, which stands for any value but poison.
func onlyValue(v *variable) ir.Value {
	if len(v.stores) != 1 {
		return nil
	}
	stored := v.stores[0].Operand(0)
	if _, isInstr := stored.(*ir.Instr); isInstr || known.Undefined(stored) != nil {
		return nil
	}
	return stored
}

// hasOneDominatingStore reports whether a variable's one store comes before every load on every path, so that it
// needs no phi. That spares the search for most variables.
func (p *promotion) hasOneDominatingStore(v *variable) bool {
	if len(v.stores) != 1 {
		return false
	}
	home := v.stores[0].Block()
	for _, b := range v.readers {
		if b == home || !p.dom.Dominates(home, b) {
			return false
		}
	}
	return true
}
