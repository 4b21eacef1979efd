// Package x64 compiles the WebAssembly of the simulator's second tier to x86-64, and runs it.
//
// wazero can do that on every platform, but that code is mostly checks which seldom fail, and wazero keeps their
// slow paths in line, spills around them, and checks the bounds of the simulator's own tables at every use.
// This compiler knows three things that a general one cannot:
//
//   - the size of the memory, which never grows, so an address that is constant or masked needs no check;
//   - that the first parameter of every function is 0, the address at which the simulator's memory starts;
//   - from the module's branch hints, which paths are rare. They go out of line, and pay for their own calls.
//
// Every other access is checked, so the code reaches no memory but its own. It takes only the instructions that
// package tier emits, refuses any other by its number, and does not validate. It departs from WebAssembly in
// one result: a double that is too large for i64.trunc_f64_s gives the least integer, and does not trap.
//
// # The files, in the order of the work
//
//	module.go    reading the sections of a module
//	ssa.go       the form in which a function is worked on
//	opcodes.go   what each instruction of WebAssembly is in that form
//	build.go     from a stack machine to blocks of values
//	locals.go    from locals to phis
//	simplify.go  folding, and how large each value can be
//	flow.go      how often each block runs, and which checks an earlier one has made
//	fuse.go      dropping dead values, and choosing those that are part of another's instruction
//	live.go      where each value is live
//	allocate.go  registers and slots
//	emit.go      a function's code: its frame, jumps and calls
//	move.go      operands, and moves between them
//	integer.go   the code of integers and of memory
//	float.go     the code of floating point
//	encode.go    the bytes of an instruction
//	code.go      mapping the result, and calling it
package x64
