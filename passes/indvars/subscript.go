package indvars

import "github.com/heddle-ir/heddle/core/analysis/subscript"

// dropArrayBounds makes each address whose index is sure to stay within its array count plain elements.
//
// LLVM does so for any index. But a run of C checks an index against the length in the address's type, so the length
// goes only where the check cannot fail.
func (s *simplifier) dropArrayBounds() (changed bool) {
	for _, i := range s.instrs() {
		if !subscript.SelectsElement(i) || s.loop.IsInvariant(i.Operand(2)) {
			continue
		}
		index := i.Operand(2)
		bounds := s.induction.Bounds(index, i)
		if !bounds.IsNonNegative() || bounds.Max >= i.ElemType.Len() {
			continue
		}
		s.Remarkf(s.placeOf(i), "%s needs no check of its index: %s stays from %d to %d, in an array of %d",
			i, index, bounds.Min, bounds.Max, i.ElemType.Len())
		subscript.DropLength(i)
		changed = true
	}
	return changed
}
