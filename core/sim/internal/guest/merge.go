package guest

import "encoding/binary"

// A Merge is a bottom-up merge sort, between two comparisons. Like glibc's, it is stable. It sorts indices, and leaves
// the elements where they are. Compiled code can advance one too: see sort.go in package tier.
type Merge struct {
	// The array starts at Base, and its elements have a Size. Context is the third argument of the comparator.
	Base, Size, Context uint64
	// Lists is the address of an object with two lists of indices. Each pass merges the runs of one into the other.
	Lists uint64

	// The rest count bytes of that object. The runs of this pass have a Width, and lie from First up to End.
	Width, First, End uint32
	// What is left of the present two goes from Left up to LeftEnd, and from Right up to RightEnd.
	Left, LeftEnd, Right, RightEnd uint32
	// Out is where the next index goes.
	Out uint32
}

// IndexBytes is the size of an index in the Lists.
const IndexBytes = 4

// Begin starts a sort of two or more elements. Here and below, lists has the bytes of the Lists.
func (m *Merge) Begin(lists []byte) {
	m.Width = IndexBytes
	m.End = uint32(len(lists) / 2)
	m.Out = m.End
	for i := range m.End / IndexBytes {
		binary.LittleEndian.PutUint32(lists[i*IndexBytes:], i)
	}
	m.pair(0)
}

// pair picks the two runs from a place on. At the end of the list, either may be short.
func (m *Merge) pair(start uint32) {
	m.Left = start
	m.LeftEnd = min(start+m.Width, m.End)
	m.Right = m.LeftEnd
	m.RightEnd = min(m.Right+m.Width, m.End)
}

// Next returns the addresses of the elements that are to be compared.
func (m *Merge) Next(lists []byte) (left, right uint64) {
	return m.Base + indexAt(lists, m.Left)*m.Size, m.Base + indexAt(lists, m.Right)*m.Size
}

func indexAt(lists []byte, place uint32) uint64 {
	return uint64(binary.LittleEndian.Uint32(lists[place:]))
}

// Take goes on from the result of that comparison to the next, and reports whether there is none.
func (m *Merge) Take(lists []byte, order int32) (isDone bool) {
	if order > 0 {
		m.move(lists, &m.Right, m.Right+IndexBytes)
	} else {
		m.move(lists, &m.Left, m.Left+IndexBytes)
	}
	for m.Left == m.LeftEnd || m.Right == m.RightEnd {
		m.move(lists, &m.Left, m.LeftEnd)
		m.move(lists, &m.Right, m.RightEnd)
		if m.RightEnd < m.End {
			m.pair(m.RightEnd)
			continue
		}
		// The pass is over, and the lists change places.
		length := m.End - m.First
		m.Out = m.First
		m.First = length - m.First
		m.End = m.First + length
		m.Width *= 2
		if m.Width >= length {
			return true
		}
		m.pair(m.First)
	}
	return false
}

// move puts out the indices of a run, up to an end.
func (m *Merge) move(lists []byte, run *uint32, end uint32) {
	m.Out += uint32(copy(lists[m.Out:], lists[*run:end]))
	*run = end
}

// Order returns the indices of a sort that is done.
func (m *Merge) Order(lists []byte) []uint64 {
	order := make([]uint64, 0, (m.End-m.First)/IndexBytes)
	for place := m.First; place < m.End; place += IndexBytes {
		order = append(order, indexAt(lists, place))
	}
	return order
}
