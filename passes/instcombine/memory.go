package instcombine

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
)

// maxScan is how far back in its block an access looks for another. What lies farther is for gvn and dse.
const maxScan = 8

// load takes the value of a store or a load of the same address just before.
func (c *combiner) load(load *ir.Instr) result {
	if !effect.IsPlain(load) {
		return result{}
	}
	i := load.Prev()
	for n := 0; i != nil && n < maxScan; n++ {
		isSame := i.Address() == load.Address() && i.AccessType() == load.Type() && effect.IsPlain(i)
		switch {
		case isSame && i.Op == ir.OpStore:
			return because(i.Operand(0), "that was just stored there")
		case isSame && i.Op == ir.OpLoad && !promisesMore(i):
			return because(i, "that was just loaded from there")
		case i.Op == ir.OpStore && effect.IsPlain(i) && c.areApart(i, load):
		case effect.Access(i)&ir.WriteAccess != 0:
			return result{}
		}
		i = i.Prev()
	}
	return result{}
}

// promisesMore reports whether metadata could make a load poison where another of the same bytes is not.
func promisesMore(load *ir.Instr) bool {
	isPromised := func(kind string) bool { return load.Metadata.Get(kind) != nil }
	return slices.ContainsFunc([]string{"range", "nonnull", "align", "nofpclass"}, isPromised)
}

// areApart reports whether two accesses are to different objects, or to different bytes of one.
func (c *combiner) areApart(a, b *ir.Instr) bool {
	x, from := pointer.Split(c.layout, a.Address())
	y, to := pointer.Split(c.layout, b.Address())
	if x != y {
		x, y = pointer.Base(x), pointer.Base(y)
		return x != y && pointer.IsIdentified(x) && pointer.IsIdentified(y)
	}
	if pointer.IsScalable(a.AccessType()) || pointer.IsScalable(b.AccessType()) || from < 0 || to < 0 {
		return false
	}
	return to-from >= int64(c.layout.StoreSize(a.AccessType())) || from-to >= int64(c.layout.StoreSize(b.AccessType()))
}

// store removes a store that changes nothing, or that the next instruction to touch memory overwrites.
func (c *combiner) store(store *ir.Instr) result {
	if !effect.IsPlain(store) {
		return result{}
	}
	if store.Operand(0) == ir.Poison(store.AccessType()) {
		return c.removed(store, "what is there already may stand for poison")
	}
	i := store.Next()
	for n := 0; n < maxScan && effect.Access(i) == ir.NoAccess && effect.GoesOn(i) && i.Next() != nil; n++ {
		i = i.Next()
	}
	isSame := i.Address() == store.Address() && i.AccessType() == store.AccessType()
	if isSame && i.Op == ir.OpStore && effect.IsPlain(i) {
		return c.removed(store, "the next store overwrites it")
	}
	return result{}
}
