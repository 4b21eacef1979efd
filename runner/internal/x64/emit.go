package x64

import (
	"cmp"
	"slices"
)

// The code has a stack of its own, which lies just before it. A frame has the slots, and then a word for each
// register that a call may have to save. A function takes its parameters in integerRegisters, and returns in rax.
const (
	// stackBytes is far more than the simulator's limit on the depth of calls can need. Untouched pages cost nothing.
	stackBytes = 8 << 20
	// stackMargin is left below the deepest frame, for the address that a call pushes.
	stackMargin = 64
)

// An emitter writes the code of a module.
type emitter struct {
	assembler
	// start is the first byte of the code, and trap ends the run.
	start, trap label
	// entries and clobbers are by function. The second has a bit for each register that a call may change.
	entries  []label
	clobbers []uint32

	// These are of the function that is being emitted.
	allocation *allocation
	frameBytes int64
	// next is the label of the code that follows the present block.
	next label
}

const allRegisters = 1<<registerCount - 1

// translate returns the machine code for a module. It is called at its
// first byte, with the address of the memory in r15, and leaves in rax whether it has trapped.
func translate(m *module, memorySize uint64) []byte {
	e := &emitter{assembler: assembler{pool: map[uint64]label{}}}
	for range m.bodies {
		e.entries = append(e.entries, e.newLabel())
		e.clobbers = append(e.clobbers, allRegisters)
	}
	e.gate(e.entries[m.export])
	// A module has its helpers last, and what those change is worth knowing when they are called.
	for index := range slices.Backward(m.bodies) {
		f := build(m, index, memorySize)
		f.simplify()
		f.weigh()
		f.dropChecks()
		f.prune()
		f.fuse()
		e.function(index, f)
	}
	return e.finish()
}

// gate emits the way in and the way out, which change stacks.
func (e *emitter) gate(export label) {
	e.start = e.newLabel()
	e.trap = e.newLabel()
	out := e.newLabel()
	// A store close to code would look to the processor as if it changed the code.
	const gap = 4096
	hostStack := near(e.start, -gap)

	e.bind(e.start)
	e.move(hostStack, direct(rsp))
	e.lea(true, rsp, hostStack)
	e.call(export)
	e.move(direct(rax), literal(0))
	e.bind(out)
	e.move(direct(rsp), hostStack)
	e.ret()

	e.bind(e.trap)
	e.move(direct(rax), literal(1))
	e.jump(out)
}

func (e *emitter) function(index int, f *function) {
	e.allocation = f.allocate()
	e.frameBytes = 8 * int64(len(e.allocation.slots)+registerCount)
	e.align(16)
	e.bind(e.entries[index])
	e.prologue(f.blocks[0].phis)
	blocks := e.layOut(f)
	for i, b := range blocks {
		e.next = 0
		if i+1 < len(blocks) {
			e.next = blocks[i+1].label
		}
		e.bind(b.label)
		for _, v := range b.values {
			e.value(v)
		}
	}
	e.clobbers[index] = e.clobbersOf(f)
}

func (e *emitter) prologue(params []*value) {
	e.combine(sub, true, direct(rsp), literal(e.frameBytes))
	e.lea(true, scratch, near(e.start, stackMargin-stackBytes))
	e.combine(cmpDigit, true, direct(rsp), direct(scratch))
	e.jumpIf(below, e.trap)
	var transfers []transfer
	for _, param := range params {
		transfers = append(transfers, transfer{to: home(param), from: direct(parameterRegister(int(param.number)))})
	}
	e.moveAll(transfers)
}

// layOut returns the blocks that need code, the usual ones first. One that would only jump has its target's label.
func (e *emitter) layOut(f *function) (blocks []*block) {
	for _, b := range f.blocks {
		if !b.isOnlyAJump() {
			b.label = e.newLabel()
			blocks = append(blocks, b)
		}
	}
	for _, b := range slices.Backward(f.blocks) {
		if b.label == 0 {
			b.label = b.succs[0].label
		}
	}
	slices.SortStableFunc(blocks, func(a, b *block) int { return cmp.Compare(a.rarity, b.rarity) })
	return blocks
}

// isOnlyAJump is false for the first block and for the head of a loop, so that no such blocks form a cycle.
func (b *block) isOnlyAJump() bool {
	isHead := slices.ContainsFunc(b.preds, func(pred *block) bool { return pred.index >= b.index })
	return b.index > 0 && !isHead && b.values[0].op == opJump && len(b.phiMoves()) == 0
}

func (b *block) phiMoves() (transfers []transfer) {
	b.eachPhiMove(func(phi, arg *value) {
		if home(phi) != home(arg) {
			transfers = append(transfers, transfer{to: home(phi), from: home(arg)})
		}
	})
	return transfers
}

func (e *emitter) value(v *value) {
	switch {
	case v.op >= opFloatAdd && v.op <= opFromBits && v.op != opFloatAbove:
		e.float(v)
	case v.op >= opCopy:
		e.control(v)
	default:
		e.integer(v)
	}
}

func (e *emitter) control(v *value) {
	switch v.op {
	case opJump:
		e.moveAll(v.block.phiMoves())
		e.goTo(v.block.succs[0].label)
	case opBranch:
		e.branch(v.args[0], v.block.succs[0], v.block.succs[1])
	case opReturn:
		e.move(direct(rax), home(v.args[0]))
		e.combine(add, true, direct(rsp), literal(e.frameBytes))
		e.ret()
	case opTrap:
		e.jump(e.trap)
	case opCall:
		e.saving(v, func() {
			e.pass(v.args[1:], integerRegisters)
			e.call(e.entries[v.number])
		})
		e.keep(v, rax)
	case opCopy:
		e.saving(v, func() { e.copyBytes(v) })
	case opFill:
		e.saving(v, func() { e.fillBytes(v) })
	}
}

func (e *emitter) goTo(l label) {
	if l != e.next {
		e.jump(l)
	}
}

func (e *emitter) branch(comparison *value, ifTrue, ifFalse *block) {
	e.compare(comparison)
	c := comparison.condition
	if ifTrue.label == e.next || ifFalse.label != e.next && ifFalse.rarity < ifTrue.rarity {
		e.jumpIf(c.negated(), ifFalse.label)
		e.goTo(ifTrue.label)
		return
	}
	e.jumpIf(c, ifTrue.label)
	e.goTo(ifFalse.label)
}

// pass puts some values in the first of some registers.
func (e *emitter) pass(args []*value, registers []register) {
	var transfers []transfer
	for i, arg := range args {
		transfers = append(transfers, transfer{to: direct(registers[i]), from: home(arg)})
	}
	e.moveAll(transfers)
}

// changedBy returns the registers that a value's code changes, besides the scratch ones and its own.
func (e *emitter) changedBy(v *value) (changed uint32) {
	switch v.op {
	case opCall:
		changed = e.clobbers[v.number]
		for _, r := range integerRegisters[:len(v.args)-1] {
			changed |= 1 << r
		}
	case opCopy, opFill:
		changed = 1<<rdi | 1<<rsi | 1<<rcx
	}
	return changed
}

func (e *emitter) clobbersOf(f *function) (changed uint32) {
	for r, uses := range e.allocation.registers {
		if uses != nil {
			changed |= 1 << r
		}
	}
	for _, b := range f.blocks {
		for _, v := range b.values {
			changed |= e.changedBy(v)
		}
	}
	return changed
}

// saving emits the code of a call or the like, and keeps in the frame meanwhile what that would lose.
func (e *emitter) saving(v *value, emit func()) {
	var saved []register
	changed := e.changedBy(v)
	for r := range register(registerCount) {
		isResult := v.op.hasResult() && home(v) == direct(r)
		if changed>>r&1 != 0 && e.allocation.registers[r].has(v.position+1) && !isResult {
			saved = append(saved, r)
		}
	}
	first := len(e.allocation.slots)
	for i, r := range saved {
		e.move(inFrame(first+i), direct(r))
	}
	emit()
	for i, r := range saved {
		e.move(direct(r), inFrame(first+i))
	}
}
