// Package droplanes makes a plain loop of a simd loop whose iterations are sure to be independent.
//
// The marks of a simd loop let check see whether its iterations, the lanes, could run side by side. They take a step
// in each, and keep the other passes from changing the loop. This pass makes the test of dependences that a vectoriser
// would. If no two lanes can touch the same bytes, check could find nothing, and the marks go.
package droplanes

import (
	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/analysis/alias"
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/induction"
	"github.com/heddle-ir/heddle/core/analysis/loops"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/blame"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is drop-lanes.
var Pass = pass.Pass{
	Name:        "drop-lanes",
	Description: "make a plain loop of a simd loop whose iterations are sure to be independent",
	Preserves:   analysis.All,
	OnLoop:      run,
}

const (
	// maxAccesses bounds those of a loop, since each is compared with all others.
	maxAccesses = 32
	// maxBlocks bounds the way from a loop to the marks before and after it.
	maxBlocks = 8
)

// A lanes is a simd loop with no other loop in it.
type lanes struct {
	*pass.Context
	loop      *loops.Loop
	induction *induction.Analysis
	alias     alias.Analysis
	// safelen is the most lanes that run side by side, or 0 if there is no limit.
	safelen int64
}

func run(c *pass.Context, loop *loops.Loop) (changed bool) {
	next := onlyMark(loop)
	if next == nil || len(loop.Children) > 0 || !loop.IsSimplified() {
		return false
	}
	f := loop.Header.Func()
	dom := c.Analyses.Dominators(f)
	begin, end := markBefore(loop.Header, dom), markAfter(loop)
	if begin == nil || end == nil {
		return false
	}
	// Without marks of its own, a loop would be checked as a part of the lanes of a simd loop around it.
	if outer := markAround(loop, c.Analyses.Loops(f)); outer != nil {
		c.Missedf(cfgedit.Place(loop.Header), outer, "the simd loop at %s keeps its lanes: it is in another",
			loop.Header)
		return false
	}
	l := lanes{Context: c, loop: loop, induction: induction.New(loop, dom), safelen: safelenOf(begin)}
	l.alias = alias.New(f).Across(func(i *ir.Instr) bool { return !loop.IsInvariant(i) })
	if !l.areIndependent() {
		return false
	}
	c.Remarkf(cfgedit.Place(loop.Header), "the simd loop at %s becomes a plain one: no lane can touch what another "+
		"writes, so check need not follow them", loop.Header)
	for _, mark := range []*ir.Instr{begin, next, end} {
		mark.Metadata.Set(cfgedit.SimdMark, nil)
	}
	return true
}

// onlyMark returns the branch at which a loop turns to its next lane, unless the loop has other marks too.
func onlyMark(loop *loops.Loop) (next *ir.Instr) {
	for _, b := range loop.Blocks {
		event := cfgedit.SimdEvent(b.Last())
		if event == "" {
			continue
		}
		if event != "next" || next != nil {
			return nil
		}
		next = b.Last()
	}
	return next
}

// markBefore returns the branch at which the simd loop of a header begins, or nil.
func markBefore(header *ir.Block, dom *cfg.DomTree) *ir.Instr {
	b := dom.Idom(header)
	for n := 0; n < maxBlocks && b != nil && !cfgedit.EndsInLandmark(b); n++ {
		b = dom.Idom(b)
	}
	if b == nil || cfgedit.SimdEvent(b.Last()) != "begin" {
		return nil
	}
	return b.Last()
}

// markAfter returns the branch at which a simd loop ends, or nil.
func markAfter(loop *loops.Loop) *ir.Instr {
	exits := loop.ExitBlocks()
	if len(exits) != 1 {
		return nil
	}
	b := exits[0]
	for n := 0; n < maxBlocks && cfgedit.JumpTarget(b) != nil; n++ {
		b = cfgedit.JumpTarget(b)
	}
	if cfgedit.SimdEvent(b.Last()) != "end" {
		return nil
	}
	return b.Last()
}

// markAround returns the branch at which a simd loop around a loop turns, or nil. That is at its latch, or just before.
func markAround(loop *loops.Loop, forest *loops.Forest) *ir.Instr {
	for outer := loop.Parent; outer != nil; outer = outer.Parent {
		b := outer.Latch
		for n := 0; n < maxBlocks && b != nil && forest.Innermost(b) == outer; n++ {
			if cfgedit.SimdEvent(b.Last()) == "next" {
				return b.Last()
			}
			b = cfgedit.OnlyPredecessor(b)
		}
	}
	return nil
}

func safelenOf(begin *ir.Instr) int64 {
	words := begin.Metadata.Get(cfgedit.SimdMark).Operands
	safelen, isGiven := ir.ValueOf(words[len(words)-1]).(ir.ConstInt)
	if !isGiven {
		return 0
	}
	return safelen.Int64()
}

func (l lanes) areIndependent() bool {
	accesses, obstacle := l.accesses()
	if obstacle != nil {
		l.Missedf(cfgedit.Place(l.loop.Header), obstacle, "the simd loop at %s keeps its lanes: what %s touches is "+
			"not followed", l.loop.Header, blame.Name(l.Context, obstacle))
		return false
	}
	for _, store := range accesses {
		for _, other := range accesses {
			if store.Op == ir.OpStore && !l.areApart(store, other) {
				l.Missedf(cfgedit.Place(l.loop.Header), store, "the simd loop at %s keeps its lanes: %s may write "+
					"what %s touches in another", l.loop.Header, blame.Name(l.Context, store),
					blame.Name(l.Context, other))
				return false
			}
		}
	}
	return true
}

// accesses returns the loads and stores of the memory that lanes share, or an instruction that touches it otherwise.
func (l lanes) accesses() (found []*ir.Instr, obstacle *ir.Instr) {
	for _, b := range l.loop.Blocks {
		for i := range b.Instrs() {
			switch {
			case effect.Access(i) == ir.NoAccess, effect.IsIntrinsic(i, "lifetime"), alias.IsHint(i):
			case i.Op != ir.OpLoad && i.Op != ir.OpStore, !effect.IsPlain(i), len(found) == maxAccesses:
				return nil, i
			case !isEachLanesOwn(i.Address()):
				found = append(found, i)
			}
		}
	}
	return found, nil
}

func isEachLanesOwn(address ir.Value) bool {
	variable := ir.MadeBy(pointer.Base(address), ir.OpAlloca)
	return variable != nil && variable.Metadata.Get("heddle.omp.lane") != nil
}

// areApart reports whether two accesses, which may be the same one, never meet in lanes that run side by side.
func (l lanes) areApart(x, y *ir.Instr) bool {
	// These hold for whole objects, and rest on no metadata: what that promises is the very thing to check.
	anywhere := func(i *ir.Instr) alias.Location { return alias.Location{Pointer: i.Address(), Size: alias.Anywhere} }
	if answer := l.alias.Alias(anywhere(x), anywhere(y)); answer.Kind == alias.No && answer.Reason != alias.Restricted {
		return true
	}
	first, isFirstWalk := l.induction.Walk(x.Address())
	second, isSecondWalk := l.induction.Walk(y.Address())
	distance, isKnown := first.DistanceTo(second)
	size := max(alias.Of(x).Size, alias.Of(y).Size)
	stride := first.Stride()
	if !isFirstWalk || !isSecondWalk || !isKnown || size <= 0 || size > stride {
		return false
	}
	distance = max(distance, -distance)
	if within := distance % stride; within != 0 {
		return size <= within && within+size <= stride // They are different parts of each element.
	}
	iterations := distance / stride
	return iterations == 0 || l.safelen > 0 && iterations >= l.safelen
}
