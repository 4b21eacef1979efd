package machine

import (
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// nativeStack is the size that a library's frame is taken to have on the guest's stack.
const nativeStack = 64

// A native is a call of a library function. At most one of its three functions
// is set, and that is what it does next. With none, it returns.
type native struct {
	start guest.Func
	args  guest.Args
	// then follows an event. With a value, it follows a call or an atomic access.
	then          func()
	thenWithValue func(uint64)
	// effect is that of the event which has just happened, and comes before then.
	effect   func(guest.Thread)
	received uint64
	result   [4]uint64
	// A builtin runs within the step of its call.
	builtin bytecode.Builtin
	// merge, if not nil, is the sort whose comparator it has called.
	merge *guest.Merge
	// interruption, if not nil, may end any of its waits.
	interruption *guest.Interruption
	// onUnwind, if not nil, is done before an exception leaves it.
	onUnwind func(next func())
}

// native returns the innermost call of a library function.
func (s *stack) native() *native { return &s.natives[len(s.natives)-1] }

// lookUp returns a function of the first library that has it, or ends the execution.
func (s *stack) lookUp(name string) guest.Func {
	for _, library := range s.machine.config.Libraries {
		if f := library.Function(name); f != nil {
			return f
		}
	}
	s.reporter.undefined("function", name)
	return nil
}

// startNative pushes the frame of a library function, which runs at the thread's next step.
func (s *stack) startNative(f guest.Func, args []uint64) {
	words := s.push(nativeFrame, uint32(len(args)), nativeStack)
	copy(words, args)
	if len(s.natives) == cap(s.natives) {
		s.natives = grown(s, s.natives, len(s.natives)+1, nativeGrowth)
	}
	// The entry is filled in place, since it is large.
	s.natives = s.natives[:len(s.natives)+1]
	n := s.native()
	*n = native{}
	n.start = f
	n.args.Thread = s.guest
	n.args.Words = words
}

// runStretch runs the library function on top until it next waits, calls or ends.
func (s *stack) runStretch() {
	n := s.native()
	if n.builtin == bytecode.NoBuiltin {
		s.answers = bytecode.Answers{}
		s.meter.Charge(nativeCost)
	}
	// The stretch may say what follows it, so its own entry is cleared first.
	start, then, thenWithValue := n.start, n.then, n.thenWithValue
	n.start, n.then, n.thenWithValue = nil, nil, nil
	if effect := n.effect; effect != nil {
		n.effect = nil
		effect(s.guest)
	}
	switch {
	case start != nil:
		start(s.guest, n.args)
	case then != nil:
		then()
	case thenWithValue != nil:
		thenWithValue(n.received)
	}
}

// leaveNative returns from the library function on top.
func (s *stack) leaveNative() {
	n := s.native()
	if index, isQuery := n.builtin.Query(); isQuery {
		s.answers[index] = uint32(n.result[0]) + 1
	}
	s.natives = s.natives[:len(s.natives)-1]
	s.leave(n.result[:])
}

// Return implements guest.Control.
func (s *stack) Return(words ...uint64) { copy(s.native().result[:], words) }

// Call implements guest.Control.
func (s *stack) Call(function uint64, args []uint64, then func(result uint64)) {
	s.native().thenWithValue = then
	s.call(function, args, nil)
}
