package tier

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// Arithmetic that is the same in every turn, such as finding the row of a[i][j] in a loop over j, is done and checked
// once, before the loop. Its step is still paid for in each turn, where it only takes its result from a local:
//
//	block $hoisted
//	  block $stop10  r7 = r2 × 400, which must fit; h10 = r7; br $hoisted
//	  end $stop10  stop at the head of the loop, so that the machine meets the fault in its place
//	end
//	loop  ...site 10...  r7 = h10  ...
//
// Only the loop's first block is hoisted from. It is sure to run, so a check that fails here would have failed there.

// hoist emits that, for the loop that starts with a block.
func (e *emitter) hoist(head int) {
	sites := e.invariants(head)
	if len(sites) == 0 {
		return
	}
	start := e.starts[head]
	e.restarts = []uint32{start}
	e.signedWords = map[bytecode.Reg]signedWord{}
	e.emit(wasm.Named("block", "hoisted"), wasm.Named("block", stopLabel(start)))
	for _, site := range sites {
		in := e.instr(site)
		e.moveTo(site)
		e.instruction(in)
		e.outdateSigned(in)
		if e.flow(site).Results > 0 {
			e.let(hoistedLocal(site), wasm.I64, e.get(in.A))
		}
		e.isHoisted[site] = true
	}
	e.moveTo(start)
	e.emit(wasm.Named("br", "hoisted"), wasm.Do("end"), e.stopAt(start, 0), wasm.Do("end"))
}

func hoistedLocal(site uint32) string { return fmt.Sprint("h", site) }

// recall stands in the loop for an instruction that has been hoisted.
func (e *emitter) recall(in *bytecode.Instr) {
	if e.flow(e.site).Results > 0 {
		e.emit(e.set(in.A, wasm.Get(hoistedLocal(e.site))))
	}
}

// invariants returns the sites that can be hoisted out of a loop. None can if the code may be entered in its middle.
func (e *emitter) invariants(head int) (sites []uint32) {
	if e.hasEntry(head+1, e.loopEnds[head]) {
		return nil
	}
	start, end := e.bounds(head)
	// A register varies if the loop writes it, except between an invariant's write and the next.
	varies := make([]bool, e.Registers)
	for _, r := range e.writtenIn(start, e.starts[e.loopEnds[head]]) {
		varies[r] = true
	}
	for site := start; site < end; site++ {
		in, flow := e.instr(site), e.flow(site)
		isArithmetic := in.Op <= bytecode.SExt || in.Op == bytecode.Lea || in.Op == bytecode.Subscript
		isFixed := !slices.ContainsFunc(slices.Concat(flow.Sources, flow.Uses), func(r bytecode.Reg) bool {
			return varies[r]
		})
		// It is computed in its own register, which must have nothing that the first turn needs.
		overwrites := flow.Results > 0 && slices.Contains(e.At(start).Live, in.A)
		isInvariant := isArithmetic && isFixed && !overwrites && !e.faulty[site]
		if isInvariant {
			sites = append(sites, site)
		}
		if flow.Results > 0 {
			varies[in.A] = !isInvariant
		}
	}
	return sites
}
