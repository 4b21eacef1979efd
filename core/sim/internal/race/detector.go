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

	entries pool[entry]
	splits  pool[[memory.Granule]history]
	// recent is a second, hashed level of Memos.
	recent []recentChange
	// recentLacks has, by a hash, histories that start with a Lack.
	recentLacks [32]history
	// untilCollection counts down the allocations left before a collection.
	untilCollection int

	verdict Verdict
	kept    []Access
}

// New returns a detector for a program with a number of sites.
func New(guest *memory.Memory, sites int) *Detector {
	d := &Detector{memory: guest, Memos: make([]Memo, sites), untilCollection: minimumCollection}
	for range settled + 1 {
		d.entries.add(entry{})
	}
	return d
}

// Record checks and remembers an access, by a thread with the given clock, to
// size bytes from an index of the flat memory.
func (d *Detector) Record(at, size uint64, access Access, clock *hb.Clock) Verdict {
	d.verdict = Verdict{Conflicts: d.verdict.Conflicts[:0]}
	run := sweep{detector: d, access: access, clock: clock, from: split}
	run.over(at, size)
	return d.verdict
}

// A sweep applies one access, or else a mark, to consecutive bytes, which mostly share a history.
type sweep struct {
	detector *Detector
	access   Access
	clock    *hb.Clock
	mark     *Lack
	from, to history
}

func (s *sweep) over(at, size uint64) {
	shadow := s.detector.memory.Shadow
	for offset := uint64(0); offset < size; {
		if s.detector.untilCollection < 0 {
			s.detector.collect()
			s.from = split // Its number may now be another history's.
		}
		word, first := &shadow[(at+offset)/memory.Granule], (at+offset)%memory.Granule
		count := min(memory.Granule-first, size-offset)
		if *word < split && count == memory.Granule {
			*word = s.next(*word, offset)
		} else {
			*word = s.part(*word, first, count, offset)
		}
		offset += count
	}
}

func (s *sweep) next(from history, offset uint64) history {
	switch {
	case from == s.from:
	case s.mark != nil:
		s.to = s.detector.lacking(from, *s.mark)
	default:
		s.to = s.detector.change(from, s.access, s.clock, offset)
	}
	s.from = from
	return s.to
}

// part changes count bytes of a granule, splitting or merging it as needed.
func (s *sweep) part(word history, first, count, offset uint64) history {
	splits := &s.detector.splits
	bytes := [memory.Granule]history{word, word, word, word}
	if word >= split {
		bytes = *splits.at(word - split)
	}
	for i := range count {
		bytes[first+i] = s.next(bytes[first+i], offset+i)
	}
	uniform := bytes[0] == bytes[1] && bytes[1] == bytes[2] && bytes[2] == bytes[3]
	switch {
	case uniform && word >= split:
		splits.release(word - split)
	case word >= split:
		*splits.at(word - split) = bytes
		return word
	case !uniform:
		s.detector.untilCollection--
		return split + splits.add(bytes)
	}
	return bytes[0]
}
