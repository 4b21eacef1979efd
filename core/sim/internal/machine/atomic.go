package machine

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
	"github.com/heddle-ir/heddle/core/sim/internal/trace"
)

// A Model says which store an atomic load reads. With each store goes a clock:
// what happens before a load that acquires it. The clock may be nil or empty.
type Model interface {
	// Load is given the value that is in memory. It may make the access Spurious.
	Load(t *Thread, access *guest.Atomic, inMemory uint64) (value uint64, released *hb.Clock)
	// Store reports whether the value goes to memory, where plain loads see it.
	// It must copy the clock to keep it.
	Store(t *Thread, access *guest.Atomic, value uint64, released *hb.Clock) (toMemory bool)
	// Fence is told of a fence that has acquired what it does, and has yet to release.
	Fence(t *Thread, order ir.Ordering)
}

// Latest is the Model of sequential consistency.
type Latest struct{ released clocks }

// Load implements Model.
func (l *Latest) Load(_ *Thread, access *guest.Atomic, inMemory uint64) (uint64, *hb.Clock) {
	return inMemory, l.released[access.Address]
}

// Store implements Model.
func (l *Latest) Store(t *Thread, access *guest.Atomic, _ uint64, released *hb.Clock) bool {
	l.released.set(t, access.Address, released)
	return true
}

// Fence implements Model.
func (*Latest) Fence(*Thread, ir.Ordering) {}

// clocks has a clock for each address at which something was released.
type clocks map[uint64]*hb.Clock

func (c *clocks) set(t *Thread, address uint64, to *hb.Clock) {
	clock := (*c)[address]
	if clock == nil {
		if to.IsEmpty() {
			return
		} else if *c == nil {
			*c = clocks{}
		}
		t.Hold(addressClock)
		clock = new(hb.Clock)
		(*c)[address] = clock
	}
	clock.Set(to)
}

// atomicOrder is a thread's part in the synchronises-with relation of RC11.
type atomicOrder struct {
	// fenced is the thread's clock at its last release fence.
	fenced hb.Clock
	// sequences has its clock at its last release store to each address.
	sequences clocks
	// seen is what its next acquire fence will acquire.
	seen hb.Clock
	// message is scratch space.
	message hb.Clock
}

var atomicOps = map[ir.Opcode]guest.AtomicOp{
	ir.OpLoad: guest.AtomicLoad, ir.OpStore: guest.AtomicStore, ir.OpAtomicRMW: guest.AtomicUpdate,
	ir.OpCmpXchg: guest.AtomicCompareExchange, ir.OpFence: guest.Fence,
}

func (t *Thread) atomicInstruction(in *bytecode.Instr, r []uint64) {
	instr := t.Caller()
	access := guest.Atomic{Op: atomicOps[instr.Op], Update: instr.RMW, Order: instr.Ordering, Failure: instr.FailureOrdering}
	if access.Op != guest.Fence {
		access.Size, access.Address = int(in.Size), r[in.B]
	} else if instr.SyncScope == "singlethread" {
		access.Order = ir.Monotonic
	}
	if access.Op != guest.Fence && access.Op != guest.AtomicLoad {
		access.Operand = r[in.C]
	}
	if access.Op == guest.AtomicCompareExchange {
		access.Expected = r[in.Imm]
		access.Weak = instr.Flags&ir.Weak != 0
	}
	t.awaitAtomic(access)
}

func (t *Thread) awaitAtomic(access guest.Atomic) {
	if access.Op != guest.Fence {
		t.locate(access.Address, uint64(access.Size), race.Kind(arith.Bit(access.Op != guest.AtomicLoad)))
	}
	t.waiting, t.atomic = true, access
	t.event = guest.Event{Kind: guest.Access, Key: guest.Key{Owner: access.Address}}
}

func (t *Thread) performAtomic() {
	t.Charge(atomicCost)
	old, wrote := uint64(0), false
	if t.atomic.Op == guest.Fence {
		t.fence(t.atomic.Order)
	} else {
		old, wrote = t.accessAtomically(&t.atomic)
		t.finishAtomicPoison(wrote)
	}
	switch m := t.machine; {
	case !wrote:
		// The thread may be spinning, so its turn ends soon.
		m.quantum -= m.quantum / 8
	case m.config.Timed && t.callerMask != 0:
		t.wrote(t.atomic.Address, uint64(t.atomic.Size), 1)
	}
	if t.machine.trace != nil {
		t.record(trace.Atomic, t.atomic.String(), t.clock.Elapsed-atomicCost)
	}
	top := t.top()
	if top.function == nativeFrame {
		t.native().received = old
		return
	}
	result := t.registers[top.base+t.machine.program.Code[top.pc].A:]
	if result[0] = old; t.atomic.Op == guest.AtomicCompareExchange {
		result[1] = arith.Bit(wrote)
	}
	top.pc++
}

func (t *Thread) fence(order ir.Ordering) {
	if order.Acquires() {
		t.Acquire(&t.order.seen)
	}
	t.machine.config.Model.Fence(t, order)
	if order.Releases() {
		t.Release(&t.order.fenced)
	}
}

func (t *Thread) accessAtomically(access *guest.Atomic) (old uint64, writes bool) {
	m, size := t.machine, uint64(access.Size)
	bytes := m.memory.Bytes[t.locate(access.Address, size, race.Read):][:size]
	var read *hb.Clock
	if access.Reads() {
		old, read = m.config.Model.Load(t, access, word(bytes))
	}
	if access.Spurious {
		t.Take(report.Liberty{Kind: choice.SpuriousFailure, Atomic: *access})
	}
	value, writes := access.Apply(old)
	order, kind := access.Order, race.Atomic|race.Kind(arith.Bit(writes))
	if access.Op == guest.AtomicCompareExchange && !writes {
		order = access.Failure
	}
	if read != nil && order.Acquires() {
		t.Acquire(read)
	} else if read != nil {
		t.order.seen.Join(read)
	}
	t.access(access.Address, size, kind, access.Reads())
	if writes && m.config.Model.Store(t, access, value, t.publish(access, read)) {
		putWord(bytes, value)
	}
	return old, writes
}

// publish returns the clock of a store: that of each release sequence that it
// starts or continues. An update continues those of the store that it read.
func (t *Thread) publish(access *guest.Atomic, read *hb.Clock) *hb.Clock {
	message := &t.order.message
	message.Set(&t.order.fenced)
	if access.Order.Releases() {
		t.Release(message)
		t.order.sequences.set(t, access.Address, message)
	} else if own := t.order.sequences[access.Address]; own != nil {
		message.Join(own)
	}
	if read != nil {
		message.Join(read)
	}
	return message
}
