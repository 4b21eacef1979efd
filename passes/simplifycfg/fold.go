package simplifycfg

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/simplify"
)

// cutAfterNoReturn ends a block with unreachable at its first call that never returns.
func (s *simplifier) cutAfterNoReturn(b *ir.Block) {
	for i := range b.Instrs() {
		if i.Op != ir.OpCall || !effect.CallIs(i, ir.AttrNoReturn) {
			continue
		}
		next := i.Next()
		if i.Call.Tail == ir.MustTail || next.Op == ir.OpUnreachable { // A musttail call must keep its ret.
			continue
		}
		s.Remarkf(i.Range.Or(s.f.Range), "what follows the call of %s is removed: it is noreturn", i.Callee())
		eraseFrom(next)
		builder := ir.Builder{Point: ir.AtEnd(b), Range: i.Range}
		inherit(builder.Unreachable(), next, "dbg")
		s.changed = true
		return
	}
}

// foldTerminator makes a jump of a branch, a switch or an invoke that can go only one way.
func (s *simplifier) foldTerminator(b *ir.Block) bool {
	last := b.Last()
	if last.Op == ir.OpInvoke {
		return s.foldInvoke(last)
	}
	if last.Op != ir.OpSwitch && !isConditional(last) {
		return false
	}
	condition := last.Operand(0)
	target := onlySuccessor(last)
	why := "all its targets are the same"
	if value, isKnown := simplified(condition).(ir.ConstInt); isKnown {
		target = targetFor(last, value)
		why = "its condition is a constant"
	}
	if target == nil {
		return false
	}
	s.Remarkf(last.Range.Or(s.f.Range), "the %s in %s always goes to %s: %s", last.Op, b, target, why)
	jumpInstead(last, target)
	s.eraseIfDead(condition)
	return true
}

// simplified sees a condition that the last change has made constant.
func simplified(condition ir.Value) ir.Value {
	if i, ok := condition.(*ir.Instr); ok {
		return simplify.Instr(i, nil)
	}
	return condition
}

// onlySuccessor returns the block that all edges of a terminator lead to, or nil if they differ.
func onlySuccessor(terminator *ir.Instr) (only *ir.Block) {
	for next := range terminator.Successors() {
		if only != nil && next != only {
			return nil
		}
		only = next
	}
	return only
}

// targetFor returns where a conditional branch or a switch goes for a value.
func targetFor(terminator *ir.Instr, value ir.ConstInt) *ir.Block {
	if terminator.Op == ir.OpBr {
		if ir.IsZero(value) {
			return terminator.Operand(2).(*ir.Block)
		}
		return terminator.Operand(1).(*ir.Block)
	}
	for label, target := range terminator.Cases() {
		if label == value {
			return target
		}
	}
	return terminator.Operand(1).(*ir.Block) // the default
}

// jumpInstead replaces a terminator by a jump to one of its successors.
func jumpInstead(terminator *ir.Instr, target *ir.Block) {
	hasKeptEdge := false
	for next := range terminator.Successors() {
		if next == target && !hasKeptEdge {
			hasKeptEdge = true
		} else {
			forgetEdge(next, terminator.Block())
		}
	}
	replaceByJump(terminator, target)
}

// replaceByJump is [jumpInstead] for a caller that sees to the phis itself.
func replaceByJump(terminator *ir.Instr, target *ir.Block) {
	builder := ir.Builder{Point: ir.After(terminator), Range: terminator.Range}
	jump := builder.Br(target)
	inherit(jump, terminator, "dbg", "llvm.loop", "annotation")
	if isLandmark(terminator) {
		jump.Metadata = slices.Clone(terminator.Metadata)
		jump.Metadata.Set("prof", nil)
	}
	terminator.Erase()
}

// foldInvoke makes a call of an invoke that cannot throw. It keeps off the funclets of Windows, whose handlers
// may also catch a fault.
func (s *simplifier) foldInvoke(invoke *ir.Instr) bool {
	targets := invoke.NumOperands() - 2
	normal := invoke.Operand(targets).(*ir.Block)
	pad := invoke.Operand(targets + 1).(*ir.Block)
	if !effect.CallIs(invoke, ir.AttrNoUnwind) || pad.FirstNonPhi().Op != ir.OpLandingPad {
		return false
	}
	s.Remarkf(invoke.Range.Or(s.f.Range), "the invoke of %s becomes a call: it is nounwind", invoke.Callee())
	call := invoke.Clone()
	call.RemoveOperands(targets, targets+2)
	call.Op = ir.OpCall
	call.Metadata.Set("prof", profileAsCall(invoke))
	invoke.Block().Insert(call, invoke)
	call.Records = invoke.Records
	invoke.Records = nil
	ir.ReplaceAllUses(invoke, call)
	jumpInstead(invoke, normal)
	return true
}
