package playground

import "github.com/heddle-ir/heddle/core/sim"

// A Survey is the part of a response that sums up several executions.
type Survey struct {
	// Complete says that every execution that was planned ran to its end.
	Complete   bool      `json:"complete"`
	Executions int       `json:"executions"`
	Outcomes   []Outcome `json:"outcomes"`
	// Stops has the executions that have no outcome, because a finding ended them.
	Stops []Stop `json:"stops,omitempty"`
}

// An Outcome is one way in which the program can end.
type Outcome struct {
	Stdout   Text `json:"stdout"`
	ExitCode int  `json:"exitCode"`
	// Count is the number of executions that ended so, and Replay a token for one of them.
	Count  int    `json:"count"`
	Replay string `json:"replay"`
	// Weak says that no interleaving of the threads ends so. Only a complete exploration sets it.
	Weak bool `json:"weak,omitempty"`
}

// A Stop sums up the executions that one kind of finding has ended.
type Stop struct {
	Kind string `json:"kind"`
	// Count is the number of executions that ended so, and Replay a token for one of them.
	Count  int    `json:"count"`
	Replay string `json:"replay"`
}

// beginCheck starts with an empty survey, so that the JSON has its fields even if the input is refused.
func beginCheck(b *build) task {
	b.response.Survey = newSurvey(sim.Result{})
	module, options := b.program()
	if module == nil {
		return nil
	}
	return simulation{sim.Check(module, options)}
}

func newSurvey(result sim.Result) *Survey {
	survey := &Survey{Complete: result.Complete, Executions: result.Executions}
	survey.Outcomes = convert(result.Outcomes, newOutcome)
	for _, stop := range result.Stops {
		survey.Stops = append(survey.Stops, Stop(stop))
	}
	return survey
}

func newOutcome(o sim.Outcome) Outcome {
	return Outcome{Stdout: Text(o.Stdout), ExitCode: o.ExitCode, Count: o.Count, Replay: o.Replay, Weak: o.Weak}
}
