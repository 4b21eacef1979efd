package memory

import "unsafe"

// An Extent says where an object lies in [Memory.Flat], for code that can reach nothing else.
type Extent struct {
	// Address is where it starts for the program.
	Address uint64
	// Readable and Writable are its size, or 0 where that access is an error. Start is its index in Flat.
	Readable, Writable, Start uint32
	Role                      Role
}

// A Role says how the code may end the life of an object by itself. It is a set of bits.
type Role uint32

const (
	// Fleeting is for an object that may end so soon that the code should keep track of what it knows of it: one that
	// is under a Loan, or a block of up to LongestFleeting bytes, such as the node of a list.
	Fleeting Role = 1 << iota
	// Block is for one of the heap, which the code may free under a HeapLoan.
	Block
)

// LongestFleeting is the size of the longest block that is Fleeting.
const LongestFleeting = 128

// Extents has those of the objects that were used last, each at an index that follows from its Address.
// It is a cache: an object may be missing, but whatever changes or moves one updates or drops its Extent.
type Extents [1 << 14]Extent

// ExtentMix is the shift that brings the arena of an Address into its index. It leaves each of
// the first arenas a stretch of its own, which is as long as its ring.
const ExtentMix = objectBits - 11

func (e *Extents) of(address uint64) *Extent {
	key := address >> OffsetBits
	return &e[(key^key>>ExtentMix)%uint64(len(e))]
}

// Share makes room for a header at the start of Flat, in which some Extents lie at
// an offset. Now, and whenever Flat has moved with its header, it calls moved.
func (m *Memory) Share(header, extents uintptr, moved func()) {
	if m.isReserved {
		clear(m.Flat[:header])
	} else {
		m.header = footprint(uint32(header))
		m.layOut()
	}
	m.extentsAt = extents
	m.moved = moved
	m.announce()
}

// announce follows a move of a Flat that is shared.
func (m *Memory) announce() {
	m.extents = (*Extents)(unsafe.Pointer(&m.Flat[m.extentsAt]))
	clear(m.extents[:])
	for place := range m.borrowers {
		m.takeBack(place)
	}
	m.moved()
}

// Remember makes the Extents have the object at an address, if there is one. The memory must be shared.
func (m *Memory) Remember(address uint64) {
	object, offset := m.Find(address)
	if object == nil || offset < 0 {
		return
	}
	m.note(address&^offsetMask, object)
}

// Provide is Remember for an object at which compiled code may have stopped. If a block of the heap was missing, it
// remembers those around it too, since a program mostly walks a list or a tree in the order in which it has built that.
func (m *Memory) Provide(address uint64) {
	const neighbours = 128
	start, _ := Split(address)
	wasMissing := m.extents.of(start).Address != start
	if object, _ := m.Find(address); wasMissing && object != nil && object.Kind == Heap {
		first := indexOf(start) &^ (neighbours - 1)
		around := m.pages[pageOf(start)][first%pageObjects:]
		for i := range min(len(around), neighbours) {
			if block := &around[i]; block.Kind == Heap && !block.Freed {
				m.note(Address(Arena(start), first+i), block)
			}
		}
	}
	m.Remember(address)
}

// StartOf returns the index in Flat of the live object that starts at an address.
func (m *Memory) StartOf(address uint64) uint32 { return m.header + m.entry(address).base }

// note makes the Extents, if there are any, have an object that starts at an address.
func (m *Memory) note(address uint64, object *Object) {
	if m.extents == nil {
		return
	}
	extent := m.extents.of(address)
	extent.Address = address
	extent.Readable = object.readable
	extent.Writable = object.writable
	extent.Start = m.header + object.base
	switch {
	case object.Kind != Heap:
		extent.Role = 0
	case object.Size <= LongestFleeting:
		extent.Role = Block | Fleeting
	default:
		extent.Role = Block
	}
}

// forget drops the Extent of the object at an address, whose life has ended.
func (m *Memory) forget(address uint64) {
	if m.extents != nil {
		*m.extents.of(address) = Extent{}
	}
}

// refresh follows a change to the object at an address.
func (m *Memory) refresh(address uint64) {
	if m.extents != nil {
		m.Remember(address)
	}
}
