package simplifycfg

import (
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/ir"
)

// absorbSuccessor merges into b the block that it jumps to, if nothing else leads there.
func (s *simplifier) absorbSuccessor(b *ir.Block) bool {
	next := jumpTarget(b)
	if next == nil || next == b || hasSeveralPredecessors(next) || cfg.IsAddressTaken(next) {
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
	if next == nil || jumpTarget(next) == nil || hasSeveralPredecessors(next) {
		return false
	}
	return next.FirstNonPhi() == next.Last() && s.absorbSuccessor(b)
}
