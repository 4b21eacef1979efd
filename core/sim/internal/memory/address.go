package memory

// An address has three fields, from the top: the arena, the object within it,
// and the offset within that. A pointer therefore remembers its object however
// far it strays, and no address depends on what another thread has allocated.
const (
	// OffsetBits is the width of the last.
	OffsetBits = 30
	objectBits = 23
	arenaShift = OffsetBits + objectBits
	arenaBits  = 64 - arenaShift

	offsetMask = 1<<OffsetBits - 1
	objectMask = 1<<objectBits - 1

	// MaxArenas is the number of address ranges: one for statics, the rest for threads.
	MaxArenas = 1 << arenaBits
	// MaxObject is the size of the largest object. The offsets above it
	// belong to pointers that have run off the start of the next object.
	MaxObject = 1<<OffsetBits - 1<<(OffsetBits-3)
)

// Statics is the arena of functions and global variables.
const Statics = 0

// Address returns where the index'th object of an arena starts. The first
// object of Statics is the one that the null pointer points into.
func Address(arena, index int) uint64 {
	return uint64(arena)<<arenaShift | uint64(index)<<OffsetBits
}

// Arena returns that of an address.
func Arena(address uint64) int { return int(address >> arenaShift) }

// StaticIndex is the inverse of Address for Statics. It returns false for an
// address that is not the start of such an object.
func StaticIndex(address uint64) (index int, ok bool) {
	return indexOf(address), Arena(address) == Statics && address&offsetMask == 0
}

// indexOf returns which of its arena's objects an address is in.
func indexOf(address uint64) int { return int(address >> OffsetBits & objectMask) }

// Split returns the start of the object that a pointer belongs to, and the
// pointer's distance from it.
func Split(address uint64) (start uint64, offset int64) {
	const mostBefore = 1<<OffsetBits - MaxObject - 1 // how far it may be before its object
	start = (address + mostBefore) &^ offsetMask
	return start, int64(address - start)
}
