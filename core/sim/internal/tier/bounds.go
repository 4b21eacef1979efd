package tier

import (
	"math/bits"
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// This file finds where an address lies in the host's memory, and checks it against its object's bounds.
// The object comes from the extents, and if it is missing there the code stops, so that the machine provides it.

const offsetMask uint64 = 1<<memory.OffsetBits - 1

// These locals have the present access's address in the program, and its place in the host's memory.
var address, at = wasm.Get("address"), wasm.Get("at")

// window loads a field of the present site's.
func (e *emitter) window(load string, offset uintptr) wasm.Code {
	return field(load, windowAt(e.site, e.sites)+offset)
}

// locateByWindow sets "at" for an access that is likely to be in the same object as the site's last:
//
//	if rotr(address - Origin, 2) >= Room: br_if $stop (!$open(...))
//	at = Start + address
//
// The rotation makes the distance of an address that is not aligned too large.
func (e *emitter) locateByWindow(size uint8, kind race.Kind) {
	distance := wasm.Do("i64.sub", address, e.window("i64.load", windowOrigin))
	if size > 1 {
		shift := bits.TrailingZeros8(min(size, memory.Granule))
		distance = wasm.Do("i64.rotr", distance, wasm.Const64(uint64(shift)))
	}
	e.emit(wasm.IfRarely(wasm.Do("i64.ge_u", distance, e.window("i64.load", windowRoom))))
	e.stopUnless(e.callHelper("open", base, wasm.Const32(e.site), wasm.Const32(size), wasm.Const32(kind), address))
	e.emit(wasm.Do("end"))
	e.let("at", wasm.I32, wasm.Do("i32.add", e.window("i32.load", windowStart), wasm.Do("i32.wrap_i64", address)))
}

// pinned sets "at" for an access that is likely to have the same address as the site's last. It checks the
// shadow too, but only if the address is new: an access that is repeated by its thread changes nothing.
func (e *emitter) pinned(size uint8, kinds ...race.Kind) {
	distance := wasm.Do("i64.sub", address, e.window("i64.load", windowOrigin))
	e.emit(wasm.IfRarely(wasm.Do("i64.ge_u", distance, e.window("i64.load", windowRoom))))
	for _, kind := range kinds {
		site := wasm.Const32(e.site)
		e.stopUnless(e.callHelper("pin", base, site, wasm.Const32(size), wasm.Const32(kind), address, callers))
	}
	e.emit(wasm.Do("end"))
	e.let("at", wasm.I32, e.window("i32.load", windowStart))
}

// locate sets "at" for an access whose object may be any. It uses no window.
func (e *emitter) locate(size uint8, kind race.Kind) {
	limit := extentReadableAt
	if kind&race.Write != 0 {
		limit = extentWritableAt
	}
	var extent wasm.Code
	if earlier, isEcho := e.echoes[e.site]; isEcho {
		extent = wasm.Get(e.local(earlier.local(), wasm.I32))
	} else {
		extent = e.extentSlot()
	}
	offset := e.placeIn(extent)
	// The low bits stay in the comparison, so an access that is not aligned for the shadow matches no extent.
	alignment := uint64(min(max(size, 1), memory.Granule))
	object := masked(address, ^offsetMask|(alignment-1))
	e.stopIf(wasm.Do("i64.ne", object, wasm.Access("i64.load", extentAddressAt, extent)))
	end := wasm.Do("i32.add", offset, wasm.Const32(size))
	e.stopIf(wasm.Do("i32.gt_u", end, wasm.Access("i32.load", limit, extent)))
}

// lookUpExtent returns the extent that the address leads to, and what placeIn does for that.
func (b *builder) lookUpExtent() (extent, offset wasm.Code) {
	extent = b.extentSlot()
	return extent, b.placeIn(extent)
}

// placeIn returns the offset of the address in its object. It sets "at" as if an extent were the right one.
func (b *builder) placeIn(extent wasm.Code) (offset wasm.Code) {
	offset = b.let("offset", wasm.I32, wasm.Do("i32.and", wasm.Do("i32.wrap_i64", address), wasm.Const32(offsetMask)))
	// The field that lies last is read first, so that the host's check of it serves for the others.
	start := wasm.Do("i32.add", base, wasm.Access("i32.load", extentStartAt, extent))
	b.let("at", wasm.I32, wasm.Do("i32.add", start, offset))
	return offset
}

// extentSlot is memory.Extents.of.
func (b *builder) extentSlot() (extent wasm.Code) {
	key := b.let("object", wasm.I64, wasm.Do("i64.shr_u", address, wasm.Const64(memory.OffsetBits)))
	hash := wasm.Do("i64.xor", key, wasm.Do("i64.shr_u", key, wasm.Const64(uint64(memory.ExtentMix(b.layout.Extents)))))
	index := wasm.Do("i32.and", wasm.Do("i32.wrap_i64", hash), wasm.Const32(b.layout.Extents-1))
	distance := wasm.Do("i32.mul", index, wasm.Const32(unsafe.Sizeof(memory.Extent{})))
	first := wasm.Do("i32.add", base, wasm.Const32(HeaderSize(b.sites)))
	return b.let("extent", wasm.I32, wasm.Do("i32.add", first, distance))
}

// findExtent is locate in a helper that has the locals "address", "size" and "kind". The size
// must be under 2^30. It returns how many bytes of the object allow that kind of access.
func (b *builder) findExtent() (limit wasm.Code) {
	extent, offset := b.lookUpExtent()
	isWrite := wasm.Do("i32.and", wasm.Get("kind"), wasm.Const32(race.Write))
	writable := wasm.Access("i32.load", extentWritableAt, extent)
	readable := wasm.Access("i32.load", extentReadableAt, extent)
	limit = b.let("limit", wasm.I32, wasm.Do("select", writable, readable, isWrite))
	b.failIf(wasm.Do("i64.ne", masked(address, ^offsetMask), wasm.Access("i64.load", extentAddressAt, extent)))
	b.failIf(wasm.Do("i32.gt_u", wasm.Do("i32.add", offset, wasm.Get("size")), limit))
	return limit
}

// alignmentOf returns what the address of a scalar must be a multiple of, if the machine is to have no say.
func alignmentOf(size wasm.Code) wasm.Code {
	granule := wasm.Const32(memory.Granule)
	return wasm.Do("select", size, granule, wasm.Do("i32.lt_u", size, granule))
}

func (b *builder) failIfMisaligned() {
	mask := wasm.Do("i32.sub", alignmentOf(wasm.Get("size")), wasm.Const32(1))
	b.failIf(wasm.Do("i32.and", wasm.Do("i32.wrap_i64", address), mask))
}

// reachRange is the helper $reach(base, site, size, kind, address, callers). It checks
// an access of any size but 0 and any alignment, and returns where that lies.
func reachRange(b *builder) {
	b.params(wasm.I32, "base", "site", "size", "kind")
	b.params(wasm.I64, "address", "callers")
	b.findExtent()
	b.failUnless(b.callHelper("sweep", base, wasm.Get("site"), wasm.Get("size"), wasm.Get("kind"), at, callers))
	b.emit(at)
}

// addressOf is bytecode.Instr.Address.
func (e *emitter) addressOf(in *bytecode.Instr) wasm.Code {
	sum := e.get(in.B)
	if in.Scale() != 0 {
		sum = wasm.Do("i64.add", sum, scaled(e.signed(in.C, in.Spare), uint64(in.Scale())))
	}
	return wasm.Do("i64.add", sum, wasm.Const64(uint64(in.Offset())))
}
