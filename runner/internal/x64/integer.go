package x64

// An instruction on 32 bits clears the upper half of its register, which is how an i32 keeps its zeros.

// These have the instructions for some ops, or for the sizes of their operands.
var (
	arithmetics = [...]arithmetic{opAdd: add, opSub: sub, opAnd: and, opOr: or, opXor: xor}
	// A shift by a constant is told by a digit, and one by a register (shlx, sarx, shrx) by a prefix.
	shiftDigits   = [...]register{opShl: 4, opShrS: 7, opShrU: 5, opRotr: 1}
	shiftPrefixes = [...]byte{opShl: 0x66, opShrS: 0xf3, opShrU: 0xf2}
	bitCounts     = [...]byte{opClz: 0xbd, opCtz: 0xbc, opPopcnt: 0xb8}

	zeroExtensions = [...]opcode{1: escaped(0xb6), 2: escaped(0xb7), 4: plain(0x8b), 8: plain(0x8b)}
	signExtensions = [...]opcode{1: escaped(0xbe), 2: escaped(0xbf), 4: plain(0x63)}
	stores         = [...]opcode{1: plain(0x88), 2: {prefix: 0x66, code: 0x89}, 4: plain(0x89), 8: plain(0x89)}
)

func (e *emitter) integer(v *value) {
	switch v.op {
	case opCheck:
		e.compare(v)
		e.jumpIf(v.condition, e.trap)
	case opStore:
		e.store(v)
	case opAdd, opSub, opMul, opAnd, opOr, opXor:
		e.keep(v, e.arithmetic(v))
	case opDivS, opDivU, opRemS, opRemU:
		e.keep(v, e.divide(v))
	case opSelect:
		e.keep(v, e.choose(v))
	default:
		work := workRegister(v)
		e.computeIn(work, v)
		e.keep(v, work)
	}
}

// computeIn is for a value that reads its operands before it writes its result.
func (e *emitter) computeIn(work register, v *value) {
	switch v.op {
	case opLoad:
		if v.isFloat {
			e.vex(scalar(v, 0x10), false, work, rax, e.place(v))
		} else {
			e.instr(zeroExtensions[v.size], v.isWide, work, e.place(v))
		}
	case opWrap:
		e.instr(zeroExtensions[4], false, work, e.source(v.args[0]))
	case opExtend:
		e.instr(signExtensions[v.size], true, work, e.source(v.args[0]))
	case opClz, opCtz, opPopcnt:
		e.instr(opcode{prefix: 0xf3, table: table0F, code: bitCounts[v.op]}, v.isWide, work, e.source(v.args[0]))
	case opCompare, opFloatAbove:
		e.compare(v)
		e.instr(escaped(0x90|byte(v.condition)), false, 0, direct(scratch)) // setcc
		e.instr(zeroExtensions[1], false, work, direct(scratch))
	default:
		e.shift(work, v)
	}
}

func (e *emitter) shift(work register, v *value) {
	x, distance := v.args[0], v.args[1]
	if distance.isConstant() {
		e.move(direct(work), home(x))
		e.instr(plain(0xc1), v.isWide, shiftDigits[v.op], direct(work), byte(distance.number%v.width()))
		return
	}
	shift := opcode{prefix: shiftPrefixes[v.op], table: table0F38, code: 0xf7}
	e.vex(shift, v.isWide, work, e.inRegister(distance, addressScratch), e.source(x))
}

// arithmetic returns the register in which it leaves the result.
func (e *emitter) arithmetic(v *value) register {
	work := workRegister(v)
	x, y := home(v.args[0]), e.sourceOrLiteral(v.args[1], v.isWide)
	if v.op.commutes() && y == direct(work) && x.kind != immediate {
		x, y = y, x
	}
	switch {
	case v.op == opMul && y.kind == immediate:
		e.instr(plain(0x69), v.isWide, work, x, fourBytes(y.number)...)
		return work
	case v.op == opAdd && x.kind == inRegister && x.base != work && y.kind == immediate:
		e.lea(v.isWide, work, indirect(x.base, y.number))
		return work
	case v.op == opAdd && x.kind == inRegister && x.base != work && y.kind == inRegister:
		e.lea(v.isWide, work, operand{kind: inMemory, base: x.base, index: y.base})
		return work
	}
	if x != direct(work) && y.involves(work) {
		work = scratch
	}
	e.move(direct(work), x)
	if v.op == opMul {
		e.instr(escaped(0xaf), v.isWide, work, y)
	} else {
		e.combine(arithmetics[v.op], v.isWide, direct(work), y)
	}
	return work
}

// divide returns the register in which it leaves the result. The processor would fault where WebAssembly traps,
// and also on the remainder of the least integer by -1, so those divisors are taken apart.
func (e *emitter) divide(v *value) register {
	const negate, unsigned, signed = 3, 6, 7
	divisor := e.source(v.args[1])
	e.combine(cmpDigit, v.isWide, divisor, literal(0))
	e.jumpIf(equal, e.trap)
	e.move(direct(rax), home(v.args[0]))
	e.move(direct(rdx), literal(0))
	if v.op == opDivU || v.op == opRemU {
		e.instr(plain(0xf7), v.isWide, unsigned, divisor)
	} else {
		usual, done := e.newLabel(), e.newLabel()
		e.combine(cmpDigit, v.isWide, divisor, literal(-1))
		e.jumpIf(notEqual, usual)
		if v.op == opDivS {
			e.instr(plain(0xf7), v.isWide, negate, direct(rax))
			e.jumpIf(overflow, e.trap)
		}
		e.jump(done)
		e.bind(usual)
		e.bytes(0x40|bit(v.isWide)<<3, 0x99) // rdx gets the sign of rax.
		e.instr(plain(0xf7), v.isWide, signed, divisor)
		e.bind(done)
	}
	if v.op == opRemS || v.op == opRemU {
		return rdx
	}
	return rax
}

// compare sets the flags for a comparison or a check.
func (e *emitter) compare(v *value) {
	if v.op == opFloatAbove {
		e.compareFloats(v)
		return
	}
	x, y := e.source(v.args[0]), e.sourceOrLiteral(v.args[1], v.isWide)
	if x.kind != inRegister && y.kind != inRegister && y.kind != immediate {
		e.instr(plain(0x8b), v.isWide, scratch, x)
		x = direct(scratch)
	}
	e.combine(cmpDigit, v.isWide, x, y)
}

// choose is a select. It returns the register in which it leaves the result.
func (e *emitter) choose(v *value) register {
	comparison, ifTrue, ifFalse := v.args[0], v.args[1], v.args[2]
	e.compare(comparison)
	if !v.isFloat {
		e.move(direct(scratch), home(ifFalse))
		e.instr(escaped(0x40|byte(comparison.condition)), true, scratch, e.source(ifTrue)) // cmovcc
		return scratch
	}
	done := e.newLabel()
	e.move(direct(floatScratch), home(ifTrue))
	e.jumpIf(comparison.condition, done)
	e.move(direct(floatScratch), home(ifFalse))
	e.bind(done)
	return floatScratch
}

func (e *emitter) store(v *value) {
	stored := v.args[1]
	place := e.place(v)
	from := home(stored)
	switch {
	case from.kind == inRegister && stored.isFloat:
		e.vex(scalar(v, 0x11), false, from.base, rax, place)
	case from.kind == immediate && (v.size == 4 || v.size == 8 && fitsInt32(from.number)):
		e.instr(plain(0xc7), v.isWide, 0, place, fourBytes(from.number)...)
	default:
		e.instr(stores[v.size], v.isWide, e.inRegister(stored, scratch), place)
	}
}

// copyBytes is memory.copy. It goes backwards if the destination starts within the source.
func (e *emitter) copyBytes(v *value) {
	const repeat, moveByte, setBackwards, setForwards = 0xf3, 0xa4, 0xfd, 0xfc
	backwards, done := e.newLabel(), e.newLabel()
	e.pass(v.args, []register{rdi, rsi, rcx})
	e.move(direct(scratch), direct(rdi))
	e.combine(sub, true, direct(scratch), direct(rsi))
	e.combine(add, true, direct(rdi), direct(memoryBase))
	e.combine(add, true, direct(rsi), direct(memoryBase))
	e.combine(cmpDigit, true, direct(scratch), direct(rcx))
	e.jumpIf(below, backwards)
	e.bytes(repeat, moveByte)
	e.jump(done)

	e.bind(backwards)
	for _, r := range []register{rdi, rsi} {
		e.lea(true, r, operand{kind: inMemory, base: r, index: rcx, number: -1})
	}
	e.bytes(setBackwards, repeat, moveByte, setForwards)
	e.bind(done)
}

// fillBytes is memory.fill.
func (e *emitter) fillBytes(v *value) {
	const repeat, storeByte = 0xf3, 0xaa
	e.pass(v.args, []register{rdi, rsi, rcx})
	e.move(direct(rax), direct(rsi))
	e.combine(add, true, direct(rdi), direct(memoryBase))
	e.bytes(repeat, storeByte)
}
