package cure

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/outline"
	"github.com/heddle-ir/heddle/core/sim"
	"github.com/heddle-ir/heddle/playground/internal/cure/remedy"
)

// latentRaces returns those that an attempt without findings has yet to cure, though this input does not show them.
//
// A loop that is to be made parallel must have none. In a loop that the author has shared out, a write that has no
// remedy may be one that only one iteration ever makes. It does not stand in the way of a cure, which names it.
func (s *search) latentRaces(a *attempt, program outline.Program) (findings []sim.Finding) {
	if s.Loop.Line != 0 {
		if directive := s.addedDirective(a, program); directive != nil {
			return remedy.LatentRaces(program, directive)
		}
		return nil
	}
	var all []sim.Finding
	for directive := range program.All() {
		if directive.SharesLoop() && directive.Pragma.Name != "simd" && s.hasEdited(a, program, directive) {
			all = append(all, remedy.LatentRaces(program, directive)...)
		}
	}
	isUsual := func(r remedy.Remedy) bool { return !r.IsLastResort }
	for _, p := range remedy.Problems(program, all) {
		switch {
		case !p.MayHaveBeenMissed():
		case slices.ContainsFunc(p.Remedies(), isUsual):
			findings = append(findings, p.Finding)
		default:
			const format = "With any other input too, at most one iteration may write to '%s' at %s."
			store := p.Locations[0]
			line := s.line(s.placeOf(a, store.Position))
			a.provisos = append(a.provisos, fmt.Sprintf(format, store.Range.Text(), line))
		}
	}
	return findings
}

// hasEdited reports whether an attempt has a step in a construct, or in a function that is called there.
func (s *search) hasEdited(a *attempt, program outline.Program, construct *outline.Stmt) bool {
	parts := []*outline.Stmt{construct}
	for _, f := range program.Called(construct) {
		parts = append(parts, f.Body)
	}
	return slices.ContainsFunc(parts, func(part *outline.Stmt) bool {
		end := part.Range
		end.Start = end.End - 1
		first, last := s.placeOf(a, part.Range.Position()), s.placeOf(a, end.Position())
		return slices.ContainsFunc(a.steps, func(own step) bool {
			return own.place.File == first.File && first.Line <= own.place.Line && own.place.Line <= last.Line
		})
	})
}
