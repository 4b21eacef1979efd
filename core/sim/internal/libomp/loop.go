package libomp

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// The schedules of the ABI.
const (
	staticChunked  = 33
	staticBlocks   = 34
	dynamicChunked = 35
	guidedChunked  = 36
	// modifiers are monotonic and nonmonotonic.
	modifiers = 3 << 29
)

// A counter is the type of a loop's variable.
type counter struct {
	size   int
	signed bool
}

var loops = func() table {
	functions := table{"__kmpc_for_static_fini": nothing, "__kmpc_dispatch_deinit": nothing}
	for suffix, c := range map[string]counter{"4": {4, true}, "4u": {4, false}, "8": {8, true}, "8u": {8, false}} {
		functions["__kmpc_for_static_init_"+suffix] = c.divide
		functions["__kmpc_dispatch_init_"+suffix] = c.begin
		functions["__kmpc_dispatch_next_"+suffix] = c.next
	}
	return functions
}()

// A space is the iterations of a loop, numbered from 0.
type space struct{ lower, step, count uint64 }

func (s space) at(iteration uint64) uint64 { return s.lower + iteration*s.step }

func (c counter) signedValue(word uint64) int64 { return arith.Signed(word, 8*c.size) }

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

// A share is where the program wants a thread's iterations.
type share struct{ last, lower, upper, stride uint64 }

func (c counter) give(t guest.Thread, to share, s space, first, count, stride uint64, last bool) {
	t.Store(to.last, 4, arith.Bit(last))
	t.Store(to.lower, c.size, s.at(first))
	t.Store(to.upper, c.size, s.at(first+count-1))
	t.Store(to.stride, c.size, stride*s.step)
}

// divide shares out a static loop.
func (c counter) divide(m *member, t guest.Thread, a guest.Args) {
	to := share{a.Word(3), a.Word(4), a.Word(5), a.Word(6)}
	s := c.space(t, t.Load(to.lower, c.size), t.Load(to.upper, c.size), a.Word(7))
	index, size := uint64(m.index), uint64(m.team.size)
	switch schedule := a.Int(2) &^ modifiers; schedule {
	case staticBlocks:
		first, count := index*(s.count/size)+min(index, s.count%size), s.count/size+arith.Bit(index < s.count%size)
		c.give(t, to, s, first, count, s.count, count > 0 && first+count == s.count)
	case staticChunked:
		chunk := max(min(uint64(max(c.signedValue(a.Word(8)), 1)), s.count), 1)
		chunks := (s.count + chunk - 1) / chunk
		c.give(t, to, s, min(index*chunk, s.count), chunk, min(size, chunks)*chunk, chunks > 0 && (chunks-1)%size == index)
	default:
		t.Unsupported(fmt.Sprintf("the static loop schedule %d", schedule))
	}
}

// A loop is one whose chunks go to whichever thread asks next.
type loop struct {
	space
	guided       bool
	chunk, taken uint64
	finished     int
}

func (c counter) begin(m *member, t guest.Thread, a guest.Args) {
	schedule := a.Int(2) &^ modifiers
	if schedule != dynamicChunked && schedule != guidedChunked {
		t.Unsupported(fmt.Sprintf("the dynamic loop schedule %d", schedule))
	}
	if m.loops++; m.team.loops[m.loops] == nil {
		m.team.loops[m.loops] = &loop{
			space:  c.space(t, a.Word(3), a.Word(4), a.Word(5)),
			guided: schedule == guidedChunked, chunk: uint64(max(c.signedValue(a.Word(6)), 1)),
		}
	}
	m.loop = m.team.loops[m.loops]
}

func (c counter) next(m *member, t guest.Thread, a guest.Args) {
	l := m.loop
	if l == nil {
		t.Fail(finding.APIMisuse, "the thread asks for a chunk of a loop that it has not begun")
	}
	t.Await(guest.Event{Kind: guest.Claim, Key: m.team.part(loopPart + m.loops)}, func() {
		left, count := l.count-l.taken, l.chunk
		if left == 0 {
			if l.finished++; l.finished == m.team.size {
				delete(m.team.loops, m.loops)
			}
			return
		}
		if l.guided {
			count = max(count, left/uint64(2*m.team.size))
		}
		count = min(count, left)
		c.give(t, share{a.Word(2), a.Word(3), a.Word(4), a.Word(5)}, l.space, l.taken, count, 1, count == left)
		l.taken += count
		t.Return(1)
	})
}
