// Package translate turns a module into bytecode, a function at a time.
//
// Every value has a home: a register for each of its words, so that vectors and aggregates
// need no instructions of their own. An instruction that cannot be translated becomes an
// error that is raised if it is ever reached.
//
// Most programs arrive unoptimised, so two things keep their steps few. Promotion gives
// registers to the allocas whose address is never seen, and fusion lets an instruction take
// over the one before it. With both, the body of "for (...; i < n; ...) sum += a[i]" is
//
//	%0 = load ptr, ptr %a
//	%1 = load i32, ptr %i
//	%2 = sext i32 %1 to i64
//	%3 = getelementptr i32, ptr %0, i64 %2
//	%4 = load i32, ptr %3                     Load4 %4, a + i×4
//	%5 = load i32, ptr %sum
//	%6 = add nsw i32 %5, %4                   Add   sum, sum, %4
//	store i32 %6, ptr %sum
//
// Neither hides a fault: what could race, dangle or be out of bounds stays an access to memory.
// An optimised function has phis for variables, and gets a plan that does as much for those.
//
// A replay token holds a hash of the bytecode, so a change to what is emitted, even to the
// order in which constants get their registers, outdates the tokens that users have.
//
// # The files, in the order to read them
//
//	module.go, constant.go           addresses and first values, and how to refuse
//	shape.go                         the words of each type
//	function.go, emit.go             a frame's registers, and the tools for emitting and fusing
//	scalar.go, cast.go, aggregate.go what computes
//	control.go, call.go, memory.go   what branches, calls and accesses
//	edge.go                          jumps, and the moves into phis
//	unwind.go, wide_atomic.go        invokes and landing pads; atomics on 16 bytes
//	builtin.go                       the library calls that compiled code can make
//	operation.go                     the computations that it can do
//	record.go                        the entries of a kernel's log
//	intrinsic.go, elementwise.go     the llvm.* functions
//	promote.go, split.go, hazard.go  promotion: of scalars, of aggregates, and when it is safe
//	resident.go                      the allocas that need no new object for each call
//	plan.go, fold.go, coalesce.go    optimised code: its order, what needs no step, and what shares a register
//	lifetime.go                      the start and end of an alloca's life
//	guard.go, poison.go              the checks for poison
//	subscript.go, simd.go            the checks of C's array bounds, and of simd loops
//
// A vector has elements. The word "lane" is kept for an iteration of a simd loop.
package translate
