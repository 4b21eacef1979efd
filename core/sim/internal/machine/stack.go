package machine

import (
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A thread's calls and allocas lie in four slices. Up to these lengths they grow as they must,
// and cost nothing. From there on they grow in counted leaps, which compiled code
// leaves to the interpreter, so that the count is the same in either tier.
const (
	freeRegisters = 1 << 12
	freeFrames    = 1 << 10
	freeLocals    = 1 << 10
	freeNatives   = 1 << 4
)

// The host's bytes for an item of each. That of a library's call has its continuations too.
const (
	registerBytes = 8
	frameBytes    = int64(unsafe.Sizeof(frame{}))
	localBytes    = 8
	nativeBytes   = 384
)

// A stackAccount is what a thread's calls have cost.
type stackAccount struct {
	held int64
	// deepest is the most of the guest's stack that the thread has had at an alloca.
	deepest uint64
}

// depth returns the number of calls that the thread is in.
func (t *Thread) depth() int { return len(t.frames) - 2 }

// makeRoom sees to it that one more frame fits, whose registers reach up to end.
func (t *Thread) makeRoom(end int) {
	if end > len(t.registers) {
		t.registers = grown(t, t.registers, end, freeRegisters, registerBytes)
		t.registers = t.registers[:cap(t.registers)]
	}
	if len(t.frames) == cap(t.frames) {
		t.frames = grown(t, t.frames, len(t.frames)+1, freeFrames, frameBytes)
	}
}

// grown returns a copy of one of a thread's slices with room for so many items.
func grown[T any](t *Thread, items []T, needed, free int, itemBytes int64) []T {
	capacity := 4
	for capacity < needed {
		capacity *= 2
	}
	if capacity > free {
		counted := cap(items)
		if counted <= free {
			counted = 0
		}
		// The copies that it has outgrown are as large again, and the host may have no other use for them.
		price := 2 * itemBytes
		// The last leap is shorter, and leaves something for the rest of the program.
		affordable := counted + int(t.machine.memory.Room()/8*7/price)
		capacity = min(capacity, affordable)
		if capacity < max(needed, counted+counted/4) {
			t.memoryLimit()
		}
		t.holdStack(int64(capacity-counted) * price)
	}
	return append(make([]T, 0, capacity), items...)
}

func (t *Thread) holdStack(bytes int64) {
	t.Hold(guest.Cost{Bytes: bytes})
	t.stackAccount.held += bytes
	t.machine.dive.stacks += bytes
	t.deepened()
}

// shedStack leaves a thread that has ended only the frame that says where it was started.
func (t *Thread) shedStack() {
	t.LetGo(guest.Cost{Bytes: t.stackAccount.held})
	t.machine.dive.stacks -= t.stackAccount.held
	t.stackAccount.held = 0
	t.frames = []frame{t.frames[0]}
	t.registers, t.natives, t.locals = nil, nil, nil
}

// freeStack returns how many bytes of frames compiled code may make, without passing a counted leap.
// There a frame takes at least leastFrame bytes, and no less than its registers do here.
func (t *Thread) freeStack() int64 {
	const leastFrame = 16
	registers := max(len(t.registers), freeRegisters) - int(t.top().end)
	frames := max(cap(t.frames), freeFrames) - len(t.frames)
	return int64(min(registers*registerBytes, frames*leastFrame))
}

// addLocal gives an alloca to the top frame.
func (t *Thread) addLocal(address, size uint64) {
	if len(t.locals) == cap(t.locals) {
		t.locals = grown(t, t.locals, len(t.locals)+1, freeLocals, localBytes)
	}
	t.locals = append(t.locals, address)
	t.top().quick = false
	t.countLocal(int64(size))
}

// countLocal notes an alloca that has been made, or with a negative size freed.
func (t *Thread) countLocal(size int64) {
	t.machine.dive.stacks += 2 * size // with its shadow
	if stack := t.top().stack; size > 0 && stack > t.stackAccount.deepest {
		t.stackAccount.deepest = stack
		t.deepened()
	}
}

// A dive lets one thread run ahead once the stacks take much of the memory. If many
// recurse without end, memory would run out before any overflowed its stack. This
// way one does, in a schedule as legal as any other, and the finding is a true one.
type dive struct {
	// stacks is the host's bytes for the calls and the allocas of all threads.
	stacks int64
	// diver runs whenever it can, until a step. That bound lets a spin-wait end.
	diver *Thread
	until int64
}

const (
	// A dive begins when the stacks take this share of the host's bytes.
	diveShare = 16
	diveSteps = 1 << 26
)

// deepened is called when the thread's stack is larger than it has ever been.
func (t *Thread) deepened() {
	m := t.machine
	d := &m.dive
	if d.stacks < 2*m.config.MaxMemory/diveShare {
		return
	}
	if d.diver == nil || d.diver == t || d.diver.ended || m.Steps >= d.until {
		d.diver, d.until = t, m.Steps+diveSteps
	}
}

// diving is a Scheduler that prefers the diver.
type diving struct{ Scheduler }

func (s diving) Pick(m *Machine, last *Thread, left int64) (*Thread, int64) {
	if d := &m.dive; d.diver != nil && m.Steps < d.until && d.diver.CanRun() {
		return d.diver, longestQuantum
	}
	return s.Scheduler.Pick(m, last, left)
}
