package memory

import "math/bits"

// minimumRoom is the least that a compaction leaves unused.
const minimumRoom = 2 << 10

// extentsRoom pays for the clearing of the Extents, in a program with enough objects for that to recur.
const extentsRoom = 128 << 10

// makeRoom closes the gaps between the objects, and raises the ceiling for extra
// bytes and for enough more to pay for the work. None of it depends on the tier.
func (m *Memory) makeRoom(extra uint32) {
	m.Upheavals++
	if int64(m.top+extra) > m.data.now {
		m.compact()
	}
	wanted := m.data.now + m.data.now/4 + 2*m.entries + min(64*m.entries, extentsRoom) + minimumRoom
	m.ceiling = min(footprint(uint32(wanted)), m.capacity())
	if int(m.ceiling) > len(m.Bytes) {
		m.layOut()
	} else {
		clear(m.extents)
	}
}

// compact slides the live objects to the start of Bytes, in place and in their order.
// The table is in another order, so rather than sort it, it marks what is in use in a bitmap.
func (m *Memory) compact() {
	m.compactions++
	used := make(cellSet, m.top/alignment/64+1)
	m.eachLive(func(object *Object) { used.add(object.base/alignment, footprint(object.Size)/alignment) })

	// An object moves to just after the cells that are in use below it.
	inEarlierWords := used.counts()
	m.eachLive(func(object *Object) {
		cell := object.base / alignment
		inOwnWord := bits.OnesCount64(used[cell/64] & (1<<(cell%64) - 1))
		object.base = alignment * (inEarlierWords[cell/64] + uint32(inOwnWord))
	})

	m.top = 0
	used.eachRun(func(first, count uint32) {
		m.slide(m.top, first*alignment, count*alignment)
		m.top += count * alignment
	})
}

// A cellSet has a bit for each cell of Bytes, which is an aligned piece as long as the alignment.
type cellSet []uint64

func (s cellSet) add(first, count uint32) {
	for count > 0 {
		inWord := min(count, 64-first%64)
		s[first/64] |= (1<<inWord - 1) << (first % 64)
		first += inWord
		count -= inWord
	}
}

// counts returns how many members come before each word.
func (s cellSet) counts() []uint32 {
	counts := make([]uint32, len(s))
	for i := 1; i < len(s); i++ {
		counts[i] = counts[i-1] + uint32(bits.OnesCount64(s[i-1]))
	}
	return counts
}

// eachRun visits the stretches of consecutive members, in order.
func (s cellSet) eachRun(visit func(first, count uint32)) {
	var first, end uint32
	for i, word := range s {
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
