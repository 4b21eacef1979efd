package guest

import "github.com/heddle-ir/heddle/core/ir"

// An Interruption takes a thread away from what it is doing, as cancellation does.
type Interruption struct {
	// Due says whether it can happen now. It is called as an event's Ready is.
	Due func() bool
	// Then is a continuation that never returns to the place that was interrupted.
	Then func()
}

// Lifetime is how a library follows a thread, and cuts its work short.
type Lifetime interface {
	// InterruptWaits lets an Interruption end any wait of the present call, in place of the event.
	InterruptWaits(i *Interruption)
	// InterruptAnywhere lets one come at any instruction, and at the waits of other calls. With nil, none can.
	InterruptAnywhere(i *Interruption)
	// ExtendStack raises the limit on the stack to some bytes, if it is lower.
	ExtendStack(bytes uint64)
	// OnExit sets a function to be called at the moment when this thread ends the program.
	OnExit(last func())
	// Calls returns where each of the program's functions on the stack is, the innermost last: at a call that has
	// not returned, or at the instruction that comes next. It may be used while another thread runs.
	Calls() []*ir.Instr
	// FunctionAt returns the function that has an address, or nil.
	FunctionAt(address uint64) *ir.Function
}

// MainReturns names the library function that is called with the result of main.
const MainReturns = "return from main"
