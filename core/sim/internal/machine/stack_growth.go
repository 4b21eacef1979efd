package machine

import (
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A thread's calls and allocas lie in four slices. Up to some length each grows as it must,
// and costs nothing. From there on it grows in counted leaps, which compiled code
// leaves to the interpreter, so that the count is the same in either tier.

// A growth says how one of the slices is counted.
type growth struct {
	// free is the length that costs nothing.
	free int
	// itemBytes is the host's bytes for an item.
	itemBytes int64
}

var (
	registerGrowth = growth{free: 1 << 12, itemBytes: wordBytes}
	frameGrowth    = growth{free: 1 << 10, itemBytes: int64(unsafe.Sizeof(frame{}))}
	localGrowth    = growth{free: 1 << 10, itemBytes: wordBytes}
	// A library's call has its continuations too.
	nativeGrowth = growth{free: 1 << 4, itemBytes: 384}
)

// makeRoom sees to it that one more frame fits, whose registers reach up to end.
func (s *stack) makeRoom(end int) {
	if end > len(s.registers) {
		s.registers = grown(s, s.registers, end, registerGrowth)
		s.registers = s.registers[:cap(s.registers)]
	}
	if len(s.frames) == cap(s.frames) {
		s.frames = grown(s, s.frames, len(s.frames)+1, frameGrowth)
	}
}

// grown returns a copy of one of a stack's slices with room for so many items.
func grown[T any](s *stack, items []T, needed int, g growth) []T {
	capacity := 4
	for capacity < needed {
		capacity *= 2
	}
	if capacity > g.free {
		capacity = s.payFor(cap(items), needed, capacity, g)
	}
	return append(make([]T, 0, capacity), items...)
}

// payFor counts the leap of a slice from one capacity to another, which it returns.
// That is the one that is wanted, or less if memory is short.
func (s *stack) payFor(old, needed, wanted int, g growth) (capacity int) {
	m := s.machine
	paid := old
	if paid <= g.free {
		paid = 0
	}
	// The copies that it has outgrown are as large again, and the host may have no other use for them.
	price := 2 * g.itemBytes
	// The last leap is shorter, and leaves something for the rest of the program.
	affordable := paid + int(m.memory.Room()/8*7/price)
	capacity = min(wanted, affordable)
	if capacity < max(needed, paid+paid/4) {
		s.reporter.memoryLimit()
	}
	bytes := int64(capacity-paid) * price
	s.meter.Hold(guest.Cost{Bytes: bytes})
	s.held += bytes
	m.dive.stacks += bytes
	m.offerDive(s.id)
	return capacity
}

// shed leaves a thread that has ended only the frame that says where it was started.
func (s *stack) shed() {
	s.freeResidents()
	s.meter.LetGo(guest.Cost{Bytes: s.held})
	s.machine.dive.stacks -= s.held
	s.held = 0
	s.frames = []frame{s.frames[0]}
	s.registers = nil
	s.natives = nil
	s.locals = nil
}

// roomForCode returns how many bytes of frames compiled code may make, without overflowing the guest's stack
// or passing a counted leap. There a frame takes at least leastFrame bytes, and no less than it does here.
func (s *stack) roomForCode() int64 {
	const leastFrame = 16
	top := s.top()
	registers := max(len(s.registers), registerGrowth.free) - int(top.end)
	frames := max(cap(s.frames), frameGrowth.free) - len(s.frames)
	return min(int64(registers*wordBytes), int64(frames*leastFrame), int64(s.stackLimit-top.stack))
}
