package sim

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/libomp"
)

// A program with a tree of tasks gets executions that go down the tree depth first, with parents, children and
// siblings on different threads: see libomp's descent.go. The crowd can part all generations in one such descent.
// A smaller team parts only a few, so it takes several.

const (
	// shallowTree is the most generations that the other executions part well enough.
	shallowTree = 2
	// modestTeam is the largest that a program gets if it can tell how many threads it has.
	modestTeam = 7
	// The descents after the first take about descentSteps in all, and there are at most mostDescents.
	descentSteps, mostDescents = 1 << 27, 32
)

// addDescents is called when the first execution has ended.
func (c *check) addDescents(usual Result) {
	openMP, hasOpenMP := c.current.openMP()
	if !hasOpenMP || openMP.Census().Generations <= shallowTree {
		return
	}
	census := openMP.Census()
	token := c.setup.token
	team := census.TaskTeam
	if !c.setup.isSizeGiven() && !c.setup.calls("push_num_threads", "omp_set_num_threads") {
		team = c.setup.teamForDescents(census)
		token.Threads = uint64(team)
	}
	var descents round
	affordable := min(1+int(descentSteps/max(usual.Steps, 1)), mostDescents)
	for first := 1; first <= census.Generations; first += libomp.Rows(team) {
		token.Plan = choice.Plan{Strategy: choice.Descend, Seed: uint64(first)}
		descents.tokens = append(descents.tokens, token)
	}
	// A recursion that has overflowed a stack has no last generations, and its middle is like its top.
	if usual.hasOverflowed() {
		descents.tokens = descents.tokens[:1]
	}
	// If they are too many, keep those in the middle: the other executions part the first generations, and the last
	// generations of an uneven tree have few tasks.
	if excess := len(descents.tokens) - affordable; excess > 0 {
		descents.tokens = descents.tokens[excess/2:][:affordable]
	}
	descents.required = len(descents.tokens)
	c.rounds = append(c.rounds, descents)
}

// teamForDescents returns the largest team that the program cannot notice, and that its meetings do not make dear.
func (s *setup) teamForDescents(census libomp.Census) int {
	switch {
	case s.countsThreads():
		return modestTeam
	case census.Meetings >= manyMeetings:
		return smallCrowd
	}
	return crowd
}

// mayWait reports whether the program has a means, other than a data race, by which a task could wait for its parent.
func (s *setup) mayWait() bool {
	looks := func(access *ir.Instr) bool {
		return access.HasUses() && (access.Op == ir.OpAtomicRMW || !isPartOfUpdate(access))
	}
	locks := s.calls("_lock", "critical", "__kmpc_flush", "pthread_", "sem_", "cnd_")
	return locks || slices.ContainsFunc(s.atomicAccesses(), looks)
}
