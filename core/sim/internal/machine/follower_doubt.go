package machine

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// An optimiser may hoist a load out of its condition. So the fault of such a load, be it a
// race or a lack of value, is only a doubt until the value reaches a branch, an address,
// a store or a call. Unlike a flaw, a doubt is about a finding that has been worded already,
// and several may be about one register.

// doubtSteps is how long a value is followed.
const doubtSteps = 4096

// A doubt follows the value of one load.
type doubt struct {
	suspicion
	confirm func()
	// tainted are the registers, of the frame at a depth, that depend on the value.
	tainted []bytecode.Reg
	depth   int
	steps   int
}

// suspect calls confirm if and when the present instruction proves to matter.
func (f *follower) suspect(s suspicion, confirm func()) {
	said := &f.machine.said
	if !source.MayBeHoisted(f.Caller()) {
		said.settle(s)
		confirm()
		return
	}
	said.countDoubt(s)
	loaded := []bytecode.Reg{f.instruction().A}
	f.doubts = append(f.doubts, &doubt{suspicion: s, confirm: confirm, tainted: loaded, depth: len(f.frames)})
}

// followDoubts is called before each instruction while there are doubts.
func (f *follower) followDoubts() {
	in := f.instruction()
	flow := f.machine.program.Flow(f.site())
	var open []*doubt
	for _, d := range f.doubts {
		isOnTop := d.depth == len(f.frames)
		if isOnTop && d.taints(flow.Uses...) {
			f.machine.said.settle(d.suspicion)
			d.confirm()
			continue
		}
		if isOnTop {
			d.spread(in, flow, f.window())
		}
		d.steps++
		if len(d.tainted) > 0 && d.depth <= len(f.frames) && d.steps <= doubtSteps {
			open = append(open, d)
		}
	}
	f.doubts = open
}

// taints reports whether any of some registers depends on the value.
func (d *doubt) taints(registers ...bytecode.Reg) bool {
	return slices.ContainsFunc(registers, func(r bytecode.Reg) bool { return slices.Contains(d.tainted, r) })
}

// spread passes the taint through an instruction.
func (d *doubt) spread(in *bytecode.Instr, flow bytecode.Flow, r []uint64) {
	isTainted := d.taintsResult(in, flow, r)
	for result := in.A; result < in.A+uint32(flow.Results); result++ {
		d.tainted = slices.DeleteFunc(d.tainted, func(old bytecode.Reg) bool { return old == result })
		if isTainted {
			d.tainted = append(d.tainted, result)
		}
	}
}

// taintsResult reports whether an instruction's result depends on the value, given what its operands hold now. An
// optimiser turns "a && b" into an and or a select, whose b must not count when a has decided.
func (d *doubt) taintsResult(in *bytecode.Instr, flow bytecode.Flow, r []uint64) bool {
	// The immediate is the mask of the type, so 1 means i1.
	isLogicalOr := in.Op == bytecode.Or && in.Imm == 1
	switch {
	case in.Op == bytecode.Select && r[in.Imm] != 0:
		return d.taints(bytecode.Reg(in.Imm), in.B)
	case in.Op == bytecode.Select:
		return d.taints(bytecode.Reg(in.Imm), in.C)
	case in.Op == bytecode.And || isLogicalOr:
		// One operand may settle the result by itself: zero an and, and true an or.
		settles := func(operand bytecode.Reg) bool {
			return !d.taints(operand) && (r[operand] != 0) == isLogicalOr
		}
		return d.taints(flow.Sources...) && !settles(in.B) && !settles(in.C)
	}
	return d.taints(flow.Sources...)
}
