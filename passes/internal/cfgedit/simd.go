package cfgedit

import "github.com/heddle-ir/heddle/core/ir"

// SimdMark is the metadata of the branches at which a simd loop begins, turns to its next lane, and ends.
const SimdMark = "heddle.omp.simd"

// SimdEvent returns the first word of an instruction's [SimdMark], such as "begin", "next" or "end", or else "".
func SimdEvent(i *ir.Instr) ir.MDString {
	mark := i.Metadata.Get(SimdMark)
	if mark == nil || len(mark.Operands) == 0 {
		return ""
	}
	event, _ := mark.Operands[0].(ir.MDString)
	return event
}
