package tier

import (
	"math/bits"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// The instructions that access each size. Other sizes are odd: see odd.go.
var (
	loads  = map[uint8]string{1: "load8_u", 2: "load16_u", 4: "load32_u", 8: "load"}
	stores = map[uint8]string{1: "store8", 2: "store16", 4: "store32", 8: "store"}
)

// access emits a load or a store.
func (e *emitter) access(in *bytecode.Instr) {
	if hasOddSize(in) {
		e.accessOddly(in)
		return
	}
	t := wasm.I64
	if in.Size == wordBytes {
		t = e.typeOf(in.A)
	}
	if in.Op.IsStore() {
		e.checkUnlessEcho(in, race.Write)
		e.emit(wasm.Access(t.Op(stores[in.Size]), 0, at, e.getAs(t, in.A)))
	} else {
		e.checkUnlessEcho(in, race.Read)
		e.emit(e.setAs(t, in.A, wasm.Access(t.Op(loads[in.Size]), 0, at)))
	}
}

// checkUnlessEcho sets "at" for a load or a store, and keeps what its own echoes need.
func (e *emitter) checkUnlessEcho(in *bytecode.Instr, kind race.Kind) {
	if earlier := e.echoes[e.site]; earlier.isExact {
		e.let("at", wasm.I32, wasm.Get(e.local(earlier.local(), wasm.I32)))
		return
	}
	e.let("address", wasm.I64, e.addressOf(in))
	e.check(in.Size, kind)
	if exact := (echo{origin: e.site, isExact: true}); e.origins[exact] {
		e.let(exact.local(), wasm.I32, at)
	}
	if samePointer := (echo{origin: e.site}); e.origins[samePointer] {
		e.let(samePointer.local(), wasm.I32, wasm.Get("extent"))
	}
}

// check stops unless an access to "address" is in bounds and ordinary, records it, and sets "at".
func (e *emitter) check(size uint8, kind race.Kind) {
	switch e.habits[e.site] {
	case staying:
		e.pinned(size, kind)
		return
	case hopping:
		e.locate(size, kind)
	case walking:
		e.locateByWindow(size, kind)
	}
	if size < memory.Granule {
		e.checkPart(size, kind)
	} else {
		e.checkWords(size, kind)
	}
}

// reopen clears the shadow of a small alloca, which is a whole number of words.
// Accesses to it must then be recorded anew, so no window stays open.
func (e *emitter) reopen(in *bytecode.Instr) {
	e.let("address", wasm.I64, e.addressOf(in))
	e.locate(in.Size, race.Write)
	shadow := e.let("shadow", wasm.I32, e.shadowOf(at))
	for offset := uintptr(0); offset < uintptr(in.Size); offset += wordBytes {
		e.emit(wasm.Access("i64.store", offset, shadow, wasm.Const64(0)))
	}
	e.emit(wasm.Do("drop", e.callHelper("shut", base)))
}

// longestBlock is the most bytes that the code copies or fills at once.
const longestBlock = 1 << 16

// blockSize returns the size of a copy or a fill as an i32, and the steps
// that each of its ranges takes. It leaves one that is empty or long to the machine.
func (e *emitter) blockSize(count bytecode.Reg) (size, steps wasm.Code) {
	e.stopIf(isAbove(wasm.Do("i64.sub", e.get(count), wasm.Const64(1)), longestBlock-1))
	size = e.let("size", wasm.I32, wasm.Do("i32.wrap_i64", e.get(count)))
	return size, wasm.Do("i32.shr_u", size, wasm.Const32(bits.TrailingZeros(bytecode.BytesPerStep)))
}

// reach checks a range, and returns a local that says where it lies.
func (e *emitter) reach(name string, pointer bytecode.Reg, size wasm.Code, kind race.Kind) wasm.Code {
	call := e.callHelper("reach", base, wasm.Const32(e.site), size, wasm.Const32(kind), e.get(pointer), callers)
	place := e.let(name, wasm.I32, call)
	e.stopUnless(place)
	return place
}

// copyBlock is memmove for ranges that are apart. No shortcut reads a byte without a value, so the copy has no gaps.
func (e *emitter) copyBlock(to, from, count bytecode.Reg) {
	size, steps := e.blockSize(count)
	e.stopIf(wasm.Do("i64.lt_u", wasm.Do("i64.sub", e.get(to), e.get(from)), e.get(count)))
	e.stopIf(wasm.Do("i64.lt_u", wasm.Do("i64.sub", e.get(from), e.get(to)), e.get(count)))
	e.costing(wasm.Do("i32.add", steps, steps), func() {
		source := e.reach("source", from, size, race.Read)
		e.moveBytes(e.reach("at", to, size, race.Write), source, size, count)
	})
}

// moveBytes copies between two places of the host's memory. The host is slow to start a memory.copy, so a
// small struct goes word by word.
func (e *emitter) moveBytes(to, from, size wasm.Code, count bytecode.Reg) {
	const longestByWords = 64
	left, isConstant := e.constant(count)
	if !isConstant || left > longestByWords || left%4 != 0 {
		e.emit(wasm.Do("memory.copy", to, from, size))
		return
	}
	if left%wordBytes != 0 {
		left -= 4
		e.emit(wasm.Access("i32.store", uintptr(left), to, wasm.Access("i32.load", uintptr(left), from)))
	}
	for left > 0 {
		left -= wordBytes
		e.emit(wasm.Access("i64.store", uintptr(left), to, wasm.Access("i64.load", uintptr(left), from)))
	}
}

// fillBlock is memset.
func (e *emitter) fillBlock(to, filler, count bytecode.Reg) {
	size, steps := e.blockSize(count)
	e.costing(steps, func() {
		place := e.reach("at", to, size, race.Write)
		e.emit(wasm.Do("memory.fill", place, wasm.Do("i32.wrap_i64", e.get(filler)), size))
	})
}
