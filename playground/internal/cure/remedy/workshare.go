package remedy

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/outline"
	"github.com/heddle-ir/heddle/playground/internal/cure/edit"
)

// shareLoop is for a region in which every thread runs all of a loop over an array, since the directive lacks "for".
func shareLoop(p *Problem) []Remedy {
	region := p.Sides[0].Stmt.Enclosing((*outline.Stmt).IsRegion)
	if region == nil || region.Pragma.Name != "parallel" || !edit.IsWrittenOut(region.Pragma) {
		return nil
	}
	for _, loop := range region.Body().Statements() {
		if loop.Counting == nil || Steering(loop) != nil || !p.isWithin(loop) || !isSameForAllThreads(loop, region) {
			continue
		}
		if loop.Parent != region {
			change := edit.Above(loop, "#pragma omp for")
			words := "put '#pragma omp for' before the loop"
			return []Remedy{{Words: words, At: loop.Range, Changes: []edit.Change{change}}}
		}
		name := region.Pragma.Line
		name.End = name.Start + int32(strings.Index(name.Text(), "parallel")+len("parallel"))
		words := "change 'parallel' to 'parallel for'"
		return []Remedy{{Words: words, At: name, Changes: []edit.Change{edit.After(name, " for")}}}
	}
	return nil
}

// isSameForAllThreads reports whether each thread does the same work in a loop, which depends on the counter.
func isSameForAllThreads(loop, region *outline.Stmt) bool {
	counter := loop.Counting.Counter
	isThreads := func(use *outline.Use) bool {
		v := use.Variable
		return isThreadsOwn(v, region) && !v.IsDeclaredIn(loop) && !isCounterOfOwnLoop(use) && !isUpdate(use)
	}
	asksThread := func(call *outline.Call) bool { return call.Name == "omp_get_thread_num" }
	isInside := func(s *outline.Stmt) bool { return s.SharesLoop() || s.Is("barrier", "single", "task") }
	return len(loop.Body().UsesOf(counter)) > 0 && loop.Find(isInside) == nil &&
		!slices.ContainsFunc(loop.AllUses(), isThreads) && !slices.ContainsFunc(loop.AllCalls(), asksThread)
}

// runOnce is for a statement with which all the threads of a team store the same value.
func runOnce(p *Problem) []Remedy {
	for _, side := range p.Sides {
		s := side.Stmt
		region := s.Enclosing((*outline.Stmt).IsRegion)
		if side.Use == nil || region == nil || s.Kind != outline.Expression || !p.isRunByAll(s.Parent) {
			continue
		}
		isSameForAll := func(use *outline.Use) bool {
			v := use.Variable
			return !isThreadsOwn(v, region) && (use == side.Use || !slices.ContainsFunc(region.UsesOf(v), mayChange))
		}
		asksTeam := func(call *outline.Call) bool { return call.Name == "omp_get_num_threads" }
		if side.Use.Writes && !side.Use.Reads && every(s.Uses, isSameForAll) && every(s.Calls, asksTeam) {
			return []Remedy{{
				Words: "put '#pragma omp single' before the assignment", At: s.Range,
				Changes: edit.Govern(s, s, "#pragma omp single"), IsSure: true,
			}}
		}
	}
	return nil
}
