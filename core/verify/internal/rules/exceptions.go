package rules

import "github.com/heddle-ir/heddle/core/ir"

// A pad is the instruction that starts a block which an exception leads to. LLVM has two schemes: 'landingpad'
// and 'resume', and the funclets of Windows ('catchswitch', 'catchpad', 'cleanuppad'). Funclet pads nest:
// the first operand of each is the pad that it is within.

// noPad is the "none" of "within none": the function itself, outside all pads.
var noPad = ir.Value(ir.Zero(ir.Token))

// padOf returns the pad that a block starts with, or nil.
func padOf(target ir.Value) *ir.Instr {
	if b, ok := target.(*ir.Block); ok && b.FirstNonPhi() != nil && b.FirstNonPhi().Op.IsPad() {
		return b.FirstNonPhi()
	}
	return nil
}

// unwindTarget returns the block that a terminator unwinds to, or nil.
func unwindTarget(i *ir.Instr) ir.Value {
	isCleanupWithTarget := i.Op == ir.OpCleanupRet && i.NumOperands() == 2
	if i.Op == ir.OpInvoke || isCleanupWithTarget || i.Flags.Has(ir.UnwindsHere) {
		return i.Operand(i.NumOperands() - 1)
	}
	return nil
}

// needPersonality demands the function that the unwinder asks what each pad catches.
func (c *checker) needPersonality(i *ir.Instr) {
	c.require(c.fn.Personality() != nil, "a function with a '%s' needs a 'personality'", i.Op)
}

// sameExceptionType checks that all the exceptions of a function have one type.
func (c *checker) sameExceptionType(t *ir.Type) {
	if c.exceptionType == nil {
		c.exceptionType = t
	}
	c.require(t == c.exceptionType, "this function's exceptions have type '%s', not '%s'", c.exceptionType, t)
}

// pad checks where a pad stands, what it is within, and the edges that lead to it.
func (c *checker) pad(i *ir.Instr) {
	c.needPersonality(i)
	c.require(i.Block().FirstNonPhi() == i, "'%s' must be the first instruction of its block, phis aside", i.Op)
	c.require(i.Block() != c.fn.Entry(), "'%s' cannot be in the entry block", i.Op)
	switch i.Op {
	case ir.OpLandingPad:
		c.landingPad(i)
	case ir.OpCatchPad:
		c.require(instrOf(i.Operand(0), ir.OpCatchSwitch) != nil, "a 'catchpad' must be within a 'catchswitch'")
	default:
		c.require(i.Operand(0) == noPad || instrOf(i.Operand(0), ir.OpCatchPad, ir.OpCleanupPad) != nil,
			"a '%s' must be within none, a 'catchpad' or a 'cleanuppad'", i.Op)
		c.require(i.Operand(0) != i, "a pad cannot be within itself")
	}
	for pred := range i.Block().Predecessors() {
		if jump := pred.Last(); !mayEnter(jump, i) {
			c.failAt(jump.Range, "'%v' starts with a '%s', which this edge cannot lead to", i.Block(), i.Op)
		}
	}
	if i.Op == ir.OpCatchSwitch {
		c.catchSwitch(i)
	}
}

// mayEnter reports whether a terminator may lead to a pad. A 'catchpad' is entered as a handler of its
// 'catchswitch', and any other pad only by unwinding.
func mayEnter(jump, pad *ir.Instr) bool {
	unwindsHere := unwindTarget(jump) == pad.Block()
	switch {
	case pad.Op == ir.OpCatchPad:
		return pad.Operand(0) == jump && !unwindsHere
	case jump.Op == ir.OpInvoke:
		return unwindsHere && jump.Operand(jump.NumOperands()-2) != pad.Block()
	}
	return unwindsHere && pad.Op != ir.OpLandingPad
}

func (c *checker) landingPad(i *ir.Instr) {
	c.sameExceptionType(i.Type())
	c.require(i.NumOperands() > 0 || i.Flags.Has(ir.Cleanup), "a 'landingpad' needs 'cleanup', a 'catch' or a 'filter'")
	for _, clause := range i.Operands() {
		isList := is[*ir.ConstAggregate](clause) || is[ir.ConstZero](clause)
		isFilter := clause.Type().Kind() == ir.ArrayKind && isList
		isCatch := clause.Type().IsPointer() && is[ir.Constant](clause)
		c.require(isFilter || isCatch, "a 'catch' takes a constant pointer, and a 'filter' a constant array")
	}
}

func (c *checker) catchSwitch(i *ir.Instr) {
	// The handlers lie between the outer pad and the unwind target.
	end := i.NumOperands()
	if target := unwindTarget(i); target != nil {
		end--
		c.unwindEdge(i, target)
	}
	c.require(end > 1, "a 'catchswitch' needs at least one handler")
	for n := 1; n < end; n++ {
		handler := i.Operand(n)
		c.require(instrOf(padOf(handler), ir.OpCatchPad) != nil,
			"the handler '%v' must start with a 'catchpad'", handler)
	}
}

// leavePad checks a 'resume', a 'catchret' or a 'cleanupret'.
func (c *checker) leavePad(i *ir.Instr) {
	from := i.Operand(0)
	switch i.Op {
	case ir.OpResume:
		c.needPersonality(i)
		c.sameExceptionType(from.Type())
	case ir.OpCatchRet:
		c.require(instrOf(from, ir.OpCatchPad) != nil, "'catchret' must be from a 'catchpad'")
	default:
		if c.require(instrOf(from, ir.OpCleanupPad) != nil, "'cleanupret' must be from a 'cleanuppad'") {
			c.unwindEdge(from, unwindTarget(i))
		}
	}
}

// invoke checks the unwind edge of an invoke. Its "funclet" bundle says which pad it is within.
func (c *checker) invoke(i *ir.Instr) {
	from := noPad
	if inputs := bundleOf(i, "funclet"); len(inputs) > 0 {
		from = inputs[0]
	}
	// An intrinsic that cannot throw has no real edge.
	f, target := i.CalledFunc(), unwindTarget(i)
	cannotThrow := isIntrinsic(f) && f.Attrs.Fn.Has(ir.AttrNoUnwind)
	if !cannotThrow || padOf(target) == nil {
		c.unwindEdge(from, target)
	}
}

// unwindEdge checks an edge from within a pad to a block, or to the caller if that is nil.
// It may leave any number of pads, but enters just one.
func (c *checker) unwindEdge(from, target ir.Value) {
	to := padOf(target)
	// The edge leaves every pad from its source out to the one that its target is within.
	outer := noPad
	if target != nil {
		if !c.require(to != nil, "'%v' must start with a pad, such as 'landingpad', to be unwound to", target) {
			return
		}
		if to.Op == ir.OpLandingPad {
			return
		}
		outer = to.Operand(0)
	}
	c.require(c.instr.Op != ir.OpCleanupRet || from != outer, "a 'cleanupret' must leave its cleanup")
	// Walk outwards, through the pads that the edge leaves. A 'catchswitch' that unwinds to the caller may sit in
	// a pad that unwinds elsewhere, so it settles nothing for those around it.
	settled := false
	for steps := 0; from != outer; steps++ {
		pad := instrOf(from, ir.OpCatchPad, ir.OpCleanupPad, ir.OpCatchSwitch)
		if !c.require(pad != nil && steps < len(c.fn.Blocks), "an unwind edge can enter only one pad") ||
			!c.require(pad != to, "a pad cannot handle the exceptions that are raised within it") {
			return
		}
		if !settled {
			c.exitPad(pad, target)
			settled = pad.Op == ir.OpCatchSwitch && target == nil
		}
		from = pad.Operand(0)
	}
}

// exitPad checks that all the edges out of a pad go to one place.
func (c *checker) exitPad(pad *ir.Instr, target ir.Value) {
	if c.unwinds == nil {
		c.unwinds = map[*ir.Instr]ir.Value{}
	}
	earlier, known := c.unwinds[pad]
	if pad.Op == ir.OpCatchSwitch {
		earlier, known = unwindTarget(pad), true
	}
	if c.require(!known || earlier == target, "all edges out of '%v' must unwind to the same place", pad) {
		c.unwinds[pad] = target
	}
}

// unwindCycles finds pads that handle each other's exceptions. It follows the edges from each pad in turn: a
// walk that meets its own trail has found a cycle, and one that meets an older trail can stop.
func (c *checker) unwindCycles() {
	if len(c.unwinds) == 0 {
		return
	}
	reachedFrom := map[*ir.Instr]*ir.Block{}
	for _, start := range c.fn.Blocks {
		pad := padOf(start)
		for pad != nil && reachedFrom[pad] == nil {
			reachedFrom[pad] = start
			pad = padOf(c.unwinds[pad])
		}
		if pad != nil && reachedFrom[pad] == start {
			c.enterInstr(pad)
			c.fail("pads cannot handle each other's exceptions in a cycle")
		}
	}
}
