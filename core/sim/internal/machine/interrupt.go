package machine

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// lifetime is what libraries have asked for through guest.Lifetime.
type lifetime struct {
	anywhere *guest.Interruption
	onExit   func()
}

// InterruptWaits implements guest.Lifetime.
func (t *Thread) InterruptWaits(i *guest.Interruption) { t.native().interruption = i }

// InterruptAnywhere implements guest.Lifetime.
func (t *Thread) InterruptAnywhere(i *guest.Interruption) { t.anywhere = i }

// interruptible returns an event and its continuation, changed so that an interruption ends the wait too.
// If both can happen, the event does.
func (t *Thread) interruptible(event guest.Event, then func()) (guest.Event, func()) {
	interruption := t.native().interruption
	if interruption == nil {
		interruption = t.anywhere
	}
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

// interrupt leaves the program's code for an interruption that may come anywhere.
func (t *Thread) interrupt() {
	then := t.anywhere.Then
	t.startNative(func(guest.Thread, guest.Args) { then() }, nil)
	// The site of a library's frame must be a call, and there is none.
	t.top().pc = t.machine.nowhere()
}

// ExtendStack implements guest.Lifetime.
func (t *Thread) ExtendStack(bytes uint64) {
	t.stackLimit = max(t.stackLimit, min(bytes, memory.MaxObject))
}

// OnExit implements guest.Lifetime.
func (t *Thread) OnExit(last func()) { t.onExit = last }

// Calls implements guest.Lifetime.
func (t *Thread) Calls() (calls []*ir.Instr) {
	for _, f := range t.frames {
		if f.function >= 0 {
			calls = append(calls, t.machine.program.Instr(f.pc))
		}
	}
	return calls
}

// FunctionAt implements guest.Lifetime.
func (t *Thread) FunctionAt(address uint64) *ir.Function {
	statics := t.machine.program.Statics
	index, isStatic := memory.StaticIndex(address)
	if !isStatic || index >= len(statics) {
		return nil
	}
	function, _ := statics[index].Global.(*ir.Function)
	return function
}

// Add implements guest.Reporter.
func (t *Thread) Add(f finding.Finding) { t.machine.Findings.Add(f) }
