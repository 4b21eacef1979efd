package sim

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/explore"
	"github.com/heddle-ir/heddle/core/sim/internal/machine"
)

type (
	// A Model is a memory model.
	Model = explore.Model
	// A Graph is the events of an explored execution, and the relations between them.
	Graph = explore.Drawing
	// A GraphNode is one event of a Graph.
	GraphNode = explore.Node
	// A GraphEdge relates two events of a Graph.
	GraphEdge = explore.Edge
)

// The models. Each is also the strategy in the tokens of its executions.
const (
	RC11 = explore.RC11
	SC   = explore.SC
)

const (
	// startCost is how many steps it is worth to start an execution.
	startCost = 10_000
	// The table of outcomes has at most so many rows, and so many bytes of output.
	mostOutcomes, mostOutput = 100_000, 16 << 20
)

// Explore returns a job that tries every execution that a model allows, until
// all of them together have taken [Options.MaxSteps].
func Explore(module *ir.Module, model Model, options Options) *Job {
	return start(module, options, func(s *setup) work {
		e := &exploration{
			setup:     s,
			survey:    newSurvey(),
			model:     model,
			liberties: s.relevantLiberties() & explore.Liberties,
			budget:    int64(cmp.Or(s.token.MaxSteps, surveySteps)),
		}
		e.begin()
		return e
	})
}

// An exploration is the work of Explore: one execution for each path of its trail.
type exploration struct {
	*setup
	survey
	model Model
	// liberties are those that the program gives occasion for.
	liberties choice.Liberty
	// budget is in steps. The search's own work is charged to it too, so that it bounds the time.
	budget int64
	trail  explore.Trail
	// current is nil when the exploration is over.
	current *execution
	// outputBytes is the size of the outcomes so far.
	outputBytes int
}

// begin starts the execution that the trail leads to.
func (e *exploration) begin() {
	token := e.token
	token.Plan = choice.Plan{Strategy: choice.Strategy(e.model), Seed: token.Seed, Liberties: e.liberties}
	config := e.config(token)
	config.MaxSteps = max(e.budget-e.merged.Steps, 1)
	walk := explore.NewWalk(token.Plan, &e.trail, &e.liveness, &config)
	e.current = &execution{setup: e.setup, token: token, machine: machine.New(e.program, config), walk: walk}
}

func (e *exploration) step(budget int64) bool {
	end := e.merged.Steps + min(budget, e.budget)
	for e.current != nil {
		if e.merged.Steps >= end {
			return false
		}
		hasEnded := e.current.step(budget)
		if !hasEnded {
			return false
		}
		e.finish()
		e.advance()
	}
	return true
}

// advance begins the next execution, unless there is none or a limit has been reached.
func (e *exploration) advance() {
	e.current = nil
	hasNext := e.trail.Advance()
	switch {
	case e.merged.Status == StatusError || !hasNext:
		if e.merged.Executions == 0 && e.merged.Complete {
			e.giveUp("in every execution a thread spins for ever")
		}
	case e.merged.Steps >= e.budget:
		const format = "the budget of %d steps (--max-steps) ran out after %d executions"
		e.giveUp(fmt.Sprintf(format, e.budget, e.merged.Executions))
		e.merged.Limit = string(machine.StepLimit)
	case len(e.merged.Outcomes) >= mostOutcomes || e.outputBytes > mostOutput:
		e.giveUp(fmt.Sprintf("the table of outcomes is full, with %d rows", len(e.merged.Outcomes)))
	default:
		e.begin()
	}
}

// finish takes in the execution that has just ended.
func (e *exploration) finish() {
	e.current.token.Departures = e.trail.Departures()
	walk := e.current.walk
	result := e.current.result()
	if result.Status == machine.Abandoned {
		// Another execution has its outcome, but what it has found so far is real.
		e.addFindings(result)
	} else {
		e.tabulate(result, walk)
	}
	e.merged.Steps += startCost + result.Steps + walk.Work()
	if walk.Cut != "" {
		e.giveUp(walk.Cut)
	}
}

// tabulate counts an execution. Its outcome is weak until some interleaving has it, whose token it then takes.
func (e *exploration) tabulate(result Result, walk *explore.Walk) {
	outcome := e.add(result)
	if outcome == nil {
		return
	}
	if outcome.Count == 1 {
		outcome.Weak = true
		e.outputBytes += len(outcome.Stdout)
	}
	if outcome.Weak && walk.IsInterleaving() {
		outcome.Weak = false
		outcome.Replay = result.Replay
	}
}

// giveUp says why some executions are left out. The search may still go on with the others.
func (e *exploration) giveUp(reason string) {
	e.merged.Complete = false
	e.say(diag.Warningf(diag.Range{}, "the exploration is not complete, so there may be other outcomes: %s", reason))
}

func (e *exploration) progress() Progress {
	return Progress{Steps: e.stepsWith(e.current), Executions: e.merged.Executions}
}

func (e *exploration) result() Result {
	if e.current != nil {
		e.current.token.Departures = e.trail.Departures()
	}
	result := e.summary(e.current)
	switch {
	case result.Status == StatusError:
	case !result.Complete:
		result.Status = StatusLimit
	case len(result.Outcomes) > 0:
		result.Status = StatusExited
	}
	if !result.Complete {
		// An interleaving that was not tried might end in any of these ways.
		for i := range result.Outcomes {
			result.Outcomes[i].Weak = false
		}
	}
	slices.SortFunc(result.Outcomes, func(a, b Outcome) int {
		return cmp.Or(cmp.Compare(a.Stdout, b.Stdout), cmp.Compare(a.ExitCode, b.ExitCode))
	})
	return result
}
