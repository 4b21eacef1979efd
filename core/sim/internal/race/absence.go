package race

import "github.com/heddle-ir/heddle/core/sim/internal/memory"

// The shadow also knows which bits have no value. A history may start with an entry
// that is no access but a Lack. A write drops that entry and a read keeps it, and no
// shortcut ever leads to one: so the fast paths need not know that there is such a thing.

// A Lack says which bits of a byte have no value. The zero Lack is that of a byte that has one.
type Lack struct {
	Bits uint8
	// Cause says why, in the terms of the Detector's owner. It is 0 if the bits were never written.
	Cause uint16
}

// Unwritten is the Lack of a byte that nothing has been stored in.
var Unwritten = Lack{Bits: 0xff}

// A Gap is a run of bytes with the same Lack.
type Gap struct {
	Offset, Size uint64
	Lack
}

// Gaps appends the gaps in size bytes from an index of the flat memory. A byte that
// nothing has accessed has the Lack initial. Reading such a byte gives it a value,
// unless it is marked first.
func (d *Detector) Gaps(gaps []Gap, at, size uint64, initial Lack) []Gap {
	// valued has, by their low bits, some words whose bytes all have a value. A long range has few different ones.
	var valued [1 << 5]uint32
	valued[untouched] = settled
	end := at + size
	words := d.memory.Shadow[:(end+memory.Granule-1)/memory.Granule]
	for granule := at / memory.Granule; granule < uint64(len(words)); granule++ {
		word := words[granule]
		known := &valued[word%uint32(len(valued))]
		if word != *known && word < FirstSplit && d.lackOf(word, initial).Bits == 0 {
			*known = word
		}
		if word == *known {
			if startsRun(words[granule:]) {
				granule += runWords - 1
			}
			continue
		}
		start := granule * memory.Granule
		for i, h := range d.bytesOf(word) {
			index := start + uint64(i)
			if lack := d.lackOf(h, initial); lack.Bits != 0 && at <= index && index < end {
				gaps = appendGap(gaps, Gap{Offset: index - at, Size: 1, Lack: lack})
			}
		}
	}
	return gaps
}

func (d *Detector) lackOf(h history, initial Lack) Lack {
	if h == untouched {
		return initial
	}
	return d.entries.at(h).lack()
}

// HasValue reports quickly whether a scalar at an index of the flat memory has no gaps. It may err towards false.
func (d *Detector) HasValue(at, size uint64) bool {
	word := d.memory.Shadow[at/memory.Granule]
	isUniform := at%memory.Granule+size <= 2*memory.Granule &&
		d.memory.Shadow[(at+size-1)/memory.Granule] == word
	return isUniform && word != untouched && word < FirstSplit && d.entries.at(word).lacks == 0
}

// appendGap adds a gap, or lengthens the last one if the new one continues it.
func appendGap(gaps []Gap, gap Gap) []Gap {
	if len(gaps) > 0 {
		last := &gaps[len(gaps)-1]
		if last.Lack == gap.Lack && last.Offset+last.Size == gap.Offset {
			last.Size += gap.Size
			return gaps
		}
	}
	return append(gaps, gap)
}

// Mark gives a Lack to size bytes from an index of the flat memory. It is no access.
func (d *Detector) Mark(at, size uint64, lack Lack) {
	d.rewrite(at, size, func(h history) history { return d.lacking(h, lack) })
}

// IsUntouched reports whether nothing has accessed or marked the byte at an index of the flat memory.
func (d *Detector) IsUntouched(at uint64) bool { return d.historyAt(at) == untouched }

func (d *Detector) historyAt(at uint64) history {
	word := d.memory.Shadow[at/memory.Granule]
	if word >= FirstSplit {
		return d.splits.at(word - FirstSplit)[at%memory.Granule]
	}
	return word
}

// Define gives a value to those of some bytes that are untouched. To read them is then ordinary.
func (d *Detector) Define(at, size uint64) {
	d.rewrite(at, size, func(h history) history { return max(h, settled) })
}

// Settled is the word of a granule that has a value, and no access that another could race with.
const Settled = settled

// DefineNew is Define for whole granules of an object that has just been made.
func (d *Detector) DefineNew(at, size uint64) {
	words := d.memory.Shadow[at/memory.Granule:][:size/memory.Granule]
	for i := range words {
		words[i] = Settled
	}
}

// accesses returns a history without its Lack.
func (d *Detector) accesses(h history) history {
	if head := d.entries.at(h); head.lacks != 0 {
		return head.older
	}
	return h
}

// lacking returns the history with the accesses of another and a Lack.
func (d *Detector) lacking(h history, lack Lack) history {
	h = max(d.accesses(h), settled)
	if lack.Bits == 0 {
		return h
	}
	return d.list(lackEntry(lack, h))
}

// LastWrite returns the latest write that the byte at an index of the flat memory remembers.
// Of several by one thread with no release between them, that is the first.
func (d *Detector) LastWrite(at uint64) (write Access, isKnown bool) {
	for h := d.accesses(d.historyAt(at)); h > settled; h = d.entries.at(h).older {
		if e := d.entries.at(h); e.kind&Write != 0 {
			return e.access(), true
		}
	}
	return Access{}, false
}
