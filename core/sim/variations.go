package sim

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
)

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

// A short program can afford more luck, for a bug that needs a rare order of locks.
var extras = slices.Repeat([]variation{
	{choice.Jostle, 0}, {choice.Jostle, 2}, {choice.Jostle, 3}, {choice.Shuffle, 0},
}, 28)

// A venture is a variation that takes liberties, of those that the program gives occasion for.
type venture struct {
	variation
	liberties choice.Liberty
}

const (
	manners = choice.Eagerly | choice.NewsFirst
	// An overtaken store mostly undoes what the other liberties would show, so few ventures have it.
	common = choice.StaleRead | choice.SpuriousWakeUp | choice.SpuriousFailure | choice.LateThread
	every  = common | choice.OvertakenStore
)

// Any program gets these, if it gives occasion. Some have no wake-up, which would rescue a wait for a lost signal.
var ventures = []venture{
	{variation{choice.Forward, 0}, common | choice.Eagerly},
	{variation{choice.Newborn, 0}, common | choice.Eagerly},
	{variation{choice.Forward, 0}, choice.StaleRead | choice.LateThread | choice.Eagerly | choice.NewsFirst},
	{variation{choice.Newborn, 0}, choice.StaleRead | choice.LateThread | choice.Eagerly | choice.NewsFirst},
	{variation{choice.Shuffle, 0}, common},
}

var extraVentures = slices.Repeat([]venture{
	{variation{choice.Shuffle, 0}, every},
	{variation{choice.Jostle, 0}, common},
	{variation{choice.Backward, 0}, common},
	{variation{choice.Shuffle, 2}, common},
	{variation{choice.Jostle, 0}, common | choice.Eagerly},
	{variation{choice.Forward, 0}, every},
	{variation{choice.Shuffle, 3}, common},
	{variation{choice.Spread, 0}, common},
	{variation{choice.Newborn, 0}, common},
	{variation{choice.Shuffle, 0}, common | choice.Eagerly | choice.NewsFirst},
}, 25)

// A round is executions of one sort. Some must run, and the rest do until the round has taken shortSteps.
type round struct {
	tokens   []choice.Token
	required int
	// steps counts those that have been taken.
	steps int64
}

const shortSteps = 2_000_000

func (r *round) isOver() bool { return len(r.tokens) == 0 || r.required <= 0 && r.steps >= shortSteps }

func (r *round) take() choice.Token {
	token := r.tokens[0]
	r.tokens = r.tokens[1:]
	r.required--
	return token
}

// rounds returns the executions after the first. Those without liberties come
// first, so that a bug which needs none is shown with none.
func (s *setup) rounds() []round {
	sized := s.token.Threads != 0 || s.token.Env["OMP_NUM_THREADS"] != ""
	countsThreads := s.calls(
		"omp_get_thread_num", "omp_get_num_threads", "omp_get_max_threads", "omp_get_ancestor", "omp_get_team_size")
	seed := s.token.Seed
	vary := func(v variation, liberties choice.Liberty) choice.Token {
		seed++
		token := s.token
		token.Plan = choice.Plan{Strategy: v.strategy, Seed: seed, Liberties: liberties}
		if !sized && (v.threads != crowd || !countsThreads) {
			token.Threads = v.threads
		}
		return token
	}

	plain := round{required: len(variations)}
	if s.program.HasSimd || s.hasThreads() || s.calls("rand") {
		for _, v := range slices.Concat(variations, extras) {
			plain.tokens = append(plain.tokens, vary(v, 0))
		}
	}
	var bold round
	occasions := s.occasions()
	for i, v := range slices.Concat(ventures, extraVentures) {
		if v.liberties&occasions == 0 {
			continue
		}
		bold.tokens = append(bold.tokens, vary(v.variation, v.liberties&(occasions|manners)))
		if i < len(ventures) {
			bold.required++
		}
	}
	return []round{plain, bold}
}

// calls reports whether the program uses a library function with one of some words in its name.
func (s *setup) calls(words ...string) bool {
	return slices.ContainsFunc(s.program.Module.Funcs, func(f *ir.Function) bool {
		isInName := func(word string) bool { return strings.Contains(f.Name(), word) }
		return f.IsDeclaration() && f.HasUses() && slices.ContainsFunc(words, isInName)
	})
}
