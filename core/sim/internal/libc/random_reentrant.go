package libc

import (
	"math"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// reentrantRandom has the generators whose state the program keeps, in a struct random_data and an array.
var reentrantRandom = table{
	"initstate_r": func(l *Library, t guest.Thread, a guest.Args) {
		for _, kind := range generatorKinds {
			if a.Word(2) >= kind.size {
				// The first word of the array is glibc's own.
				g := keptGenerator{t: t, data: a.Word(3), words: a.Word(1) + 4, long: kind.long, short: kind.short}
				g.seed(uint32(a.Word(0)))
				return
			}
		}
		l.refuse(t, guest.EINVAL)
	},
	"srandom_r": func(_ *Library, t guest.Thread, a guest.Args) {
		g := readGenerator(t, a.Word(1))
		g.seed(uint32(a.Word(0)))
	},
	"random_r": func(_ *Library, t guest.Thread, a guest.Args) {
		g := readGenerator(t, a.Word(0))
		t.Store(a.Word(1), 4, g.next())
		g.save()
	},
}

// generatorKinds has the lags for an array of at least some bytes, the largest first. The last is congruential.
var generatorKinds = []struct{ size, long, short uint64 }{
	{256, 63, 1}, {128, longLag, shortLag}, {64, 15, 1}, {32, 7, 3}, {8, 0, 0},
}

// A keptGenerator is a struct random_data, which has the address data. That is opaque, so it has our four fields.
type keptGenerator struct {
	t    guest.Thread
	data uint64
	// words is the address of the ring, which has long of them. The rest is as in [generators].
	words, long, short, turn uint64
}

func readGenerator(t guest.Thread, data uint64) keptGenerator {
	return keptGenerator{
		t:     t,
		data:  data,
		words: t.Load(data, 8),
		long:  t.Load(data+8, 8),
		short: t.Load(data+16, 8),
		turn:  t.Load(data+24, 8),
	}
}

func (g *keptGenerator) save() { g.t.Write(g.data, littleEndian(g.words, g.long, g.short, g.turn)) }

func (g *keptGenerator) seed(seed uint32) {
	for i, word := range firstWords(seed, int(g.long)) {
		g.t.Store(g.words+4*uint64(i), 4, uint64(word))
	}
	g.turn = 0
	for range warmUpRounds * g.long {
		g.next()
	}
	g.save()
}

func (g *keptGenerator) next() uint64 {
	if g.long == 0 {
		result := congruential(g.t.Load(g.words, 4)) & math.MaxInt32
		g.t.Store(g.words, 4, result)
		return result
	}
	front := g.words + 4*((g.turn+g.short)%g.long)
	sum := uint32(g.t.Load(front, 4) + g.t.Load(g.words+4*g.turn, 4))
	g.t.Store(front, 4, uint64(sum))
	g.turn = (g.turn + 1) % g.long
	return uint64(sum >> 1)
}
