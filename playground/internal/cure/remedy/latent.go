package remedy

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/outline"
	"github.com/heddle-ir/heddle/core/sim"
)

// latentMessage marks the findings of [LatentRaces].
const latentMessage = "a race that another input may show"

// IsLatent reports whether a problem was read from the text, and not seen in a run.
func (p *Problem) IsLatent() bool { return p.Message == latentMessage }

// LatentRaces returns a finding for each write with which any iteration of a shared loop would hit the same place.
// A run shows no race if its input takes at most one iteration there, as in if (a[i] < 0) count++, but the directive
// needs its clause all the same.
func LatentRaces(program outline.Program, directive *outline.Stmt) (findings []sim.Finding) {
	region := directive
	if !region.IsRegion() {
		region = directive.Enclosing((*outline.Stmt).IsRegion)
	}
	isShared := func(use *outline.Use) bool {
		return use.Variable.IsStatic || region != nil && !use.Variable.IsDeclaredIn(region)
	}
	loop := directive.Body()
	uses := those(loop.Body().AllUses(), isShared)
	for _, f := range program.Called(directive) {
		uses = append(uses, those(f.Body.AllUses(), func(use *outline.Use) bool { return use.Variable.IsStatic })...)
	}
	for _, use := range uses {
		if use.Writes && hasFixedPlace(use) && !isProtected(use) && !isForChosenIteration(use, loop) {
			at := sim.Location{Position: use.Range.Position(), Range: use.Range}
			locations := []sim.Location{at, at}
			findings = append(findings, sim.Finding{Kind: race, Message: latentMessage, Locations: locations})
		}
	}
	return findings
}

// MayHaveBeenMissed reports whether a latent race is one that a run of the author's own loop could not rule out: it
// is behind a test of something other than the thread, and under no lock of a caller's.
func (p *Problem) MayHaveBeenMissed() bool {
	if len(p.Sides) == 0 || p.Sides[0].Use == nil {
		return false
	}
	isForOne := func(s *outline.Stmt) bool { return s.Is("critical", "ordered") || isTest(s) && p.testsThread(s) }
	isLocked := func(s *outline.Stmt) bool {
		return lockHeldAt(s, "omp_set_lock") != nil || lockHeldAt(s, "pthread_mutex_lock") != nil
	}
	write := p.Sides[0]
	isRare := write.Use.IsConditional || p.around(write.Stmt, isTest) != nil
	return isRare && p.around(write.Stmt, isForOne) == nil && !slices.ContainsFunc(p.sites(write.Stmt), isLocked)
}

// hasFixedPlace reports whether a use is of the same bytes whenever it runs.
func hasFixedPlace(use *outline.Use) bool {
	return !use.IsIndirect && every(use.Subscripts, func(index outline.Subscript) bool { return index.IsConstant })
}

// isProtected reports whether a use is of a thread's own copy, or keeps the other threads out.
func isProtected(use *outline.Use) bool {
	protects := func(s *outline.Stmt) bool {
		if s.Pragma == nil {
			return false
		}
		isListed := s.Pragma.Listing(use.Variable, "reduction", "lastprivate", "linear") != nil
		return isListed || slices.Contains(s.Pragma.Private, use.Variable) || s.Is("atomic", "critical", "ordered")
	}
	return use.Variable.IsThreadLocal || use.Type.IsAtomic || use.Stmt.Enclosing(protects) != nil
}

// isForChosenIteration reports whether a plain store is under a test of the counter that looks at no data, as in
// if (i == n - 1) last = x. The run has then shown which iterations make it.
func isForChosenIteration(store *outline.Use, loop *outline.Stmt) bool {
	isCounter := func(use *outline.Use) bool { return use.Variable == loop.Counting.Counter }
	isKnown := func(use *outline.Use) bool {
		return isCounter(use) || use.IsWhole && !use.Variable.IsDeclaredIn(loop)
	}
	testsCounter := func(s *outline.Stmt) bool {
		return s.Kind == outline.If && len(s.Calls) == 0 && slices.ContainsFunc(s.Uses, isCounter) &&
			every(s.Uses, isKnown)
	}
	return !store.Reads && store.Stmt.Enclosing(testsCounter) != nil
}
