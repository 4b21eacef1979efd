package tier

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// A register that a loop neither reads nor writes is parked for as long as that runs: its value is in the frame, and
// not in its local. That leaves the processor's registers to the loop, and each stop in it has less to save.

// findParking finds, for each block, the registers that the innermost loop around it uses.
func (a *Analysis) findParking() {
	a.usedAround = make([][]bool, a.blockCount())
	// A loop comes before those that it holds.
	for head, end := range a.loopEnds {
		if end == 0 {
			continue
		}
		isUsed := a.usedIn(a.starts[head], a.starts[end])
		for block := head; block < end; block++ {
			a.usedAround[block] = isUsed
		}
	}
}

// usedIn says of each register whether any of some sites reads or writes it.
func (a *Analysis) usedIn(start, end uint32) []bool {
	isUsed := make([]bool, a.Registers)
	for site := start; site < end; site++ {
		flow := a.flow(site)
		for _, r := range slices.Concat(flow.Sources, flow.Uses) {
			isUsed[r] = true
		}
	}
	for _, r := range a.writtenIn(start, end) {
		isUsed[r] = true
	}
	return isUsed
}

func (a *Analysis) isParked(r bytecode.Reg, block int) bool {
	isUsed := a.usedAround[block]
	return isUsed != nil && !isUsed[r]
}

// unparked returns those of some registers that are in their locals at the present site.
func (e *emitter) unparked(registers []bytecode.Reg) []bytecode.Reg {
	block := e.blockAt(e.site)
	return slices.DeleteFunc(slices.Clone(registers), func(r bytecode.Reg) bool { return e.isParked(r, block) })
}

// repark parks and fetches registers on the way from one block to another.
func (e *emitter) repark(from, to int) wasm.Code {
	var parking, fetching []bytecode.Reg
	for _, r := range e.At(e.starts[to]).Live {
		wasParked, isParked := e.isParked(r, from), e.isParked(r, to)
		switch {
		case isParked && !wasParked:
			parking = append(parking, r)
		case wasParked && !isParked:
			fetching = append(fetching, r)
		}
	}
	return slices.Concat(e.save(parking), e.restore(fetching))
}
