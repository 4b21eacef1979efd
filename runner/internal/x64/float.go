package x64

// A float or a double is the low bits of its register or its slot, and the bits above it may be anything.

// floatCodes has the last byte of the opcode for some ops.
var floatCodes = [...]byte{
	opFloatAdd: 0x58, opFloatSub: 0x5c, opFloatMul: 0x59, opFloatDiv: 0x5e, opSqrt: 0x51, opAbs: 0x54, opNeg: 0x57,
}

// scalar returns an instruction in its form for the type that v works on.
func scalar(v *value, code byte) opcode {
	if v.isWide {
		return opcode{prefix: 0xf2, table: table0F, code: code}
	}
	return opcode{prefix: 0xf3, table: table0F, code: code}
}

func (e *emitter) float(v *value) {
	work := workRegister(v)
	switch v.op {
	case opConvertS:
		e.convert(v, work, e.source(v.args[0]))
	case opConvertU:
		e.convertUnsigned(v, work)
	case opTruncate:
		e.vex(scalar(v, 0x2c), true, work, rax, e.source(v.args[0]))
	case opFromBits:
		e.move(direct(work), home(v.args[0]))
	case opToBits:
		e.move(direct(work), home(v.args[0]))
		if !v.isWide {
			e.instr(zeroExtensions[4], false, work, direct(work))
		}
	default:
		e.floatFrom(e.inRegister(v.args[0], floatScratch), v, work)
	}
	e.keep(v, work)
}

// floatFrom computes a value whose first operand is in the register x. An instruction with one operand
// takes the upper bits of its result from a second. That is x again, so it waits for no other value.
func (e *emitter) floatFrom(x register, v *value, work register) {
	sign := uint64(1) << (v.width() - 1)
	switch v.op {
	case opSqrt:
		e.vex(scalar(v, floatCodes[v.op]), false, work, x, direct(x))
	case opAbs:
		e.vex(escaped(floatCodes[v.op]), false, work, x, e.inPool(^sign))
	case opNeg:
		e.vex(escaped(floatCodes[v.op]), false, work, x, e.inPool(sign))
	case opRound:
		round := opcode{prefix: 0x66, table: table0F3A, code: 0x0a + bit(v.isWide)}
		e.vex(round, false, work, x, direct(x), byte(v.number))
	case opPromote:
		e.vex(opcode{prefix: 0xf3, table: table0F, code: 0x5a}, false, work, x, direct(x))
	case opDemote:
		e.vex(opcode{prefix: 0xf2, table: table0F, code: 0x5a}, false, work, x, direct(x))
	case opFloatEqual:
		const isEqual = 0 // The result is all ones or all zeros.
		e.vex(scalar(v, 0xc2), false, floatScratch, x, e.source(v.args[1]), isEqual)
		e.move(direct(work), direct(floatScratch))
		e.combine(and, false, direct(work), literal(1))
	default:
		e.vex(scalar(v, floatCodes[v.op]), false, work, x, e.source(v.args[1]))
	}
}

// compareFloats sets the flags as for unsigned integers, with a NaN as both below and equal.
func (e *emitter) compareFloats(v *value) {
	compare := escaped(0x2e)
	if v.isWide {
		compare.prefix = 0x66
	}
	e.vex(compare, false, e.inRegister(v.args[0], floatScratch), rax, e.source(v.args[1]))
}

// convert takes a signed word. The upper bits of the result come from a zero, so that it waits for no other value.
func (e *emitter) convert(v *value, work register, word operand) {
	e.vex(escaped(floatCodes[opNeg]), false, floatScratch, floatScratch, direct(floatScratch))
	e.vex(scalar(v, 0x2a), true, work, floatScratch, word)
}

// convertUnsigned halves a word whose top bit is set, and doubles the result.
// The bit that is shifted out stays in the lowest, so the rounding is the same.
func (e *emitter) convertUnsigned(v *value, work register) {
	large, done := e.newLabel(), e.newLabel()
	word, lowest := direct(scratch), direct(addressScratch)
	e.move(word, home(v.args[0]))
	e.combine(cmpDigit, true, word, literal(0))
	e.jumpIf(less, large)
	e.convert(v, work, word)
	e.jump(done)

	e.bind(large)
	e.move(lowest, word)
	e.combine(and, true, lowest, literal(1))
	e.instr(plain(0xc1), true, shiftDigits[opShrU], word, 1)
	e.combine(or, true, word, lowest)
	e.convert(v, work, word)
	e.vex(scalar(v, floatCodes[opFloatAdd]), false, work, work, direct(work))
	e.bind(done)
}
