package tier

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// An emitter translates one function. It takes the flat memory, its frame, the steps
// that are left, a label and its callers. It returns the steps that are left then, with
// its result in the first word of the frame, or else -1 if it has stopped.
type emitter struct {
	*Analysis
	// members are the functions of the module.
	members map[int]*Analysis
	// faulty is the Translator's.
	faulty map[uint32]bool
	out    wasm.Function
	locals map[string]bool
	// site is the instruction being translated.
	site uint32
	// loopEnds has, for each block that starts a loop, the block after that loop.
	loopEnds map[int]int
	// These are described at block, findSteady and findRestarts.
	isWarm   bool
	isSteady map[uint32]bool
	restarts []uint32
}

var (
	frame   = wasm.Get("frame")
	fuel    = wasm.Get("fuel")
	label   = wasm.Get("label")
	callers = wasm.Get("callers")
)

func newEmitter(a *Analysis, members map[int]*Analysis, faulty map[uint32]bool) *emitter {
	e := &emitter{Analysis: a, members: members, faulty: faulty, out: wasm.Function{Name: a.name()}, locals: map[string]bool{}, isSteady: map[uint32]bool{}, site: a.Entry}
	for _, name := range []string{"base", "frame", "fuel", "label"} {
		e.local(name, wasm.I32)
	}
	e.local("callers", wasm.I64)
	e.out.Params = len(e.out.Locals)
	return e
}

// local declares a local, if that is new, and returns its name.
func (e *emitter) local(name string, t wasm.Type) string {
	if !e.locals[name] {
		e.locals[name], e.out.Locals = true, append(e.out.Locals, wasm.Local{Name: name, Type: t})
	}
	return name
}

func (e *emitter) emit(pieces ...wasm.Code) {
	for _, in := range slices.Concat(pieces...) {
		in.Origin = e.site + 1
		e.out.Body = append(e.out.Body, in)
	}
}

func (e *emitter) function() wasm.Function {
	e.findLoops()
	e.emit(wasm.Named("loop", "dispatch"))
	e.region(0, len(e.starts)-1, false)
	e.emit(wasm.Do("end"), wasm.Do("unreachable"))
	return e.out
}

func (e *emitter) blockAt(site uint32) int {
	index, _ := slices.BinarySearch(e.starts, site+1)
	return index - 1
}

// findLoops takes each jump back for a loop, and lengthens loops until they nest.
func (e *emitter) findLoops() {
	e.loopEnds = map[int]int{}
	for block, end := range e.starts[1:] {
		for _, target := range e.program.Successors(end - 1) {
			if target < end {
				e.loopEnds[e.blockAt(target)] = block + 1
			}
		}
	}
	for head := len(e.starts); head >= 0; head-- {
		for inner := head + 1; inner < e.loopEnds[head]; inner++ {
			e.loopEnds[head] = max(e.loopEnds[head], e.loopEnds[inner])
		}
	}
}

func named(kind string, block int) string { return fmt.Sprint(kind, block+1) }

// region emits some blocks, with the loops among them, after a dispatch on the label.
func (e *emitter) region(first, end int, isLoop bool) {
	var heads []int
	var pads []string
	for head := first; head < end; head = first + len(pads) {
		heads, pads = append(heads, head), append(pads, named("pad", head))
		for (head > first || !isLoop) && first+len(pads) < e.loopEnds[head] {
			pads = append(pads, named("pad", head))
		}
	}
	for _, head := range slices.Backward(heads) {
		e.emit(wasm.Named("block", named("block", head)), wasm.Named("block", named("pad", head)))
	}
	if isLoop {
		e.emit(wasm.Named("br_if", named("block", first), wasm.Do("i32.eqz", label)))
	}
	e.emit(wasm.With(wasm.Instr{Op: "br_table", Names: pads}, wasm.Do("i32.sub", label, wasm.Const32(first+1))))
	for _, head := range heads {
		e.site = e.starts[head]
		e.emit(wasm.Do("end"))
		if e.loopEnds[head] != 0 && (head > first || !isLoop) {
			e.emit(wasm.Do("end"), wasm.Named("loop", named("loop", head)))
			e.region(head, e.loopEnds[head], true)
			e.emit(wasm.Do("end"))
			continue
		}
		for _, r := range e.At(e.site).Live {
			e.emit(e.setAs(e.typeOf(r), r, wasm.Access(string(e.typeOf(r))+".load", slot(r), frame)))
		}
		e.emit(wasm.Set("label", wasm.Const32(0)), wasm.Do("end"))
		e.block(head)
	}
}

// slot is where a register lies in a frame.
func slot(r bytecode.Reg) uintptr { return 8 + 8*uintptr(r) }

// jump goes to a site. Into the middle of a loop, that takes the way of a fresh entry.
func (e *emitter) jump(target uint32) wasm.Code {
	from, to := e.blockAt(e.site), e.blockAt(target)
	if to == from && e.isWarm {
		return wasm.Named("br", "again", e.pay(target))
	} else if to <= from {
		return wasm.Named("br", named("loop", to))
	}
	for head := from + 1; head < to; head++ {
		if e.loopEnds[head] > to {
			return wasm.Named("br", "dispatch", e.save(e.At(target).Live), wasm.Set("label", wasm.Const32(to+1)))
		}
	}
	return wasm.Named("br", named("block", to))
}

// save puts in the frame those of some registers that may differ from what is there.
func (e *emitter) save(registers []bytecode.Reg) (code wasm.Code) {
	for _, r := range registers {
		if e.changed[r] {
			code = append(code, wasm.Access(string(e.typeOf(r))+".store", slot(r), frame, e.getAs(e.typeOf(r), r))...)
		}
	}
	return code
}

func (e *emitter) call(in *bytecode.Instr) {
	callee, site := e.members[int(in.C)], &e.program.Calls[in.B]
	if callee == nil {
		e.stop()
		return
	}
	next := 8 * uintptr(e.FrameWords())
	end := wasm.Do("i32.add", wasm.Do("i32.sub", frame, base), wasm.Const32(next+8*uintptr(callee.FrameWords())-framesAt))
	e.stopIf(wasm.Do("i32.gt_u", end, field("i32.load", limitAt)))
	for _, r := range callee.Points[0].Live {
		value := wasm.Const64(0)
		if pool := callee.Registers - uint32(len(callee.Constants)); r >= pool {
			value = wasm.Const64(callee.Constants[r-pool])
		} else if int(r) < len(site.Args) {
			value = e.get(site.Args[r])
		}
		e.emit(wasm.Access("i64.store", next+slot(r), frame, value))
	}
	deeper := wasm.Do("i64.or", wasm.Do("i64.shl", callers, wasm.Const64(bytecode.CallerBits)), wasm.Const64(uint64(bytecode.Callers(0).Push(in.B))))
	call := wasm.Named("call", callee.name(), base, wasm.Do("i32.add", frame, wasm.Const32(next)), fuel, wasm.Const32(1),
		wasm.Do("i64.and", deeper, field("i64.load", callerMaskAt)))
	e.emit(wasm.Set("fuel", call), wasm.If(wasm.Do("i32.lt_s", fuel, wasm.Const32(0)), e.suspend()))
	if len(site.Result) > 0 {
		e.emit(e.set(in.A, wasm.Access("i64.load", next, frame)))
	}
}

// leave returns to compiled code. The first frame's caller is the machine's.
func (e *emitter) leave(in *bytecode.Instr) {
	e.stopIf(wasm.Do("i32.eq", frame, wasm.Do("i32.add", base, wasm.Const32(framesAt))))
	e.emit(wasm.Access("i64.store", 0, frame, e.get(in.B)), wasm.Do("return", fuel))
}

// choose is a binary search among the cases of a switch.
func (e *emitter) choose(value wasm.Code, cases []uint64, targets []uint32, otherwise uint32) {
	if middle := len(cases) / 2; middle > 1 {
		e.emit(wasm.Do("if", wasm.Do("i64.lt_u", value, wasm.Const64(cases[middle]))))
		e.choose(value, cases[:middle], targets, otherwise)
		e.emit(wasm.Do("end"))
		e.choose(value, cases[middle:], targets[middle:], otherwise)
		return
	}
	for i, c := range cases {
		e.emit(wasm.If(wasm.Do("i64.eq", value, wasm.Const64(c)), e.jump(targets[i])))
	}
	e.emit(e.jump(otherwise))
}
