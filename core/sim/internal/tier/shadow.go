package tier

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// This file checks accesses for races. The code only takes the detector's shortcuts: it repeats a change of
// shadow that the machine has found to be ordinary, and stops at any other. To repeat one twice changes no more.

// shadowOf returns the address of the shadow for a place. A granule and its word are the same size.
func (l *linker) shadowOf(place wasm.Code) wasm.Code {
	return wasm.Do("i32.add", place, wasm.Const32(l.layout.Shadow))
}

// inShadow is a load or a store of the shadow for a place. The host's check of that serves for the place too.
func (l *linker) inShadow(op string, place wasm.Code, value ...wasm.Code) wasm.Code {
	return wasm.Access(op, uintptr(l.layout.Shadow), place, slices.Concat(value...))
}

// keyOf is race.Stamp.Key for the running thread, given the Key of a zero Stamp and word.
func keyOf(shape, word wasm.Code) wasm.Code {
	return wasm.Do("i64.or", wasm.Do("i64.or", field("i64.load", stampAt), shape), wasm.Do("i64.extend_i32_u", word))
}

// shapeOf returns that for a Kind and a Part, which are i32s.
func shapeOf(kind, part wasm.Code) wasm.Code {
	both := wasm.Do("i32.or", wasm.Do("i32.shl", kind, wasm.Const32(memory.Granule)), part)
	return wasm.Do("i64.shl", wasm.Do("i64.extend_i32_u", both), wasm.Const64(race.PartShift))
}

// slotOf returns the address of an item of a table, less the table's place, for the top bits of a hash × Scatter.
func slotOf(hash wasm.Code, indexBits uint64, itemBytes uintptr) wasm.Code {
	index := wasm.Do("i64.shr_u", wasm.Do("i64.mul", hash, wasm.Const64(race.Scatter)), wasm.Const64(64-indexBits))
	return wasm.Do("i32.add", base, wasm.Do("i32.wrap_i64", scaled(index, uint64(itemBytes))))
}

// scaled multiplies a word by a constant.
func scaled(word wasm.Code, factor uint64) wasm.Code {
	if bits.OnesCount64(factor) == 1 {
		return wasm.Do("i64.shl", word, wasm.Const64(uint64(bits.TrailingZeros64(factor))))
	}
	return wasm.Do("i64.mul", word, wasm.Const64(factor))
}

func knownSlot(key wasm.Code) wasm.Code { return slotOf(key, race.KnownBits, wordBytes) }

// isUnknown is the opposite of race.Detector.Knows.
func isUnknown(key wasm.Code) wasm.Code {
	return wasm.Do("i64.ne", wasm.Access("i64.load", knownAt, knownSlot(key)), key)
}

// checkWords checks an access of 4 or 8 bytes at "at", by the quickest way that applies:
//
//	if shadow[at] != Same:
//	  if shadow[at] == From && callers == Callers: shadow[at] = To
//	  else if the access is Known, and the window is not shut: Same = shadow[at]
//	  else: br_if $stop (!$repeat8(...))
//
// At a site that wavers, the first test would often fail, and the processor could not foresee when. So there:
//
//	if the access is not Known, and shadow[at] != Same:
//	  if shadow[at] == From && callers == Callers: shadow[at] = To
//	  else: br_if $stop (!$repeat8(...))
func (e *emitter) checkWords(size uint8, kind race.Kind) {
	t, repeat := wasm.I32, "repeat4"
	if size == wordBytes {
		t, repeat = wasm.I64, "repeat8"
	}
	shape := wasm.Const64(uint64(race.Stamp(0).Key(kind, race.Whole, 0)))
	words := e.let("words."+string(t), t, e.inShadow(t.Op("load"), at))
	differs := wasm.Do(t.Op("ne"), words, e.window(t.Op("load"), windowSame))
	if e.wavers[e.site] {
		e.emit(wasm.IfRarely(e.areUnknown(t, words, shape)), wasm.Do("if", differs))
	} else {
		e.emit(wasm.IfRarely(differs))
	}

	fromDiffers := reinterpretUnsigned(wasm.Do(t.Op("xor"), words, e.window(t.Op("load"), windowFrom)), t)
	callersDiffer := wasm.Do("i64.xor", callers, e.window("i64.load", windowCallers))
	e.emit(wasm.Do("if", wasm.Do("i64.eqz", wasm.Do("i64.or", fromDiffers, callersDiffer))))
	e.emit(e.inShadow(t.Op("store"), at, e.window(t.Op("load"), windowTo)), wasm.Do("else"))

	change := e.callHelper(repeat, base, wasm.Const32(e.site), e.shadowOf(at), shape, callers)
	if e.wavers[e.site] {
		e.stopUnless(change)
	} else {
		doubt := e.areUnknown(t, words, shape)
		if e.habits[e.site] == hopping {
			doubt = wasm.Do("i32.or", doubt, e.isShut())
		}
		e.emit(wasm.Do("if", wasm.Not(doubt)), e.setSame(t, words), wasm.Do("else"))
		e.stopUnless(change)
	}
	e.emit(wasm.Do("end"), wasm.Do("end"), wasm.Do("end"))
}

// areUnknown is isUnknown for the one or two words of an access.
func (e *emitter) areUnknown(t wasm.Type, words, shape wasm.Code) wasm.Code {
	if t == wasm.I32 {
		return isUnknown(e.let("key", wasm.I64, keyOf(shape, words)))
	}
	// One key serves for both granules only if their words are equal.
	key := e.let("key", wasm.I64, keyOf(shape, wasm.Do("i32.wrap_i64", words)))
	keyDiffers := wasm.Do("i64.xor", key, wasm.Access("i64.load", knownAt, knownSlot(key)))
	wordsDiffer := wasm.Do("i64.xor", words, wasm.Do("i64.rotr", words, wasm.Const64(32)))
	return isNonZero(wasm.Do("i64.or", keyDiffers, wordsDiffer))
}

// isShut tests the present site's window, which must then stay as it is. Only a site that hops can find it so.
func (e *emitter) isShut() wasm.Code { return wasm.Do("i32.eqz", e.window("i32.load", windowNext)) }

func (e *emitter) setSame(t wasm.Type, words wasm.Code) wasm.Code {
	return wasm.Access(t.Op("store"), windowAt(e.site, e.sites)+windowSame, base, words)
}

// reinterpretUnsigned makes an i64 of an integer of either type.
func reinterpretUnsigned(n wasm.Code, t wasm.Type) wasm.Code {
	if t == wasm.I32 {
		return wasm.Do("i64.extend_i32_u", n)
	}
	return n
}

// checkPart checks an access within one granule, at "at". A granule changes with each of its bytes, so the site is
// taken to waver:
//
//	if the access is not Known: br_if $stop (!$change(...))
func (e *emitter) checkPart(size uint8, kind race.Kind) {
	granule := e.let("granule", wasm.I32, wasm.Do("i32.and", at, wasm.Const32(-memory.Granule)))
	skipped := wasm.Do("i64.extend_i32_u", wasm.Do("i32.and", at, wasm.Const32(memory.Granule-1)))
	part := wasm.Do("i64.shl", wasm.Const64(uint64(race.Stamp(0).Key(race.Read, 1<<size-1, 0))), skipped)
	shape := wasm.Do("i64.or", part, wasm.Const64(uint64(race.Stamp(0).Key(kind, 0, 0))))
	e.changePart(wasm.Const32(e.site), granule, shape, e.stopUnless)
}

// changePart makes the change for a part of a granule, or else gives up in some way.
func (b *builder) changePart(site, granule, shape wasm.Code, giveUpUnless func(wasm.Code)) {
	key := b.let("key", wasm.I64, keyOf(shape, b.inShadow("i32.load", granule)))
	b.emit(wasm.IfRarely(isUnknown(key)))
	giveUpUnless(b.callHelper("change", base, site, granule, key, callers))
	b.emit(wasm.Do("end"))
}

// changeGranule is the helper $change(base, site, granule, key, callers). It makes a change that the tables have.
func changeGranule(b *builder) {
	b.params(wasm.I32, "base", "site", "granule")
	b.params(wasm.I64, "key", "callers")
	b.emit(b.inShadow("i32.store", wasm.Get("granule"), b.findChange(wasm.Get("key"))), succeed)
}

// The places of the first Change's fields.
const (
	changeKeyAt     = changesAt + unsafe.Offsetof(race.Change{}.Key)
	changeCallersAt = changesAt + unsafe.Offsetof(race.Change{}.Callers)
	changeSiteAt    = changesAt + unsafe.Offsetof(race.Change{}.Site)
	changeToAt      = changesAt + unsafe.Offsetof(race.Change{}.To)
)

// follow sets the local "to" to the word that follows from another after an access of a shape, or fails. It is for
// a helper that has the locals "site" and "callers".
func (b *builder) follow(shape, from wasm.Code) (to wasm.Code) {
	key := b.let("key", wasm.I64, keyOf(shape, from))
	to = b.let("to", wasm.I32, from)
	b.emit(wasm.IfRarely(isUnknown(key)))
	b.findChange(key)
	b.emit(wasm.Do("end"))
	return to
}

// findChange is follow for an access that is not Known, by its key.
func (b *builder) findChange(key wasm.Code) (to wasm.Code) {
	spread := wasm.Do("i64.mul", wasm.Do("i64.extend_i32_u", wasm.Get("site")), wasm.Const64(race.SiteSpread))
	place := wasm.Do("i64.add", callers, spread)
	hash := wasm.Do("i64.add", wasm.Do("i64.mul", place, wasm.Const64(race.Scatter)), key)
	change := b.let("change", wasm.I32, slotOf(hash, race.ChangeBits, unsafe.Sizeof(race.Change{})))
	to = b.let("to", wasm.I32, wasm.Access("i32.load", changeToAt, change))
	b.failIf(wasm.Do("i64.ne", key, wasm.Access("i64.load", changeKeyAt, change)))
	b.failIf(wasm.Do("i64.ne", callers, wasm.Access("i64.load", changeCallersAt, change)))
	markedSite := wasm.Access("i32.load", changeSiteAt, change)
	b.emit(wasm.IfLikely(wasm.Do("i32.eq", markedSite, wasm.Get("site"))))
	// The access cannot race, so the same once more would change nothing.
	withoutWord := masked(key, ^uint64(math.MaxUint32))
	again := b.let("again", wasm.I64, wasm.Do("i64.or", withoutWord, wasm.Do("i64.extend_i32_u", to)))
	b.emit(wasm.Access("i64.store", knownAt, knownSlot(again), again), wasm.Do("else"))
	b.failIf(wasm.Do("i32.ne", markedSite, wasm.Do("i32.or", wasm.Get("site"), wasm.Const32(uint32(race.MayRace)))))
	b.emit(wasm.Do("end"))
	return to
}

// repeatChange is the helpers $repeat4 and $repeat8(base, site, shadow, shape, callers), which take the words
// of shadow as an integer of a type. They make a change that the tables have, and put it in the site's window.
func repeatChange(b *builder, t wasm.Type) {
	b.params(wasm.I32, "base", "site", "shadow")
	b.params(wasm.I64, "shape", "callers")
	shadow, shape := wasm.Get("shadow"), wasm.Get("shape")
	before := b.let("before", t, wasm.Access(t.Op("load"), 0, shadow))
	var after wasm.Code
	if t == wasm.I32 {
		after = b.follow(shape, before)
	} else {
		low := b.let("low", wasm.I32, wasm.Do("i32.wrap_i64", before))
		high := b.let("high", wasm.I32, wasm.Do("i32.wrap_i64", wasm.Do("i64.shr_u", before, wasm.Const64(32))))
		lowAfter := b.let("after", wasm.I64, wasm.Do("i64.extend_i32_u", b.follow(shape, low)))
		b.emit(wasm.IfRarely(wasm.Do("i32.ne", low, high)))
		highAfter := wasm.Do("i64.extend_i32_u", b.follow(shape, high))
		b.emit(wasm.Do("end"))
		after = b.let("after", wasm.I64, wasm.Do("i64.or", lowAfter, wasm.Do("i64.shl", highAfter, wasm.Const64(32))))
	}
	b.emit(wasm.Access(t.Op("store"), 0, shadow, after))
	b.takeWindow()
	b.emit(
		setInWindow("i64.store", windowCallers, callers),
		setInWindow(t.Op("store"), windowFrom, before),
		setInWindow(t.Op("store"), windowTo, after),
		setInWindow(t.Op("store"), windowSame, after),
		succeed,
	)
}

// sweepShadow is the helper $sweep(base, site, size, kind, at, callers), which is race.Detector.Record
// by shortcuts alone. If it fails, it may have changed some granules, as the machine is about to.
func sweepShadow(b *builder) {
	b.params(wasm.I32, "base", "site", "size", "kind", "at")
	b.params(wasm.I64, "callers")
	granule, whole, kind := wasm.Const32(memory.Granule), wasm.Const32(race.Whole), wasm.Get("kind")
	shadow := b.let("shadow", wasm.I32, wasm.Do("i32.and", b.shadowOf(at), wasm.Const32(-memory.Granule)))
	skipped := b.let("skipped", wasm.I32, wasm.Do("i32.and", at, wasm.Const32(memory.Granule-1)))
	// left counts the bytes from the start of the granule to the end of the access.
	left := b.let("left", wasm.I32, wasm.Do("i32.add", wasm.Get("size"), skipped))
	advance := func() {
		b.let("shadow", wasm.I32, wasm.Do("i32.add", shadow, granule))
		b.let("left", wasm.I32, wasm.Do("i32.sub", left, granule))
	}
	changeBytes := func(from wasm.Code) {
		count := wasm.Do("select", left, granule, wasm.Do("i32.lt_u", left, granule))
		upToEnd := wasm.Do("i32.sub", wasm.Do("i32.shl", wasm.Const32(1), count), wasm.Const32(1))
		shape := shapeOf(kind, wasm.Do("i32.and", upToEnd, wasm.Do("i32.shl", whole, from)))
		place := wasm.Do("i32.sub", shadow, wasm.Const32(b.layout.Shadow))
		b.changePart(wasm.Get("site"), place, shape, b.failUnless)
	}

	b.emit(wasm.IfRarely(skipped))
	changeBytes(skipped)
	advance()
	b.emit(wasm.Do("end"))

	// An access to a whole granule is mostly Known, or else the first of many with the same word and the same change.
	hasWhole := wasm.Do("i32.ge_s", left, granule)
	shape := b.let("shape", wasm.I64, shapeOf(kind, whole))
	b.emit(wasm.Named("loop", "run"), wasm.Do("if", hasWhole))
	from := b.let("from", wasm.I32, wasm.Access("i32.load", 0, shadow))
	key := b.let("key", wasm.I64, keyOf(shape, from))
	b.emit(wasm.Do("if", wasm.Not(isUnknown(key))))
	advance()
	b.emit(wasm.Named("br", "run"), wasm.Do("end"))
	to := b.findChange(key)
	b.emit(wasm.Named("loop", "alike"), wasm.Access("i32.store", 0, shadow, to))
	advance()
	b.emit(wasm.Do("if", hasWhole))
	b.emit(wasm.If(wasm.Do("i32.eq", wasm.Access("i32.load", 0, shadow), from), wasm.Named("br", "alike")))
	b.emit(wasm.Named("br", "run"), wasm.Do("end"), wasm.Do("end"), wasm.Do("end"), wasm.Do("end"))

	b.emit(wasm.IfRarely(wasm.Do("i32.gt_s", left, wasm.Const32(0))))
	changeBytes(wasm.Const32(0))
	b.emit(wasm.Do("end"), succeed)
}
