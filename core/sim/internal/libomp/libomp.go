// Package libomp is the OpenMP runtime of simulated programs. It has the entry
// points of LLVM's libomp, and behaves as that does where the standard leaves a choice.
//
// It makes only the happens-before edges that OpenMP promises: its queues and
// counters order nothing. What one thread does is ordered, so a race between two
// tasks or chunks shows when they run on different threads. The chooser can ask
// for that, and the runtime then holds back the threads that would take the work
// first. A delay is always legal, and it ends when its patience runs out.
package libomp

import (
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A Library is the OpenMP runtime of one execution.
type Library struct {
	settings
	hosts map[guest.Thread]*host
	// root is the contention group of all threads but those of target regions and of a league's later teams.
	root          contentionGroup
	locks         map[uint64]*lock
	tasks         map[uint64]*task
	threadprivate map[uint64]*template
}

// A table's functions get the calling thread's place in its innermost team.
type table = guest.Table[*member]

type function = func(*member, guest.Thread, guest.Args)

var tables = []table{
	regions, leagues, targets, barriers, cancellation, singles, staticLoops, dispatchedLoops, ordering,
	exclusion, reductions, tasks, taskgroups, taskloops, storage, routines,
}

// New returns the runtime for an execution. If threads is not 0, it overrides
// the first number in OMP_NUM_THREADS.
func New(threads, cores int, env map[string]string) *Library {
	return &Library{
		settings: readSettings(threads, cores, env), hosts: map[guest.Thread]*host{},
		locks: map[uint64]*lock{}, tasks: map[uint64]*task{}, threadprivate: map[uint64]*template{},
	}
}

// Function implements guest.Library.
func (l *Library) Function(name string) guest.Func {
	for _, functions := range tables {
		if f := functions[name]; f != nil {
			return func(t guest.Thread, args guest.Args) { f(l.host(t).current, t, args) }
		}
	}
	return nil
}

// Variable implements guest.Library.
func (*Library) Variable(guest.Thread, string, uint64) []byte { return nil }

// Notes returns what the user should know of how a module's OpenMP is run.
func Notes(module *ir.Module) diag.List {
	for _, f := range module.Funcs {
		if strings.HasPrefix(f.Name(), guest.OffloadPrefix) {
			const message = "there is no device: 'target' regions run on the host, where their 'map' clauses are not checked"
			return diag.List{{Severity: diag.Note, Range: f.Range, Message: message}}
		}
	}
	return nil
}

func nothing(*member, guest.Thread, guest.Args) {}

func query(answer func(*member) int) function {
	return func(m *member, t guest.Thread, _ guest.Args) { t.Return(uint64(answer(m))) }
}

func predicate(holds func(*member) bool) function {
	return func(m *member, t guest.Thread, _ guest.Args) { t.Return(arith.Bit(holds(m))) }
}

func constant(value int) function { return query(func(*member) int { return value }) }

// Flags in the ident_t that most entry points get first.
const (
	identAtomicReduction = 0x10
	identSections        = 0x400
)

func identHas(t guest.Thread, ident uint64, flag uint64) bool {
	return ident != 0 && guest.Peek(t, ident+4, 4)&flag != 0
}

// annotation returns the metadata that our front end has put on the present call, or nil.
func annotation(t guest.Thread, kind string) *ir.MDNode {
	if call := t.Caller(); call != nil {
		return call.Metadata.Get(kind)
	}
	return nil
}

// Cores returns the number of processors that the program is told of.
func (l *Library) Cores() int { return l.processors }
