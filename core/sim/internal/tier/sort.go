package tier

import (
	"slices"
	"unsafe"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// A Sort is the one whose comparator is the first frame. Where that would return, the code does what the
// library would, and begins the comparator again in the same frame. It leaves the end of each pass to the library.
type Sort struct {
	guest.Merge
	// Start is the index of the Lists in the flat memory, or 0 if there is no such sort.
	Start uint32
}

// The places of the fields of the header's Sort.
const (
	sortAt          = unsafe.Offsetof(Header{}.Sort)
	sortStartAt     = sortAt + unsafe.Offsetof(Sort{}.Start)
	mergeBaseAt     = sortAt + unsafe.Offsetof(Sort{}.Base)
	mergeSizeAt     = sortAt + unsafe.Offsetof(Sort{}.Size)
	mergeContextAt  = sortAt + unsafe.Offsetof(Sort{}.Context)
	mergeWidthAt    = sortAt + unsafe.Offsetof(Sort{}.Width)
	mergeEndAt      = sortAt + unsafe.Offsetof(Sort{}.End)
	mergeLeftAt     = sortAt + unsafe.Offsetof(Sort{}.Left)
	mergeLeftEndAt  = sortAt + unsafe.Offsetof(Sort{}.LeftEnd)
	mergeRightAt    = sortAt + unsafe.Offsetof(Sort{}.Right)
	mergeRightEndAt = sortAt + unsafe.Offsetof(Sort{}.RightEnd)
	mergeOutAt      = sortAt + unsafe.Offsetof(Sort{}.Out)
)

// isComparator reports whether a function has the type of one, and could be given to a sort of its module.
func isComparator(f *ir.Function, module *ir.Module) bool {
	if module.Func("qsort") == nil && module.Func("qsort_r") == nil {
		return false
	}
	isNoPointer := func(param *ir.Param) bool { return !param.Type().IsPointer() }
	takesPointers := len(f.Params) >= 2 && !slices.ContainsFunc(f.Params, isNoPointer) && !f.ValueType.IsVariadic()
	return takesPointers && f.Result().IsInt() && isAddressTaken(f)
}

// compareNext is the return of a comparator that is the first frame.
func (e *emitter) compareNext(in *bytecode.Instr) {
	start := field("i32.load", sortStartAt)
	e.stopUnless(start)
	e.costing(wasm.Const32(bytecode.StretchSteps), func() {
		e.freeLocals()
		e.stopUnless(e.callHelper("merge", base, wasm.Do("i32.wrap_i64", e.get(in.B))))
	})
	element := func(runAt uintptr) wasm.Code {
		place := wasm.Do("i32.add", wasm.Do("i32.add", base, start), field("i32.load", runAt))
		offset := wasm.Do("i64.mul", wasm.Access("i64.load32_u", 0, place), field("i64.load", mergeSizeAt))
		return wasm.Do("i64.add", field("i64.load", mergeBaseAt), offset)
	}
	args := []wasm.Code{element(mergeLeftAt), element(mergeRightAt), field("i64.load", mergeContextAt)}
	for _, r := range slices.Backward(e.At(e.Entry).Live) {
		e.emit(wasm.Access("i64.store", slot(r), frame, startingValue(e.Analysis, args, r)))
	}
	e.emit(wasm.Set("label", wasm.Const32(labelOf(0))), wasm.Named("br", "dispatch"))
}

// mergeNext is the helper $merge(base, order), which is guest.Merge.Take. It fails at the end of a pass.
func mergeNext(b *builder) {
	b.params(wasm.I32, "base", "order")
	// The fields are stored only at the end, so a failure leaves the merge where it was.
	add := func(x, y wasm.Code) wasm.Code { return wasm.Do("i32.add", x, y) }
	step := wasm.Const32(guest.IndexBytes)
	lists := b.let("lists", wasm.I32, add(base, field("i32.load", sortStartAt)))
	left, leftEnd := b.let("left", wasm.I32, field("i32.load", mergeLeftAt)), field("i32.load", mergeLeftEndAt)
	right, rightEnd := b.let("right", wasm.I32, field("i32.load", mergeRightAt)), field("i32.load", mergeRightEndAt)
	out := b.let("out", wasm.I32, field("i32.load", mergeOutAt))
	putOut := func(place wasm.Code) {
		b.emit(wasm.Access("i32.store", 0, add(lists, out), wasm.Access("i32.load", 0, add(lists, place))))
		b.let("out", wasm.I32, add(out, step))
	}

	// The order of random data cannot be predicted, so nothing branches on it.
	takesRight := wasm.Do("i32.gt_s", wasm.Get("order"), wasm.Const32(0))
	putOut(wasm.Do("select", right, left, takesRight))
	b.let("left", wasm.I32, wasm.Do("select", left, add(left, step), takesRight))
	b.let("right", wasm.I32, wasm.Do("select", add(right, step), right, takesRight))

	isLeftOver := wasm.Do("i32.eq", left, leftEnd)
	b.emit(wasm.IfRarely(wasm.Do("i32.or", isLeftOver, wasm.Do("i32.eq", right, rightEnd))))
	width, end := field("i32.load", mergeWidthAt), field("i32.load", mergeEndAt)
	middle := b.let("middle", wasm.I32, add(rightEnd, width))
	b.failIf(wasm.Do("i32.ge_u", middle, end)) // The library puts the same index out again.
	rest := b.let("rest", wasm.I32, wasm.Do("select", right, left, isLeftOver))
	restEnd := b.let("restEnd", wasm.I32, wasm.Do("select", rightEnd, leftEnd, isLeftOver))
	b.emit(wasm.Named("loop", "each"))
	putOut(rest)
	b.let("rest", wasm.I32, add(rest, step))
	b.emit(wasm.If(wasm.Do("i32.lt_u", rest, restEnd), wasm.Named("br", "each")), wasm.Do("end"))
	b.let("left", wasm.I32, rightEnd)
	b.let("right", wasm.I32, middle)
	b.emit(
		wasm.Access("i32.store", mergeLeftEndAt, base, middle),
		wasm.Access("i32.store", mergeRightEndAt, base, smaller(add(middle, width), end)),
		wasm.Do("end"),
	)

	b.emit(
		wasm.Access("i32.store", mergeOutAt, base, out),
		wasm.Access("i32.store", mergeRightAt, base, right),
		wasm.Access("i32.store", mergeLeftAt, base, left),
		succeed,
	)
}

// smaller returns the lesser of two unsigned i32s.
func smaller(x, y wasm.Code) wasm.Code { return wasm.Do("select", x, y, wasm.Do("i32.lt_u", x, y)) }
