package sim

import (
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/machine"
)

// Check returns a job that tries a fixed set of legal executions, and merges
// their findings. The first is that of [Start], and gives the status and the output.
func Check(module *ir.Module, options Options) *Job {
	return start(module, options, func(s *setup) work {
		c := &check{setup: s, rounds: s.rounds(), survey: newSurvey(), early: map[attemptKey]*attempt{}}
		c.mayDivide = s.isOrderly() && options.Expected == nil
		c.tellsStderr = options.ComparesStderr
		c.due = &attempt{token: s.token}
		c.run(c.due)
		return c
	})
}

// A later execution may take laterSteps more than laterFactor times the steps of
// the first, and all of them together about surveySteps.
const (
	laterSteps  = 5_000_000
	laterFactor = 80
)

// A check is the work of Check. It merges the first execution, and then those of each round in turn.
// If one of those takes liberties and finds something new, a trimming comes between it and the next.
//
// Which execution is due depends only on those that have been merged. Some may run early, here or in
// a helper (errand.go), but each is merged in its turn or not at all. So helpers change no result.
type check struct {
	survey
	setup *setup
	// due is the next to be merged, or nil when the check is over.
	// It belongs to trimming if there is one, and otherwise to the first of rounds.
	due      *attempt
	rounds   []round
	trimming *trimming
	// first is how far the first execution came, with its output.
	first Progress
	// limit bounds the steps of each execution after the first, and cut counts those that have reached it.
	limit int64
	cut   int
	// mayDivide says that rounds will be putOff if the first execution is long. See long_check.go.
	mayDivide bool
	putOff    []round
	// hasHung says that an execution has been shown never to end. One such is enough to tell of.
	hasHung bool
	// triesAhead says that a round has been added for a thread that nothing joins.
	triesAhead bool
	contrast   contrast

	// current is the execution of running, the one attempt that this job works on. Both are nil when it is over.
	current *execution
	running *attempt
	// announced counts the findings of current that the survey has taken in before its end.
	announced int
	// farthest is the most steps that have been reported. It keeps them from falling when a helper overtakes current.
	farthest int64

	// early has the attempts that have been begun, here or by a helper, and are not due yet.
	early map[attemptKey]*attempt
	// lent is the memory that helpers have been allowed, and heaviest the most that any execution has needed.
	lent, heaviest int64
}

func (c *check) step(budget int64) bool {
	if c.due == nil {
		return true
	}
	hasEnded := c.current.step(budget)
	c.divide()
	c.heaviest = max(c.heaviest, c.current.machine.Footprint())
	if hasEnded {
		c.running.record = c.current.record()
		if c.merged.Executions > 0 {
			c.running.record.lighten(c.setup.options)
		}
	} else {
		c.announce()
	}
	c.catchUp()
	switch {
	case c.due == nil:
		c.running = nil
		c.current = nil
	case c.running.record != nil:
		c.run(c.choose())
	}
	c.farthest = max(c.farthest, c.stepsWith(c.current))
	return c.due == nil
}

func (c *check) run(a *attempt) {
	c.running = a
	c.current = c.setup.attempt(a.token, a.limit)
	c.announced = 0
}

// announce takes in the findings of an execution before its end, if nothing can come before them or replace them.
func (c *check) announce() {
	found := len(c.current.machine.Findings.List)
	mayBeTrimmed := c.trimming != nil || c.merged.Executions > 0 && c.running.token.Liberties != 0
	if c.running == c.due && !mayBeTrimmed && found > c.announced {
		c.announced = found
		c.findings.AddAll(c.current.findings())
	}
}

// catchUp merges executions for as long as the one that is due has ended.
func (c *check) catchUp() {
	for c.due != nil && c.due.record != nil {
		if c.hasNews(c.due.record) {
			c.due.takeBack()
			return
		}
		c.finish(c.due.record)
		c.due = c.next()
	}
}

// finish takes in the execution that is due.
func (c *check) finish(r *record) {
	c.merged.Steps += r.Steps
	if c.trimming != nil {
		c.trimming.judge(r)
		return
	}
	if c.merged.Executions == 0 && len(r.Findings) > 0 {
		c.resume(true)
	}
	c.rounds[0].steps += r.Steps
	if c.merged.Executions == 0 {
		c.learnFromFirst(r)
	} else {
		c.trimming = newTrimming(r, &c.findings)
	}
	if r.Status == StatusExited && r.abandonsThread {
		c.tryAhead()
	}
	if c.merged.Executions == 0 && c.setup.options.IsImpatient && !r.isPromising() {
		c.rounds = nil
		c.putOff = nil
	}
	// A trimming's best execution is merged in place of this one, when it is over.
	if c.trimming == nil {
		c.merge(r)
	}
}

// learnFromFirst takes from the first execution what decides how the others are run.
func (c *check) learnFromFirst(r *record) {
	c.first = c.current.progress()
	c.merged.Elapsed = r.Elapsed
	c.merged.Kernels = r.Kernels
	c.limit = c.limitAfter(r.Result)
	if caughtAt := c.current.machine.CaughtAt; caughtAt > 0 {
		// The others will not finish either, so they need only reach their loops and go round for a while.
		c.limit = min(c.limit, laterSteps+caughtAt)
	}
	c.fitCrowd()
	c.addDescents(r.Result)
}

// laterLimit returns how many steps each execution may take after the first.
func laterLimit(first Result) int64 {
	if first.Limit == string(machine.MemoryLimit) {
		return laterSteps // The others would only take as long to fill the memory again.
	}
	if first.Limit == string(machine.NoProgress) {
		return laterSteps + first.Steps // The others are likely to hang too, if not as plainly.
	}
	inProportion := laterSteps + laterFactor*min(first.Steps, surveySteps)
	if first.hasOverflowed() {
		inProportion = laterSteps + 2*first.Steps // One that takes far longer only spreads the recursion more widely.
	}
	share := surveySteps / int64(len(variations))
	return min(inProportion, share)
}

// hasOverflowed reports whether an execution has ended in the overflow of a stack.
func (r *Result) hasOverflowed() bool { return r.StoppedBy == finding.StackOverflow }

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
func (c *check) merge(r *record) {
	result := r.Result
	switch {
	case r.isEndless() && c.hasHung:
		result.Diagnostics = nil
	case r.isEndless():
		c.hasHung = true
		result.Diagnostics = hangOf(result, c.merged.Executions == 0)
	case c.merged.Executions > 0 && result.Status == StatusLimit:
		c.cut++
		result.Diagnostics = nil
	}
	if outcome := c.add(result); outcome != nil {
		c.contrast.add(*outcome, r.token)
	}
}

// hangOf returns the diagnostics of an execution that would never end. The last says so, and now also which
// execution that is. Only the first decides the check's status, so for any other it is a warning.
func hangOf(result Result, isFirst bool) diag.List {
	diagnostics := slices.Clone(result.Diagnostics)
	if len(diagnostics) == 0 {
		return nil
	}
	hang := &diagnostics[len(diagnostics)-1]
	note := diag.Diagnostic{Severity: diag.Note, Message: "see it again with: run --replay " + result.Replay}
	hang.Notes = append(slices.Clip(hang.Notes), note)
	if !isFirst {
		hang.Severity = diag.Warning
	}
	return diagnostics
}

// next returns the attempt that is due after those that have been merged, or nil.
func (c *check) next() *attempt {
	if c.trimming != nil {
		if token, ok := c.trimming.next(); ok {
			return &attempt{token: token, limit: c.limit}
		}
		c.merge(c.trimming.best)
		c.trimming = nil
	}
	for len(c.rounds) > 0 && c.rounds[0].isOver() {
		c.rounds = c.rounds[1:]
	}
	if len(c.rounds) == 0 {
		c.resume(len(c.findings.List) > 0)
	}
	if len(c.rounds) == 0 || c.merged.Status == StatusError {
		return nil
	}
	next := &attempt{token: c.rounds[0].take(), limit: c.limit}
	key := next.key()
	if begun := c.early[key]; begun != nil {
		delete(c.early, key)
		return begun
	}
	return next
}

func (c *check) progress() Progress {
	progress := c.first
	if c.merged.Executions == 0 {
		progress = c.current.progress()
	}
	progress.Steps = c.farthest
	progress.Executions = c.merged.Executions
	progress.Findings = c.findings.List
	progress.Alone = c.heaviest > c.pool()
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
	result.Difference = c.contrast.difference(result.Outcomes)
	if c.cut > 0 {
		result.Diagnostics.Add(c.remarkOnCuts())
	}
	return result
}

func (c *check) remarkOnCuts() diag.Diagnostic {
	const format = "%d of the %d executions were cut short, after at most %d steps each"
	counts := []any{c.cut, c.merged.Executions, c.limit}
	if c.setup.options.Expected != nil {
		return diag.Warningf(diag.Range{}, format+", so only the start of their output was compared", counts...)
	}
	return diag.Remarkf(diag.Range{}, format, counts...)
}
