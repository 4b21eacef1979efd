package weak

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
	"github.com/heddle-ir/heddle/core/sim/internal/machine"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
)

// Liberties are those that a Memory takes.
const Liberties = choice.StaleRead | choice.OvertakenStore | choice.SpuriousFailure

// longestDelay is after how many steps every thread sees a store. That is fewer than
// it takes for a heap address to be used again, so no object is read as an earlier one was.
const longestDelay = 1 << 20

// A Memory is the machine.Model of one execution.
type Memory struct {
	chooser *choice.Chooser
	// latest has what the last store to each location released, even if its history is forgotten.
	latest    machine.Latest
	histories histories
	fences    fences
	// lastSteps has the step of each thread's last store.
	lastSteps map[int]int64
	// read is the index, in its history, of the store that the present update has read.
	read int
	// options is scratch space.
	options []int
}

// New returns a memory that takes the liberties that a chooser dares.
func New(chooser *choice.Chooser) *Memory {
	return &Memory{chooser: chooser, lastSteps: map[int]int64{}}
}

// Load implements machine.Model.
func (m *Memory) Load(t *machine.Thread, access *guest.Atomic, inMemory uint64) (uint64, *hb.Clock) {
	h := m.history(t, access, inMemory)
	if access.Weak && inMemory == access.Expected && t.Dare(choice.SpuriousFailure) {
		access.Spurious = true
		m.read = len(h.stores) - 1
	} else {
		m.read = m.choose(t, access, h)
	}
	source := h.stores[m.read]
	// Nothing can pass over the oldest store, so it does not matter who has seen it.
	if m.read > 0 && !source.isKnownTo(t.Clock()) {
		source.sightings = append(source.sightings, now(t))
	}
	return source.value, &source.released
}

// Store implements machine.Model.
func (m *Memory) Store(t *machine.Thread, access *guest.Atomic, value uint64, released *hb.Clock) bool {
	h := m.history(t, access, t.InMemory())
	after := m.read
	if !access.Reads() {
		after = m.choose(t, access, h)
	}
	isLatest := after == len(h.stores)-1
	made := now(t)
	if access.Order.Releases() {
		// To release has begun the thread's next epoch.
		made.time = released.Of(t.ID())
	}
	s := h.insert(after)
	s.value = value
	s.released.Set(released)
	s.sightings = append(s.sightings, made)
	s.instr = t.Caller()
	s.step = t.ProcessorTime()
	m.lastSteps[t.ID()] = s.step
	s.isUpdate = access.Reads()
	s.isSeqCst = access.Order == ir.SeqCst
	return isLatest && m.latest.Store(t, access, value, released)
}

// Fence implements machine.Model.
func (m *Memory) Fence(t *machine.Thread, order ir.Ordering) {
	if order == ir.SeqCst {
		m.fences.add(t)
	}
}

// history returns the stores to the location of an access, of which the last has the value in memory.
func (m *Memory) history(t *machine.Thread, access *guest.Atomic, inMemory uint64) *history {
	h := m.histories.at(access.Address)
	if h.size != access.Size || h.last().value != inMemory {
		_, released := m.latest.Load(t, access, inMemory)
		h.restart(access.Size, inMemory, released)
	}
	return h
}

// choose returns the index of the store that an access reads, or follows in coherence order.
func (m *Memory) choose(t *machine.Thread, access *guest.Atomic, h *history) int {
	last := len(h.stores) - 1
	// What a compare-exchange does depends on what it reads, so it may have both liberties.
	for _, liberty := range []choice.Liberty{choice.StaleRead, choice.OvertakenStore} {
		options := m.earlier(t, access, h, liberty == choice.OvertakenStore)
		if len(options) == 0 || !t.Dare(liberty) {
			continue
		}
		chosen := options[m.chooser.Extent(t.Occasion(liberty), len(options))]
		missed := h.last()
		t.Take(report.Liberty{
			Kind: liberty, Atomic: *access, Found: h.stores[chosen].value,
			Missed: report.Store{Thread: missed.thread(), Instr: missed.instr, Value: missed.value},
		})
		return chosen
	}
	return last
}

// earlier lists, from the oldest, the stores before the last that an access could read or
// follow, and that would make it write, or not.
func (m *Memory) earlier(t *machine.Thread, access *guest.Atomic, h *history, toWrite bool) []int {
	m.options = m.options[:0]
	for i := len(h.stores) - 1; i > 0; i-- {
		passed := h.stores[i]
		if passed.isKnownTo(t.Clock()) || m.isForced(t, access, passed) {
			break
		}
		if m.chooser.Allows(choice.NewsFirst) && passed.step == m.lastSteps[passed.thread()] {
			break
		}
		// No write comes between an update and the store that it has read.
		_, writes := access.Apply(h.stores[i-1].value)
		if writes == toWrite && (!writes || !passed.isUpdate) {
			m.options = append(m.options, i-1)
		}
	}
	slices.Reverse(m.options)
	return m.options
}

// isForced reports whether time, or the order of seq_cst events, keeps an access from passing over a store.
func (m *Memory) isForced(t *machine.Thread, access *guest.Atomic, s *store) bool {
	if t.ProcessorTime()-s.step > longestDelay {
		return true
	}
	if access.Order == ir.SeqCst || access.Failure == ir.SeqCst {
		return s.isSeqCst || s.isKnownTo(&m.fences.all)
	}
	f := m.fences.latestBefore(t.Clock())
	return f != nil && (s.isSeqCst && s.step <= f.step || s.isKnownTo(&f.covered))
}
