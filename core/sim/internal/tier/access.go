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

func (e *emitter) access(in *bytecode.Instr) {
	isStore, at := in.Op >= bytecode.Store8, "at"
	if e.changed[in.B] || in.Scale() != 0 {
		e.check(in, isStore, e.local(at, wasm.I32))
	} else {
		// Until the code returns, nothing can change the verdict on the same access to the same address.
		at = e.local(fmt.Sprintf("r%d%+d:%d:%v", in.B, in.Offset(), in.Size, map[bool]string{false: "read", true: "write"}[isStore]), wasm.I32)
		e.emit(wasm.Do("if", wasm.Do("i32.eqz", wasm.Get(at))))
		e.check(in, isStore, at)
		e.emit(wasm.Do("end"))
	}
	t := wasm.I64
	if in.Size == 8 {
		t = e.typeOf(in.A)
	}
	if isStore {
		e.emit(wasm.Access(string(t)+"."+stores[in.Size], 0, wasm.Get(at), e.getAs(t, in.A)))
	} else {
		e.emit(e.setAs(t, in.A, wasm.Access(string(t)+"."+loads[in.Size], 0, wasm.Get(at))))
	}
}

// check sets a local to where an access lies, if it is in bounds and its site's memo covers it, and otherwise stops.
func (e *emitter) check(in *bytecode.Instr, isStore bool, at string) {
	e.emit(wasm.Named("block", "checked"), wasm.Named("block", "unusual"))
	e.locate(in, isStore, at)
	e.repeat(in.Size, at)
	e.emit(wasm.Named("br", "checked"), wasm.Do("end"), e.stop(), wasm.Do("end"))
}

func unusualIf(condition wasm.Code) wasm.Code { return wasm.Named("br_if", "unusual", condition) }

// locate is memory.Extents, read.
func (e *emitter) locate(in *bytecode.Instr, isStore bool, at string) {
	address, key := wasm.Get(e.local("address", wasm.I64)), wasm.Get(e.local("key", wasm.I64))
	entry, offset := wasm.Get(e.local("extent", wasm.I32)), wasm.Get(e.local("offset", wasm.I32))
	index := wasm.Do("i32.wrap_i64", wasm.Do("i64.xor", key, wasm.Do("i64.shr_u", key, wasm.Const64(memory.ExtentMix))))
	index = wasm.Do("i32.and", index, wasm.Const32(len(memory.Extents{})-1))
	limit := unsafe.Offsetof(memory.Extent{}.Readable)
	if isStore {
		limit = unsafe.Offsetof(memory.Extent{}.Writable)
	}
	e.emit(
		wasm.Set("address", e.address(in)),
		wasm.Set("key", wasm.Do("i64.shr_u", address, wasm.Const64(memory.OffsetBits))),
		wasm.Set("extent", wasm.Do("i32.add", base, wasm.Do("i32.mul", index, wasm.Const32(unsafe.Sizeof(memory.Extent{}))))),
		wasm.Set("offset", wasm.Do("i32.and", wasm.Do("i32.wrap_i64", address), wasm.Const32(1<<memory.OffsetBits-1))),
		unusualIf(wasm.Do("i64.ne", key, wasm.Access("i64.load", extentsAt+unsafe.Offsetof(memory.Extent{}.Key), entry))),
		unusualIf(wasm.Do("i32.gt_u", wasm.Do("i32.add", offset, wasm.Const32(int(in.Size))), wasm.Access("i32.load", extentsAt+limit, entry))),
		wasm.Set(at, wasm.Do("i32.add", wasm.Do("i32.add", base, offset), wasm.Access("i32.load", extentsAt+unsafe.Offsetof(memory.Extent{}.Start), entry))),
	)
}

// repeat is race.Memo's methods.
func (e *emitter) repeat(size uint8, at string) {
	memo := memosAt + uintptr(e.site)*unsafe.Sizeof(race.Memo{})
	context := memo + unsafe.Offsetof(race.Memo{}.Context)
	shadow, misaligned := wasm.Get(e.local("shadow", wasm.I32)), wasm.Do("i32.and", wasm.Get(at), wasm.Const32(memory.Granule-1))
	e.emit(
		unusualIf(wasm.Do("i64.ne", field("i64.load", context+unsafe.Offsetof(race.Context{}.Epoch)), field("i64.load", epochAt))),
		unusualIf(wasm.Do("i64.ne", field("i64.load", context+unsafe.Offsetof(race.Context{}.Callers)), callers)),
		wasm.Set("shadow", wasm.Do("i32.add", wasm.Get(at), field("i32.load", shadowAt))),
	)
	t := string(wasm.I32)
	if size == 8 {
		t = string(wasm.I64)
	}
	from, to := field(t+".load", memo+unsafe.Offsetof(race.Memo{}.From)), field(t+".load", memo+unsafe.Offsetof(race.Memo{}.To))
	if size == 1 {
		e.emit(unusualIf(wasm.Do("i32.ne", wasm.Access("i32.load", 0, wasm.Do("i32.sub", shadow, misaligned)), to)))
		return
	}
	history := wasm.Access(t+".load", 0, shadow)
	e.emit(
		unusualIf(misaligned),
		wasm.Named("br_if", "checked", wasm.Do(t+".eq", history, to)),
		unusualIf(wasm.Do(t+".ne", history, from)),
		wasm.Access(t+".store", 0, shadow, to),
	)
}
