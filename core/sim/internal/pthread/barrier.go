package pthread

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

type barrier struct {
	key   guest.Key
	name  string
	count uint64
	round *round
}

// A round is the threads that leave a barrier together.
type round struct {
	arrived uint64
	clock   hb.Clock
}

// The variety of a barrier is its count.
var barrierLayout = layout{"the barrier", 32, 8}

// serialThread is the int that pthread_barrier_wait returns to one thread of a round.
const serialThread = 0xffffffff

var barriers = table{
	"pthread_barrier_init": func(l *Library, t guest.Thread, a guest.Args) {
		if a.Int(2) <= 0 {
			t.Return(uint64(guest.EINVAL))
			return
		}
		barrierLayout.init(l, t, a.Word(0), a.Word(2))
	},
	"pthread_barrier_destroy": func(l *Library, t guest.Thread, a guest.Args) {
		if b := l.barrier(a); b.round.arrived > 0 {
			t.Report(finding.APIMisuse, b.name+" is destroyed while a thread waits at it")
		}
		barrierLayout.destroy(l, t, a.Word(0))
	},
	"pthread_barrier_wait": func(l *Library, t guest.Thread, a guest.Args) {
		b := l.barrier(a)
		t.Await(guest.Event{Kind: guest.Claim, Key: b.key}, func() { b.arrive(t) })
	},
}

func (l *Library) barrier(a guest.Args) *barrier {
	return find(l, barrierLayout, a, 0, func(key guest.Key, name string, count uint64) *barrier {
		if count == 0 {
			a.Thread.Fail(finding.APIMisuse, name+" is used before it is initialised")
		}
		return &barrier{key: key, name: name, count: count, round: &round{}}
	})
}

func (b *barrier) arrive(t guest.Thread) {
	r := b.round
	t.Release(&r.clock)
	if r.arrived++; r.arrived == b.count {
		b.round = &round{}
		t.Return(serialThread)
	}
	t.Await(guest.Event{
		Kind: guest.Wait, Key: b.key, Ready: func() bool { return r.arrived == b.count },
		Explain: func() (string, []guest.Thread) {
			return fmt.Sprintf("%s (%d of its %d threads are there)", b.name, r.arrived, b.count), nil
		},
	}, func() { t.Acquire(&r.clock) })
}
