package simplify

import (
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
)

// Phi returns the one value that a phi can have, or nil. Without a dominator
// tree it makes less of entries that are undef or poison.
func Phi(phi *ir.Instr, dom *cfg.DomTree) ir.Value {
	var common ir.Value
	var hasUndef, hasPoison bool
	for v := range phi.Incoming() {
		switch {
		case v == phi:
		case v == ir.Poison(v.Type()):
			hasPoison = true
		case v == ir.Undef(v.Type()):
			hasUndef = true
		case common != nil && !ir.Identical(v, common):
			return nil
		default:
			common = v
		}
	}
	switch {
	case common == nil && hasUndef:
		return ir.Undef(phi.Type())
	case common == nil:
		return ir.Poison(phi.Type())
	case (hasUndef || hasPoison) && !isAvailable(common, phi.Block(), dom):
		return nil
	case hasUndef && known.Undefined(common) != nil:
		return nil // Poison must not take the place of undef.
	}
	return common
}

// isAvailable reports whether v is computed on every path to the start of a block.
func isAvailable(v ir.Value, b *ir.Block, dom *cfg.DomTree) bool {
	switch i, isInstr := v.(*ir.Instr); {
	case !isInstr:
		return true
	case i.Op.IsTerminator():
		return false
	case dom == nil:
		return i.Block() == b.Func().Entry()
	default:
		return i.Block() != b && dom.Dominates(i.Block(), b)
	}
}

// RemoveTrivialPhis replaces each of some phis that has only one value, and then those that this leaves with one.
func RemoveTrivialPhis(phis []*ir.Instr, dom *cfg.DomTree) {
	isCandidate := make(map[*ir.Instr]bool, len(phis))
	var work Worklist
	for _, phi := range phis {
		isCandidate[phi] = true
		work.Add(phi)
	}
	for phi := range work.Drain() {
		if !isCandidate[phi] {
			continue
		}
		if v := Phi(phi, dom); v != nil {
			work.AddUsers(phi)
			phi.ReplaceWith(v)
		}
	}
}
