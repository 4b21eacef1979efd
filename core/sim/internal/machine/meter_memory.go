package machine

import "github.com/heddle-ir/heddle/core/sim/internal/guest"

// The limit on memory covers what the host spends on keeping track of the program.
// These are what the machine's own records are taken to cost, on any host.
var (
	// A library may remember a thread for ever, so its remains are never let go.
	threadRemains = guest.Cost{Bytes: 1792}
	// runningThread has the clocks of atomicOrder, and slotClock the one that lasts until its ID is used again.
	runningThread = guest.Cost{Bytes: 4096, Clocks: 3}
	slotClock     = guest.Cost{Clocks: 1}
	// addressClock is an entry of a map of clocks.
	addressClock = guest.Cost{Bytes: 72, Clocks: 1}
	// laneRecord is an access that is kept for a simd loop.
	laneRecord = guest.Cost{Bytes: 112}
)

// spanCost stands also for what a library keeps while a thread is in the span, such as its place in a team.
func spanCost(kind guest.SpanKind) guest.Cost {
	if kind == guest.Region {
		return guest.Cost{Bytes: 2048, Clocks: 2}
	}
	return guest.Cost{Bytes: 256}
}

// timeBytes is the size of one thread's entry in a clock.
const timeBytes = 4

// An account is the machine's side of memory.Budget.
type account struct {
	// clocks counts those that are held. Each is taken to have an entry for so many threads.
	clocks, clockWidth int64
}

func (a *account) bytes(cost guest.Cost) int64 {
	return cost.Bytes + cost.Clocks*a.clockWidth*timeBytes
}

// Hold implements guest.Accountant.
func (t *meter) Hold(cost guest.Cost) {
	m := t.machine
	fits := m.memory.Hold(m.account.bytes(cost))
	if !fits {
		t.reporter.memoryLimit()
	}
	m.account.clocks += cost.Clocks
}

// LetGo implements guest.Accountant.
func (t *meter) LetGo(cost guest.Cost) {
	m := t.machine
	m.memory.LetGo(m.account.bytes(cost))
	m.account.clocks -= cost.Clocks
}

// holdThread counts a thread that is about to be started. One with a new ID widens every clock.
func (t *meter) holdThread(id int) {
	account := &t.machine.account
	if added := int64(id) + 1 - account.clockWidth; added > 0 {
		t.Hold(guest.Cost{Bytes: account.clocks * added * timeBytes})
		account.clockWidth += added
		t.Hold(slotClock)
	}
	t.Hold(threadRemains)
	t.Hold(runningThread)
}
