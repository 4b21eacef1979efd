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
//	Header | a race.Memo for each site | the objects' bytes | their shadow
type Header struct {
	// Context is that of the running thread, in the frame that is entered.
	Context race.Context
	// CallerMask says which bits of a context's callers are kept.
	CallerMask uint64
	// The code starts at a Label of a Function, with some steps of Fuel, and leaves those that it has not taken.
	Function, Label, Fuel uint32
	// Calls may fill Frames up to the byte Limit. The code stops in the frame at the byte Top.
	Limit, Top uint32
	// Shadow is the distance from a byte of the flat memory to its word of shadow.
	Shadow uint32
	// MarksLanes is 1 unless the Lanes instruction does nothing.
	MarksLanes uint32

	// Frames has the frame that is entered, and then those of the calls that the code has made.
	// A frame is a word that holds the site at which it has stopped, and then its registers.
	Frames  [1 << 13]uint64
	Extents memory.Extents
}

// HeaderSize returns how many bytes the header and the memos take.
func HeaderSize(sites int) int { return int(memoAt(uint32(sites))) }

// The places of the header's fields.
const (
	epochAt      = unsafe.Offsetof(Header{}.Context) + unsafe.Offsetof(race.Context{}.Epoch)
	callersAt    = unsafe.Offsetof(Header{}.Context) + unsafe.Offsetof(race.Context{}.Callers)
	callerMaskAt = unsafe.Offsetof(Header{}.CallerMask)
	functionAt   = unsafe.Offsetof(Header{}.Function)
	labelAt      = unsafe.Offsetof(Header{}.Label)
	fuelAt       = unsafe.Offsetof(Header{}.Fuel)
	limitAt      = unsafe.Offsetof(Header{}.Limit)
	topAt        = unsafe.Offsetof(Header{}.Top)
	shadowAt     = unsafe.Offsetof(Header{}.Shadow)
	marksLanesAt = unsafe.Offsetof(Header{}.MarksLanes)
	framesAt     = unsafe.Offsetof(Header{}.Frames)
)

// The places of the first extent's fields.
const (
	extentsAt        = unsafe.Offsetof(Header{}.Extents)
	extentAddressAt  = extentsAt + unsafe.Offsetof(memory.Extent{}.Address)
	extentReadableAt = extentsAt + unsafe.Offsetof(memory.Extent{}.Readable)
	extentWritableAt = extentsAt + unsafe.Offsetof(memory.Extent{}.Writable)
	extentStartAt    = extentsAt + unsafe.Offsetof(memory.Extent{}.Start)
)

// The offsets of a memo's fields.
const (
	memoEpoch   = unsafe.Offsetof(race.Memo{}.Context) + unsafe.Offsetof(race.Context{}.Epoch)
	memoCallers = unsafe.Offsetof(race.Memo{}.Context) + unsafe.Offsetof(race.Context{}.Callers)
	memoFrom    = unsafe.Offsetof(race.Memo{}.From)
	memoTo      = unsafe.Offsetof(race.Memo{}.To)
)

// memoAt returns the place of a site's memo.
func memoAt(site uint32) uintptr {
	return unsafe.Sizeof(Header{}) + uintptr(site)*unsafe.Sizeof(race.Memo{})
}

// field loads from a place in the header or the memos.
func field(load string, place uintptr) wasm.Code { return wasm.Access(load, place, base) }

// firstFrame is the address of the frame that the machine has entered.
func firstFrame() wasm.Code { return wasm.Do("i32.add", base, wasm.Const32(framesAt)) }

const wordBytes = 8

// slot returns where a register lies in a frame.
func slot(r bytecode.Reg) uintptr { return wordBytes * (1 + uintptr(r)) }
