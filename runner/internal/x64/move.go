package x64

import (
	"math"
	"slices"
)

// home returns where a value is kept, or the constant that it is.
func home(v *value) operand {
	if v.isConstant() {
		return literal(int64(v.number))
	}
	return v.web.whole().home
}

// source returns a register or a place in memory from which an instruction can read a value.
func (e *emitter) source(v *value) operand {
	switch {
	case v.isFused:
		return e.place(v)
	case v.isConstant():
		return e.inPool(v.number)
	}
	return home(v)
}

// sourceOrLiteral is source for an instruction that can also hold a constant of 32 bits, whose sign it extends.
func (e *emitter) sourceOrLiteral(v *value, isWide bool) operand {
	if n := int64(v.number); v.isConstant() && (!isWide || fitsInt32(n)) {
		return literal(int64(int32(n)))
	}
	return e.source(v)
}

// inRegister returns the register of a value. If it has none, it is put in a spare one.
func (e *emitter) inRegister(v *value, spare register) register {
	from := home(v)
	if from.kind == inRegister {
		return from.base
	}
	e.move(direct(spare), from)
	return spare
}

// place returns the bytes that a load or a store accesses. It may use addressScratch.
func (e *emitter) place(access *value) operand {
	address := access.args[0]
	place := indirect(memoryBase, int64(access.number))
	if sum := address.number + access.number; address.isConstant() && sum <= math.MaxInt32 {
		place.number = int64(sum)
		return place
	}
	if address.isFused {
		place.shift = uint8(address.args[1].number)
		address = address.args[0]
	}
	place.index = e.inRegister(address, addressScratch)
	return place
}

// workRegister returns that in which to compute a value: its own if it has one.
func workRegister(v *value) register {
	switch to := home(v); {
	case to.kind == inRegister:
		return to.base
	case v.isFloat:
		return floatScratch
	}
	return scratch
}

// keep takes a value from the register in which it was computed to its home.
func (e *emitter) keep(v *value, computed register) { e.move(home(v), direct(computed)) }

// move copies 64 bits. It may use scratch, and leaves the flags as they are.
func (e *emitter) move(to, from operand) {
	switch {
	case to == from:
	case to.kind == inRegister && to.base.isFloat():
		e.moveToFloat(to.base, from)
	case from.kind == inRegister && from.base.isFloat():
		e.vex(opcode{prefix: 0x66, table: table0F, code: 0x7e}, true, from.base, rax, to) // vmovq
	case from.kind == immediate && to.kind == inRegister && uint64(from.number) <= math.MaxUint32:
		e.instr(plain(0xc7), false, 0, to, fourBytes(from.number)...)
	case from.kind == immediate && fitsInt32(from.number):
		e.instr(plain(0xc7), true, 0, to, fourBytes(from.number)...)
	case from.kind == immediate && to.kind == inRegister:
		e.bytes(0x48|to.base.high(), 0xb8|to.base.low())
		e.code = littleEndian.AppendUint64(e.code, uint64(from.number))
	case to.kind == inRegister:
		e.instr(plain(0x8b), true, to.base, from)
	case from.kind == inRegister:
		e.instr(plain(0x89), true, from.base, to)
	default:
		e.move(direct(scratch), from)
		e.move(to, direct(scratch))
	}
}

func (e *emitter) moveToFloat(to register, from operand) {
	if from.kind == immediate {
		from = e.inPool(uint64(from.number))
	}
	if from.kind == inRegister && from.base.isFloat() {
		e.vex(escaped(0x28), false, to, rax, from) // vmovaps
		return
	}
	e.vex(opcode{prefix: 0x66, table: table0F, code: 0x6e}, true, to, rax, from) // vmovq
}

// A transfer is one of some moves that happen at once.
type transfer struct{ to, from operand }

// moveAll makes each move after those that read its destination. It breaks a cycle with addressScratch.
func (e *emitter) moveAll(transfers []transfer) {
	transfers = slices.DeleteFunc(transfers, func(t transfer) bool { return t.to == t.from })
	readers := map[operand]int{}
	for _, t := range transfers {
		readers[t.from]++
	}
	for len(transfers) > 0 {
		next := slices.IndexFunc(transfers, func(t transfer) bool { return readers[t.to] == 0 })
		if next >= 0 {
			e.move(transfers[next].to, transfers[next].from)
			readers[transfers[next].from]--
			transfers = slices.Delete(transfers, next, next+1)
			continue
		}
		// Only cycles are left, so each place has one reader.
		first := &transfers[0]
		e.move(direct(addressScratch), first.from)
		readers[first.from]--
		first.from = direct(addressScratch)
	}
}
