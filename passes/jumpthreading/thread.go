package jumpthreading

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/erase"
	"github.com/heddle-ir/heddle/passes/internal/ssa"
	"github.com/heddle-ir/heddle/passes/pass"
)

// follow gives the predecessors of a thread their own way to its target.
func (t thread) follow(c *pass.Context) {
	// An earlier thread may have made a jump of a predecessor's branch.
	all := cfgedit.Predecessors(t.block)
	preds := slices.DeleteFunc(t.preds, func(pred *ir.Block) bool { return !slices.Contains(all, pred) })
	if len(preds) == 0 || carriesOwnValue(t.block) {
		return
	}
	branch := t.block.Last()
	condition := branch.Operand(0)
	at := branch.Range.Or(cfgedit.Place(t.block))
	if len(preds) == len(all) {
		c.Remarkf(at, "%s jumps to %s: %s is known on every edge that is left", t.block, t.target, condition)
		cfgedit.JumpInstead(branch, t.target)
		erase.Unused(condition)
		return
	}
	c.Remarkf(at, "%s goes on to %s through a copy of %s: coming from there, %s is known",
		preds[0], t.target, t.block, condition)
	detour := cfgedit.Split(t.block, cfgedit.Suffixed(t.block.Name(), ".thread"), preds...)
	jump := detour.Last()
	copies := cfgedit.Copies{}
	for i := range t.block.Instrs() {
		if i.Op == ir.OpPhi {
			copies[i] = i.IncomingFrom(detour)
		} else if i != branch {
			copies.Instr(i, ir.Before(jump)).Named(cfgedit.Suffixed(i.Name(), ".thread"))
		}
	}
	cfgedit.Retarget(jump, t.block, t.target)
	cfgedit.ForgetEdge(t.block, detour)
	for phi := range t.target.Phis() {
		phi.AddOperands(copies.Of(phi.IncomingFrom(t.block)), detour)
	}
	for i := range t.block.Instrs() {
		join(i, detour, copies.Of(i))
	}
	forgetDescriptions(t.block)
	if i, isInstr := condition.(*ir.Instr); isInstr && i.Op != ir.OpPhi && i.Block() == t.block {
		erase.Unused(copies[i])
	}
}

// carriesOwnValue reports whether a phi takes a value of its own block, which earlier threads have made a header.
func carriesOwnValue(b *ir.Block) bool {
	for phi := range b.Phis() {
		for v := range phi.Incoming() {
			if i, isInstr := v.(*ir.Instr); isInstr && i.Block() == b {
				return true
			}
		}
	}
	return false
}

// join makes the uses of a value outside its block take either that or what stands for it in a detour.
func join(i *ir.Instr, detour *ir.Block, twin ir.Value) {
	var uses []*ir.Use
	var readers []*ir.Block
	for use := range i.Uses() {
		if b := cfgedit.UseBlock(use); b != i.Block() {
			uses = append(uses, use)
			readers = append(readers, b)
		}
	}
	if len(uses) == 0 {
		return
	}
	variable := ssa.Variable{Type: i.Type(), Name: i.Name(), AtEnd: map[*ir.Block]ir.Value{i.Block(): i, detour: twin}}
	values, phis := variable.AtStarts(readers...)
	for n, use := range uses {
		use.Set(values[n])
	}
	for _, phi := range phis {
		phi.Range = i.Range
		phi.Declared = i.Declared
	}
}

// forgetDescriptions takes the values of a block from the debug records after it, which a detour reaches without them.
func forgetDescriptions(b *ir.Block) {
	var described []*ir.MDValue
	for i := range b.Instrs() {
		described = append(described, i.InMetadata()...)
	}
	if len(described) == 0 {
		return
	}
	for i := range b.Instrs() {
		i.Records = cfgedit.Copies{}.Records(i.Records)
	}
	for _, md := range described {
		md.SetValue(ir.Poison(md.Value().Type()))
	}
}

// unfold makes a branch of a select whose only user is a phi, so that the next round finds an edge for each value.
// The branch after the phi depends on the same condition, so that is no more undefined than it was.
func unfold(c *pass.Context, choice *ir.Instr) {
	// A thread may have changed the select's block, or the phi's.
	from, phi := choice.Block(), ir.OnlyUser(choice)
	if from == nil || phi == nil || phi.Op != ir.OpPhi || cfgedit.JumpTarget(from) != phi.Block() {
		return
	}
	c.Remarkf(choice.Range.Or(cfgedit.Place(from)), "the select %s becomes a branch: each of its values decides the "+
		"branch of %s", choice, phi.Block())
	to := phi.Block()
	side := cfgedit.NewBlockBefore(to, "select.unfold")
	b := ir.Builder{Point: ir.AtEnd(side), Range: choice.Range}
	cfgedit.Inherit(b.Br(to), choice, "dbg")
	for other := range to.Phis() {
		if other != phi {
			other.AddOperands(other.IncomingFrom(from), side)
		}
	}
	phi.AddOperands(choice.Operand(1), side)

	jump := from.Last()
	b.Point = ir.After(jump)
	cfgedit.Inherit(b.CondBr(choice.Operand(0), side, to), choice, "dbg", "prof")
	jump.Erase()
	phi.RemoveIncoming(from)
	phi.AddOperands(choice.Operand(2), from)
	erase.Unused(choice)
}
