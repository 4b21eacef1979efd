package machine

import (
	"cmp"
	"fmt"
	"math"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/cache"
	"github.com/heddle-ir/heddle/core/sim/internal/cost"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
)

// This file is the machine's side of package cache. Only a Timed execution opens any window.

// pacing is the part of a meter that follows the thread's samplers.
type pacing struct {
	// sampler is that of the region that the thread is in, and outer has those of the regions around it.
	sampler *sampler
	outer   []*sampler
	// samplers has one for each parallel region that it has been in, by the call that starts that. Regions
	// may alternate far more often than windows come, and each must keep its own pace. nil is for all other code.
	samplers map[*ir.Instr]*sampler

	// The thread's steps from paceStart to paceEnd each lose stall. At nextFlip a window opens or closes.
	stall                        cost.Time
	paceStart, paceEnd, nextFlip int64
	// falselyShared is the time that it has lost to false sharing.
	falselyShared cost.Time
}

type sampler struct {
	cache.Sampler
	region *ir.Instr
	// phase is that of the timesheet when it last started.
	phase int64
}

// mostRivals bounds the threads that a window is compared with, which are the nearest by ID.
const mostRivals = 64

// startMeter readies the meter of a new thread.
func (t *meter) startMeter() {
	t.sampler = &sampler{phase: t.machine.time.phase}
	t.samplers = map[*ir.Instr]*sampler{nil: t.sampler}
	t.resume()
	if t.machine.time.ledger == nil {
		t.nextSample = math.MaxInt64
	}
}

// settle books the steps that the thread has taken at its present pace.
func (t *meter) settle() {
	stalled := cost.Time(max(min(t.steps, t.paceEnd)-t.paceStart, 0))
	t.sampler.Advance(t.steps - t.paceStart)
	t.paceStart = t.steps
	for _, loss := range t.sampler.Pace.Losses {
		t.bookAt(t.machine.program.Instr(loss.Site), loss.Cause, stalled*loss.Time)
		if loss.Cause == cost.FalseSharing {
			t.falselyShared += stalled * loss.Time
		}
	}
}

// resume takes on the pace of the thread's sampler. It follows settle.
func (t *meter) resume() {
	m := t.machine
	if !m.config.Timed {
		t.nextFlip = math.MaxInt64
		return
	}
	if t.sampler.phase != m.time.phase {
		t.sampler.Restart()
		t.sampler.phase = m.time.phase
	}
	t.stall = t.sampler.Pace.Stall
	t.nextFlip = t.steps + t.sampler.Left()
	// A library function may run past the flip. If it does so by far, it is not the code that the pace is of.
	const overrun = 256
	t.paceEnd = t.nextFlip + overrun
}

// flipWindow opens or closes a window.
func (t *meter) flipWindow() {
	m := t.machine
	t.settle()
	if t.sampler.phase != m.time.phase {
		t.resume()
	}
	if t.sampler.IsOpen() {
		t.sampler.Close(cache.Surroundings{Rivals: t.rivals(), LiveBytes: m.memory.Live(), Chains: &m.time.chains})
	} else {
		t.sampler.Open()
	}
	t.resume()
}

// rivals returns the paces of the threads that are in the same code at the same modelled time, on other cores.
// One that cannot run now is among them if the simulator has only taken it through that time first.
func (t *meter) rivals() []*cache.Pace {
	m := t.machine
	rivals := m.time.rivals[:0]
	for distance := 1; distance < min(len(m.threads), mostRivals); distance++ {
		for _, id := range [...]int{t.id - distance, t.id + distance} {
			if id < 0 || id >= len(m.threads) || len(rivals) >= min(m.config.Cores-1, mostRivals) {
				continue
			}
			other := m.threads[id]
			theirs := other.samplers[t.sampler.region]
			if theirs != nil && (other.clock.Elapsed > t.clock.Elapsed || other.CanRun()) {
				rivals = append(rivals, &theirs.Pace)
			}
		}
	}
	m.time.rivals = rivals
	return rivals
}

// enterRegion and leaveRegion change samplers at the ends of a parallel region.
func (t *meter) enterRegion() {
	if !t.machine.config.Timed {
		return
	}
	region := t.billed()
	next := t.samplers[region]
	if next == nil {
		next = &sampler{region: region}
		t.samplers[region] = next
	}
	t.settle()
	t.outer = append(t.outer, t.sampler)
	t.sampler = next
	t.resume()
}

func (t *meter) leaveRegion() {
	last := len(t.outer) - 1
	if last < 0 {
		return
	}
	if sheet := &t.machine.time; sheet.ledger != nil {
		put(&sheet.regionEnds, t.sampler.region, t.clock.Elapsed)
	}
	t.settle()
	t.sampler = t.outer[last]
	t.outer = t.outer[:last]
	t.resume()
}

// beginPhase has all samplers start again, since a program that reads the clock may be about to time something
// new and short. That makes windows frequent for a while, so a program that keeps reading it is seldom heeded.
func (t *meter) beginPhase() {
	const freePhases, stepsPerPhase = 64, 1 << 26
	m := t.machine
	if m.config.Timed && m.time.phase < freePhases+m.Steps/stepsPerPhase {
		m.time.phase++
		t.settle()
		t.resume()
	}
}

// see shows the open window an access to a valid address.
func (t *meter) see(address, size uint64, kind race.Kind) {
	if size > cost.Line {
		return
	}
	access := cache.Access{
		Site: t.site(), Blamed: t.userSite(), Address: address, Size: size, Writes: kind&race.Write != 0,
		Resource: &cost.PlainLine, Place: cache.PlaceOf(t.machine.memory, address),
	}
	if kind&race.Atomic != 0 {
		access.Resource = &cost.AtomicLine
	}
	t.sampler.See(access)
	t.remarkOnFalseSharing(&access)
}

// Contend implements guest.Timer. The resource is given a line that no object has, since offsets are never so large.
func (t *meter) Contend(key guest.Key, resource *cost.Resource) {
	if !t.sampler.IsOpen() {
		return
	}
	address := scrambled(scrambled(key.Owner)+key.Part)&^(cost.Line-1) | memory.MaxObject
	t.sampler.See(cache.Access{Blamed: t.userSite(), Address: address, Size: 1, Writes: true, Resource: resource})
}

// remarkOnFalseSharing makes one at an access that suffers from it, once the thread has lost a good part of its time.
func (t *meter) remarkOnFalseSharing(access *cache.Access) {
	const worthSaying, shareOfTime = 25 * cost.Microsecond, 4
	const message = "false sharing: threads use different parts of the same %d-byte line of %s, and each write " +
		"takes the line from the others; that has cost this thread over a quarter of its modelled time"
	m := t.machine
	if !access.Writes || t.falselyShared < max(worthSaying, t.busy/shareOfTime) {
		return
	}
	for _, loss := range t.sampler.Pace.Losses {
		if loss.Cause != cost.FalseSharing || loss.Site != access.Blamed {
			continue
		}
		isFirst := m.said.claim(t.reporter.suspicion(aboutFalseSharing))
		if isFirst {
			name := cmp.Or(m.report.ArrayName(t.moment(race.Read), access.Address), "an array")
			t.reporter.sayOnce(diag.Remark, fmt.Sprintf(message, cost.Line, name))
		}
	}
}

// shed settles the time of a thread that has ended. Its paces stay, for the rivals that have yet to catch up with it.
func (t *meter) shed() {
	t.settle()
	t.outer = nil
	t.machine.time.retired += t.busy
}

// dropPaces is for an ended thread whose ID another takes over. It is no rival any more, but a library may keep it.
func (t *meter) dropPaces() {
	t.sampler = nil
	t.samplers = nil
}

// settleAll brings the timesheet up to date, which changes nothing in the execution.
func (m *Machine) settleAll() {
	for _, t := range m.threads {
		t.settle()
	}
}
