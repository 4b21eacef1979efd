package race

import "unsafe"

// minimumCollection is the fewest allocations between two collections.
const minimumCollection = 1 << 12

// A pool numbers its items, and reuses the numbers of released ones.
type pool[T any] struct {
	items []T
	free  []uint32
}

func (p *pool[T]) add(item T) uint32 {
	if last := len(p.free) - 1; last >= 0 {
		index := p.free[last]
		p.free, p.items[index] = p.free[:last], item
		return index
	}
	p.items = append(p.items, item)
	return uint32(len(p.items) - 1)
}

func (p *pool[T]) release(index uint32) { p.free = append(p.free, index) }

// sweep releases the items that are not marked, and returns how many are left.
func (p *pool[T]) sweep(marked []bool) int {
	p.free = p.free[:0]
	for index, live := range marked {
		if !live {
			p.release(uint32(index))
		}
	}
	return len(p.items) - len(p.free)
}

func (p *pool[T]) size() int {
	var item T
	return len(p.items) * int(unsafe.Sizeof(item))
}

// collect frees the histories that no byte has any more.
func (d *Detector) collect() {
	entries, splits := make([]bool, len(d.entries.items)), make([]bool, len(d.splits.items))
	entries[untouched], entries[settled] = true, true
	mark := func(at history) {
		for ; !entries[at]; at = d.entries.items[at].older {
			entries[at] = true
		}
	}
	shadow := d.memory.InUse()
	for _, word := range shadow {
		if word < split {
			mark(word)
			continue
		}
		splits[word-split] = true
		for _, at := range d.splits.items[word-split] {
			mark(at)
		}
	}
	live := d.entries.sweep(entries) + d.splits.sweep(splits)
	d.untilCollection = minimumCollection + live/4 + len(shadow)/8 + len(d.Memos)/8
	clear(d.Memos)
	clear(d.recent)
}

// Size returns the number of bytes of shadow and histories.
func (d *Detector) Size() int {
	return len(d.memory.InUse())*int(unsafe.Sizeof(untouched)) + d.entries.size() + d.splits.size()
}
