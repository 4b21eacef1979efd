package memory

import (
	"math/bits"
	"runtime"
	"strings"
	"unsafe"
)

const (
	// PageSize divides the length of a [Memory.Flat] that has a header.
	PageSize = 1 << 16
	// SharedRoom is the least room in a Flat that has a header, since its every move costs the host something.
	SharedRoom = 4 << 20
	// A Flat that needs more than this share of the limit becomes the Reservation.
	reservedShare = 16
)

// A Reservation is a Flat with room for all that the limit allows, so that it never
// has to move: the host could not afford two so large. Only the part that is used
// takes memory. The executions of a job have it in turn, each ending the last one's use.
type Reservation struct {
	// Header is the bytes that [Memory.Share] may be asked for, or 0 if it will not be called.
	Header uintptr
	flat   []byte
}

// room returns the bytes that a large Flat keeps for a header and some Extents, so that it need not move to be shared.
func (r *Reservation) room(extents int) uint32 {
	if r.Header == 0 {
		return 0
	}
	return headerRoom(r.Header, extents)
}

// take returns the array, with whatever its last user left in it.
func (r *Reservation) take(length uint64) []byte {
	if uint64(len(r.flat)) != length {
		r.flat = nil
		runtime.GC() // That of an earlier job may have left its place free.
		r.flat = uncleared(int(length))
	}
	return r.flat
}

// uncleared is make without the clearing, which would touch every page. Go offers that only for strings.
func uncleared(length int) []byte {
	var builder strings.Builder
	builder.Grow(length)
	builder.WriteByte(0)
	return unsafe.Slice(unsafe.StringData(builder.String()), length)
}

// capacity returns the most that Bytes needs. What is over the limit keeps a full memory from compacting all the time.
func (m *Memory) capacity() uint32 { return footprint(uint32(m.limit + m.limit/32 + minimumRoom)) }

// flatLength returns the length of a Flat with a header, and size bytes for objects.
func flatLength(header, size uint32) uint64 {
	length := uint64(header) + 2*uint64(size)
	if header > 0 {
		length = (length + PageSize - 1) &^ (PageSize - 1)
	}
	return length
}

// layOut moves the objects and the header to a new Flat, which reaches to the ceiling at least.
func (m *Memory) layOut() {
	m.move(m.header)
	if m.moved != nil {
		m.announce(len(m.extents))
	}
}

// move is layOut with room for a header of some bytes, whose Extents it leaves to its caller.
func (m *Memory) move(header uint32) {
	old := *m
	m.header = header
	if int64(m.ceiling) > max(m.limit/reservedShare, SharedRoom) {
		m.header = m.reservation.room(MostExtents)
		m.divide(m.reservation.take(flatLength(m.header, m.capacity())), m.capacity())
		m.isReserved = true
		m.dirty = m.capacity() // None of it is known to be zero.
	} else {
		size := uint32(1) << bits.Len32(max(m.ceiling, alignment)-1) // the next power of two
		if size > SharedRoom {
			m.header = max(header, m.reservation.room(FewestExtents))
		}
		if m.header > 0 {
			size = max(size, SharedRoom)
		}
		m.divide(make([]byte, flatLength(m.header, size)), size)
		m.dirty = m.top
	}
	copy(m.Bytes, old.Bytes[:m.top])
	copy(m.Shadow, old.Shadow[:m.top/Granule])
	if m.moved != nil {
		copy(m.Flat, old.Flat[:m.extentsAt])
	}
}

// divide makes an array the Flat, with size bytes for objects.
func (m *Memory) divide(flat []byte, size uint32) {
	m.Flat = flat
	m.Bytes = flat[m.header:][:size:size]
	m.Shadow = unsafe.Slice((*uint32)(unsafe.Pointer(&flat[m.header+size])), size/Granule)
}

// slide moves some bytes down, with their shadow.
func (m *Memory) slide(to, from, size uint32) {
	if to != from {
		copy(m.Bytes[to:], m.Bytes[from:][:size])
		copy(m.Shadow[to/Granule:], m.Shadow[from/Granule:][:size/Granule])
	}
}

// wipe zeroes some bytes, with their shadow.
func (m *Memory) wipe(start, end uint32) {
	zero(m.Bytes[start:end])
	shadow := int(m.header) + len(m.Bytes)
	zero(m.Flat[shadow:][start:end])
}

// zero is clear for aligned bytes. Of a large object it leaves alone the pages
// that are zero already, which take no memory for as long as nothing writes them.
func zero(data []byte) {
	const large, page = 1 << 20, 4 << 10
	for len(data) >= large {
		for at := 0; at < large; at += page {
			words := (*[page / 8]uint64)(unsafe.Pointer(&data[at]))
			if !isZero(words[:]) {
				clear(words[:])
			}
		}
		data = data[large:]
	}
	clear(data)
}

// isZero takes a number of words that 4 divides.
func isZero(words []uint64) bool {
	for ; len(words) >= 4; words = words[4:] {
		if words[0]|words[1]|words[2]|words[3] != 0 {
			return false
		}
	}
	return true
}
