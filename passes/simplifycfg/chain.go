package simplifycfg

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
)

// maxRangeCases is the most cases that one comparison with a range may add.
const maxRangeCases = 8

// A chain is a condition that asks whether a value is one of some constants.
type chain struct {
	// junction is "or" for x == 1 || x == 2, and "and" for its opposite.
	junction    ir.Opcode
	value       ir.Value
	labels      []ir.ConstInt
	comparisons int
}

// chainToSwitch makes a switch of a branch on several comparisons of one value with constants.
func (s *simplifier) chainToSwitch(b *ir.Block) bool {
	branch := b.Last()
	if !cfgedit.IsConditional(branch) || cfgedit.IsLandmark(branch) {
		return false
	}
	junction, _, _ := known.Junction(branch.Operand(0))
	ch := chain{junction: junction}
	if junction == 0 || !ch.gather(branch.Operand(0), 0) {
		return false
	}
	s.Remarkf(s.at(branch), "the br in %s becomes a switch: it compares %s with %d constants",
		b, ch.value, len(ch.labels))
	c := choice{value: ch.value, fallback: branchCase{target: cfgedit.Target(branch, junction == ir.OpAnd)}}
	for _, label := range ch.labels {
		c.cases = append(c.cases, branchCase{label: label, target: cfgedit.Target(branch, junction == ir.OpOr)})
	}
	s.replaceTerminator(branch, c.build(branch), nil)
	return true
}

// gather adds a part of the condition to the chain, and reports whether it fits.
func (ch *chain) gather(part ir.Value, depth int) bool {
	if op, x, y := known.Junction(part); op == ch.junction {
		return depth < maxJoinedCases && ch.gather(x, depth+1) && ch.gather(y, depth+1)
	}
	cmp := ir.MadeBy(part, ir.OpICmp)
	ch.comparisons++
	if cmp == nil || ch.comparisons > maxJoinedCases {
		return false
	}
	pred := cmp.Pred
	if ch.junction == ir.OpAnd {
		pred = known.Inverse(pred)
	}
	value, within := known.Tested(pred, cmp.Operand(0), cmp.Operand(1))
	if value == nil || within.Span >= maxRangeCases || ch.value != nil && value != ch.value {
		return false
	}
	ch.value = value
	for n := range within.Span + 1 {
		if label := ir.Int(value.Type(), int64(within.First+n)); !slices.Contains(ch.labels, label) {
			ch.labels = append(ch.labels, label)
		}
	}
	return true
}
