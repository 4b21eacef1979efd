package report

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// Race describes two accesses to an address that nothing orders.
func (w Writer) Race(address uint64, earlier race.Access, now Moment) finding.Finding {
	s := w.subject(now, address)
	c := conflict{Writer: w, subject: s, now: now, earlier: earlier, instrs: [2]*ir.Instr{w.Program.Instr(now.Site), w.Program.Instr(earlier.Site)}}
	f := advised(finding.DataRace, "data race on "+s.String(), c.cure(), w.accessed(now), w.accessed(Moment{Access: earlier}))
	return finding.About(s.whole, f)
}

// LaneRace describes accesses by two iterations of a simd loop, some distance
// apart, that change places when the iterations run side by side.
func (w Writer) LaneRace(address uint64, earlier race.Access, now Moment, distance uint64) finding.Finding {
	advice := fmt.Sprintf("add safelen(%d) to the directive", distance)
	if distance == 1 {
		advice = "the loop cannot be simd as it is written"
	}
	return advised(finding.DataRace,
		fmt.Sprintf("data race on %s between simd lanes, %s apart", w.subject(now, address), plural(distance, "iteration")), advice,
		w.Place(now, fmt.Sprintf("%s by the later lane of thread %d", verbs[now.Kind], now.Thread)),
		w.Place(Moment{Access: earlier}, fmt.Sprintf("%s by the earlier lane of thread %d", verbs[earlier.Kind], earlier.Thread)))
}

// A conflict is what is known of a race.
type conflict struct {
	Writer
	subject subject
	now     Moment
	earlier race.Access
	// instrs are the present and the earlier instruction, and tree is for the first one's function.
	instrs [2]*ir.Instr
	tree   *cfg.DomTree
}

// cures are tried in order. Each returns "" if it does not apply.
var cures = []func(*conflict) string{
	(*conflict).halfAtomic, (*conflict).halfLocked, (*conflict).outsideOpenMP, (*conflict).missingBarrier,
	(*conflict).scratchVariable, (*conflict).accumulator, (*conflict).betweenTasks, (*conflict).betweenIterations,
}

// cure guesses from the shape of the code what the programmer left out.
func (c *conflict) cure() string {
	if c.instrs[0] == nil || c.instrs[1] == nil {
		return ""
	}
	c.tree = c.dominators(c.instrs[0].Func())
	for _, cure := range cures {
		if advice := cure(c); advice != "" {
			return advice
		}
	}
	return "put a barrier between the two accesses, or put both in critical sections"
}

func (c *conflict) inOneFunction() bool { return c.instrs[0].Func() == c.instrs[1].Func() }

// write returns one of the two that writes.
func (c *conflict) write() *ir.Instr {
	if c.now.Kind&race.Write != 0 {
		return c.instrs[0]
	}
	return c.instrs[1]
}

func (c *conflict) halfAtomic() string {
	plain := c.now.Access
	if plain.Kind&race.Atomic != 0 {
		plain = c.earlier
	} else if c.earlier.Kind&race.Atomic == 0 {
		return ""
	}
	return fmt.Sprintf("make the %s at %s atomic too, or order it after the other with a barrier", verbs[plain.Kind], c.line(plain.Site, c.now.Site))
}

func (c *conflict) halfLocked() string {
	if held := c.now.innermost(guest.Held); held != nil {
		return fmt.Sprintf("thread %d holds %s, which does not keep the other out: both must take the same lock", c.now.Thread, held.Label)
	}
	return ""
}

func (c *conflict) outsideOpenMP() string {
	if c.now.innermost(guest.Region) == nil && c.now.innermost(guest.Task) == nil {
		return "guard both accesses with one mutex, or make the variable atomic"
	}
	return ""
}

func (c *conflict) missingBarrier() string {
	if !c.inOneFunction() {
		return ""
	}
	first, second := c.instrs[0], c.instrs[1]
	if source.Locate(first).Line > source.Locate(second).Line {
		first, second = second, first
	}
	switch loop := source.Worksharing(c.tree, first); {
	case loop == source.Worksharing(c.tree, second):
		return ""
	case loop != nil:
		return fmt.Sprintf("the threads do not wait at the end of the loop at line %d: remove its nowait, or add '#pragma omp barrier'", source.Locate(loop).Line)
	}
	return fmt.Sprintf("add '#pragma omp barrier' between lines %d and %d", source.Locate(first).Line, source.Locate(second).Line)
}

// scratchVariable is for a scalar that each thread sets before it uses it.
func (c *conflict) scratchVariable() string {
	if !c.subject.isScalar() || !c.inOneFunction() || c.write().Op != ir.OpStore {
		return ""
	}
	use, name := c.useOf(c.write()), c.subject.name()
	if !use.isRead && c.now.Site == c.earlier.Site && c.now.innermost(guest.Chunk) != nil {
		return fmt.Sprintf("add lastprivate(%s) to keep the value of the last iteration", name)
	}
	if !use.isRead || !use.isSetFirst {
		return ""
	} else if _, global := c.write().Address().(ir.Global); global && !source.IsOutlined(c.write().Func()) {
		return fmt.Sprintf("make %s a local variable, or threadprivate", name)
	}
	return fmt.Sprintf("make %s private: add private(%s), or declare it inside the region", name, name)
}

// A variableUse is what a function does with the variable that one of its stores is to.
type variableUse struct {
	store *ir.Instr
	// isSetFirst says that each read comes after a store that does not accumulate.
	isRead, isSetFirst bool
}

// useOf remembers its answers, since each takes a look at the whole function.
func (c *conflict) useOf(store *ir.Instr) variableUse {
	f := store.Func()
	for _, use := range c.uses[f] {
		if source.HaveSameAddress(use.store, store) {
			return use
		}
	}
	loads, stores := source.Accesses(store)
	settings := slices.DeleteFunc(stores, func(other *ir.Instr) bool { return source.Reduction(other) != "" })
	use := variableUse{store: store, isRead: len(loads) > 0, isSetFirst: source.Precede(c.tree, settings, loads)}
	c.uses[f] = append(c.uses[f], use)
	return use
}

// accumulator is for x += y and the like.
func (c *conflict) accumulator() string {
	operator := source.Reduction(c.write())
	if operator == "" {
		return ""
	}
	isExtreme := operator == "max" || operator == "min"
	isOneUpdate := source.IsInUpdate(c.write(), c.instrs[0]) && source.IsInUpdate(c.write(), c.instrs[1])
	isOneLine := source.Locate(c.instrs[0]).Line == source.Locate(c.instrs[1]).Line
	if !isExtreme && !isOneUpdate && !isOneLine {
		return ""
	}
	guard := "put '#pragma omp atomic' before the update"
	if isExtreme {
		guard = "put the test and the update in a critical section"
	}
	if c.subject.isScalar() && source.IsOutlined(c.write().Func()) && c.now.innermost(guest.Task) == nil {
		return fmt.Sprintf("add reduction(%s:%s), or %s", operator, c.subject.name(), guard)
	}
	return guard
}

func (c *conflict) betweenTasks() string {
	if c.now.innermost(guest.Task) == nil && !source.IsTask(c.instrs[1].Func()) {
		return ""
	}
	return fmt.Sprintf("order the tasks with depend(inout: %s), or wait for them with '#pragma omp taskwait'", c.subject.name())
}

func (c *conflict) betweenIterations() string {
	if chunk := c.now.innermost(guest.Chunk); chunk == nil || chunk.Label == "section" {
		return ""
	}
	return "one iteration depends on another, so the loop cannot be parallel as it is written: write to a copy, or use ordered"
}
