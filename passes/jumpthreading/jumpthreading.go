// Package jumpthreading leads an edge past a branch whose outcome is known for those who come along it.
//
// That is common after inlining: a function returns a status from several places, and its caller tests that at once.
// Each such edge gets a copy of the block, which ends in a jump (thread.go). simplifycfg does so only for constants,
// and for blocks whose values nothing else uses.
package jumpthreading

import (
	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is jump-threading.
var Pass = pass.Pass{
	Name:        "jump-threading",
	Description: "lead an edge past a branch whose outcome is known along it",
	OnFunction:  run,
}

const (
	// maxCopied is the most instructions that are copied to spare a branch, and maxPhis the most phis of such a block.
	maxCopied, maxPhis = 6, 16
	// maxEdges is the most edges into a block that is examined.
	maxEdges = 16
	// maxThreads bounds those of one round, since each may take as long as the function is.
	maxThreads = 256
	// maxRounds is how many branches in a row an edge may be led past.
	maxRounds = 3
)

// A thread says that all who come to a block from some predecessors go on to one target.
type thread struct {
	preds         []*ir.Block
	block, target *ir.Block
}

// A threader is one round of the pass on one function.
type threader struct {
	*pass.Context
	dom     *cfg.DomTree
	threads []thread
	// selects are the entries of phis that would give threads, if they were branches.
	selects []*ir.Instr
}

func run(c *pass.Context, f *ir.Function) (changed bool) {
	for range maxRounds {
		// All are found first, since each outdates the dominators. What is known along an edge stays true.
		t := threader{Context: c, dom: c.Analyses.Dominators(f)}
		for _, b := range f.Blocks {
			if len(t.threads)+len(t.selects) < maxThreads && t.mayPass(b) {
				t.examine(b)
			}
		}
		if len(t.threads)+len(t.selects) == 0 {
			break
		}
		for _, found := range t.threads {
			found.follow(c)
		}
		for _, choice := range t.selects {
			unfold(c, choice)
		}
		cfgedit.EraseUnreachable(f)
		c.Analyses.FunctionChanged(f, analysis.None)
		changed = true
	}
	return changed
}

// mayPass reports whether a block joins some edges, ends in a choice, and is small enough to copy.
func (t *threader) mayPass(b *ir.Block) bool {
	last := b.Last()
	if !cfgedit.IsConditional(last) && last.Op != ir.OpSwitch || cfgedit.OnlyPredecessor(b) != nil {
		return false
	}
	size, phis := 0, 0
	for i := range b.Instrs() {
		if i.Op == ir.OpPhi {
			phis++
		} else if i != last {
			size++
		}
		isPinned := !cfgedit.CanCopy(i) || cfgedit.IsLandmark(i) || i.Op == ir.OpAlloca || i.Op.IsPad()
		if size > maxCopied || phis > maxPhis || isPinned {
			return false
		}
	}
	return t.dom.Reaches(b) && !t.isHeader(b) && !cfg.IsAddressTaken(b)
}

// isHeader reports whether a back edge may lead to a block. To lead an edge past or into one would tangle its loop.
func (t *threader) isHeader(b *ir.Block) bool {
	edges := 0
	for pred := range b.Predecessors() {
		edges++
		if edges > maxEdges || t.dom.Reaches(pred) && t.dom.Dominates(b, pred) {
			return true
		}
	}
	return false
}

// examine notes a thread for each target of a block that some of its predecessors are sure to go to.
func (t *threader) examine(b *ir.Block) {
	own := len(t.threads)
	for _, pred := range cfgedit.Predecessors(b) {
		if !t.dom.Reaches(pred) || cfgedit.EndsInLandmark(pred) || !cfgedit.CanSplit(b, pred) {
			continue
		}
		e := edge{from: pred, to: b, dom: t.dom}
		if target := e.target(); target == nil {
			t.noteSelect(e)
		} else if !t.isHeader(target) {
			t.add(own, thread{preds: []*ir.Block{pred}, block: b, target: target})
		}
	}
}

// add joins a thread to one with the same target among those of its block, from an index on, or else appends it.
func (t *threader) add(start int, found thread) {
	for n := start; n < len(t.threads); n++ {
		if t.threads[n].target == found.target {
			t.threads[n].preds = append(t.threads[n].preds, found.preds...)
			return
		}
	}
	t.threads = append(t.threads, found)
}

// noteSelect notes a select that ends an edge's block, if its two values would send the next block different ways.
func (t *threader) noteSelect(e edge) {
	choice := e.from.Last().Prev()
	isScalarSelect := choice != nil && choice.Op == ir.OpSelect && choice.Operand(0).Type() == ir.I1
	if !isScalarSelect || cfgedit.JumpTarget(e.from) == nil {
		return
	}
	if phi := ir.OnlyUser(choice); phi == nil || phi.Op != ir.OpPhi || phi.Block() != e.to {
		return
	}
	// A condition that is poison may be branched on early only if the block is sure to come to its own branch.
	if known.Undefined(choice.Operand(0)) != nil && mayStop(e.to) {
		return
	}
	e.choice = choice
	var targets [2]*ir.Block
	for n := range targets {
		e.chosen = choice.Operand(1 + n)
		targets[n] = e.target()
		if targets[n] == nil || t.isHeader(targets[n]) {
			return
		}
	}
	if targets[0] != targets[1] {
		t.selects = append(t.selects, choice)
	}
}

func mayStop(b *ir.Block) bool {
	for i := range b.Instrs() {
		if !effect.GoesOn(i) {
			return true
		}
	}
	return false
}

// An edge answers questions on the values of a block, for those who come from one predecessor.
type edge struct {
	from, to *ir.Block
	dom      *cfg.DomTree
	// If choice is not nil, that select is taken to give the chosen value.
	choice *ir.Instr
	chosen ir.Value
}

// target returns where the edge's block is sure to go next, or nil.
func (e edge) target() *ir.Block {
	last := e.to.Last()
	condition := last.Operand(0)
	if last.Op == ir.OpSwitch {
		if label, isConstant := e.incoming(condition).(ir.ConstInt); isConstant {
			return cfgedit.TargetFor(last, label)
		}
		return nil
	}
	if holds, isKnown := e.truth(condition); isKnown {
		return cfgedit.Target(last, holds)
	}
	return nil
}

func (e edge) truth(condition ir.Value) (holds, isKnown bool) {
	if v := e.incoming(condition); v != nil {
		return e.query().Truth(v)
	}
	cmp := ir.MadeBy(condition, ir.OpICmp)
	if cmp == nil {
		return false, false
	}
	x, y := e.incoming(cmp.Operand(0)), e.incoming(cmp.Operand(1))
	if x == nil || y == nil {
		return false, false
	}
	return e.query().Compare(cmp.Pred, x, y)
}

// incoming returns what a value of the edge's block is on the edge, or nil if the block has yet to compute it.
func (e edge) incoming(v ir.Value) ir.Value {
	i, isInstr := v.(*ir.Instr)
	switch {
	case !isInstr || i.Block() != e.to:
		return v
	case i.Op != ir.OpPhi:
		return nil
	case e.choice != nil && i.IncomingFrom(e.from) == e.choice:
		return e.chosen
	}
	return i.IncomingFrom(e.from)
}

func (e edge) query() known.Query {
	branch := e.from.Last()
	q := known.Query{At: branch, Dom: e.dom}
	if cfgedit.IsConditional(branch) && branch.Operand(1) != branch.Operand(2) {
		return q.Given(branch.Operand(0), branch.Operand(1) == e.to)
	}
	return q
}
