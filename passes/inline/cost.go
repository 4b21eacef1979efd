package inline

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
)

// The cost of a body stands for the code that inlining adds. The units and the thresholds are those of LLVM's
// inliner, so that the two mostly agree.
const (
	instructionCost = 5
	callPenalty     = 25

	usualThreshold   = 225
	hintedThreshold  = 325
	coldThreshold    = 45
	smallThreshold   = 50 // in a caller that is optsize
	tiniestThreshold = 5  // in one that is minsize
	// lastCallBonus is for the only call of an internal function, whose own copy then goes.
	lastCallBonus = 15_000
	// noThreshold is the threshold of a call that must be inlined.
	noThreshold = 1 << 40
)

// threshold returns the most that a call's callee may cost.
func (in *inliner) threshold(call *ir.Instr) int {
	threshold := in.Number("threshold", usualThreshold)
	callee, caller := call.CalledFunc().Attrs.Fn, in.caller.Attrs.Fn
	switch {
	case caller.Has(ir.AttrMinSize):
		threshold = min(threshold, tiniestThreshold)
	case callee.Has(ir.AttrInlineHint):
		threshold = max(threshold, hintedThreshold)
	case caller.Has(ir.AttrOptSize):
		threshold = min(threshold, smallThreshold)
	case callee.Has(ir.AttrCold):
		threshold = min(threshold, coldThreshold)
	}
	continuation := call.Block()
	if call.Op == ir.OpInvoke {
		continuation = normalTarget(call)
	}
	if continuation.Terminator().Op == ir.OpUnreachable { // The program is about to end.
		threshold = min(threshold, 0)
	}
	if isLastCall(call) {
		threshold += lastCallBonus
	}
	return threshold
}

// isLastCall reports whether a call is the only use of an internal function.
func isLastCall(call *ir.Instr) bool {
	for use := range call.CalledFunc().Uses() {
		if use.Instr() != call || use.Index() != 0 {
			return false
		}
	}
	return call.CalledFunc().Linkage.IsLocal()
}

// limit returns the threshold, and half as much again for a body without a choice, which other passes gain most from.
func (p *preview) limit() int {
	if p.hasChoice {
		return p.threshold
	}
	return p.threshold + p.threshold/2
}

// saving returns the cost of the call itself, which inlining removes.
func saving(call *ir.Instr) int { return instructionCost*(call.NumArgs()+1) + callPenalty }

// costOf returns that of an instruction which does not fold.
func (p *preview) costOf(i *ir.Instr) int {
	switch {
	case p.isFree(i):
		return 0
	case i.Op == ir.OpSwitch:
		return 2 * instructionCost * bits.Len(uint(i.NumOperands()))
	case i.Call != nil && !isIntrinsic(i):
		return saving(i)
	}
	return instructionCost
}

func isIntrinsic(call *ir.Instr) bool {
	return call.CalledFunc() != nil && strings.HasPrefix(call.CalledFunc().Name(), intrinsic.Prefix)
}

// isFree reports whether an instruction makes no machine code, or will be gone once the caller has been through sroa.
func (p *preview) isFree(i *ir.Instr) bool {
	switch i.Op {
	case ir.OpPhi, ir.OpRet, ir.OpUnreachable, ir.OpBitCast, ir.OpPtrToInt, ir.OpIntToPtr, ir.OpTrunc, ir.OpFreeze,
		ir.OpExtractValue, ir.OpAlloca:
		return true
	case ir.OpBr:
		return i.NumOperands() == 1
	case ir.OpGetElementPtr:
		_, isConstant := pointer.Offset(p.callee.Module().Layout(), pointer.OperationOf(i))
		return isConstant
	case ir.OpLoad, ir.OpStore:
		return effect.IsPlain(i) && p.isLocal(i.Address())
	}
	return effect.IsIntrinsic(i, "lifetime", "assume", "invariant", "experimental.noalias")
}

// isLocal reports whether an address is a fixed place in a variable of the callee's, or in one that the caller passes.
func (p *preview) isLocal(address ir.Value) bool {
	layout := p.callee.Module().Layout()
	base, _ := pointer.Split(layout, address)
	if param, isParam := base.(*ir.Param); isParam {
		base, _ = pointer.Split(layout, p.call.Arg(param.Index()))
	}
	return pointer.OperationOf(base).Op == ir.OpAlloca
}

// reason says why the body is inlined.
func (p *preview) reason(isAlways bool) string {
	switch {
	case isAlways:
		return "it is alwaysinline"
	case isLastCall(p.call):
		return "it is internal, and this is its only call"
	}
	return fmt.Sprintf("it costs %d, and the threshold is %d", p.cost, p.limit())
}
