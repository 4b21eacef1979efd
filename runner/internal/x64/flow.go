package x64

import (
	"math"
	"slices"
)

// A loop is taken to turn turnsOfLoop times, and an unlikely branch to be taken once in oddsAgainst.
const turnsOfLoop, oddsAgainst = 8, 16

// weigh guesses how often each block runs. A loop that only a rare path goes round, to try again, is not counted.
func (f *function) weigh() {
	for _, b := range f.blocks[1:] {
		b.rarity = math.MaxInt
		for _, pred := range b.preds {
			if pred.index < b.index {
				b.rarity = min(b.rarity, pred.rarity)
			}
		}
		if b.isUnlikely {
			b.rarity++
		}
	}
	// loopsEnding counts, by block, the loops of which it is the last.
	loopsEnding := make([]int, len(f.blocks))
	depth := 0
	for _, b := range f.blocks {
		if last := b.lastOfLoop(); last != nil {
			loopsEnding[last.index]++
			depth++
		}
		b.weight = math.Pow(turnsOfLoop, float64(min(depth, 12))) / math.Pow(oddsAgainst, float64(min(b.rarity, 6)))
		depth -= loopsEnding[b.index]
	}
}

// lastOfLoop returns the last block that usually jumps back to b, or nil.
func (b *block) lastOfLoop() (last *block) {
	for _, pred := range b.preds {
		isLatch := pred.index >= b.index && pred.rarity <= b.rarity
		if isLatch && (last == nil || pred.index > last.index) {
			last = pred
		}
	}
	return last
}

// dominated returns, by block, those of which it is the immediate dominator. WebAssembly
// enters a loop only at its head, so the jumps back make no difference, and one pass will do.
func (f *function) dominated() [][]*block {
	dominators := make([]int, len(f.blocks))
	children := make([][]*block, len(f.blocks))
	for _, b := range f.blocks[1:] {
		common := b.preds[0].index
		for _, pred := range b.preds[1:] {
			for other := pred.index; other < b.index && other != common; {
				if other > common {
					other = dominators[other]
				} else {
					common = dominators[common]
				}
			}
		}
		dominators[b.index] = common
		children[common] = append(children[common], b)
	}
	return children
}

// A bound is the most that a value was known to be, before a check told more.
type bound struct {
	of   *value
	most uint64
}

// dropChecks removes those that cannot fail, given the size of their address or the checks that dominate them.
func (f *function) dropChecks() {
	children := f.dominated()
	var visit func(b *block)
	visit = func(b *block) {
		// In the blocks that a check dominates, its address is known to be smaller. Afterwards the old bounds return.
		var before []bound
		tighten := func(v *value, most uint64) {
			before = append(before, bound{of: v, most: v.most})
			v.most = min(v.most, most)
		}
		b.values = slices.DeleteFunc(b.values, func(v *value) bool {
			if v.op != opCheck {
				return false
			}
			address, places := v.args[0], v.args[1].number
			if places == 0 {
				return false // It always traps.
			}
			if address.most < places {
				return true
			}
			tighten(address, places-1)
			if address.op == opAnd && address.args[1].isConstant() {
				// An address that has been rounded down says nearly as much of the one that it came from.
				cleared := address.mask() &^ address.args[1].number
				tighten(address.args[0], onesUpTo(cleared)|(places-1))
			}
			return false
		})
		for _, child := range children[b.index] {
			visit(child)
		}
		for _, old := range slices.Backward(before) {
			old.of.most = old.most
		}
	}
	visit(f.blocks[0])
}
