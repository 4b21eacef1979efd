package source

import "github.com/heddle-ir/heddle/core/ir"

// NeedsValue reports whether it is an error for a load to read memory that was
// never written. It is not if the value is only copied.
func NeedsValue(load *ir.Instr) bool {
	if load == nil || load.Op != ir.OpLoad {
		return false
	}
	for use := range load.Uses() {
		switch use.Instr().Op {
		case ir.OpStore, ir.OpRet, ir.OpCall, ir.OpAnd, ir.OpPhi, ir.OpSelect:
		default:
			return true
		}
	}
	return false
}
