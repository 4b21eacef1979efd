package machine

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
)

// A frame is one call. It has no pointers, so the inner loop can push it cheaply.
type frame struct {
	// pc is the site of the next instruction, or of a call that has not returned.
	// In a library's frame it is that of the program's call.
	pc uint32
	// The frame has the registers from base up to end.
	base, end uint32
	// locals is how many allocas the frames below have.
	locals uint32
	// function is an index into the program's functions, or one of the kinds below.
	function int32
	// quick says that the frame has no allocas, and returns to bytecode.
	quick bool
	// stack is the size of the guest's stack with this frame on it.
	stack   uint64
	callers bytecode.Callers
}

// The kinds of frame that run no bytecode.
const (
	nativeFrame = -1 - iota
	// rootFrame is beneath all others, and records where the thread was started.
	rootFrame
)

// nativeStack is the size that a library's frame is taken to have.
const nativeStack = 64

func (t *Thread) top() *frame { return &t.frames[len(t.frames)-1] }

// push adds a frame, and returns its registers.
func (t *Thread) push(function int32, registers uint32, stack uint64) []uint64 {
	below := *t.top()
	f := frame{pc: below.pc, base: below.end, end: below.end + registers, function: function, callers: below.callers}
	f.locals, f.stack = uint32(len(t.locals)), below.stack
	t.makeRoom(int(f.end))
	t.frames = append(t.frames, f)
	t.growStack(stack)
	return t.registers[f.base:f.end]
}

func (t *Thread) growStack(bytes uint64) {
	top := t.top()
	if bytes > t.stackLimit-top.stack {
		t.Fail(finding.StackOverflow, fmt.Sprintf("stack overflow: at call depth %d, thread %d needs %d more bytes than its stack of %d KiB has left",
			t.depth(), t.id, bytes-(t.stackLimit-top.stack), t.stackLimit>>10))
	}
	top.stack += bytes
}

// enter calls a function that has a body. The call site is nil for a library's call.
func (t *Thread) enter(index int, args []uint64, site *bytecode.CallSite) {
	program := t.machine.program
	function := &program.Functions[index]
	r := t.push(int32(index), function.Registers, uint64(function.StackBytes))
	clear(r[copy(r[:function.Params], args):function.Params])
	copy(r[len(r)-len(function.Constants):], function.Constants)
	top := t.top()
	if top.quick = site != nil; top.pc != t.machine.nowhere() && program.Code[top.pc].Op != bytecode.Return {
		top.callers = top.callers.Push(program.Code[top.pc].B)
	}
	if function.Variadic {
		r[function.Params] = t.packArguments(site, args, int(function.Params))
	}
	top.pc, t.context.Callers = function.Entry, uint64(top.callers)&t.callerMask
}

// packArguments puts the arguments after the first words of them on the stack.
func (t *Thread) packArguments(site *bytecode.CallSite, args []uint64, first int) uint64 {
	const slot = 8
	var packed []byte
	var gaps []race.Gap
	if site == nil {
		site = &bytecode.CallSite{}
	}
	for _, argument := range site.Arguments {
		words, registers := args[:len(argument.Words)], site.Args[len(site.Args)-len(args):]
		if args, first = args[len(words):], first-len(words); first >= 0 {
			continue
		}
		align := max(argument.Align, slot)
		at := (uint64(len(packed)) + align - 1) &^ (align - 1)
		packed = append(packed, make([]byte, at-uint64(len(packed))+(argument.Size+slot-1)&^(slot-1))...)
		if argument.ByValue {
			for _, gap := range t.copiedGaps(words[0], argument.Size) {
				gap.Offset += at
				gaps = append(gaps, gap)
			}
			copy(packed[at:], t.bulk(words[0], argument.Size, race.Read))
			continue
		}
		for i, word := range argument.Words {
			putWord(packed[at+uint64(word.Offset):][:word.Size()], words[i])
			gaps = t.passedGaps(gaps, registers[i], at+uint64(word.Offset), word.Size())
		}
	}
	address := t.alloca(uint64(len(packed)), true)
	copy(t.contents(address), packed)
	t.markGaps(address, gaps)
	return address
}

// functionAt returns the index of the function at an address that is being called.
func (t *Thread) functionAt(address uint64) int {
	statics := t.machine.program.Statics
	static, ok := memory.StaticIndex(address)
	if !ok || static >= len(statics) || statics[static].Kind != memory.Function {
		t.Fail(finding.UndefinedBehavior, report.BadCall(address))
	}
	return statics[static].Function
}

// call calls the function at an address.
func (t *Thread) call(address uint64, args []uint64, site *bytecode.CallSite) {
	m := t.machine
	index := t.functionAt(address)
	if m.program.Functions[index].Source != nil {
		t.enter(index, args, site)
		return
	}
	if m.natives[index] == nil {
		m.natives[index] = m.lookUp(t, m.program.Functions[index].Name)
	}
	if t.startNative(m.natives[index], args); site != nil {
		t.native().args.Floats = site.Floats
	}
}

func (m *Machine) lookUp(t *Thread, name string) guest.Func {
	for _, library := range m.config.Libraries {
		if f := library.Function(name); f != nil {
			return f
		}
	}
	t.undefined("function", name)
	return nil
}

// leave pops the top frame, and gives its result to the frame below.
func (t *Thread) leave(result []uint64) {
	t.freeLocals(int(t.top().locals))
	left := *t.top()
	t.frames = t.frames[:len(t.frames)-1]
	top := t.top()
	t.context.Callers = uint64(top.callers) & t.callerMask
	switch top.function {
	case rootFrame:
		t.End()
	case nativeFrame:
		// A worker runs many regions, so where it was started no longer says where it is.
		if t.native().received = result[0]; len(t.frames) == 2 && t.id != 0 && left.function >= 0 {
			top.pc, top.callers = left.pc, 0
		}
	default:
		program := t.machine.program
		call := &program.Code[top.pc]
		for i, word := range program.Calls[call.B].Result {
			t.registers[top.base+call.A+uint32(i)] = result[min(i, len(result)-1)] & (1<<word.Bits - 1)
		}
		top.pc++
	}
}

// alloca returns an object that lives until the top frame is left.
func (t *Thread) alloca(size uint64, defined bool) uint64 {
	t.growStack(size)
	address := t.allocate(t.arena(), size, memory.Object{Kind: memory.Stack, Origin: t.site(), Defined: defined})
	t.addLocal(address, size)
	return address
}

// freeLocals frees all allocas but the first few.
func (t *Thread) freeLocals(keep int) {
	for i := len(t.locals) - 1; i >= keep; i-- {
		object, _ := t.machine.memory.Find(t.locals[i])
		t.top().stack -= uint64(object.Size)
		t.countLocal(-int64(object.Size))
		end := t.site()
		if object.Closed {
			end = object.End
		}
		t.machine.memory.Free(t.locals[i], end)
	}
	t.locals = t.locals[:min(keep, len(t.locals))]
}
