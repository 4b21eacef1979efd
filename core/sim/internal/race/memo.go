package race

import "github.com/heddle-ir/heddle/core/sim/internal/memory"

// A Context is all that tells apart the accesses of one site.
type Context struct{ Epoch, Callers uint64 }

// Epoch identifies a stretch of a thread between two releases. It is never 0.
func Epoch(thread int, time uint32) uint64 { return uint64(thread+1)<<32 | uint64(time) }

// Context returns the context in which a was made.
func (a Access) Context() Context {
	return Context{Epoch: Epoch(int(a.Thread), a.Time), Callers: a.Callers}
}

// A Memo is a change of history that was found to be free of races. Its site may repeat it in
// the same Context without asking the Detector: the access is the same, and a thread's clock only
// grows, so what was ordered before it still is. A byte that has the history To needs no change.
type Memo struct {
	Context Context
	// From and To have their history twice, as the shadow of 8 bytes has.
	From, To [2]history
}

func newMemo(context Context, from, to history) Memo {
	return Memo{Context: context, From: [2]history{from, from}, To: [2]history{to, to}}
}

// Repeat4 applies m to the 4 bytes at an index of the flat memory, and reports
// whether it could.
func (m *Memo) Repeat4(context Context, shadow []uint32, at uint64) bool {
	return m.Context == context && at%memory.Granule == 0 && m.apply(&shadow[at/memory.Granule])
}

// Repeat8 is Repeat4 for 8 bytes.
func (m *Memo) Repeat8(context Context, shadow []uint32, at uint64) bool {
	words := (*[2]uint32)(shadow[at/memory.Granule:])
	if m.Context != context || at%memory.Granule != 0 {
		return false
	}
	if *words == m.From {
		*words = m.To
	}
	return *words == m.To
}

func (m *Memo) apply(word *uint32) bool {
	if *word == m.From[0] {
		*word = m.To[0]
	}
	return *word == m.To[0]
}

// Repeat1 reports whether a site's Memo says that an access to one byte changes
// nothing. The byte is at an index of the flat memory, and word is its shadow.
func (d *Detector) Repeat1(site uint32, context Context, word uint32, at uint64) bool {
	if word >= split {
		word = d.splits.at(word - split)[at%memory.Granule]
	}
	return word == d.Memos[site].To[0] && context == d.Memos[site].Context
}

// The number of recent changes follows that of the histories.
const fewestRecent, mostRecent = 1 << 6, 1 << 13

// A recentChange is a Memo that is found by a hash, for a site that meets several histories in turn.
type recentChange struct {
	access   Access
	from, to history
}

func (d *Detector) recentSlot(from history, access Access) *recentChange {
	if d.recent == nil {
		d.recent = make([]recentChange, fewestRecent)
	}
	const scatter = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	hash := (uint64(from)<<32 ^ uint64(access.Site)<<12 ^ uint64(access.Thread) + access.Callers*scatter) * scatter
	// The top half of the hash is taken as a fraction of the table, which needs no division.
	return &d.recent[(hash>>32)*uint64(len(d.recent))>>32]
}

// Waive records, in the Memo of a site that accesses no memory, that its fault has been
// reported. The fast paths then let it happen again. Like any Memo, this may be forgotten.
func (m *Memo) Waive() { m.Context.Epoch = 1 }

// IsWaived reports whether Waive has been called.
func (m *Memo) IsWaived() bool { return m.Context.Epoch != 0 }
