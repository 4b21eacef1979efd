package machine

import (
	"math"
	"math/bits"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
)

// proceed lets the event happen that the thread is waiting before, or else advances it.
func (t *Thread) proceed(fuel int64) {
	if t.waiting {
		t.performEvent()
	} else {
		t.advance(fuel)
	}
}

// advance takes steps, at most fuel of them unless the last costs more.
func (t *Thread) advance(fuel int64) {
	if t.IsInLibrary() {
		t.continueNative()
		return
	}
	if t.isInterrupted() {
		t.interrupt()
		return
	}
	if len(t.doubts) > 0 {
		fuel = 1
		t.followDoubts()
	}
	var afterStep func()
	if len(t.flaws) > 0 && t.sift() {
		fuel = 1
		afterStep = t.beforeStep()
	}
	fuel = min(fuel, t.untilObserved(), math.MaxInt32)
	left := t.run(fuel)
	t.Charge(fuel - left)
	if left > 0 {
		t.machine.boundary = t.machine.Steps
		t.Charge(1)
		t.execute()
	}
	if t.machine.hasHandedOver {
		t.relay()
	}
	if afterStep != nil {
		afterStep()
	}
	if t.IsInLibrary() && !t.ended && t.native().builtin != bytecode.NoBuiltin {
		t.continueNative()
	}
}

// continueNative runs the next stretch of the library function on top, and returns from it if that was its last.
func (t *Thread) continueNative() {
	depth := len(t.frames)
	t.runStretch()
	// A longjmp may leave another library function at the same depth, which has yet to start.
	if len(t.frames) == depth && t.IsInLibrary() && !t.waiting && t.native().start == nil {
		t.leaveNative()
	}
}

// performEvent lets the event happen that the thread is waiting before.
func (t *Thread) performEvent() {
	if t.hasTimeout() && !t.CanRun() {
		t.sleep()
	}
	t.waiting = false
	if t.event.Kind == guest.Access {
		t.performAtomic(t)
	} else {
		t.native().effect = t.event.Effect
		t.continueNative()
	}
}

// execute performs the instruction at which the inner loop has stopped.
func (t *Thread) execute() {
	in := t.instruction()
	if transfer := transfers[in.Op]; transfer != nil {
		transfer(t, in, t.window())
		return
	}
	effects[in.Op](t, in, t.window())
	t.top().pc++
}

// handlers has the general path of each Op, which is given the registers of the top frame.
type handlers [bytecode.Record + 1]func(t *Thread, in *bytecode.Instr, r []uint64)

// transfers are the instructions that choose what runs next.
var transfers = handlers{
	bytecode.Call:        callDirectly,
	bytecode.CallAddress: callAddress,
	bytecode.Return:      func(t *Thread, in *bytecode.Instr, r []uint64) { t.leave(r[in.B:][:max(in.Imm, 1)]) },
	bytecode.Switch:      switchOn,
	bytecode.Atomic:      announceAtomic,
	bytecode.Fail:        fail,
	bytecode.Record:      recordLast,
	bytecode.IfEqual:     branchOnUnlike,
	bytecode.IfNotEqual:  branchOnUnlike,
	bytecode.IfLess:      branchOnUnlike,
	bytecode.IfLessEqual: branchOnUnlike,
}

// effects are the instructions after which the next one runs.
var effects = handlers{
	bytecode.Add: reckon, bytecode.Sub: reckon, bytecode.Mul: reckon, bytecode.Or: reckon,
	bytecode.Shl: reckon, bytecode.LShr: reckon, bytecode.AShr: reckon,
	bytecode.UDiv: reckon, bytecode.URem: reckon, bytecode.SDiv: reckon, bytecode.SRem: reckon,

	bytecode.Equal: compareUnlike, bytecode.NotEqual: compareUnlike,
	bytecode.Less: compareUnlike, bytecode.LessEqual: compareUnlike,

	bytecode.Guard:          failGuard,
	bytecode.Truncate64:     truncate,
	bytecode.Within:         checkWithin,
	bytecode.Subscript:      badSubscript,
	bytecode.Compute:        compute,
	bytecode.ExtractElement: extractElement,
	bytecode.InsertElement:  insertElement,

	bytecode.Load8: load, bytecode.Load4: load, bytecode.Load: load,
	bytecode.Store8: store, bytecode.Store4: store, bytecode.Store: store,

	bytecode.Copy:        copyBlock,
	bytecode.Fill:        func(t *Thread, in *bytecode.Instr, r []uint64) { t.Fill(r[in.A], r[in.C], byte(r[in.B])) },
	bytecode.ThreadLocal: func(t *Thread, in *bytecode.Instr, r []uint64) { r[in.A] = t.ownCopy(in.Imm) },
	bytecode.Written:     func(t *Thread, in *bytecode.Instr, _ []uint64) { t.readUnwritten(in) },
	bytecode.Lanes:       func(t *Thread, in *bytecode.Instr, _ []uint64) { t.markLanes(in.B, in.Imm) },

	bytecode.Alloca:       alloca,
	bytecode.StackSave:    func(t *Thread, in *bytecode.Instr, r []uint64) { r[in.A] = uint64(len(t.locals)) },
	bytecode.StackRestore: func(t *Thread, in *bytecode.Instr, r []uint64) { t.restoreLocals(int(r[in.B])) },
	bytecode.Close:        func(t *Thread, in *bytecode.Instr, r []uint64) { t.closeLocal(r[in.B]) },
	bytecode.Reopen:       func(t *Thread, in *bytecode.Instr, r []uint64) { t.reopenLocal(r[in.B]) },
	bytecode.Renew:        func(t *Thread, in *bytecode.Instr, r []uint64) { r[in.A] = t.renewLocal(r[in.A], r[in.B]) },
}

// gather returns the values of some registers, and room for extra words after
// them. The slice is valid until the next call.
func (m *Machine) gather(registers []bytecode.Reg, r []uint64, extra int) []uint64 {
	m.scratch = slices.Grow(m.scratch[:0], len(registers)+extra)
	words := m.scratch[:len(registers)+extra]
	for i, register := range registers {
		words[i] = r[register]
	}
	return words
}

func callDirectly(t *Thread, in *bytecode.Instr, r []uint64) {
	site := &t.machine.program.Calls[in.B]
	t.enter(int(in.C), t.machine.gather(site.Args, r, 0), site)
}

func callAddress(t *Thread, in *bytecode.Instr, r []uint64) {
	site := &t.machine.program.Calls[in.B]
	if t.isExpress(in, r) {
		t.Charge(expressCost)
		t.callExpress(in, r)
		return
	}
	t.call(r[in.C], t.machine.gather(site.Args, r, 0), site)
	if builtin := in.Builtin(); builtin != bytecode.NoBuiltin && !builtin.TakesStretch() {
		t.native().builtin = builtin
	}
}

func switchOn(t *Thread, in *bytecode.Instr, r []uint64) {
	table := &t.machine.program.Switches[in.C]
	index, found := slices.BinarySearch(table.Values, r[in.B])
	if !found {
		index = len(table.Values)
	}
	t.top().pc = table.Targets[index]
}

func fail(t *Thread, in *bytecode.Instr, _ []uint64) {
	failure := t.machine.program.Failures[in.B]
	if failure.Kind == "" {
		t.Unsupported(failure.Message)
	}
	t.Fail(failure.Kind, failure.Message)
}

func announceAtomic(t *Thread, in *bytecode.Instr, r []uint64) {
	instr := t.Caller()
	access := guest.Atomic{
		Op:      guest.AtomicOpOf(instr),
		Update:  instr.RMW,
		Order:   instr.Ordering,
		Failure: instr.FailureOrdering,
		Weak:    instr.Flags.Has(ir.Weak),
	}
	if access.Op == guest.Fence {
		// Such a fence only holds back the compiler.
		if instr.SyncScope == "singlethread" {
			access.Order = ir.Monotonic
		}
		t.announce(access)
		return
	}
	access.Address = r[in.B]
	access.Size = int(in.Size)
	if access.Op != guest.AtomicLoad {
		access.Operand = r[in.C]
	}
	if access.Op == guest.AtomicCompareExchange {
		access.Expected = r[in.Imm]
	}
	t.announce(access)
}

func load(t *Thread, in *bytecode.Instr, r []uint64) {
	address := in.Address(r)
	r[in.A] = word(t.readScalar(address, uint64(in.Size), race.Read))
	t.checkAlignment(address, uint64(in.Size))
}

func store(t *Thread, in *bytecode.Instr, r []uint64) {
	address := in.Address(r)
	t.Store(address, int(in.Size), r[in.A])
	t.checkAlignment(address, uint64(in.Size))
}

func alloca(t *Thread, in *bytecode.Instr, r []uint64) {
	if in.IsResident() && t.isPlain() {
		r[in.A] = t.reside(in.Imm)
		return
	}
	overflow, size := bits.Mul64(r[in.B], in.Imm)
	if overflow != 0 {
		size = math.MaxUint64
	}
	r[in.A] = t.alloca(size, false)
}

func extractElement(_ *Thread, in *bytecode.Instr, r []uint64) {
	copy(r[in.A:][:in.Size], r[in.B+in.ElementStart(r):])
}

func insertElement(_ *Thread, in *bytecode.Instr, r []uint64) {
	copy(r[in.A+in.ElementStart(r):], r[in.B:][:in.Size])
}

// copyBlock is memmove, or memcpy if it promises that its ranges are disjoint.
func copyBlock(t *Thread, in *bytecode.Instr, r []uint64) {
	t.Copy(r[in.A], r[in.B], r[in.C])
	if in.Promises.Has(bytecode.Disjoint) {
		guest.CheckOverlap(t, "memcpy", r[in.A], r[in.B], r[in.C])
	}
}
