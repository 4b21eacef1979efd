package x64

import "sync"

// The instructions that build.go takes one by one.
const (
	codeUnreachable = 0x00
	codeBlock       = 0x02
	codeLoop        = 0x03
	codeIf          = 0x04
	codeElse        = 0x05
	codeEnd         = 0x0b
	codeBr          = 0x0c
	codeBrIf        = 0x0d
	codeBrTable     = 0x0e
	codeReturn      = 0x0f
	codeCall        = 0x10
	codeDrop        = 0x1a
	codeSelect      = 0x1b
	codeLocalGet    = 0x20
	codeLocalSet    = 0x21
	codeLocalTee    = 0x22
	codeFirstAccess = 0x28
	codeLastAccess  = 0x3e
	codeI32Const    = 0x41
	codeI64Const    = 0x42
	codeF64Const    = 0x44
	codeI32Eqz      = 0x45
	codeI64Eqz      = 0x50
	codeF32Ne       = 0x5c
	codeF64Ne       = 0x62
	codeExtendU     = 0xad
	// codeBulk is followed by one of the next two.
	codeBulk, codeCopy, codeFill = 0xfc, 10, 11
)

// A pattern is an instruction that becomes one value.
type pattern struct {
	value
	operands int
	// isSwapped says that the value takes them in the other order.
	isSwapped bool
}

// The modes of a rounding, by the processor's numbers.
const toNearest, downward, upward, towardZero = 0, 1, 2, 3

// patterns has those instructions by their codes. One that is missing has no op.
var patterns = sync.OnceValue(func() *[256]pattern {
	unary := func(v value) pattern { return pattern{value: v, operands: 1} }
	binary := func(v value) pattern { return pattern{value: v, operands: 2} }
	load := func(size uint8, isFloat bool) pattern {
		return unary(value{op: opLoad, size: size, isWide: size == 8, isFloat: isFloat})
	}
	store := func(size uint8) pattern { return binary(value{op: opStore, size: size, isWide: size == 8}) }
	extend := func(size uint8) pattern { return unary(value{op: opExtend, size: size, isWide: true}) }
	table := [256]pattern{
		0x28: load(4, false), 0x29: load(8, false), 0x2a: load(4, true), 0x2b: load(8, true),
		0x31: load(1, false), 0x33: load(2, false), 0x35: load(4, false),
		0x36: store(4), 0x37: store(8), 0x38: store(4), 0x39: store(8),
		0x3a: store(1), 0x3b: store(2), 0x3c: store(1), 0x3d: store(2), 0x3e: store(4),
		0xa7: unary(value{op: opWrap}),
		0xac: extend(4), 0xc2: extend(1), 0xc3: extend(2), 0xc4: extend(4),
		0xb0: unary(value{op: opTruncate, isWide: true}),
		0xb4: unary(value{op: opConvertS, isFloat: true}),
		0xb5: unary(value{op: opConvertU, isFloat: true}),
		0xb6: unary(value{op: opDemote, isFloat: true}),
		0xb9: unary(value{op: opConvertS, isFloat: true, isWide: true}),
		0xba: unary(value{op: opConvertU, isFloat: true, isWide: true}),
		0xbb: unary(value{op: opPromote, isFloat: true, isWide: true}),
		0xbc: unary(value{op: opToBits}),
		0xbd: unary(value{op: opToBits, isWide: true}),
		0xbe: unary(value{op: opFromBits, isFloat: true}),
		0xbf: unary(value{op: opFromBits, isFloat: true, isWide: true}),
	}
	// both enters a run of consecutive codes, for the narrow type and for the wide.
	both := func(narrow, wide int, run ...pattern) {
		for i, p := range run {
			table[narrow+i] = p
			p.isWide = true
			table[wide+i] = p
		}
	}
	var missing pattern

	compare := func(c condition) pattern { return binary(value{op: opCompare, condition: c}) }
	both(0x46, 0x51, compare(equal), compare(notEqual), compare(less), compare(below), compare(greater), compare(above),
		compare(lessOrEqual), compare(belowOrEqual), compare(greaterOrEqual), compare(aboveOrEqual))

	// Only above and aboveOrEqual are false for a NaN, so "less" is "above" with its operands swapped.
	order := func(c condition, isSwapped bool) pattern {
		return pattern{value: value{op: opFloatAbove, condition: c}, operands: 2, isSwapped: isSwapped}
	}
	both(0x5b, 0x61, binary(value{op: opFloatEqual}), missing,
		order(above, true), order(above, false), order(aboveOrEqual, true), order(aboveOrEqual, false))

	integer := func(o op) pattern { return binary(value{op: o}) }
	both(0x67, 0x79, unary(value{op: opClz}), unary(value{op: opCtz}), unary(value{op: opPopcnt}),
		integer(opAdd), integer(opSub), integer(opMul), integer(opDivS), integer(opDivU), integer(opRemS),
		integer(opRemU), integer(opAnd), integer(opOr), integer(opXor), integer(opShl), integer(opShrS),
		integer(opShrU), missing, integer(opRotr))

	ofOne := func(o op, mode uint64) pattern { return unary(value{op: o, isFloat: true, number: mode}) }
	ofTwo := func(o op) pattern { return binary(value{op: o, isFloat: true}) }
	both(0x8b, 0x99, ofOne(opAbs, 0), ofOne(opNeg, 0),
		ofOne(opRound, upward), ofOne(opRound, downward), ofOne(opRound, towardZero), ofOne(opRound, toNearest),
		ofOne(opSqrt, 0), ofTwo(opFloatAdd), ofTwo(opFloatSub), ofTwo(opFloatMul), ofTwo(opFloatDiv))
	return &table
})

// An instruction is one of WebAssembly, with its immediates.
type instruction struct {
	code byte
	// number is an index, a constant or an offset, or the second code after codeBulk.
	number uint64
	// depths are those of a br_table, with its default last.
	depths []int
}

func (r *reader) instruction() instruction {
	in := instruction{code: r.byte()}
	switch in.code {
	case codeBlock, codeLoop, codeIf:
		const noResult = 0x40
		if r.byte() != noResult {
			refuse("a block has a result")
		}
	case codeBr, codeBrIf, codeCall, codeLocalGet, codeLocalSet, codeLocalTee:
		in.number = uint64(r.unsigned())
	case codeBrTable:
		for range r.unsigned() + 1 {
			in.depths = append(in.depths, r.unsigned())
		}
	case codeI32Const:
		in.number = uint64(uint32(r.signed()))
	case codeI64Const:
		in.number = uint64(r.signed())
	case codeF64Const:
		in.number = littleEndian.Uint64(r.take(8))
	case codeBulk:
		in.number = uint64(r.unsigned())
		r.byte() // the index of a memory
		if in.number == codeCopy {
			r.byte()
		}
	}
	if in.code >= codeFirstAccess && in.code <= codeLastAccess {
		r.unsigned() // The alignment is only a hint.
		in.number = uint64(r.unsigned())
	}
	return in
}
