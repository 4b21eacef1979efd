package machine

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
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
	l.released.set(&t.meter, access.Address, released)
	return true
}

// Fence implements Model.
func (*Latest) Fence(*Thread, ir.Ordering) {}

// clocks has a clock for each address at which something was released.
type clocks map[uint64]*hb.Clock

// set copies a clock to that of an address. A meter pays for a new one.
func (c *clocks) set(payer *meter, address uint64, to *hb.Clock) {
	clock := (*c)[address]
	if clock == nil && to.IsEmpty() {
		return
	}
	if clock == nil {
		payer.Hold(addressClock)
		clock = new(hb.Clock)
		put(c, address, clock)
	}
	clock.Set(to)
}
