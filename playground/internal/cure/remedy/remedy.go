// Package remedy proposes edits that may cure a finding. None is trusted: package trial runs each.
//
// But a trial sees only one input, and a wrong edit can pass by luck. So a family proposes an edit only where the way
// in which the whole construct uses the variable gives reason to expect the serial meaning for any input.
//
// [families] lists the families, and the file of each is named for its edit. They share these:
//
//	problem.go     a finding's places in the outline; query.go has small questions about those
//	flow.go        where a variable's value matters
//	rivals.go      which accesses meet at the memory of a race, and commute.go whether their order matters
//	span.go        which statements a lock must cover
//	uniform.go     which statements all the threads of a team run together
//	latent.go      which races another input may show
//	allocation.go  how many elements a pointer leads to
//	cause.go       what to say when nothing helps
package remedy

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/outline"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/edition"
	"github.com/heddle-ir/heddle/playground/internal/cure/edit"
)

// A Remedy is one step of a cure.
type Remedy struct {
	// Words say what to do, and "at line N" can follow them. At is on that line.
	// If all is said by a Clause that is added there, there are no words.
	Words, Clause string
	At            diag.Range
	Changes       []edit.Change
	// IsSure says that the edit cannot make the program compute something else than its author plainly meant. Only
	// such an edit is offered where the outputs have nothing to be compared with.
	IsSure bool
	// Proviso, if not "", is a sentence on what the edit leaves open, which no trial can settle.
	Proviso string

	// OnlyMoves says that it changes only what is copied to a device and back.
	OnlyMoves bool
	// MayPermute says that it leaves to chance which result goes to which place.
	MayPermute bool
	// IsPlaced says that the edit is one of several places for a barrier.
	IsPlaced bool

	// Rank is low for a remedy that should be tried before those for other findings.
	Rank int
	// IsLastResort says that it is only worth offering if nothing else is.
	IsLastResort bool
	// Prepares says that the finding may remain, for a later step to remove.
	Prepares bool
}

// addPlace is called for each place that a remedy edits. It is said to be at the first, in the words for one place or
// in those for several.
func (r *Remedy) addPlace(at diag.Range, forOne, forSeveral string) {
	if r.At.IsValid() {
		r.Words = forSeveral + ", starting"
		return
	}
	r.At = at
	r.Words = forOne
}

// A family is a kind of edit.
type family struct {
	// kinds are those of the findings that it may cure.
	kinds        []string
	propose      func(*Problem) []Remedy
	isLastResort bool
	prepares     bool
}

// The kinds of finding that have cures.
const (
	race     = "data-race"
	unset    = "uninitialized"
	dangling = "use-after-free"
	deadlock = "deadlock"
	misuse   = "api-misuse"
	asserts  = "assertion"
	bounds   = "out-of-bounds"
	mapping  = "mapping"
)

// families returns them in the order in which they are tried: first those that cure a cause of other findings,
// and then the cheaper at run time before the dearer.
func families() []family {
	return []family{
		{kinds: []string{race}, propose: shareLoop, prepares: true},
		{kinds: []string{race, dangling, mapping}, propose: awaitKernel},
		{kinds: []string{mapping}, propose: mapPointee},
		{kinds: []string{mapping}, propose: widenSection},
		{kinds: []string{mapping}, propose: copyMore},
		{kinds: []string{mapping}, propose: addUpdate},
		{kinds: []string{race}, propose: makePrivate},
		{kinds: []string{race, unset}, propose: reduce},
		{kinds: []string{race, unset}, propose: keepLast},
		{kinds: []string{race, unset}, propose: copyIn},
		{kinds: []string{race}, propose: declareInside},
		{kinds: []string{race}, propose: makeLocal},
		{kinds: []string{race}, propose: allocateInside},
		{kinds: []string{race}, propose: makeLinear},
		{kinds: []string{race}, propose: reducePosition},
		{kinds: []string{race}, propose: scan},
		{kinds: []string{race}, propose: readFromCopy},
		{kinds: []string{race}, propose: limitLanes},
		{kinds: []string{race}, propose: keepOwnTokens},
		{kinds: []string{race}, propose: drawBeforehand},
		{kinds: []string{unset}, propose: shareWithTask, prepares: true},
		{kinds: []string{race, dangling}, propose: captureInTask},
		{kinds: []string{race, unset}, propose: dropNowait},
		{kinds: []string{race, unset}, propose: addBarrier},
		{kinds: []string{race, unset, dangling}, propose: awaitTasks},
		{kinds: []string{race}, propose: runOnce},
		{kinds: []string{race, dangling}, propose: giveOwnArgument},
		{kinds: []string{race}, propose: lockAwaited},
		{kinds: []string{race}, propose: declareAtomicFlag},
		{kinds: []string{race, unset, asserts}, propose: strengthenOrders},
		{kinds: []string{race, unset, dangling, misuse}, propose: joinFirst},
		{kinds: []string{race, unset, asserts, bounds, deadlock}, propose: waitInLoop},
		{kinds: []string{race, unset, asserts, deadlock}, propose: rememberSignals},
		{kinds: []string{deadlock}, propose: wakeAll},
		{kinds: []string{deadlock}, propose: addSignal},
		{kinds: []string{deadlock, misuse}, propose: unlockBeforeReturn},
		{kinds: []string{deadlock}, propose: orderLocks},
		{kinds: []string{race}, propose: addDepend},
		{kinds: []string{race}, propose: makeAtomic},
		{kinds: []string{race}, propose: takeTickets},
		{kinds: []string{race}, propose: makeCritical},
		{kinds: []string{race}, propose: addMutex},
		{kinds: []string{race}, propose: declareAtomicCounter},
		{kinds: []string{race}, propose: makeOrdered, isLastResort: true},
	}
}

// Remedies returns what may cure the problem, the likeliest first.
func (p *Problem) Remedies() (remedies []Remedy) {
	if len(p.Sides) == 0 || p.Kind == race && len(p.Sides) < 2 || p.Kind == mapping && p.Map == nil {
		return nil
	}
	cutsMacro := func(change edit.Change) bool { return edit.CutsMacro(p.Program, change) }
	table := families()
	if !edition.Starter && p.Program[0].IsOpenCL {
		table = kernelFamilies()
	}
	// A race on an element may only follow from one on its index.
	handicap := 0
	if slices.ContainsFunc(p.Sides, func(side Side) bool { return side.Use != nil && !side.Use.IsWhole }) {
		handicap = len(table)
	}
	for rank, f := range table {
		if !slices.Contains(f.kinds, p.Kind) {
			continue
		}
		for _, r := range f.propose(p) {
			r.Rank = rank + handicap
			r.IsLastResort = f.isLastResort
			r.Prepares = f.prepares
			isInMacro := slices.ContainsFunc(r.Changes, cutsMacro) || r.Clause != "" && len(r.Changes) == 0
			p.IsInMacro = p.IsInMacro || isInMacro
			if len(r.Changes) > 0 && !isInMacro {
				remedies = append(remedies, r)
			}
		}
	}
	return remedies
}

// withClause returns the remedy that says anew how a directive shares a variable, as [edit.Share] does.
func withClause(directive *outline.Stmt, v *outline.Variable, opening, item string) Remedy {
	r := Remedy{Clause: opening + item + ")", At: directive.Range, IsSure: true}
	if former := directive.Pragma.Listing(v, "shared", "private", "firstprivate", "lastprivate"); former != nil {
		r.Words = "change " + former.Name + "(" + v.Name + ") to " + r.Clause
	}
	if edit.IsWrittenOut(directive.Pragma) {
		r.Changes = edit.Share(directive.Pragma, v, opening, item)
	}
	return r
}
