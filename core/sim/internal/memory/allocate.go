package memory

const (
	// alignment keeps an aligned guest access aligned in Bytes and Shadow.
	alignment = 8
	// overhead is charged for each object, so that empty ones are not free.
	overhead = 16
	// minimumRoom is the least that a compaction leaves unused.
	minimumRoom = 2 << 10

	// A dangling pointer is recognised until this many more objects of its kind
	// and arena are freed. Only then may an address depend on the schedule.
	stackQuarantine = 1 << 10
	heapQuarantine  = 1 << 16
)

// A quarantine holds the addresses of an arena that have been freed, oldest first.
type quarantine struct{ stack, heap []uint64 }

func (q *quarantine) of(kind Kind) (queue *[]uint64, length int) {
	if kind == Stack {
		return &q.stack, stackQuarantine
	}
	return &q.heap, heapQuarantine
}

func footprint(size uint32) uint32 { return (size + alignment - 1) &^ (alignment - 1) }

// Allocate makes a zeroed object in an arena. It takes the Kind,
// Origin and Defined of object, and returns the address.
func (m *Memory) Allocate(arena int, size uint64, object Object) (uint64, error) {
	if size > MaxObject || m.live+int64(size)+overhead > m.limit {
		return 0, ErrFull
	}
	object.Size = uint32(size)
	object.readable = object.Size
	if object.Kind != Constant {
		object.writable = object.Size
	}
	object.base = m.reserve(footprint(object.Size))
	m.live += int64(size) + overhead
	address, err := m.enter(arena, object)
	if m.extents != nil {
		m.Remember(address)
	}
	return address, err
}

// enter gives an object an address.
func (m *Memory) enter(arena int, object Object) (uint64, error) {
	for arena >= len(m.objects) {
		m.objects, m.quarantine = append(m.objects, nil), append(m.quarantine, quarantine{})
	}
	if queue, length := m.quarantine[arena].of(object.Kind); len(*queue) > length {
		address := (*queue)[0]
		*queue = (*queue)[1:]
		freed, _ := m.Find(address)
		*freed = object
		return address, nil
	}
	index := len(m.objects[arena])
	if index >= objectMask {
		return 0, ErrFull
	}
	m.objects[arena] = append(m.objects[arena], object)
	m.entries++
	return Address(arena, index), nil
}

// Free ends the life of the object that starts at address.
func (m *Memory) Free(address uint64, end uint32) {
	object, _ := m.Find(address)
	object.Freed, object.End, object.readable, object.writable = true, end, 0, 0
	if m.extents != nil {
		*m.extents.of(address) = Extent{}
	}
	m.live -= int64(object.Size) + overhead
	if object.base+footprint(object.Size) == m.top {
		m.top = object.base
	}
	queue, _ := m.quarantine[address>>arenaShift].of(object.Kind)
	*queue = append(*queue, address)
}

// reserve returns the index of size zeroed bytes.
func (m *Memory) reserve(size uint32) uint32 {
	if int(m.top)+int(size) > len(m.Bytes) {
		m.compact(size)
	}
	base := m.top
	m.top += size
	if used := min(m.top, m.dirty); base < used {
		clear(m.Bytes[base:used])
		clear(m.Shadow[base/Granule : used/Granule])
	}
	m.dirty = max(m.dirty, m.top)
	return base
}

// compact moves the live objects to a new array with room for extra bytes, and
// for enough more to pay for the move.
func (m *Memory) compact(extra uint32) {
	bytes, shadow, room := m.Bytes, m.Shadow, int64(minimumRoom)
	if m.header > 0 {
		room = sharedRoom
	}
	m.layOut(footprint(uint32(m.live + m.live/4 + m.entries*alignment + int64(extra) + room)))
	top := uint32(0)
	for _, objects := range m.objects {
		for i := range objects {
			object := &objects[i]
			if object.Freed {
				continue
			}
			start, end := object.base, object.base+footprint(object.Size)
			copy(m.Bytes[top:], bytes[start:end])
			copy(m.Shadow[top/Granule:], shadow[start/Granule:end/Granule])
			object.base = top
			top += end - start
		}
	}
	if m.top, m.dirty = top, top; m.moved != nil {
		m.moved()
	}
}
