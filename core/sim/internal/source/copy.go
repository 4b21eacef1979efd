package source

import (
	"strings"

	"github.com/heddle-ir/heddle/core/internal/dwarf"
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
		return declared.IntField("line") == 0 || declared.IntField("flags")&dwarf.FlagArtificial != 0
	}
	return alloca.Name() == "" || strings.Contains(alloca.Name(), ".private")
}

// IsUse reports whether a read needs a value. It is NeedsValue, less more of the copies that are made for clauses.
func IsUse(read *ir.Instr) bool {
	return NeedsValue(read) && !isClauseCopy(read) && !isWidenedCapture(read)
}

// isWidenedCapture reports whether a value has one use, which is to be made a word and passed to a region.
func isWidenedCapture(v *ir.Instr) bool {
	var cast *ir.Instr
	for use := range v.Uses() {
		if cast != nil || !use.Instr().Op.IsCast() {
			return false
		}
		cast = use.Instr()
	}
	return cast != nil && (isPassedToConstruct(cast) || isWidenedCapture(cast))
}

// isClauseCopy reports whether a load in a construct of clang's only goes into a store
// that, for all that the debug information says, has the same place in the source.
func isClauseCopy(load *ir.Instr) bool {
	if load.Op != ir.OpLoad || load.Verbatim || !IsOutlined(load.Func()) {
		return false
	}
	for use := range load.Uses() {
		store := use.Instr()
		if store.Op != ir.OpStore || use.Index() != 0 || store.Metadata.Get("dbg") != load.Metadata.Get("dbg") {
			return false
		}
	}
	return true
}

// NeedsArgument reports whether it is a fault for an argument of a call to lack a value.
// A library needs all that it is given, but for what OpenMP's hands on to a region.
func NeedsArgument(call *ir.Instr, index int) bool {
	callee := call.CalledFunc()
	switch {
	case !call.Op.IsCall() || index >= call.NumArgs() || isConstruct(call):
		return false
	case callee != nil && callee.IsDeclaration():
		return !strings.HasPrefix(callee.Name(), "llvm.")
	}
	return call.Call.Attrs.Param(index).Has(ir.AttrNoUndef)
}
