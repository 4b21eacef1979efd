package machine

import (
	"cmp"
	"fmt"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/lines"
)

// What work counts as, in steps. An instruction is one, and a step is modelled as a nanosecond.
const (
	// nativeCost is for each stretch of a library function.
	nativeCost  = 24
	atomicCost  = 24
	computeCost = 16
	// racyCost keeps a loop that races from outlasting its budget of steps.
	racyCost = 32
)

// eventTimes has the nanoseconds that events take besides their steps.
var eventTimes = [guest.Access + 1]int64{guest.Claim: 40, guest.Poll: 30, guest.Lock: 30, guest.Output: 200, guest.Wait: 100, guest.Idle: 200}

// moveTime is the nanoseconds in which a line moves to another core.
const moveTime = 40

// Plain stores are sampled: a window of steps in each period stands for all of it.
// The period grows with the thread's steps, so that long runs pay next to nothing.
const (
	sampleWindow                  = 64
	shortestPeriod, longestPeriod = 512, 1 << 17
	periodsPerRun                 = 64
)

// A timing is what a thread has of modelled time, besides its clock.
type timing struct {
	steps int64
	// owed is the part of a nanosecond that is left over when threads share cores.
	owed int64
	// since is when it last waited for other threads.
	since int64
	// lead is how much of the time that others have slept it is taken to have had too.
	lead int64
	// weight is how many stores each stands for, or 0 outside a window. That changes at the step turn.
	weight, turn int64
	// falselyShared is the time that it has lost to false sharing.
	falselyShared int64
}

// Charge implements guest.Control.
func (t *Thread) Charge(steps int64) {
	m := t.machine
	m.Steps, m.quantum, t.steps = m.Steps+steps, m.quantum-steps, t.steps+steps
	if cores := int64(m.config.Cores); m.contenders > cores {
		t.owed += steps * m.contenders
		steps, t.owed = t.owed/cores, t.owed%cores
	}
	t.clock.Elapsed += steps
}

// countContenders counts the threads that have to share the cores.
func (m *Machine) countContenders() {
	if m.contenders = 0; m.config.Timed && len(m.threads) > m.config.Cores {
		for _, t := range m.threads {
			if t.CanRun() {
				m.contenders++
			}
		}
	}
}

// Now implements guest.Sync.
func (t *Thread) Now() int64 {
	t.change()
	return t.clock.Elapsed
}

// Date implements guest.Sync.
func (t *Thread) Date() int64 { return t.machine.config.Date*guest.Second + t.Now() }

// ProcessorTime implements guest.Sync.
func (t *Thread) ProcessorTime() int64 { return t.machine.Steps }

// WorkTime implements guest.Sync.
func (t *Thread) WorkTime() int64 {
	t.change()
	return t.steps
}

// Elapsed returns the modelled time of the execution so far.
func (m *Machine) Elapsed() (elapsed int64) {
	for _, t := range m.threads {
		elapsed = max(elapsed, t.clock.Elapsed)
	}
	return elapsed
}

// met follows an Acquire, which may have moved the clock on from a time.
func (t *Thread) met(start int64) {
	jump := t.clock.Elapsed - start
	switch t.lead = max(t.lead-jump, 0); t.event.Kind {
	case guest.Lock, guest.Poll:
		t.machine.Contention += jump
	case guest.Wait, guest.Idle:
		t.since = t.clock.Elapsed
	}
	t.waited(start)
}

// sleep lets the time of an event's timeout pass.
func (t *Thread) sleep() {
	t.clock.Elapsed += t.event.Timeout
	t.waited(t.clock.Elapsed - t.event.Timeout)
	for _, other := range t.machine.threads {
		other.lead = max(other.lead, t.clock.Elapsed-other.clock.Elapsed)
	}
}

// untilTurn opens or closes a window if that is due, and returns the steps until the next time.
func (t *Thread) untilTurn() int64 {
	if t.steps >= t.turn {
		// An odd period keeps in step with no loop.
		period := min(max(t.steps/periodsPerRun, shortestPeriod), longestPeriod) | 1
		if t.weight == 0 {
			t.weight, t.turn = period/sampleWindow, t.steps+sampleWindow
		} else {
			t.weight, t.turn = 0, t.steps+period-sampleWindow
		}
		t.refreshEpoch()
	}
	return t.turn - t.steps
}

// wrote charges for the line of a store that stands for some number.
func (t *Thread) wrote(address, size uint64, count int64) {
	m := t.machine
	moves, isFalse := m.lines.Record(lines.Write{Thread: t.id, Address: address, Size: size, Count: count, Now: t.clock.Elapsed, Since: t.since})
	lost := moves * moveTime
	if t.clock.Elapsed, m.Contention = t.clock.Elapsed+lost, m.Contention+lost; !isFalse {
		return
	}
	const worthSaying, shareOfTime = 100_000, 4
	if t.falselyShared += lost; lost > 0 && t.falselyShared >= max(worthSaying, t.clock.Elapsed/shareOfTime) && m.isNew(t.site(), t.site()|remarked) {
		name := cmp.Or(m.report.ArrayName(t.moment(0), address), "an array")
		t.say(diag.Remark, fmt.Sprintf("false sharing: threads write different parts of the same %d-byte line of %s, which costs modelled time; "+
			"use a private variable, or give each thread's part a line of its own", lines.Size, name))
	}
}

// remarked sets apart, in a sitePair, a site that has had a remark.
const remarked = 1 << 31
