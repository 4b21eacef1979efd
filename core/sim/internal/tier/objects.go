package tier

import (
	"math"
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// Objects are those whose lives the code begins and ends by itself: its allocas (local.go) and the records of its
// tasks (task.go). They get the addresses and the bytes that the machine would have given them, under a memory.Loan.
// When the code stops, the machine adopts those that are left.
type Objects struct {
	memory.Loan
	// Latest is the byte of Stack at which the latest lies, and Ceiling the most that it may become.
	Latest, Ceiling uint32
	// Mark is the number of the thread's allocas, as StackSave gives it.
	Mark uint32
	// Glimpses has the places of the windows that have been opened on fleeting objects, since one last ended.
	// Those must be shut when the next does. If Glimpsed has counted more than fit, all windows must be.
	Glimpsed uint32
	Glimpses [32]uint32
	// Stack starts with one that is no object. Then come those that the machine has entrusted, and the code's own.
	Stack [512]Object
}

// An Object is one of the Objects.
type Object struct {
	memory.Brief
	// Frame is the place in the header of the frame that has made it, or Entrusted.
	Frame uint32
	Task
}

// Entrusted is the Frame of an object that the machine has made.
const Entrusted = math.MaxUint32

// Prepare is for an entry at which the machine has put some objects in the Stack, from its second place on.
// The code may make so many more.
func (o *Objects) Prepare(entrusted, more int) {
	for i := range 1 + entrusted {
		o.Stack[i].Frame = Entrusted
		o.Stack[i].Stage = NoTask
	}
	o.Latest = uint32(entrusted) * uint32(objectBytes)
	o.Ceiling = uint32(min(entrusted+more, len(o.Stack)-1)) * uint32(objectBytes)
}

// Left returns those that are there when the code has stopped, oldest first.
func (o *Objects) Left() []Object { return o.Stack[1 : 1+uintptr(o.Latest)/objectBytes] }

// HasBytes tells an object of memory from the place that a taskgroup has among them.
func (o *Object) HasBytes() bool { return o.Stage != Group }

// IsOf reports whether an object belongs to the frame at a word of Header.Frames.
func (o *Object) IsOf(word uint32) bool { return uintptr(o.Frame) == framesAt+wordBytes*uintptr(word) }

// The places of the fields of the header's Objects.
const (
	objectsAt   = unsafe.Offsetof(Header{}.Objects)
	arenaAt     = objectsAt + unsafe.Offsetof(Objects{}.Arena)
	loanTopAt   = objectsAt + unsafe.Offsetof(Objects{}.Top)
	loanLimitAt = objectsAt + unsafe.Offsetof(Objects{}.Limit)
	holesAt     = objectsAt + unsafe.Offsetof(Objects{}.Holes)
	highestAt   = objectsAt + unsafe.Offsetof(Objects{}.Highest)
	ringAt      = objectsAt + unsafe.Offsetof(Objects{}.Ring)
	ringFirstAt = objectsAt + unsafe.Offsetof(Objects{}.First)
	ringLastAt  = objectsAt + unsafe.Offsetof(Objects{}.Last)
	latestAt    = objectsAt + unsafe.Offsetof(Objects{}.Latest)
	ceilingAt   = objectsAt + unsafe.Offsetof(Objects{}.Ceiling)
	markAt      = objectsAt + unsafe.Offsetof(Objects{}.Mark)
	glimpsedAt  = objectsAt + unsafe.Offsetof(Objects{}.Glimpsed)
	glimpsesAt  = objectsAt + unsafe.Offsetof(Objects{}.Glimpses)
	stackAt     = objectsAt + unsafe.Offsetof(Objects{}.Stack)
	ringsAt     = unsafe.Offsetof(Header{}.Rings)

	extentRoleAt = unsafe.Offsetof(memory.Extent{}.Role)
)

// The places of the first Object's fields. Its Summary comes first. The code takes the Size, the Kind and Closed as
// one i32, which is its form.
const (
	objectIndexAt   = stackAt + unsafe.Offsetof(Object{}.Index)
	objectOriginAt  = stackAt + unsafe.Offsetof(Object{}.Origin)
	objectEndAt     = stackAt + unsafe.Offsetof(Object{}.End)
	objectFormAt    = stackAt + unsafe.Offsetof(Object{}.Size)
	objectAddressAt = stackAt + unsafe.Offsetof(Object{}.Address)
	objectStartAt   = stackAt + unsafe.Offsetof(Object{}.Start)
	objectFrameAt   = stackAt + unsafe.Offsetof(Object{}.Frame)

	kindShift = 8 * (unsafe.Offsetof(Object{}.Kind) - unsafe.Offsetof(Object{}.Size))
	closedBit = uintptr(1) << (8 * (unsafe.Offsetof(Object{}.Closed) - unsafe.Offsetof(Object{}.Size)))

	objectBytes  = unsafe.Sizeof(Object{})
	summaryBytes = unsafe.Sizeof(memory.Summary{})
)

// lent is the local that has the Object which is being worked on. The places of its fields are added to it.
var lent = wasm.Get("lent")

func inObject(load string, place uintptr) wasm.Code { return wasm.Access(load, place, lent) }

func setInObject(store string, place uintptr, value wasm.Code) wasm.Code {
	return wasm.Access(store, place, lent, value)
}

// objectForm returns some bits of the object's form.
func objectForm(bits uintptr) wasm.Code {
	return wasm.Do("i32.and", inObject("i32.load", objectFormAt), wasm.Const32(bits))
}

func objectSize() wasm.Code { return objectForm(memory.MaxBrief) }

// isForTasks tells the object of a task or a taskgroup from an alloca.
func isForTasks() wasm.Code { return inObject("i32.load", taskStageAt) }

// isOfOtherFrame reports whether another frame than the local "frame" has made the object.
func isOfOtherFrame() wasm.Code {
	return wasm.Do("i32.ne", inObject("i32.load", objectFrameAt), wasm.Do("i32.sub", frame, base))
}

// addTo adds to an i32 of the header.
func addTo(place uintptr, amount int) wasm.Code { return increase(place, wasm.Const32(amount)) }

// increase is addTo for an amount that is not constant.
func increase(place uintptr, amount wasm.Code) wasm.Code {
	return wasm.Access("i32.store", place, base, wasm.Do("i32.add", field("i32.load", place), amount))
}

// takeLatest makes the latest object the one that is worked on.
func (b *builder) takeLatest() {
	b.let("lent", wasm.I32, wasm.Do("i32.add", base, field("i32.load", latestAt)))
}

// footprint returns the bytes that an object of a size takes.
func footprint(size wasm.Code) wasm.Code {
	return wasm.Do("i32.and", wasm.Do("i32.add", size, wasm.Const32(wordBytes-1)), wasm.Const32(-wordBytes))
}

// makeObject is the helper $make(base, frame, origin, form), which is memory.Memory.Allocate. It returns the Object.
func makeObject(b *builder) {
	b.params(wasm.I32, "base", "frame", "origin", "form")
	latest := b.let("latest", wasm.I32, wasm.Do("i32.add", field("i32.load", latestAt), wasm.Const32(objectBytes)))
	size := wasm.Do("i32.and", wasm.Get("form"), wasm.Const32(memory.MaxBrief))
	start := b.let("start", wasm.I32, field("i32.load", loanTopAt))
	top := b.let("top", wasm.I32, wasm.Do("i32.add", start, footprint(size)))
	b.failIf(wasm.Do("i32.gt_u", latest, field("i32.load", ceilingAt)))
	b.failIf(wasm.Do("i32.gt_u", top, field("i32.load", loanLimitAt)))
	index := b.takeIndex()

	b.let("lent", wasm.I32, wasm.Do("i32.add", base, latest))
	b.raiseTop(top)
	b.emit(
		wasm.Access("i32.store", latestAt, base, latest),
		setInObject("i32.store", taskStageAt, wasm.Const32(uint32(NoTask))),
		setInObject("i32.store", objectFrameAt, wasm.Do("i32.sub", frame, base)),
		setInObject("i32.store", objectStartAt, start),
		setInObject("i32.store", objectFormAt, wasm.Get("form")),
		setInObject("i32.store", objectOriginAt, wasm.Get("origin")),
	)
	b.beginLife(index)
	b.emit(lent)
}

// raiseTop takes the bytes of the Loan up to a new Top.
func (b *builder) raiseTop(top wasm.Code) {
	packed := b.let("packed", wasm.I32, wasm.Do("i32.sub", top, field("i32.load", holesAt)))
	isRecord := wasm.Do("i32.gt_u", packed, field("i32.load", highestAt))
	b.emit(
		wasm.Access("i32.store", loanTopAt, base, top),
		wasm.Rarely(isRecord, wasm.Access("i32.store", highestAt, base, packed)),
	)
}

// giveBack is for the bytes of an object that is freed, which has a start and a size. If they are the last, it lowers
// the Top, and then runs some more code. Otherwise they leave a hole.
func (b *builder) giveBack(start, size wasm.Code, ifLast ...wasm.Code) {
	bytes := b.let("bytes", wasm.I32, footprint(size))
	b.emit(wasm.Do("if", wasm.Do("i32.eq", wasm.Do("i32.add", start, bytes), field("i32.load", loanTopAt))))
	b.emit(wasm.Access("i32.store", loanTopAt, base, start))
	b.emit(ifLast...)
	b.emit(wasm.Do("else"), increase(holesAt, bytes), wasm.Do("end"))
}

// ringSlot returns the address of a position of the ring, less ringsAt.
func ringSlot(position wasm.Code) wasm.Code {
	slot := wasm.Do("i32.and", position, wasm.Const32(memory.RingSize-1))
	ring := wasm.Do("i32.add", base, field("i32.load", ringAt))
	return wasm.Do("i32.add", ring, wasm.Do("i32.mul", slot, wasm.Const32(summaryBytes)))
}

// takeIndex takes the oldest of the ring, or fails if that has yet to serve its quarantine.
func (b *builder) takeIndex() (index wasm.Code) {
	first := b.let("first", wasm.I32, field("i32.load", ringFirstAt))
	length := wasm.Do("i32.sub", field("i32.load", ringLastAt), first)
	b.failIf(wasm.Do("i32.le_u", length, wasm.Const32(memory.StackQuarantine)))
	b.emit(addTo(ringFirstAt, 1))
	return b.let("index", wasm.I32, wasm.Access("i32.load", ringsAt, ringSlot(first)))
}

// beginLife gives the object the address of an index, and zeroes its bytes and their shadow.
func (b *builder) beginLife(index wasm.Code) {
	inArena := wasm.Do("i64.shl", wasm.Do("i64.extend_i32_u", index), wasm.Const64(memory.OffsetBits))
	b.emit(
		setInObject("i64.store", objectAddressAt, wasm.Do("i64.or", field("i64.load", arenaAt), inArena)),
		setInObject("i32.store", objectEndAt, wasm.Const32(0)),
		setInObject("i32.store", objectIndexAt, index),
	)
	b.show()
	b.zero(objectPlace(), b.shadowOf(objectPlace()))
}

// objectPlace returns where the object's bytes lie.
func objectPlace() wasm.Code { return wasm.Do("i32.add", base, inObject("i32.load", objectStartAt)) }

// zero clears as many bytes as the object takes, at each of some places.
func (b *builder) zero(places ...wasm.Code) { b.zeroFor(objectSize(), places...) }

// zeroFor is zero for any object of a size. The host is slow to start a memory.fill.
func (b *builder) zeroFor(size wasm.Code, places ...wasm.Code) {
	const longestByWords = 256
	left := b.let("left", wasm.I32, footprint(size))
	var fills, stores wasm.Code
	for i, place := range places {
		start := b.let(named("place", i), wasm.I32, place)
		fills = append(fills, wasm.Do("memory.fill", start, wasm.Const32(0), left)...)
		stores = append(stores, wasm.Access("i64.store", 0, wasm.Do("i32.add", start, left), wasm.Const64(0))...)
	}
	nextWord := wasm.Set("left", wasm.Do("i32.sub", left, wasm.Const32(wordBytes)))
	b.emit(
		wasm.Do("if", wasm.Do("i32.le_u", left, wasm.Const32(longestByWords))),
		wasm.Named("loop", "word"), wasm.If(left, nextWord, stores, wasm.Named("br", "word")), wasm.Do("end"),
		wasm.Do("else"), fills, wasm.Do("end"),
	)
}

// objectExtent returns the extent that the object's address leads to.
func (b *builder) objectExtent() (extent wasm.Code) {
	b.let("address", wasm.I64, inObject("i64.load", objectAddressAt))
	return b.extentSlot()
}

// show gives the object an extent, which allows all accesses.
func (b *builder) show() {
	extent := b.objectExtent()
	size := b.let("size", wasm.I32, objectSize())
	b.fillExtent(extent, inObject("i32.load", objectStartAt), size, wasm.Const32(memory.Fleeting))
}

// fillExtent makes an extent that of the object at "address".
func (b *builder) fillExtent(extent, start, size, role wasm.Code) {
	b.emit(
		wasm.Access("i32.store", extentRoleAt, extent, role),
		wasm.Access("i32.store", extentStartAt, extent, start),
		wasm.Access("i32.store", extentWritableAt, extent, size),
		wasm.Access("i32.store", extentReadableAt, extent, size),
		wasm.Access("i64.store", extentAddressAt, extent, address),
	)
}

// hide sees to it that the next access to the object stops the code.
func (b *builder) hide() {
	b.clearExtent(b.objectExtent())
	b.forgetGlimpses()
}

func (b *builder) clearExtent(extent wasm.Code) {
	b.emit(
		wasm.Access("i32.store", extentWritableAt, extent, wasm.Const32(0)),
		wasm.Access("i32.store", extentReadableAt, extent, wasm.Const32(0)),
		wasm.Access("i64.store", extentAddressAt, extent, wasm.Const64(0)),
	)
}

// retire hides the object, and puts it in the ring. There is room, since the code has taken as many out.
func (b *builder) retire() {
	b.hide()
	slot := b.let("slot", wasm.I32, ringSlot(field("i32.load", ringLastAt)))
	// Each piece is read as it was written, or else the processor would have to wait for its stores.
	for offset := int(summaryBytes) - 4; offset >= 0; offset -= 4 {
		b.emit(wasm.Access("i32.store", ringsAt+uintptr(offset), slot, inObject("i32.load", stackAt+uintptr(offset))))
	}
	b.emit(addTo(ringLastAt, 1))
}

// free is memory.Memory.Free for the latest object, which has its End.
func (b *builder) free() {
	b.retire()
	b.giveBack(inObject("i32.load", objectStartAt), objectSize())
	b.emit(addTo(latestAt, -int(objectBytes)))
}

// glimpse is for a helper that opens the local "window" on the object of the local "extent". It notes
// that if the object has any of some roles.
func (b *builder) glimpse(roles memory.Role) {
	const most = len(Objects{}.Glimpses)
	index := wasm.Do("i32.and", field("i32.load", glimpsedAt), wasm.Const32(most-1))
	b.emit(wasm.Rarely(hasRole(wasm.Get("extent"), roles),
		wasm.Access("i32.store", glimpsesAt, glimpseSlot(index), wasm.Do("i32.sub", wasm.Get("window"), base)),
		addTo(glimpsedAt, 1),
	))
}

func hasRole(extent wasm.Code, role memory.Role) wasm.Code {
	return wasm.Do("i32.and", wasm.Access("i32.load", extentRoleAt, extent), wasm.Const32(role))
}

// glimpseSlot returns the address of one of the Glimpses, less glimpsesAt.
func glimpseSlot(index wasm.Code) wasm.Code {
	return wasm.Do("i32.add", base, wasm.Do("i32.mul", index, wasm.Const32(unsafe.Sizeof(Objects{}.Glimpses[0]))))
}

// forgetGlimpses shuts the windows that may be open on fleeting objects. What they know of the shadow stays true.
func (b *builder) forgetGlimpses() {
	count := b.let("glimpsed", wasm.I32, field("i32.load", glimpsedAt))
	b.emit(wasm.IfRarely(count), wasm.Access("i32.store", glimpsedAt, base, wasm.Const32(0)))
	b.emit(
		wasm.Do("if", wasm.Do("i32.le_u", count, wasm.Const32(len(Objects{}.Glimpses)))),
		wasm.Named("loop", "glimpse"),
		wasm.Set("glimpsed", wasm.Do("i32.sub", count, wasm.Const32(1))),
	)
	b.let("window", wasm.I32, wasm.Do("i32.add", base, wasm.Access("i32.load", glimpsesAt, glimpseSlot(count))))
	b.emit(
		setInWindow("i64.store", windowRoom, wasm.Const64(0)),
		wasm.Named("br_if", "glimpse", count),
		wasm.Do("end"),
		wasm.Do("else"), wasm.Do("drop", b.callHelper("shut", base)), wasm.Do("end"),
		wasm.Do("end"),
	)
}
