package tier

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// WebAssembly has no goto: a branch goes to the end of a block or to the start of a loop
// that encloses it. So the bytecode's blocks keep their order, each just after the end of a
// WebAssembly block that encloses all before it, and each jump back makes a loop.
//
// The machine must be able to enter at any block, even within a loop. So the function, and
// each loop, is a region that starts with a dispatch on the label. That leads to the pad of
// the block, which loads its live registers, or else into the inner loop that has it.
// For block 1, a loop of blocks 2 and 3, and block 4:
//
//	loop $dispatch
//	  block $block4  block $pad4  block $block2  block $pad2  block $block1  block $pad1
//	  br_table $pad1 $pad2 $pad2 $pad4 (label - 1)
//	  end $pad1  load the registers; label = 0  end $block1  ...block 1...
//	  end $pad2                                 end $block2
//	  loop $loop2
//	    block $block3  block $pad3  block $block2  block $pad2
//	    br_if $block2 (label == 0)    ;; all that a turn of the loop pays for this
//	    br_table $pad2 $pad3 (label - 2)
//	    end $pad2  load the registers; label = 0  end $block2  ...block 2...
//	    end $pad3  load the registers; label = 0  end $block3  ...block 3...  br $loop2
//	  end
//	  end $pad4  load the registers; label = 0  end $block4  ...block 4...
//	end
//
// Every block ends in a branch or a return, so none runs into the next one's pad.

// named returns the name of a label or a local that belongs to a block.
func named(kind string, block int) string { return fmt.Sprint(kind, labelOf(block)) }

// findLoops returns, for each block that a jump goes back to, the block after the last such
// jump. Where two loops overlap, the first is lengthened to hold the second, so that they nest.
func (a *Analysis) findLoops() (loopEnds map[int]int) {
	loopEnds = map[int]int{}
	for block := range a.blockCount() {
		_, end := a.bounds(block)
		for _, target := range a.program.Successors(end - 1) {
			if target < end {
				loopEnds[a.blockAt(target)] = block + 1
			}
		}
	}
	for head := a.blockCount() - 1; head >= 0; head-- {
		for inner := head + 1; inner < loopEnds[head]; inner++ {
			loopEnds[head] = max(loopEnds[head], loopEnds[inner])
		}
	}
	return loopEnds
}

// innermostLoop returns the first block of the smallest loop that a block is in.
func (e *emitter) innermostLoop(block int) (head int, ok bool) {
	for head := block; head >= 0; head-- {
		if e.loopEnds[head] > block {
			return head, true
		}
	}
	return 0, false
}

// A piece of a region is one block, or all those of an inner loop.
type piece struct {
	first, end int
	isLoop     bool
}

// pieces divides a region. The first block of a loop's region starts no inner loop.
func (e *emitter) pieces(first, end int, isLoop bool) (pieces []piece) {
	for block := first; block < end; {
		p := piece{first: block, end: block + 1}
		isOwnHead := isLoop && block == first
		if e.loopEnds[block] != 0 && !isOwnHead {
			p = piece{first: block, end: e.loopEnds[block], isLoop: true}
		}
		pieces = append(pieces, p)
		block = p.end
	}
	return pieces
}

// region emits the blocks from first up to end, which are the whole function or one loop.
func (e *emitter) region(first, end int, isLoop bool) {
	pieces := e.pieces(first, end, isLoop)
	for _, p := range slices.Backward(pieces) {
		e.emit(wasm.Named("block", named("block", p.first)), wasm.Named("block", named("pad", p.first)))
	}
	if isLoop {
		e.emit(wasm.Named("br_if", named("block", first), wasm.Do("i32.eqz", label)))
	}
	e.emit(dispatch(pieces))
	for _, p := range pieces {
		e.site = e.starts[p.first]
		e.emit(wasm.Do("end")) // Here is the pad.
		if p.isLoop {
			e.emit(wasm.Do("end"), wasm.Named("loop", named("loop", p.first)))
			e.region(p.first, p.end, true)
			e.emit(wasm.Do("end"))
		} else {
			e.emit(e.restore(e.At(e.site).Live), wasm.Set("label", wasm.Const32(0)), wasm.Do("end"))
			e.block(p.first)
		}
	}
}

// dispatch branches to the pad of the piece that has the block with the label.
func dispatch(pieces []piece) wasm.Code {
	var pads []string
	for _, p := range pieces {
		for range p.end - p.first {
			pads = append(pads, named("pad", p.first))
		}
	}
	index := wasm.Do("i32.sub", label, wasm.Const32(labelOf(pieces[0].first)))
	return wasm.With(wasm.Instr{Op: "br_table", Names: pads}, index)
}

// jump goes from the present instruction to the block that starts at a site.
func (e *emitter) jump(target uint32) wasm.Code {
	from, to := e.blockAt(e.site), e.blockAt(target)
	switch {
	case to == from && e.isWarm:
		return wasm.Named("br", "again", e.pay(target))
	case to <= from:
		return wasm.Named("br", named("loop", to))
	case e.entersLoopMidway(from, to):
		// No branch leads there, so it goes the way of a fresh entry.
		saved := e.save(e.At(target).Live)
		return wasm.Named("br", "dispatch", saved, wasm.Set("label", wasm.Const32(labelOf(to))))
	}
	return wasm.Named("br", named("block", to))
}

// entersLoopMidway reports whether a jump forward passes over the head of a loop that it lands in.
func (e *emitter) entersLoopMidway(from, to int) bool {
	for head := from + 1; head < to; head++ {
		if e.loopEnds[head] > to {
			return true
		}
	}
	return false
}

func (e *emitter) switchOn(in *bytecode.Instr) {
	table := &e.program.Switches[in.C]
	e.search(e.get(in.B), table.Values, table.Targets, table.Targets[len(table.Values)])
}

// search jumps to the target of the case that a value equals. It halves the sorted cases until few are left.
func (e *emitter) search(value wasm.Code, cases []uint64, targets []uint32, otherwise uint32) {
	const few = 3
	if len(cases) > few {
		middle := len(cases) / 2
		e.emit(wasm.Do("if", wasm.Do("i64.lt_u", value, wasm.Const64(cases[middle]))))
		e.search(value, cases[:middle], targets, otherwise)
		e.emit(wasm.Do("end"))
		e.search(value, cases[middle:], targets[middle:], otherwise)
		return
	}
	for i, c := range cases {
		e.emit(wasm.If(wasm.Do("i64.eq", value, wasm.Const64(c)), e.jump(targets[i])))
	}
	e.emit(e.jump(otherwise))
}
