package tier

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// block emits one, and after it the code for each place at which it can stop.
//
// A block in a loop that accesses memory is emitted twice. Once it has run through, it
// is warm until the code returns, and takes the version with fewer checks.
func (e *emitter) block(index int) {
	start, end := e.starts[index], e.starts[index+1]
	e.restarts = e.findRestarts(start, end)
	for _, site := range slices.Backward(e.restarts) {
		e.emit(wasm.Named("block", fmt.Sprint("stop", site)))
	}
	e.emit(e.pay(start))
	var warmUp wasm.Code
	if e.canBeWarm(index) {
		head, _ := e.innermostLoop(index)
		e.findSteady(start, end, e.starts[head], e.starts[e.loopEnds[head]])
		isWarm := e.local(named("warm", index), wasm.I32)
		e.emit(wasm.Named("block", "cold"), wasm.Named("br_if", "cold", wasm.Do("i32.eqz", wasm.Get(isWarm))))
		e.isWarm = true
		e.emit(wasm.Named("loop", "again"))
		e.body(start, end, nil)
		e.emit(wasm.Do("end"), wasm.Do("end"))
		e.isWarm, warmUp = false, wasm.Set(isWarm, wasm.Const32(1))
	}
	e.body(start, end, warmUp)
	for _, site := range e.restarts {
		e.site = site
		e.emit(
			wasm.Do("end"),
			wasm.Access("i32.store", fuelAt, base, wasm.Do("i32.add", fuel, wasm.Const32(end-site))),
			wasm.Access("i32.store", topAt, base, wasm.Do("i32.sub", frame, wasm.Do("i32.add", base, wasm.Const32(framesAt)))),
			e.suspend(),
		)
	}
}

func (e *emitter) canBeWarm(block int) bool {
	_, isInLoop := e.innermostLoop(block)
	code := e.program.Code[e.starts[block]:e.starts[block+1]]
	return isInLoop && slices.ContainsFunc(code, func(in bytecode.Instr) bool { return in.Op.IsAccess() })
}

// reopen clears the shadow of a small alloca. That changes the verdict on its accesses, so no block stays warm.
func (e *emitter) reopen(in *bytecode.Instr) {
	const word = 8 // The shadow of an object is a whole number of these.
	e.locate(in, true)
	shadow := e.local("shadow", wasm.I32)
	e.emit(wasm.Set(shadow, wasm.Do("i32.add", wasm.Get("at"), field("i32.load", shadowAt))))
	for offset := uintptr(0); offset < uintptr(in.Size); offset += word {
		e.emit(wasm.Access("i64.store", offset, wasm.Get(shadow), wasm.Const64(0)))
	}
	for _, block := range e.warmBlocks() {
		e.emit(wasm.Set(e.local(named("warm", block), wasm.I32), wasm.Const32(0)))
	}
}

func (e *emitter) warmBlocks() (blocks []int) {
	for block := range len(e.starts) - 1 {
		if e.canBeWarm(block) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// pay takes all the steps of a block at once. A stop pays back those that were not taken.
func (e *emitter) pay(start uint32) wasm.Code {
	left := wasm.Set("fuel", wasm.Do("i32.sub", fuel, wasm.Const32(e.At(start).Rest)))
	return wasm.Named("br_if", fmt.Sprint("stop", start), left, wasm.Do("i32.lt_s", fuel, wasm.Const32(0)))
}

func (e *emitter) innermostLoop(block int) (head int, ok bool) {
	for head = block; head >= 0 && e.loopEnds[head] <= block; {
		head--
	}
	return head, head >= 0
}

// findSteady guesses which accesses of a block keep their address from one turn of
// its loop to the next, as a[i] and a[i][j] do in a loop over k.
func (e *emitter) findSteady(start, end, loopStart, loopEnd uint32) {
	moves := map[bytecode.Reg]bool{}
	for site := loopStart; site < loopEnd; site++ {
		if e.flow(site).Results > 0 {
			moves[e.program.Code[site].A] = true
		}
	}
	anyMoves := func(registers ...bytecode.Reg) bool {
		return slices.ContainsFunc(registers, func(r bytecode.Reg) bool { return moves[r] })
	}
	for site := start; site < end; site++ {
		in, flow := &e.program.Code[site], e.flow(site)
		e.isSteady[site] = in.Op.IsAccess() && !anyMoves(in.B, in.C)
		if flow.Results > 0 {
			moves[in.A] = in.Op == bytecode.Call || anyMoves(flow.Sources...) || anyMoves(flow.Uses...)
		}
	}
}

// body emits a block's instructions, and some code once all its accesses are behind it.
func (e *emitter) body(start, end uint32, afterAccesses wasm.Code) {
	for e.site = start; ; e.site++ {
		in, isLast := &e.program.Code[e.site], e.site+1 == end
		if !isTranslated(in) {
			e.emit(afterAccesses)
			e.stop()
			return
		}
		if isLast && !in.Op.IsAccess() {
			e.emit(afterAccesses)
		}
		if e.instruction(in); !isLast {
			continue
		}
		if in.Op.IsAccess() {
			e.emit(afterAccesses)
		}
		if in.Op != bytecode.Jump && in.Op != bytecode.Switch && in.Op != bytecode.Return {
			e.emit(e.jump(end))
		}
		return
	}
}

// findRestarts returns the sites at which the machine may have to take over. The code does
// not stop where it finds that it must, but as far back as nothing has yet been changed
// for good: so it has few ways out, and few values to keep for them.
func (a *Analysis) findRestarts(start, end uint32) []uint32 {
	restarts := []uint32{start}
	for site := start + 1; site < end; site++ {
		before := &a.program.Code[site-1]
		isSpoilt := a.flow(site-1).Results > 0 && slices.Contains(a.At(restarts[len(restarts)-1]).Live, before.A)
		if in := &a.program.Code[site]; isSpoilt || before.Op.IsStore() || in.Op == bytecode.Call || in.Op == bytecode.Return || !isTranslated(in) {
			restarts = append(restarts, site)
		}
	}
	return restarts
}

// restart returns the place at which to stop for the present instruction, and the next such.
func (e *emitter) restart() (site, next uint32) {
	index, _ := slices.BinarySearch(e.restarts, e.site+1)
	if index == len(e.restarts) {
		return e.restarts[index-1], e.site + e.At(e.site).Rest
	}
	return e.restarts[index-1], e.restarts[index]
}

func (e *emitter) stop() {
	site, _ := e.restart()
	e.emit(wasm.Named("br", fmt.Sprint("stop", site)))
}

func (e *emitter) stopIf(condition wasm.Code) {
	site, _ := e.restart()
	e.emit(wasm.Named("br_if", fmt.Sprint("stop", site), condition))
}

// suspend returns, with the frame as it is before the present instruction.
func (e *emitter) suspend() wasm.Code {
	return wasm.Do("return", e.save(e.At(e.site).Live), wasm.Access("i32.store", 0, frame, wasm.Const32(e.site)), wasm.Const32(-1))
}

// reachesArithmetic reports whether a result goes into more arithmetic before the next restart, which a NaN would show in.
func (e *emitter) reachesArithmetic(result bytecode.Reg) bool {
	_, next := e.restart()
	for site := e.site + 1; site < next; site++ {
		in := &e.program.Code[site]
		if in.Op >= bytecode.Add64 && in.Op <= bytecode.Div64 && (in.B == result || in.C == result) {
			return true
		} else if in.A == result {
			break
		}
	}
	return false
}
