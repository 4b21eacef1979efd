package cure

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/sim"
	"github.com/heddle-ir/heddle/playground/internal/cure/remedy"
)

// An attempt is a version of the program.
type attempt struct {
	files []*diag.File
	steps []step
	// detours adds up how far down its list each step's remedy was. Attempts with the fewest are made first.
	detours int
	// target is the finding that the last step is meant to remove, of which the version before had so many.
	target      string
	targetCount int
	// provisos are sentences on what it leaves open, besides those of its steps.
	provisos []string
}

// A step is a remedy that has been applied.
type step struct {
	remedy.Remedy
	// place is where it applies in the user's own files.
	place diag.Position
	// isHosted says that it is to a kernel that a host program builds.
	isHosted bool
}

// includes reports whether an attempt has all the steps of another.
func (a *attempt) includes(other *attempt) bool {
	return !slices.ContainsFunc(other.steps, func(wanted step) bool {
		return !slices.ContainsFunc(a.steps, func(own step) bool {
			return own.place == wanted.place && own.Words == wanted.Words && own.Clause == wanted.Clause
		})
	})
}

// isSure reports whether an attempt is right without anything to compare it with. Barriers that are added one after
// another until nothing is found may only have silenced the check.
func (a *attempt) isSure() bool {
	placed := 0
	for _, own := range a.steps {
		if !own.IsSure {
			return false
		}
		if own.IsPlaced {
			placed++
		}
	}
	return placed <= 1
}

// onlyMoves reports whether an attempt changes nothing but what is copied to a device and back.
func (a *attempt) onlyMoves() bool {
	return !slices.ContainsFunc(a.steps, func(own step) bool { return !own.OnlyMoves })
}

func (a *attempt) editsKernel() bool {
	return slices.ContainsFunc(a.steps, func(own step) bool { return own.isHosted })
}

func (a *attempt) mayPermute() bool {
	return slices.ContainsFunc(a.steps, func(own step) bool { return own.MayPermute })
}

// hasHelped reports whether the last step has brought the program closer to a cure, given the findings after it.
func (a *attempt) hasHelped(findings []sim.Finding) bool {
	isStillThere := a.target != "" && countOf(a.target, findings) >= a.targetCount
	return !isStillThere && !slices.ContainsFunc(findings, a.hasLostValue)
}

// hasLostValue reports whether a finding shows that the last step has made a variable private whose value is needed.
func (a *attempt) hasLostValue(f sim.Finding) bool {
	name, isPrivate := strings.CutPrefix(a.steps[len(a.steps)-1].Clause, "private(")
	return isPrivate && f.Kind == "uninitialized" && strings.HasPrefix(f.Message, "'"+strings.TrimSuffix(name, ")")+"'")
}

// gistOf returns what stays the same of a finding when lines move: its kind, and the text at its places.
func gistOf(f sim.Finding) string {
	var places []string
	for _, at := range f.Locations {
		if at.Range.IsValid() {
			places = append(places, at.Range.Text()+" in "+strings.TrimSpace(at.Range.File.Line(at.Line)))
		}
	}
	slices.Sort(places)
	return f.Kind + strings.Join(places, "\n")
}

func countOf(gist string, findings []sim.Finding) (count int) {
	for _, f := range findings {
		if gistOf(f) == gist {
			count++
		}
	}
	return count
}
