package tier

import (
	"fmt"
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

func (e *emitter) address(in *bytecode.Instr) wasm.Code {
	address := e.get(in.B)
	if in.Scale() != 0 {
		address = wasm.Do("i64.add", address, wasm.Do("i64.mul", e.signed(in.C, in.Spare), wasm.Const64(uint64(in.Scale()))))
	}
	if in.Offset() != 0 {
		address = wasm.Do("i64.add", address, wasm.Const64(uint64(in.Offset())))
	}
	return address
}

var loads, stores = map[uint8]string{1: "load8_u", 4: "load32_u", 8: "load"}, map[uint8]string{1: "store8", 4: "store32", 8: "store"}

// access is a load or a store. Until the code returns, nothing can change the verdict on
// the same access to the same address, so a warm block does not ask for it again.
func (e *emitter) access(in *bytecode.Instr) {
	isStore, at, offset := in.Op.IsStore(), wasm.Get(e.local("at", wasm.I32)), uintptr(0)
	// Addresses this near to each other are in one object, or else one is in none.
	const near = 1 << 20
	origin, isFixed := fmt.Sprint("at.r", in.B), !e.changed[in.B] && in.Scale() == 0 && in.Offset() >= 0 && in.Offset() < near
	switch {
	case isFixed && e.isWarm:
		at, offset = wasm.Get(e.local(origin, wasm.I32)), uintptr(in.Offset())
	case isFixed:
		e.check(in, isStore)
		e.emit(wasm.Set(e.local(origin, wasm.I32), wasm.Do("i32.sub", at, wasm.Const32(int(in.Offset())))))
	case e.isSteady[e.site]:
		at = e.checkIfMoved(in, isStore)
	default:
		e.check(in, isStore)
	}
	t := wasm.I64
	if in.Size == 8 {
		t = e.typeOf(in.A)
	}
	if isStore {
		e.emit(wasm.Access(string(t)+"."+stores[in.Size], offset, at, e.getAs(t, in.A)))
	} else {
		e.emit(e.setAs(t, in.A, wasm.Access(string(t)+"."+loads[in.Size], offset, at)))
	}
}

// check sets the local "at" to where an access lies, if it is in bounds and its site's memo covers it.
func (e *emitter) check(in *bytecode.Instr, isStore bool) {
	e.locate(in, isStore)
	e.repeat(in.Size)
}

// checkIfMoved is check for an address that is likely to be the same as last time. It returns where the access lies.
func (e *emitter) checkIfMoved(in *bytecode.Instr, isStore bool) wasm.Code {
	address, at := e.local(fmt.Sprint("address", e.site), wasm.I64), e.local(fmt.Sprint("at", e.site), wasm.I32)
	if e.isWarm {
		e.emit(wasm.Do("if", wasm.Do("i64.ne", e.address(in), wasm.Get(address))))
		defer e.emit(wasm.Do("end"))
	}
	e.check(in, isStore)
	e.emit(wasm.Set(address, wasm.Get("address")), wasm.Set(at, wasm.Get("at")))
	return wasm.Get(at)
}

// locate reads memory.Extents. An access that is not aligned for the shadow matches none.
func (e *emitter) locate(in *bytecode.Instr, isStore bool) {
	const offsetMask = 1<<memory.OffsetBits - 1
	address, key := wasm.Get(e.local("address", wasm.I64)), wasm.Get(e.local("key", wasm.I64))
	entry, offset := wasm.Get(e.local("extent", wasm.I32)), wasm.Get(e.local("offset", wasm.I32))
	index := wasm.Do("i32.wrap_i64", wasm.Do("i64.xor", key, wasm.Do("i64.shr_u", key, wasm.Const64(memory.ExtentMix))))
	index = wasm.Do("i32.and", index, wasm.Const32(len(memory.Extents{})-1))
	limit, kept := unsafe.Offsetof(memory.Extent{}.Readable), ^uint64(offsetMask)|uint64(min(max(in.Size, 1), memory.Granule)-1)
	if isStore {
		limit = unsafe.Offsetof(memory.Extent{}.Writable)
	}
	e.emit(
		wasm.Set("address", e.address(in)),
		wasm.Set("key", wasm.Do("i64.shr_u", address, wasm.Const64(memory.OffsetBits))),
		wasm.Set("extent", wasm.Do("i32.add", base, wasm.Do("i32.mul", index, wasm.Const32(unsafe.Sizeof(memory.Extent{}))))),
		wasm.Set("offset", wasm.Do("i32.and", wasm.Do("i32.wrap_i64", address), wasm.Const32(offsetMask))),
	)
	// The field that lies last is read first, so that the host's check of it serves for the others.
	e.emit(wasm.Set("at", wasm.Do("i32.add", offset, wasm.Access("i32.load", extentsAt+unsafe.Offsetof(memory.Extent{}.Start), entry))))
	e.stopIf(wasm.Do("i64.ne", masked(address, kept), wasm.Access("i64.load", extentsAt+unsafe.Offsetof(memory.Extent{}.Address), entry)))
	e.stopIf(wasm.Do("i32.gt_u", wasm.Do("i32.add", offset, wasm.Const32(int(in.Size))), wasm.Access("i32.load", extentsAt+limit, entry)))
	e.emit(wasm.Set("at", wasm.Do("i32.add", wasm.Get("at"), base)))
}

// repeat is race.Memo's methods. No memo changes while the code runs, so a warm block knows that the contexts match.
func (e *emitter) repeat(size uint8) {
	memo := memosAt + uintptr(e.site)*unsafe.Sizeof(race.Memo{})
	if context := memo + unsafe.Offsetof(race.Memo{}.Context); !e.isWarm {
		e.stopIf(wasm.Do("i64.ne", field("i64.load", context+unsafe.Offsetof(race.Context{}.Epoch)), field("i64.load", epochAt)))
		e.stopIf(wasm.Do("i64.ne", field("i64.load", context+unsafe.Offsetof(race.Context{}.Callers)), callers))
	}
	t, shadow := wasm.I32, wasm.Do("i32.add", wasm.Get("at"), field("i32.load", shadowAt))
	if size == 8 {
		t = wasm.I64
	}
	typed := func(op string) string { return string(t) + "." + op }
	from, to := field(typed("load"), memo+unsafe.Offsetof(race.Memo{}.From)), field(typed("load"), memo+unsafe.Offsetof(race.Memo{}.To))
	if size == 1 {
		e.stopIf(wasm.Do("i32.ne", wasm.Access("i32.load", 0, wasm.Do("i32.and", shadow, wasm.Const32(-memory.Granule))), to))
		return
	}
	word, history := wasm.Get(e.local("shadow", wasm.I32)), e.local("history."+string(t), t)
	e.emit(wasm.Set("shadow", shadow), wasm.Set(history, wasm.Access(typed("load"), 0, word)))
	e.emit(wasm.Do("if", wasm.Do(typed("ne"), wasm.Get(history), to)))
	e.stopIf(wasm.Do(typed("ne"), wasm.Get(history), from))
	e.emit(wasm.Access(typed("store"), 0, word, to), wasm.Do("end"))
}
