// Package induction says how the integers of a loop change from one iteration to the next, and when the loop ends.
//
// This file finds the variables that go in equal steps. recurrence.go gives any value as a polynomial in the number of
// the iteration, count.go solves exit tests for that number, and trace.go finds it by running a loop of constants.
// Their answers are formulas (formula.go, spell.go). bounds.go has what holds in every iteration, and walk.go
// follows addresses.
//
// Iterations count from 0, so the number of one is how many back edges were taken before it.
// Integers of more than 64 bits are not followed.
package induction

import (
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/analysis/loops"
	"github.com/heddle-ir/heddle/core/ir"
)

// maxDepth bounds how far a value is followed back through the instructions that compute it.
const maxDepth = 8

// An Analysis answers questions on one loop. It remembers answers, so it must not outlive a change of what a value is.
type Analysis struct {
	loop *loops.Loop
	// preheader is the only block that enters the loop. It may have another successor.
	preheader, latch *ir.Block
	dom              *cfg.DomTree

	// Tests are the exits that every iteration comes to, and for which it is known in which iteration they are taken.
	Tests []Test

	recurrences map[*ir.Instr]Recurrence
	bounds      map[*ir.Instr]known.Int
}

// New analyses a loop, or returns nil if that has several ways in or several back edges.
// The tree may be nil. With it, the conditions that guard the loop are known.
func New(loop *loops.Loop, dom *cfg.DomTree) *Analysis {
	a := &Analysis{
		loop:        loop,
		preheader:   loop.OnlyEntry(),
		latch:       loop.OnlyLatch(),
		dom:         dom,
		recurrences: map[*ir.Instr]Recurrence{},
		bounds:      map[*ir.Instr]known.Int{},
	}
	if a.preheader == nil || a.latch == nil {
		return nil
	}
	a.findTests()
	return a
}

// A Variable is a phi of the header that changes by the same amount in every iteration:
//
//	%Phi = phi [%Start, %preheader], [%Next, %latch]
//	%Next = add %Phi, %Step    ; or sub
type Variable struct {
	Phi, Next   *ir.Instr
	Start, Step ir.Value
}

// Variable reports whether v is an induction variable of the loop.
func (a *Analysis) Variable(v ir.Value) (variable Variable, isVariable bool) {
	phi, _ := v.(*ir.Instr)
	if phi == nil || !a.isCarried(phi) {
		return Variable{}, false
	}
	next, _ := phi.IncomingFrom(a.latch).(*ir.Instr)
	if next == nil {
		return Variable{}, false
	}
	moved, step := a.offset(next)
	return Variable{Phi: phi, Next: next, Start: phi.IncomingFrom(a.preheader), Step: step}, moved == phi
}

// isCarried reports whether i is a phi that carries an integer from one iteration to the next.
func (a *Analysis) isCarried(i *ir.Instr) bool {
	return i.Op == ir.OpPhi && i.Block() == a.loop.Header && isFollowed(i.Type())
}

func isFollowed(t *ir.Type) bool { return t.IsInt() && known.IsTracked(t) }

// offset takes apart an instruction that adds or subtracts an invariant amount. For any other it returns nil.
func (a *Analysis) offset(i *ir.Instr) (moved, amount ir.Value) {
	switch {
	case (i.Op == ir.OpAdd || i.Op == ir.OpSub) && a.loop.IsInvariant(i.Operand(1)):
		return i.Operand(0), i.Operand(1)
	case i.Op == ir.OpAdd && a.loop.IsInvariant(i.Operand(0)):
		return i.Operand(1), i.Operand(0)
	}
	return nil, nil
}

// Direction returns whether the variable goes up, and those of nsw and nuw by which it never turns around.
// There are none unless the step is a constant other than zero.
func (v Variable) Direction() (isUp bool, noWrap ir.Flags) {
	step, isConstant := v.Step.(ir.ConstInt)
	if !isConstant || step.Int64() == 0 {
		return false, 0
	}
	noWrap = v.Next.Flags & (ir.NoSignedWrap | ir.NoUnsignedWrap)
	if step.Int64() < 0 {
		noWrap &^= ir.NoUnsignedWrap // As unsigned, the step is a large one the other way.
	}
	if step.Uint64() == 1<<(step.Type().Bits()-1) {
		noWrap = 0 // The least number is its own negative.
	}
	return (step.Int64() > 0) == (v.Next.Op == ir.OpAdd), noWrap
}

// atEntry asks about values as they are when the loop is entered.
func (a *Analysis) atEntry() known.Query { return a.atEdgeFrom(a.preheader) }

// atBackEdge asks about values as they are when the loop is about to repeat.
func (a *Analysis) atBackEdge() known.Query { return a.atEdgeFrom(a.latch) }

// atEdgeFrom asks about values as they are when a block goes to the header.
func (a *Analysis) atEdgeFrom(b *ir.Block) known.Query {
	branch := b.Last()
	q := known.Query{At: branch, Dom: a.dom}
	if isConditional(branch) {
		return q.Given(branch.Operand(0), branch.Operand(1) == a.loop.Header)
	}
	return q
}

func isConditional(i *ir.Instr) bool { return i.Op == ir.OpBr && i.NumOperands() == 3 }

// noWrapFor returns the flag that keeps a value in the order which a predicate tests, or both for an equality.
func noWrapFor(pred ir.Predicate) ir.Flags {
	switch {
	case pred >= ir.IntSGT:
		return ir.NoSignedWrap
	case pred >= ir.IntUGT:
		return ir.NoUnsignedWrap
	}
	return ir.NoSignedWrap | ir.NoUnsignedWrap
}

// isBelow reports whether a predicate is one of "less", with or without "or equal".
func isBelow(pred ir.Predicate) bool {
	return pred == ir.IntULT || pred == ir.IntULE || pred == ir.IntSLT || pred == ir.IntSLE
}
