package source

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// IsOptimised reports whether an optimiser may have moved a function's loads
// out of their conditions. Only clang's IR is known to say so.
func IsOptimised(f *ir.Function) bool {
	ident := f.Module().Named("llvm.ident")
	return ident != nil && !f.Attrs.Fn.Has(ir.AttrOptNone) && slices.ContainsFunc(ident.Nodes, func(n *ir.MDNode) bool {
		return slices.ContainsFunc(n.Operands, func(operand ir.Metadata) bool {
			producer, _ := operand.(ir.MDString)
			return strings.Contains(string(producer), "clang")
		})
	})
}

// MayBeHoisted reports whether an instruction is a load that the source may not have made.
func MayBeHoisted(instr *ir.Instr) bool {
	return instr != nil && instr.Op == ir.OpLoad && instr.Ordering == ir.NotAtomic && !instr.Flags.Has(ir.Volatile) &&
		IsOptimised(instr.Func())
}

// IsSurelyUsed reports whether the value of an instruction reaches a branch, an
// address, a store or a call before the end of its block, whatever the data.
func IsSurelyUsed(load *ir.Instr) bool {
	derived := map[ir.Value]bool{load: true}
	for instr := load.Next(); instr != nil; instr = instr.Next() {
		for i, operand := range instr.Operands() {
			switch callee := instr.CalledFunc(); {
			case !derived[operand], instr.Op == ir.OpSelect && i > 0, instr.Op.IsBinary() && instr.Type() == ir.I1:
			case callee != nil && strings.HasPrefix(callee.Name(), "llvm.") && instr.Type() != ir.Void:
				derived[instr] = true
			case instr.Op.IsTerminator(), instr.Op.IsCall(), instr.Address() != nil:
				return true
			default:
				derived[instr] = true
			}
		}
	}
	return false
}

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
		onlyCopies := user.Range == load.Range || IsOptimised(load.Func()) || isCapture(user.Address()) || isComplexPart(load.Address())
		return use.Index() == 1 || !onlyCopies
	case ir.OpRet:
		held := Held(load.Address())
		return held.Name != "" && held.Type.Kind != Struct && held.Type.Kind != Array
	case ir.OpAnd, ir.OpOr, ir.OpShl, ir.OpLShr, ir.OpAShr, ir.OpTrunc:
		return !IsOptimised(load.Func()) && !mayBeBitField(load)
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
