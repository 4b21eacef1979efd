package simplifycfg

import (
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
)

// adopt makes room for a block that a rule has made, and that stands in the order where another does.
// It is visited from the next sweep on.
func (s *simplifier) adopt(b, like *ir.Block) *ir.Block {
	for len(s.rank) <= b.ID() {
		s.rank = append(s.rank, s.rank[like.ID()])
	}
	s.isHeader = append(s.isHeader, make([]bool, len(s.rank)-len(s.isHeader))...)
	s.dom = nil
	return b
}

// builderAt makes instructions that stand for a terminator, just before it.
func builderAt(terminator *ir.Instr) *ir.Builder {
	return &ir.Builder{Point: ir.Before(terminator), Range: terminator.Range}
}

// at returns where a remark on an instruction goes.
func (s *simplifier) at(i *ir.Instr) diag.Range { return i.Range.Or(s.f.Range) }

// placeOf returns where a remark on a block goes.
func (s *simplifier) placeOf(b *ir.Block) diag.Range {
	return b.Range.Or(b.First().Range).Or(s.f.Range)
}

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

// mayPass reports whether edges may be led past a block. That keeps the shape of loops, and the simulator's marks.
func (s *simplifier) mayPass(b *ir.Block) bool {
	return !s.isHeader[b.ID()] && !cfgedit.EndsInLandmark(b) && !b.FirstNonPhi().Op.IsPad()
}

// isSelfContained reports whether a block is small, may be copied, and gives values only to the phis after it.
func isSelfContained(b *ir.Block, limit int) bool {
	size := 0
	for i := range b.Instrs() {
		if i.Op != ir.OpPhi && i != b.Last() {
			size++
		}
		if size > limit || !cfgedit.CanCopy(i) || i.Op == ir.OpAlloca {
			return false
		}
		for use := range i.Uses() {
			if cfgedit.UseBlock(use) != b {
				return false
			}
		}
	}
	return true
}

// replaceTerminator puts a new terminator, which stands just before the old, in its
// place. A phi that does not know the block yet is given what handed returns for it.
func (s *simplifier) replaceTerminator(old, made *ir.Instr, handed func(phi *ir.Instr) ir.Value) {
	b := old.Block()
	for next := range made.Successors() {
		for phi := range next.Phis() {
			v := phi.IncomingFrom(b)
			if v == nil {
				v = handed(phi)
			}
			phi.AddOperands(v, b)
		}
	}
	cfgedit.Inherit(made, old, "dbg", "annotation")
	if made.Metadata.Get("llvm.loop") == nil {
		cfgedit.Inherit(made, old, "llvm.loop")
	}
	made.Records = old.Records
	old.Records = nil
	condition := old.Operand(0)
	for next := range old.Successors() {
		cfgedit.ForgetEdge(next, b)
	}
	old.Erase()
	s.eraseIfDead(condition)
}
