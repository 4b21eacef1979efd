package libomp

// The ABI gives a loop as its first value, its last and its step, in one of four integer types. All division is
// done on the numbers of its iterations, from 0, and only the results are turned back into values.

import (
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// The schedules, as in libomp's enum sched_type.
const (
	staticChunked  = 33
	staticBlocks   = 34
	dynamicChunked = 35
	guidedChunked  = 36
	runtimeChosen  = 37
	automatic      = 38
	// The schedules with the simd modifier.
	staticSIMD  = 45
	guidedSIMD  = 46
	runtimeSIMD = 47
	// An ordered loop's schedule is greater by orderedOffset, and a distribute loop's by distributeOffset.
	orderedOffset    = 32
	distributeOffset = 58
	// modifiers are monotonic and nonmonotonic.
	modifiers = 3 << 29
)

// A counter is the type of a loop's variable.
type counter struct {
	size   int
	signed bool
}

// counters are by the suffix of an entry point's name.
var counters = map[string]counter{
	"4":  {size: 4, signed: true},
	"4u": {size: 4},
	"8":  {size: 8, signed: true},
	"8u": {size: 8},
}

// A counterTable has entry points that exist for every counter, by their names without the suffix.
type counterTable map[string]func(counter, *member, guest.Thread, guest.Args)

// withCounters adds functions to a table, each under a name for every type of counter.
func withCounters(functions table, generic counterTable) table {
	for suffix, c := range counters {
		for name, f := range generic {
			functions[name+suffix] = func(m *member, t guest.Thread, a guest.Args) { f(c, m, t, a) }
		}
	}
	return functions
}

// A space is the iterations of a loop, numbered from 0. Its arithmetic wraps, so a step may be negative.
type space struct{ lower, step, count uint64 }

// A stretch is consecutive iterations of a space.
type stretch struct{ first, count uint64 }

func (s stretch) end() uint64 { return s.first + s.count }

// at returns the value of the loop's variable in an iteration.
func (s space) at(iteration uint64) uint64 { return s.lower + iteration*s.step }

// block returns a rank's share of nearly equal ones, of which the larger come first.
func (s space) block(r rank) stretch {
	index := uint64(r.index)
	each, extra := s.count/uint64(r.size), s.count%uint64(r.size)
	if index < extra {
		return stretch{first: index * (each + 1), count: each + 1}
	}
	return stretch{first: index*each + extra, count: each}
}

// chunks returns how many stretches of a size it takes to cover s.
func (s space) chunks(size uint64) uint64 {
	if s.count == 0 {
		return 0
	}
	return (s.count-1)/size + 1
}

// chunk returns one of those stretches, or an empty one.
func (s space) chunk(index, size uint64) stretch {
	if index >= s.chunks(size) {
		return stretch{first: s.count}
	}
	first := index * size
	return stretch{first: first, count: min(size, s.count-first)}
}

// describe returns a stretch of the loop that m is dividing, for the trace.
func (m *member) describe(loop guest.Key, s space, own stretch) guest.Share {
	base := uint64(0)
	// Inside a league, a loop's bounds are the numbers of the iterations that its team was given.
	if m.team.seat != nil && s.step == 1 {
		base = s.lower
	}
	return guest.Share{
		Loop: loop, Origin: m.thread.Caller(), Base: base, Iterations: s.count,
		First: base + own.first, Last: base + own.end() - 1,
	}
}

func (c counter) signedValue(word uint64) int64 { return arith.Signed(word, 8*c.size) }

func (c counter) chunkSize(word uint64) uint64 { return uint64(max(c.signedValue(word), 1)) }

// isLess compares two values of the counter's type.
func (c counter) isLess(x, y uint64) bool {
	if c.signed {
		return c.signedValue(x) < c.signedValue(y)
	}
	return x < y
}

// space returns the iterations from lower to upper, with both. The step is signed even if the counter is not.
func (c counter) space(t guest.Thread, lower, upper, stepWord uint64) space {
	step := c.signedValue(stepWord)
	if step == 0 {
		t.Fail(finding.APIMisuse, "the loop's step is zero")
	}
	least, greatest := lower, upper
	if step < 0 {
		least, greatest = upper, lower
	}
	s := space{lower: lower, step: uint64(step)}
	if !c.isLess(greatest, least) {
		distance := (greatest - least) & arith.Mask(8*c.size)
		s.count = distance/uint64(max(step, -step)) + 1
	}
	return s
}

// bounds are the addresses at which the program wants a thread's iterations. The first and the last may be null.
type bounds struct {
	// last is told whether the thread has the loop's last iteration, and so must copy out lastprivate variables.
	last                 uint64
	lower, upper, stride uint64
}

// readBounds takes four arguments, from the first on.
func readBounds(a guest.Args, first int) bounds {
	return bounds{last: a.Word(first), lower: a.Word(first + 1), upper: a.Word(first + 2), stride: a.Word(first + 3)}
}

// give tells the program of a stretch. For an empty one, the upper bound comes out a step before the lower.
func (c counter) give(t guest.Thread, to bounds, s space, share stretch, stride uint64, last bool) {
	t.Store(to.lower, c.size, s.at(share.first))
	t.Store(to.upper, c.size, s.at(share.end()-1))
	if to.last != 0 {
		t.Store(to.last, 4, arith.Bit(last))
	}
	if to.stride != 0 {
		t.Store(to.stride, c.size, stride*s.step)
	}
}

// divisions are the chunk sizes for a loop whose schedule is open. With 0 each thread gets one block, as in libomp.
// The others are coprime, so that their chunks end at different iterations.
var divisions = [...]uint64{0, 13, 11, 7, 5, 3, 1}

func chooseDivision(t guest.Thread) uint64 {
	return divisions[t.Choose(choice.Division, len(divisions))]
}
