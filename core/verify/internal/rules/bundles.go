package rules

import (
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// bundleOf returns the inputs of a call's bundle with a tag, or nil if it has none.
func bundleOf(call *ir.Instr, tag string) []ir.Value {
	for found, inputs := range call.Bundles() {
		if found == tag {
			return inputs
		}
	}
	return nil
}

// bundles checks the operand bundles of a call, as in call void @f() ["deopt"(i32 1)]. A tag that LLVM does
// not know may have any inputs, and may repeat.
func (c *checker) bundles(call *ir.Instr) {
	seen := map[string]bool{}
	for tag, inputs := range call.Bundles() {
		takes := func(fits bool, wanted string) { c.require(fits, "a %q bundle takes %s", tag, wanted) }
		var only ir.Value
		if len(inputs) == 1 {
			only = inputs[0]
		}
		switch tag {
		case "deopt", "gc-transition", "gc-live":
			// These take anything, but may not repeat.
		case "funclet":
			takes(instrOf(only, ir.OpCatchPad, ir.OpCleanupPad) != nil, "one 'catchpad' or 'cleanuppad'")
		case "cfguardtarget":
			takes(only != nil, "one value")
		case "kcfi":
			takes(isIntOf(only, ir.I32), "one i32 constant")
		case "ptrauth":
			c.require(call.CalledFunc() == nil, `a direct call cannot have a "ptrauth" bundle`)
			fits := len(inputs) == 2 && isIntOf(inputs[0], ir.I32) && inputs[1].Type() == ir.I64
			takes(fits, "an i32 constant and an i64")
		case "preallocated":
			takes(c.family(only) == "call.preallocated.setup", "one token from llvm.call.preallocated.setup")
		case "convergencectrl":
			takes(strings.HasPrefix(c.family(only), convergenceFamily), "one token from a convergence intrinsic")
		case "clang.arc.attachedcall":
			neverReturns := call.Type() == ir.Void && callHas(call, ir.AttrNoReturn)
			c.require(call.Type().IsPointer() || neverReturns,
				"a call with a %q bundle must return a pointer, or never return", tag)
			takes(takesReturnedObject(only), "one function that retains or claims a returned object")
		default:
			continue
		}
		c.require(!seen[tag], "a call can have only one %q bundle", tag)
		seen[tag] = true
	}
}

// takesReturnedObject reports whether v is one of the Objective-C functions that a bundle can attach to a
// call.
func takesReturnedObject(v ir.Value) bool {
	f, ok := v.(*ir.Function)
	return ok && oneOf(strings.Replace(f.Name(), "llvm.objc.", "objc_", 1),
		"objc_retainAutoreleasedReturnValue",
		"objc_claimAutoreleasedReturnValue",
		"objc_unsafeClaimAutoreleasedReturnValue")
}

// assumptions checks the bundles of llvm.assume, whose tags are attributes. For example, ["align"(ptr %p, i64 8)]
// promises of %p what the attribute align 8 would.
func (c *checker) assumptions(call *ir.Instr) {
	if len(call.Call.Bundles) > 0 {
		c.require(call.Arg(0) == ir.Bool(true), "an assumption with bundles must have the condition 'true'")
	}
	for tag, inputs := range call.Bundles() {
		isPointer := func(v ir.Value) bool { return v.Type().IsPointer() }
		isInt := func(v ir.Value) bool { return v.Type().IsInt() }
		count := len(inputs)
		kind := attrKindOf(tag)
		switch {
		case tag == "ignore":
		case tag == "separate_storage":
			c.require(count == 2 && all(inputs, isPointer), "%q takes two pointers", tag)
		case kind == 0:
			c.fail("the tag of an assumption must be an attribute, which %q is not", tag)
		case kind == ir.AttrAlign:
			c.require((count == 2 || count == 3) && isPointer(inputs[0]) && all(inputs[1:], isInt),
				"%q takes a pointer and one or two integers", tag)
		case kind == ir.AttrDereferenceable:
			c.require(count == 2 && isPointer(inputs[0]) && isInt(inputs[1]), "%q takes a pointer and an integer", tag)
		case kind >= ir.AttrAlign && kind < ir.AttrRange: // the attributes that hold a number
			c.require(count == 2 && is[ir.ConstInt](inputs[1]), "%q takes a value and an integer constant", tag)
		case kind.Places()&ir.OnParam != 0:
			c.require(count == 1, "%q takes one value", tag)
		default:
			c.require(count == 0, "%q takes no values", tag)
		}
	}
}

// attrKindOf returns the attribute that a keyword names, or 0.
func attrKindOf(keyword string) ir.AttrKind {
	for kind := ir.AttrAllocAlign; kind < ir.AttrString; kind++ {
		if kind.String() == keyword {
			return kind
		}
	}
	return 0
}
