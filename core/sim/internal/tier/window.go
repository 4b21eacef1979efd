package tier

import (
	"math"
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// A Window is what one site has learnt from its last checks, so that the next need not be made in full. It
// outlasts the call and the entry in which it was opened, so a check is hoisted out of loops and calls alike.
//
// A window is right for as long as the same thread runs with the same clock, no object ends or moves, and the
// shadow changes only by accesses. Where the code ends a life, it shuts the windows: see Objects.Glimpses. If the
// machine has done any, it sets Header.IsStale, and they are shut on the next entry.
type Window struct {
	// Under the Callers, the site's access changes the shadow From into To. Under any, it leaves Same as it is.
	Callers, From, To, Same uint64
	// Next leads to the next of the windows that are not shut, and is 0 in one that is. Header.Open is the first.
	Next uint32
	// The site may access Room aligned places from the address Origin on. Start is added to
	// the low half of one to find it in the host's memory; but see pinned.
	Start        uint32
	Room, Origin uint64
}

// noShadow is the From and the Same of a window that is shut.
const noShadow = math.MaxUint64

// lastWindow is the Next that ends the list.
const lastWindow = 1

// The offsets of a window's fields.
const (
	windowCallers = unsafe.Offsetof(Window{}.Callers)
	windowFrom    = unsafe.Offsetof(Window{}.From)
	windowTo      = unsafe.Offsetof(Window{}.To)
	windowSame    = unsafe.Offsetof(Window{}.Same)
	windowNext    = unsafe.Offsetof(Window{}.Next)
	windowStart   = unsafe.Offsetof(Window{}.Start)
	windowRoom    = unsafe.Offsetof(Window{}.Room)
	windowOrigin  = unsafe.Offsetof(Window{}.Origin)
	windowBytes   = unsafe.Sizeof(Window{})
)

// windowAt returns the place of a site's window, in a program with so many. Later sites have lower
// places, since wazero checks no access that is below an earlier one from the same base.
func windowAt(site uint32, sites int) uintptr {
	return memoAt(uint32(sites)) + uintptr(sites-1-int(site))*windowBytes
}

// Prepare shuts the windows of a header that is all zero.
func (h *Header) Prepare(sites int) {
	first := (*Window)(unsafe.Add(unsafe.Pointer(h), windowAt(uint32(sites-1), sites)))
	windows := unsafe.Slice(first, sites)
	for i := range windows {
		windows[i] = Window{From: noShadow, Same: noShadow}
	}
	h.Open = lastWindow
}

// inWindow loads a field of the window that a helper is working on, and setInWindow stores one.
func inWindow(load string, offset uintptr) wasm.Code {
	return wasm.Access(load, offset, wasm.Get("window"))
}

func setInWindow(store string, offset uintptr, value wasm.Code) wasm.Code {
	return wasm.Access(store, offset, wasm.Get("window"), value)
}

// takeWindow sets the local "window" to that of the local "site", and sees to it that it will be shut.
func (b *builder) takeWindow() {
	window := wasm.Get(b.local("window", wasm.I32))
	distance := wasm.Do("i32.mul", wasm.Get("site"), wasm.Const32(windowBytes))
	first := wasm.Do("i32.add", base, wasm.Const32(windowAt(0, b.sites)))
	b.emit(wasm.Set("window", wasm.Do("i32.sub", first, distance)))
	// The field that lies last is touched first, so that the host's check of it serves for the others.
	b.emit(wasm.Do("drop", inWindow("i64.load", windowOrigin)))
	b.emit(wasm.Rarely(wasm.Do("i32.eqz", inWindow("i32.load", windowNext)),
		setInWindow("i32.store", windowNext, field("i32.load", openAt)),
		wasm.Access("i32.store", openAt, base, wasm.Do("i32.sub", window, base)),
	))
}

// shutWindows is the helper $shut(base).
func shutWindows(b *builder) {
	b.params(wasm.I32, "base")
	next := wasm.Get(b.local("next", wasm.I32))
	b.local("window", wasm.I32)
	b.emit(
		wasm.Set("next", field("i32.load", openAt)),
		wasm.Access("i32.store", openAt, base, wasm.Const32(lastWindow)),
		wasm.Named("loop", "each"),
		wasm.If(wasm.Do("i32.eq", next, wasm.Const32(lastWindow)), succeed),
		wasm.Set("window", wasm.Do("i32.add", base, next)),
		setInWindow("i64.store", windowRoom, wasm.Const64(0)),
		setInWindow("i64.store", windowFrom, wasm.Const64(noShadow)),
		setInWindow("i64.store", windowSame, wasm.Const64(noShadow)),
		wasm.Set("next", inWindow("i32.load", windowNext)),
		setInWindow("i32.store", windowNext, wasm.Const32(0)),
		wasm.Named("br", "each"),
		wasm.Do("end"),
		wasm.Do("unreachable"),
	)
}

// openWindow is the helper $open(base, site, size, kind, address). It opens
// a site's window on the object at an address, or fails if the access there is not allowed.
func openWindow(b *builder) {
	b.params(wasm.I32, "base", "site", "size", "kind")
	b.params(wasm.I64, "address")
	size := wasm.Get("size")
	b.failIfMisaligned()
	limit := b.findExtent()
	b.takeWindow()
	b.glimpse(memory.Fleeting)
	// A size is a power of two, and its alignment is that or the granule.
	shift := wasm.Do("i32.ctz", alignmentOf(size))
	places := wasm.Do("i32.add", wasm.Do("i32.shr_u", wasm.Do("i32.sub", limit, size), shift), wasm.Const32(1))
	b.emit(
		setInWindow("i64.store", windowOrigin, masked(address, ^offsetMask)),
		setInWindow("i64.store", windowRoom, wasm.Do("i64.extend_i32_u", places)),
		setInWindow("i32.store", windowStart, wasm.Do("i32.sub", at, wasm.Do("i32.wrap_i64", address))),
		succeed,
	)
}

// pinWindow is the helper $pin(base, site, size, kind, address, callers). It checks an access
// in full, and leaves the site's window open on that one address, or else fails.
func pinWindow(b *builder) {
	b.params(wasm.I32, "base", "site", "size", "kind")
	b.params(wasm.I64, "address", "callers")
	b.takeWindow()
	b.emit(setInWindow("i64.store", windowRoom, wasm.Const64(0)))
	b.failIfMisaligned()
	b.findExtent()
	b.glimpse(memory.Fleeting | memory.Wipeable)
	b.failUnless(b.callHelper("sweep", base, wasm.Get("site"), wasm.Get("size"), wasm.Get("kind"), at, callers))
	b.emit(
		setInWindow("i64.store", windowOrigin, address),
		setInWindow("i64.store", windowRoom, wasm.Const64(1)),
		setInWindow("i32.store", windowStart, at),
		succeed,
	)
}
