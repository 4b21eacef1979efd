package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// A Liberty is something allowed, but unusual, that happened to a thread.
type Liberty struct {
	Kind choice.Liberty
	At   Moment
	// Atomic is the access, if it was one. It read or followed the value Found, and passed over Missed.
	Atomic guest.Atomic
	Found  uint64
	Missed Store
	// TimesOut tells a timed wait from a sleep.
	TimesOut bool
}

// A Store is an atomic one that has been made.
type Store struct {
	Thread int
	Instr  *ir.Instr
	Value  uint64
}

// mostCauses is how many liberties a finding tells of.
const mostCauses = 3

// Explain adds to a finding the liberties that were taken before it, which are in order.
// If they are many it tells the latest, and prefers those of the finding's own threads.
func (w Writer) Explain(f finding.Finding, before []Liberty) finding.Finding {
	var own, others []Liberty
	for _, l := range slices.Backward(before) {
		isInThread := func(at finding.Location) bool { return at.Thread == int(l.At.Thread) }
		switch {
		case l.Kind == choice.LateThread && !l.TimesOut && f.Kind == finding.DataRace:
			// The accesses would race however long the sleep was.
		case slices.ContainsFunc(f.Locations, isInThread):
			own = append(own, l)
		default:
			others = append(others, l)
		}
	}
	var causes []string
	var places []finding.Location
	for _, l := range slices.Concat(own, others) {
		name, notes := w.liberty(l)
		cause := fmt.Sprintf("%s at line %d", name, notes[0].Line)
		if len(causes) < mostCauses && !slices.Contains(causes, cause) {
			causes = append(causes, cause)
			places = append(places, notes...)
		}
	}
	if causes == nil {
		return f
	}
	return f.After(strings.Join(causes, " and "), places)
}

// liberty returns what a liberty is called, and notes on the places that have a part in it.
func (w Writer) liberty(l Liberty) (name string, notes []finding.Location) {
	here := func(format string, args ...any) []finding.Location {
		at := w.locate(l.At.Site).Noted(fmt.Sprintf(format, args...))
		at.Thread = int(l.At.Thread)
		at.Step = l.At.Step
		return []finding.Location{at}
	}
	thread := l.At.Thread
	switch {
	case l.Kind == choice.SpuriousWakeUp:
		return "a spurious wake-up", here("thread %d wakes here with no signal; POSIX and C11 allow such a "+
			"spurious wake-up, so a wait belongs inside a loop that tests its condition", thread)
	case l.Kind == choice.LateThread && l.TimesOut:
		return "a timeout", here("the wait of thread %d times out here while the other threads are late; "+
			"a thread may be held up for any time", thread)
	case l.Kind == choice.LateThread:
		return "a thread was late during the sleep", here("thread %d wakes from its sleep here while the "+
			"other threads are late; a thread may be held up for any time, so a sleep orders nothing", thread)
	}
	variable := "the variable"
	if name := w.NameOf(l.Atomic.Address, uint64(l.Atomic.Size)); name != "" {
		variable = quoted(name)
	}
	if l.Kind == choice.SpuriousFailure {
		return "a spurious failure of a weak compare-exchange", here("the compare-exchange of thread %d fails here "+
			"although %s has the expected value; C11 allows that of a weak one, which must be tried again",
			thread, variable)
	}
	stored := AtomicValue(l.Missed.Instr, l.Atomic.Size, l.Missed.Value)
	missed := source.Locate(l.Missed.Instr)
	missed.Thread = l.Missed.Thread
	missed.Note = fmt.Sprintf("thread %d had stored %s to %s here", missed.Thread, stored, variable)
	if l.Kind == choice.OvertakenStore {
		notes = here("the store of thread %d to %s here counts as older than the one at line %d, so %s stays; "+
			"C11 allows that, since nothing orders the two", thread, variable, missed.Line, stored)
		return "an overtaken store", append(notes, missed)
	}
	found := AtomicValue(w.Program.Instr(l.At.Site), l.Atomic.Size, l.Found)
	notes = here("thread %d reads the old value %s of %s here, and misses the store at line %d; "+
		"C11 allows that, since nothing orders that store before this load", thread, found, variable, missed.Line)
	return "a stale read", append(notes, missed)
}

// AtomicValue spells a value of some bytes as the type of an atomic instruction has it. That may be nil.
func AtomicValue(instr *ir.Instr, size int, value uint64) string {
	typ := ir.I64
	switch {
	case instr == nil:
	case instr.Op == ir.OpStore:
		typ = instr.Operand(0).Type()
	case instr.Op == ir.OpCmpXchg:
		typ = instr.Operand(1).Type()
	default:
		typ = instr.Type()
	}
	switch typ {
	case ir.Double:
		return fmt.Sprint(math.Float64frombits(value))
	case ir.Float:
		return fmt.Sprint(arith.Float32(value))
	case ir.Ptr:
		return fmt.Sprintf("%#x", value)
	}
	return fmt.Sprint(arith.Signed(value, 8*size))
}
