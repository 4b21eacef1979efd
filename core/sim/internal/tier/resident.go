package tier

import (
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// This file does what machine/stack_resident.go does, for a resident alloca that the thread has come to before.

// ResidentAt returns the address of the object that was used last at such a site, which is kept in the site's memo.
func ResidentAt(memo *race.Memo) *uint64 { return &memo.From }

const (
	residenceAt  = unsafe.Offsetof(Header{}.Residence)
	memoResident = unsafe.Offsetof(race.Memo{}.From)
)

// residentSteps returns what an alloca takes besides its one step, if it is resident.
func residentSteps(in *bytecode.Instr) uint64 { return in.Imm / bytecode.AllocatedPerStep }

// reside wipes the object. Its place stays the same, so only the windows that vouch for its shadow must be shut.
func (e *emitter) reside(in *bytecode.Instr) {
	e.let("address", wasm.I64, field("i64.load", memoAt(e.site)+memoResident))
	e.stopUnless(isInArena(residenceAt))
	e.locateByWindow(1, race.Write)
	wipe := func() {
		e.wipe(uintptr(in.Imm))
		e.emit(wasm.Rarely(field("i32.load", glimpsedAt), wasm.Do("drop", e.callHelper("forget", base))))
		e.emit(e.set(in.A, address))
	}
	if residentSteps(in) == 0 {
		wipe()
	} else {
		e.costing(wasm.Const32(residentSteps(in)), wipe)
	}
}

// isInArena reports whether "address" is in the arena whose start is at a place in the header.
func isInArena(place uintptr) wasm.Code {
	differences := wasm.Do("i64.xor", address, field("i64.load", place))
	return wasm.Do("i64.lt_u", differences, wasm.Const64(memory.Address(1, 0)))
}

// wipe zeroes the object of a size that lies at "at", and its shadow.
func (e *emitter) wipe(size uintptr) {
	const longestUnrolled = 64
	if size > longestUnrolled {
		e.zeroFor(wasm.Const32(size), at, e.shadowOf(at))
		return
	}
	shadow := e.let("shadow", wasm.I32, e.shadowOf(at))
	for _, place := range []wasm.Code{shadow, at} {
		for word := int((size - 1) / wordBytes); word >= 0; word-- {
			e.emit(wasm.Access("i64.store", uintptr(word)*wordBytes, place, wasm.Const64(0)))
		}
	}
}

// forgetWindows is the helper $forget(base), which keeps the code of forgetGlimpses out of line.
func forgetWindows(b *builder) {
	b.params(wasm.I32, "base")
	b.forgetGlimpses()
	b.emit(succeed)
}
