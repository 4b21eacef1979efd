package inline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
)

// maxGrowth bounds the instructions that are copied into one function. Calls that each make several more could
// otherwise double it again and again.
const maxGrowth = 200_000

// whyForbidden returns why a call cannot be inlined whatever the callee's body, or "".
func (in *inliner) whyForbidden(s site, isAlways bool) string {
	call, callee := s.call, s.call.CalledFunc()
	reasons := []struct {
		holds bool
		why   string
	}{
		{callee == in.caller || s.origin.includes(callee), "the call is recursive"},
		{callee.IsDeclaration() || callee.Linkage.IsInterposable(), "the linker may put another body in its place"},
		{!isAlways && effect.CallIs(call, ir.AttrNoInline), "it is noinline"},
		{!isAlways && in.caller.Attrs.Fn.Has(ir.AttrOptNone), "the caller is optnone"},
		{strings.HasPrefix(callee.Name(), "__omp_offloading_"), "it is a target region, which a device may run"},
		{call.Op == ir.OpCallBr || call.Call.Tail == ir.MustTail, "the call must stay a jump"},
		{len(call.Call.Bundles) > 0, "the call has an operand bundle"},
		{call.Call.Conv != callee.Conv, "the call has another calling convention"},
		{callee.Attrs.Fn.Has(ir.AttrPresplitCoroutine), "it is a coroutine"},
		{callee.Attrs.Fn.Has(ir.AttrNaked), "it is naked"},
		{callee.GC != "" && in.caller.GC != "" && callee.GC != in.caller.GC, "it has another garbage collector"},
		{!canShareHandlers(call), "it handles exceptions in another way"},
		{hasUncopiedArgument(call), "an argument lies in the caller's frame"},
		{in.growth > maxGrowth, "the caller has grown too much"},
	}
	for _, reason := range reasons {
		if reason.holds {
			return reason.why
		}
	}
	if differing := differingAttribute(in.caller, callee, isAlways); differing != "" {
		return fmt.Sprintf("the two differ in %s", differing)
	}
	return ""
}

// canShareHandlers reports whether caller and callee agree on a personality, and an invoke's handler is a landingpad.
func canShareHandlers(call *ir.Instr) bool {
	own, callers := call.CalledFunc().Personality(), call.Func().Personality()
	if call.Op == ir.OpInvoke && unwindTarget(call).FirstNonPhi().Op != ir.OpLandingPad {
		return false
	}
	return own == nil || callers == nil || ir.Identical(own, callers)
}

// hasUncopiedArgument reports whether an argument lies in memory for which no new variable could stand.
func hasUncopiedArgument(call *ir.Instr) bool {
	for n, arg := range call.Args() {
		isElsewhere := effect.ArgIs(call, n, ir.AttrByVal) && arg.Type().AddrSpace() != allocaSpace(call)
		if isElsewhere || effect.ArgIs(call, n, ir.AttrInAlloca, ir.AttrPreallocated) {
			return true
		}
	}
	return false
}

func allocaSpace(i *ir.Instr) int { return i.Func().Module().Layout().AllocaAddrSpace }

// Caller and callee must agree on these attributes, which change what instructions mean.
var meaningKinds = []ir.AttrKind{ir.AttrStrictFP}

// They must agree on these too, unless the programmer insists.
var (
	toolKinds = []ir.AttrKind{
		ir.AttrSanitizeAddress, ir.AttrSanitizeHWAddress, ir.AttrSanitizeMemTag, ir.AttrSanitizeMemory,
		ir.AttrSanitizeThread, ir.AttrSafeStack, ir.AttrShadowCallStack, ir.AttrNoProfile,
	}
	toolKeys = []string{"target-cpu", "target-features", "denormal-fp-math", "denormal-fp-math-f32", "no-builtins"}
)

// differingAttribute returns one that keeps a body from moving into another function, or "".
func differingAttribute(caller, callee *ir.Function, isAlways bool) string {
	ours, theirs := caller.Attrs.Fn, callee.Attrs.Fn
	kinds := meaningKinds
	if !isAlways {
		kinds = slices.Concat(kinds, toolKinds)
	}
	for _, kind := range kinds {
		if ours.Has(kind) != theirs.Has(kind) {
			return ir.Attrs(kind).String()
		}
	}
	if theirs.Has(ir.AttrNullPointerIsValid) && !ours.Has(ir.AttrNullPointerIsValid) {
		return ir.Attrs(ir.AttrNullPointerIsValid).String()
	}
	for _, key := range toolKeys {
		callers, isCallers := ours.Lookup(key)
		own, isOwn := theirs.Lookup(key)
		if !isAlways && isOwn && (!isCallers || callers != own) {
			return `"` + key + `"`
		}
	}
	return ""
}

// obstacle returns an instruction of a body that cannot move into another function, and why. That is "" if none is.
func (p *preview) obstacle(isAlways bool) (*ir.Instr, string) {
	for _, b := range p.callee.Blocks {
		if cfg.IsAddressTaken(b) {
			return b.First(), "the address of one of its blocks is taken"
		}
	}
	for _, b := range p.blocks {
		for i := range b.Instrs() {
			if why := p.whyNotMoved(i, isAlways); why != "" {
				return i, why
			}
		}
	}
	return nil, ""
}

// whyNotMoved says why an instruction would mean something else in the caller, or returns "".
func (p *preview) whyNotMoved(i *ir.Instr, isAlways bool) string {
	switch {
	case i.Op == ir.OpAlloca && !isAlways && !p.isStatic(i):
		return "it takes an amount of the stack that is not known"
	case i.Op == ir.OpCatchPad || i.Op == ir.OpCleanupPad || i.Op == ir.OpCatchSwitch:
		return "it handles exceptions as Windows does"
	case i.Op == ir.OpIndirectBr || i.Op == ir.OpCallBr:
		return "it jumps to an address"
	case i.Call == nil:
		return ""
	case i.CalledFunc() == p.callee:
		return "it is recursive"
	case i.Call.Tail == ir.MustTail || effect.IsIntrinsic(i, "experimental.deoptimize", "icall.branch.funnel"):
		return "it ends in a call that must stay a jump"
	case effect.CallIs(i, ir.AttrReturnsTwice):
		return "it calls a function that returns twice"
	case effect.IsIntrinsic(i, "va_start", "localescape", "returnaddress", "addressofreturnaddress", "frameaddress"):
		return "it looks at its own frame"
	case p.call.Op == ir.OpInvoke && isIntrinsic(i) && mayThrow(i):
		return "an intrinsic in it may throw, and cannot be given the caller's handler"
	case effect.IsIntrinsic(i, "experimental.convergence"):
		return "it says which threads run together"
	case effect.CallIs(i, ir.AttrNoDuplicate) && !isLastCall(p.call):
		return "it makes a call that must not be copied"
	}
	return ""
}
