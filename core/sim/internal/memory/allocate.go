package memory

// alignment keeps an aligned guest access aligned in Bytes and Shadow.
const alignment = 8

func footprint(size uint32) uint32 { return (size + alignment - 1) &^ (alignment - 1) }

// Allocate makes a zeroed object in an arena. It takes the Kind,
// Origin and Defined of object, and returns the address.
func (m *Memory) Allocate(arena int, size uint64, object Object) (uint64, error) {
	if size > MaxObject || !m.holdData(int64(footprint(uint32(size)))) {
		return 0, ErrFull
	}
	object.Size = uint32(size)
	object.readable = object.Size
	if object.Kind != Constant {
		object.writable = object.Size
	}
	object.base = m.reserve(footprint(object.Size))
	address, ok := m.newAddress(arena, object.Kind)
	if !ok {
		m.data.now -= int64(footprint(object.Size))
		return 0, ErrFull
	}
	*m.entry(address) = object
	if m.extents != nil {
		m.Remember(address)
	}
	return address, nil
}

// Free ends the life of the object that starts at address.
func (m *Memory) Free(address uint64, end uint32) {
	object, _ := m.Find(address)
	object.Freed, object.End = true, end
	object.readable, object.writable = 0, 0
	if m.extents != nil {
		*m.extents.of(address) = Extent{}
	}
	m.data.now -= int64(footprint(object.Size))
	if object.base+footprint(object.Size) == m.top {
		m.top = object.base
	}
	m.retire(address, object.Kind)
}

// reserve returns the index of size zeroed bytes, which the Budget has counted already.
func (m *Memory) reserve(size uint32) uint32 {
	if size == 0 {
		return 0 // It stays below the top, whatever is freed.
	}
	if m.top+size > m.ceiling {
		m.makeRoom(size)
	}
	base := m.top
	m.top += size
	if used := min(m.top, m.dirty); base < used {
		m.wipe(base, used)
	}
	m.dirty = max(m.dirty, m.top)
	return base
}
