package sim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/machine"
)

// An Outcome is one way in which a program can end.
type Outcome struct {
	Stdout   string
	ExitCode int
	// Count is the number of executions that ended so, and Replay the token of the first.
	Count  int
	Replay string
}

// Check returns a job that tries a fixed set of legal executions, and merges
// their findings. The first is that of [Start], and gives the status and the output.
func Check(module *ir.Module, options Options) *Job {
	return start(module, options, func(s *setup) work {
		return &check{current: s.execution(s.token), rest: s.variations(), merged: Result{Complete: true}}
	})
}

// A variation is one of the other executions that Check tries.
type variation struct {
	strategy choice.Strategy
	// threads is the size of a team if the user gave none, or 0 for the default.
	threads uint64
}

// crowd is a team so large that most loops give each thread one iteration. It
// is tried only on a program that cannot tell how many threads it has.
const crowd = 257

// Loops are dealt out in turn at team sizes that have no common factor, so that
// any two iterations are on different threads in some execution.
var variations = []variation{
	{choice.Spread, 0}, {choice.Backward, 0}, {choice.Forward, 0},
	{choice.Spread, 3}, {choice.Spread, 5}, {choice.Spread, 7}, {choice.Spread, crowd},
	{choice.Shuffle, 2}, {choice.Backward, 2}, {choice.Shuffle, 3},
	{choice.Shuffle, 0}, {choice.Shuffle, 0}, {choice.Shuffle, 0}, {choice.Shuffle, 0}, {choice.Shuffle, 0},
}

// variations returns the tokens of the executions after the first.
func (s *setup) variations() (tokens []choice.Token) {
	if !s.program.HasSimd && !s.calls("__kmpc_", "pthread_create", "thrd_create", "rand") {
		return nil
	}
	sized := s.token.Threads != 0 || s.token.Env["OMP_NUM_THREADS"] != ""
	countsThreads := s.calls("omp_get_thread_num", "omp_get_num_threads", "omp_get_max_threads", "omp_get_ancestor", "omp_get_team_size")
	for i, v := range variations {
		token := s.token
		token.Plan = choice.Plan{Strategy: v.strategy, Seed: s.token.Seed + uint64(i) + 1}
		if !sized && (v.threads != crowd || !countsThreads) {
			token.Threads = v.threads
		}
		tokens = append(tokens, token)
	}
	return tokens
}

// calls reports whether the program uses a library function with one of some words in its name.
func (s *setup) calls(words ...string) bool {
	return slices.ContainsFunc(s.program.Module.Funcs, func(f *ir.Function) bool {
		return f.IsDeclaration() && f.HasUses() && slices.ContainsFunc(words, func(word string) bool { return strings.Contains(f.Name(), word) })
	})
}

// A later execution may take laterSteps more than laterFactor times the steps of
// the first, and all of them together about as many as the default limit.
const (
	laterSteps  = 5_000_000
	laterFactor = 80
)

// A check is the work of several executions.
type check struct {
	// current is nil when all have run.
	current *execution
	rest    []choice.Token
	// limit bounds the steps of each execution after the first.
	limit int64
	cut   int

	merged   Result
	findings finding.Set
}

func (c *check) step(budget int64) bool {
	if c.current != nil && c.current.step(budget) {
		finished := c.current
		c.merge(finished.result())
		if c.current = nil; len(c.rest) > 0 && c.merged.Status != StatusError {
			c.begin(finished.setup)
		}
	}
	return c.current == nil
}

func (c *check) begin(s *setup) {
	token := c.rest[0]
	config := s.config(token)
	config.MaxSteps = min(config.MaxSteps, c.limit)
	c.current, c.rest = &execution{setup: s, token: token, machine: machine.New(s.program, config)}, c.rest[1:]
}

func (c *check) merge(result Result) {
	m := &c.merged
	if m.Executions++; m.Executions == 1 {
		m.Status, m.ExitCode, m.Stdout, m.Stderr, m.Replay = result.Status, result.ExitCode, result.Stdout, result.Stderr, result.Replay
		m.Limit = result.Limit
		c.limit = min(laterSteps+laterFactor*min(result.Steps, defaultSteps), defaultSteps/int64(len(variations)))
	} else if result.Status == StatusLimit {
		c.cut++
		result.Diagnostics = nil
	}
	m.Steps += result.Steps
	for _, f := range result.Findings {
		c.findings.Add(f)
	}
	for _, d := range result.Diagnostics {
		if !slices.ContainsFunc(m.Diagnostics, func(known diag.Diagnostic) bool { return known.Message == d.Message }) {
			m.Diagnostics.Add(d)
		}
	}
	switch result.Status {
	case StatusExited:
		c.count(result)
	case StatusError:
		m.Status, m.Complete = StatusError, false
	case StatusLimit:
		m.Complete = false
	}
}

func (c *check) count(result Result) {
	outcomes := &c.merged.Outcomes
	i := slices.IndexFunc(*outcomes, func(o Outcome) bool { return o.Stdout == result.Stdout && o.ExitCode == result.ExitCode })
	if i < 0 {
		i, *outcomes = len(*outcomes), append(*outcomes, Outcome{Stdout: result.Stdout, ExitCode: result.ExitCode, Replay: result.Replay})
	}
	(*outcomes)[i].Count++
}

func (c *check) steps() int64 {
	if c.current == nil {
		return c.merged.Steps
	}
	return c.merged.Steps + c.current.steps()
}

func (c *check) result() Result {
	result, findings := c.merged, c.findings.Clone()
	if c.current != nil {
		partial := c.current.result()
		for _, f := range partial.Findings {
			findings.Add(f)
		}
		result.Stdout, result.Stderr = cmp.Or(result.Stdout, partial.Stdout), cmp.Or(result.Stderr, partial.Stderr)
		result.Status, result.Complete, result.Steps = StatusLimit, false, c.steps()
	}
	result.Findings, result.Outcomes = findings.List, slices.Clone(result.Outcomes)
	if c.cut > 0 {
		note := diag.Remarkf(diag.Range{}, "%d of the %d executions were cut short, after at most %d steps each", c.cut, result.Executions, c.limit)
		result.Diagnostics = append(slices.Clip(result.Diagnostics), note)
	}
	return result
}
