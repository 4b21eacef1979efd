package tier

import "github.com/heddle-ir/heddle/core/sim/internal/bytecode"

// findLoops finds, for each block that a jump goes back to, the block after the last such
// jump. Where two loops overlap, the first is lengthened to hold the second, so that they nest.
func (a *Analysis) findLoops() {
	a.loopEnds = make([]int, a.blockCount())
	a.eachEdge(func(from, to int) {
		if to <= from {
			a.loopEnds[to] = from + 1
		}
	})
	for head := a.blockCount() - 1; head >= 0; head-- {
		for inner := head + 1; inner < a.loopEnds[head]; inner++ {
			a.loopEnds[head] = max(a.loopEnds[head], a.loopEnds[inner])
		}
	}
}

// eachEdge visits the ways from one block to another, in the order of the first.
func (a *Analysis) eachEdge(visit func(from, to int)) {
	for block := range a.blockCount() {
		_, end := a.bounds(block)
		for _, target := range a.program.Successors(end - 1) {
			visit(block, a.blockAt(min(target, a.end-1)))
		}
	}
}

// entersLoopMidway reports whether a jump forward passes over the head of a loop that it lands in.
func (a *Analysis) entersLoopMidway(from, to int) bool {
	for head := from + 1; head < to; head++ {
		if a.loopEnds[head] > to {
			return true
		}
	}
	return false
}

// worthEntering is the fewest steps that pay for entering a block which is sure to stop at its end.
const worthEntering = 16

// findEntries picks the blocks at which the code can start. Each costs code, and one in the middle of a loop
// slows every turn. So they are only the first, the heads of loops, and those to which the machine comes
// back. From any other block the interpreter goes on to one of these.
func (a *Analysis) findEntries() {
	a.hasPad = make([]bool, a.blockCount())
	for block := range a.blockCount() {
		start, end := a.bounds(block)
		isWanted := block == 0 || a.loopEnds[block] != 0 || a.isComeBackTo(block)
		last := a.instr(end - 1)
		// The frame that the machine enters cannot return without it, unless that is to a sort.
		stopsAtEnd := !isTranslated(last) || last.Op == bytecode.Return && !a.isComparator
		a.At(start).IsEntry = isWanted && (!stopsAtEnd || end-start >= worthEntering)
		a.hasPad[block] = a.At(start).IsEntry
	}
	// The code itself enters the first block with each call, and a loop midway by its dispatch.
	a.hasPad[0] = true
	a.eachEdge(func(from, to int) {
		if a.entersLoopMidway(from, to) {
			a.hasPad[to] = true
		}
	})
}

// isComeBackTo reports whether a block follows an instruction that the machine often does or finishes.
func (a *Analysis) isComeBackTo(block int) bool {
	before := a.instr(a.starts[block] - 1)
	mayStop := before.IsTally() || before.Builtin() == bytecode.Meeting || changesObjects(before)
	return before.MayCallProgram() || mayStop || !isTranslated(before)
}
