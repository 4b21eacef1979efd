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

// PageSize divides the length of a [Memory.Flat] that has a header.
const PageSize = 1 << 16

// sharedRoom is the least room in a Flat that has a header, since its every move costs the host something.
const sharedRoom = 4 << 20

// Share makes room for a header at the start of Flat, in which some Extents lie at
// an offset. Whenever Flat has moved, with its header, it calls moved.
func (m *Memory) Share(header, extents uintptr, moved func()) {
	m.header, m.extentsAt, m.moved = footprint(uint32(header)), extents, moved
	m.compact(0)
}

// Remember makes the Extents have the object at an address, if there is one.
func (m *Memory) Remember(address uint64) {
	if object, offset := m.Find(address); object != nil && offset >= 0 {
		*m.extents.of(address) = Extent{address &^ offsetMask, object.readable, object.writable, m.header + object.base}
	}
}

// layOut makes a new Flat, with the old one's header, and size bytes for objects.
func (m *Memory) layOut(size uint32) {
	length := uint64(m.header) + 2*uint64(size)
	if m.header > 0 {
		length = (length + PageSize - 1) &^ (PageSize - 1)
	}
	flat := make([]byte, length)
	if m.extents != nil {
		copy(flat[:m.header], m.Flat)
	}
	m.Flat, m.Bytes = flat, flat[m.header:][:size:size]
	m.Shadow = unsafe.Slice((*uint32)(unsafe.Pointer(&flat[m.header+size])), size/Granule)
	if m.header > 0 {
		m.extents = (*Extents)(unsafe.Pointer(&flat[m.extentsAt]))
		clear(m.extents[:])
	}
}
