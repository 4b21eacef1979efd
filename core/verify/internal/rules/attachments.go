package rules

import (
	"math"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// An attachment is a metadata node that hangs on an instruction or a global under a kind, as in
// "load i32, ptr %p, !range !0". A kind that LLVM does not know may hold anything.

var (
	accesses       = []ir.Opcode{ir.OpLoad, ir.OpStore, ir.OpAtomicRMW, ir.OpCmpXchg, ir.OpCall}
	calls          = []ir.Opcode{ir.OpCall, ir.OpInvoke, ir.OpCallBr}
	loads          = []ir.Opcode{ir.OpLoad}
	pointerSources = []ir.Opcode{ir.OpLoad, ir.OpIntToPtr}
)

// An attachmentRule says where a kind of attachment may stand, and what it holds.
type attachmentRule struct {
	// on lists the instructions, or is nil for all.
	on []ir.Opcode
	// onPointer demands that the instruction gives a pointer.
	onPointer bool
	// fits tests the operands of the node, and holds says in words what it wants.
	holds string
	fits  func([]ir.Metadata) bool
}

// attachmentRules is by kind. What needs more than the node's operands is in [checker.attachmentContent].
var attachmentRules = map[string]attachmentRule{
	"tbaa":              {on: append([]ir.Opcode{ir.OpVAArg}, accesses...)},
	"range":             {on: []ir.Opcode{ir.OpLoad, ir.OpCall, ir.OpInvoke}},
	"noalias.addrspace": {on: accesses},
	"invariant.group":   {on: []ir.Opcode{ir.OpLoad, ir.OpStore}},

	"nonnull":                 {on: loads, onPointer: true, holds: "nothing", fits: isEmpty},
	"nofree":                  {on: []ir.Opcode{ir.OpIntToPtr}, onPointer: true, holds: "nothing", fits: isEmpty},
	"dereferenceable":         {on: pointerSources, onPointer: true, holds: "one i64", fits: isOneI64},
	"dereferenceable_or_null": {on: pointerSources, onPointer: true, holds: "one i64", fits: isOneI64},

	"align": {on: loads, onPointer: true, holds: "one i64 that is a power of two of at most 2^32", fits: isAlignment},

	"fpmath":            {holds: "one positive float", fits: isAccuracy},
	"annotation":        {holds: "one or more strings or lists of strings", fits: isAnnotation},
	"llvm.access.group": {holds: "nothing, being distinct, or a list of such groups", fits: isAccessGroups},

	"callsite":    {on: calls, holds: "one or more integers", fits: isCallStack},
	"memprof":     {on: calls, holds: "nodes of a call stack, a string and pairs of integers", fits: isMemoryProfile},
	"callee_type": {on: calls, holds: "nodes", fits: areNodes},
	"alloc_token": {on: calls, holds: "a string and an integer", fits: isAllocToken},
	"captures":    {on: []ir.Opcode{ir.OpStore}, holds: "one or more parts of a pointer", fits: isCaptures},
	"mmra": {
		on:    append([]ir.Opcode{ir.OpFence, ir.OpInvoke, ir.OpCallBr}, accesses...),
		holds: "two strings, or a list of such tags",
		fits:  isRelaxation,
	},
}

func isEmpty(list []ir.Metadata) bool  { return len(list) == 0 }
func isOneI64(list []ir.Metadata) bool { return len(list) == 1 && isIntOf(ir.ValueOf(list[0]), ir.I64) }

func isAlignment(list []ir.Metadata) bool {
	if !isOneI64(list) {
		return false
	}
	bytes, _ := intOf(list[0])
	return isPowerOfTwo(bytes.Uint64()) && bytes.Uint64() <= maxAlign
}

// isAccuracy accepts the error that an operation may have, in units in the last place.
func isAccuracy(list []ir.Metadata) bool {
	if len(list) != 1 {
		return false
	}
	ulps, ok := ir.ValueOf(list[0]).(ir.ConstFloat)
	return ok && ulps.Type() == ir.Float && ulps.Float64() > 0 && !math.IsInf(ulps.Float64(), 0)
}

// nodeWith returns a test for a node whose operands pass another.
func nodeWith(fits func([]ir.Metadata) bool) func(ir.Metadata) bool {
	return func(md ir.Metadata) bool { return isNode(md) && fits(nodeOf(md).Operands) }
}

func areStrings(list []ir.Metadata) bool { return all(list, isString) }
func areNodes(list []ir.Metadata) bool   { return all(list, isNode) }

func isAnnotation(list []ir.Metadata) bool {
	return len(list) > 0 && all(list, func(md ir.Metadata) bool { return isString(md) || nodeWith(areStrings)(md) })
}

// isAccessGroups accepts a list of groups. One group by itself is an empty node, and so passes too.
func isAccessGroups(list []ir.Metadata) bool {
	return all(list, func(md ir.Metadata) bool { return nodeWith(isEmpty)(md) && nodeOf(md).Distinct })
}

// isCallStack accepts the hashes that stand for the frames of a call, innermost first.
func isCallStack(list []ir.Metadata) bool { return len(list) > 0 && all(list, isInt) }

// isMemoryProfile accepts what a profile saw of an allocation, for each stack that it was called from:
//
//	!{!{call stack, !"cold" or the like, !{stack's hash, bytes}...}, ...}
func isMemoryProfile(list []ir.Metadata) bool {
	isPair := nodeWith(func(pair []ir.Metadata) bool { return len(pair) == 2 && all(pair, isInt) })
	isContext := nodeWith(func(fields []ir.Metadata) bool {
		return len(fields) >= 2 && nodeWith(isCallStack)(fields[0]) && isString(fields[1]) && all(fields[2:], isPair)
	})
	return len(list) > 0 && all(list, isContext)
}

func isAllocToken(list []ir.Metadata) bool {
	return len(list) == 2 && isString(list[0]) && isInt(list[1])
}

func isCaptures(list []ir.Metadata) bool {
	return len(list) > 0 && all(list, func(md ir.Metadata) bool {
		part, _ := md.(ir.MDString)
		return oneOf(part, "address", "address_is_null", "provenance", "read_provenance")
	})
}

// isRelaxation accepts the tags of a memory model relaxation annotation: one of them, or a list.
func isRelaxation(list []ir.Metadata) bool {
	isTag := func(tag []ir.Metadata) bool { return len(tag) == 2 && areStrings(tag) }
	return isTag(list) || all(list, nodeWith(isTag))
}

// attachment checks one attachment of an instruction.
func (c *checker) attachment(i *ir.Instr, attachment ir.Attachment) {
	kind, n := attachment.Kind, attachment.Node
	allowsLocations := kind == "dbg" || kind == "llvm.loop"
	c.node(n, allowsLocations)
	if kind == "dbg" {
		c.location(n)
		return
	}
	rule := attachmentRules[kind]
	switch {
	case rule.on != nil && !slices.Contains(rule.on, i.Op):
		c.fail("'!%s' cannot be on a '%s'; it is for %v", kind, i.Op, rule.on)
	case rule.onPointer && !i.Type().IsPointer():
		c.fail("'!%s' is for a pointer, not '%s'", kind, i.Type())
	case rule.fits != nil && !rule.fits(n.Operands):
		c.failAt(n.Range, "'!%s' must hold %s", kind, rule.holds)
	default:
		c.attachmentContent(i, kind, n)
	}
}

// attachmentContent holds the rules that a row of [attachmentRules] cannot state.
func (c *checker) attachmentContent(i *ir.Instr, kind string, n *ir.MDNode) {
	switch kind {
	case "tbaa":
		c.accessTag(n)
	case "range":
		c.ranges(n, i.Type().Scalar(), false)
	case "noalias.addrspace":
		c.ranges(n, ir.I32, false)
	case "alias.scope", "noalias":
		c.scopeList(n)
	case "fpmath":
		c.require(holdsFloats(i.Type()), "'!fpmath' needs a floating-point result")
	case "captures":
		c.require(i.AccessType().IsPointer(), "'!captures' is for storing a pointer")
	case "prof":
		c.profile(i, n)
	case "DIAssignID":
		c.assignID(i, n)
	case "llvm.loop":
		for _, md := range n.Operands {
			if isKind(md, "DILocation") {
				c.location(nodeOf(md))
			}
		}
	}
}

// scopeList checks the list that !alias.scope and !noalias hold:
//
//	!list   = !{!scope, ...}
//	!scope  = !{identity, !domain [, !"description"]}
//	!domain = !{identity [, !"description"]}
func (c *checker) scopeList(list *ir.MDNode) {
	for _, md := range list.Operands {
		scope := nodeOf(md)
		if !c.requireOf(list, scope != nil, "a list of scopes holds only nodes") {
			continue
		}
		c.requireOf(scope, startsWithIdentity(scope, 2) && startsWithIdentity(nodeOf(scope.Operands[1]), 1),
			"a scope is itself or a string, a domain, and maybe a description; a domain is the same without the second")
	}
}

// startsWithIdentity reports whether n has so many fields and then maybe a description, and starts with an
// identity. That is a string, or n itself, which keeps it from being merged with a node that looks the same.
func startsWithIdentity(n *ir.MDNode, fields int) bool {
	if n == nil {
		return false
	}
	hasIdentity := element(n, 0) == n || isString(element(n, 0))
	hasDescription := len(n.Operands) == fields+1 && isString(n.Operands[fields])
	return hasIdentity && (len(n.Operands) == fields || hasDescription)
}

// profile checks the !prof of an instruction. Of its kinds, only this one has rules:
//
//	!{!"branch_weights", [!"expected",] i32 weight, ...}
func (c *checker) profile(i *ir.Instr, n *ir.MDNode) {
	if !c.requireOf(n, isString(element(n, 0)) && len(n.Operands) >= 2, "'!prof' must hold a name and then its data") {
		return
	}
	if n.Operands[0] != ir.MDString("branch_weights") {
		return
	}
	hasBranches := oneOf(i.Op, ir.OpBr, ir.OpSwitch, ir.OpIndirectBr, ir.OpSelect) || i.Call != nil
	if !c.require(hasBranches, "a '%s' has no branches to weigh", i.Op) {
		return
	}
	weights := n.Operands[1:]
	if isString(weights[0]) {
		weights = weights[1:]
	}
	wanted := len(slices.Collect(i.Successors()))
	switch {
	case i.Op == ir.OpSelect:
		wanted = 2
	case i.Op == ir.OpCall, i.Op == ir.OpInvoke && len(weights) == 1:
		wanted = 1 // how often the call is made
	}
	c.requireOf(n, len(weights) == wanted && all(weights, isInt), "this '%s' needs %d integer weights", i.Op, wanted)
}

// globalAttachments checks the attachments of a global, which unlike those of an instruction may repeat a kind.
func (c *checker) globalAttachments(g ir.Global) {
	f, isFunction := g.(*ir.Function)
	seen := map[string]bool{}
	for _, attachment := range g.Sym().Metadata {
		kind, n := attachment.Kind, attachment.Node
		allowsLocations := !isFunction || kind == "dbg"
		c.node(n, allowsLocations)
		if isFunction && seen[kind] {
			c.require(!oneOf(kind, "prof", "kcfi_type"), "a function can have only one '!%s'", kind)
		}
		if is[*ir.IFunc](g) {
			c.require(!oneOf(kind, "prof", "dbg"), "an ifunc cannot have '!%s'", kind)
		}
		first := ir.ValueOf(element(n, 0))
		switch {
		case kind == "dbg":
			c.globalDebugInfo(g, n, seen[kind])
		case kind == "associated" || kind == "implicit.ref":
			isPointer := len(n.Operands) == 1 && first != nil && first.Type().IsPointer()
			c.requireOf(n, isPointer && stripCasts(first) != g, "'!%s' must hold one pointer to another global", kind)
		case kind == "absolute_symbol":
			c.ranges(n, ir.IntType(c.layout.PointerBits(g.Type().AddrSpace())), true)
		case kind == "kcfi_type" && isFunction:
			c.requireOf(n, len(n.Operands) == 1 && isIntOf(first, ir.I32), "'!%s' must hold one i32", kind)
		case kind == "prof" && isFunction:
			c.entryCount(f, n)
		}
		seen[kind] = true
	}
}

// entryCount checks the !prof of a function, which says how often it is called.
func (c *checker) entryCount(f *ir.Function, n *ir.MDNode) {
	c.require(!f.IsDeclaration(), "a declaration cannot have '!prof'")
	name, _ := element(n, 0).(ir.MDString)
	isCount := oneOf(name, "function_entry_count", "synthetic_function_entry_count") && ir.ValueOf(element(n, 1)) != nil
	c.requireOf(n, isCount || name == "unknown",
		`the '!prof' of a function must hold "function_entry_count" and a number`)
}
