// Package race finds data races by happens-before, exactly and to the byte.
//
// As in FastTrack (Flanagan and Freund, PLDI 2009), a byte remembers only those
// accesses that no later one stands in for. Its history is an immutable list,
// and the shadow holds just the number of that list. The elements of an array
// mostly share a history, so the shadow stays about as large as the memory
// whatever the number of threads, and an access that makes the same change
// of history as an earlier one did needs no check at all.
//
// It cannot find a race that the order of this execution's locks hides, nor one
// with an access that it had to forget.
//
// Read detector.go for what is asked, walk.go for the shadow, and history.go for the check itself.
// Then shortcut.go and memo.go have the shortcuts, tolerate.go the races that may take them,
// past.go the accesses that can race no more, absence.go the bytes that have no value, and collect.go and
// pool.go the storage.
package race

import (
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// A Kind is a way to access memory.
type Kind uint8

// The kinds of access. Atomic is a flag on the other two.
const (
	Read   Kind = 0
	Write  Kind = 1
	Atomic Kind = 2
)

// Conflicts reports whether accesses of two kinds race unless they are ordered.
func (k Kind) Conflicts(other Kind) bool { return (k|other)&Write != 0 && k&other&Atomic == 0 }

// covers reports whether all that conflicts with other also conflicts with k.
func (k Kind) covers(other Kind) bool { return k&Write >= other&Write && k&Atomic <= other&Atomic }

// An Access is one read or write.
type Access struct {
	// Site is the instruction, and Callers the calls that led to it.
	Callers uint64
	Site    uint32
	Epoch
	Kind Kind
}

// An Epoch is a stretch of a thread between two releases.
type Epoch struct {
	// Time is the thread's own entry in its clock. It is 0 for what happens
	// before every other thread's first step, which can race with nothing.
	Time   uint32
	Thread uint16
}

// A Conflict is an earlier access that races with the present one.
type Conflict struct {
	Earlier Access
	// Offset is the distance of the byte from the start of the present access.
	Offset uint64
}

// A Detector keeps the shadow of one execution's memory.
type Detector struct {
	memory *memory.Memory
	// Memos is by site.
	Memos []Memo
	// Waverings, unless it is nil, counts by site the accesses that change nothing, though their history
	// is another than the site's last. It is a profile, by which compiled code chooses its shortcuts.
	Waverings []uint32
	// Forgetful says that accesses have been dropped to keep within the bound on memory.
	Forgetful bool
	// Rewrites counts the times that something other than an access has changed the shadow, or the meaning of a Stamp.
	Rewrites int64

	// entries has the histories, and splits the granules whose bytes have different ones.
	entries pool[entry]
	splits  pool[split]
	// untilCollection counts down the allocations left before a collection.
	untilCollection int
	hasCollected    bool
	// listed counts all the entries that have ever been made.
	listed int
	past   past

	shortcuts shortcuts
	// tenures is by thread.
	tenures   []tenure
	lastStamp Stamp
	// tolerated has, by site, the earlier sites that it may race with. It is nil while there are none.
	tolerated [][]uint32

	// These are kept from one access to the next only for their storage.
	conflicts []Conflict
	kept      []history
	answers   answers
}

// New returns a detector for a program with a number of sites.
func New(guest *memory.Memory, sites int) *Detector {
	return &Detector{
		memory:          guest,
		Memos:           make([]Memo, sites),
		entries:         newPool[entry](settled + 1),
		splits:          newPool[split](1),
		untilCollection: minimumCollection,
		shortcuts:       newShortcuts(fewestShortcuts),
	}
}

// Record checks and remembers an access, by a thread with the given clock, to size bytes from an
// index of the flat memory. It returns the earlier accesses that race with it, in a slice that the next call reuses.
func (d *Detector) Record(at, size uint64, access Access, clock *hb.Clock) []Conflict {
	d.conflicts = d.conflicts[:0]
	listedBefore := d.listed
	if first, last := d.scalarWords(at, size); first != nil {
		*first = d.record(*first, Whole, access, clock, 0)
		*last = *first
		if d.untilCollection < 0 {
			d.collect()
		}
	} else {
		d.walk(at, size, func(word uint32, part Part, offset uint64) uint32 {
			return d.record(word, part, access, clock, offset)
		})
	}
	d.past.made += d.listed - listedBefore
	return d.conflicts
}
