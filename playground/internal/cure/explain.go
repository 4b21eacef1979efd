package cure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/sim"
	"github.com/heddle-ir/heddle/playground/internal/cure/remedy"
)

// A stuck is a problem of an attempt.
type stuck struct {
	*remedy.Problem
	attempt *attempt
}

// setbacks are what may tell why there is no cure.
type setbacks struct {
	// incurable is the first problem for which nothing was proposed, and tackled the latest for which something was.
	incurable, tackled *stuck
	// rejected is the first attempt that had no findings and failed its trial.
	rejected  *attempt
	objection string
}

func (b *setbacks) noteObjection(a *attempt, objection string) {
	if b.rejected == nil {
		b.rejected = a
		b.objection = objection
	}
}

// noteProblems takes in those of an attempt, and the one that is tackled next, or nil.
func (b *setbacks) noteProblems(a *attempt, problems []*remedy.Problem, chosen *remedy.Problem) {
	if chosen != nil {
		b.tackled = &stuck{Problem: chosen, attempt: a}
		return
	}
	if b.incurable == nil {
		isInLoop := func(p *remedy.Problem) bool { return p.Loop() != nil }
		b.incurable = &stuck{Problem: problems[max(slices.IndexFunc(problems, isInLoop), 0)], attempt: a}
	}
}

// explain says why there is no cure, in the program's own terms if it can.
func (s *search) explain() string {
	if s.isCutShort {
		return "the search reached its limit of steps"
	}
	if s.hasUnknownKernels {
		return "the program puts the text of its kernels together, and Heddle edits only what stands in a " +
			".cl file, in string literals or in a macro's argument"
	}
	b := s.setbacks
	problem := cmp.Or(b.incurable, b.tackled)
	var reasons []string
	if b.rejected != nil {
		problem = b.incurable // What that attempt has tackled does not stand in the way.
		const format = "one edit that was tried (%s) leaves no finding, but the program then %s"
		reasons = append(reasons, fmt.Sprintf(format, s.describe(b.rejected), b.objection))
		if call := remedy.SharedGenerator(s.lab.Outline(b.rejected.files)); call != nil {
			reasons = append(reasons, sharedSequence(call.Name))
		}
	}
	if problem == nil {
		return cmp.Or(strings.Join(reasons, "; "), "no edit that was tried compiles and runs")
	}
	if cause := s.causeOf(problem); cause != "" {
		reasons = slices.Insert(reasons, 0, cause)
	}
	if len(reasons) == 0 {
		return s.lastReason(problem)
	}
	return strings.Join(reasons, "; ")
}

func sharedSequence(generator string) string {
	return "the threads share one sequence of random numbers from " + generator + "(), so the schedule decides " +
		"which gets which, and a sequence for each would not be the serial program's"
}

// nameOf returns words such as "the data-race finding on 'x' at line 5".
func (s *search) nameOf(problem *stuck) string {
	name := "the " + problem.Kind + " finding"
	if variables := problem.Variables(); len(variables) > 0 {
		name += " on '" + variables[0].Name + "'"
	}
	if len(problem.Locations) > 0 {
		name += " at " + s.lineIn(problem, problem.Locations[0].Position)
	}
	return name
}

// lineIn is line for a place in the attempt that has a problem.
func (s *search) lineIn(problem *stuck, at diag.Position) string {
	return s.line(s.placeOf(problem.attempt, at))
}

// causeOf says what in the program stands in the way, or returns "".
func (s *search) causeOf(problem *stuck) string {
	if problem.IsInMacro {
		return "an edit for " + s.nameOf(problem) + " would have to be made within a macro"
	}
	if problem.IsLatent() {
		store := problem.Locations[0]
		const format = "with another input, several iterations may write to '%s' at %s, and no edit that Heddle " +
			"knows makes that safe"
		return fmt.Sprintf(format, store.Range.Text(), s.lineIn(problem, store.Position))
	}
	if generator := problem.Generator(); generator != "" {
		return sharedSequence(generator)
	}
	if function := problem.StatefulCall(); function != "" {
		return "the library keeps one state for all calls of " + function + "(), so the threads disturb each other's"
	}
	if store := problem.Narrowing(); store != nil {
		const format = "'%s' cannot hold every '%s' that it is compared with and set to at %s, so their order may " +
			"matter; give it that type"
		return fmt.Sprintf(format, store.Range.Text(), store.Narrows, s.lineIn(problem, store.Range.Position()))
	}
	if loop := problem.Loop(); loop != nil {
		if sentence := s.lab.Dependence(problem.Program, loop, problem.Variables()); sentence != "" {
			return "in the loop at " + s.lineIn(problem, loop.Body().Range.Position()) + ", " + sentence
		}
	}
	if v := problem.Overwritten(); v != nil {
		return "threads each store a value of their own in '" + v.Name + "', and nothing says which is meant to stay"
	}
	if problem.Kind == "data-race" && !problem.Program[0].IsOpenCL {
		return s.swayOf(problem)
	}
	return ""
}

// sways has the words for why a lock is no cure, given the memory and a line that accesses it.
var sways = map[remedy.Sway]string{
	remedy.Shows: "what '%s' holds at %s depends on which thread comes first, and a lock would leave that to chance",
	remedy.Compounds: "the changes of '%s', as at %s, give another result in another order, " +
		"and a lock would leave the order to chance",
}

// swayOf says how the order of a race's accesses would show under a lock, or returns "" if it would not.
func (s *search) swayOf(problem *stuck) string {
	if function := problem.RacingCall(); function != "" {
		const format = "the calls of %s() at %s meet at the same memory, and a lock would leave their order to chance"
		return fmt.Sprintf(format, function, s.lineIn(problem, problem.Locations[0].Position))
	}
	order := problem.Order()
	if order.Use == nil {
		return ""
	}
	at := order.Use.Range
	return fmt.Sprintf(sways[order.Sway], at.Text(), s.lineIn(problem, at.Position()))
}

// lastReasons has, for a kind of finding or a fault of a map, what is left to say when no cause has been found.
// Each takes the name of the finding.
var lastReasons = map[string]string{
	"data-race": "%s is between accesses that no clause keeps apart, and that no barrier, wait or lock " +
		"which was tried puts in order",
	"deadlock": "%s stays with any other order of two locks, and with any signal or unlock that seems to be missing; " +
		"only the author knows what the threads are meant to wait for",
	"barrier-mismatch": "%s means that the threads take different paths, and only the author knows which are meant " +
		"to wait for each other",
	"host-pointer":    "%s needs a map of what the pointer leads to, and the source does not show how long that is",
	"outside-section": "%s needs a larger section, and the source does not show one that holds for any input",
	"device-pointer":  "%s needs a copy to the other side, and the source does not show how much, or where to",
}

// lastReason says why a problem has no cure, as far as its kind shows that.
func (s *search) lastReason(problem *stuck) string {
	format := lastReasons[problem.Kind]
	if problem.Map != nil {
		const untouched = "%s stays with any wider map type, and with a 'target update' at either of its ends"
		format = cmp.Or(lastReasons[string(problem.Map.Fault)], untouched)
	}
	isAlike := func(f sim.Finding) bool { return f.Kind == problem.Kind }
	switch {
	case problem.Program[0].IsOpenCL:
		format = "no barrier that a whole group reaches, and no atomic function, removes %s"
	case format != "":
	case slices.ContainsFunc(s.judge.SerialFindings(), isAlike):
		format = "%s does not come from threads: the serial program has it too, " +
			"and only the author knows what was meant"
	default:
		format = "no clause, wait or lock that was tried removes %s, and only the author knows what was meant"
	}
	return fmt.Sprintf(format, s.nameOf(problem))
}
