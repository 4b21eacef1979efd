package tier

import (
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// A run of bit-fields may have 3, 5, 6 or 7 bytes, and WebAssembly has no such accesses. They use no window.

func hasOddSize(in *bytecode.Instr) bool { return in.Op.IsAccess() && in.Size&(in.Size-1) != 0 }

// accessOddly emits a load or a store of such a size.
func (e *emitter) accessOddly(in *bytecode.Instr) {
	e.let("address", wasm.I64, e.addressOf(in))
	if in.Op.IsStore() {
		e.checkOdd(in.Size, race.Write)
		e.storeOdd(in.Size, e.get(in.A))
	} else {
		e.checkOdd(in.Size, race.Read)
		e.emit(e.set(in.A, loadOdd(in.Size)))
	}
}

// checkOdd is check for such a size. Most accesses have three bytes that start a granule, which need no call.
func (e *emitter) checkOdd(size uint8, kind race.Kind) {
	low := wasm.Do("i32.wrap_i64", address)
	asRange := func() {
		site := wasm.Const32(e.site)
		call := e.callHelper("reach", base, site, wasm.Const32(size), wasm.Const32(kind), address, callers)
		e.stopUnless(e.let("at", wasm.I32, call))
	}
	if size > memory.Granule {
		alignment := size & -size
		e.stopIf(wasm.Do("i32.and", low, wasm.Const32(alignment-1)))
		asRange()
		return
	}
	e.emit(wasm.IfLikely(wasm.Do("i32.eqz", wasm.Do("i32.and", low, wasm.Const32(memory.Granule-1)))))
	e.locate(size, kind)
	e.checkPart(size, kind)
	e.emit(wasm.Do("else"))
	asRange()
	e.emit(wasm.Do("end"))
}

// loadOdd takes a whole word at "at". That may go past the object, but not past the flat memory, which ends in shadow.
func loadOdd(size uint8) wasm.Code {
	return masked(wasm.Access("i64.load", 0, at), arith.Mask(8*int(size)))
}

// storeOdd stores the low bytes of a word at "at", in pieces.
func (e *emitter) storeOdd(size uint8, word wasm.Code) {
	var done uint8
	for _, piece := range []uint8{4, 2, 1} {
		if size&piece != 0 {
			rest := wasm.Do("i64.shr_u", word, wasm.Const64(8*uint64(done)))
			e.emit(wasm.Access(wasm.I64.Op(stores[piece]), uintptr(done), at, rest))
			done += piece
		}
	}
}
