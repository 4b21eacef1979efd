// Package globalopt simplifies the internal variables of a module, all of whose uses it can see. One that never
// changes becomes a constant, and one that is never read goes with its stores.
package globalopt

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is globalopt.
var Pass = pass.Pass{
	Name:        "globalopt",
	Description: "make an internal variable constant if it never changes, and remove it if it is never read",
	Preserves:   analysis.ControlFlow,
	OnModule:    run,
}

func run(c *pass.Context) (changed bool) {
	for _, v := range c.Module.Vars {
		if v.Linkage.IsLocal() && !v.ExternallyInitialized && v.Section == "" {
			changed = simplify(c, v) || changed
		}
	}
	c.Module.Erase(func(g ir.Global) bool {
		isUnused := g.Sym().Linkage.IsLocal() && !g.HasUses() && g.Sym().Comdat == nil
		if isUnused {
			c.Remarkf(g.Sym().Range, "%s is removed: it is internal, and nothing uses it", g)
			changed = true
		}
		return isUnused
	})
	return changed
}

func simplify(c *pass.Context, v *ir.Variable) (changed bool) {
	uses := usesOf(v)
	isRealWrite := func(write *ir.Instr) bool {
		return write.Op != ir.OpStore || write.Address() != ir.Value(v) || !ir.Identical(write.Operand(0), v.Init())
	}
	firstChange := slices.IndexFunc(uses.writes, isRealWrite)
	switch {
	case uses.escapes && !v.IsConstant:
		c.Missedf(v.Range, uses.escape, "%s stays as it is: %s", v, uses.whyEscapes())
		return false
	case len(uses.reads) == 0 && len(uses.writes) > 0 && !holdsPointer(v.ValueType):
		c.Remarkf(v.Range, "the stores to %s are removed: it is internal, and never read", v)
	case firstChange >= 0:
		c.Missedf(v.Range, uses.writes[firstChange], "%s is not constant: it is written", v)
		return false
	case !v.IsConstant:
		c.Remarkf(v.Range, "%s becomes constant: it is internal, and never changes", v)
		v.IsConstant = true
	default:
		return foldLoads(c, uses.reads)
	}
	for _, write := range uses.writes {
		write.Erase()
	}
	foldLoads(c, uses.reads)
	return true
}

func foldLoads(c *pass.Context, reads []*ir.Instr) (changed bool) {
	for _, load := range reads {
		if load.Op != ir.OpLoad || load.Func().Attrs.Fn.Has(ir.AttrOptNone) {
			continue
		}
		if value := fold.Load(c.Module.Layout(), load.Type(), load.Address()); value != nil {
			c.Remarkf(load.Range.Or(load.Func().Range), "'%s' is %s: it reads a constant", c.Quote(load), value)
			load.ReplaceWith(value)
			changed = true
		}
	}
	return changed
}

// holdsPointer reports whether a value of a type may keep memory reachable, which a search for leaks looks at.
func holdsPointer(t *ir.Type) bool {
	switch t.Kind() {
	case ir.ArrayKind, ir.VectorKind:
		return holdsPointer(t.Elem())
	case ir.StructKind:
		return slices.ContainsFunc(t.Fields(), holdsPointer)
	}
	return t.IsPointer()
}

// uses are all that is done with a variable.
type uses struct {
	reads, writes []*ir.Instr
	// escapes says that anything else is. escape is then the instruction, unless it is a constant that has the address.
	escapes bool
	escape  *ir.Instr
	// isSpecial says that this instruction does not give the address away, but is a volatile or an atomic access.
	isSpecial bool
}

func (u *uses) whyEscapes() string {
	switch {
	case u.isSpecial:
		return "an access of it is volatile or atomic"
	case u.escape != nil && effect.IsIntrinsic(u.escape, "threadlocal.address"):
		return "each thread has its own"
	}
	return "its address goes where it cannot be followed"
}

func usesOf(v *ir.Variable) (found uses) {
	addresses := []ir.Value{v}
	for len(addresses) > 0 {
		address := addresses[0]
		addresses = addresses[1:]
		for use := range address.Uses() {
			if isOffset(use) {
				addresses = append(addresses, use.User().(ir.Value))
			} else {
				found.add(use)
			}
		}
	}
	return found
}

func isOffset(use *ir.Use) bool {
	if expr, isExpr := use.User().(*ir.ConstExpr); isExpr {
		return expr.Op == ir.OpGetElementPtr
	}
	return use.Instr() != nil && use.Instr().Op == ir.OpGetElementPtr
}

func (u *uses) add(use *ir.Use) {
	const destination = 1 // It is the same operand of a store, a memcpy and a memset.
	i := use.Instr()
	isPlain := i != nil && !effect.IsVolatile(i) && i.Ordering == ir.NotAtomic
	switch {
	case isPlain && (i.Op == ir.OpStore || effect.IsBlockAccess(i)) && use.Index() == destination:
		u.writes = append(u.writes, i)
	case isPlain && (i.Op == ir.OpLoad || effect.IsBlockAccess(i)):
		u.reads = append(u.reads, i)
	default:
		u.escapes = true
		u.escape = i
		u.isSpecial = i != nil && !isPlain && (i.Address() == use.Value() || effect.IsBlockAccess(i))
	}
}
