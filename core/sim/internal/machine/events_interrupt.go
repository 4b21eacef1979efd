package machine

import (
	"cmp"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// InterruptWaits implements guest.Lifetime.
func (e *events) InterruptWaits(i *guest.Interruption) { e.stack.native().interruption = i }

// InterruptAnywhere implements guest.Lifetime.
func (e *events) InterruptAnywhere(i *guest.Interruption) { e.anywhere = i }

// interruptible returns an event and its continuation, changed so that an interruption ends the wait too.
// If both can happen, the event does.
func (e *events) interruptible(event guest.Event, then func()) (guest.Event, func()) {
	interruption := cmp.Or(e.stack.native().interruption, e.anywhere)
	ready := event.Ready
	if interruption == nil || ready == nil {
		return event, then
	}
	event.Ready = func() bool { return ready() || interruption.Due() }
	return event, func() {
		if interruption.Due() && !ready() {
			interruption.Then()
		} else {
			then()
		}
	}
}

// isInterrupted reports whether an interruption that may come anywhere is due.
func (e *events) isInterrupted() bool { return e.anywhere != nil && e.anywhere.Due() }

// interrupt leaves the program's code for that interruption.
func (e *events) interrupt() {
	then := e.anywhere.Then
	e.stack.startNative(func(guest.Thread, guest.Args) { then() }, nil)
	// The site of a library's frame must be a call, and there is none.
	e.top().pc = e.machine.nowhere()
}
