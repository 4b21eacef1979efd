// Package sroa is scalar replacement of aggregates: it cuts a local struct or array into the pieces that are accessed
// apart, and turns those into SSA values.
//
//	%pair = alloca {i32, float}      becomes      %pair.sroa.0 = alloca i32
//	                                              %pair.sroa.1 = alloca float
//
// Each alloca goes through these steps:
//
//	aggregate.go  a load or a store of a whole struct becomes one for each member
//	slice.go      a survey finds the slice of bytes that each access touches
//	choice.go     an access through a phi or a select of addresses becomes one for each address
//	piece.go      the bytes are cut into pieces, wherever no slice objects
//	types.go      each piece gets a type
//	rewrite.go    each piece gets an alloca, which the accesses then use (access.go, copy.go)
//
// Then mem2reg promotes the pieces, and debug records follow as fragments (debug.go). A variable that must stay in
// memory because a callee reads it may still have its loads replaced (shadow.go).
package sroa

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/alias"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/blame"
	"github.com/heddle-ir/heddle/passes/mem2reg"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is sroa.
var Pass = pass.Pass{
	Name:        "sroa",
	Description: "cut local structs and arrays into scalars, and turn those into SSA values",
	Options:     []string{"preserve-cfg", "modify-cfg"},
	OnFunction:  run,
}

const (
	// maxRounds bounds how often promotion may free the addresses of further variables.
	maxRounds = 8
	// maxCuts bounds how often a piece is cut again, as copies to and from it turn into loads and stores.
	maxCuts = 8
	// maxBranches bounds the blocks that are split, each of which takes as long as the function is.
	maxBranches = 64
)

// A replacement is the pass at work on one function.
type replacement struct {
	*pass.Context
	f      *ir.Function
	layout *ir.Layout
	// pending are the allocas to look at, and isPending the same as a set.
	pending   []*ir.Instr
	isPending map[*ir.Instr]bool
	// cuts counts how often an alloca, and those that it is a piece of, have been rewritten.
	cuts      map[*ir.Instr]int
	fragments fragments
	// branches counts the selects that have become branches.
	branches int
	changed  bool
}

func run(c *pass.Context, f *ir.Function) bool {
	r := replacement{
		Context: c, f: f, layout: c.Module.Layout(), isPending: map[*ir.Instr]bool{}, cuts: map[*ir.Instr]int{},
	}
	// Scalars go first, since clang keeps every pointer to a struct in one.
	r.changed = mem2reg.PromoteIf(c, f, func(alloca *ir.Instr) bool { return !alloca.ElemType.IsAggregate() })
	for range maxRounds {
		for i := range f.Entry().Instrs() {
			r.queue(i)
		}
		for len(r.pending) > 0 {
			alloca := r.pending[len(r.pending)-1]
			r.pending = r.pending[:len(r.pending)-1]
			delete(r.isPending, alloca)
			r.split(alloca)
		}
		r.fragments.describe(f)
		if !mem2reg.Promote(c, f) {
			break
		}
		r.changed = true
	}
	if c.Wants(pass.Missed) {
		r.explainRest()
	}
	return r.changed
}

// queue makes the pass look at a value again, if it is an alloca of the entry block.
func (r *replacement) queue(v ir.Value) {
	i, isInstr := v.(*ir.Instr)
	if isInstr && i.Op == ir.OpAlloca && i.Block() == r.f.Entry() && !r.isPending[i] && r.cuts[i] < maxCuts {
		r.isPending[i] = true
		r.pending = append(r.pending, i)
	}
}

// sizeOf returns the size of an alloca that may be cut, or 0.
func (r *replacement) sizeOf(alloca *ir.Instr) int64 {
	size, isKnown := alias.ObjectSize(r.layout, alloca)
	count, _ := alloca.Operand(0).(ir.ConstInt)
	if !isKnown || count.Uint64() != 1 || alloca.Flags != 0 {
		return 0
	}
	return size
}

// split cuts one alloca, if it can.
func (r *replacement) split(alloca *ir.Instr) {
	size := r.sizeOf(alloca)
	if size == 0 {
		return
	}
	r.unfoldAggregates(alloca)
	s := r.survey(alloca, size)
	for n := 0; n < maxCuts && s.obstacle == nil && s.reader == nil; n++ {
		changed := r.unfoldChoices(s)
		if !changed {
			break
		}
		s = r.survey(alloca, size)
	}
	switch {
	case s.obstacle != nil || s.tangle != nil: // It stays as it is.
	case s.reader != nil:
		r.shadow(s)
	default:
		r.rewrite(s, r.cut(s))
	}
}

// explainRest says why each alloca that is left stays in memory.
func (r *replacement) explainRest() {
	for i := range r.f.Instrs() {
		if i.Op != ir.OpAlloca {
			continue
		}
		culprit, why := r.whyInMemory(i)
		r.Missedf(i.Range.Or(r.f.Range), culprit, "%s stays in memory: %s", i, why)
	}
}

// whyInMemory asks again what split has asked, and returns the first answer that kept an alloca from a register.
func (r *replacement) whyInMemory(alloca *ir.Instr) (culprit *ir.Instr, why string) {
	switch {
	case alloca.Block() != r.f.Entry():
		return nil, "it is not in the entry block"
	case r.sizeOf(alloca) == 0:
		return nil, "it is not one value of a fixed size"
	}
	s := r.survey(alloca, r.sizeOf(alloca))
	switch {
	case s.obstacle != nil:
		return s.obstacle, blame.Name(r.Context, s.obstacle) + " " + s.why
	case s.reader != nil:
		return s.reader, blame.Name(r.Context, s.reader) + " reads it through its address"
	case len(s.choices) > 0:
		return s.choices[0], blame.Name(r.Context, s.choices[0]) + " picks between its address and another"
	}
	for _, use := range s.slices {
		if effect.IsVolatile(use.user) {
			return use.user, blame.Name(r.Context, use.user) + " is volatile"
		}
	}
	if n := slices.IndexFunc(s.slices, slice.copiesOut); n >= 0 && slices.ContainsFunc(s.slices, slice.copiesIn) {
		copier := s.slices[n].user
		return copier, blame.Name(r.Context, copier) + " passes on bytes that were copied in, and may be of any type"
	}
	return nil, "no one register can serve all of its accesses, which overlap or copy it whole"
}
