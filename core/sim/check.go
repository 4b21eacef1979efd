package sim

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
)

// Check returns a job that tries a fixed set of legal executions, and merges
// their findings. The first is that of [Start], and gives the status and the output.
func Check(module *ir.Module, options Options) *Job {
	return start(module, options, func(s *setup) work {
		return &check{current: s.execution(s.token), rest: s.variations(), survey: newSurvey()}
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
	{choice.Shuffle, 0}, {choice.Shuffle, 0}, {choice.Shuffle, 0}, {choice.Jostle, 0}, {choice.Jostle, 2},
}

// A short program can afford more luck, for a bug that needs a rare order of locks: it
// gets extra executions for as long as all of them have taken fewer than shortSteps.
var extras = slices.Repeat([]variation{{choice.Jostle, 0}, {choice.Jostle, 2}, {choice.Jostle, 3}, {choice.Shuffle, 0}}, 28)

const shortSteps = 2_000_000

// variations returns the tokens of the executions after the first.
func (s *setup) variations() (tokens []choice.Token) {
	if !s.program.HasSimd && !s.calls("__kmpc_", "pthread_create", "thrd_create", "rand") {
		return nil
	}
	sized := s.token.Threads != 0 || s.token.Env["OMP_NUM_THREADS"] != ""
	countsThreads := s.calls("omp_get_thread_num", "omp_get_num_threads", "omp_get_max_threads", "omp_get_ancestor", "omp_get_team_size")
	for i, v := range slices.Concat(variations, extras) {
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
// the first, and all of them together about surveySteps.
const (
	laterSteps  = 5_000_000
	laterFactor = 80
)

// A check is the work of several executions.
type check struct {
	survey
	// current is nil when all have run.
	current *execution
	rest    []choice.Token
	// limit bounds the steps of each execution after the first.
	limit int64
	cut   int
}

func (c *check) step(budget int64) bool {
	if c.current == nil || !c.current.step(budget) {
		return c.current == nil
	}
	s, result := c.current.setup, c.current.result()
	if c.merged.Executions == 0 {
		c.limit = min(laterSteps+laterFactor*min(result.Steps, surveySteps), surveySteps/int64(len(variations)))
	} else if result.Status == StatusLimit {
		c.cut, result.Diagnostics = c.cut+1, nil
	}
	c.merged.Steps += result.Steps
	c.add(result)
	if c.merged.Executions > len(variations) && c.merged.Steps >= shortSteps {
		c.rest = nil
	}
	if c.current = nil; len(c.rest) > 0 && c.merged.Status != StatusError {
		config := s.config(c.rest[0])
		config.MaxSteps = min(config.MaxSteps, c.limit)
		c.current, c.rest = s.launch(c.rest[0], config), c.rest[1:]
	}
	return c.current == nil
}

func (c *check) progress() Progress {
	return Progress{Steps: c.stepsWith(c.current), Executions: c.merged.Executions}
}

func (c *check) result() Result {
	result := c.summary(c.current)
	if c.cut > 0 {
		result.Diagnostics.Add(diag.Remarkf(diag.Range{}, "%d of the %d executions were cut short, after at most %d steps each", c.cut, result.Executions, c.limit))
	}
	return result
}
