package race

import (
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// The shadow has one word for each granule of four bytes. Most accesses take whole granules, so
// the word is the history of all four. While theirs differ it is the number of a split, which has each.
// A split never changes, so a word says all that there is to know of its granule.

// FirstSplit is the least word that numbers a split.
const FirstSplit = 1 << 31

// A split has the history of each byte of a granule.
type split [memory.Granule]history

func (s split) hash() uint64 {
	low := uint64(s[1])<<32 | uint64(s[0])
	high := uint64(s[3])<<32 | uint64(s[2])
	hash := low*scatter + high
	return (hash ^ hash>>32) * scatter
}

// bytesOf returns the histories that a word stands for.
func (d *Detector) bytesOf(word uint32) split {
	if word >= FirstSplit {
		return *d.splits.at(word - FirstSplit)
	}
	return split{word, word, word, word}
}

// wordOf is the inverse of bytesOf.
func (d *Detector) wordOf(bytes split) uint32 {
	if bytes[0] == bytes[1] && bytes[1] == bytes[2] && bytes[2] == bytes[3] {
		return bytes[0]
	}
	number, isNew := d.splits.number(bytes, bytes.hash())
	if isNew {
		d.untilCollection--
	}
	return FirstSplit + number
}

// A Part has a bit for each byte of a granule that is accessed.
type Part uint8

// Whole is all of a granule.
const Whole Part = 1<<memory.Granule - 1

// walk gives a new word to each granule in size bytes from an index of the flat memory. It asks
// change for that, with the distance of the granule's first byte from the index, which may be negative.
//
// A long range has few different words, so change is seldom asked twice about a whole granule with the same.
func (d *Detector) walk(at, size uint64, change func(word uint32, part Part, offset uint64) uint32) {
	shadow := d.memory.Shadow
	end := at + size
	d.answers.forget()
	for granule := at / memory.Granule; granule*memory.Granule < end; {
		start := granule * memory.Granule
		part := Whole
		if start < at {
			part &= Whole << (at - start)
		}
		if start+memory.Granule > end {
			part &= Whole >> (start + memory.Granule - end)
		}
		from := shadow[granule]
		to := change(from, part, start-at)
		shadow[granule] = to
		granule++
		if wholes := end / memory.Granule; part == Whole && granule < wholes {
			granule += d.answers.repeat(from, to, shadow[granule:wholes])
		}
		if d.untilCollection < 0 {
			d.collect()
			d.answers.forget()
		}
	}
}

// scalarWords is for the usual range, which needs no walk: one whole granule, or two with the same word. It returns
// their first word and their last, or nil for any other range.
func (d *Detector) scalarWords(at, size uint64) (first, last *uint32) {
	if at%memory.Granule != 0 || size != memory.Granule && size != 2*memory.Granule {
		return nil, nil
	}
	first, last = &d.memory.Shadow[at/memory.Granule], &d.memory.Shadow[(at+size-1)/memory.Granule]
	if *first != *last {
		return nil, nil
	}
	return first, last
}

// answers are the changes of whole granules in one walk, by the low bits of their words.
type answers struct {
	// walk numbers the present one. An answer from another is of no use.
	walk    uint64
	changes [1 << 6]answer
}

type answer struct {
	walk     uint64
	from, to uint32
}

func (a *answers) forget() { a.walk++ }

// repeat takes in a change. Then it changes words for as long as it has the answer, and returns how many.
func (a *answers) repeat(from, to uint32, words []uint32) (count uint64) {
	const size = uint32(len(a.changes))
	a.changes[from%size] = answer{walk: a.walk, from: from, to: to}
	for rest := words; len(rest) > 0; {
		word := rest[0]
		known := &a.changes[word%size]
		if known.from != word || known.walk != a.walk {
			return uint64(len(words) - len(rest))
		}
		if !startsRun(rest) {
			rest[0] = known.to
			rest = rest[1:]
			continue
		}
		to := known.to
		*(*[runWords]uint32)(rest) = [runWords]uint32{to, to, to, to, to, to, to, to}
		rest = rest[runWords:]
	}
	return uint64(len(words))
}

// runWords is how many equal words are taken at once. In a browser, each turn of a loop costs more than its work.
const runWords = 8

// startsRun reports whether the first runWords of some words are equal.
func startsRun(words []uint32) bool {
	if len(words) < runWords || words[0] != words[runWords-1] {
		return false
	}
	w := (*[runWords]uint32)(words)
	first := w[0]
	return (w[1]^first)|(w[2]^first)|(w[3]^first)|(w[4]^first)|(w[5]^first)|(w[6]^first) == 0
}

// record returns the word that follows from another after an access to a part of its granule.
func (d *Detector) record(from uint32, part Part, access Access, clock *hb.Clock, offset uint64) uint32 {
	tenure := d.tenureOf(int(access.Thread))
	key := tenure.stamp.Key(access.Kind, part, from)
	usesTables := !tenure.isBrief()
	var to uint32
	var isOrdinary bool
	if usesTables {
		to, isOrdinary = d.shortcuts.find(key, access.Site, access.Callers)
	}
	if !isOrdinary {
		to, isOrdinary = d.followAll(from, part, access, clock, offset)
		if isOrdinary && usesTables {
			d.remember(key, access.Site, access.Callers, to)
		}
	}
	tenure.records = min(tenure.records, briefTenure) + 1
	if isOrdinary && part == Whole {
		memo := &d.Memos[access.Site]
		if d.Waverings != nil && to == from && to != uint32(memo.To) && memo.Context.Stamp == tenure.stamp {
			d.Waverings[access.Site]++
		}
		memo.set(Context{Stamp: tenure.stamp, Callers: access.Callers}, from, to)
	}
	return to
}

// followAll is follow for a part of a granule.
func (d *Detector) followAll(word uint32, part Part, access Access, clock *hb.Clock, offset uint64) (uint32, bool) {
	if word < FirstSplit && part == Whole {
		return d.follow(word, access, clock, offset)
	}
	bytes := d.bytesOf(word)
	areOrdinary := true
	for i, from := range bytes {
		if part>>i&1 != 0 {
			to, isOrdinary := d.follow(from, access, clock, offset+uint64(i))
			bytes[i] = to
			areOrdinary = areOrdinary && isOrdinary
		}
	}
	return d.wordOf(bytes), areOrdinary
}

// rewrite changes the history of each of size bytes from an index of the flat memory. It is no access.
func (d *Detector) rewrite(at, size uint64, change func(history) history) {
	d.Rewrites++
	d.walk(at, size, func(word uint32, part Part, _ uint64) uint32 {
		bytes := d.bytesOf(word)
		for i, from := range bytes {
			if part>>i&1 != 0 {
				bytes[i] = change(from)
			}
		}
		return d.wordOf(bytes)
	})
}
