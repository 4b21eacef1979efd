package inline

import (
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/fold"
)

// A preview is a callee as it would be for one call: with the constants that follow from the arguments, and without
// the blocks that those rule out. Making one changes no code.
type preview struct {
	call   *ir.Instr
	callee *ir.Function
	// blocks are those that are kept, each before its successors but for loops.
	blocks    []*ir.Block
	constants map[ir.Value]ir.Constant
	// kept has the same blocks, each with the one target that is left of its branch, or nil if all its edges stay.
	kept map[*ir.Block]*ir.Block
	// cost is that of what is kept, less that of the call. threshold is the most that is worth it.
	cost, threshold int
	// hasChoice says that a block is kept with several ways to go on.
	hasChoice     bool
	foldsBranches bool
}

// previewOf returns the callee of a call. It gives up half way once that costs more than a threshold allows.
//
// One sweep in reverse postorder decides which blocks are kept. In a loop with two ways in, it may pass over a block
// that a later one leads to. A second sweep then folds no branch, and so keeps them all.
func previewOf(call *ir.Instr, threshold int) *preview {
	p := &preview{call: call, threshold: threshold, foldsBranches: true}
	p.scan()
	if p.cost <= p.limit() && p.missesBlock() {
		p = &preview{call: call, threshold: threshold}
		p.scan()
	}
	return p
}

// scan looks at each block that an earlier one still leads to.
func (p *preview) scan() {
	p.callee = p.call.CalledFunc()
	p.cost = -saving(p.call)
	p.kept = map[*ir.Block]*ir.Block{}
	p.constants = map[ir.Value]ir.Constant{}
	for n, param := range p.callee.Params {
		if c, isConstant := p.call.Arg(n).(ir.Constant); isConstant && !effect.ArgIs(p.call, n, ir.AttrByVal) {
			p.constants[param] = c
		}
	}
	order := cfg.ReversePostorder(p.callee)
	isLater := make([]bool, p.callee.NumBlockIDs()) // by block: the scan has yet to finish with it
	for _, b := range order {
		isLater[b.ID()] = true
	}
	for _, b := range order {
		if p.cost <= p.limit() && p.isReached(b) {
			p.add(b, isLater)
		}
		isLater[b.ID()] = false
	}
}

func (p *preview) isReached(b *ir.Block) bool {
	for pred := range b.Predecessors() {
		if p.keepsEdge(pred, b) {
			return true
		}
	}
	return b == p.callee.Entry()
}

// missesBlock reports whether a block was passed over that a kept one leads to.
func (p *preview) missesBlock() bool {
	for _, b := range p.callee.Blocks {
		if _, isKept := p.kept[b]; !isKept && p.isReached(b) {
			return true
		}
	}
	return false
}

// keepsEdge reports whether the edge between two blocks is left, as far as the first has been looked at.
func (p *preview) keepsEdge(from, to *ir.Block) bool {
	way, isKept := p.kept[from]
	return isKept && (way == nil || way == to)
}

// add keeps a block, and folds or counts each of its instructions.
func (p *preview) add(b *ir.Block, isLater []bool) {
	p.blocks = append(p.blocks, b)
	for i := range b.Instrs() {
		var c ir.Constant
		if i.Op == ir.OpPhi {
			c = p.commonConstant(i, isLater)
		} else {
			c = p.fold(i)
		}
		if c != nil {
			p.constants[i] = c
		} else if p.foldedTarget(i) == nil {
			p.cost += p.costOf(i)
		}
	}
	p.kept[b] = p.foldedTarget(b.Terminator())
	if p.kept[b] == nil && b.Terminator().NumOperands() > 1 {
		p.hasChoice = true
	}
}

// constant returns what a value of the callee is for this call, or nil.
func (p *preview) constant(v ir.Value) ir.Constant {
	if c, isConstant := v.(ir.Constant); isConstant {
		return c
	}
	return p.constants[v]
}

// commonConstant returns the constant that a phi takes on all the edges that are kept, or nil. An edge from a later
// block may yet be kept, so it counts too.
func (p *preview) commonConstant(phi *ir.Instr, isLater []bool) (common ir.Constant) {
	for value, from := range phi.Incoming() {
		if !isLater[from.ID()] && !p.keepsEdge(from, phi.Block()) {
			continue
		}
		c := p.constant(value)
		if c == nil || common != nil && !ir.Identical(c, common) {
			return nil
		}
		common = c
	}
	return common
}

// fold returns the constant that an instruction gives for this call, or nil. A load folds if it reads a constant.
func (p *preview) fold(i *ir.Instr) ir.Constant {
	isPure := i.Op == ir.OpLoad || effect.Access(i) == ir.NoAccess && effect.GoesOn(i)
	if !isPure || i.NumOperands() == 0 || i.Type() == ir.Void || i.Op == ir.OpAlloca || i == i.Block().Last() {
		return nil
	}
	operands := make([]ir.Constant, i.NumOperands())
	for n, operand := range i.Operands() {
		operands[n] = p.constant(operand)
	}
	return fold.Instr(p.callee, i, operands)
}

// foldedTarget returns where a branch or a switch on a constant goes. It is nil for any other instruction.
func (p *preview) foldedTarget(i *ir.Instr) *ir.Block {
	if !p.foldsBranches || i.Op != ir.OpSwitch && !cfgedit.IsConditional(i) {
		return nil
	}
	number, isNumber := p.constant(i.Operand(0)).(ir.ConstInt)
	if !isNumber {
		return nil
	}
	return cfgedit.TargetFor(i, number)
}

// isStatic reports whether an alloca runs once for each call, with a size that is known.
func (p *preview) isStatic(alloca *ir.Instr) bool {
	_, isNumber := p.constant(alloca.Operand(0)).(ir.ConstInt)
	return isNumber && alloca.Block() == p.callee.Entry()
}
