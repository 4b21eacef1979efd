// Package memory is the guest's address space.
//
// Every variable and allocation is an Object with an address range of its own,
// which gives exact bounds and lifetimes. The bytes of all objects lie in one
// flat array, beside a flat shadow that belongs to the race detector. Guest
// addresses never reveal a place in that array, so allocation is a pointer bump
// and the array is compacted when it fills.
//
// Read address.go and then this file for how an access finds its bytes. Objects begin and end in
// allocate.go and lifetime.go, and get their addresses from table.go and ring.go. The array grows in flat.go,
// is compacted in compact.go, and is shared with compiled code in extent.go, loan.go and loan_heap.go.
// budget.go has the limit.
package memory

import (
	"bytes"
	"errors"
)

// Granule is the number of bytes that share a word of shadow.
const Granule = 4

// A Kind says where an object came from.
type Kind uint8

// The kinds of object.
const (
	Null     Kind = iota
	Function      // has an address and no bytes
	Missing       // a variable that is declared and defined nowhere
	Global
	Constant
	Stack
	Heap
	Runtime // made by a library for its own purposes
	Mirror  // a device's copy of some of the host's memory
)

// An Object is one variable or allocation. It outlives its bytes for a while,
// so that a dangling pointer can be explained.
type Object struct {
	// base is its index in Bytes.
	base uint32
	// readable and writable are Size, or 0 where that access is an error.
	readable, writable uint32

	Size uint32
	// Origin and End identify, for the owner of the Memory, what made the
	// object and what freed it.
	Origin, End uint32
	Kind        Kind
	Freed       bool
	// Closed says that the object is a variable whose block has ended, at End.
	Closed bool
	// Defined says that the object starts with a value, as a global does.
	Defined bool
	Side    Side
	// Watched says that the object may have a guard. See [Memory.Guard].
	Watched bool
	// Trespassed says that another side has accessed it.
	Trespassed bool
	// Brief says that it is one of those that ring.go describes.
	Brief bool
}

// ErrFull is the error of an allocation past the limit.
var ErrFull = errors.New("out of guest memory")

// Memory is the address space of one execution.
type Memory struct {
	Budget

	// Bytes holds the contents of the objects. Allocation may move them.
	Bytes []byte
	// Shadow has a word for each Granule of Bytes, which starts as 0.
	Shadow []uint32

	// Upheavals counts the times that an object has moved, or has been guarded, or its life has ended or begun anew.
	Upheavals int64
	// compactions counts the times that objects have moved within Bytes.
	compactions int64

	// Flat is any header, then Bytes, then Shadow.
	Flat []byte

	// header is the number of bytes before Bytes. The others are set by Share.
	header    uint32
	extentsAt uintptr
	extents   Extents
	moved     func()
	// misses counts the blocks that the extents have lacked, since they last grew.
	misses int
	// borrowers has the arena whose ring is at each place of the Rings, or Statics.
	borrowers [len(Rings{})]int

	// isReserved says that Flat is the reservation's, and will not move again.
	reservation *Reservation
	isReserved  bool

	pages  [][]Object // by pageOf
	arenas []arena
	// entries counts the objects in the pages, and freed those of them that are in quarantine.
	entries, freed int64

	top     uint32 // Bytes from here on belong to no object
	dirty   uint32 // and from here on they are zero
	ceiling uint32 // top passes this only after a compaction
}

// New returns an address space whose Budget has a limit. Its only object is the null one.
func New(limit int64, reservation *Reservation) *Memory {
	return &Memory{
		Budget:      Budget{limit: limit},
		reservation: reservation,
		pages:       [][]Object{{{Kind: Null}}},
		arenas:      []arena{{count: 1}},
	}
}

// Readable returns the index in Bytes of a range that may be read.
//
// It and Writable are twins, and have few names in them, so that both are just
// small enough to be inlined in the interpreter. The uint16 is the index within a page.
func (m *Memory) Readable(address, size uint64) (at uint64, ok bool) {
	if page := pageOf(address); page < uint64(len(m.pages)) {
		if objects := m.pages[page]; int(uint16(address>>OffsetBits)) < len(objects) {
			object := &objects[uint16(address>>OffsetBits)]
			return uint64(object.base) + address&offsetMask, address&offsetMask+size <= uint64(object.readable)
		}
	}
	return 0, false
}

// Writable returns the index in Bytes of a range that may be written.
func (m *Memory) Writable(address, size uint64) (at uint64, ok bool) {
	if page := pageOf(address); page < uint64(len(m.pages)) {
		if objects := m.pages[page]; int(uint16(address>>OffsetBits)) < len(objects) {
			object := &objects[uint16(address>>OffsetBits)]
			return uint64(object.base) + address&offsetMask, address&offsetMask+size <= uint64(object.writable)
		}
	}
	return 0, false
}

// Find returns the object that a pointer belongs to, even if it is freed or
// the pointer lies outside it, and the offset in it. The object is nil for a
// wild pointer, and valid until the next allocation.
func (m *Memory) Find(address uint64) (object *Object, offset int64) {
	start, offset := Split(address)
	page := int(pageOf(start))
	index := int(start >> OffsetBits % pageObjects)
	if page >= len(m.pages) || index >= len(m.pages[page]) {
		return nil, 0
	}
	object = &m.pages[page][index]
	if object.Freed {
		m.catchUp(Arena(start))
	}
	return object, offset
}

// Contents returns the bytes of a live object, whatever its protection.
func (m *Memory) Contents(object *Object) []byte {
	return m.Bytes[object.base:][:object.Size]
}

// Filled counts the bytes that are not zero, in the global variables and on the heap.
func (m *Memory) Filled() (count int64) {
	m.eachLive(func(object *Object) {
		if object.Kind == Global || object.Kind == Heap {
			contents := m.Contents(object)
			count += int64(len(contents) - bytes.Count(contents, []byte{0}))
		}
	})
	return count
}

// InUse returns the part of Shadow that may belong to an object.
func (m *Memory) InUse() []uint32 { return m.Shadow[:m.top/Granule] }
