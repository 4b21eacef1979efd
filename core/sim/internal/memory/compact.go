package memory

import "math/bits"

// minimumRoom is the least that a compaction leaves unused.
const minimumRoom = 2 << 10

// makeRoom closes the gaps between the objects, and raises the ceiling for extra
// bytes and for enough more to pay for the work. None of it depends on the tier.
func (m *Memory) makeRoom(extra uint32) {
	if int64(m.top+extra) > m.data.now {
		m.compact()
	}
	wanted := m.data.now + m.data.now/4 + 2*m.entries + minimumRoom
	m.ceiling = min(footprint(uint32(wanted)), m.capacity())
	if int(m.ceiling) > len(m.Bytes) {
		m.layOut()
	} else if m.extents != nil {
		clear(m.extents[:])
	}
}

// compact slides the live objects to the start of Bytes, in place and in their order.
func (m *Memory) compact() {
	used := make(units, m.top/alignment/64+1)
	m.eachLive(func(object *Object) { used.add(object.base/alignment, footprint(object.Size)/alignment) })

	// An object moves to just after the units that are in use below it.
	below := used.counts()
	m.eachLive(func(object *Object) {
		unit := object.base / alignment
		object.base = alignment * (below[unit/64] + uint32(bits.OnesCount64(used[unit/64]&(1<<(unit%64)-1))))
	})

	m.top = 0
	used.eachRun(func(first, count uint32) {
		m.slide(m.top, first*alignment, count*alignment)
		m.top += count * alignment
	})
}

// units is a set of the aligned pieces of Bytes, as a bit for each.
type units []uint64

func (u units) add(first, count uint32) {
	for count > 0 {
		inWord := min(count, 64-first%64)
		u[first/64] |= (1<<inWord - 1) << (first % 64)
		first += inWord
		count -= inWord
	}
}

// counts returns how many members come before each word.
func (u units) counts() []uint32 {
	counts := make([]uint32, len(u))
	for i := 1; i < len(u); i++ {
		counts[i] = counts[i-1] + uint32(bits.OnesCount64(u[i-1]))
	}
	return counts
}

// eachRun visits the stretches of consecutive members, in order.
func (u units) eachRun(visit func(first, count uint32)) {
	var first, end uint32
	for i, word := range u {
		for word != 0 {
			gap := uint32(bits.TrailingZeros64(word))
			length := uint32(bits.TrailingZeros64(^(word >> gap)))
			word &^= (1<<length - 1) << gap
			start := 64*uint32(i) + gap
			if start != end {
				visit(first, end-first)
				first = start
			}
			end = start + length
		}
	}
	visit(first, end-first)
}
