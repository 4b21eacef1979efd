package playground

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/litmus"
	"github.com/heddle-ir/heddle/core/sim"
)

// models has the values of [Execution.Model].
var models = map[string]sim.Model{"rc11": sim.RC11, "sc": sim.SC}

func beginExplore(b *build) task {
	b.response.Survey = newSurvey(sim.Result{})
	model, known := models[cmp.Or(b.request.Model, "rc11")]
	if !known {
		b.fail(unknownName("model", b.request.Model, models))
		return nil
	}
	module, options := b.program()
	if module == nil {
		return nil
	}
	exploration := simulation{sim.Explore(module, model, options)}
	if b.litmus != nil {
		return litmusExploration{simulation: exploration, test: b.litmus}
	}
	return exploration
}

// A litmusExploration adds herd7's report.
type litmusExploration struct {
	simulation
	test *litmus.Test
}

func (l litmusExploration) respond(r *Response) {
	l.simulation.respond(r)
	// A test's main prints its final state, and says by its exit code whether the test's filter rejects that.
	r.Outcomes = slices.DeleteFunc(r.Outcomes, func(o Outcome) bool { return o.ExitCode == litmus.Filtered })
	seen := litmus.Observations{States: map[string]int{}, Complete: r.Complete}
	seen.Racy = slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Kind == "data-race" })
	for _, outcome := range r.Outcomes {
		seen.States[string(outcome.Stdout)] = outcome.Count
	}
	r.Litmus = l.test.Report(seen)
}
