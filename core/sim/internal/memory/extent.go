package memory

import (
	"math/bits"
	"unsafe"
)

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
	// Wipeable is for the object of a resident alloca. To Wipe it keeps its place, but not its shadow.
	Wipeable
)

// LongestFleeting is the size of the longest block that is Fleeting.
const LongestFleeting = 128

// Extents has those of the objects that were used last, each at an index that follows from its Address.
// It is a cache: an object may be missing, but whatever changes or moves one updates or drops its Extent.
// Its length is a power of two, which grows if blocks of the heap keep pushing each other out.
type Extents []Extent

// The Extents start as the fewest, and each growth multiplies their length by extentGrowth, up to the most.
const (
	FewestExtents = 1 << 14
	MostExtents   = 1 << 20
	extentGrowth  = 8
)

// ExtentMix returns the shift that brings the arena of an Address into its index, among so many Extents. It leaves each
// of the first eight arenas a stretch of its own, which is at least as long as its ring.
func ExtentMix(extents int) int { return objectBits - bits.TrailingZeros(uint(extents/8)) }

func (e Extents) of(address uint64) *Extent {
	key := address >> OffsetBits
	return &e[(key^key>>ExtentMix(len(e)))&uint64(len(e)-1)]
}

// A Layout has what compiled code takes as constants of a Flat.
type Layout struct {
	// Shadow is the distance from a byte to its word of shadow, and Extents is the number of those.
	Shadow  uint32
	Extents int
}

// Layout returns the present one. The memory must be shared.
func (m *Memory) Layout() Layout {
	return Layout{Shadow: uint32(len(m.Bytes)), Extents: len(m.extents)}
}

// headerRoom returns the bytes that a header takes with some Extents after it.
func headerRoom(header uintptr, extents int) uint32 {
	return footprint(uint32(header) + uint32(extents)*uint32(unsafe.Sizeof(Extent{})))
}

// Share makes room for a header at the start of Flat, and for the Extents just
// after it. Now, and whenever Flat has moved with its header, it calls moved.
func (m *Memory) Share(header uintptr, moved func()) {
	m.extentsAt = header
	if room := headerRoom(header, FewestExtents); m.header < room {
		m.move(room)
	} else {
		clear(m.Flat[:header])
	}
	m.moved = moved
	m.announce(FewestExtents)
}

// announce follows a move of a Flat that is shared, which has room for some Extents.
func (m *Memory) announce(extents int) {
	m.extents = unsafe.Slice((*Extent)(unsafe.Pointer(&m.Flat[m.extentsAt])), extents)
	clear(m.extents)
	for place := range m.borrowers {
		m.takeBack(place)
	}
	m.moved()
}

// miss counts a block that the Extents have lacked. It widens them once there are more objects than
// an arena's stretch has room for, and the misses have cost about as much as widening will.
func (m *Memory) miss() {
	m.misses++
	isCrowded := m.entries > int64(len(m.extents)/8) && m.misses > len(m.extents)/16
	if !isCrowded || len(m.extents) == MostExtents {
		return
	}
	wider := extentGrowth * len(m.extents)
	m.misses = 0
	m.Upheavals++
	if !m.isReserved {
		m.move(headerRoom(m.extentsAt, wider))
	}
	m.announce(wider)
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
		m.miss()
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
	case object.mayBeWiped():
		extent.Role = Wipeable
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
