package race

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// A history is the number of a list of accesses, the latest first but for readsAhead. Equal lists have the
// same number, so lists share their tails. Only a collection ever changes one.
type history = uint32

const (
	// untouched is the history of a byte that nothing has accessed.
	untouched history = 0
	// settled is the empty list: all accesses so far happen before all to come.
	settled history = 1
)

// An entry is the head of a list of accesses. It spells out an Access, whose padding would make it a third larger.
// Like an Access it has four fields at most, since Go keeps no larger struct in registers.
type entry struct {
	callers uint64
	site    uint32
	older   history
	act
}

// An act is who made an entry's access, when and how.
type act struct {
	time   uint32
	thread uint16
	kind   Kind
	// An entry that lacks any bits is no access, and its site is the Lack's cause. Only a first entry is so.
	lacks uint8
}

func (e entry) hash() uint64 {
	place := uint64(e.site)<<32 | uint64(e.older)
	who := uint64(e.time)<<32 | uint64(e.thread)<<16 | uint64(e.kind)<<8 | uint64(e.lacks)
	hash := (e.callers*scatter+place)*scatter + who
	return (hash ^ hash>>32) * scatter
}

func accessEntry(a Access, older history) entry {
	return entry{callers: a.Callers, site: a.Site, older: older, act: act{time: a.Time, thread: a.Thread, kind: a.Kind}}
}

func (e *entry) access() Access {
	return Access{Callers: e.callers, Site: e.site, Epoch: Epoch{Time: e.time, Thread: e.thread}, Kind: e.kind}
}

func lackEntry(lack Lack, older history) entry {
	return entry{site: uint32(lack.Cause), older: older, act: act{lacks: lack.Bits}}
}

func (e *entry) lack() Lack {
	if e.lacks == 0 {
		return Lack{}
	}
	return Lack{Bits: e.lacks, Cause: uint16(e.site)}
}

// list returns the history that starts with an entry.
func (d *Detector) list(head entry) history {
	h, isNew := d.entries.number(head, head.hash())
	if isNew {
		d.untilCollection--
		d.listed++
	}
	return h
}

// follow returns the history that follows from another after an access. The change is ordinary,
// and so may be repeated unseen, unless the access races or reads a byte that may have no value.
func (d *Detector) follow(from history, access Access, clock *hb.Clock, offset uint64) (to history, isOrdinary bool) {
	to = settled
	isRacy := false
	if access.Time != 0 {
		to, isRacy = d.extend(d.accesses(from), access, clock, offset)
	}
	if access.Kind == Write {
		return to, !isRacy
	}
	// An atomic write may be an update, which reads. Whether an untouched byte has a value depends on its object.
	lack := d.entries.at(from).lack()
	if lack.Bits != 0 && access.Kind&Write == 0 {
		to = d.lacking(to, lack)
	}
	return to, !isRacy && lack.Bits == 0 && from != untouched
}

// extend notes the conflicts of an access with a history, and returns the history with the access added.
// An earlier access is dropped if it happens before this one and its kind is covered: whatever
// comes to race with it must then race with this one too. So is one that is in the past of all threads, unless
// it is of this epoch: the fast paths count on it that to repeat an access in one epoch changes nothing.
func (d *Detector) extend(from history, access Access, clock *hb.Clock, offset uint64) (to history, isRacy bool) {
	kept := d.kept[:0]
	// The list after the last access that is dropped stays as it is. Those that are kept before it are copied.
	tail := max(from, settled)
	copies := 0
	isRedundant := false
	for at := from; at > settled; at = d.entries.at(at).older {
		earlier := d.entries.at(at)
		isOrdered := earlier.time <= clock.Of(int(earlier.thread))
		isSameEpoch := earlier.thread == access.Thread && earlier.time == access.Time
		switch {
		case !isOrdered && earlier.kind.Conflicts(access.Kind):
			if !d.tolerates(access.Site, earlier.site) {
				isRacy = true
				d.conflict(earlier.access(), offset)
			}
		case isSameEpoch && earlier.kind.covers(access.Kind):
			isRedundant = true // No other thread can be ordered after one and not the other.
		case isOrdered && (access.Kind.covers(earlier.kind) || !isSameEpoch && d.past.has(earlier)):
			tail = earlier.older
			copies = len(kept)
			continue
		}
		kept = append(kept, at)
	}
	d.kept = kept
	if isRedundant {
		return from, isRacy
	}
	ahead := d.readsAhead(kept, access)
	if ahead > copies {
		tail = d.entries.at(kept[ahead-1]).older
		copies = ahead
	}
	tail = d.copyOnto(kept[ahead:copies], tail)
	tail = d.list(accessEntry(access, tail))
	return d.copyOnto(kept[:ahead], tail), isRacy
}

// copyOnto returns the history that has the heads of some others, in their order, and then a tail.
func (d *Detector) copyOnto(heads []history, tail history) history {
	for _, head := range slices.Backward(heads) {
		copied := *d.entries.at(head)
		copied.older = tail
		tail = d.list(copied)
	}
	return tail
}

// readsAhead returns how many of the accesses that are kept stay in front of a new one.
//
// Threads that look things up in one table come to each element in another order. So once histories are many, a
// read goes behind those of threads with higher IDs. The same readers then make the same history, whichever was first.
func (d *Detector) readsAhead(kept []history, access Access) (count int) {
	// Each that stays in front is copied, which would be dear in a large team.
	const mostAhead = 7
	if !d.hasCollected || access.Kind != Read {
		return 0
	}
	for _, at := range kept {
		earlier := d.entries.at(at)
		if earlier.kind != Read || earlier.thread <= access.Thread {
			break
		}
		count++
	}
	if count > mostAhead {
		return 0
	}
	return count
}

// conflict notes a race, once for each earlier site.
func (d *Detector) conflict(earlier Access, offset uint64) {
	known := slices.ContainsFunc(d.conflicts, func(c Conflict) bool { return c.Earlier.Site == earlier.Site })
	if !known {
		d.conflicts = append(d.conflicts, Conflict{Earlier: earlier, Offset: offset})
	}
}
