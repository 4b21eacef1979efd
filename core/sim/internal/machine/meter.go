package machine

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/cache"
	"github.com/heddle-ir/heddle/core/sim/internal/cost"
	"github.com/heddle-ir/heddle/core/sim/internal/profile"
)

// What work counts as, in steps. An instruction is one.
const (
	// nativeCost is for each stretch of a library function.
	nativeCost  = bytecode.StretchSteps
	atomicCost  = bytecode.AtomicSteps
	computeCost = bytecode.ComputeSteps
	// racyCost is for an access that races, until the detector tolerates it.
	racyCost = 32
)

// deferredChores is how many long chores of an execution are put off: see Spend.
const deferredChores = 64

// A meter counts what a thread's work costs: here in steps and modelled time, and in meter_memory.go in bytes.
// meter_cache.go adds the time that it loses to caches, and meter_profile.go notes where all that goes.
type meter struct {
	*position
	reporter *reporter

	steps int64
	// busy is the time for which it has had a core.
	busy cost.Time
	// fraction is what its clock lacks, being in nanoseconds. owed is left over when threads share cores.
	fraction, owed cost.Time
	// deferred is the time of the chores that its clock has yet to show.
	deferred cost.Time
	// lead is how much of the time that others have slept it is taken to have had too.
	lead int64

	pacing
	// errand is the call that it works for, if it is a worker of OpenMP.
	errand *ir.Instr
	// nextSample is the step that the profile looks at next.
	nextSample int64
}

// A timesheet is the machine's side of modelled time.
type timesheet struct {
	// bill has the time of all threads, but for their steps and for the stalls that they have yet to settle.
	bill cost.Bill
	// retired is the busy time of the threads that have ended.
	retired cost.Time
	// longChores counts those so far.
	longChores int
	// phase counts the times that the samplers have been told to start again.
	phase  int64
	chains cache.Chains
	// rivals is scratch space.
	rivals []*cache.Pace
	// ledger is nil unless the Config asks for a profile.
	ledger *profile.Ledger
	// regionEnds has, for the ledger, the time at which each parallel region was last left.
	regionEnds map[*ir.Instr]int64
}

// Charge implements guest.Control. Some steps cost the same however they are cut into calls.
func (t *meter) Charge(steps int64) {
	m := t.machine
	m.Steps += steps
	m.quantum -= steps
	time := cost.Time(steps) * cost.Step
	if t.stall != 0 {
		time += cost.Time(min(steps, max(t.paceEnd-t.steps, 0))) * t.stall
	}
	t.steps += steps
	t.pass(time)
	if t.steps > t.nextSample {
		t.sampleLine(t.steps)
	}
}

// pass moves the thread's clock for some time in which it is busy.
func (t *meter) pass(time cost.Time) {
	t.busy += time
	if m := t.machine; m.contenders > int64(m.config.Cores) {
		// Threads that outnumber the cores each get an equal share of them.
		t.owed += time * cost.Time(m.contenders)
		time = t.owed / cost.Time(m.config.Cores)
		t.owed %= cost.Time(m.config.Cores)
	}
	time += t.fraction
	t.clock.Elapsed += time.Nanoseconds()
	t.fraction = time.Fraction()
}

// Spend implements guest.Timer.
//
// To start a thread takes a thousand times as long as all that it does in a small example. The timeline would show
// nothing else, and its threads would never meet. So the first long chores reach the thread's clock only when the
// program reads that, or ends.
func (t *meter) Spend(chore cost.Chore) {
	sheet := &t.machine.time
	t.book(chore.Cause, chore.Time)
	if chore.IsLong && sheet.longChores < deferredChores {
		sheet.longChores++
		t.deferred += chore.Time
		return
	}
	t.sampler.Spend(chore.Time)
	t.pass(chore.Time)
}

// readClock comes before the program is told any time.
func (t *meter) readClock() {
	t.pass(t.deferred)
	t.deferred = 0
	t.Spend(cost.ReadClock)
	t.beginPhase()
}

// ProcessorTime implements guest.Sync.
func (t *meter) ProcessorTime() int64 {
	t.readClock()
	busy := t.machine.time.retired
	for _, other := range t.machine.threads {
		if !other.ended {
			busy += other.busy
		}
	}
	return busy.Nanoseconds()
}

// AllSteps implements guest.Tasking.
func (t *meter) AllSteps() int64 { return t.machine.Steps }

// Duration returns the modelled time of the execution so far, with the chores that were put off.
func (m *Machine) Duration() (nanoseconds int64) {
	for _, t := range m.threads {
		nanoseconds = max(nanoseconds, t.clock.Elapsed+t.deferred.Nanoseconds())
	}
	return nanoseconds
}

// Spent returns what the time of all threads has gone on so far. Waiting leaves out the time of those that are idle.
func (m *Machine) Spent() cost.Parts {
	m.settleAll()
	bill := m.time.bill
	bill[cost.Steps] += cost.Time(m.Steps) * cost.Step
	return bill.Parts()
}
