package libc

import (
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

var searches = table{
	"qsort":   func(_ *Library, t guest.Thread, a guest.Args) { sort(t, a, 0) },
	"qsort_r": func(_ *Library, t guest.Thread, a guest.Args) { sort(t, a, a.Word(4)) },
	"bsearch": func(_ *Library, t guest.Thread, a guest.Args) { bisect(t, a, 0, a.Word(2)) },
}

// sort is qsort(base, count, size, comparator).
func sort(t guest.Thread, a guest.Args, context uint64) {
	base, count, size := a.Word(0), a.Word(1), a.Word(2)
	s := &sorter{t: t, base: base, size: size, comparator: a.Word(3), context: context, width: 1}
	// This checks the array's bounds before anything is sized by them.
	t.ReadAny(base, total(count, size))
	if size == 0 {
		return
	}
	// It keeps two lists of indices, and in the end a copy of the array.
	s.cost = guest.Cost{Bytes: int64(count * (16 + size))}
	t.Hold(s.cost)
	s.from = make([]uint64, count)
	s.to = make([]uint64, 0, count)
	for i := range count {
		s.from[i] = i
	}
	s.merge()
}

// bisect is bsearch(key, base, count, size, comparator), among the elements from low up to high.
func bisect(t guest.Thread, a guest.Args, low, high uint64) {
	if low >= high {
		return
	}
	middle := (low + high) / 2
	element := a.Word(1) + middle*a.Word(3)
	t.Call(a.Word(4), []uint64{a.Word(0), element}, func(result uint64) {
		switch order := int32(result); {
		case order < 0:
			bisect(t, a, low, middle)
		case order > 0:
			bisect(t, a, middle+1, high)
		default:
			t.Return(element)
		}
	})
}

// A sorter is a bottom-up merge sort that stops at each comparison, since that calls the program. Like glibc's, it
// is stable. It sorts indices, and moves the elements once, at the end.
type sorter struct {
	t                      guest.Thread
	base, size, comparator uint64
	cost                   guest.Cost
	// context is a third argument for the comparator, which only that of qsort_r has.
	context uint64
	// Runs of a width in from are merged into to. The present two have left and right to go.
	width                 int
	from, to, left, right []uint64
}

// merge makes the next comparison and goes on from there, or ends the sort.
func (s *sorter) merge() {
	for len(s.left) == 0 || len(s.right) == 0 {
		s.finishRuns()
		if s.width >= len(s.from) {
			s.t.Permute(s.base, s.size, s.from)
			s.t.LetGo(s.cost)
			return
		}
		s.beginRuns()
	}
	args := []uint64{s.base + s.left[0]*s.size, s.base + s.right[0]*s.size, s.context}
	s.t.Call(s.comparator, args, func(order uint64) {
		if int32(order) > 0 {
			s.to = append(s.to, s.right[0])
			s.right = s.right[1:]
		} else {
			s.to = append(s.to, s.left[0])
			s.left = s.left[1:]
		}
		s.merge()
	})
}

// finishRuns takes what is left of one run when the other is used up. After the last two, the width doubles.
func (s *sorter) finishRuns() {
	s.to = append(s.to, s.left...)
	s.to = append(s.to, s.right...)
	if len(s.to) == len(s.from) {
		s.from, s.to = s.to, s.from[:0]
		s.width *= 2
	}
}

// beginRuns picks the next two runs. At the end of the array, either may be short.
func (s *sorter) beginRuns() {
	rest := s.from[len(s.to):]
	middle := min(s.width, len(rest))
	end := min(2*s.width, len(rest))
	s.left, s.right = rest[:middle], rest[middle:end]
}
