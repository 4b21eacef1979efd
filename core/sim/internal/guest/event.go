package guest

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
)

// A Key names a piece of shared state, by the same value in every execution.
type Key struct {
	// Owner is a guest address, or comes from [Sync.NewKey].
	Owner uint64
	// Part tells apart the pieces of one owner, such as the loops of a team.
	Part uint64
}

// An EventKind says how an event depends on others with the same Key.
type EventKind uint8

// The kinds of event. Those before Wait are the claims.
const (
	// Claim reads and changes shared state, as taking a chunk does. The order
	// of the claims on a key matters.
	Claim EventKind = iota
	// Poll is a Claim that tries a lock, and changes nothing else.
	Poll
	// Lock is a Claim that is not ready from one Lock until the next Unlock.
	Lock
	Unlock
	// Output is a Claim on a stream.
	Output
	// Exit is an Output after which there is no other.
	Exit
	// Wait is for a condition that stays true once it is, such as the end of a
	// thread. Waits need no order among themselves.
	Wait
	// Idle is the Wait of a thread that has no work. It is no part of a deadlock.
	Idle
	// Access is an [Atomic]. Only the machine makes these.
	Access
)

// IsClaim reports whether the order of such events matters.
func (k EventKind) IsClaim() bool { return k < Wait }

// An Event is a step of a thread that other threads can observe. Between two
// events, a thread does the same whatever the others do, unless it races.
type Event struct {
	Kind EventKind
	// Venue, unless it is NoVenue, lets a thread that is on a streak go on with no other getting a chance.
	Venue VenueKind
	Key   Key
	// Ready says whether the event can happen now; nil means always. It must
	// change nothing, and may be called while another thread runs.
	Ready func() bool
	// Moot, if not nil, says that a Claim would change nothing, now or later, as
	// when a loop has no chunk left. It is called as Ready is.
	Moot func() bool
	// Effect, if not nil, is the start of the continuation. Unlike that, one function can serve every thread.
	Effect func(Thread)
	// Timeout, if positive, lets the event happen after so many nanoseconds even
	// if it is not ready.
	Timeout int64
	// Courteous says that the Timeout is a library's own, and none that the program asked for.
	Courteous bool
	// Follows says that once the event is Ready, the thread will first acquire the release that has made it so.
	Follows bool
	// Explain is for the report of a deadlock. It returns what is waited for,
	// as in "the lock", and the threads that would have to act.
	Explain func() (what string, blockers []Thread)
}

// IsMoot reports whether the event has come too late to change anything.
func (e *Event) IsMoot() bool { return e.Moot != nil && e.Moot() }

// An AtomicOp is a kind of atomic instruction.
type AtomicOp uint8

// The atomic instructions.
const (
	AtomicLoad AtomicOp = iota
	AtomicStore
	AtomicUpdate
	AtomicCompareExchange
	Fence
)

// AtomicOpOf returns that of an atomic instruction.
func AtomicOpOf(instr *ir.Instr) AtomicOp {
	switch instr.Op {
	case ir.OpLoad:
		return AtomicLoad
	case ir.OpStore:
		return AtomicStore
	case ir.OpAtomicRMW:
		return AtomicUpdate
	case ir.OpCmpXchg:
		return AtomicCompareExchange
	}
	return Fence
}

// An Atomic is an atomic access of up to 8 bytes, or a fence.
type Atomic struct {
	Op AtomicOp
	// Update is the operation of an AtomicUpdate.
	Update ir.RMWOp
	// Failure is the order of an AtomicCompareExchange that does not write.
	Order, Failure ir.Ordering
	// Size is in bytes.
	Size    int
	Address uint64
	// Operand is what is stored, or combined with the old value. Only an AtomicCompareExchange has an Expected.
	Operand, Expected uint64
	// Weak lets an AtomicCompareExchange fail though it finds what it expects, and Spurious says that it does.
	Weak, Spurious bool
}

// ReleaseStore returns an atomic store that releases.
func ReleaseStore(address uint64, size int, value uint64) Atomic {
	return Atomic{Op: AtomicStore, Order: ir.Release, Size: size, Address: address, Operand: value}
}

// String returns text such as "add relaxed".
func (a *Atomic) String() string {
	names := [...]string{
		AtomicLoad:            "load",
		AtomicStore:           "store",
		AtomicUpdate:          a.Update.String(),
		AtomicCompareExchange: "compare-exchange",
		Fence:                 "fence",
	}
	return names[a.Op] + " " + OrderName(a.Order)
}

// OrderName returns what C calls an ordering.
func OrderName(order ir.Ordering) string {
	if order <= ir.Monotonic {
		return "relaxed"
	}
	return order.String()
}

// Reads reports whether a reads memory.
func (a *Atomic) Reads() bool { return a.Op != AtomicStore && a.Op != Fence }

// Apply returns what a writes, if anything, when it reads old.
func (a *Atomic) Apply(old uint64) (value uint64, writes bool) {
	if a.Op == AtomicUpdate {
		return arith.Update(a.Update, 8*a.Size, old, a.Operand), true
	}
	exchanges := a.Op == AtomicCompareExchange && old == a.Expected && !a.Spurious
	return a.Operand, a.Op == AtomicStore || exchanges
}
