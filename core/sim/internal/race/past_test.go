package race

import "testing"

// The tiers differ in which accesses they show the detector, so only one that both must show may make the past due.
func TestOnlyAnAccessMakesThePastDue(t *testing.T) {
	const count = 4 * shortestWait
	d, clock := newDetector(t, 4, count), &newClocks(1)[0]
	for cause := range uint16(count) {
		d.Mark(0, 4, Lack{Bits: 1, Cause: cause})
	}
	if d.IsPastDue(1) {
		t.Error("marks have made the past due")
	}
	for site := range uint32(count) {
		clock.Advance(0, site+1)
		d.Restamp(0)
		d.Record(0, 4, Access{Site: site, Epoch: Epoch{Time: site + 1}, Kind: Write}, clock)
	}
	if !d.IsPastDue(1) {
		t.Error("accesses have not made the past due")
	}
}

// Compiled code skips the second read, so it must change nothing, even if all other threads wait for this one.
func TestThePastKeepsThePresentEpoch(t *testing.T) {
	d, clock := newDetector(t, 4, 2), &newClocks(1)[0]
	read := Access{Site: 0, Epoch: Epoch{Time: 1}, Kind: Read}
	d.Bury(clock)
	d.Record(0, 4, read, clock)
	d.Record(0, 4, Access{Site: 1, Epoch: read.Epoch, Kind: Write | Atomic}, clock)
	before := d.historyAt(0)
	d.Record(0, 4, read, clock)
	if after := d.historyAt(0); after != before {
		t.Errorf("a repeated read changes history %d into %d", before, after)
	}
}
