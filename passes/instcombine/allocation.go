package instcombine

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/alias"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
)

// maxUses bounds the uses of an allocation that are looked at.
const maxUses = 64

// variable removes an alloca that is never read, or that a constant can stand for.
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
			case seen > maxUses:
				return result{}
			case i.Op == ir.OpGetElementPtr:
				pointers = append(pointers, i)
			case i.Op == ir.OpLoad && effect.IsPlain(i):
			case effect.IsIntrinsic(i, "lifetime"):
				markers = append(markers, i)
			case next == 0 && fill == nil && isBlockWrite(use):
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

// isBlockWrite reports whether a use is the destination of a memcpy, a memmove or a memset that is not volatile.
func isBlockWrite(use *ir.Use) bool {
	return effect.IsBlockAccess(use.Instr()) && !effect.IsVolatile(use.Instr()) && use.Index() == 1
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
	var nullTests []*ir.Instr
	for next := 0; next < len(doomed); next++ {
		for use := range doomed[next].Uses() {
			switch user := use.Instr(); {
			case len(doomed)+len(nullTests) > maxUses:
				return result{}
			case next == 0 && isNullTest(user):
				nullTests = append(nullTests, user)
			case c.onlyWrites(use, root):
				doomed = append(doomed, user)
			default:
				return result{}
			}
		}
	}
	if len(nullTests) > 0 && !c.isScratch(root, doomed) {
		return result{}
	}
	for _, test := range nullTests {
		c.replace(test, ir.Bool(test.Pred == ir.IntNE))
	}
	for n := len(doomed) - 1; n > 0; n-- {
		if doomed[n].Block() != nil {
			c.erase(doomed[n])
		}
	}
	return c.removed(root, "nothing ever reads that memory")
}

func isNullTest(i *ir.Instr) bool {
	return i.Op == ir.OpICmp && (i.Pred == ir.IntEQ || i.Pred == ir.IntNE) && ir.IsZero(i.Operand(1))
}

// maxScratch is the most bytes of an allocation that is taken to succeed. A program may ask for more to see it fail.
const maxScratch = 4096

// isScratch reports whether an allocation, which has some users, is a small block of the heap that is freed again.
func (c *combiner) isScratch(root *ir.Instr, users []*ir.Instr) bool {
	size, isKnown := alias.ObjectSize(c.layout, root)
	frees := func(i *ir.Instr) bool { return i.Op == ir.OpCall && c.libraryName(i) == "free" }
	return root.Op == ir.OpCall && isKnown && size <= maxScratch && slices.ContainsFunc(users, frees)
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
