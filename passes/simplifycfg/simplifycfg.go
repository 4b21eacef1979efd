// Package simplifycfg removes the blocks and branches that decide nothing.
//
// It visits the blocks in reverse postorder and tries each rule on each, round
// after round until none applies. No rule makes a block or copies an instruction.
package simplifycfg

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfg"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/effect"
	"github.com/heddle-ir/heddle/passes/internal/simplify"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is simplifycfg.
var Pass = pass.Pass{
	Name:        "simplifycfg",
	Description: "merge blocks, bypass empty ones, fold branches and remove unreachable code",
	Level:       pass.Function,
	Run:         pass.Optimizing(run),
}

type simplifier struct {
	*pass.Context
	f *ir.Function
	// isHeader marks a block of every cycle. No edge is led past one, which
	// keeps loops in shape and makes the rules come to an end.
	isHeader []bool
}

// A rule reports whether it changed a block.
type rule func(*simplifier, *ir.Block) bool

// forwardRules look ahead from a block, and backwardRules at the edges into it.
var (
	forwardRules  = []rule{(*simplifier).foldTerminator, (*simplifier).absorbSuccessor, (*simplifier).flattenBranch}
	backwardRules = []rule{(*simplifier).bypass}
)

func run(c *pass.Context, f *ir.Function) {
	s := &simplifier{Context: c, f: f, isHeader: findHeaders(f)}
	for _, b := range f.Blocks {
		s.cutAfterNoReturn(b)
	}
	// Bypassing comes last, as it would spoil the shapes that the other rules look for.
	for s.sweep(forwardRules) || s.sweep(backwardRules) {
	}
}

func findHeaders(f *ir.Function) []bool {
	isHeader, passed := make([]bool, f.NumBlockIDs()), make([]bool, f.NumBlockIDs())
	for _, b := range cfg.ReversePostorder(f) {
		passed[b.ID()] = true
		for next := range b.Successors() {
			isHeader[next.ID()] = isHeader[next.ID()] || passed[next.ID()]
		}
	}
	return isHeader
}

func (s *simplifier) sweep(rules []rule) (changed bool) {
	s.eraseUnreachable()
	for _, b := range cfg.ReversePostorder(s.f) {
		if b.Last() == nil {
			continue
		}
		if b != s.f.Entry() && !hasPredecessors(b, 1) {
			s.discard(b)
			changed = true
			continue
		}
		changed = removeTrivialPhis(b) || changed
		for slices.ContainsFunc(rules, func(apply rule) bool { return apply(s, b) }) {
			changed = true
		}
	}
	return changed
}

// eraseUnreachable also takes the blocks that the rules have emptied.
func (s *simplifier) eraseUnreachable() {
	reachable := cfg.Reachable(s.f)
	for _, b := range s.f.Blocks {
		if !reachable[b.ID()] && b.Last() != nil {
			s.discard(b)
		}
	}
	s.f.EraseBlocks(func(b *ir.Block) bool { return !reachable[b.ID()] })
}

func (s *simplifier) discard(b *ir.Block) {
	s.Remarkf(s.placeOf(b), "%s is removed: it cannot be reached", b)
	eraseFrom(b.First())
}

// eraseFrom erases an instruction and the rest of its block, with the edges that leave it.
func eraseFrom(first *ir.Instr) {
	b := first.Block()
	for next := range b.Successors() {
		forget(next, b)
	}
	for end := first.Prev(); b.Last() != end; {
		b.Last().Erase()
	}
}

// forget takes one edge out of the phis of a block.
func forget(b, pred *ir.Block) {
	for phi := range b.Phis() {
		phi.RemoveIncoming(pred)
	}
}

func removeTrivialPhis(b *ir.Block) (changed bool) {
	for phi := range b.Phis() {
		if v := simplify.Phi(phi, nil); v != nil {
			phi.ReplaceWith(v)
			changed = true
		} else if !phi.HasUses() {
			phi.Erase()
			changed = true
		}
	}
	return changed
}

// eraseIfDead erases a condition that has lost its use, and what only it needed.
func eraseIfDead(v ir.Value) {
	for pending := []ir.Value{v}; len(pending) > 0; pending = pending[1:] {
		if i, ok := pending[0].(*ir.Instr); ok && i.Block() != nil && effect.IsDead(i) {
			for _, operand := range i.Operands() {
				pending = append(pending, operand)
			}
			i.Erase()
		}
	}
}

func (s *simplifier) absorbSuccessor(b *ir.Block) bool {
	next := jumpTarget(b)
	if next == nil || next == b || hasPredecessors(next, 2) || isAddressTaken(next) {
		return false
	}
	s.Remarkf(s.placeOf(next), "%s is merged into %s: that is the only way to it", next, b)
	removeTrivialPhis(next)
	first, jump := next.First(), b.Last()
	first.Records = append(jump.Records, first.Records...)
	jump.Erase()
	b.TakeFrom(first)
	s.isHeader[b.ID()] = s.isHeader[b.ID()] || s.isHeader[next.ID()]
	return true
}

// jumpTarget returns where a block goes by an unconditional branch that may be removed, or nil.
func jumpTarget(b *ir.Block) *ir.Block {
	if jump := b.Last(); jump != nil && jump.Op == ir.OpBr && jump.NumOperands() == 1 && !isLandmark(jump) {
		return jump.Operand(0).(*ir.Block)
	}
	return nil
}

func (s *simplifier) placeOf(b *ir.Block) diag.Range {
	return b.Range.Or(b.First().Range).Or(s.f.Range)
}

// isLandmark reports whether a branch tells the simulator something, such as that a simd lane ends.
func isLandmark(branch *ir.Instr) bool {
	return slices.ContainsFunc(branch.Metadata, func(a ir.Attachment) bool { return strings.HasPrefix(a.Kind, "heddle.omp.") })
}

func isConditional(i *ir.Instr) bool { return i != nil && i.Op == ir.OpBr && i.NumOperands() == 3 }

// hasPredecessors reports whether at least so many edges lead to a block.
func hasPredecessors(b *ir.Block, count int) bool {
	for range b.Predecessors() {
		if count--; count == 0 {
			return true
		}
	}
	return false
}

func isAddressTaken(b *ir.Block) bool {
	for use := range b.Uses() {
		if use.Instr() == nil {
			return true
		}
	}
	return false
}
