package race

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// A history is a word of shadow: the number of a list of accesses, the latest first.
// Lists share their tails, and only a collection ever changes one.
type history = uint32

const (
	// untouched is the history of a byte that nothing has accessed.
	untouched history = 0
	// settled is the empty list: all accesses so far happen before all to come.
	settled history = 1
	// From split on, a word numbers a granule whose bytes have different histories.
	split history = 1 << 31
)

// An entry is the head of a list of accesses. It spells out an Access, whose padding would make it a third larger.
type entry struct {
	callers    uint64
	site, time uint32
	older      history
	thread     uint16
	kind       Kind
	// An entry that lacks any bits is no access, and its site is the Lack's cause. Only a first entry is so.
	lacks uint8
}

func accessEntry(a Access, older history) entry {
	return entry{callers: a.Callers, site: a.Site, time: a.Time, older: older, thread: a.Thread, kind: a.Kind}
}

func (e *entry) access() Access {
	return Access{Callers: e.callers, Site: e.site, Time: e.time, Thread: e.thread, Kind: e.kind}
}

func lackEntry(lack Lack, older history) entry {
	return entry{lacks: lack.Bits, site: uint32(lack.Cause), older: older}
}

func (e *entry) lack() Lack {
	if e.lacks == 0 {
		return Lack{}
	}
	return Lack{Bits: e.lacks, Cause: uint16(e.site)}
}

// change returns the history that follows from after an access, and leaves a Memo of that if it is free of races.
func (d *Detector) change(from history, access Access, clock *hb.Clock, offset uint64) history {
	lack := d.entries.at(from).lack()
	if lack.Bits != 0 && access.Kind&Write == 0 {
		// The Memo that this leaves is for bytes with a value.
		return d.lacking(d.change(d.accesses(from), access, clock, offset), lack)
	}
	to := settled
	if access.Time != 0 {
		recent := d.recentSlot(from, access)
		if recent.access != access || recent.from != from {
			extended, racy := d.extend(d.accesses(from), access, clock, offset)
			if racy {
				return extended // Not remembered: the caller may need to hear of it again.
			}
			*recent = recentChange{access: access, from: from, to: extended}
		}
		to = recent.to
	}
	// Whether it is an error to read an untouched byte depends on its object.
	if from != untouched || access.Kind&Write != 0 {
		d.Memos[access.Site] = newMemo(access.Context(), from, to)
	}
	return to
}

// extend notes the conflicts of an access with a history, and returns the history with the access added.
// An earlier access is dropped if it happens before this one and its kind is covered: whatever
// comes to race with it must then race with this one too.
func (d *Detector) extend(from history, access Access, clock *hb.Clock, offset uint64) (to history, racy bool) {
	kept := d.kept[:0]
	// The list after the last access that is dropped stays as it is. Those that are kept before it are copied.
	tail := max(from, settled)
	copies := 0
	isRedundant := false
	for at := from; at > settled; at = d.entries.at(at).older {
		earlier := d.entries.at(at).access()
		isOrdered := earlier.Time <= clock.Of(int(earlier.Thread))
		switch {
		case !isOrdered && earlier.Kind.Conflicts(access.Kind):
			racy = true
			d.conflict(earlier, offset)
		case earlier.Thread == access.Thread && earlier.Time == access.Time && earlier.Kind.covers(access.Kind):
			isRedundant = true // No other thread can be ordered after one and not the other.
		case isOrdered && access.Kind.covers(earlier.Kind):
			tail = d.entries.at(at).older
			copies = len(kept)
			continue
		}
		kept = append(kept, earlier)
	}
	d.kept = kept
	if isRedundant {
		return from, racy
	}
	for _, earlier := range slices.Backward(kept[:copies]) {
		tail = d.entries.add(accessEntry(earlier, tail))
	}
	d.untilCollection -= copies + 1
	return d.entries.add(accessEntry(access, tail)), racy
}

// conflict notes a race, once for each earlier site.
func (d *Detector) conflict(earlier Access, offset uint64) {
	known := slices.ContainsFunc(d.verdict.Conflicts, func(c Conflict) bool { return c.Earlier.Site == earlier.Site })
	if !known {
		d.verdict.Conflicts = append(d.verdict.Conflicts, Conflict{Earlier: earlier, Offset: offset})
	}
}
