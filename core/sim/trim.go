package sim

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
)

// A trimming tries at most so many sites, and starts no execution after so many steps.
const mostTrims, trimSteps = 16, 50_000_000

// A trimming takes from an execution the liberties that its new findings do not need,
// so that they tell of the stale read that mattered and not of every other. It spares one
// site at a time, and keeps the execution if the findings are still there.
type trimming struct {
	wanted []Finding
	// best is the execution with the fewest liberties so far. It took them at sites.
	best  Result
	token choice.Token
	sites []uint32
	tried []uint32
	steps int64
}

// newTrimming returns nil if an execution has taken no liberty, or has only findings that are known.
func newTrimming(e *execution, result Result, known *finding.Set) *trimming {
	t := &trimming{wanted: slices.DeleteFunc(slices.Clone(result.Findings), known.Has)}
	t.keep(e, result)
	if len(t.wanted) == 0 || len(t.sites) == 0 {
		return nil
	}
	return t
}

func (t *trimming) keep(e *execution, result Result) {
	t.best = result
	t.token = e.token
	t.sites = e.machine.LibertySites()
}

// next returns the token of the execution to try next, if there is one.
func (t *trimming) next() (token choice.Token, ok bool) {
	i := slices.IndexFunc(t.sites, func(site uint32) bool { return !slices.Contains(t.tried, site) })
	if i < 0 || len(t.tried) == mostTrims || t.steps > trimSteps {
		return token, false
	}
	t.tried = append(t.tried, t.sites[i])
	token = t.token
	token.Spared = append(slices.Clone(token.Spared), t.sites[i])
	return token, true
}

// judge takes in the execution that next asked for.
func (t *trimming) judge(e *execution, result Result) {
	t.steps += result.Steps
	isLost := func(f Finding) bool { return !e.machine.Findings.Has(f) }
	if !slices.ContainsFunc(t.wanted, isLost) {
		t.keep(e, result)
	}
}
