package choice

import (
	"math/bits"
	"slices"
)

// A Liberty is something that the standards allow and a real machine seldom
// does, so that programs get it wrong. Liberties are bits, and combine into sets.
type Liberty uint64

// The liberties. Tokens depend on their values.
const (
	// StaleRead lets an atomic load miss a store that has been made.
	StaleRead Liberty = 1 << iota
	// OvertakenStore puts an atomic store before one that has been made, in the order of their location.
	OvertakenStore
	// SpuriousWakeUp ends a wait on a condition variable with no signal.
	SpuriousWakeUp
	// SpuriousFailure fails a weak compare-exchange that finds what it expects.
	SpuriousFailure
	// LateThread holds the other threads back while a sleep or a timeout passes.
	LateThread

	// Eagerly, in a set, takes the others wherever it can, and each as far as it goes.
	Eagerly
	// NewsFirst, in a set, lets no load miss the last store of a thread. So a flag arrives before its data.
	NewsFirst
)

// An Occasion is a place where a thread could take a liberty.
type Occasion struct {
	Liberty Liberty
	Thread  int
	Site    uint32
}

// A habit is how often the liberty of one Occasion is taken.
type habit struct {
	// odds is out of certain.
	odds int
	// taken counts all the times, and streak those since the last refusal.
	taken, streak int
	// Each habit draws numbers of its own, so that sparing one site leaves the others as they were.
	random generator
}

const (
	// The odds.
	never, rare, even, certain = 0, 1, 8, 16
	// longestStreak makes every loop that waits or retries end.
	longestStreak = 12
	// After so many takings a liberty becomes rare, so that it slows no long run.
	novelty = 64
)

// A bug mostly needs a liberty at one place and none at another, such as a fresh
// flag and stale data. So each occasion keeps, for a whole execution, odds drawn from these.
var tempers = []int{never, never, never, rare, even, even, certain, certain}

// Dare reports whether a liberty is taken this time.
func (c *Chooser) Dare(occasion Occasion) bool {
	if !c.Allows(occasion.Liberty) {
		return false
	}
	h := c.habit(occasion)
	drawn := h.random.below(certain)
	if drawn >= h.odds || h.streak == longestStreak {
		h.streak = 0
		return false
	}
	h.streak++
	h.taken++
	if h.taken == novelty {
		h.odds = rare
	}
	return true
}

// Allows reports whether the plan has a liberty.
func (c *Chooser) Allows(liberty Liberty) bool { return c.plan.Liberties&liberty != 0 }

// Retract is told that the last liberty of an occasion has made no difference. That changes no later choice.
func (*Chooser) Retract(Occasion) {}

// Extent returns how far a liberty that was dared goes: one of count ways, of which 0 goes furthest.
func (c *Chooser) Extent(occasion Occasion, count int) int {
	if c.Allows(Eagerly) {
		return 0
	}
	return c.habit(occasion).random.below(count)
}

// habit returns that of an occasion. It depends on the seed and the occasion alone, and not on when it is first met.
func (c *Chooser) habit(occasion Occasion) *habit {
	if h := c.habits[occasion]; h != nil {
		return h
	}
	h := &habit{random: generator(c.plan.Seed)}
	for _, part := range []uint64{uint64(occasion.Liberty), uint64(occasion.Thread), uint64(occasion.Site)} {
		h.random = generator(h.random.next() ^ part)
	}
	switch {
	case slices.Contains(c.plan.Spared, occasion.Site):
		h.odds = never
	case c.Allows(Eagerly):
		h.odds = certain
	default:
		h.odds = tempers[h.random.below(len(tempers))]
	}
	if c.habits == nil {
		c.habits = map[Occasion]*habit{}
	}
	c.habits[occasion] = h
	return h
}

// A generator is SplitMix64, spelt out because tokens depend on its every bit.
type generator uint64

func (g *generator) next() uint64 {
	*g += 0x9e3779b97f4a7c15
	z := uint64(*g)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// below returns one of the numbers from 0 to count-1, by scaling the next as a fraction of 2⁶⁴.
func (g *generator) below(count int) int {
	scaled, _ := bits.Mul64(g.next(), uint64(count))
	return int(scaled)
}
