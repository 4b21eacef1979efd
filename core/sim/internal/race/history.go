package race

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// A history is a word of shadow: the number of a list of accesses.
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

// change returns the history that follows from after an access.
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
			to, racy := d.extend(d.accesses(from), access, clock, offset)
			if racy {
				return to // Not remembered: the caller may need to hear of it again.
			}
			*recent = recentChange{access, from, to}
		}
		to = recent.to
	}
	// Whether it is an error to read an untouched byte depends on its object.
	if from != untouched || access.Kind&Write != 0 {
		d.Memos[access.Site] = newMemo(access.Context(), from, to)
	}
	return to
}

// extend notes the conflicts of an access with a history, and returns the
// history with the access added and those that it stands in for removed.
func (d *Detector) extend(from history, access Access, clock *hb.Clock, offset uint64) (to history, racy bool) {
	kept, shared, unshared := d.kept[:0], max(from, settled), 0
	redundant := false
	for at := from; at > settled; at = d.entries.at(at).older {
		earlier := d.entries.at(at).access()
		ordered := earlier.Time <= clock.Of(int(earlier.Thread))
		switch {
		case !ordered && earlier.Kind.Conflicts(access.Kind):
			racy = true
			d.conflict(earlier, offset)
		case earlier.Thread == access.Thread && earlier.Time == access.Time && earlier.Kind.covers(access.Kind):
			redundant = true
		case ordered && access.Kind.covers(earlier.Kind):
			shared, unshared = d.entries.at(at).older, len(kept)
			continue
		}
		kept = append(kept, earlier)
	}
	d.kept = kept
	if redundant {
		return from, racy
	}
	for _, earlier := range slices.Backward(kept[:unshared]) {
		shared = d.entries.add(accessEntry(earlier, shared))
	}
	d.untilCollection -= unshared + 1
	return d.entries.add(accessEntry(access, shared)), racy
}

// conflict notes a race, once for each earlier site.
func (d *Detector) conflict(earlier Access, offset uint64) {
	known := slices.ContainsFunc(d.verdict.Conflicts, func(c Conflict) bool { return c.Earlier.Site == earlier.Site })
	if !known {
		d.verdict.Conflicts = append(d.verdict.Conflicts, Conflict{earlier, offset})
	}
}
