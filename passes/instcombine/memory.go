package instcombine

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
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
		case effect.Access(i)&ir.WriteAccess != 0 && (i.Op != ir.OpStore || !effect.IsPlain(i) || !c.areApart(i, load)):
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

// removed erases the instruction in hand.
func (c *combiner) removed(i *ir.Instr, reason string) result {
	c.erase(i)
	return because(i, reason)
}

// maxWrites bounds the uses of an allocation that are looked at.
const maxWrites = 64

func (c *combiner) variable(local *ir.Instr) result {
	if r := c.allocation(local); r.Value != nil {
		return r
	}
	return c.copiedConstant(local)
}

// copiedConstant lets a constant stand for a local variable that is filled from it and then only read, as a table with
// an initialiser often is.
func (c *combiner) copiedConstant(local *ir.Instr) result {
	var fill *ir.Instr
	var markers []*ir.Instr
	pointers := []*ir.Instr{local}
	seen := 0
	for next := 0; next < len(pointers); next++ {
		for use := range pointers[next].Uses() {
			seen++
			switch i := use.Instr(); {
			case seen > maxWrites:
				return result{}
			case i.Op == ir.OpGetElementPtr:
				pointers = append(pointers, i)
			case i.Op == ir.OpLoad && effect.IsPlain(i):
			case effect.IsIntrinsic(i, "lifetime"):
				markers = append(markers, i)
			case next == 0 && fill == nil && effect.IsBlockAccess(i) && !effect.IsVolatile(i) && use.Index() == 1:
				fill = i
			default:
				return result{}
			}
		}
	}
	if fill == nil || !c.mayStandFor(fill.Arg(1), local) {
		return result{}
	}
	constant := fill.Arg(1)
	for _, i := range append(markers, fill) {
		c.erase(i)
	}
	return because(constant, "the variable is a copy of that constant, and is only read")
}

// mayStandFor reports whether v is a constant variable with the size and at least the alignment of a local one.
func (c *combiner) mayStandFor(v ir.Value, local *ir.Instr) bool {
	global, isVariable := v.(*ir.Variable)
	count, isNumber := known.Number(local.Operand(0))
	if !isVariable || !isNumber || count != 1 || pointer.IsScalable(local.ElemType) || v.Type() != local.Type() {
		return false
	}
	content, _ := fold.Content(c.layout, global)
	return content != nil && c.layout.Size(content.Type()) == c.layout.Size(local.ElemType) &&
		known.Alignment(c.layout, global) >= local.Align
}

// allocation removes a variable or a block of the heap that is only ever written.
func (c *combiner) allocation(root *ir.Instr) result {
	doomed := []*ir.Instr{root}
	for next := 0; next < len(doomed); next++ {
		for use := range doomed[next].Uses() {
			if len(doomed) > maxWrites || !c.onlyWrites(use, root) {
				return result{}
			}
			doomed = append(doomed, use.Instr())
		}
	}
	for n := len(doomed) - 1; n > 0; n-- {
		if doomed[n].Block() != nil {
			c.erase(doomed[n])
		}
	}
	return c.removed(root, "nothing ever reads that memory")
}

// onlyWrites reports whether a use of a pointer into an allocation neither reads it nor lets anything else do so.
func (c *combiner) onlyWrites(use *ir.Use, root *ir.Instr) bool {
	switch i := use.Instr(); {
	case i.Op == ir.OpGetElementPtr:
		return true
	case i.Op == ir.OpStore:
		return use.Index() == 1 && effect.IsPlain(i)
	case i.Op != ir.OpCall || use.Index() != 1:
		return false
	case effect.IsBlockAccess(i):
		return !effect.IsVolatile(i)
	default:
		return effect.IsIntrinsic(i, "lifetime") || root.Op == ir.OpCall && c.libraryName(i) == "free"
	}
}
