package source

import (
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// NeedsValue reports whether it is an error for an instruction to read memory
// that was never written. It is not for the copy of a struct, for a bit-field,
// or for what the compiler captures on behalf of a construct.
func NeedsValue(read *ir.Instr) bool {
	switch {
	case read == nil || read.Op.IsCall() || read.Type().IsVector() || read.Op == ir.OpCmpXchg:
		return false
	case read.Op != ir.OpLoad:
		return read.RMW != ir.RMWXchg
	case read.Type().IsAggregate():
		return false
	}
	for use := range read.Uses() {
		if isNeedy(read, use) {
			return true
		}
	}
	return false
}

func isNeedy(load *ir.Instr, use *ir.Use) bool {
	switch user := use.Instr(); user.Op {
	case ir.OpCall, ir.OpInvoke:
		return use.Index() == 0 || user.Call.Attrs.Param(use.Index()-1).Has(ir.AttrNoUndef) ||
			user.CalledFunc() != nil && strings.HasPrefix(user.CalledFunc().Name(), "llvm.")
	case ir.OpStore:
		// Our front end gives both halves of a directive's copy the directive's place.
		onlyCopies := user.Range == load.Range || !IsAsWritten(load) || isCapture(user.Address()) || isComplexPart(load.Address())
		return use.Index() == 1 || !onlyCopies
	case ir.OpRet:
		held := Held(load.Address())
		return held.Name != "" && held.Type.Kind != Struct && held.Type.Kind != Array
	case ir.OpAnd, ir.OpOr, ir.OpShl, ir.OpLShr, ir.OpAShr, ir.OpTrunc:
		return IsAsWritten(load) && !mayBeBitField(load)
	case ir.OpInsertValue, ir.OpInsertElement, ir.OpFreeze:
		return false
	}
	return true
}

// isCapture reports whether an address is where a variable is copied for a
// region or a task: in a task's record, or in a slot that is only passed on.
func isCapture(address ir.Value) bool {
	base, _ := Base(address)
	slot, ok := base.(*ir.Instr)
	if !ok {
		return false
	} else if callee := slot.CalledFunc(); callee != nil {
		return strings.HasPrefix(callee.Name(), "__kmpc_")
	} else if slot.Op != ir.OpAlloca {
		return false
	}
	for use := range slot.Uses() {
		if user := use.Instr(); isConstruct(user) || user.Op == ir.OpLoad && isPassedToConstruct(user) {
			return user.Op == ir.OpLoad || Held(slot).Name == "" && slot.ElemType.IsAggregate()
		}
	}
	return false
}

func isPassedToConstruct(v *ir.Instr) bool {
	for use := range v.Uses() {
		if isConstruct(use.Instr()) {
			return true
		}
	}
	return false
}

func isConstruct(call *ir.Instr) bool {
	callee := call.CalledFunc()
	return callee != nil && (IsOutlined(callee) || strings.HasPrefix(callee.Name(), "__kmpc_fork"))
}

// isComplexPart reports whether an address selects from a struct with no name,
// which is how a compiler copies a complex number or a small struct.
func isComplexPart(address ir.Value) bool {
	gep, ok := address.(*ir.Instr)
	return ok && gep.Op == ir.OpGetElementPtr && gep.ElemType.Kind() == ir.StructKind && !gep.ElemType.IsIdentified()
}

// mayBeBitField reports whether a load is from anything but a plain variable.
func mayBeBitField(load *ir.Instr) bool {
	kind := Held(load.Address()).Type.Kind
	return kind != Signed && kind != Unsigned
}
