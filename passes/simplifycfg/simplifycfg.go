// Package simplifycfg removes the blocks and branches that decide nothing.
//
// It sweeps over the blocks and tries rules on each, round after round until
// none applies. A change may enable the next one further down, as when a branch
// is folded, or further up, as when a block is left empty. Sweeps go both ways, so
// that a chain of either kind takes one round however long it is.
//
// The rules fold terminators (fold.go), merge blocks (merge.go), turn small ifs into selects
// (flatten.go), and lead edges past blocks that compute nothing (bypass.go). None makes a block
// or copies an instruction. What they leave unreachable is erased between sweeps (erase.go).
package simplifycfg

import (
	"iter"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/erase"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is simplifycfg.
var Pass = pass.Pass{
	Name:        "simplifycfg",
	Description: "merge blocks, bypass empty ones, fold branches and remove unreachable code",
	OnFunction:  run,
}

// A simplifier is the pass at work on one function.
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
	// changed says whether anything has changed since the pass began.
	changed bool
}

// A rule reports whether it changed a block.
type rule func(*simplifier, *ir.Block) bool

var (
	downwardRules = []rule{(*simplifier).foldTerminator, (*simplifier).absorbSuccessor, (*simplifier).flattenBranch}
	upwardRules   = []rule{(*simplifier).foldTerminator, (*simplifier).absorbJump, (*simplifier).flattenBranch}
	bypassRules   = []rule{(*simplifier).bypass}
)

func run(c *pass.Context, f *ir.Function) (changed bool) {
	s := &simplifier{Context: c, f: f, eraser: erase.New(f)}
	for _, b := range f.Blocks {
		s.cutAfterNoReturn(b)
	}
	s.eraseUnreachable()
	s.findHeaders()
	// Bypassing comes last, as it would spoil the shapes that the other rules look for. The rounds
	// end when a bypassing sweep and the downward one after it have both found nothing.
	mayBypass := true
	for {
		changedDownward := s.sweep(slices.All, downwardRules)
		if !changedDownward && !mayBypass {
			return s.changed
		}
		if changedDownward {
			s.sweep(slices.Backward, upwardRules)
		}
		s.sweep(slices.Backward, slices.Concat(upwardRules, bypassRules))
		mayBypass = s.sweep(slices.All, bypassRules)
	}
}

// findHeaders marks the target of each edge that goes back in the reverse postorder, as one in every cycle does.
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

// sweep applies rules to each block until none fits. A block that a rule has emptied stays in place until the end.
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
		if removeTrivialPhis(b) {
			changed = true
		}
		for b.Last() != nil && s.applyFirst(rules, b) {
			changed = true
		}
	}
	if changed {
		s.changed = true
		s.eraseUnreachable()
	}
	return changed
}

// applyFirst tries rules in turn, and reports whether one changed b.
func (s *simplifier) applyFirst(rules []rule, b *ir.Block) bool {
	for _, apply := range rules {
		if apply(s, b) {
			return true
		}
	}
	return false
}

// jumpTarget returns where a block goes by an unconditional branch that may be removed, or nil.
func jumpTarget(b *ir.Block) *ir.Block {
	if jump := b.Last(); jump != nil && jump.Op == ir.OpBr && jump.NumOperands() == 1 && !isLandmark(jump) {
		return jump.Operand(0).(*ir.Block)
	}
	return nil
}

// placeOf returns where a remark on a block goes.
func (s *simplifier) placeOf(b *ir.Block) diag.Range {
	return b.Range.Or(b.First().Range).Or(s.f.Range)
}

// isLandmark reports whether a branch tells the simulator something, such as that a simd lane ends. No rule merges
// such a branch away or leads an edge past it.
func isLandmark(branch *ir.Instr) bool {
	isForSimulator := func(a ir.Attachment) bool { return strings.HasPrefix(a.Kind, "heddle.omp.") }
	return slices.ContainsFunc(branch.Metadata, isForSimulator)
}

func isConditional(i *ir.Instr) bool { return i != nil && i.Op == ir.OpBr && i.NumOperands() == 3 }

func hasPredecessor(b *ir.Block) bool { return hasEdgesIn(b, 1) }

// hasSeveralPredecessors counts edges, so a block that leads to b in two ways counts twice.
func hasSeveralPredecessors(b *ir.Block) bool { return hasEdgesIn(b, 2) }

// hasEdgesIn reports whether at least so many edges lead to a block, without counting them all.
func hasEdgesIn(b *ir.Block, count int) bool {
	seen := 0
	for range b.Predecessors() {
		seen++
		if seen == count {
			return true
		}
	}
	return false
}
