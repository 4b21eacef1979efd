package libomp

import (
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// The schedules of the ABI.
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

// withCounters adds functions to a table, each under a name for every type of counter.
func withCounters(functions table, generic map[string]func(counter, *member, guest.Thread, guest.Args)) table {
	for suffix, c := range map[string]counter{"4": {4, true}, "4u": {4, false}, "8": {8, true}, "8u": {8, false}} {
		for name, f := range generic {
			functions[name+suffix] = func(m *member, t guest.Thread, a guest.Args) { f(c, m, t, a) }
		}
	}
	return functions
}

// A space is the iterations of a loop, numbered from 0.
type space struct{ lower, step, count uint64 }

// A stretch is consecutive iterations of a space.
type stretch struct{ first, count uint64 }

func (s stretch) end() uint64 { return s.first + s.count }

func (s space) at(iteration uint64) uint64 { return s.lower + iteration*s.step }

// block returns a rank's share of nearly equal ones, of which the larger come first.
func (s space) block(r rank) stretch {
	index, each, extra := uint64(r.index), s.count/uint64(r.size), s.count%uint64(r.size)
	return stretch{index*each + min(index, extra), each + arith.Bit(index < extra)}
}

// chunks returns how many stretches of a size it takes to cover s.
func (s space) chunks(size uint64) uint64 { return s.count/size + arith.Bit(s.count%size != 0) }

// chunk returns one of those stretches, or an empty one.
func (s space) chunk(index, size uint64) stretch {
	if index >= s.chunks(size) {
		return stretch{s.count, 0}
	}
	return stretch{index * size, min(size, s.count-index*size)}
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

func (c counter) space(t guest.Thread, lower, upper, stepWord uint64) space {
	step, from, to := c.signedValue(stepWord), lower, upper
	if step == 0 {
		t.Fail(finding.APIMisuse, "the loop's step is zero")
	} else if step < 0 {
		from, to = to, from
	}
	s := space{lower: lower, step: uint64(step)}
	if sign := arith.Bit(c.signed) << (8*c.size - 1); from^sign <= to^sign {
		s.count = (to-from)&arith.Mask(8*c.size)/uint64(max(step, -step)) + 1
	}
	return s
}

// bounds are where the program wants a thread's iterations.
type bounds struct{ last, lower, upper, stride uint64 }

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

// divisions are the chunk sizes for a loop whose schedule is open. With 0 each
// thread gets one block.
var divisions = [...]uint64{0, 13, 11, 7, 5, 3, 1}

func chooseDivision(t guest.Thread) uint64 {
	return divisions[t.Choose(choice.Division, len(divisions))]
}
