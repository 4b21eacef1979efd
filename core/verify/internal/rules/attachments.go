package rules

import (
	"math"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

var (
	accesses = []ir.Opcode{ir.OpLoad, ir.OpStore, ir.OpAtomicRMW, ir.OpCmpXchg, ir.OpCall}
	calls    = []ir.Opcode{ir.OpCall, ir.OpInvoke, ir.OpCallBr}
)

// An attachmentRule says where a kind of attachment may stand, and what it holds.
type attachmentRule struct {
	// on lists the instructions, or is nil for all.
	on        []ir.Opcode
	onPointer bool
	// holds and fits describe the operands of the node.
	holds string
	fits  func([]ir.Metadata) bool
}

var attachmentRules = map[string]attachmentRule{
	"tbaa":                    {on: append([]ir.Opcode{ir.OpVAArg}, accesses...)},
	"range":                   {on: []ir.Opcode{ir.OpLoad, ir.OpCall, ir.OpInvoke}},
	"noalias.addrspace":       {on: accesses},
	"invariant.group":         {on: []ir.Opcode{ir.OpLoad, ir.OpStore}},
	"nonnull":                 {[]ir.Opcode{ir.OpLoad}, true, "nothing", isEmpty},
	"nofree":                  {[]ir.Opcode{ir.OpIntToPtr}, true, "nothing", isEmpty},
	"dereferenceable":         {[]ir.Opcode{ir.OpLoad, ir.OpIntToPtr}, true, "one i64", isOneI64},
	"dereferenceable_or_null": {[]ir.Opcode{ir.OpLoad, ir.OpIntToPtr}, true, "one i64", isOneI64},
	"align":                   {[]ir.Opcode{ir.OpLoad}, true, "one i64 that is a power of two of at most 2^32", isAlignment},
	"fpmath":                  {nil, false, "one positive float", isAccuracy},
	"annotation":              {nil, false, "one or more strings or lists of strings", isAnnotation},
	"llvm.access.group":       {nil, false, "nothing, being distinct, or a list of such groups", isAccessGroups},
	"callsite":                {calls, false, "one or more integers", isCallStack},
	"memprof":                 {calls, false, "nodes of a call stack, a string and pairs of integers", isMemoryProfile},
	"callee_type":             {calls, false, "nodes", func(list []ir.Metadata) bool { return all(list, isNode) }},
	"alloc_token":             {calls, false, "a string and an integer", isAllocToken},
	"captures":                {[]ir.Opcode{ir.OpStore}, false, "one or more parts of a pointer", isCaptures},
	"mmra":                    {append([]ir.Opcode{ir.OpFence, ir.OpInvoke, ir.OpCallBr}, accesses...), false, "two strings, or a list of such tags", isRelaxation},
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

func isAnnotation(list []ir.Metadata) bool {
	return len(list) > 0 && all(list, func(md ir.Metadata) bool { return isString(md) || nodeWith(areStrings)(md) })
}

func isAccessGroups(list []ir.Metadata) bool {
	return all(list, func(md ir.Metadata) bool { return nodeWith(isEmpty)(md) && nodeOf(md).Distinct })
}

func isCallStack(list []ir.Metadata) bool { return len(list) > 0 && all(list, isInt) }

func isMemoryProfile(list []ir.Metadata) bool {
	isPair := nodeWith(func(pair []ir.Metadata) bool { return len(pair) == 2 && all(pair, isInt) })
	return len(list) > 0 && all(list, nodeWith(func(block []ir.Metadata) bool {
		return len(block) >= 2 && nodeWith(isCallStack)(block[0]) && isString(block[1]) &&
			all(block[2:], isPair)
	}))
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

func isRelaxation(list []ir.Metadata) bool {
	isTag := func(tag []ir.Metadata) bool { return len(tag) == 2 && areStrings(tag) }
	return isTag(list) || all(list, nodeWith(isTag))
}

func (c *checker) attachment(i *ir.Instr, attachment ir.Attachment) {
	kind, n := attachment.Kind, attachment.Node
	c.node(n, kind == "dbg" || kind == "llvm.loop")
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

func (c *checker) scopeList(list *ir.MDNode) {
	// Scopes and domains start with their identity, and may end with a description.
	isNamed := func(n *ir.MDNode, fields int) bool {
		return n != nil && (element(n, 0) == n || isString(element(n, 0))) &&
			(len(n.Operands) == fields || len(n.Operands) == fields+1 && isString(n.Operands[fields]))
	}
	for _, md := range list.Operands {
		if scope := nodeOf(md); c.requireOf(list, scope != nil, "a list of scopes holds only nodes") {
			c.requireOf(scope, isNamed(scope, 2) && isNamed(nodeOf(scope.Operands[1]), 1),
				"a scope is itself or a string, a domain, and maybe a description; a domain is the same without the second")
		}
	}
}

func (c *checker) profile(i *ir.Instr, n *ir.MDNode) {
	if !c.requireOf(n, isString(element(n, 0)) && len(n.Operands) >= 2, "'!prof' must hold a name and then its data") ||
		n.Operands[0] != ir.MDString("branch_weights") {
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
		wanted = 1
	}
	if c.require(oneOf(i.Op, ir.OpBr, ir.OpSwitch, ir.OpIndirectBr, ir.OpSelect) || i.Call != nil, "a '%s' has no branches to weigh", i.Op) {
		c.requireOf(n, len(weights) == wanted && all(weights, isInt), "this '%s' needs %d integer weights", i.Op, wanted)
	}
}

func (c *checker) globalAttachments(g ir.Global) {
	f, isFunction := g.(*ir.Function)
	seen := map[string]bool{}
	for _, attachment := range g.Sym().Metadata {
		kind, n := attachment.Kind, attachment.Node
		c.node(n, !isFunction || kind == "dbg")
		c.require(!isFunction || !seen[kind] || kind != "prof" && kind != "kcfi_type", "a function can have only one '!%s'", kind)
		c.require(!is[*ir.IFunc](g) || kind != "prof" && kind != "dbg", "an ifunc cannot have '!%s'", kind)
		switch target := ir.ValueOf(element(n, 0)); {
		case kind == "dbg":
			c.globalDebugInfo(g, n, seen[kind])
		case kind == "associated" || kind == "implicit.ref":
			c.requireOf(n, len(n.Operands) == 1 && target != nil && target.Type().IsPointer() && stripCasts(target, false) != g,
				"'!%s' must hold one pointer to another global", kind)
		case kind == "absolute_symbol":
			c.ranges(n, ir.IntType(c.layout.PointerBits(g.Type().AddrSpace())), true)
		case kind == "kcfi_type" && isFunction:
			c.requireOf(n, len(n.Operands) == 1 && isIntOf(target, ir.I32), "'!%s' must hold one i32", kind)
		case kind == "prof" && isFunction:
			c.require(!f.IsDeclaration(), "a declaration cannot have '!prof'")
			name, _ := element(n, 0).(ir.MDString)
			c.requireOf(n, name == "unknown" || oneOf(name, "function_entry_count", "synthetic_function_entry_count") && ir.ValueOf(element(n, 1)) != nil,
				`the '!prof' of a function must hold "function_entry_count" and a number`)
		}
		seen[kind] = true
	}
}
