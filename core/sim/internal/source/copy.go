package source

import (
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// IsCopiedIntoTask reports whether the value of a scalar local is stored in the record of a task.
func IsCopiedIntoTask(alloca *ir.Instr) bool {
	for use := range alloca.Uses() {
		if load := use.Instr(); load.Op == ir.OpLoad && isStoredInTask(load) {
			return true
		}
	}
	return false
}

func isStoredInTask(load *ir.Instr) bool {
	for use := range load.Uses() {
		base, _ := Base(use.Instr().Address())
		record, ok := base.(*ir.Instr)
		if ok && record.CalledFunc() != nil && record.CalledFunc().Name() == "__kmpc_omp_task_alloc" {
			return true
		}
	}
	return false
}

// MayBePrivateCopy reports whether a local may stand in for another in an OpenMP construct.
func MayBePrivateCopy(alloca *ir.Instr) bool {
	if alloca.Op != ir.OpAlloca || !IsOutlined(alloca.Func()) {
		return false
	}
	if declared := localVariable(alloca); declared != nil {
		return declared.IntField("line") == 0 || declared.IntField("flags")&flagArtificial != 0
	}
	return alloca.Name() == "" || strings.Contains(alloca.Name(), ".private")
}

// flagArtificial marks, in debug information, what the compiler has declared.
const flagArtificial = 1 << 6
