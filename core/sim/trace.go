package sim

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/machine"
	"github.com/heddle-ir/heddle/core/sim/internal/trace"
)

type (
	// A Trace is a bounded list of what the threads did, and when.
	Trace = trace.Trace
	// A TraceEvent is one entry of a Trace.
	TraceEvent = trace.Event
)

// These bound the events of each kind.
const usualTrace, longestTrace = 5000, 100_000

// A tracing is the work of an execution with a trace. The race detector does not
// keep the time of each access, so it then runs the program again, as far as
// the last race, to find the earlier access of each.
type tracing struct {
	*execution
	// again is the second run, or nil before that. It watches the races, and fills in when each began.
	again *machine.Machine
	races []machine.Race
}

func (t *tracing) step(budget int64) bool {
	if t.again != nil {
		return t.again.Run(budget)
	}
	done := t.execution.step(budget)
	if !done || len(t.machine.Races) == 0 {
		return done
	}
	t.races = slices.Clone(t.machine.Races)
	config := t.setup.config(t.token)
	config.Watch = t.races
	config.MaxSteps = 1
	for _, race := range t.races {
		later := t.machine.Findings.List[race.Finding].Locations[0]
		config.MaxSteps = max(config.MaxSteps, later.Step)
	}
	t.again = t.setup.launch(t.token, config).machine
	return false
}

func (t *tracing) result() Result {
	result := t.execution.result()
	result.Trace = t.machine.Trace()
	for _, race := range t.races {
		f := &result.Findings[race.Finding]
		f.Locations = slices.Clone(f.Locations)
		earlier := &f.Locations[1]
		earlier.Step = race.Step
		result.Trace.AddRace(race.Finding, *earlier, race.Elapsed)
	}
	return result
}
