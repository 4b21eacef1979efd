package machine

import (
	"cmp"
	"fmt"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/coherence"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/profile"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
	"github.com/heddle-ir/heddle/core/sim/internal/trace"
)

// A Machine is one execution of a program. It has all that the threads share.
type Machine struct {
	Outcome
	program *bytecode.Program
	config  Config

	memory   *memory.Memory
	races    *race.Detector
	absences absences
	// copies is nil unless there are devices with memory of their own.
	copies   *coherence.Tracker
	liveness bytecode.Liveness
	// followedSteps counts, for each site, the steps for which the flaws from it have been followed.
	followedSteps map[uint32]int
	lanes         laneSetting
	// laneTurns counts, for the site at which each simd loop begins, the iterations that have been checked.
	laneTurns map[uint32]uint64
	// lanePatterns has those for which a run has been checked: see accessor_glance.go.
	lanePatterns map[uint64]bool
	// racyAccesses counts those that the detector has told of.
	racyAccesses int64

	threads []*Thread
	// current may run for quantum more steps before the scheduler is asked.
	current *Thread
	quantum int64
	// heir, if not nil, is the thread to which current would pass its turn.
	heir *Thread
	// nextTurn is the step at which it is asked in any case, since a turn starts or ends.
	nextTurn int64
	dive     dive
	streak   streak
	vigil    vigil
	line     openLine
	// boundary is Steps as it was before the present instruction or stretch of a library function.
	boundary int64

	// natives has the library functions that have been called, by function index.
	natives []guest.Func
	fibers
	// destructors are those that have not been called yet.
	destructors []uint64
	// ending is the status that the threads are outliving.
	ending   Status
	compiled compiled

	account account
	// contenders is the number of threads that share the cores, if they are too few.
	contenders int64
	time       timesheet

	report report.Writer
	said   ledger
	// taken has the liberties that may explain a finding.
	taken []taken
	// trace is nil unless the Config asks for one.
	trace   *trace.Trace
	scratch []uint64
}

// New returns a machine that is about to start a program.
func New(program *bytecode.Program, config Config) *Machine {
	config.Scheduler = cmp.Or[Scheduler](config.Scheduler, diving{&interleaver{}})
	config.Model = cmp.Or[Model](config.Model, &Latest{})
	m := &Machine{
		program:     program,
		config:      config,
		memory:      memory.New(config.MaxMemory, config.Reservation),
		liveness:    bytecode.Liveness{Program: program},
		natives:     make([]guest.Func, len(program.Functions)),
		destructors: program.Destructors,
	}
	m.races = race.New(m.memory, int(m.nowhere())+1)
	if config.Tier != nil {
		m.races.Waverings = config.Tier.Waverings
	}
	m.absences = absences{memory: m.memory, races: m.races}
	m.report = report.NewWriter(program, m.memory)
	if config.Trace > 0 {
		m.trace = trace.New(config.Trace)
	}
	m.time.chains.Program = program
	if config.Profile {
		m.time.ledger = &profile.Ledger{}
	}
	m.vigil.due = firstDue(config)
	m.streak.machine = m
	_, isUsual := config.Scheduler.(diving)
	m.streak.isPossible = isUsual && !config.SeparateMemory
	m.steer()
	main := m.newThread(0, defaultStack, frame{pc: m.nowhere()})
	main.startNative(m.start, nil)
	return m
}

// nowhere is the site of what the machine does before main.
func (m *Machine) nowhere() uint32 { return uint32(len(m.program.Code)) }

// Threads returns the threads by ID. Some may have ended.
func (m *Machine) Threads() []*Thread { return m.threads }

// Libraries returns those that the machine was given.
func (m *Machine) Libraries() []guest.Library { return m.config.Libraries }

// Elapsed returns the latest time on any thread's clock.
func (m *Machine) Elapsed() (elapsed int64) {
	for _, t := range m.threads {
		elapsed = max(elapsed, t.clock.Elapsed)
	}
	return elapsed
}

// halt is the panic that leaves Run once the status is set. A fault may be met at any
// depth of a library function, and this way none of them has to pass it on.
type halt struct{}

// Run takes about budget more steps, and reports whether the execution is over.
// How the steps are cut into calls of Run changes nothing.
//
// Every end of an execution is a panic of [halt], so the result is set where that is recovered.
func (m *Machine) Run(budget int64) (done bool) {
	defer func() {
		if problem := recover(); problem != nil && problem != (halt{}) {
			panic(problem)
		}
		if m.config.Outlive && (m.Status == Exited || m.Status == Stopped) {
			m.outlive()
		}
		done = m.Status != Running
	}()
	end := m.Steps + min(budget, m.config.MaxSteps-m.Steps)
	for m.Status == Running && m.Steps < end {
		m.boundary = m.Steps
		if !m.mayGoOn() {
			m.schedule()
		}
		if m.Steps >= m.vigil.due {
			m.beginVigil()
		}
		if m.vigil.follows(m.current) {
			m.watchStep(m.current)
		} else {
			m.current.proceed(min(m.quantum, min(end, m.nextTurn, m.vigil.due)-m.Steps))
		}
	}
	if m.Status == Running && m.Steps >= m.config.MaxSteps {
		m.stepLimit()
	}
	return false
}

// mayGoOn reports whether the current thread may take another step without the scheduler's word.
func (m *Machine) mayGoOn() bool {
	t := m.current
	return t != nil && m.quantum > 0 && m.Steps < m.nextTurn && !t.waiting && !t.ended
}

// stop ends the execution, and does not return.
func (m *Machine) stop(status Status) {
	m.Status = status
	panic(halt{})
}

// stopWith is stop for a finding.
func (m *Machine) stopWith(f finding.Finding) {
	m.catchUp()
	m.Findings.Add(f)
	if m.ending == Running {
		m.StoppedBy = f.Kind
		m.traceFault(f.Kind)
	}
	m.stop(Stopped)
}

// exit is stop for a program that ends itself, of whose status the system keeps one byte.
func (m *Machine) exit(status int) {
	m.ExitCode = int(uint8(status))
	m.stop(Exited)
}

// stepLimit ends the execution, and says what it was busy with.
func (m *Machine) stepLimit() {
	const message = "%s is still running after %d steps, which is the limit (--max-steps)"
	m.catchUp()
	t := m.current
	t.diagnose(diag.Error, fmt.Sprintf(message, t.kernel.Actor(t.id), m.config.MaxSteps))
	m.Diagnostics[len(m.Diagnostics)-1].Notes = m.report.Loops(t.programFrames())
	m.Exceeded = StepLimit
	m.stop(Limit)
}
