package tier

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// A block pays for all its steps at once, and is followed by its ways out. For one of
// the sites 10 to 15, with a store at 12:
//
//	block $stop13  block $stop10
//	  fuel -= 6; br_if $stop10 (fuel < 0)
//	  ...sites 10 to 12, whose checks branch to $stop10...
//	  ...sites 13 to 15, whose checks branch to $stop13...
//	  br to the next block
//	end $stop10  Fuel = fuel + 6; Top = frame; save what is live at 10, and the site; return -1
//	end $stop13  Fuel = fuel + 3; Top = frame; save what is live at 13, and the site; return -1
//
// A way out for each instruction would be most of the code. So a check that fails goes back
// to the latest restart, and the interpreter does the instructions since then once more.
// That is right because none of them has done anything for good:
//
//   - none has stored, or overwritten a register that is live at the restart, since an
//     instruction that does either is followed by a restart, and does it after its checks;
//   - a load may have changed the shadow, but to read the same bytes again changes no more;
//   - a resident alloca may have been wiped, but nothing had a use for its last life;
//   - their steps are paid back.

// block emits one, and after it the way out for each of its restarts.
func (e *emitter) block(block int) {
	start, end := e.bounds(block)
	e.restarts = e.findRestarts(start, end)
	for _, site := range slices.Backward(e.restarts) {
		e.emit(wasm.Named("block", stopLabel(site)))
	}
	e.emit(e.pay(start))
	e.body(block)
	for _, site := range e.restarts {
		e.moveTo(site)
		e.emit(wasm.Do("end"), e.stopAt(site, end-site))
	}
}

// stopAt hands over to the machine before a site, and gives back some steps that were paid for.
func (e *emitter) stopAt(site, refund uint32) wasm.Code {
	return slices.Concat(
		wasm.Access("i32.store", fuelAt, base, wasm.Do("i32.add", fuel, wasm.Const32(refund))),
		wasm.Access("i32.store", topAt, base, wasm.Do("i32.sub", frame, firstFrame())),
		e.suspend(site),
	)
}

// pay takes all the steps of the block that starts at a site, or stops there if too few are left.
func (e *emitter) pay(start uint32) wasm.Code {
	take := wasm.Set("fuel", wasm.Do("i32.sub", fuel, wasm.Const32(e.At(start).Rest)))
	isOverdrawn := wasm.Do("i32.lt_s", fuel, wasm.Const32(0))
	return slices.Concat(take, wasm.BranchIf(stopLabel(start), isOverdrawn))
}

// costing emits some work that takes more steps than its one, and stops before it if too few are left. Its
// instruction must end its block, so that a later stop cannot go back to before it.
func (e *emitter) costing(steps wasm.Code, work func()) {
	e.stopIf(wasm.Do("i32.lt_s", fuel, steps))
	work()
	e.emit(wasm.Set("fuel", wasm.Do("i32.sub", fuel, steps)))
}

// body emits a block's instructions.
func (e *emitter) body(block int) {
	_, end := e.bounds(block)
	e.signedWords = map[bytecode.Reg]signedWord{}
	for i, restart := range e.restarts {
		next := end
		if i+1 < len(e.restarts) {
			next = e.restarts[i+1]
		}
		e.moveTo(restart)
		if !isTranslated(e.instr(restart)) {
			e.stop()
			return
		}
		e.stretch(restart, next)
	}
	last := e.instr(e.site)
	if last.Op != bytecode.Jump && last.Op != bytecode.Switch && last.Op != bytecode.Return {
		e.emit(e.jump(end))
	}
}

// stretch emits the instructions from one restart up to the next.
func (e *emitter) stretch(start, end uint32) {
	for site := start; site < end; site++ {
		e.moveTo(site)
		if e.isForStreaks {
			e.journalled(e.instr(site))
		} else {
			e.instruction(e.instr(site))
		}
		e.outdateSigned(e.instr(site))
	}
}

// findRestarts returns the sites of a block at which the machine may have to take over, in order.
func (e *emitter) findRestarts(start, end uint32) []uint32 {
	restarts := []uint32{start}
	for site := start + 1; site < end; site++ {
		latest := restarts[len(restarts)-1]
		isInJournal := e.isForStreaks && e.instr(site-1).Op.IsAccess()
		if isInJournal || !e.canBeRedone(site-1, latest) || oftenStops(e.instr(site)) {
			restarts = append(restarts, site)
		}
	}
	return restarts
}

// canBeRedone reports whether the machine can still go back to a restart once the instruction at a site is done.
func (a *Analysis) canBeRedone(site, restart uint32) bool {
	in := a.instr(site)
	overwrites := a.flow(site).Results > 0 && slices.Contains(a.At(restart).Live, in.A)
	stores := in.Op.IsStore() || in.Op == bytecode.Record
	return !overwrites && !stores && in.Op != bytecode.Reopen && in.Builtin() != bytecode.RandR
}

// oftenStops reports whether an instruction gets a restart of its own, so that no work is done twice for it.
func oftenStops(in *bytecode.Instr) bool {
	return in.MayCallProgram() || in.Op == bytecode.Return || hasOwnCost(in) || !isTranslated(in)
}

// restart returns the place at which to stop for the present instruction,
// and the next such place or else the end of the block.
func (e *emitter) restart() (site, next uint32) {
	index, _ := slices.BinarySearch(e.restarts, e.site+1)
	if index == len(e.restarts) {
		return e.restarts[index-1], e.site + e.At(e.site).Rest
	}
	return e.restarts[index-1], e.restarts[index]
}

func stopLabel(restart uint32) string { return fmt.Sprint("stop", restart) }

// stop leaves the present instruction to the machine.
func (e *emitter) stop() {
	site, _ := e.restart()
	e.emit(wasm.Named("br", stopLabel(site)))
}

// stopIf is stop if a condition, an i32, is not 0.
func (e *emitter) stopIf(condition wasm.Code) {
	site, _ := e.restart()
	e.emit(wasm.BranchIf(stopLabel(site), condition))
}

func (e *emitter) stopUnless(condition wasm.Code) { e.stopIf(wasm.Do("i32.eqz", condition)) }

// suspend returns, with the frame as it is before a site.
func (e *emitter) suspend(site uint32) wasm.Code {
	return slices.Concat(
		e.save(e.At(site).Live),
		wasm.Access("i32.store", 0, frame, wasm.Const32(site)),
		wasm.Do("return", wasm.Const32(stopped)),
	)
}
