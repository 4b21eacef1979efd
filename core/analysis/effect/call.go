// Package effect says what an instruction may do besides giving a value. For a
// call, that comes from the attributes of the call and of its callee together.
//
// An answer errs on the safe side: without an attribute, a call may do anything. See instr.go for any instruction,
// call.go for calls, and implied.go for the attributes that follow from others.
package effect

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
)

// calleeAttrs returns the attributes of the function that a call names, whatever its type.
func calleeAttrs(call *ir.Instr) ir.AttrList {
	if f, ok := call.Callee().(*ir.Function); ok {
		return f.Attrs
	}
	return ir.AttrList{}
}

// CallIs reports whether i is a call with a function attribute.
func CallIs(i *ir.Instr, kind ir.AttrKind) bool {
	return i.Call != nil && (i.Call.Attrs.Fn.Has(kind) || calleeAttrs(i).Fn.Has(kind))
}

// ResultAttr returns an attribute of a call's result.
func ResultAttr(call *ir.Instr, kind ir.AttrKind) (ir.Attr, bool) {
	attr, ok := call.Call.Attrs.Result.Get(kind)
	if f := call.CalledFunc(); !ok && f != nil {
		return f.Attrs.Result.Get(kind)
	}
	return attr, ok
}

// ResultIs reports whether i is a call whose result has any of some attributes.
func ResultIs(i *ir.Instr, kinds ...ir.AttrKind) bool {
	return i.Call != nil && slices.ContainsFunc(kinds, func(kind ir.AttrKind) bool {
		_, ok := ResultAttr(i, kind)
		return ok
	})
}

// ArgAttr returns an attribute of argument n of a call.
func ArgAttr(call *ir.Instr, n int, kind ir.AttrKind) (ir.Attr, bool) {
	attr, ok := call.Call.Attrs.Param(n).Get(kind)
	if f := call.CalledFunc(); !ok && f != nil {
		return f.Attrs.Param(n).Get(kind)
	}
	return attr, ok
}

// ArgIs reports whether argument n of a call has any of some attributes.
func ArgIs(call *ir.Instr, n int, kinds ...ir.AttrKind) bool {
	return slices.ContainsFunc(kinds, func(kind ir.AttrKind) bool {
		_, ok := ArgAttr(call, n, kind)
		return ok
	})
}

// ReturnedArg returns the argument that a call is declared to return, or nil.
func ReturnedArg(call *ir.Instr) ir.Value {
	for n := range call.NumArgs() {
		if ArgIs(call, n, ir.AttrReturned) {
			return call.Arg(n)
		}
	}
	return nil
}

// IsIntrinsic reports whether i calls an intrinsic whose name, after "llvm.",
// starts with any of some dotted words, such as "lifetime" or "lifetime.end".
func IsIntrinsic(i *ir.Instr, families ...string) bool {
	return i.Call != nil && callsIntrinsic(i, families) // This much is inlined.
}

func callsIntrinsic(i *ir.Instr, families []string) bool {
	f := i.CalledFunc()
	if f == nil {
		return false
	}
	name, isIntrinsic := strings.CutPrefix(f.Name(), intrinsic.Prefix)
	return isIntrinsic && slices.ContainsFunc(families, func(family string) bool {
		rest, matches := strings.CutPrefix(name, family)
		return matches && (rest == "" || rest[0] == '.')
	})
}

// IsBlockAccess reports whether i calls memcpy, memmove or memset, in a form
// that is not atomic: destination, source or value, length, volatile.
func IsBlockAccess(i *ir.Instr) bool {
	return IsIntrinsic(i, "memcpy", "memmove", "memset") && i.NumArgs() == 4 && i.Arg(3).Type() == ir.I1
}

// bundleAccess is how a call's operand bundles may touch memory, whatever the callee does.
func bundleAccess(call *ir.Instr) (access ir.Access) {
	for _, bundle := range call.Call.Bundles {
		switch bundle.Tag {
		case "ptrauth", "kcfi", "convergencectrl", "deactivation-symbol":
		case "deopt", "funclet":
			access |= ir.ReadAccess
		default:
			access = ir.ReadWriteAccess
		}
	}
	if access != ir.NoAccess && IsIntrinsic(call, "assume") {
		return ir.NoAccess
	}
	return access
}

// CallMemory returns the memory that a call may touch.
func CallMemory(call *ir.Instr) ir.MemoryEffects {
	callee := calleeAttrs(call).Fn.Memory() | ir.EffectsEverywhere(bundleAccess(call))
	if IsVolatile(call) {
		callee = callee.With(ir.InaccessibleMem, ir.ReadWriteAccess)
	}
	if IsIntrinsic(call, "experimental.guard", "experimental.deoptimize") {
		// They count as writing only so that nothing is moved across them.
		callee &= ir.EffectsEverywhere(ir.ReadAccess).With(ir.InaccessibleMem, ir.ReadWriteAccess)
	}
	return call.Call.Attrs.Fn.Memory() & callee
}

// ParamAccess returns the access that a pointer's attributes allow.
func ParamAccess(attrs ir.AttrSet) ir.Access {
	switch {
	case attrs.Has(ir.AttrReadNone):
		return ir.NoAccess
	case attrs.Has(ir.AttrReadOnly):
		return ir.ReadAccess
	case attrs.Has(ir.AttrWriteOnly):
		return ir.WriteAccess
	}
	return ir.ReadWriteAccess
}

// InputAccess returns the access that attributes allow through input n of a
// call. The inputs are the arguments and then the operands of the bundles.
func InputAccess(call *ir.Instr, n int) ir.Access {
	if n >= call.NumArgs() {
		if BundleAt(call, n).Tag == "deopt" {
			return ir.ReadAccess
		}
		return ir.ReadWriteAccess
	}
	own := ParamAccess(call.Call.Attrs.Param(n))
	// The callee's promise counts only if the call's bundles keep it too.
	callee := ir.ReadWriteAccess
	if f := call.CalledFunc(); f != nil && bundleAccess(call)&^ParamAccess(f.Attrs.Param(n)) == 0 {
		callee = ParamAccess(f.Attrs.Param(n))
	}
	switch {
	case own == ir.NoAccess || callee == ir.NoAccess:
		return ir.NoAccess
	case own == ir.ReadAccess || callee == ir.ReadAccess || ArgIs(call, n, ir.AttrByVal):
		return ir.ReadAccess
	}
	return own & callee
}

// InputCaptures returns what a call may capture of input n.
func InputCaptures(call *ir.Instr, n int) ir.Captures {
	isArg := n < call.NumArgs()
	switch {
	case isArg && !ArgIs(call, n, ir.AttrByVal):
		own, callee := call.Call.Attrs.Param(n).Captures(), calleeAttrs(call).Param(n).Captures()
		return ir.Captures{Other: own.Other & callee.Other, Result: own.Result & callee.Result}
	case isArg || BundleAt(call, n).Tag == "deopt" || IsIntrinsic(call, "assume"):
		return ir.Captures{}
	}
	return ir.Captures{Other: ir.CapturesAll, Result: ir.CapturesAll}
}

// BundleAt returns the bundle that holds input n of a call.
func BundleAt(call *ir.Instr, n int) *ir.Bundle {
	n -= call.NumArgs()
	for k, bundle := range call.Call.Bundles {
		if n < bundle.Inputs {
			return &call.Call.Bundles[k]
		}
		n -= bundle.Inputs
	}
	return &ir.Bundle{} // an operand after the inputs
}
