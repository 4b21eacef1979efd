// Package simplifycfg removes the blocks and branches that decide nothing.
//
// It sweeps over the blocks and tries rules on each, round after round until
// none applies. A change may enable the next one further down, as when a branch
// is folded, or further up, as when a block is left empty. Sweeps go both ways, so
// that a chain of either kind takes one round however long it is.
//
// No rule makes a block or copies an instruction.
package simplifycfg

import (
	"iter"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/erase"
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
	f      *ir.Function
	eraser *erase.Eraser
	// isHeader marks a block of every cycle. No edge is led past one, which
	// keeps loops in shape and makes the rules come to an end.
	isHeader []bool
	// order has the blocks in reverse postorder as they were before this sweep, and rank the place of each in it.
	order []*ir.Block
	rank  []int32
	// dom is made when a sweep first needs it. What a header dominated then it
	// still does, as no edge is led past one.
	dom *cfg.DomTree
}

// A rule reports whether it changed a block.
type rule func(*simplifier, *ir.Block) bool

var (
	downwardRules = []rule{(*simplifier).foldTerminator, (*simplifier).absorbSuccessor, (*simplifier).flattenBranch}
	upwardRules   = []rule{(*simplifier).foldTerminator, (*simplifier).absorbJump, (*simplifier).flattenBranch}
	bypassRules   = []rule{(*simplifier).bypass}
)

func run(c *pass.Context, f *ir.Function) {
	s := &simplifier{Context: c, f: f, eraser: erase.New(f)}
	for _, b := range f.Blocks {
		s.cutAfterNoReturn(b)
	}
	s.eraseUnreachable()
	s.findHeaders()
	// Bypassing comes last, as it would spoil the shapes that the other rules look for.
	for mayBypass := true; ; {
		if s.sweep(slices.All, downwardRules) {
			s.sweep(slices.Backward, upwardRules)
		} else if !mayBypass {
			return
		}
		s.sweep(slices.Backward, slices.Concat(upwardRules, bypassRules))
		mayBypass = s.sweep(slices.All, bypassRules)
	}
}

func (s *simplifier) findHeaders() {
	s.isHeader = make([]bool, s.f.NumBlockIDs())
	for _, b := range s.order {
		for next := range b.Successors() {
			if s.rank[next.ID()] <= s.rank[b.ID()] {
				s.isHeader[next.ID()] = true
			}
		}
	}
}

// A direction goes through the reverse postorder, down or up.
type direction func([]*ir.Block) iter.Seq2[int, *ir.Block]

func (s *simplifier) sweep(through direction, rules []rule) (changed bool) {
	for _, b := range through(s.order) {
		if b.Last() == nil {
			continue
		}
		if s.isCutOff(b) {
			s.discard(b)
			changed = true
			continue
		}
		changed = removeTrivialPhis(b) || changed
		for b.Last() != nil && slices.ContainsFunc(rules, func(apply rule) bool { return apply(s, b) }) {
			changed = true
		}
	}
	if changed {
		s.eraseUnreachable()
	}
	return changed
}

// isCutOff reports whether the last way into a block has gone, back edges aside.
func (s *simplifier) isCutOff(b *ir.Block) bool {
	if !s.isHeader[b.ID()] {
		return b != s.f.Entry() && !hasPredecessors(b, 1)
	}
	for pred := range b.Predecessors() {
		if s.rank[pred.ID()] < s.rank[b.ID()] {
			return false
		}
	}
	// A cycle may have a second way in, so an edge from further down need not be a back edge.
	if s.dom == nil {
		s.dom = cfg.Dominators(s.f)
	}
	for pred := range b.Predecessors() {
		if !s.dom.Dominates(b, pred) {
			return false
		}
	}
	return b != s.f.Entry()
}

// eraseUnreachable also takes the blocks that the rules have emptied, and prepares the next sweep.
func (s *simplifier) eraseUnreachable() {
	const unreached = -1
	s.dom = nil
	s.order = cfg.ReversePostorder(s.f)
	s.rank = slices.Repeat([]int32{unreached}, s.f.NumBlockIDs())
	for n, b := range s.order {
		s.rank[b.ID()] = int32(n)
	}
	if len(s.order) == len(s.f.Blocks) {
		return
	}
	isUnreached := func(b *ir.Block) bool { return s.rank[b.ID()] == unreached }
	for _, b := range s.f.Blocks {
		if isUnreached(b) && b.Last() != nil {
			s.discard(b)
		}
	}
	s.f.EraseBlocks(isUnreached)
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
		last := b.Last()
		last.Records = nil
		last.Erase()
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
func (s *simplifier) eraseIfDead(v ir.Value) {
	for pending := []ir.Value{v}; len(pending) > 0; pending = pending[1:] {
		if i, ok := pending[0].(*ir.Instr); ok && i.Block() != nil && s.eraser.IsDead(i) {
			for _, operand := range i.Operands() {
				pending = append(pending, operand)
			}
			s.eraser.Erase(i)
		}
	}
	s.eraser.Settle()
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
	if s.isHeader[next.ID()] {
		s.isHeader[b.ID()] = true
	}
	return true
}

// absorbJump absorbs only a successor that computes nothing. On the way up, any other would be moved again and again.
func (s *simplifier) absorbJump(b *ir.Block) bool {
	next := jumpTarget(b)
	if next == nil || jumpTarget(next) == nil || hasPredecessors(next, 2) {
		return false
	}
	return next.FirstNonPhi() == next.Last() && s.absorbSuccessor(b)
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
