package machine

import "github.com/heddle-ir/heddle/core/sim/internal/guest"

// Compiled code that is entered in the comparator of a sort goes on from one comparison to the next by itself. The
// thread's frames are the same in each, so all that it has to tell afterwards is how far the guest.Merge has come.

// Compare implements guest.Control.
func (s *stack) Compare(merge *guest.Merge, comparator uint64, then func(order uint64)) {
	left, right := merge.Next(s.accessor.contents(merge.Lists))
	s.native().merge = merge
	s.Call(comparator, []uint64{left, right, merge.Context}, then)
}

// lendSort fills in the Sort for code that is about to be entered.
func (s *stack) lendSort() {
	m := s.machine
	sort := &m.compiled.header.Sort
	sort.Start = 0
	// Only the machine can free the allocas that it has made.
	hasLocals := len(s.locals) > int(s.top().locals)
	if s.below().function != nativeFrame || s.native().merge == nil || hasLocals {
		return
	}
	sort.Merge = *s.native().merge
	sort.Start = m.memory.StartOf(sort.Lists)
}

// takeBackSort follows the run of that code.
func (s *stack) takeBackSort() {
	if sort := &s.machine.compiled.header.Sort; sort.Start != 0 {
		*s.native().merge = sort.Merge
	}
}
