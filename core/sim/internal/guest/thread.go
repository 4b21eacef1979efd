// Package guest is all that a runtime library, such as libc or libomp, knows of
// the machine.
//
// A library function runs on a guest thread and never blocks the host. To wait,
// or to call the program, it passes the rest of its work as a continuation, as
// its last act. The call returns to the program when a continuation ends
// without passing on another.
//
// Three rules let the explorer rerun a library and get the same behaviour:
//   - State that threads share changes only in the continuation of an [Event]
//     with that state's [Key], or in ways whose order does not matter.
//   - Whatever the program leaves open is decided by [Sync.Choose].
//   - Happens-before comes only from Spawn, Release, Acquire and Atomic. An
//     Event by itself orders nothing, so it hides no race.
//
// A method that meets a fault, such as a bad address, ends the execution with a
// finding and does not return.
//
// Read thread.go for what a library can ask of a thread, event.go for how threads
// meet, and library.go for what a library is. mutex.go is a small example of all three.
package guest

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// MaxThreads is the most threads that may be alive at once.
const MaxThreads = 1024

// A Thread is a simulated thread. Its methods may be used only while it runs,
// except ID and Where.
type Thread interface {
	// ID is 0 for the main thread. The ID of a thread that has ended may be used again.
	ID() int
	Memory
	Accountant
	Control
	Lifetime
	Unwinder
	Sync
	Streaks
	Timer
	Narrator
	Reporter
	Offloader
	Fibers
	Tasking
}

// Memory is the address space. Accesses are checked for bounds and for races,
// as those of the instruction that called the library.
type Memory interface {
	// Load and Store access an unsigned integer of up to 8 bytes.
	Load(address uint64, size int) uint64
	Store(address uint64, size int, value uint64)
	// Read returns a view of memory that is valid until the next call of a method.
	// Like Load, it makes a finding if none of the bytes has a value. ReadAny does not.
	Read(address, size uint64) []byte
	ReadAny(address, size uint64) []byte
	// Write and Fill give the bytes a value.
	Write(address uint64, data []byte)
	// Text reads up to a zero byte, or limit bytes if that is less. Each must have a value.
	Text(address, limit uint64) string
	// Copy allows the ranges to overlap. What has no value has none in the copy.
	Copy(to, from, size uint64)
	// Permute is Copy within an array: element i gets what element order[i] had.
	Permute(address, size uint64, order []uint64)
	Fill(address, size uint64, value byte)
	// Raw returns a view that the checkers know nothing of, for a library's own
	// records. It is valid until the next allocation.
	Raw(address, size uint64) []byte
	// Peek returns a copy of the rest of the object at an address, or nil if there is none. It is no access, and
	// bytes without a value are zero in it.
	Peek(address uint64) []byte
	// IsUnwritten reports whether the word at an address has never been given a value.
	IsUnwritten(address uint64) bool

	// Allocate returns a new memory.Heap or memory.Runtime object. Unless it is
	// zeroed, the program must write it before reading it.
	Allocate(kind memory.Kind, size uint64, zeroed bool) uint64
	// Free and SizeOf take the start of a live object of the kind.
	Free(kind memory.Kind, address uint64)
	SizeOf(kind memory.Kind, address uint64) uint64
}

// Control is the thread's flow of control.
type Control interface {
	// Return sets the result of the library function, which is otherwise 0.
	Return(words ...uint64)
	// Call calls the function at an address, and then goes on with its result.
	Call(function uint64, args []uint64, then func(result uint64))
	// Compare is Call for the next comparison of a sort. It may make later ones too, and take all but the last.
	Compare(merge *Merge, comparator uint64, then func(order uint64))
	// Forward is for a call that hands its last few arguments on, whether or not they have values.
	// Its result takes any thread, right after a Call whose arguments end in the same.
	Forward(count int) func(Thread)
	// Caller returns the call that is being served, or nil before main.
	Caller() *ir.Instr
	// Charge counts steps for work that takes long.
	Charge(steps int64)
	// Print adds to the program's output. It belongs in the continuation of an Output event.
	Print(stream Stream, text []byte)
	// Mark names the call that is being served. ReturnTo makes it return again,
	// as the last act of another call, unless its caller has returned.
	Mark() Mark
	ReturnTo(mark Mark, result uint64) (ok bool)
	// End ends the thread, however deep in calls it is.
	End()
	// Exit ends the program, after its destructors if finalize is set.
	Exit(status int, finalize bool)
}

// A Mark is what setjmp keeps.
type Mark [5]uint64

// A Stream is one of the program's two outputs.
type Stream uint8

// The streams.
const (
	Stdout Stream = iota
	Stderr
)

// Sync is how threads meet.
type Sync interface {
	// Spawn starts a thread that runs body as a library function, and ends when
	// that returns. All that the caller has done happens before it. A stack of 0
	// bytes is the default one.
	Spawn(stack uint64, body func(Thread)) Thread
	// Await lets other threads run, and goes on once the event is ready and chosen.
	Await(event Event, then func())
	// Yield ends the thread's turn, if the scheduler gives turns.
	Yield()
	// PassTurn asks that another thread be the next to run, if the scheduler gives turns and that thread can.
	PassTurn(to Thread)
	// Atomic performs an atomic access or a fence, and goes on with the value read.
	Atomic(access Atomic, then func(old uint64))
	// All that happens before a Release happens before what follows a later
	// Acquire of the same clock.
	Release(clock *hb.Clock)
	Acquire(clock *hb.Clock)
	// NewKey returns a key that no other has, and that does not depend on the schedule.
	NewKey() Key
	// Choose returns one of count alternatives, numbered from 0.
	Choose(kind choice.Kind, count int) int
	// WakesSpuriously decides whether the wait that the thread is about to begin ends for no reason.
	WakesSpuriously() bool
	// WouldHaveWoken says that a thread which has done so could now have been woken properly, to the same effect.
	WouldHaveWoken(waiter Thread)
	// Now returns the thread's modelled time, in nanoseconds.
	Now() int64
	// Date is Now counted from 1970, and ProcessorTime the work of all threads so far.
	Date() int64
	ProcessorTime() int64
	// WorkTime is the thread's own share of ProcessorTime. It may be used while another thread runs.
	WorkTime() int64
}

// Reporter tells the user about the present call.
type Reporter interface {
	// Where returns the place that the thread has reached.
	Where() finding.Location
	// NameOf returns what the program calls some bytes, as in "forks[2]", or "".
	NameOf(address, size uint64) string
	// Fail ends the execution with a finding at Where, and at any other places.
	Fail(kind finding.Kind, message string, others ...finding.Location)
	// Report is Fail for a bug that the program can go on from.
	Report(kind finding.Kind, message string, others ...finding.Location)
	// Add is Report for a finding that is not about the present call.
	Add(f finding.Finding)
	// Stop is Fail for such a finding.
	Stop(f finding.Finding)
	// Unsupported ends the execution with an error that names something.
	Unsupported(what string)
	// Note adds a note, once however often it is made.
	Note(message string)
}
