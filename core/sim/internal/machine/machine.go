// Package machine executes bytecode on simulated threads.
//
// It is a state machine: threads are explicit frames, and Run advances them by
// a counted number of steps. A thread stops before each event that another
// could observe, and a [Scheduler] says who goes on. With a [Model], which says
// what atomic loads read, that is all that an explorer needs to drive it.
package machine

import (
	"cmp"
	"fmt"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/lines"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
	"github.com/heddle-ir/heddle/core/sim/internal/tier"
	"github.com/heddle-ir/heddle/core/sim/internal/trace"
)

// Limits that are not settings.
const (
	maxOutput    = 16 << 20
	defaultStack = 8 << 20
)

// A Chooser makes the decisions that a program leaves open.
type Chooser interface {
	Choose(kind choice.Kind, count int) int
	// Dare decides whether a liberty is taken, and Retract says that the last one has made no difference.
	Dare(occasion choice.Occasion) bool
	Retract(occasion choice.Occasion)
}

// A Config is the world of one execution.
type Config struct {
	// Args starts with the program's name, and Env has "NAME=value" entries.
	Args, Env           []string
	MaxSteps, MaxMemory int64
	// Reservation is where a large memory lies. It must have room for the header of the Tier.
	Reservation *memory.Reservation
	// Date is when the program starts, in seconds from 1970.
	Date int64
	// Libraries are searched in order. One must have guest.MainReturns.
	Libraries []guest.Library
	Chooser   Chooser
	// Scheduler, if nil, interleaves threads as the Chooser says.
	Scheduler Scheduler
	// Model, if nil, lets every atomic load read the latest store.
	Model Model
	// Timed asks for a true picture of time on some Cores: threads compete in the order
	// of their clocks, share the cores, and pay for cache lines.
	Timed bool
	Cores int
	// Tier, if not nil, compiles what is hot.
	Tier *tier.Cache
	// Outlive lets the other threads go on when one ends the execution, until none can.
	Outlive bool
	// Turns override the Scheduler.
	Turns []choice.Turn
	// Trace is how many events of each kind to record.
	Trace int
	// Watch has races of an earlier run of the same execution, whose times the machine fills in.
	Watch []Race
}

// A Status says how an execution ended.
type Status string

// The statuses.
const (
	Running Status = ""
	Exited  Status = "exited"
	// Stopped is for a finding that the program cannot go on from.
	Stopped Status = "stopped"
	Limit   Status = "limit"
	Error   Status = "error"
	// Abandoned is for an execution that its Scheduler has given up.
	Abandoned Status = "abandoned"
)

// A Resource is something that an execution has only so much of.
type Resource string

// The resources.
const (
	StepLimit   Resource = "steps"
	MemoryLimit Resource = "memory"
	OutputLimit Resource = "output"
	ThreadLimit Resource = "threads"
)

// An Outcome is what an execution has shown so far.
type Outcome struct {
	Status Status
	// Exceeded says which limit was reached.
	Exceeded Resource
	// StoppedBy is the kind of the finding that has ended the execution, if one has.
	StoppedBy finding.Kind
	ExitCode  int
	// Output is indexed by guest.Stream.
	Output      [2][]byte
	Diagnostics diag.List
	Findings    finding.Set
	Races       []Race
	Steps       int64
	// Contention is the modelled time that all threads have spent on locks and on cache lines.
	Contention int64
}

// A Machine is one execution of a program.
type Machine struct {
	Outcome
	program *bytecode.Program
	config  Config
	memory  *memory.Memory
	races   *race.Detector
	report  report.Writer
	// causes are those of bits without a value, and gaps is scratch space.
	causes causes
	gaps   []race.Gap
	// carriedSteps counts, for each load, the steps for which its cargoes have been followed.
	carriedSteps map[uint32]int
	liveness     bytecode.Liveness

	account account
	dive    dive

	threads []*Thread
	// current may run for quantum more steps before the scheduler is asked.
	current *Thread
	quantum int64
	// nextTurn is the step at which it is asked in any case, since a turn starts or ends.
	nextTurn int64
	// boundary is Steps as it was before the present instruction or stretch of a library function.
	boundary int64
	// natives has the library functions that have been called, by function index.
	natives []guest.Func

	compiled
	// contenders is the number of threads that share the cores, if they are too few.
	contenders int64
	lines      lines.Table

	// taken has the liberties that may explain a finding.
	taken []taken
	// ending is the status that the threads are outliving.
	ending Status
	// destructors are those that have not been called yet.
	destructors []uint64
	// gists has those of the races that have made findings.
	gists map[raceGist]bool
	// tries counts how often two sites were suspected, up to maxTries when they are done with.
	tries   map[sitePair]int
	lanes   laneSetting
	trace   *trace.Trace
	noted   map[string]bool
	scratch []uint64
}

// New returns a machine that is about to start a program.
func New(program *bytecode.Program, config Config) *Machine {
	m := &Machine{
		program: program, config: config, memory: memory.New(config.MaxMemory, config.Reservation),
		natives: make([]guest.Func, len(program.Functions)), destructors: program.Destructors,
	}
	m.liveness.Program = program
	m.races = race.New(m.memory, int(m.nowhere())+1)
	m.report = report.NewWriter(program, m.memory)
	m.config.Scheduler = cmp.Or[Scheduler](config.Scheduler, diving{&interleaver{}})
	m.config.Model = cmp.Or[Model](config.Model, &Latest{})
	m.steer()
	if config.Trace > 0 {
		m.trace = trace.New(config.Trace)
	}
	m.newThread(0, defaultStack, frame{pc: m.nowhere()}).startNative(m.start, nil)
	return m
}

// nowhere is the site of what the machine does before main.
func (m *Machine) nowhere() uint32 { return uint32(len(m.program.Code)) }

// Threads returns the threads by ID. Some may have ended.
func (m *Machine) Threads() []*Thread { return m.threads }

// halt is the panic that leaves Run once the status is set.
type halt struct{}

// Run takes about budget more steps, and reports whether the execution is over.
// How the steps are cut into calls of Run changes nothing.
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
		t := m.current
		m.boundary = m.Steps
		if t == nil || m.quantum <= 0 || m.Steps >= m.nextTurn || t.waiting || t.ended {
			if t = m.schedule(); t.waiting {
				t.performEvent()
				continue
			}
		}
		t.advance(min(m.quantum, end-m.Steps, m.nextTurn-m.Steps))
	}
	if m.Status == Running && m.Steps >= m.config.MaxSteps {
		m.stepLimit()
	}
	return false
}

// stop ends the execution, and does not return.
func (m *Machine) stop(status Status) {
	m.Status = status
	panic(halt{})
}

func (m *Machine) stopWith(f finding.Finding) {
	m.Findings.Add(f)
	if m.ending == Running {
		m.StoppedBy = f.Kind
	}
	m.stop(Stopped)
}

// limit ends the execution at a limit, which the message names.
func (t *Thread) limit(exceeded Resource, format string, args ...any) {
	t.machine.Exceeded = exceeded
	t.diagnose(diag.Error, fmt.Sprintf(format, args...))
	t.machine.stop(Limit)
}
