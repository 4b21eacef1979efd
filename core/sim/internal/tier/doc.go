// Package tier translates hot functions from bytecode to WebAssembly, for the host to compile.
//
// The code does what the interpreter's inner loop does, on the same flat memory and
// shadow, and counts the same steps. It knows only the usual case of each instruction.
// Where the inner loop would stop, or a block has more steps than are left, the code
// stops too: it saves its registers in the [Header] and returns, and the machine goes on
// from there. To stop needlessly is always safe, so nothing but speed tells the two apart.
//
// A register is a local, and a call is a call. The bytecode r3 = add nsw i32 r3, 1 becomes
//
//	exact = extend32_s(r3) + 1
//	br_if $stop7 (exact > 0x7fffffff)   ;; the machine decides what an overflow means
//	r3 = exact & 0xffffffff
//
// The sketches in these files are of that kind: the labels and locals have the names that
// "heddle compile --emit=wat" prints, but expressions are written as in Go.
//
// # The files, in the order to read them
//
//	cache.go       when a function is compiled, and what the host must offer
//	header.go      how the machine and the code talk
//	module.go      which functions share a module, and its one export
//	analysis.go    a function's blocks, and which registers are live, constant or doubles
//	entry.go       its loops, and the blocks at which it can be entered
//	excerpt.go     compiling only the hot loops of a large one
//	emitter.go     the form of a function, and of its registers
//	control.go     loops and jumps, and how a function is entered at any block
//	parking.go     the registers that a loop leaves in the frame
//	hoist.go       the arithmetic that is done before a loop
//	block.go       a block: paying for its steps, and stopping in it
//	call.go        calls and returns
//	objects.go     the objects that the code makes and frees by itself
//	local.go       allocas, and their lives
//	resident.go    the allocas that keep one object
//	task.go        tasks that run at once
//	access.go      loads, stores, copies and fills
//	odd.go         accesses of odd sizes, as to bit-fields
//	habit.go       which checks suit an access
//	echo.go        the accesses that repeat an earlier one
//	window.go      what a site remembers of its last checks
//	bounds.go      the check for bounds
//	shadow.go      the check for races
//	helper.go      the functions that those checks call
//	builtin.go     the library functions that need no library
//	text.go        strlen, strcmp and the like
//	character.go   isalpha, tolower and the like
//	heap.go        malloc and free
//	sort.go        qsort's way from one comparison to the next
//	expression.go  how long stretches of arithmetic are written
//	number.go      sin, cos, exp, log and pow
//	pair.go        arithmetic with twice the bits of a double
//	derived.go     tan, atan2, log2, hypot and the like
//	exact.go       round, fmod and the like
//	atomic.go      the atomic accesses that need no machine
//	streak.go      the code for a thread that is on a streak, and the state that it keeps up
//	journal.go     how that notes its accesses
//	venue.go       how it takes locks, passes semaphores and signals
//	record.go      the entries of a kernel's log
//	compute.go     arithmetic and comparisons
//	divide.go      divisions
//	operation.go   bit counts, overflow checks, and conversions of unsigned words
//	wide.go        integers of 128 bits
//	extended.go    long doubles
//	signed.go      the signed words that arithmetic leaves at hand
//	promise.go     the checks for poison
package tier
