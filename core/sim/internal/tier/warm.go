package tier

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// A block in a loop that accesses memory is emitted twice. Once all its accesses have passed
// their checks, it is warm until the function returns or stops, and takes a version with fewer:
//
//	block $cold
//	  br_if $cold (warm2 == 0)
//	  loop $again  ...the warm version, which pays and goes to $again to repeat itself...  end
//	end
//	...the cold version...; warm2 = 1; its branch
//
// That is right because only the machine switches threads, synchronises, frees or moves an
// object, or changes a memo. While the code runs, then, a site's memo stays in the right
// context, and an access that was in bounds and free of races is so again at the same address.
// The one exception is Reopen, which makes every block cold.
//
// So the warm version compares no contexts, and what else it checks depends on the address:
//
//	fixed   a register that the code never changes, and a constant: nothing
//	steady  likely to be the same as on the last turn: everything, but only if it is not
//	other   the bounds and the shadow

// canBeWarm reports whether a block has two versions.
func (e *emitter) canBeWarm(block int) bool {
	start, end := e.bounds(block)
	isAccess := func(in bytecode.Instr) bool { return in.Op.IsAccess() }
	_, isInLoop := e.innermostLoop(block)
	return isInLoop && slices.ContainsFunc(e.program.Code[start:end], isAccess)
}

// warmFlag returns the local that is 1 while a block is warm. Like any local, it starts each call as 0.
func (e *emitter) warmFlag(block int) string { return e.local(named("warm", block), wasm.I32) }

func (e *emitter) warmAndCold(block int) {
	e.findSteady(block)
	flag := e.warmFlag(block)
	e.emit(wasm.Named("block", "cold"), wasm.Named("br_if", "cold", wasm.Do("i32.eqz", wasm.Get(flag))))
	e.emit(wasm.Named("loop", "again"))
	e.isWarm = true
	e.body(block, nil)
	e.isWarm = false
	e.emit(wasm.Do("end"), wasm.Do("end"))
	e.body(block, wasm.Set(flag, wasm.Const32(1)))
}

// coolAll makes every block cold.
func (e *emitter) coolAll() {
	for block := range e.blockCount() {
		if e.canBeWarm(block) {
			e.emit(wasm.Set(e.warmFlag(block), wasm.Const32(0)))
		}
	}
}

// findSteady guesses which accesses of a block keep their address from one turn of its
// loop to the next, as a[i] and a[i][j] do in a loop over k. A wrong guess only costs time.
func (e *emitter) findSteady(block int) {
	// Whatever the loop writes is taken to vary, until the block computes it from what does not.
	varies := map[bytecode.Reg]bool{}
	head, _ := e.innermostLoop(block)
	for site := e.starts[head]; site < e.starts[e.loopEnds[head]]; site++ {
		if e.flow(site).Results > 0 {
			varies[e.instr(site).A] = true
		}
	}
	anyVaries := func(registers ...bytecode.Reg) bool {
		return slices.ContainsFunc(registers, func(r bytecode.Reg) bool { return varies[r] })
	}
	start, end := e.bounds(block)
	for site := start; site < end; site++ {
		in := e.instr(site)
		e.isSteady[site] = in.Op.IsAccess() && !anyVaries(in.B, in.C)
		if flow := e.flow(site); flow.Results > 0 {
			varies[in.A] = in.Op == bytecode.Call || anyVaries(flow.Sources...) || anyVaries(flow.Uses...)
		}
	}
}

// isFixed reports whether an access has the same address for as long as the code runs.
func (e *emitter) isFixed(in *bytecode.Instr) bool {
	// Addresses this near to each other are in one object, or else one is in none.
	const near = 1 << 20
	return !e.isChanged[in.B] && in.Scale() == 0 && in.Offset() >= 0 && in.Offset() < near
}

// checkOnce is check for a fixed address. It returns where the access lies, as a place and an offset
// from it. The cold version notes where the register points, in a local that all its accesses share.
func (e *emitter) checkOnce(in *bytecode.Instr) (at wasm.Code, offset uintptr) {
	origin := fmt.Sprint("at.r", in.B)
	if e.isWarm {
		return wasm.Get(e.local(origin, wasm.I32)), uintptr(in.Offset())
	}
	at = e.check(in)
	e.emit(wasm.Set(e.local(origin, wasm.I32), wasm.Do("i32.sub", at, wasm.Const32(int(in.Offset())))))
	return at, 0
}

// checkIfMoved is check for a steady address. The site keeps its last address, and where that lay.
func (e *emitter) checkIfMoved(in *bytecode.Instr) (at wasm.Code) {
	lastAddress := e.local(fmt.Sprint("address", e.site), wasm.I64)
	lastAt := e.local(fmt.Sprint("at", e.site), wasm.I32)
	if e.isWarm {
		e.emit(wasm.Do("if", wasm.Do("i64.ne", e.address(in), wasm.Get(lastAddress))))
	}
	at = e.check(in)
	e.emit(wasm.Set(lastAddress, wasm.Get("address")), wasm.Set(lastAt, at))
	if e.isWarm {
		e.emit(wasm.Do("end"))
	}
	return wasm.Get(lastAt)
}
