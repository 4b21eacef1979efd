package race

import "unsafe"

const pageItems = 1 << 7

// A pool numbers its items, and reuses the numbers of released ones. It grows
// by pages, so that it leaves no old copies for Go's collector.
type pool[T any] struct {
	pages []*[pageItems]T
	// count is how many numbers have been given out.
	count uint32
	free  []uint32
	// marks is kept from one collection to the next only for its storage.
	marks []bool
}

func (p *pool[T]) at(index uint32) *T { return &p.pages[index/pageItems][index%pageItems] }

func (p *pool[T]) add(item T) uint32 {
	index := p.count
	if last := len(p.free) - 1; last >= 0 {
		index = p.free[last]
		p.free = p.free[:last]
	} else {
		if index%pageItems == 0 {
			p.pages = append(p.pages, new([pageItems]T))
		}
		p.count++
	}
	*p.at(index) = item
	return index
}

func (p *pool[T]) release(index uint32) { p.free = append(p.free, index) }

func (p *pool[T]) live() int { return int(p.count) - len(p.free) }

// unmarked returns a mark for each item, all clear.
func (p *pool[T]) unmarked() []bool {
	p.marks = append(p.marks[:0], make([]bool, p.count)...)
	return p.marks
}

// sweep releases the items that are not marked, and returns the size of the others.
func (p *pool[T]) sweep() int {
	p.free = p.free[:0]
	for index, live := range p.marks {
		if !live {
			p.release(uint32(index))
		}
	}
	return p.size(p.live())
}

// size returns the bytes that some items take.
func (*pool[T]) size(count int) int {
	var item T
	return count * int(unsafe.Sizeof(item))
}
