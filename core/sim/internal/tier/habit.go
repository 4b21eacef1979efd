package tier

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

// A habit is a guess at how the address of an access differs from the last at its
// site. It picks the quickest checks. All are right for any address, so a wrong guess only costs time.
type habit uint8

// The habits, from the steadiest. A register has that of an access through it.
const (
	// staying is at one address, as with a global, or a[i] in a loop over k.
	staying habit = iota
	// walking is within one object, as with a[k].
	walking
	// hopping is from object to object, as with rows[k][j] or node->next.
	hopping
)

// manyWaverings, in the steps that make a function hot, are a few for each hundred turns of a loop.
const manyWaverings = warmSteps / 256

// findHabits gives each access its habit, and says which waver. One in a loop goes by the innermost.
func (e *emitter) findHabits(waverings []uint32) {
	e.habits = map[uint32]habit{}
	e.wavers = map[uint32]bool{}
	// Outside any loop, the next access is in another call, whose arguments are likely to differ.
	registers := map[bytecode.Reg]habit{}
	for r := range e.Params {
		registers[r] = walking
	}
	e.guessHabits(e.Entry, e.end, registers)

	// A loop comes before those that it holds.
	for head := range e.blockCount() {
		if e.loopEnds[head] == 0 {
			continue
		}
		start, end := e.starts[head], e.starts[e.loopEnds[head]]
		clear(registers)
		for _, r := range e.writtenIn(start, end) {
			registers[r] = walking
		}
		// The second turn sees what the first has left, such as the pointer of p = p->next.
		e.guessHabits(start, end, registers)
		e.guessHabits(start, end, registers)
	}
	for site := range e.habits {
		e.wavers[site] = e.wavers[site] || waverings[site] >= manyWaverings
	}
}

// guessHabits goes once through some sites, as if each ran after the one before.
func (e *emitter) guessHabits(start, end uint32, registers map[bytecode.Reg]habit) {
	type place struct {
		base, index  bytecode.Reg
		displacement uint64
	}
	isStored := map[place]bool{}
	for _, in := range e.program.Code[start:end] {
		if in.Op.IsStore() {
			isStored[place{base: in.B, index: in.C, displacement: in.Imm}] = true
		}
	}
	for site := start; site < end; site++ {
		in, flow := e.instr(site), e.flow(site)
		result := staying
		for _, r := range slices.Concat(flow.Sources, flow.Uses) {
			result = max(result, min(registers[r], walking))
		}
		switch {
		case in.Op.IsAccess():
			e.habits[site] = max(registers[in.B], min(registers[in.C], walking))
			// An index that has been loaded, as in x[column[k]], leads anywhere in its array.
			e.wavers[site] = registers[in.C] == hopping
			if result != staying || isStored[place{base: in.B, index: in.C, displacement: in.Imm}] {
				result = hopping
			}
		case in.IsTally():
			e.habits[site] = registers[in.B]
			result = hopping
		case in.Op == bytecode.Lea || in.Op == bytecode.Move || in.Op == bytecode.Within:
			result = max(result, registers[in.B])
		case in.IsResident():
			result = walking
		case in.Op > bytecode.Select && in.Op != bytecode.ThreadLocal:
			result = hopping
		}
		if flow.Results > 0 {
			registers[in.A] = result
		}
	}
}
