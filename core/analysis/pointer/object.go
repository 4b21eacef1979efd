// Package pointer is basic alias analysis: which object a pointer is based on,
// at which offset, and where it may escape to.
//
// Its searches stop where LLVM's do, so that the passes prove what LLVM proves.
package pointer

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
)

const (
	// maxSteps bounds the way from a pointer back to its base.
	maxSteps = 10
	// maxCandidates bounds the values met on the way through phis and selects.
	maxCandidates = 8
)

// An Operation is an instruction or a constant expression, seen alike.
type Operation struct {
	ir.User
	// Op is 0 for a value that is neither.
	Op       ir.Opcode
	Flags    ir.Flags
	ElemType *ir.Type
}

// OperationOf returns what computes v.
func OperationOf(v ir.Value) Operation {
	switch v := v.(type) {
	case *ir.Instr:
		return Operation{User: v, Op: v.Op, Flags: v.Flags, ElemType: v.ElemType}
	case *ir.ConstExpr:
		return Operation{User: v, Op: v.Op, Flags: v.Flags, ElemType: v.ElemType}
	}
	return Operation{}
}

// Choices returns the values that a phi or a select picks from, and nil for any other.
func Choices(v ir.Value) (choices []ir.Value) {
	switch op := OperationOf(v); op.Op {
	case ir.OpSelect:
		return []ir.Value{op.Operand(1), op.Operand(2)}
	case ir.OpPhi:
		for n := 0; n < op.NumOperands(); n += 2 {
			choices = append(choices, op.Operand(n))
		}
	}
	return choices
}

// Forwards reports whether a call is an intrinsic that only gives its first
// argument back in another form. With keepsNull, null must stay null and only null.
func Forwards(call *ir.Instr, keepsNull bool) bool {
	if !keepsNull && effect.IsIntrinsic(call, "ptrmask") {
		return true
	}
	return effect.IsIntrinsic(call, "launder.invariant.group", "strip.invariant.group", "threadlocal.address",
		"aarch64.irg", "aarch64.tagp", "amdgcn.make.buffer.rsrc")
}

// Forwarded returns the argument that a call's result is based on, or nil.
func Forwarded(call *ir.Instr, keepsNull bool) ir.Value {
	if Forwards(call, keepsNull) {
		return call.Arg(0)
	}
	return effect.ReturnedArg(call)
}

// Base follows a pointer back through offsets, casts and aliases.
func Base(v ir.Value) ir.Value {
	for range maxSteps {
		from := derivedFrom(v)
		if from == nil || !from.Type().IsPointer() {
			break
		}
		v = from
	}
	return v
}

// derivedFrom takes one step of [Base], or returns nil if there is none.
func derivedFrom(v ir.Value) ir.Value {
	if alias, ok := v.(*ir.Alias); ok && !alias.Linkage.IsInterposable() {
		return alias.Aliasee()
	}
	switch op := OperationOf(v); {
	case op.Op == ir.OpGetElementPtr, op.Op == ir.OpBitCast, op.Op == ir.OpAddrSpaceCast,
		op.Op == ir.OpPhi && op.NumOperands() == 2:
		return op.Operand(0)
	case op.Op.IsCall():
		return Forwarded(v.(*ir.Instr), false)
	}
	return nil
}

// Object is [Base], but also looks through phis and selects whose choices all
// have one base, as those of a pointer that steps through an array do.
func Object(v ir.Value) ir.Value {
	first := Base(v)
	pending := Choices(first)
	if pending == nil {
		return first
	}
	var object ir.Value
	seen := []ir.Value{first}
	for len(pending) > 0 {
		base := Base(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		if slices.Contains(seen, base) {
			continue
		}
		seen = append(seen, base)
		choices := Choices(base)
		switch {
		case len(seen) == maxCandidates:
			return first
		case choices != nil:
			pending = append(pending, choices...)
		case object != nil: // There are two objects.
			return first
		default:
			object = base
		}
	}
	if object == nil {
		return first
	}
	return object
}

// IsIdentified reports whether an object is a global or a fresh allocation,
// which no argument of the function can be based on.
func IsIdentified(object ir.Value) bool {
	switch object := object.(type) {
	case *ir.Variable, *ir.Function, *ir.IFunc:
		return true
	case *ir.Instr:
		return object.Op == ir.OpAlloca || effect.ResultIs(object, ir.AttrNoAlias)
	}
	return false
}

// Visible returns which accesses through a pointer a caller could notice: none
// for local variables and constants, and reads for what nobody may write.
func Visible(v ir.Value) (visible ir.Access) {
	var seen []ir.Value
	pending := []ir.Value{v}
	for budget := maxCandidates; len(pending) > 0 && visible != ir.ReadWriteAccess; budget-- {
		if budget == 0 {
			return ir.ReadWriteAccess
		}
		base := Base(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		if slices.Contains(seen, base) {
			continue
		}
		seen = append(seen, base)
		if choices := Choices(base); choices != nil {
			pending = append(pending, choices...)
		} else {
			visible |= visibleIn(base)
		}
	}
	return visible
}

// visibleIn is [Visible] for one object.
func visibleIn(object ir.Value) ir.Access {
	switch object := object.(type) {
	case *ir.Instr:
		if object.Op == ir.OpAlloca {
			return ir.NoAccess
		}
	case *ir.Variable:
		if object.IsConstant {
			return ir.NoAccess
		}
	case *ir.Param:
		if attrs := object.Attrs(); attrs.Has(ir.AttrNoAlias) && effect.ParamAccess(attrs)&ir.WriteAccess == 0 {
			return ir.ReadAccess
		}
	}
	return ir.ReadWriteAccess
}

// IsImmutable reports whether the type-based alias tag of an access says that
// the memory never changes.
func IsImmutable(access *ir.Instr) bool {
	tag := access.Metadata.Get("tbaa")
	if tag == nil || len(tag.Operands) < 4 {
		return false
	}
	// A tag is !{base, accessed, offset, flag}. In the newer format, a size comes before the flag.
	flag := 3
	if accessed, ok := tag.Operands[1].(*ir.MDNode); ok && len(accessed.Operands) >= 3 {
		if _, hasSize := accessed.Operands[0].(*ir.MDNode); hasSize {
			flag++
		}
	}
	if flag == len(tag.Operands) {
		return false
	}
	bit, _ := ir.ValueOf(tag.Operands[flag]).(ir.ConstInt)
	return bit.Uint64()&1 != 0
}
