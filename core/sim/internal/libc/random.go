package libc

import (
	"math"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// generators give glibc's sequences.
type generators struct {
	// lagged is the state of rand, an additive generator, and turn counts its results.
	lagged []uint32
	turn   int
}

const (
	longLag, shortLag = 31, 3
	// warmUpRounds is how often a new state is gone through before any result is used.
	warmUpRounds = 10
	// state48 is the size of the state of drand48 and its kin.
	state48 = 6
)

var random = table{
	"rand": rand, "random": rand, "srand": srand, "srandom": srand,
	"rand_r": pure(func(t guest.Thread, a guest.Args) (result uint64) {
		state := t.Load(a.Word(0), 4)
		for _, bits := range []int{11, 10, 10} {
			state = (state*1103515245 + 12345) & math.MaxUint32
			result = result<<bits ^ state>>16&(1<<bits-1)
		}
		t.Store(a.Word(0), 4, state)
		return result
	}),

	"drand48": rand48(sharedState, fraction), "erand48": rand48(ownState, fraction),
	"lrand48": rand48(sharedState, natural), "nrand48": rand48(ownState, natural),
	"mrand48": rand48(sharedState, signed), "jrand48": rand48(ownState, signed),
	"srand48": func(l *Library, t guest.Thread, a guest.Args) { seed48(t, sharedState(l, a), a.Word(0)) },
	"seed48": func(l *Library, t guest.Thread, a guest.Args) {
		state := sharedState(l, a)
		previous := l.static(t, "seed48", state48, "")
		seed := t.Load(a.Word(0), state48)
		t.Copy(previous, state, state48)
		t.Store(state, state48, seed)
		t.Return(previous)
	},

	"srand48_r": func(_ *Library, t guest.Thread, a guest.Args) { seed48(t, a.Word(1), a.Word(0)) },
	"drand48_r": func(_ *Library, t guest.Thread, a guest.Args) { t.Store(a.Word(1), 8, fraction(next48(t, a.Word(0)))) },
	"mrand48_r": func(_ *Library, t guest.Thread, a guest.Args) { t.Store(a.Word(1), 8, signed(next48(t, a.Word(0)))) },
	"erand48_r": func(_ *Library, t guest.Thread, a guest.Args) {
		t.Store(a.Word(2), 8, fraction(next48(t, a.Word(0))))
	},
	"lrand48_r": func(_ *Library, t guest.Thread, a guest.Args) { t.Store(a.Word(1), 8, natural(next48(t, a.Word(0)))) },
}

var (
	srand = claiming(guest.Random, func(l *Library, _ guest.Thread, a guest.Args) { l.seed(uint32(a.Word(0))) })
	rand  = claiming(guest.Random, func(l *Library, t guest.Thread, _ guest.Args) {
		if l.lagged == nil {
			l.seed(1)
		}
		t.Return(uint64(l.next() >> 1))
	})
)

// firstWords returns the state that a seed gives: at least one word, and up to count.
func firstWords(seed uint32, count int) []uint32 {
	words := []uint32{max(seed, 1)}
	for word := int64(int32(words[0])); len(words) < count; {
		word = (16807*word%math.MaxInt32 + math.MaxInt32) % math.MaxInt32
		words = append(words, uint32(word))
	}
	return words
}

func (g *generators) seed(seed uint32) {
	g.lagged = firstWords(seed, longLag)
	g.turn = 0
	for range warmUpRounds * longLag {
		g.next()
	}
}

func (g *generators) next() uint32 {
	front := &g.lagged[(g.turn+shortLag)%longLag]
	*front += g.lagged[g.turn]
	g.turn = (g.turn + 1) % longLag
	return *front
}

// sharedState is in the program's memory, since glibc lets threads race on it.
func sharedState(l *Library, a guest.Args) uint64 {
	return l.static(a.Thread, "drand48", state48, "")
}

func ownState(_ *Library, a guest.Args) uint64 { return a.Word(0) }

func fraction(x uint64) uint64 { return math.Float64bits(float64(x) / (1 << 48)) }
func natural(x uint64) uint64  { return x >> 17 }
func signed(x uint64) uint64   { return uint64(int32(x >> 16)) }

func seed48(t guest.Thread, state, seed uint64) { t.Store(state, state48, seed<<16|0x330e) }

func next48(t guest.Thread, state uint64) uint64 {
	x := (t.Load(state, state48)*0x5deece66d + 0xb) & (1<<48 - 1)
	t.Store(state, state48, x)
	return x
}

func rand48(state func(*Library, guest.Args) uint64, result func(uint64) uint64) function {
	return func(l *Library, t guest.Thread, a guest.Args) { t.Return(result(next48(t, state(l, a)))) }
}
