package race

import "github.com/heddle-ir/heddle/core/sim/internal/hb"

// An access that happens before all that any thread will ever do can race with nothing, so a history drops it at
// its next change. That matters to a program with many barriers: if each element of an array remembered the round in
// which it was last written, no two would share a history, and no shortcut would serve twice.

// The past is looked at after some entries have been made. The wait doubles while that is in vain.
const shortestWait, mostDoublings = 1 << 6, 10

// past is what all threads know to have happened.
type past struct {
	clock hb.Clock
	// made counts the entries that Record has made since the last look. So a look falls due only
	// at an access for which there is no shortcut, which is the same access in both tiers.
	made int
	// inVain counts the looks in a row that have found nothing new, up to mostDoublings.
	inVain int
}

// IsPastDue reports whether enough has been recorded to pay for a call of Bury, among so many threads.
// To find what they all know takes a look at each entry of each one's clock.
func (d *Detector) IsPastDue(threads int) bool {
	return d.past.made >= shortestWait<<d.past.inVain+threads*threads/4
}

// Bury takes a clock whose events all happen before every access that is still to come.
func (d *Detector) Bury(known *hb.Clock) {
	d.past.made = 0
	isNews := d.past.clock.Join(known)
	if !isNews {
		d.past.inVain = min(d.past.inVain+1, mostDoublings)
		return
	}
	d.past.inVain = 0
	// The same access may now lead to another history.
	for thread := range d.tenures {
		d.Restamp(thread)
	}
}

func (p *past) has(e *entry) bool { return e.time <= p.clock.Of(int(e.thread)) }
