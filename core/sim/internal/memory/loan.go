package memory

import "unsafe"

// A Loan lets compiled code make and free the brief objects of one arena, just as [Memory.Allocate] and [Memory.Free]
// would. The code frees the latest first, so its objects are a stack above all others. It takes no new address and
// needs no compaction. Unless it also has a HeapLoan, it raises no peak of the Budget.
//
// The table hears of the objects that are still there when the code stops. Of the others only the ring knows.
type Loan struct {
	// Arena is the address of its first object.
	Arena uint64
	// The next object starts at Top, and none may pass Limit. They are indices in Flat.
	Top, Limit uint32
	// Holes counts the bytes that have been freed below the Top. Highest is the most that Top - Holes has been.
	Holes, Highest uint32
	// The arena's ring has its slots at the byte Ring of the Rings, and goes from First up to Last.
	Ring, First, Last uint32
}

// Rings has the slots of the rings that were lent last, each at an index that follows from its arena.
type Rings [16][RingSize]Summary

// A Brief is a live object, as the code knows it.
type Brief struct {
	Summary
	Address uint64
	// Start is its index in Flat.
	Start uint32
}

// Lend fills in a Loan of an arena, for objects of at most some bytes in all. The Rings lie in Flat's header.
func (m *Memory) Lend(loan *Loan, number int, most int64, rings *Rings) {
	r := &m.arena(number).brief
	place := number % len(rings)
	// The code has no use for a ring in which all are still in quarantine.
	if r.length() > StackQuarantine && m.borrowers[place] != number {
		m.takeBack(place)
		m.borrowers[place] = number
		r.moveTo(rings[place][:])
	}
	loan.Arena = Address(number, 0)
	loan.Top = m.header + m.top
	loan.Holes = 0
	loan.Highest = loan.Top
	m.lendBytes(loan, min(most, m.data.headroom()))
	loan.Ring = uint32(place) * uint32(unsafe.Sizeof(rings[0]))
	loan.First = r.first
	loan.Last = r.last
}

// lendBytes sets the Limit of a new Loan, for at most some bytes.
func (m *Memory) lendBytes(loan *Loan, most int64) {
	room := uint32(max(min(most, int64(m.ceiling)-int64(m.top)), 0))
	m.dirty = max(m.dirty, m.top+room)
	loan.Limit = loan.Top + room
}

// takeBack gives the ring at a place among the Rings, if there is one, slots of its own again.
func (m *Memory) takeBack(place int) {
	if number := m.borrowers[place]; number != Statics {
		m.arenas[number].brief.moveTo(make([]Summary, RingSize))
		m.borrowers[place] = Statics
	}
}

// Settle ends a Loan. Each object that the code has left must then be given to Adopt.
func (m *Memory) Settle(loan *Loan) {
	// The count of bytes goes by way of its highest, so that the peak is as if the machine had made each object.
	m.data.add(int64(loan.Highest) - int64(m.header+m.top))
	m.data.add(int64(loan.Top-loan.Holes) - int64(loan.Highest))
	m.top = loan.Top - m.header
	r := &m.arenas[Arena(loan.Arena)].brief
	if loan.First == r.first {
		return
	}
	m.freed += int64(loan.Last-loan.First) - int64(r.length())
	r.first = loan.First
	r.last = loan.Last
	r.isAhead = true
}

// Entrust adds to a Loan the live object at an address, if that is brief, so that the code may close and renew it.
// The table takes it for freed until it is given to Adopt.
func (m *Memory) Entrust(address uint64, entrusted *Brief) (isBrief bool) {
	object := m.entry(address)
	if !object.Brief {
		return false
	}
	// What the code remembers of it is from a time when it had no need to keep track of that.
	m.Upheavals++
	m.Remember(address)
	m.extents.of(address).Role = Fleeting
	*entrusted = Brief{Summary: summarise(address, object), Address: address, Start: m.header + object.base}
	object.readable, object.writable = 0, 0
	object.Freed = true
	return true
}

// Adopt puts in the table an object that the code has left.
func (m *Memory) Adopt(left *Brief) {
	object := m.entry(left.Address)
	*object = left.object()
	if left.Size > 0 { // An empty one stays below the top: see [Memory.reserve].
		object.base = left.Start - m.header
	}
	if !left.Closed {
		object.readable, object.writable = object.Size, object.Size
	}
}
