package memory

// The objects of an arena lie in pages, so that millions of them leave no old
// copies of their table behind.
const (
	pageBits    = 16
	pageObjects = 1 << pageBits
	// These take the number of a page from an address, and put it above that of the arena.
	pageShift = OffsetBits + pageBits - arenaBits
	pageMask  = objectMask >> pageBits << arenaBits

	// entryCost is the host's bytes for an Object, with the unused end of its page. The
	// first of an arena cost slotCost more, for the slots of a ring that doubles as it grows.
	entryCost, slotCost = 32, 32

	// A dangling pointer is recognised until StackQuarantine more variables of its arena are freed, or
	// heapQuarantine more of its other objects. Only then may an address depend on the schedule.
	StackQuarantine = 1 << 10
	heapQuarantine  = 1 << 16
	// Once the entries of freed objects take this share of the host's bytes,
	// the heap's quarantine is as short as the stack's.
	quarantineShare = 8
)

// pageOf returns the index in [Memory.pages] for an address. The first pages of all
// arenas come first, so that the list is short unless some arena has many objects.
func pageOf(address uint64) uint64 { return address>>arenaShift | address>>pageShift&pageMask }

// An arena gives out the addresses of one thread, or of the statics.
type arena struct {
	// count is how many addresses it has used.
	count       int
	stack, heap quarantine
	brief       ring
}

// arena returns that of a number.
func (m *Memory) arena(number int) *arena {
	for number >= len(m.arenas) {
		m.arenas = append(m.arenas, arena{})
	}
	return &m.arenas[number]
}

// A quarantine is a queue of freed objects by their indices, oldest first. The
// base of each, which it has no more use for, is the index of the next.
type quarantine struct {
	first, last, length uint32
	// released counts those that have left it.
	released uint32
}

func (a *arena) quarantine(kind Kind) *quarantine {
	if kind == Stack {
		return &a.stack
	}
	return &a.heap
}

func (m *Memory) quarantineLength(kind Kind) uint32 {
	if kind == Stack || m.freed > m.manyFreed() {
		return StackQuarantine
	}
	return heapQuarantine
}

// manyFreed returns how many freed objects take the quarantineShare.
func (m *Memory) manyFreed() int64 { return 2 * m.limit / quarantineShare / entryCost }

// entry returns the Object for an address that has been given out.
func (m *Memory) entry(address uint64) *Object {
	return &m.pages[pageOf(address)][address>>OffsetBits%pageObjects]
}

// newAddress returns an address in the arena of some number for an object of a kind, whose entry
// the caller must fill. It is one that has served its quarantine, or else a new one.
func (m *Memory) newAddress(number int, kind Kind, isBrief bool) (address uint64, ok bool) {
	a := m.arena(number)
	if isBrief && a.brief.length() > StackQuarantine {
		m.freed--
		return Address(number, int(a.brief.pop())), true
	}
	queue := a.quarantine(kind)
	if isBrief && queue.length <= m.quarantineLength(kind) {
		// The ring loses a task's record to the heap's quarantine whenever another thread frees it.
		kind = Heap
		queue = &a.heap
	}
	if queue.length > m.quarantineLength(kind) {
		address = Address(number, int(queue.first))
		queue.first = m.entry(address).base
		queue.length--
		queue.released++
		m.freed--
		return address, true
	}
	cost := int64(entryCost)
	if a.count < RingSize/2 {
		cost += slotCost
	}
	if a.count >= objectMask {
		return 0, false
	}
	if ok := m.Hold(cost); !ok {
		return 0, false
	}
	address = Address(number, a.count)
	a.count++
	m.entries++
	m.extendPage(address, a.count > pageObjects)
	return address, true
}

// extendPage adds the entry for an address. An arena that has filled a page is likely to fill the next.
func (m *Memory) extendPage(address uint64, isCrowded bool) {
	page := int(pageOf(address))
	if missing := page + 1 - len(m.pages); missing > 0 {
		m.pages = append(m.pages, make([][]Object, missing)...)
	}
	if isCrowded && m.pages[page] == nil {
		m.pages[page] = make([]Object, 0, pageObjects)
	}
	m.pages[page] = append(m.pages[page], Object{})
}

// retire ends the life of the object at an address.
func (m *Memory) retire(address uint64, object *Object) {
	m.Upheavals++
	m.forget(address)
	m.quarantine(address, object)
}

// quarantine marks that object as freed, and puts it in quarantine. Compiled code does the rest of retire itself.
func (m *Memory) quarantine(address uint64, object *Object) {
	m.freed++
	object.Freed = true
	object.readable, object.writable = 0, 0
	number := Arena(address)
	a := &m.arenas[number]
	if object.Brief && a.brief.length() < RingSize {
		a.brief.push(summarise(address, object))
		return
	}
	index := uint32(indexOf(address))
	queue := a.quarantine(object.Kind)
	if queue.length == 0 {
		queue.first = index
	} else {
		m.entry(Address(number, int(queue.last))).base = index
	}
	queue.last = index
	queue.length++
}

// eachLive visits the objects that have not been freed.
func (m *Memory) eachLive(visit func(*Object)) {
	for _, page := range m.pages {
		for i := range page {
			if !page[i].Freed {
				visit(&page[i])
			}
		}
	}
}
