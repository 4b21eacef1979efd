package machine

import (
	"math"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
)

// isLocal reports whether an address starts an alloca that has not been freed, as stackrestore may have done.
func (t *Thread) isLocal(address uint64) bool {
	object, offset := t.machine.memory.Find(address)
	return object != nil && offset == 0 && object.Kind == memory.Stack && !object.Freed
}

func closeLocal(t *Thread, in *bytecode.Instr, r []uint64) {
	if t.isLocal(r[in.B]) {
		t.machine.memory.Close(r[in.B], t.site())
	}
}

// closeLocals is freeLocals at the end of a block.
func (t *Thread) closeLocals(keep int) {
	for _, address := range t.locals[min(keep, len(t.locals)):] {
		t.machine.memory.Close(address, t.site())
	}
	t.freeLocals(keep)
}

func reopenLocal(t *Thread, in *bytecode.Instr, r []uint64) { t.reopen(r[in.B]) }

func (t *Thread) reopen(address uint64) {
	if t.isLocal(address) {
		t.machine.memory.Reopen(address)
		// A small one takes no more than its step, as in compiled code.
		t.Charge(int64(len(t.contents(address)) / (math.MaxUint8 + 1)))
	}
}

func renewLocal(t *Thread, in *bytecode.Instr, r []uint64) {
	address, place := r[in.A], r[in.B]
	if place >= uint64(len(t.locals)) || t.locals[place] != address {
		return
	}
	// A loop that may be spinning keeps its addresses, or else no two turns would be seen to be alike.
	old, _ := t.machine.memory.Find(address)
	if !old.Closed || t.unchanged {
		t.reopen(address)
		return
	}
	size, next := uint64(old.Size), memory.Object{Kind: memory.Stack, Origin: old.Origin}
	t.machine.memory.Free(address, old.End)
	r[in.A] = t.allocate(t.arena(), size, next)
	t.locals[place] = r[in.A]
}

// loadsClosed reports whether a load is from an alloca outside its lifetime. In IR
// that only gives poison, so that an optimiser may have made the load ahead of its condition.
func (t *Thread) loadsClosed(address, size uint64) bool {
	m := t.machine
	object, offset := m.memory.Find(address)
	if object == nil || !object.Closed || object.Freed || offset < 0 || uint64(offset)+size > uint64(object.Size) {
		return false
	}
	// The same site may have given up on an uninitialised read, so the pair is another.
	if pair := (sitePair{m.nowhere(), t.site()}); m.tries[pair] < maxTries {
		f := m.report.BadAccess(t.moment(race.Read), address, size)
		t.suspect(pair, func() { m.stopWith(f) })
	}
	return true
}
