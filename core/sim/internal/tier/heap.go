package tier

import (
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// This file has malloc, calloc and free, under a memory.HeapLoan. It leaves empty and long blocks to the machine.

// The places of the fields of the header's Heap, and of its first Deal.
const (
	heapAt         = unsafe.Offsetof(Header{}.Heap)
	dealCountAt    = heapAt + unsafe.Offsetof(memory.HeapLoan{}.Length)
	dealRoomAt     = heapAt + unsafe.Offsetof(memory.HeapLoan{}.Room)
	heapSurplusAt  = heapAt + unsafe.Offsetof(memory.HeapLoan{}.Surplus)
	heapReusedAt   = heapAt + unsafe.Offsetof(memory.HeapLoan{}.Reused)
	heapOfferedAt  = heapAt + unsafe.Offsetof(memory.HeapLoan{}.Offered)
	heapFreshAt    = heapAt + unsafe.Offsetof(memory.HeapLoan{}.Fresh)
	heapFreshEndAt = heapAt + unsafe.Offsetof(memory.HeapLoan{}.FreshEnd)
	heapDueAt      = heapAt + unsafe.Offsetof(memory.HeapLoan{}.Due)
	dealsAt        = heapAt + unsafe.Offsetof(memory.HeapLoan{}.Deals)

	dealAddressAt = dealsAt + unsafe.Offsetof(memory.Deal{}.Address)
	dealKindAt    = dealsAt + unsafe.Offsetof(memory.Deal{}.Kind)
	dealSiteAt    = dealsAt + unsafe.Offsetof(memory.Deal{}.Site)
	dealStartAt   = dealsAt + unsafe.Offsetof(memory.Deal{}.Start)
	dealSizeAt    = dealsAt + unsafe.Offsetof(memory.Deal{}.Size)
)

// heap emits a call of malloc, calloc or free.
func (e *emitter) heap(in *bytecode.Instr) {
	x := e.program.Calls[in.B].Args
	switch {
	case e.program.IsSystem(e.site):
		e.stop() // The block is put down to a caller, of which the code may have kept no track.
	case in.Builtin() == bytecode.Malloc:
		size, _ := e.blockSize(x[0])
		e.allocate(in.A, size, memory.Making)
	case in.Builtin() == bytecode.Calloc:
		e.stopIf(isAbove(wasm.Do("i64.or", e.get(x[0]), e.get(x[1])), longestBlock))
		total := e.let("total", wasm.I64, wasm.Do("i64.mul", e.get(x[0]), e.get(x[1])))
		e.stopIf(isAbove(wasm.Do("i64.sub", total, wasm.Const64(1)), longestBlock-1))
		e.allocate(in.A, wasm.Do("i32.wrap_i64", total), memory.MakingDefined)
	default:
		e.deallocate(x[0])
	}
}

// allocate makes a block, and gives a register its address.
func (e *emitter) allocate(to bytecode.Reg, size wasm.Code, kind memory.DealKind) {
	e.inStretch(stepsFor(size, bytecode.AllocatedPerStep), func() {
		made := e.let("made", wasm.I32, e.callHelper("malloc", base, wasm.Const32(e.site), size, wasm.Const32(kind)))
		e.stopUnless(made)
		e.emit(e.set(to, wasm.Access("i64.load", 0, made)))
	})
}

// deallocate frees a block, or nothing for null. That is a write to all of it, unless the thread is alone.
func (e *emitter) deallocate(pointer bytecode.Reg) {
	e.emit(wasm.Do("if", wasm.Do("i64.eqz", e.get(pointer))))
	e.inStretch(wasm.Const32(0), func() {})
	e.emit(wasm.Do("else"))
	size := e.measureBlock(pointer)
	e.stopIf(areDealsFull())
	written := e.let("written", wasm.I32, wasm.Do("select", wasm.Const32(0), size, isAlone()))
	e.inStretch(stepsFor(written, bytecode.BytesPerStep), func() {
		e.emit(wasm.Do("if", written))
		e.reach("at", pointer, size, race.Write)
		e.emit(wasm.Do("end"))
		e.emit(wasm.Do("drop", e.callHelper("free", base, wasm.Const32(e.site), e.get(pointer))))
	})
	e.emit(wasm.Do("end"))
}

// isAlone reports whether the thread is the main one, and has yet to start another.
func isAlone() wasm.Code { return wasm.Do("i64.eqz", field("i64.load", callerMaskAt)) }

func areDealsFull() wasm.Code {
	return wasm.Do("i32.ge_u", field("i32.load", dealCountAt), field("i32.load", dealRoomAt))
}

// measureBlock returns the size of the live block that starts at an address, or stops.
func (e *emitter) measureBlock(pointer bytecode.Reg) (size wasm.Code) {
	e.let("address", wasm.I64, e.get(pointer))
	extent := e.extentSlot()
	e.stopUnless(hasRole(extent, memory.Block))
	e.stopIf(wasm.Do("i64.ne", address, wasm.Access("i64.load", extentAddressAt, extent)))
	size = e.let("size", wasm.I32, wasm.Access("i32.load", extentWritableAt, extent))
	e.stopIf(wasm.Do("i32.ge_u", wasm.Do("i32.sub", size, wasm.Const32(1)), wasm.Const32(longestBlock)))
	return size
}

// touchesOfFree returns the write of a free, and stops at one that makes none.
func (e *emitter) touchesOfFree(pointer bytecode.Reg) []touch {
	e.stopIf(isAlone())
	return []touch{{address: e.get(pointer), size: e.measureBlock(pointer), kind: race.Write}}
}

// addDeal lists one of a kind, for the locals "address" and "site". It returns it, less dealsAt.
func (b *builder) addDeal(kind wasm.Code) (deal wasm.Code) {
	distance := wasm.Do("i32.mul", field("i32.load", dealCountAt), wasm.Const32(unsafe.Sizeof(memory.Deal{})))
	deal = b.let("deal", wasm.I32, wasm.Do("i32.add", base, distance))
	b.emit(
		wasm.Access("i32.store", dealSiteAt, deal, wasm.Get("site")),
		wasm.Access("i32.store", dealKindAt, deal, kind),
		wasm.Access("i64.store", dealAddressAt, deal, address),
		addTo(dealCountAt, 1),
	)
	return deal
}

// makeBlock is the helper $malloc(base, site, size, kind), which is memory.Memory.Allocate. It returns the place
// of the block's address.
func makeBlock(b *builder) {
	b.params(wasm.I32, "base", "site", "size", "kind")
	size := wasm.Get("size")
	start := b.let("start", wasm.I32, field("i32.load", loanTopAt))
	top := b.let("top", wasm.I32, wasm.Do("i32.add", start, footprint(size)))
	b.failIf(areDealsFull())
	b.failIf(wasm.Do("i32.gt_u", top, field("i32.load", loanLimitAt)))
	inArena := wasm.Do("i64.shl", wasm.Do("i64.extend_i32_u", b.takeBlockIndex()), wasm.Const64(memory.OffsetBits))
	b.let("address", wasm.I64, wasm.Do("i64.or", field("i64.load", arenaAt), inArena))

	b.raiseTop(top)
	isShort := wasm.Do("i32.le_u", size, wasm.Const32(memory.LongestFleeting))
	role := wasm.Do("select", wasm.Const32(memory.Block|memory.Fleeting), wasm.Const32(memory.Block), isShort)
	b.fillExtent(b.extentSlot(), start, size, role)
	place := wasm.Do("i32.add", base, start)
	b.zeroFor(size, place, b.shadowOf(place))
	deal := b.addDeal(wasm.Get("kind"))
	b.emit(
		wasm.Access("i32.store", dealSizeAt, deal, size),
		wasm.Access("i32.store", dealStartAt, deal, start),
		wasm.Do("i32.add", deal, wasm.Const32(dealAddressAt)),
	)
}

// takeBlockIndex takes that of the next block, or fails.
func (b *builder) takeBlockIndex() (index wasm.Code) {
	b.emit(wasm.Do("if", wasm.Do("i32.gt_s", field("i32.load", heapSurplusAt), wasm.Const32(0))))
	reused := b.let("reused", wasm.I32, field("i32.load", heapReusedAt))
	b.failIf(wasm.Do("i32.ge_u", reused, field("i32.load", heapOfferedAt)))
	distance := wasm.Do("i32.mul", reused, wasm.Const32(unsafe.Sizeof(memory.HeapLoan{}.Due[0])))
	b.let("index", wasm.I32, wasm.Access("i32.load", heapDueAt, wasm.Do("i32.add", base, distance)))
	b.emit(addTo(heapReusedAt, 1), addTo(heapSurplusAt, -1), wasm.Do("else"))

	index = b.let("index", wasm.I32, field("i32.load", heapFreshAt))
	b.failIf(wasm.Do("i32.ge_u", index, field("i32.load", heapFreshEndAt)))
	b.emit(addTo(heapFreshAt, 1), wasm.Do("end"))
	return index
}

// freeBlock is the helper $free(base, site, address), which is memory.Memory.Free for a block that has an extent.
func freeBlock(b *builder) {
	b.params(wasm.I32, "base", "site")
	b.params(wasm.I64, "address")
	extent := b.extentSlot()
	start := b.let("start", wasm.I32, wasm.Access("i32.load", extentStartAt, extent))
	// The Limit also keeps allocas within the stack, so it comes down with the Top.
	lowerLimit := increase(loanLimitAt, wasm.Do("i32.sub", wasm.Const32(0), wasm.Get("bytes")))
	b.giveBack(start, wasm.Access("i32.load", extentWritableAt, extent), lowerLimit)
	b.clearExtent(extent)
	b.addDeal(wasm.Const32(memory.Freeing))

	// A block goes to the quarantine of the arena that it came from, which may be another thread's.
	b.emit(increase(heapSurplusAt, isInArena(arenaAt)))
	// The windows on a block that is not fleeting have not been noted, so all must be shut.
	b.emit(wasm.If(wasm.Not(hasRole(extent, memory.Fleeting)), wasm.Do("return", b.callHelper("shut", base))))
	b.forgetGlimpses()
	b.emit(succeed)
}
