package machine

import (
	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
)

// In memory, poison is one more cause for bits to lack a value. So copies
// take it along, a store cures it, and a load of it leaves the fast paths.

// storeWithPoison takes the step of a store or a Fill, and leaves the poison of its value in the bytes.
func (t *Thread) storeWithPoison(in *bytecode.Instr) {
	r := t.registers[t.top().base:]
	value, address, size := in.B, r[in.A], r[in.C]
	if in.Op == bytecode.Fill {
		t.refusePoison(in.A, in.C)
	} else {
		t.refusePoison(in.B, in.C)
		value, address, size = in.A, in.Address(r), uint64(in.Size)
	}
	o, _ := t.poisonIn(value)
	t.step(1)
	t.poisonBytes(address, size, o)
}

// poisonBytes makes a range poison, unless the origin is the zero one. Undef is stored as the zero that it stands for.
func (t *Thread) poisonBytes(address, size uint64, o origin) {
	if o.cause == eval.Defined || o.cause == eval.Undef || size == 0 {
		return
	}
	cause := t.machine.causes.number(report.Cause{Site: o.site, Poison: o.cause})
	t.markGaps(address, []race.Gap{{Size: size, Lack: race.Lack{Bits: race.Unwritten.Bits, Cause: cause}}})
}

// atomicWithPoison takes the step that announces an atomic access. What that will store may be poison.
func (t *Thread) atomicWithPoison(in *bytecode.Instr, flow bytecode.Flow) {
	switch t.Caller().Op {
	case ir.OpLoad:
		t.refusePoison(in.B)
	case ir.OpStore, ir.OpAtomicRMW:
		t.refusePoison(in.B)
		t.atomicPoison, _ = t.poisonIn(in.C)
	case ir.OpCmpXchg:
		t.refusePoison(in.B, bytecode.Reg(in.Imm))
		t.atomicPoison, _ = t.poisonIn(in.C)
	}
	t.spreadPoison(in, flow)
	t.step(1)
}

// finishAtomicPoison follows an atomic access, which may or may not have written.
func (t *Thread) finishAtomicPoison(wrote bool) {
	if wrote {
		t.poisonBytes(t.atomic.Address, uint64(t.atomic.Size), t.atomicPoison)
	}
	t.atomicPoison = origin{}
}

// loadedPoison is for the read of a scalar, some of whose bytes are poison. Then so is all of it.
func (t *Thread) loadedPoison(cause report.Cause) {
	o, reader := origin{site: cause.Site, cause: cause.Poison}, t.Caller()
	if t.top().function < 0 || reader.Op == ir.OpCmpXchg || reader.Metadata.Get("noundef") != nil {
		t.usePoison(o)
	}
	if reader.Op == ir.OpAtomicRMW && reader.RMW != ir.RMWXchg {
		t.atomicPoison = o
	}
	t.taint(t.machine.program.Code[t.site()].A, o)
}

// refusePoisonIn ends the execution if a library is about to depend on poison.
func (t *Thread) refusePoisonIn(gaps []race.Gap) {
	for _, gap := range gaps {
		if cause := t.machine.causes.at(gap.Cause); cause.Poison != eval.Defined {
			t.usePoison(origin{site: cause.Site, cause: cause.Poison})
		}
	}
}
