package machine

import (
	"math"
	"math/bits"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
)

// execute performs the instruction at which interpret has stopped.
func (t *Thread) execute() {
	top := t.top()
	in, r := &t.machine.program.Code[top.pc], t.registers[top.base:top.end]
	if transfer := transfers[in.Op]; transfer != nil {
		transfer(t, in, r)
		return
	}
	effects[in.Op](t, in, r)
	top.pc++
}

type handlers [bytecode.Fail + 1]func(t *Thread, in *bytecode.Instr, r []uint64)

// transfers are the instructions that choose what runs next.
var transfers = handlers{
	bytecode.Call: func(t *Thread, in *bytecode.Instr, r []uint64) {
		site := &t.machine.program.Calls[in.B]
		t.enter(int(in.C), t.gather(site.Args, r, 0), site)
	},
	bytecode.CallAddress: func(t *Thread, in *bytecode.Instr, r []uint64) {
		site := &t.machine.program.Calls[in.B]
		t.call(r[in.C], t.gather(site.Args, r, 0), site)
	},
	bytecode.Return: func(t *Thread, in *bytecode.Instr, r []uint64) { t.leave(r[in.B:][:max(in.Imm, 1)]) },
	bytecode.Switch: func(t *Thread, in *bytecode.Instr, r []uint64) {
		table := &t.machine.program.Switches[in.C]
		index, found := slices.BinarySearch(table.Values, r[in.B])
		if !found {
			index = len(table.Values)
		}
		t.top().pc = table.Targets[index]
	},
	bytecode.IfEqual: branchOnUnlike, bytecode.IfNotEqual: branchOnUnlike,
	bytecode.IfLess: branchOnUnlike, bytecode.IfLessEqual: branchOnUnlike,
	bytecode.Atomic: (*Thread).atomicInstruction,
	bytecode.Fail: func(t *Thread, in *bytecode.Instr, _ []uint64) {
		failure := t.machine.program.Failures[in.B]
		if failure.Kind == "" {
			t.Unsupported(failure.Message)
		}
		t.Fail(failure.Kind, failure.Message)
	},
}

// effects are the instructions after which the next one runs.
var effects = handlers{
	bytecode.Add: reckon, bytecode.Sub: reckon, bytecode.Mul: reckon, bytecode.Or: reckon,
	bytecode.Shl: reckon, bytecode.LShr: reckon, bytecode.AShr: reckon,
	bytecode.UDiv: reckon, bytecode.URem: reckon, bytecode.SDiv: reckon, bytecode.SRem: reckon,
	bytecode.Equal: compareUnlike, bytecode.NotEqual: compareUnlike,
	bytecode.Less: compareUnlike, bytecode.LessEqual: compareUnlike,
	bytecode.Guard: failGuard, bytecode.Truncate64: truncate, bytecode.Within: checkWithin,
	bytecode.Subscript: badSubscript,
	bytecode.Load8:     load, bytecode.Load4: load, bytecode.Load: load,
	bytecode.Store8: store, bytecode.Store4: store, bytecode.Store: store,
	bytecode.Close: closeLocal, bytecode.Reopen: reopenLocal, bytecode.Renew: renewLocal,
	bytecode.Compute: compute, bytecode.Lanes: markLanes,
	bytecode.Written: readUnwritten,
	bytecode.ExtractLane: func(_ *Thread, in *bytecode.Instr, r []uint64) {
		copy(r[in.A:][:in.Size], r[in.B:][r[in.C]%in.Imm*uint64(in.Size):])
	},
	bytecode.InsertLane: func(_ *Thread, in *bytecode.Instr, r []uint64) {
		copy(r[in.A:][r[in.C]%in.Imm*uint64(in.Size):], r[in.B:][:in.Size])
	},
	bytecode.Alloca: func(t *Thread, in *bytecode.Instr, r []uint64) {
		overflow, size := bits.Mul64(r[in.B], in.Imm)
		if overflow != 0 {
			size = math.MaxUint64
		}
		r[in.A] = t.alloca(size, false)
	},
	bytecode.StackSave: func(t *Thread, in *bytecode.Instr, r []uint64) { r[in.A] = uint64(len(t.locals)) },
	bytecode.StackRestore: func(t *Thread, in *bytecode.Instr, r []uint64) {
		t.closeLocals(max(int(r[in.B]), int(t.top().locals)))
	},
	bytecode.ThreadLocal: func(t *Thread, in *bytecode.Instr, r []uint64) { r[in.A] = t.ownCopy(in.Imm) },
	bytecode.Copy:        func(t *Thread, in *bytecode.Instr, r []uint64) { t.Copy(r[in.A], r[in.B], r[in.C]) },
	bytecode.Fill:        func(t *Thread, in *bytecode.Instr, r []uint64) { t.Fill(r[in.A], r[in.C], byte(r[in.B])) },
}

// gather returns the values of some registers, and room for extra words after
// them. The slice is valid until the next call.
func (t *Thread) gather(registers []bytecode.Reg, r []uint64, extra int) []uint64 {
	m := t.machine
	m.scratch = slices.Grow(m.scratch[:0], len(registers)+extra)
	words := m.scratch[:len(registers)+extra]
	for i, register := range registers {
		words[i] = r[register]
	}
	return words
}

func load(t *Thread, in *bytecode.Instr, r []uint64) {
	r[in.A] = word(t.access(in.Address(r), uint64(in.Size), race.Read, true))
}

func store(t *Thread, in *bytecode.Instr, r []uint64) {
	if t.Store(in.Address(r), int(in.Size), r[in.A]); t.weight > 0 {
		t.wrote(in.Address(r), uint64(in.Size), t.weight)
	}
}
