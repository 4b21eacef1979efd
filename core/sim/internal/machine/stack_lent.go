package machine

import (
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/tier"
)

// Compiled code makes and frees allocas by itself, among the tier.Objects. It is lent only so much that none of
// the checks in stack_locals.go could have anything to say. This file lends that, and takes over what is left.
// The blocks of the heap that the code makes share those bytes.

const (
	// mostLent bounds the bytes of the code's objects, and mostEntrusted the allocas of its first frame.
	mostLent, mostEntrusted = 256 << 10, 16
)

// meetNeeds fills in the parts of the header that some code needs, which is about to be entered.
func (s *stack) meetNeeds(unit *tier.Unit) {
	frames := s.machine.compiled.header.Limit
	s.machine.compiled.header.Residence = 0
	if s.isPlain() {
		s.machine.compiled.header.Residence = memory.Address(s.arena(), 0)
	}
	if unit.Needs.Objects {
		s.lend(unit, frames)
	}
	if unit.Needs.Tasks {
		s.allowTasks(frames)
	}
	if unit.Needs.Sort {
		s.lendSort()
	}
	if unit.Needs.Numbers {
		s.machine.compiled.header.Numbers.Prepare()
	}
	if unit.Needs.OwnCopies {
		for i, original := range s.machine.program.ThreadLocals {
			s.machine.compiled.header.OwnCopies[i] = s.accessor.existingCopy(original)
		}
	}
}

// settleNeeds follows the run of that code. It returns what takeBack does.
func (s *stack) settleNeeds(unit *tier.Unit) (made []tier.Object) {
	if unit.Needs.Tasks {
		s.countTasks()
	}
	if unit.Needs.Sort {
		s.takeBackSort()
	}
	if unit.Needs.Objects {
		made = s.takeBack()
	}
	return made
}

// lend fills in the Objects for code that is about to be entered, with some bytes of frames at most.
func (s *stack) lend(unit *tier.Unit, frames uint32) {
	m := s.machine
	header := m.compiled.header
	objects := &header.Objects
	bytes := min(mostLent, int64(s.stackLimit-s.top().stack)-int64(frames))
	isPlain := s.isPlain()
	if !isPlain || m.isDiveDue(hostBytes(mostLent)) {
		bytes = 0
	}
	m.memory.Lend(&objects.Loan, s.arena(), bytes, &header.Rings)
	// The tasks that the code makes are counted only afterwards, so no new address may be counted in their midst.
	if unit.Needs.Heap && isPlain && m.isHeapPlain() {
		m.memory.LendHeap(&header.Heap, &objects.Loan, max(bytes, 0), !unit.Needs.Tasks)
	}
	objects.Mark = uint32(len(s.locals))

	s.entrusted = s.entrusted[:0]
	if isPlain && unit.EndsLives {
		for place := max(int(s.top().locals), len(s.locals)-mostEntrusted); place < len(s.locals); place++ {
			object := &objects.Stack[1+len(s.entrusted)]
			if isBrief := m.memory.Entrust(s.locals[place], &object.Brief); isBrief {
				s.entrusted = append(s.entrusted, place)
			}
		}
	}
	objects.Prepare(len(s.entrusted), max(cap(s.locals), localGrowth.free)-len(s.locals))
}

// isHeapPlain reports whether malloc and free have nothing to do but to make and free an object.
func (m *Machine) isHeapPlain() bool {
	for _, library := range m.config.Libraries {
		if allocator, ok := library.(guest.Allocator); ok {
			return allocator.IsHeapPlain()
		}
	}
	return false
}

// takeBack ends what lend has begun. It returns the objects that the code has made and left, which have yet to be
// given to their frames.
func (s *stack) takeBack() (made []tier.Object) {
	m := s.machine
	objects := &m.compiled.header.Objects
	m.memory.SettleHeap(&m.compiled.header.Heap)
	m.memory.Settle(&objects.Loan)
	left := objects.Left()
	for i := range left {
		if left[i].HasBytes() {
			m.memory.Adopt(&left[i].Brief)
		}
	}
	for i, place := range s.entrusted {
		s.locals[place] = left[i].Address
	}
	return left[len(s.entrusted):]
}

// adopt gives the top frame the first of some objects, which the code has made in the frame at
// a word of the header. It returns the rest.
func (s *stack) adopt(made []tier.Object, word uint32) (rest []tier.Object) {
	for ; len(made) > 0 && made[0].IsOf(word); made = made[1:] {
		if object := &made[0]; object.Stage == tier.NoTask {
			s.take(uint64(object.Size))
			s.addLocal(object.Address, uint64(object.Size))
		} else {
			s.adoptTask(object)
		}
	}
	return made
}
