package sccp

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/pass"
)

// A rewriter applies what the solver has found to one function.
type rewriter struct {
	*pass.Context
	*solver
	f       *ir.Function
	own     *function
	changed bool
	// masks are the instructions that have lost their uses. They stay while guards may speak of them.
	masks []*ir.Instr
}

// rewrite leaves alone a function that nothing calls. Branches go first, while their conditions have their cells.
func (s *solver) rewrite(c *pass.Context, f *ir.Function) (changed bool) {
	r := &rewriter{Context: c, solver: s, f: f, own: s.functions[f]}
	if !r.own.isLive[f.Entry().ID()] {
		return false
	}
	live := slices.DeleteFunc(slices.Clone(f.Blocks), func(b *ir.Block) bool { return !r.own.isLive[b.ID()] })
	dropsEdges := len(live) < len(f.Blocks)
	for _, b := range live {
		for i := range b.Instrs() {
			r.sharpen(i)
		}
	}
	for _, b := range live {
		dropsEdges = r.dropEdges(b.Terminator()) || dropsEdges
	}
	for _, mask := range r.masks {
		mask.Erase()
	}
	r.replaceConstants(live)
	if dropsEdges {
		r.dropBlocks(live)
	}
	return r.changed || dropsEdges
}

func (r *rewriter) replaceConstants(live []*ir.Block) {
	for _, p := range r.f.Params {
		if value := r.cellOf(p).value; value != nil && p.HasUses() {
			r.Remarkf(p.Range.Or(r.f.Range), "%s is always %s: no call passes anything else", p, value)
			ir.ReplaceAllUses(p, value)
			if p.Type().Scalar().IsPointer() {
				allowGlobalAccess(r.f)
			}
			r.changed = true
		}
	}
	for _, b := range live {
		for i := range b.Instrs() {
			if i.ID() < len(r.own.cells) { // Otherwise it is a new jump.
				r.replaceConstant(i)
			}
		}
	}
}

func (r *rewriter) replaceConstant(i *ir.Instr) {
	value := r.cellOf(i).value
	isTailCall := i.Call != nil && i.Call.Tail == ir.MustTail // Its result must be returned as it is.
	if value == nil || isTailCall || !i.HasUses() && !effect.IsDead(i) {
		return
	}
	r.Remarkf(i.Range.Or(r.f.Range), "'%s' is always %s, on every path that can be taken", r.Quote(i), value)
	ir.ReplaceAllUses(i, value)
	if effect.IsDead(i) {
		i.Erase()
	}
	r.changed = true
}

// sharpen uses the ranges of an instruction's operands, to make it unsigned, to drop it or to give it flags.
func (r *rewriter) sharpen(i *ir.Instr) {
	isArithmetic := i.Op.IsBinary() || i.Op.IsCast()
	if !isArithmetic || r.cellOf(i).value != nil || !known.IsTracked(i.Operand(0).Type()) {
		return
	}
	at := i.Range.Or(r.f.Range)
	x, y := r.facts(i, i.Operand(0)), r.facts(i, i.Operand(i.NumOperands()-1))
	unsigned := known.UnsignedForm(i.Op)
	if unsigned != 0 && x.IsNonNegative() && (y.IsNonNegative() || i.Op == ir.OpAShr) {
		r.Remarkf(at, "'%s' becomes %s: %s is never negative", r.Quote(i), unsigned, i.Operand(0))
		i.Op = unsigned
		if unsigned.IsCast() {
			i.Flags |= ir.NonNegative
		}
		r.changed = true
	}
	if i.Op == ir.OpAnd && (x.Zeros|y.Ones) == x.Mask() && r.cellOf(i.Operand(0)).level >= ranged {
		r.Remarkf(at, "'%s' is %s: that never has a bit which the mask would clear", r.Quote(i), i.Operand(0))
		ir.ReplaceAllUses(i, i.Operand(0))
		r.masks = append(r.masks, i)
		r.changed = true
		return
	}
	if !slices.Contains([]ir.Opcode{ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl}, i.Op) {
		return
	}
	if gained := known.NoWrap(i.Op, x, y) &^ i.Flags; gained != 0 {
		r.Remarkf(at, "'%s' gets %s: its operands are too small to wrap", r.Quote(i), gained)
		i.Flags |= gained
		r.changed = true
	}
}

// dropEdges takes from a terminator the edges that are never taken, and reports whether it had any.
func (r *rewriter) dropEdges(last *ir.Instr) (changed bool) {
	b := last.Block()
	var taken []*ir.Block
	isWhole := true
	for next := range last.Successors() {
		switch {
		case !r.own.edges[edge{b, next}]:
			isWhole = false
		case len(taken) == 0 || len(taken) == 1 && taken[0] != next:
			taken = append(taken, next) // Two are enough to know that it stays a choice.
		}
	}
	at := last.Range.Or(r.f.Range)
	switch {
	case isWhole:
		return false
	case len(taken) == 0:
		r.Remarkf(at, "the %s in %s becomes unreachable: its condition never has a value", last.Op, b)
		cfgedit.CutAt(last)
	case len(taken) == 1:
		r.Remarkf(at, "the %s in %s always goes to %s: %s allows nothing else", last.Op, b, taken[0], last.Operand(0))
		cfgedit.JumpInstead(last, taken[0])
	default:
		r.Remarkf(at, "the switch in %s loses the cases that %s never takes", b, last.Operand(0))
		r.dropCases(last)
	}
	return true
}

func (r *rewriter) dropCases(choice *ir.Instr) {
	b := choice.Block()
	for n := choice.NumOperands() - 1; n >= 1; n -= 2 {
		target := choice.Operand(n).(*ir.Block)
		if r.own.edges[edge{b, target}] {
			continue
		}
		cfgedit.ForgetEdge(target, b)
		if n > 1 {
			choice.RemoveOperands(n-1, n+1)
			continue
		}
		never := cfgedit.NewBlockBefore(target, "default.unreachable")
		ir.NewBuilder(ir.AtEnd(never)).Unreachable().Range = choice.Range
		choice.SetOperand(n, never)
	}
	choice.Metadata.Set("prof", nil)
}

// dropBlocks erases those that never run, and then the phis that are left with one value.
func (r *rewriter) dropBlocks(live []*ir.Block) {
	for _, b := range r.f.Blocks {
		if b.ID() < len(r.own.isLive) && !r.own.isLive[b.ID()] {
			r.Remarkf(cfgedit.Place(b), "%s is removed: no path that can be taken leads to it", b)
		}
	}
	cfgedit.EraseUnreachable(r.f)
	for _, b := range live {
		if b.Func() != nil && cfgedit.OnlyPredecessor(b) != nil {
			cfgedit.ErasePhisOfOneEdge(b)
		}
	}
}
