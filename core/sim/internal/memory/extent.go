package memory

import "unsafe"

// An Extent says where an object lies in [Memory.Flat], for code that can reach nothing else.
type Extent struct {
	// Address is where it starts for the program, and Start in Flat.
	Address                   uint64
	Readable, Writable, Start uint32
}

// Extents has those of the objects that were used last, each at an index that follows from its Address.
type Extents [1 << 13]Extent

// ExtentMix is the shift that brings the arena of an Address into its index.
const ExtentMix = 14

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
	m.extentsAt, m.moved = extents, moved
	m.announce()
}

// announce follows a move of a Flat that is shared.
func (m *Memory) announce() {
	m.extents = (*Extents)(unsafe.Pointer(&m.Flat[m.extentsAt]))
	clear(m.extents[:])
	m.moved()
}

// Remember makes the Extents have the object at an address, if there is one.
func (m *Memory) Remember(address uint64) {
	if object, offset := m.Find(address); object != nil && offset >= 0 {
		*m.extents.of(address) = Extent{address &^ offsetMask, object.readable, object.writable, m.header + object.base}
	}
}
