package machine

import (
	"maps"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/tier"
)

// A thread has one object for each resident alloca that it has come to. That is no local of any frame: each call
// wipes it, and it lives until the thread ends. The site's memo has the address that was used last, for compiled code.

// isPlain reports whether no device has a part in the thread's objects. Devices keep track of those in more ways.
func (s *stack) isPlain() bool { return s.machine.copies == nil && s.kernel == nil }

// reside returns the object for the present alloca, which has no value.
func (s *stack) reside(size uint64) uint64 {
	m := s.machine
	latest := tier.ResidentAt(&m.races.Memos[s.site()])
	address := *latest
	if memory.Arena(address) != s.arena() {
		address = s.residents[s.site()]
	}
	if address == 0 {
		address = s.accessor.allocate(s.arena(), size, memory.Object{Kind: memory.Stack, Origin: s.site()})
		put(&s.residents, s.site(), address)
		return address // The memos may have moved.
	}
	*latest = address
	m.memory.Wipe(address)
	s.meter.Charge(int64(size / bytecode.AllocatedPerStep))
	return address
}

// freeResidents is for a thread that ends. Another may get its arena.
func (s *stack) freeResidents() {
	m := s.machine
	// The order decides which addresses are used again, so it must not be that of the map.
	for _, site := range slices.Sorted(maps.Keys(s.residents)) {
		*tier.ResidentAt(&m.races.Memos[site]) = 0
		m.memory.Free(s.residents[site], site)
	}
	s.residents = nil
}
