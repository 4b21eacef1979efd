package libc

import (
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

var searches = table{
	"qsort":   func(_ *Library, t guest.Thread, a guest.Args) { sort(t, a, 0) },
	"qsort_r": func(_ *Library, t guest.Thread, a guest.Args) { sort(t, a, a.Word(4)) },
	"bsearch": func(_ *Library, t guest.Thread, a guest.Args) { bisect(t, a, 0, a.Word(2)) },
}

func sort(t guest.Thread, a guest.Args, context uint64) {
	s := &sorter{t: t, base: a.Word(0), size: a.Word(2), comparator: a.Word(3), context: context, width: 1}
	// This checks the array's bounds before anything is sized by them.
	t.ReadAny(s.base, total(a.Word(1), s.size))
	if s.size > 0 {
		// It keeps two lists of indices, and in the end a copy of the array.
		s.cost = guest.Cost{Bytes: int64(a.Word(1) * (16 + s.size))}
		t.Hold(s.cost)
		s.from = make([]uint64, 0, a.Word(1))
		s.to = make([]uint64, 0, a.Word(1))
		for i := range a.Word(1) {
			s.from = append(s.from, i)
		}
		s.merge()
	}
}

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

// A sorter is a merge sort of indices that stops at each comparison. Like glibc's, it is stable.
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

func (s *sorter) merge() {
	for len(s.left) == 0 || len(s.right) == 0 {
		if s.to = append(append(s.to, s.left...), s.right...); len(s.to) == len(s.from) {
			s.from, s.to, s.width = s.to, s.from[:0], 2*s.width
		}
		if s.width >= len(s.from) {
			s.t.Permute(s.base, s.size, s.from)
			s.t.LetGo(s.cost)
			return
		}
		rest := s.from[len(s.to):]
		middle := min(s.width, len(rest))
		s.left, s.right = rest[:middle], rest[middle:min(2*s.width, len(rest))]
	}
	args := []uint64{s.base + s.left[0]*s.size, s.base + s.right[0]*s.size, s.context}
	s.t.Call(s.comparator, args, func(order uint64) {
		smaller := &s.left
		if int32(order) > 0 {
			smaller = &s.right
		}
		s.to, *smaller = append(s.to, (*smaller)[0]), (*smaller)[1:]
		s.merge()
	})
}
