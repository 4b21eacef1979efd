package tier

import (
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// A Header is how the machine and the code talk. It starts the flat memory, which is
// all that the code can reach:
//
//	Header | a race.Memo for each site | a Window for each | the memory.Extents | the objects' bytes | their shadow
type Header struct {
	// Context is that of the running thread, in the frame that is entered.
	Context race.Context
	// CallerMask says which bits of a context's callers are kept.
	CallerMask uint64
	// The code starts at a Label of a Function, with some steps of Fuel, and leaves those that it has not taken.
	Function, Label, Fuel uint32
	// Calls may fill Frames up to the byte Limit. The code stops in the frame at the byte Top.
	Limit, Top uint32
	// MarksLanes is 1 unless the start of a simd loop does nothing.
	MarksLanes uint32
	// MayTally is 1 if the code may make relaxed atomic updates by itself, and Tallies counts those.
	MayTally, Tallies uint32
	// Answers are the running thread's.
	Answers bytecode.Answers
	// Open is the place of the first Window that is not shut. IsStale is 1 if all must be shut before the code starts.
	Open, IsStale uint32
	// Residence is the start of the arena whose objects serve resident allocas, or 0 if none may.
	Residence uint64
	// Horizon is the step of the execution at which the Fuel would be used up. It dates the entries of the Log.
	Horizon int64
	Log     bytecode.Log

	// OwnCopies has the running thread's counterpart of each of the program's ThreadLocals, or 0 if it has none yet.
	OwnCopies [bytecode.MostThreadLocals]uint64

	// Frames has the frame that is entered, and then those of the calls that the code has made.
	// A frame is a word that holds the site at which it has stopped, and then its registers.
	Frames    [1 << 13]uint64
	Streak    Streak
	Shortcuts race.Tables

	Tasks   Tasks
	Objects Objects
	Rings   memory.Rings

	Heap    memory.HeapLoan
	Sort    Sort
	Numbers Numbers
}

// HeaderSize returns how many bytes the header, the memos and the windows take.
func HeaderSize(sites int) uintptr { return windowAt(0, sites) + windowBytes }

// Memos returns those that follow the header.
func (h *Header) Memos(sites int) []race.Memo {
	return unsafe.Slice((*race.Memo)(unsafe.Add(unsafe.Pointer(h), memoAt(0))), sites)
}

// The places of the header's fields.
const (
	stampAt      = unsafe.Offsetof(Header{}.Context) + unsafe.Offsetof(race.Context{}.Stamp)
	callersAt    = unsafe.Offsetof(Header{}.Context) + unsafe.Offsetof(race.Context{}.Callers)
	callerMaskAt = unsafe.Offsetof(Header{}.CallerMask)
	functionAt   = unsafe.Offsetof(Header{}.Function)
	labelAt      = unsafe.Offsetof(Header{}.Label)
	fuelAt       = unsafe.Offsetof(Header{}.Fuel)
	limitAt      = unsafe.Offsetof(Header{}.Limit)
	topAt        = unsafe.Offsetof(Header{}.Top)
	marksLanesAt = unsafe.Offsetof(Header{}.MarksLanes)
	answersAt    = unsafe.Offsetof(Header{}.Answers)
	ownCopiesAt  = unsafe.Offsetof(Header{}.OwnCopies)
	mayTallyAt   = unsafe.Offsetof(Header{}.MayTally)
	talliesAt    = unsafe.Offsetof(Header{}.Tallies)
	openAt       = unsafe.Offsetof(Header{}.Open)
	isStaleAt    = unsafe.Offsetof(Header{}.IsStale)
	knownAt      = unsafe.Offsetof(Header{}.Shortcuts) + unsafe.Offsetof(race.Tables{}.Known)
	changesAt    = unsafe.Offsetof(Header{}.Shortcuts) + unsafe.Offsetof(race.Tables{}.Changes)
	framesAt     = unsafe.Offsetof(Header{}.Frames)
)

// The offsets of an extent's fields.
const (
	extentAddressAt  = unsafe.Offsetof(memory.Extent{}.Address)
	extentReadableAt = unsafe.Offsetof(memory.Extent{}.Readable)
	extentWritableAt = unsafe.Offsetof(memory.Extent{}.Writable)
	extentStartAt    = unsafe.Offsetof(memory.Extent{}.Start)
)

// memoWaiver is the offset of the field that race.Memo.Waive sets. The code reads only that, and memoResident.
const memoWaiver = unsafe.Offsetof(race.Memo{}.Context) + unsafe.Offsetof(race.Context{}.Stamp)

// memoAt returns the place of a site's memo.
func memoAt(site uint32) uintptr {
	return unsafe.Sizeof(Header{}) + uintptr(site)*unsafe.Sizeof(race.Memo{})
}

// field loads from a place in the header, the memos or the windows.
func field(load string, place uintptr) wasm.Code { return wasm.Access(load, place, base) }

// firstFrame is the address of the frame that the machine has entered.
func firstFrame() wasm.Code { return wasm.Do("i32.add", base, wasm.Const32(framesAt)) }

const (
	wordBytes   = 8
	answerBytes = unsafe.Sizeof(bytecode.Answers{}[0])
)

// slot returns where a register lies in a frame.
func slot(r bytecode.Reg) uintptr { return wordBytes * (1 + uintptr(r)) }
