package libc

import (
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

var searches = table{
	"qsort":   func(_ *Library, t guest.Thread, a guest.Args) { sort(t, a, 0) },
	"qsort_r": func(_ *Library, t guest.Thread, a guest.Args) { sort(t, a, a.Word(4)) },
	"bsearch": func(_ *Library, t guest.Thread, a guest.Args) { bisect(t, a, 0, a.Word(2)) },
}

// sort is qsort(base, count, size, comparator).
func sort(t guest.Thread, a guest.Args, context uint64) {
	base, count, size, comparator := a.Word(0), a.Word(1), a.Word(2), a.Word(3)
	// This checks the array's bounds before anything is sized by them.
	t.ReadAny(base, total(count, size))
	if size == 0 || count == 0 {
		return
	}
	if count == 1 {
		t.Permute(base, size, []uint64{0}) // Like any sort, it counts as a write of the array.
		return
	}
	listBytes := 2 * count * guest.IndexBytes
	merge := &guest.Merge{Base: base, Size: size, Context: context, Lists: t.Allocate(memory.Runtime, listBytes, true)}
	merge.Begin(t.Raw(merge.Lists, listBytes))
	var goOn func(order uint64)
	goOn = func(order uint64) {
		lists := t.Raw(merge.Lists, listBytes)
		if isDone := merge.Take(lists, int32(order)); isDone {
			finishSort(t, merge, lists)
		} else {
			t.Compare(merge, comparator, goOn)
		}
	}
	t.Compare(merge, comparator, goOn)
}

// finishSort moves the elements, all at once. That takes a list of their order, and a copy of the array.
func finishSort(t guest.Thread, merge *guest.Merge, lists []byte) {
	const wordBytes = 8
	count := uint64(len(lists)) / (2 * guest.IndexBytes)
	cost := guest.Cost{Bytes: int64(count * (wordBytes + merge.Size))}
	t.Hold(cost)
	t.Permute(merge.Base, merge.Size, merge.Order(lists))
	t.LetGo(cost)
	t.Free(memory.Runtime, merge.Lists)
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
