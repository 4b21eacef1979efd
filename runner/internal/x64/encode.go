package x64

import (
	"encoding/binary"
	"math"
)

// The encodings are those of volume 2 of Intel's Software Developer's Manual.

var littleEndian = binary.LittleEndian

// A register's low four bits are its number in an instruction.
type register uint8

const (
	rax register = iota
	rcx
	rdx
	rbx
	rsp
	rbp
	rsi
	rdi
	r8
	r9
	r10
	r11
	r12
	r13
	r14
	r15
	xmm0

	registerCount = 32
	// noIndex is the index of an address that has none.
	noIndex = rsp
)

func (r register) isFloat() bool { return r >= xmm0 }
func (r register) low() byte     { return byte(r) & 7 }
func (r register) high() byte    { return byte(r) >> 3 & 1 }

// An operand is a register, a place in memory or a constant.
type operand struct {
	kind        operandKind
	base, index register
	// shift scales the index.
	shift uint8
	label label
	// number is the constant, or the offset from the base or the label.
	number int64
}

type operandKind uint8

const (
	inRegister operandKind = iota + 1
	inMemory
	atLabel
	immediate
)

func direct(r register) operand { return operand{kind: inRegister, base: r, index: noIndex} }

func indirect(base register, offset int64) operand {
	return operand{kind: inMemory, base: base, index: noIndex, number: offset}
}

func inFrame(slot int) operand { return indirect(rsp, 8*int64(slot)) }

func near(l label, offset int64) operand { return operand{kind: atLabel, label: l, number: offset} }

// involves reports whether to read an operand is to read a register.
func (o operand) involves(r register) bool {
	return (o.kind == inRegister || o.kind == inMemory) && (o.base == r || o.index == r)
}

// An opcode has a prefix or 0, the number of its table, and its byte in that.
type opcode struct{ prefix, table, code byte }

// The tables after the first are reached by the bytes 0f, 0f 38 and 0f 3a.
const table0F, table0F38, table0F3A = 1, 2, 3

func plain(code byte) opcode   { return opcode{code: code} }
func escaped(code byte) opcode { return opcode{table: table0F, code: code} }

// A label is a place in the code. 0 is none.
type label int32

// An assembler collects the code of a module.
type assembler struct {
	code []byte
	// places is by label.
	places     []int
	references []reference
	// pool has the label of each constant that is read from memory, and pooled has those in order.
	pool   map[uint64]label
	pooled []uint64
}

// A reference is four bytes, to which the distance from the end of their instruction to a label is added.
type reference struct {
	at, end int
	label   label
}

func (a *assembler) newLabel() label {
	a.places = append(a.places, 0)
	return label(len(a.places))
}

func (a *assembler) bind(l label) { a.places[l-1] = len(a.code) }

func (a *assembler) bytes(bytes ...byte) { a.code = append(a.code, bytes...) }

func (a *assembler) align(boundary int) {
	const breakpoint = 0xcc
	for len(a.code)%boundary != 0 {
		a.bytes(breakpoint)
	}
}

// inPool returns a place that holds a constant.
func (a *assembler) inPool(bits uint64) operand {
	if a.pool[bits] == 0 {
		a.pool[bits] = a.newLabel()
		a.pooled = append(a.pooled, bits)
	}
	return near(a.pool[bits], 0)
}

// finish adds the pool, and returns the code.
func (a *assembler) finish() []byte {
	a.align(8)
	for _, bits := range a.pooled {
		a.bind(a.pool[bits])
		a.code = littleEndian.AppendUint64(a.code, bits)
	}
	a.bytes(make([]byte, 8)...) // A mask for a float is read as 16 bytes.
	for _, r := range a.references {
		distance := a.places[r.label-1] - r.end
		littleEndian.PutUint32(a.code[r.at:], littleEndian.Uint32(a.code[r.at:])+uint32(distance))
	}
	return a.code
}

// instr emits an instruction on integers. Some take a digit in place of the register, as more of their opcode.
// It always has a REX prefix, which makes the low byte of every register addressable.
func (a *assembler) instr(o opcode, isWide bool, r register, other operand, tail ...byte) {
	if o.prefix != 0 {
		a.bytes(o.prefix)
	}
	a.bytes(0x40 | bit(isWide)<<3 | r.high()<<2 | other.index.high()<<1 | other.base.high())
	if o.table == table0F {
		a.bytes(0x0f)
	}
	a.bytes(o.code)
	a.operands(r, other, tail)
}

// vex emits an instruction with a VEX prefix, which names a second register. That is rax if it has no use.
func (a *assembler) vex(o opcode, isWide bool, r, second register, other operand, tail ...byte) {
	prefix := [256]byte{0x66: 1, 0xf3: 2, 0xf2: 3}[o.prefix]
	extensions := r.high()<<2 | other.index.high()<<1 | other.base.high()
	a.bytes(0xc4, ^extensions<<5|o.table, bit(isWide)<<7|^byte(second)&15<<3|prefix, o.code)
	a.operands(r, other, tail)
}

// operands emits the ModRM byte, and all that follows it.
func (a *assembler) operands(r register, other operand, tail []byte) {
	const withScaledIndex, relativeToNext = 4, 5
	modRM := func(mode, field byte) { a.bytes(mode<<6 | r.low()<<3 | field) }
	switch other.kind {
	case inRegister:
		modRM(3, other.base.low())
	case atLabel:
		modRM(0, relativeToNext)
		a.refer(other.label, other.number, len(tail))
	default:
		mode, offset := byte(2), fourBytes(other.number)
		if fitsByte(other.number) {
			mode, offset = 1, offset[:1]
		}
		if other.index == noIndex && other.base.low() != withScaledIndex {
			modRM(mode, other.base.low())
		} else {
			modRM(mode, withScaledIndex)
			a.bytes(other.shift<<6 | other.index.low()<<3 | other.base.low())
		}
		a.bytes(offset...)
	}
	a.bytes(tail...)
}

// refer emits the distance to some bytes past a label, in an instruction that has so many bytes more.
func (a *assembler) refer(l label, offset int64, rest int) {
	a.references = append(a.references, reference{at: len(a.code), end: len(a.code) + 4 + rest, label: l})
	a.bytes(fourBytes(offset)...)
}

func (a *assembler) jump(to label) {
	a.bytes(0xe9)
	a.refer(to, 0, 0)
}

func (a *assembler) jumpIf(c condition, to label) {
	a.bytes(0x0f, 0x80|byte(c))
	a.refer(to, 0, 0)
}

func (a *assembler) call(to label) {
	a.bytes(0xe8)
	a.refer(to, 0, 0)
}

func (a *assembler) ret() { a.bytes(0xc3) }

// An arithmetic is one of the instructions that share their forms, by its digit.
type arithmetic register

const (
	add arithmetic = 0
	or  arithmetic = 1
	and arithmetic = 4
	sub arithmetic = 5
	xor arithmetic = 6
	// cmpDigit is sub with no result.
	cmpDigit arithmetic = 7
)

// combine is x op= y. At most one of the two is in memory.
func (a *assembler) combine(op arithmetic, isWide bool, x, y operand) {
	switch {
	case y.kind == immediate && fitsByte(y.number):
		a.instr(plain(0x83), isWide, register(op), x, byte(y.number))
	case y.kind == immediate:
		a.instr(plain(0x81), isWide, register(op), x, fourBytes(y.number)...)
	case x.kind == inRegister:
		a.instr(plain(byte(op)<<3|3), isWide, x.base, y)
	default:
		a.instr(plain(byte(op)<<3|1), isWide, y.base, x)
	}
}

func (a *assembler) lea(isWide bool, r register, address operand) {
	a.instr(plain(0x8d), isWide, r, address)
}

func literal(n int64) operand { return operand{kind: immediate, number: n} }

func fitsByte(n int64) bool  { return n >= math.MinInt8 && n <= math.MaxInt8 }
func fitsInt32(n int64) bool { return n >= math.MinInt32 && n <= math.MaxInt32 }

func fourBytes(n int64) []byte { return []byte{byte(n), byte(n >> 8), byte(n >> 16), byte(n >> 24)} }

func bit(isSet bool) byte {
	if isSet {
		return 1
	}
	return 0
}
