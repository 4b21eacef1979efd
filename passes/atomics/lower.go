// Package atomics rewrites atomic instructions as simpler ones.
package atomics

import (
	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Lower is lower-atomic. Since it changes what a program means, it does not spare optnone functions.
var Lower = pass.Pass{
	Name:        "lower-atomic",
	Description: "make atomic accesses plain and remove fences, as if there were one thread",
	Preserves:   analysis.ControlFlow,
	Required:    true,
	OnFunction:  lower,
}

func lower(c *pass.Context, f *ir.Function) (changed bool) {
	for i := range f.Instrs() {
		if i.Ordering == ir.NotAtomic {
			continue
		}
		changed = true
		at := i.Range.Or(f.Range)
		switch i.Op {
		case ir.OpFence:
			c.Remarkf(at, "the %s fence is removed", i.Ordering)
			i.Erase()
		case ir.OpLoad, ir.OpStore:
			c.Remarkf(at, "the %s %s becomes a plain one", i.Ordering, i.Op)
			i.Ordering = ir.NotAtomic
			i.SyncScope = ""
		default:
			c.Remarkf(at, "the %s %s becomes a load and a store, between which another thread may write",
				i.Ordering, i.Op)
			lowerUpdate(i)
		}
	}
	return changed
}

// lowerUpdate replaces an atomicrmw or a cmpxchg. A cmpxchg that fails stores the old value again.
func lowerUpdate(i *ir.Instr) {
	b := &ir.Builder{Point: ir.Before(i), Range: i.Range}
	old := accessing(b.Load(i.AccessType(), i.Address()), i)
	result := old
	if i.Op == ir.OpAtomicRMW {
		accessing(b.Store(update(b, i, old), i.Address()), i)
	} else {
		isExpected := b.Cmp(ir.IntEQ, old, i.Operand(1))
		stored := b.Select(isExpected, i.Operand(2), old)
		accessing(b.Store(stored, i.Address()), i)
		result = b.InsertValue(ir.Poison(i.Type()), old, 0)
		result = b.InsertValue(result, isExpected, 1)
	}
	old.Records = i.Records
	i.Records = nil
	locate(old, i, i)
	i.ReplaceWith(result.Named(i.Name()))
}

// accessing gives a new access the alignment and the volatility of the one that it stands for.
func accessing(access, original *ir.Instr) *ir.Instr {
	access.Align = original.Align
	return access.With(original.Flags & ir.Volatile)
}

// locate gives the debug location of an instruction to those from first up to end, or to the end of the block.
func locate(first, end, original *ir.Instr) {
	at := original.Metadata.Get("dbg")
	for i := first; i != end; i = i.Next() {
		i.Metadata.Set("dbg", at)
	}
}
