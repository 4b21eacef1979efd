package machine

import (
	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/coherence"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
)

// Memory knows, to the bit, what has no value and why: it was never written, is a copy
// of what was not, or is poison. A store gives bytes a value, and a copy takes the lack
// of one along. Every scalar load of such bits leaves the fast paths.

// An absence is the bits of a scalar that have no value.
type absence struct {
	bits  uint64
	cause report.Cause
}

// allBits returns the mask of a scalar of some bytes.
func allBits(size uint64) uint64 { return arith.Mask(8 * int(size)) }

// isPoison reports whether the bits are poison, which takes the whole of whatever is computed from it.
// Any other absence, undef too, reaches only the bits that depend on it.
func (a absence) isPoison() bool {
	return a.cause.Poison != eval.Defined && a.cause.Poison != eval.Undef
}

// absences keeps those of memory in the race detector's shadow. Its methods take ranges that may be read.
type absences struct {
	memory *memory.Memory
	races  *race.Detector
	// copies, unless it is nil, numbers the causes from coherence.FirstCause on, which are those of stale bytes.
	copies *coherence.Tracker

	// The shadow has room only for the number of a cause, which counts from 1 in the list. The zero Cause is 0.
	causes              []report.Cause
	numbers             map[report.Cause]uint16
	scratch, unresolved []race.Gap
}

// number gives 0 once the numbers run out, which only makes a finding say less.
func (a *absences) number(cause report.Cause) uint16 {
	if cause.IsStale() {
		return cause.Miss
	}
	isNew := a.numbers[cause] == 0 && cause != (report.Cause{})
	if isNew && len(a.causes) < coherence.FirstCause-1 {
		a.causes = append(a.causes, cause)
		put(&a.numbers, cause, uint16(len(a.causes)))
	}
	return a.numbers[cause]
}

func (a *absences) causeOf(gap race.Gap) report.Cause {
	if gap.Cause == 0 {
		return report.Cause{}
	}
	if gap.Cause >= coherence.FirstCause {
		return report.Cause{Miss: gap.Cause}
	}
	return a.causes[gap.Cause-1]
}

// actual returns where a range lies, which is elsewhere if it is outside the section that a device has.
func (a *absences) actual(address, size uint64) uint64 {
	if a.copies == nil {
		return address
	}
	return a.copies.Redirect(address, size)
}

// appendGaps appends the parts of a range that have no value, and leaves the shadow as it is.
func (a *absences) appendGaps(gaps []race.Gap, address, size uint64) []race.Gap {
	address = a.actual(address, size)
	initial := race.Unwritten
	if object, _ := a.memory.Find(address); object.Defined {
		initial = race.Lack{}
	}
	at, _ := a.memory.Readable(address, size)
	return a.races.Gaps(gaps, at, size, initial)
}

// gaps returns the parts of a range that have no value, and sees to it that reading them
// gives them none. The slice is valid until the next call.
func (a *absences) gaps(address, size uint64) []race.Gap {
	a.defineAround(a.actual(address, size))
	if size > 1 {
		a.defineAround(a.actual(address, size) + size - 1) // The zero of a string may never have been written.
	}
	a.scratch = a.appendGaps(a.scratch[:0], address, size)
	if a.copies != nil {
		a.unresolved, a.scratch = a.scratch, a.unresolved
		a.scratch = a.copies.Resolve(a.scratch[:0], a.unresolved, a.actual(address, size), size)
	}
	for _, gap := range a.scratch {
		if gap.Lack == race.Unwritten {
			a.markGaps(address, gap)
		}
	}
	return a.scratch
}

// defineAround is for the first read of a byte. The shadow does not know whether its object starts with a value, so
// no shortcut reads an untouched byte. If it does, this tells the shadow so, for the neighbours too.
func (a *absences) defineAround(address uint64) {
	const neighbourhood = 1 << 10
	at, _ := a.memory.Readable(address, 1)
	if !a.races.IsUntouched(at) {
		return
	}
	object, offset := a.memory.Find(address)
	if object.Defined {
		before := uint64(offset) % neighbourhood
		rest := uint64(object.Size) - uint64(offset)
		a.races.Define(at-before, min(before+rest, neighbourhood))
	}
}

// at returns what the scalar at an address lacks. Poison and staleness outweigh any other cause.
// Of those it keeps the last, since padding lies before the field that it aligns.
func (a *absences) at(address, size uint64) (absent absence) {
	for _, gap := range a.gaps(address, size) {
		for i := range gap.Size {
			absent.bits |= uint64(gap.Bits) << (8 * (gap.Offset + i))
		}
		if !absent.isPoison() && !absent.cause.IsStale() {
			absent.cause = a.causeOf(gap)
		}
	}
	return absent
}

// markGaps gives some gaps to the range that starts at an address.
func (a *absences) markGaps(address uint64, gaps ...race.Gap) {
	for _, gap := range gaps {
		at, _ := a.memory.Readable(a.actual(address+gap.Offset, gap.Size), gap.Size)
		a.races.Mark(at, gap.Size, gap.Lack)
	}
}

// mark says which bits of the scalar at an address have no value. The others have one.
func (a *absences) mark(address, size uint64, absent absence) {
	for i := range size {
		a.markGaps(address, race.Gap{Offset: i, Size: 1, Lack: a.lackOfByte(absent, i)})
	}
}

// lackOfByte returns what one byte of a scalar lacks.
func (a *absences) lackOfByte(absent absence, index uint64) race.Lack {
	return race.Lack{Bits: uint8(absent.bits >> (8 * index)), Cause: a.number(absent.cause)}
}
