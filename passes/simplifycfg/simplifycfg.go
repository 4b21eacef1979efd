// Package simplifycfg removes the blocks and branches that decide nothing.
//
// It sweeps over the blocks and tries rules on each, round after round until
// none applies. A change may enable the next one further down, as when a branch
// is folded, or further up, as when a block is left empty. Sweeps go both ways, so
// that a chain of either kind takes one round however long it is.
//
// Each file has one family of rules:
//
//	fold.go       a terminator that can go only one way becomes a jump
//	merge.go      blocks are joined, and so are returns and equal phis
//	bypass.go     edges go past blocks that compute nothing
//	thread.go     and past small ones, which are copied, if the way on is known
//	flatten.go    a small if becomes a select
//	combine.go    two branches with a target in common become one
//	common.go     what all arms begin or end with is done once
//	choice.go     branches on one value, one after the other, become a switch
//	chain.go      and so does one branch on several comparisons of it
//	switch.go     a switch loses cases, or becomes a branch
//	table.go      a switch that only picks values becomes a select or a table
//	undefined.go  paths that end in undefined behaviour are cut
//	invoke.go     an invoke that needs no handler becomes a call
//
// What they leave unreachable is erased between sweeps (erase.go). edit.go has the questions and edits that they
// share, and profile.go the weights of branches.
package simplifycfg

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/erase"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is simplifycfg.
var Pass = pass.Pass{
	Name:        "simplifycfg",
	Description: "merge blocks, fold and combine branches, simplify switches and remove unreachable code",
	Options: []string{
		"keep-loops", "speculate-blocks", "simplify-cond-branch", "hoist-common-insts", "sink-common-insts",
		"switch-range-to-icmp", "switch-to-lookup", "forward-switch-cond",
		"bonus-inst-threshold=", "phi-node-folding-threshold=",
	},
	OnFunction: run,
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

// maxRounds bounds the time for a function in which each change enables just one more, in the other direction.
const maxRounds = 32

// downwardRules returns the rules that the options allow, in the order in which they are tried on a block.
func downwardRules(c *pass.Context) (rules []rule) {
	reshapes := c.Switch("simplify-cond-branch", true)
	for _, row := range []struct {
		apply rule
		isOn  bool
	}{
		{(*simplifier).foldTerminator, true},
		{(*simplifier).absorbSuccessor, true},
		{(*simplifier).avoidUnreachable, true},
		{(*simplifier).pruneSwitch, true},
		{(*simplifier).switchToBranch, true},
		{(*simplifier).rangeToBranch, c.Has("switch-range-to-icmp")},
		{(*simplifier).switchToSelect, true},
		{(*simplifier).forwardSwitchValue, c.Has("forward-switch-cond")},
		{(*simplifier).switchToTable, c.Has("switch-to-lookup")},
		{(*simplifier).foldImplied, reshapes},
		{(*simplifier).joinChoices, reshapes},
		{(*simplifier).chainToSwitch, reshapes},
		{(*simplifier).hoistCommon, reshapes},
		{(*simplifier).sinkCommon, c.Has("sink-common-insts")},
		{(*simplifier).flattenBranch, true},
		{(*simplifier).combineBranches, reshapes},
		{(*simplifier).combineNested, reshapes},
		{(*simplifier).thread, reshapes},
	} {
		if row.isOn {
			rules = append(rules, row.apply)
		}
	}
	return rules
}

func run(c *pass.Context, f *ir.Function) (changed bool) {
	s := &simplifier{Context: c, f: f, eraser: erase.New(f)}
	for _, b := range f.Blocks {
		if s.cutUndefined(b) {
			s.changed = true
		}
	}
	s.eraseUnreachable()
	s.findHeaders()
	s.mergeExits(ir.OpRet)
	s.mergeExits(ir.OpResume)
	downward := pass.State(c, downwardRules)
	upward := []rule{(*simplifier).foldPlainTerminator, (*simplifier).absorbJump, (*simplifier).flattenBranch}
	bypass := []rule{(*simplifier).bypass}
	upwardAndBypass := slices.Concat(upward, bypass)
	// Bypassing comes last, as it would spoil the shapes that the other rules look for. The rounds
	// end when one has found nothing.
	for range maxRounds {
		found := s.sweep(down, downward)
		if found {
			s.sweep(up, upward)
		}
		bypassedUpward := s.sweep(up, upwardAndBypass)
		bypassedDownward := s.sweep(down, bypass)
		cut := s.sweep(down, []rule{(*simplifier).cutUndefined, (*simplifier).cutUndefinedEdges})
		if !found && !bypassedUpward && !bypassedDownward && !cut {
			break
		}
	}
	return s.changed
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
type direction bool

const (
	down direction = false
	up   direction = true
)

// sweep applies rules to each block until none fits. A block that a rule has emptied stays in place until the end.
func (s *simplifier) sweep(through direction, rules []rule) (changed bool) {
	for n, b := range s.order {
		if through == up {
			b = s.order[len(s.order)-1-n]
		}
		if b.Last() == nil {
			continue
		}
		if s.isCutOff(b) {
			s.discard(b)
			changed = true
			continue
		}
		if removeTrivialPhis(b) {
			s.Madef(s.placeOf(b), "the phis of %s that have one value, or no use, are removed", b)
			changed = true
		}
		if s.mergeEqualPhis(b) {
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
