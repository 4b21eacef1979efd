package machine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// A Thread is a simulated thread.
type Thread struct {
	machine *Machine
	id      int
	ended   bool

	frames    []frame
	registers []uint64
	// natives has an entry for each frame of a library function.
	natives []native
	// locals has the addresses of the frames' allocas.
	locals       []uint64
	stackLimit   uint64
	stackAccount stackAccount
	threadLocal  map[uint64]uint64

	// waiting says that the thread has stopped before an event.
	waiting bool
	event   guest.Event
	atomic  guest.Atomic
	// deadline is when the event times out, on the scheduler's clock.
	deadline int64

	clock hb.Clock
	timing
	lifetime
	// context is that of the accesses of the top frame. While the main thread
	// is alone they cannot race, and callerMask is 0 to make them all alike.
	context    race.Context
	callerMask uint64
	order      atomicOrder
	keys       uint64
	// unchanged is described at IsUnchanged.
	unchanged bool

	spans []report.Span
	// spanEvents has the index in the trace of each span, or -1.
	spanEvents []int
	lanes      *lanes
	doubts     []*doubt
	cargoes    []cargo
	taints     []taint
	// atomicPoison is that of the value that the announced atomic access will store.
	atomicPoison origin
}

// newThread returns a thread whose first frame stands for a place in the program.
func (m *Machine) newThread(id int, stack uint64, origin frame) *Thread {
	t := &Thread{machine: m, id: id, stackLimit: stack}
	t.frames = []frame{{pc: origin.pc, callers: origin.callers, function: rootFrame}}
	t.refreshEpoch()
	if id == len(m.threads) {
		m.threads = append(m.threads, nil)
	}
	m.threads[id] = t
	return t
}

// ID implements guest.Thread.
func (t *Thread) ID() int { return t.id }

// Ended reports whether the thread has nothing more to do.
func (t *Thread) Ended() bool { return t.ended }

func (t *Thread) arena() int { return t.id + 1 }

// advance takes steps, at most fuel of them unless the last costs more.
func (t *Thread) advance(fuel int64) {
	if t.top().function < 0 {
		t.continueNative()
		return
	}
	if t.anywhere != nil && t.anywhere.Due() {
		t.interrupt()
		return
	}
	if len(t.doubts) > 0 {
		fuel = 1
		t.followDoubts()
	}
	var afterStep func()
	if len(t.cargoes) > 0 && t.isCarrying() {
		fuel = 1
		afterStep = t.followCargoes()
	}
	if t.machine.config.Timed && t.callerMask != 0 {
		fuel = min(fuel, t.untilTurn())
	}
	if t.holdsPoison() {
		t.stepWithPoison()
	} else {
		t.step(fuel)
	}
	if afterStep != nil {
		afterStep()
	}
}

// step runs bytecode until it has taken fuel steps, or one that the inner loop leaves to execute.
func (t *Thread) step(fuel int64) {
	left := t.run(fuel)
	t.Charge(fuel - left)
	if left > 0 {
		t.machine.boundary = t.machine.Steps
		t.Charge(1)
		t.execute()
	}
}

// Spawn implements guest.Sync.
func (t *Thread) Spawn(stack uint64, body func(guest.Thread)) guest.Thread {
	m := t.machine
	if stack == 0 {
		stack = defaultStack
	}
	id, time := t.freeID(), uint32(0)
	if id < len(m.threads) {
		time = m.threads[id].clock.Of(id)
		m.threads[id].clock = hb.Clock{}
	}
	t.holdThread(id)
	child := m.newThread(id, stack, *t.top())
	child.clock.Set(&t.clock)
	child.clock.Advance(id, time)
	child.since, child.lead = t.clock.Elapsed, t.lead
	child.tick()
	t.tick()
	child.startNative(func(self guest.Thread, _ guest.Args) { body(self) }, nil)
	return child
}

// freeID returns the ID for a thread that t starts. It prefers that of a thread
// whose end t has seen, since then the two cannot race.
func (t *Thread) freeID() int {
	threads, alive, ended := t.machine.threads, 0, 0
	for id := len(threads) - 1; id > 0; id-- {
		switch other := threads[id]; {
		case !other.ended:
			alive++
		case ended == 0 || t.hasSeen(other):
			ended = id
		}
	}
	if alive+1 >= guest.MaxThreads {
		t.limit(ThreadLimit, "the program needs more than %d threads, which is the limit", guest.MaxThreads)
	}
	if ended != 0 && (t.hasSeen(threads[ended]) || len(threads)+1 == memory.MaxArenas) {
		return ended
	}
	return len(threads)
}

// hasSeen reports whether the last release of another thread happens before now.
func (t *Thread) hasSeen(other *Thread) bool {
	return t.clock.Of(other.id) >= max(other.clock.Of(other.id)-1, 1)
}

// End implements guest.Control.
func (t *Thread) End() {
	t.freeLocals(0)
	t.endSpans()
	for _, address := range slices.Sorted(maps.Values(t.threadLocal)) {
		t.machine.memory.Free(address, t.site())
	}
	t.ended = true
	t.shed()
}

// tick starts a new epoch, which nobody else has seen.
func (t *Thread) tick() {
	t.clock.Advance(t.id, t.clock.Of(t.id)+1)
	t.callerMask, t.context.Callers = ^uint64(0), uint64(t.top().callers)
	t.refreshEpoch()
}

// refreshEpoch sets the epoch that the inner loop looks for in a race.Memo. In
// a simd loop, under Watch and in a window of sampling it is unmatched, so that every access is seen.
func (t *Thread) refreshEpoch() {
	if t.context.Epoch = race.Epoch(t.id, t.clock.Of(t.id)); t.lanes != nil || t.unchanged || t.weight > 0 {
		t.context.Epoch = unmatched
	}
}

// unmatched is an epoch that no memo has.
const unmatched = ^uint64(0)

// Release implements guest.Sync.
func (t *Thread) Release(clock *hb.Clock) {
	if clock.Join(&t.clock); t.callerMask != 0 {
		t.tick()
	}
}

// Acquire implements guest.Sync.
func (t *Thread) Acquire(clock *hb.Clock) {
	start := t.clock.Elapsed
	t.clock.Join(clock)
	t.met(start)
}

// NewKey implements guest.Sync. Keys lie where the thread's last object would.
func (t *Thread) NewKey() guest.Key {
	t.keys++
	return guest.Key{Owner: memory.Address(t.arena()+1, 0) - t.keys}
}

// Choose implements guest.Sync.
func (t *Thread) Choose(kind choice.Kind, count int) int {
	return t.machine.config.Chooser.Choose(kind, count)
}

// Print implements guest.Control.
func (t *Thread) Print(stream guest.Stream, text []byte) {
	output := &t.machine.Output
	room := maxOutput - len(output[guest.Stdout]) - len(output[guest.Stderr])
	offset := len(output[stream])
	output[stream] = append(output[stream], text[:min(len(text), room)]...)
	if t.printed(stream, offset); len(text) > room {
		t.limit(OutputLimit, "the program prints more than %d MiB, which is the limit", maxOutput>>20)
	}
}

// site returns the instruction that the thread is at, or that called the library.
func (t *Thread) site() uint32 { return t.top().pc }

// Caller implements guest.Control.
func (t *Thread) Caller() *ir.Instr { return t.machine.program.Instr(t.site()) }

// Where implements guest.Reporter.
func (t *Thread) Where() finding.Location { return source.Locate(t.Caller()) }

// Fail implements guest.Reporter.
func (t *Thread) Fail(kind finding.Kind, message string, others ...finding.Location) {
	here := t.machine.report.Place(t.moment(race.Read), fmt.Sprintf("reached by thread %d", t.id))
	t.machine.stopWith(finding.Finding{Kind: kind, Message: message, Locations: append([]finding.Location{here}, others...)})
}

// Unsupported implements guest.Reporter.
func (t *Thread) Unsupported(what string) {
	t.diagnose(diag.Error, "the simulator does not support "+what)
	t.machine.stop(Error)
}

// Note implements guest.Reporter.
func (t *Thread) Note(message string) { t.say(diag.Note, message) }

// say adds a diagnostic, once.
func (t *Thread) say(severity diag.Severity, message string) {
	m := t.machine
	if m.noted == nil {
		m.noted = map[string]bool{}
	}
	if !m.noted[message] {
		m.noted[message] = true
		t.diagnose(severity, message)
	}
}

func (t *Thread) diagnose(severity diag.Severity, message string) {
	t.machine.Diagnostics.Add(source.Diagnostic(severity, t.Caller(), message))
}
