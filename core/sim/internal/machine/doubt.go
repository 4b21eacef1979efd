package machine

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// An optimiser may hoist a load out of its condition. So a racy or uninitialised
// load in optimised code is only a doubt, until its value reaches a branch, an
// address, a store or a call. Meanwhile the thread goes a step at a time.

const (
	// maxTries is how often a pair of sites is doubted before it is left alone.
	maxTries = 64
	// doubtSteps is how long a value is followed.
	doubtSteps = 4096
)

// A doubt follows the value of one load.
type doubt struct {
	pair    sitePair
	confirm func()
	// tainted are the registers, of the frame at a depth, that depend on the value.
	tainted []bytecode.Reg
	depth   int
	steps   int
}

// suspect calls confirm if and when the present instruction proves to matter.
func (t *Thread) suspect(pair sitePair, confirm func()) {
	m := t.machine
	if !source.MayBeHoisted(t.Caller()) {
		m.setTries(pair, maxTries)
		confirm()
		return
	}
	m.setTries(pair, m.tries[pair]+1)
	loaded := []bytecode.Reg{m.program.Code[t.site()].A}
	t.doubts = append(t.doubts, &doubt{pair: pair, confirm: confirm, tainted: loaded, depth: len(t.frames)})
}

// followDoubts is called before each instruction while there are doubts.
func (t *Thread) followDoubts() {
	m, top := t.machine, t.top()
	t.doubts = slices.DeleteFunc(t.doubts, func(d *doubt) bool {
		if d.depth == len(t.frames) && d.follow(m.program, top.pc, t.registers[top.base:]) {
			m.setTries(d.pair, maxTries)
			d.confirm()
			return true
		}
		d.steps++
		return len(d.tainted) == 0 || d.depth > len(t.frames) || d.steps > doubtSteps
	})
}

func (d *doubt) any(registers ...bytecode.Reg) bool {
	return slices.ContainsFunc(registers, func(r bytecode.Reg) bool { return slices.Contains(d.tainted, r) })
}

// follow passes the taint through an instruction, and reports whether that uses it.
func (d *doubt) follow(program *bytecode.Program, site uint32, r []uint64) (used bool) {
	in, flow := &program.Code[site], program.Flow(site)
	if d.any(flow.Uses...) {
		return true
	}
	tainted := d.any(flow.Sources...)
	switch {
	case in.Op == bytecode.Select && r[in.Imm] != 0:
		tainted = d.any(bytecode.Reg(in.Imm), in.B)
	case in.Op == bytecode.Select:
		tainted = d.any(bytecode.Reg(in.Imm), in.C)
	case in.Op == bytecode.And || in.Op == bytecode.Or && in.Imm == 1:
		// One operand may settle the result by itself.
		settles := func(operand bytecode.Reg) bool {
			return !d.any(operand) && (r[operand] == 0) == (in.Op == bytecode.And)
		}
		tainted = tainted && !settles(in.B) && !settles(in.C)
	}
	for result := in.A; result < in.A+uint32(flow.Results); result++ {
		if d.tainted = slices.DeleteFunc(d.tainted, func(r bytecode.Reg) bool { return r == result }); tainted {
			d.tainted = append(d.tainted, result)
		}
	}
	return false
}
