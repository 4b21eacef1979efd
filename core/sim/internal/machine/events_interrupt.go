package machine

import (
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// InterruptWaits implements guest.Lifetime.
func (e *events) InterruptWaits(i *guest.Interruption) { e.stack.native().interruption = i }

// InterruptAnywhere implements guest.Lifetime.
func (e *events) InterruptAnywhere(i *guest.Interruption) { e.anywhere = i }

// makeInterruptible changes the event and its continuation, so that an interruption ends the wait too.
// If both can happen, the event does.
func (e *events) makeInterruptible(interruption *guest.Interruption) {
	n := e.stack.native()
	event, then := e.event, n.then
	e.event.Ready = func() bool { return event.Ready() || interruption.Due() }
	e.event.Effect = nil
	e.event.Follows = false
	n.then = func() {
		if interruption.Due() && !event.Ready() {
			interruption.Then()
			return
		}
		if event.Effect != nil {
			event.Effect(e.stack.guest)
		}
		then()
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
