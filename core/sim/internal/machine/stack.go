package machine

import (
	"cmp"
	"fmt"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
)

// A stack makes and ends a thread's calls. It keeps the frames and registers of the
// position, and beside them what only some frames have.
type stack struct {
	*position
	reporter *reporter
	meter    *meter
	follower *follower
	accessor *accessor
	// guest is the whole thread, as the library functions that it calls are to see it.
	guest guest.Thread

	// natives has an entry for each frame of a library function.
	natives []native
	// answers are those that compiled code may give for the library.
	answers bytecode.Answers
	// locals has the addresses of the frames' allocas.
	locals []uint64
	// entrusted has the places among them of those that compiled code was last given.
	entrusted []int
	// residents has the objects of resident allocas, by site.
	residents map[uint32]uint64
	// stackLimit is the size of the guest's stack, and deepest the most of it that was in use at an alloca
	// while a dive was due.
	stackLimit, deepest uint64
	// held is what the slices have cost of the host's memory.
	held int64
}

// push adds a frame that takes some bytes of the guest's stack, and returns its registers.
func (s *stack) push(function int32, registers uint32, bytes uint64) []uint64 {
	s.makeRoom(int(s.top().end + registers))
	// The frame is filled in place, since Go would build a literal elsewhere and wait to copy it.
	s.frames = s.frames[:len(s.frames)+1]
	top, below := s.top(), s.below()
	top.pc = below.pc
	top.base = below.end
	top.end = below.end + registers
	top.locals = uint32(len(s.locals))
	top.function = function
	top.quick = false
	top.stack = below.stack
	top.callers = below.callers
	s.take(bytes)
	return s.window()
}

// take gives the top frame more of the guest's stack, or ends the execution.
func (s *stack) take(bytes uint64) {
	const message = "stack overflow: at call depth %d, thread %d needs %d more bytes than its stack of %d KiB has left"
	top := s.top()
	if left := s.stackLimit - top.stack; bytes > left {
		s.reporter.Fail(finding.StackOverflow, fmt.Sprintf(message, s.depth(), s.id, bytes-left, s.stackLimit>>10))
	}
	top.stack += bytes
}

// ExtendStack implements guest.Lifetime.
func (s *stack) ExtendStack(bytes uint64) {
	s.stackLimit = max(s.stackLimit, min(bytes, memory.MaxObject))
}

// FunctionAt implements guest.Lifetime.
func (s *stack) FunctionAt(address uint64) *ir.Function {
	statics := s.machine.program.Statics
	index, isStatic := memory.StaticIndex(address)
	if !isStatic || index >= len(statics) {
		return nil
	}
	function, _ := statics[index].Global.(*ir.Function)
	return function
}

// call calls the function at an address. The call site is nil if a library makes the call.
func (s *stack) call(address uint64, args []uint64, site *bytecode.CallSite) {
	m := s.machine
	index, isFunction := m.program.FunctionAt(address)
	if !isFunction {
		s.reporter.Fail(finding.UndefinedBehavior, report.BadCall(address))
	}
	if m.program.Functions[index].Source != nil {
		s.enter(index, args, site)
		return
	}
	if m.natives[index] == nil {
		m.natives[index] = s.lookUp(m.program.Functions[index].Name)
		m.noteExpress(index, address)
	}
	s.startNative(m.natives[index], args)
	if site != nil {
		s.native().args.Floats = site.Floats
	}
}

// enter is call for a function that has a body. Arguments that are missing are 0.
func (s *stack) enter(index int, args []uint64, site *bytecode.CallSite) {
	program := s.machine.program
	function := &program.Functions[index]
	r := s.push(int32(index), function.Registers, uint64(function.StackBytes))
	params := r[:function.Params]
	given := copy(params, args)
	clear(params[given:])
	copy(r[len(r)-len(function.Constants):], function.Constants)

	// The new frame still has the site of its caller, which is no call before main or in a worker between regions.
	top := s.top()
	top.quick = site != nil
	if top.pc != s.machine.nowhere() && program.Code[top.pc].Op != bytecode.Return {
		top.callers = top.callers.Push(&program.Calls[program.Code[top.pc].B])
	}
	if function.Variadic {
		r[function.Params] = s.packArguments(cmp.Or(site, &bytecode.CallSite{}), args, int(function.Params))
	}
	top.pc = function.Entry
	s.accessor.refreshCallers()
}

// packArguments puts the arguments after some fixed words on the stack, as System V
// passes those for which no register is left, and returns their address.
func (s *stack) packArguments(site *bytecode.CallSite, args []uint64, fixed int) uint64 {
	var packed []byte
	var gaps []race.Gap
	next := 0 // the index of the next argument's first word
	for _, argument := range site.Arguments {
		first := next
		next += len(argument.Words)
		if next <= fixed {
			continue
		}
		at := roundUp(uint64(len(packed)), max(argument.Align, wordBytes))
		end := at + roundUp(argument.Size, wordBytes)
		packed = append(packed, make([]byte, end-uint64(len(packed)))...)
		if argument.ByValue {
			gaps = s.accessor.appendCopiedGaps(gaps, args[first], argument.Size, at)
			copy(packed[at:], s.accessor.bulk(args[first], argument.Size, race.Read))
			continue
		}
		for i, word := range argument.Words {
			offset := at + uint64(word.Offset)
			putWord(packed[offset:][:word.Size()], args[first+i])
			gaps = s.follower.appendPassedGaps(gaps, site.Args[first+i], offset, word.Size())
		}
	}
	address := s.alloca(uint64(len(packed)), true)
	copy(s.accessor.contents(address), packed)
	s.machine.absences.markGaps(address, gaps...)
	return address
}

// roundUp returns the first multiple of a power of two that is no less than n.
func roundUp(n, multiple uint64) uint64 { return (n + multiple - 1) &^ (multiple - 1) }

// leave pops the top frame, and gives its result to the frame below. The last to leave ends the thread.
func (s *stack) leave(result []uint64) {
	s.freeLocals(int(s.top().locals))
	left := s.top()
	s.frames = s.frames[:len(s.frames)-1]
	s.accessor.refreshCallers()
	switch top := s.top(); top.function {
	case rootFrame:
		s.endFirstCall()
	case nativeFrame:
		s.native().received = result[0]
		// A worker runs many regions, so where it was started no longer says where it is.
		if s.depth() == 0 && s.id != 0 && left.runsBytecode() {
			top.pc = left.pc
			top.callers = 0
		}
	default:
		// The callee may have another type than the call says, so the result is fitted to that.
		call := s.instruction()
		r := s.window()[call.A:]
		for i, word := range s.machine.program.Calls[call.B].Result {
			r[i] = result[min(i, len(result)-1)] & arith.Mask(int(word.Bits))
		}
		top.pc++
	}
}

// Mark implements guest.Control. It is what setjmp keeps: the depth and site of its caller, how many calls of
// libraries and allocas there are, and the caller's identity.
func (s *stack) Mark() guest.Mark {
	caller := s.below()
	index := len(s.frames) - 2
	identity := s.identify(caller)
	return guest.Mark{uint64(index), uint64(caller.pc), uint64(len(s.natives)), uint64(len(s.locals)), identity}
}

// identify tells a call from most others that come to lie at its depth.
func (s *stack) identify(f *frame) uint64 {
	return uint64(f.callers)*31 + uint64(f.function)<<16 + uint64(s.id)
}

// ReturnTo implements guest.Control.
func (s *stack) ReturnTo(mark guest.Mark, result uint64) bool {
	index, pc, natives, locals, identity := mark[0], mark[1], mark[2], mark[3], mark[4]
	isStillThere := index < uint64(len(s.frames)-1) && identity == s.identify(&s.frames[index])
	if !isStillThere || natives > uint64(len(s.natives)) {
		return false
	}
	s.freeLocals(int(locals))
	s.frames = s.frames[:index+1]
	s.natives = s.natives[:natives-1]
	s.top().pc = uint32(pc)
	s.startNative(func(t guest.Thread, _ guest.Args) { t.Return(result) }, nil)
	return true
}
