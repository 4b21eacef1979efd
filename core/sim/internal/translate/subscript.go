package translate

import (
	"github.com/heddle-ir/heddle/core/analysis/subscript"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

// checkSubscript emits the check that an index stays within its own array, just before its last Lea.
func (f *function) checkSubscript(gep *ir.Instr, lea bytecode.Instr) {
	if !subscript.IsChecked(gep) {
		return
	}
	length := gep.ElemType.Len()
	check := bytecode.Instr{Op: bytecode.Subscript, Imm: length - 1}
	switch fixed, isFixed := gep.Operand(2).(ir.ConstInt); {
	case isFixed && fixed.Uint64() < length:
		return
	case isFixed:
		check.B = f.constant(fixed.Uint64())
	case isNear(int64(f.layout.Size(gep.ElemType.Elem()))):
		check.B = lea.C
		check.Spare = lea.Spare
	default:
		return // The Lea has the index already scaled.
	}
	if !f.hasChecked(check) {
		f.emit(check)
	}
}

// hasChecked reports whether the code just before has made the same check, as for a[i][j] + b[i][j].
func (f *function) hasChecked(check bytecode.Instr) bool {
	const lookBack = 32
	for site := len(f.Code) - 1; site >= max(f.straightFrom, len(f.Code)-lookBack); site-- {
		earlier := f.Code[site]
		if earlier == check {
			return true
		}
		results := reg(f.Flow(uint32(site)).Results)
		if earlier.A <= check.B && check.B < earlier.A+results {
			return false // The index has changed.
		}
	}
	return false
}
