package memory

// A HeapLoan adds to a Loan that the code may make and free blocks of the heap, in any order. The blocks take their
// bytes from the Loan, and get the addresses that [Memory.Allocate] would have given them. The code cannot reach the
// table, so it lists its Deals, and [Memory.SettleHeap] goes through those again.
type HeapLoan struct {
	// Length counts the Deals, and may grow up to Room. That is 0 if nothing is lent.
	Length, Room uint32
	// Surplus is by how much the arena's quarantine is longer than it must be. While it is positive, a new block gets
	// the index Due[Reused], if Reused is below Offered. Otherwise it gets the index Fresh, if that is below FreshEnd.
	Surplus         int32
	Reused, Offered uint32
	Fresh, FreshEnd uint32
	// Due has the oldest indices that were in the quarantine of an arena, once releasedBefore had left that.
	Due            [mostDeals]uint32
	arena          int
	releasedBefore uint32

	Deals [mostDeals]Deal
}

const mostDeals = 1 << 10

// A Deal is the making or the freeing of a block.
type Deal struct {
	Address uint64
	Kind    DealKind
	// Site is the block's Origin or its End.
	Site uint32
	// These are for one that is made. Start is its index in Flat.
	Start, Size uint32
}

// A DealKind says what a Deal does.
type DealKind uint32

// The kinds of deal. MakingDefined is for a block that starts with a value.
const (
	Making DealKind = iota
	MakingDefined
	Freeing
)

// LendHeap follows Lend, with the same bound on bytes. It lends only if no Deal could meet a limit or change the length
// of the quarantine. New addresses raise the peak of the simulator's records, so the caller says if it allows any.
func (m *Memory) LendHeap(heap *HeapLoan, loan *Loan, most int64, allowsFresh bool) {
	growth := 2*most + mostDeals*(entryCost+slotCost)
	isAmple := m.unspent() >= growth && (m.Allowance == 0 || m.Footprint()+growth <= m.Allowance)
	// The length of the quarantine changes as the number of freed objects passes manyFreed, in either direction.
	distance := m.freed - m.manyFreed()
	isSteady := max(distance, -distance) > mostDeals+RingSize
	if !isAmple || !isSteady {
		return
	}
	m.lendBytes(loan, most)
	number := Arena(loan.Arena)
	a := &m.arenas[number]
	heap.Room = mostDeals
	heap.Surplus = int32(a.heap.length) - int32(m.quarantineLength(Heap))
	heap.Fresh = uint32(a.count)
	heap.FreshEnd = heap.Fresh
	if allowsFresh {
		heap.FreshEnd = objectMask
	}
	m.offerDue(heap, number)
}

// offerDue lists the oldest of an arena's quarantine. The list serves until it is used up, or another arena is lent.
func (m *Memory) offerDue(heap *HeapLoan, number int) {
	// A thread may have the loan only briefly, so its first list is short.
	const firstOffer = 32
	queue := &m.arenas[number].heap
	offer := uint32(firstOffer)
	if heap.arena == number {
		heap.Reused = queue.released - heap.releasedBefore
		if heap.Reused < heap.Offered {
			return
		}
		offer = mostDeals
	}
	heap.arena = number
	heap.releasedBefore = queue.released
	heap.Reused = 0
	heap.Offered = min(offer, queue.length)
	index := queue.first
	for i := range heap.Offered {
		heap.Due[i] = index
		index = m.entry(Address(number, int(index))).base
	}
}

// SettleHeap ends a HeapLoan. It leaves the bytes to Settle.
func (m *Memory) SettleHeap(heap *HeapLoan) {
	for i := range heap.Length {
		deal := &heap.Deals[i]
		if deal.Kind == Freeing {
			object := m.entry(deal.Address)
			object.End = deal.Site
			m.quarantine(deal.Address, object)
			continue
		}
		if address, ok := m.newAddress(Arena(deal.Address), Heap, false); !ok || address != deal.Address {
			panic("memory: compiled code has given a block another address than its turn")
		}
		made := m.entry(deal.Address)
		*made = Object{Kind: Heap}
		made.base = deal.Start - m.header
		made.Size = deal.Size
		made.readable, made.writable = deal.Size, deal.Size
		made.Origin = deal.Site
		made.Defined = deal.Kind == MakingDefined
	}
	heap.Length = 0
	heap.Room = 0
}
