package sim

import (
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/machine"
	"github.com/heddle-ir/heddle/core/sim/internal/pthread"
)

// Check returns a job that tries a fixed set of legal executions, and merges
// their findings. The first is that of [Start], and gives the status and the output.
func Check(module *ir.Module, options Options) *Job {
	return start(module, options, func(s *setup) work {
		return &check{setup: s, current: s.execution(s.token), rounds: s.rounds(), survey: newSurvey()}
	})
}

// A later execution may take laterSteps more than laterFactor times the steps of
// the first, and all of them together about surveySteps.
const (
	laterSteps  = 5_000_000
	laterFactor = 80
)

// A check is the work of Check. It runs the first execution, and then those of each round in turn.
// If one of those takes liberties and finds something new, a trimming comes between it and the next.
type check struct {
	survey
	setup *setup
	// current is nil when all have run. It belongs to trimming if there is one, and otherwise to the first of rounds.
	current  *execution
	rounds   []round
	trimming *trimming
	// first is how far the first execution came, with its output.
	first Progress
	// limit bounds the steps of each execution after the first, and cut counts those that have reached it.
	limit int64
	cut   int
	// triesAhead says that a round has been added for a thread that nothing joins.
	triesAhead bool
}

func (c *check) step(budget int64) bool {
	if c.current == nil {
		return true
	}
	hasEnded := c.current.step(budget)
	if hasEnded {
		c.finish(c.current)
		c.current = c.begin()
	}
	return c.current == nil
}

// finish takes in an execution that has ended.
func (c *check) finish(e *execution) {
	result := e.result()
	c.merged.Steps += result.Steps
	if c.trimming != nil {
		c.trimming.judge(e, result)
		return
	}
	c.rounds[0].steps += result.Steps
	if c.merged.Executions == 0 {
		c.first = e.progress()
		c.limit = laterLimit(result)
	} else {
		c.trimming = newTrimming(e, result, &c.findings)
	}
	if result.Status == StatusExited && slices.ContainsFunc(e.libraries, pthread.HasAbandoned) {
		c.tryAhead()
	}
	// A trimming's best execution is merged in place of this one, when it is over.
	if c.trimming == nil {
		c.merge(result)
	}
}

// laterLimit returns how many steps each execution may take after the first.
func laterLimit(first Result) int64 {
	if first.Limit == string(machine.MemoryLimit) {
		return laterSteps // The others would only take as long to fill the memory again.
	}
	inProportion := laterSteps + laterFactor*min(first.Steps, surveySteps)
	share := surveySteps / int64(len(variations))
	return min(inProportion, share)
}

// tryAhead adds, once, an execution in which main runs ahead of the other threads.
// One that nothing joins may have ended before main by luck, however long main takes.
func (c *check) tryAhead() {
	if c.triesAhead {
		return
	}
	c.triesAhead = true
	token := c.setup.token
	token.Plan = choice.Plan{Strategy: choice.Ahead, Seed: token.Seed}
	c.rounds = append(c.rounds, round{tokens: []choice.Token{token}, required: 1})
}

// merge adds an execution to the survey. Those after the first that reach a limit get one remark for them all.
func (c *check) merge(result Result) {
	if c.merged.Executions > 0 && result.Status == StatusLimit {
		c.cut++
		result.Diagnostics = nil
	}
	c.add(result)
}

// begin returns the next execution, or nil.
func (c *check) begin() *execution {
	if c.trimming != nil {
		if token, ok := c.trimming.next(); ok {
			return c.launch(token)
		}
		c.merge(c.trimming.best)
		c.trimming = nil
	}
	for len(c.rounds) > 0 && c.rounds[0].isOver() {
		c.rounds = c.rounds[1:]
	}
	if len(c.rounds) == 0 || c.merged.Status == StatusError {
		return nil
	}
	return c.launch(c.rounds[0].take())
}

func (c *check) launch(token choice.Token) *execution {
	config := c.setup.config(token)
	config.MaxSteps = min(config.MaxSteps, c.limit)
	return c.setup.launch(token, config)
}

func (c *check) progress() Progress {
	if c.merged.Executions == 0 {
		return c.current.progress()
	}
	progress := c.first
	progress.Steps = c.stepsWith(c.current)
	progress.Executions = c.merged.Executions
	return progress
}

func (c *check) result() Result {
	result := c.summary(c.current)
	if c.trimming != nil {
		// The job has been stopped early, and the execution under way may not show these.
		findings := c.findings.Clone()
		findings.AddAll(c.trimming.best.Findings)
		result.Findings = findings.List
	}
	if c.cut > 0 {
		result.Diagnostics.Add(diag.Remarkf(diag.Range{},
			"%d of the %d executions were cut short, after at most %d steps each", c.cut, result.Executions, c.limit))
	}
	return result
}
