package atomics

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Expand is expand-atomics.
var Expand = pass.Pass{
	Name:        "expand-atomics",
	Description: "turn each atomicrmw into a loop around a cmpxchg",
	Required:    true,
	OnFunction:  expand,
}

func expand(c *pass.Context, f *ir.Function) (changed bool) {
	before := slices.Clone(f.Blocks)
	var order []*ir.Block
	for _, b := range before {
		order = append(order, expandIn(c, b)...)
	}
	f.Blocks = order
	return len(order) > len(before)
}

// expandIn returns b and the blocks that it is split into, in order. It splits
// from the end, so that no instruction moves twice.
func expandIn(c *pass.Context, b *ir.Block) (blocks []*ir.Block) {
	var updates []*ir.Instr
	for i := range b.Instrs() {
		if i.Op == ir.OpAtomicRMW {
			c.Remarkf(i.Range.Or(b.Func().Range),
				"the atomicrmw %s becomes a loop that tries again until no other thread has come between", i.RMW)
			updates = append(updates, i)
		}
	}
	for _, rmw := range slices.Backward(updates) {
		loop := b.Func().NewBlock("atomicrmw.start")
		end := b.Func().NewBlock("atomicrmw.end")
		end.TakeFrom(rmw.Next())
		retry(rmw, loop, end)
		blocks = append(blocks, end, loop)
	}
	blocks = append(blocks, b)
	slices.Reverse(blocks)
	return blocks
}

// retry replaces an atomicrmw that ends its block:
//
//	  %guess = load atomic monotonic
//	  br label %loop
//	loop:
//	  %expected = phi [ %guess, %head ], [ %found, %loop ]
//	  %new = the update of %expected
//	  %found, %success = cmpxchg %expected, %new
//	  br i1 %success, label %end, label %loop
//
// The guess is an atomic load, where LLVM has a plain one: that would be a data race.
func retry(rmw *ir.Instr, loop, end *ir.Block) {
	head := rmw.Block()
	t := rmw.Type()
	word := t // cmpxchg compares bits, and takes only integers and pointers.
	if !t.IsInt() && !t.IsPointer() {
		word = ir.IntType(int(head.Func().Module().Layout().BitSize(t)))
	}
	b := &ir.Builder{Point: ir.AtEnd(head), Range: rmw.Range}
	as := func(to *ir.Type, v ir.Value) ir.Value {
		if v.Type() == to {
			return v
		}
		return b.Cast(ir.OpBitCast, v, to)
	}
	guess := accessing(b.Load(word, rmw.Address()), rmw).Named("guess")
	guess.Ordering = ir.Monotonic
	guess.SyncScope = rmw.SyncScope
	b.Br(loop)

	b.Point = ir.AtEnd(loop)
	expected := b.Phi(word).Named("expected")
	old := as(t, expected)
	desired := as(word, update(b, rmw, old))
	attempt := b.CmpXchg(rmw.Address(), expected, desired, rmw.Ordering, readOrdering(rmw.Ordering))
	accessing(attempt, rmw).Named("attempt")
	attempt.SyncScope = rmw.SyncScope
	found := b.ExtractValue(attempt, 0).Named("found")
	success := b.ExtractValue(attempt, 1).Named("success")
	expected.AddOperands(guess, head, found, loop)
	b.CondBr(success, end, loop)

	locate(guess, nil, rmw)
	locate(expected, nil, rmw)
	rmw.ReplaceWith(old)
}

// readOrdering returns the part of an ordering that a failed attempt, which only reads, can have.
func readOrdering(o ir.Ordering) ir.Ordering {
	switch o {
	case ir.Release:
		return ir.Monotonic
	case ir.AcqRel:
		return ir.Acquire
	}
	return o
}
