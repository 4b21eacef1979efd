// Package atomics rewrites atomic instructions as simpler ones.
package atomics

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Lower is lower-atomic. Since it changes what a program means, it does not spare optnone functions.
var Lower = pass.Pass{
	Name:        "lower-atomic",
	Description: "make atomic accesses plain and remove fences, as if there were one thread",
	Level:       pass.Function,
	Run:         lower,
}

func lower(c *pass.Context) {
	for _, f := range c.Module.Funcs {
		for i := range f.Instrs() {
			at := i.Range.Or(f.Range)
			switch {
			case i.Ordering == ir.NotAtomic:
			case i.Op == ir.OpFence:
				c.Remarkf(at, "the %s fence is removed", i.Ordering)
				i.Erase()
			case i.Op == ir.OpLoad || i.Op == ir.OpStore:
				c.Remarkf(at, "the %s %s becomes a plain one", i.Ordering, i.Op)
				i.Ordering, i.SyncScope = ir.NotAtomic, ""
			default:
				c.Remarkf(at, "the %s %s becomes a load and a store, between which another thread may write", i.Ordering, i.Op)
				lowerUpdate(i)
			}
		}
	}
}

func lowerUpdate(i *ir.Instr) {
	b, next := &ir.Builder{Point: ir.Before(i), Range: i.Range}, i.Next()
	old := accessing(b.Load(i.AccessType(), i.Address()), i)
	result := old
	if i.Op == ir.OpAtomicRMW {
		accessing(b.Store(update(b, i, old), i.Address()), i)
	} else {
		isExpected := b.Cmp(ir.IntEQ, old, i.Operand(1))
		accessing(b.Store(b.Select(isExpected, i.Operand(2), old), i.Address()), i)
		result = b.InsertValue(b.InsertValue(ir.Poison(i.Type()), old, 0), isExpected, 1)
	}
	old.Records, i.Records = i.Records, nil
	locate(old, next, i)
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
