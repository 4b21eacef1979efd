package tier

import (
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// An access finds its object among the extents, and repeats the change of shadow that its
// site's memo has. It stops if either is missing, and the machine then provides it:
//
//	address = rB + rC*scale + constant
//	extent  = &Extents[hash of the address's object]
//	br_if $stop (address is not in extent's object, or is not aligned)
//	br_if $stop (offset + size > extent.Readable)
//	at = base + extent.Start + offset
//
//	br_if $stop (memo.Context != the present one)
//	if shadow[at] != memo.To: br_if $stop (shadow[at] != memo.From); shadow[at] = memo.To
//
//	rA = load at

// The instructions that access each size.
var (
	loads  = map[uint8]string{1: "load8_u", 4: "load32_u", 8: "load"}
	stores = map[uint8]string{1: "store8", 4: "store32", 8: "store"}
)

// address is bytecode.Instr.Address.
func (e *emitter) address(in *bytecode.Instr) wasm.Code {
	address := e.get(in.B)
	if in.Scale() != 0 {
		scaled := wasm.Do("i64.mul", e.signed(in.C, in.Spare), wasm.Const64(uint64(in.Scale())))
		address = wasm.Do("i64.add", address, scaled)
	}
	if in.Offset() != 0 {
		address = wasm.Do("i64.add", address, wasm.Const64(uint64(in.Offset())))
	}
	return address
}

// access emits a load or a store.
func (e *emitter) access(in *bytecode.Instr) {
	var at wasm.Code
	var offset uintptr
	switch {
	case e.isFixed(in):
		at, offset = e.checkOnce(in)
	case e.isSteady[e.site]:
		at = e.checkIfMoved(in)
	default:
		at = e.check(in)
	}
	t := wasm.I64
	if in.Size == wordBytes {
		t = e.typeOf(in.A)
	}
	if in.Op.IsStore() {
		e.emit(wasm.Access(t.Op(stores[in.Size]), offset, at, e.getAs(t, in.A)))
	} else {
		e.emit(e.setAs(t, in.A, wasm.Access(t.Op(loads[in.Size]), offset, at)))
	}
}

// check stops unless an access is in bounds and its site's memo covers it. It returns where the access lies.
func (e *emitter) check(in *bytecode.Instr) (at wasm.Code) {
	limit := extentReadableAt
	if in.Op.IsStore() {
		limit = extentWritableAt
	}
	e.locate(in, limit)
	if !e.isWarm {
		e.checkContext()
	}
	if in.Size == 1 {
		e.repeatByte()
	} else {
		e.repeat(in.Size)
	}
	return wasm.Get("at")
}

// locate sets the local "address" to an instruction's, and "at" to where that lies in the host's
// memory. It stops unless Size bytes there are within a limit, which is a field of their extent.
func (e *emitter) locate(in *bytecode.Instr, limit uintptr) {
	const offsetMask uint64 = 1<<memory.OffsetBits - 1
	address := wasm.Get(e.local("address", wasm.I64))
	key := wasm.Get(e.local("key", wasm.I64))
	extent := wasm.Get(e.local("extent", wasm.I32))
	offset := wasm.Get(e.local("offset", wasm.I32))
	e.local("at", wasm.I32)
	e.emit(
		wasm.Set("address", e.address(in)),
		wasm.Set("key", wasm.Do("i64.shr_u", address, wasm.Const64(memory.OffsetBits))),
		wasm.Set("extent", extentOf(key)),
		wasm.Set("offset", wasm.Do("i32.and", wasm.Do("i32.wrap_i64", address), wasm.Const32(int(offsetMask)))),
	)
	// The field that lies last is read first, so that the host's check of it serves for the others.
	e.emit(wasm.Set("at", wasm.Do("i32.add", offset, wasm.Access("i32.load", extentStartAt, extent))))

	// The low bits stay in the comparison, so an access that is not aligned for the shadow matches no extent.
	alignment := uint64(min(max(in.Size, 1), memory.Granule))
	object := masked(address, ^offsetMask|(alignment-1))
	e.stopIf(wasm.Do("i64.ne", object, wasm.Access("i64.load", extentAddressAt, extent)))

	end := wasm.Do("i32.add", offset, wasm.Const32(int(in.Size)))
	e.stopIf(wasm.Do("i32.gt_u", end, wasm.Access("i32.load", limit, extent)))
	e.emit(wasm.Set("at", wasm.Do("i32.add", wasm.Get("at"), base)))
}

// extentOf is memory.Extents.of, for an address without its offset. The loads of the fields add extentsAt.
func extentOf(key wasm.Code) wasm.Code {
	hash := wasm.Do("i64.xor", key, wasm.Do("i64.shr_u", key, wasm.Const64(memory.ExtentMix)))
	index := wasm.Do("i32.and", wasm.Do("i32.wrap_i64", hash), wasm.Const32(len(memory.Extents{})-1))
	distance := wasm.Do("i32.mul", index, wasm.Const32(unsafe.Sizeof(memory.Extent{})))
	return wasm.Do("i32.add", base, distance)
}

// memo loads a field of the present site's memo.
func (e *emitter) memo(load string, offset uintptr) wasm.Code {
	return field(load, memoAt(e.site)+offset)
}

func (e *emitter) checkContext() {
	e.stopIf(wasm.Do("i64.ne", e.memo("i64.load", memoEpoch), field("i64.load", epochAt)))
	e.stopIf(wasm.Do("i64.ne", e.memo("i64.load", memoCallers), callers))
}

// shadowOfAt is the address of the shadow for the local "at". A granule and its word are the same size.
func shadowOfAt() wasm.Code { return wasm.Do("i32.add", wasm.Get("at"), field("i32.load", shadowAt)) }

// repeatByte is race.Detector.Repeat1, for a granule that is not split. It changes no shadow.
func (e *emitter) repeatByte() {
	word := wasm.Do("i32.and", shadowOfAt(), wasm.Const32(-memory.Granule))
	e.stopIf(wasm.Do("i32.ne", wasm.Access("i32.load", 0, word), e.memo("i32.load", memoTo)))
}

// repeat is race.Memo.Repeat4 or Repeat8. The second takes both its histories as one i64.
func (e *emitter) repeat(size uint8) {
	t := wasm.I32
	if size == wordBytes {
		t = wasm.I64
	}
	from, to := e.memo(t.Op("load"), memoFrom), e.memo(t.Op("load"), memoTo)
	shadow := e.local("shadow", wasm.I32)
	history := e.local("history."+string(t), t)
	e.emit(wasm.Set(shadow, shadowOfAt()))
	e.emit(wasm.Set(history, wasm.Access(t.Op("load"), 0, wasm.Get(shadow))))
	e.emit(wasm.Do("if", wasm.Do(t.Op("ne"), wasm.Get(history), to)))
	e.stopIf(wasm.Do(t.Op("ne"), wasm.Get(history), from))
	e.emit(wasm.Access(t.Op("store"), 0, wasm.Get(shadow), to), wasm.Do("end"))
}

// reopen clears the shadow of a small alloca, which is a whole number of words.
// Accesses to it must then be recorded anew, so no block stays warm.
func (e *emitter) reopen(in *bytecode.Instr) {
	e.locate(in, extentWritableAt)
	shadow := e.local("shadow", wasm.I32)
	e.emit(wasm.Set(shadow, shadowOfAt()))
	for offset := uintptr(0); offset < uintptr(in.Size); offset += wordBytes {
		e.emit(wasm.Access("i64.store", offset, wasm.Get(shadow), wasm.Const64(0)))
	}
	e.coolAll()
}
