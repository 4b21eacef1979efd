package race

import (
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// The shadow has one word for each granule of four bytes. Most accesses take whole granules, so
// the word is the history of all four. While theirs differ it is the number of a split, which has each.

// noHistory is equal to the history of no byte.
const noHistory = split

// A walk applies one access, or else a mark, to consecutive bytes.
type walk struct {
	detector *Detector
	access   Access
	clock    *hb.Clock
	mark     *Lack
	// from and to are its latest change. Neighbours mostly share a history, and so that change.
	from, to history
}

// over walks size bytes from an index of the flat memory, a granule at a time.
func (w *walk) over(at, size uint64) {
	shadow := w.detector.memory.Shadow
	for offset := uint64(0); offset < size; {
		if w.detector.untilCollection < 0 {
			w.detector.collect()
			w.from = noHistory // Its number may now be another history's.
		}
		word := &shadow[(at+offset)/memory.Granule]
		first := (at + offset) % memory.Granule
		count := min(memory.Granule-first, size-offset)
		if *word < split && count == memory.Granule {
			*word = w.next(*word, offset)
		} else {
			*word = w.byteByByte(*word, first, count, offset)
		}
		offset += count
	}
}

// next returns the new history of the byte at an offset in the walk.
func (w *walk) next(from history, offset uint64) history {
	if from == w.from {
		return w.to
	}
	w.from = from
	if w.mark != nil {
		w.to = w.detector.lacking(from, *w.mark)
	} else {
		w.to = w.detector.change(from, w.access, w.clock, offset)
	}
	return w.to
}

// byteByByte changes count bytes of a granule from its first on. It returns
// the granule's new word, having split or merged it as needed.
func (w *walk) byteByByte(word history, first, count, offset uint64) history {
	splits := &w.detector.splits
	wasSplit := word >= split
	bytes := [memory.Granule]history{word, word, word, word}
	if wasSplit {
		bytes = *splits.at(word - split)
	}
	for i := range count {
		bytes[first+i] = w.next(bytes[first+i], offset+i)
	}
	if bytes[0] == bytes[1] && bytes[1] == bytes[2] && bytes[2] == bytes[3] {
		if wasSplit {
			splits.release(word - split)
		}
		return bytes[0]
	}
	if wasSplit {
		*splits.at(word - split) = bytes
		return word
	}
	w.detector.untilCollection--
	return split + splits.add(bytes)
}
