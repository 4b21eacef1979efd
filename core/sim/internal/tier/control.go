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
// The machine enters at some blocks, which may be within loops. So the function, and each loop with an
// entry other than its head, is a region that starts with a dispatch on the label. That leads to the pad of
// the block, which loads its live registers, or else into the inner loop that has it.
// For block 1, and a loop of blocks 2 and 3 that are both entries:
//
//	loop $dispatch
//	  block $block2  block $pad2  block $block1  block $pad1
//	  br_table $pad1 $pad2 $pad2 (label - 1)
//	  end $pad1  load the registers; label = 0  end $block1  ...block 1...
//	  end $pad2  if label == 2 { load the registers; label = 0 }  end $block2
//	  loop $loop2
//	    block $block3  block $pad3  block $block2
//	    if label != 0 { br_table $pad3 (label - 3) }    ;; all that a turn of the loop pays for this
//	    br $block2
//	    end $block2  ...block 2...
//	    end $pad3  load the registers; label = 0  end $block3  ...block 3...  br $loop2
//	  end
//	end
//
// Every block ends in a branch or a return, so none runs into the next one's pad.

// named returns the name of a label or a local that belongs to a block.
func named(kind string, block int) string { return fmt.Sprint(kind, labelOf(block)) }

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
		if !e.isLeftOut(block) {
			pieces = append(pieces, p)
		}
		block = p.end
	}
	return pieces
}

// hasEntry reports whether the code may start at any of the blocks from first up to end.
func (a *Analysis) hasEntry(first, end int) bool { return slices.Contains(a.hasPad[first:end], true) }

// region emits the blocks from first up to end, which are the whole function or one loop.
func (e *emitter) region(first, end int, isLoop bool) {
	pieces := e.pieces(first, end, isLoop)
	// The pad of a loop's head is outside the loop.
	entered := pieces
	if isLoop {
		entered = pieces[1:]
	}
	entered = slices.DeleteFunc(slices.Clone(entered), func(p piece) bool { return !e.hasEntry(p.first, p.end) })
	for _, p := range slices.Backward(pieces) {
		e.emit(wasm.Named("block", named("block", p.first)))
		if slices.Contains(entered, p) {
			e.emit(wasm.Named("block", named("pad", p.first)))
		}
	}
	switch {
	case len(entered) == 0:
	case isLoop:
		e.emit(wasm.Rarely(label, dispatch(entered)), wasm.Named("br", named("block", first)))
	default:
		e.emit(dispatch(entered))
	}
	for _, p := range pieces {
		e.moveTo(e.starts[p.first])
		if slices.Contains(entered, p) {
			e.emit(wasm.Do("end"), e.pad(p))
		}
		e.emit(wasm.Do("end"))
		if p.isLoop {
			e.hoist(p.first)
			e.emit(wasm.Named("loop", named("loop", p.first)))
			e.region(p.first, p.end, true)
			e.emit(wasm.Do("end"))
		} else {
			e.block(p.first)
		}
	}
}

// pad enters the first block of a piece, unless the label is that of another in it.
func (e *emitter) pad(p piece) wasm.Code {
	arrive := slices.Concat(e.restore(e.unparked(e.At(e.site).Live)), wasm.Set("label", wasm.Const32(0)))
	if e.hasEntry(p.first+1, p.end) {
		return wasm.If(wasm.Do("i32.eq", label, wasm.Const32(labelOf(p.first))), arrive)
	}
	return arrive
}

// dispatch branches to the pad of the piece that has the block with the label.
func dispatch(pieces []piece) wasm.Code {
	first := pieces[0].first
	var pads []string
	for _, p := range pieces {
		for first+len(pads) < p.end {
			pads = append(pads, named("pad", p.first))
		}
	}
	index := wasm.Do("i32.sub", label, wasm.Const32(labelOf(first)))
	return wasm.With(wasm.Instr{Op: "br_table", Names: pads}, index)
}

// jump goes from the present instruction to the block that starts at a site.
func (e *emitter) jump(target uint32) wasm.Code {
	from, to := e.blockAt(e.site), e.blockAt(target)
	switch {
	case e.isLeftOut(to):
		return e.stopAt(target, 0)
	case to <= from:
		return wasm.Named("br", named("loop", to), e.repark(from, to))
	case e.entersLoopMidway(from, to):
		// No branch leads there, so it goes the way of a fresh entry.
		saved := e.save(e.At(target).Live)
		return wasm.Named("br", "dispatch", saved, wasm.Set("label", wasm.Const32(labelOf(to))))
	}
	return wasm.Named("br", named("block", to), e.repark(from, to))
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
