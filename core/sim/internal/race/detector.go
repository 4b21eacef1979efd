// Package race finds data races by happens-before, exactly and to the byte.
//
// As in FastTrack (Flanagan and Freund, PLDI 2009), a byte remembers only those
// accesses that no later one stands in for. Its history is an immutable list,
// and the shadow holds just the number of that list. The elements of an array
// mostly share a history, so the shadow stays about as large as the memory
// whatever the number of threads, and an instruction that makes the same change
// of history as it did last time needs no check at all.
//
// It cannot find a race that the order of this execution's locks hides, nor one
// with an access that it had to forget.
//
// Read detector.go for what is asked, walk.go for the shadow, and history.go for the check itself.
// Then memo.go has the shortcuts, absence.go the bytes that have no value, and collect.go and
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
	// Time is the thread's own entry in its clock. It is 0 for what happens
	// before every other thread's first step, which can race with nothing.
	Time   uint32
	Thread uint16
	Kind   Kind
}

// A Conflict is an earlier access that races with the present one.
type Conflict struct {
	Earlier Access
	// Offset is the distance of the byte from the start of the present access.
	Offset uint64
}

// A Verdict is what an access met.
type Verdict struct {
	// Conflicts is valid until the next access.
	Conflicts []Conflict
}

// A Detector keeps the shadow of one execution's memory.
type Detector struct {
	memory *memory.Memory
	// Memos has, for each site, the change that it last made to a history.
	Memos []Memo
	// Forgetful says that accesses have been dropped to keep within the bound on memory.
	Forgetful bool

	// entries has the histories, and splits the granules whose bytes have different ones.
	entries pool[entry]
	splits  pool[[memory.Granule]history]
	// recent is a second, hashed level of Memos.
	recent []recentChange
	// recentLacks has, by a hash, histories that start with a Lack.
	recentLacks [32]history
	// untilCollection counts down the allocations left before a collection.
	untilCollection int

	// These are kept from one access to the next only for their storage.
	verdict Verdict
	kept    []Access
}

// New returns a detector for a program with a number of sites.
func New(guest *memory.Memory, sites int) *Detector {
	d := &Detector{memory: guest, Memos: make([]Memo, sites), untilCollection: minimumCollection}
	// The first numbers, untouched and settled, stand for no entry.
	for range settled + 1 {
		d.entries.add(entry{})
	}
	return d
}

// Record checks and remembers an access, by a thread with the given clock, to
// size bytes from an index of the flat memory.
func (d *Detector) Record(at, size uint64, access Access, clock *hb.Clock) Verdict {
	d.verdict = Verdict{Conflicts: d.verdict.Conflicts[:0]}
	w := walk{detector: d, access: access, clock: clock, from: noHistory}
	w.over(at, size)
	return d.verdict
}
