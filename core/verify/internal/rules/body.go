package rules

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/ir"
)

// body is what the checker knows of the function that it is in.
type body struct {
	fn *ir.Function
	// tree is made when it is first needed.
	tree *cfg.DomTree
	// passed says, by ID, which instructions lie before the current one.
	passed []bool
	// edges is scratch space, by block ID.
	edges []incomingEdge
	// preds are those of the block whose phis are being checked.
	preds []*ir.Block
	// exceptionType is that of the function's landing pads and resumes.
	exceptionType *ir.Type
	// unwinds has, for each pad that is left by unwinding, the block that it unwinds to, or nil for the caller.
	unwinds     map[*ir.Instr]ir.Value
	convergence convergence
	// escapes says that llvm.localescape has been called.
	escapes bool
}

// An incomingEdge matches the edges from one block against a phi's entries for it. It is zero between phis.
type incomingEdge struct {
	// count is the number of edges that no entry has matched yet.
	count int
	// value is that of the entries so far.
	value ir.Value
}

// cleared returns a table of zeros, in the memory of an old one if that is large enough.
func cleared[T any](table []T, size int) []T {
	table = slices.Grow(table[:0], size)[:size]
	clear(table)
	return table
}

// definition checks the body of a function in two sweeps, types and then the rest. If a type is wrong, the
// rules that rely on types are left out.
func (c *checker) definition(f *ir.Function) {
	c.body = body{fn: f, passed: cleared(c.passed, f.NumValueIDs()), edges: cleared(c.edges, f.NumBlockIDs())}
	wellTyped := c.findsNothing(func() {
		for i := range f.Instrs() {
			c.enterInstr(i)
			c.instrTypes(i)
		}
	})
	for pred := range f.Entry().Predecessors() {
		c.enterInstr(pred.Last())
		c.fail("nothing may branch to the entry block; start the function with a block that branches to '%v'",
			f.Entry())
	}
	c.enterDebugFunction(f)
	for i := range f.Instrs() {
		c.enterInstr(i)
		if i.Op == ir.OpPhi {
			c.phi(i)
		}
		c.operandsAreDefined(i)
		if wellTyped {
			c.instrRules(i)
		}
		c.passed[i.ID()] = true
	}
	c.unwindCycles()
}

// instrRules holds the rules for an instruction whose types are right.
func (c *checker) instrRules(i *ir.Instr) {
	switch {
	case i.Call != nil:
		c.call(i)
	case i.Op.IsPad():
		c.pad(i)
	case oneOf(i.Op, ir.OpResume, ir.OpCatchRet, ir.OpCleanupRet):
		c.leavePad(i)
	case i.Flags.Has(ir.SwiftError):
		c.swiftErrorUses(i)
	}
	for _, attachment := range i.Metadata {
		c.attachment(i, attachment)
	}
	for _, record := range i.Records {
		c.record(i, record)
	}
}

// dominators is not asked of a function whose values are all used in their own block or made in the entry, which
// saves most small functions the tree.
func (c *checker) dominators() *cfg.DomTree {
	if c.tree == nil {
		c.tree = cfg.Dominators(c.fn)
	}
	return c.tree
}

// operandsAreDefined holds the rule of SSA form: a definition dominates its uses.
func (c *checker) operandsAreDefined(i *ir.Instr) {
	for n := range i.NumOperands() {
		switch v := i.Operand(n).(type) {
		case *ir.Instr:
			if !c.dominatesUse(v, i, n) {
				c.notDominated(v, i, n)
			}
		case *ir.InlineAsm:
			c.require(n == 0 && i.Call != nil, "inline assembly can only be called")
		case ir.MetadataArg:
			if c.family(i) != "" {
				c.localMetadata(v.Metadata)
			}
		}
	}
}

// dominatesUse reports whether def has run whenever operand n of user is read. All holds in unreachable code. So it
// does where a block is not one, which the second layer has reported.
func (c *checker) dominatesUse(def, user *ir.Instr, n int) bool {
	from, at := def.Block(), user.Block()
	if user.Op == ir.OpPhi {
		// A phi reads its value at the end of the block that it comes from, which is the next operand.
		at, _ = user.Operand(n | 1).(*ir.Block) // n+1, unless an instruction stands where a block should
		if at == nil {
			return true
		}
	}
	switch {
	case def.Op == ir.OpInvoke:
		// The result exists only on the edge to the normal destination.
		normal, _ := def.Operand(def.NumOperands() - 2).(*ir.Block)
		if normal == nil {
			return true
		}
		isReadOnEdge := user.Op == ir.OpPhi && at == from && user.Block() == normal
		return isReadOnEdge || c.dominators().EdgeDominates(from, normal, at)
	case from == at:
		return user.Op == ir.OpPhi || c.passed[def.ID()] || !c.dominators().Reaches(at)
	}
	return from == c.fn.Entry() || c.dominators().Dominates(from, at)
}

// notDominated words the failure of [checker.dominatesUse] by its likely cause.
func (c *checker) notDominated(def, user *ir.Instr, n int) {
	switch {
	case user.Op == ir.OpPhi:
		c.fail("'%v' is not defined on every path through '%v'", def, user.Operand(n|1))
	case def == user:
		c.fail("'%v' uses its own result, which only a phi may do", def)
		return
	case def.Block() == user.Block():
		c.fail("'%v' is used before it is defined", def)
	default:
		c.fail("'%v' is not defined on every path to this use; merge the paths' values with a phi", def)
	}
	c.note(def.Range, "it is defined here")
}

// phi checks that there is one entry for each edge into the block. It counts the edges from each block, and
// then counts them down by the entries, which takes linear time.
func (c *checker) phi(i *ir.Instr) {
	b := i.Block()
	followsPhi := i.Prev() != nil && i.Prev().Op == ir.OpPhi
	c.require(i.Prev() == nil || followsPhi, "a phi must come before the other instructions of its block")
	if !followsPhi {
		c.preds = slices.AppendSeq(c.preds[:0], b.Predecessors())
	}
	for _, pred := range c.preds {
		if pred.Func() == c.fn { // The ID of another function's block is no index here.
			c.edges[pred.ID()].count++
		}
	}
	for v, pred := range i.Incoming() {
		if pred == nil {
			continue
		}
		edge := &c.edges[pred.ID()]
		switch {
		case edge.count == 0 && edge.value == nil:
			c.fail("'%v' does not branch to '%v', so this phi cannot have a value for it", pred, b)
		case edge.count == 0:
			c.fail("this phi has more entries for '%v' than there are edges from it", pred)
		default:
			c.require(edge.value == nil || ir.Identical(edge.value, v), "this phi has different values for '%v'", pred)
			edge.count--
			edge.value = v
		}
	}
	for _, pred := range c.preds {
		if pred.Func() == c.fn {
			c.require(c.edges[pred.ID()].count == 0, "this phi lacks a value for an edge from '%v'", pred)
			c.edges[pred.ID()] = incomingEdge{}
		}
	}
}
