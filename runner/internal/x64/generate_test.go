package x64

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
)

// This file writes random modules. They have more live locals than there are registers, and end by storing them all.

const testMemorySize = 1 << 16

var allTypes = []byte{typeI32, typeI64, typeF32, typeF64}

// An operation is a run of codes that take and give the same types.
type operation struct {
	first, last byte
	operands    []byte
}

// operations is by the type of the result.
var operations = map[byte][]operation{
	typeI32: {
		{0x45, 0x45, []byte{typeI32}}, {0x46, 0x4f, []byte{typeI32, typeI32}}, {0x50, 0x50, []byte{typeI64}},
		{0x51, 0x5a, []byte{typeI64, typeI64}}, {0x5b, 0x60, []byte{typeF32, typeF32}},
		{0x61, 0x66, []byte{typeF64, typeF64}}, {0x67, 0x69, []byte{typeI32}}, {0x6a, 0x6c, []byte{typeI32, typeI32}},
		{0x6a, 0x76, []byte{typeI32, typeI32}}, {0x71, 0x78, []byte{typeI32, typeI32}}, {0xa7, 0xa7, []byte{typeI64}},
		{0xa7, 0xa7, []byte{typeI64}}, {0xbc, 0xbc, []byte{typeF32}},
	},
	typeI64: {
		{0x79, 0x7b, []byte{typeI64}}, {0x7c, 0x7e, []byte{typeI64, typeI64}}, {0x7c, 0x88, []byte{typeI64, typeI64}},
		{0x83, 0x8a, []byte{typeI64, typeI64}}, {0xac, 0xad, []byte{typeI32}}, {0xb0, 0xb0, []byte{typeF64}},
		{0xbd, 0xbd, []byte{typeF64}}, {0xc2, 0xc4, []byte{typeI64}},
	},
	typeF32: {
		{0x8b, 0x91, []byte{typeF32}}, {0x92, 0x95, []byte{typeF32, typeF32}}, {0xb4, 0xb5, []byte{typeI64}},
		{0xb6, 0xb6, []byte{typeF64}}, {0xbe, 0xbe, []byte{typeI32}},
	},
	typeF64: {
		{0x99, 0x9f, []byte{typeF64}}, {0xa0, 0xa3, []byte{typeF64, typeF64}}, {0xb9, 0xba, []byte{typeI64}},
		{0xbb, 0xbb, []byte{typeF32}}, {0xbf, 0xbf, []byte{typeI64}},
	},
}

var (
	testLoads = map[byte][]byte{
		typeI32: {0x28}, typeI64: {0x29, 0x29, 0x31, 0x33, 0x35}, typeF32: {0x2a}, typeF64: {0x2b},
	}
	testStores = map[byte][]byte{
		typeI32: {0x36, 0x3a, 0x3b}, typeI64: {0x37, 0x3c, 0x3d, 0x3e}, typeF32: {0x38}, typeF64: {0x39},
	}

	edgeIntegers = []int64{
		0, 0, 1, 1, -1, 2, 3, 8, 31, 32, 63, 64, 127, 128, 255, 1<<31 - 1, 1 << 31, 1<<32 - 1, 1 << 32, -1 << 63,
	}
	edgeDoubles = []float64{0, math.Copysign(0, -1), 1, -2.5, 0.5, 1e18, 1e300, math.Inf(1), math.NaN()}
)

// The first parameter is the base, and the second counts the turns of loops that are left.
const fuelLocal = 1

type generator struct {
	*rand.Rand
	// params is by function. One calls only those after it.
	params [][]byte
	index  int
	locals []byte
	out    []byte
	hints  [][]byte
	// isLoop is by open scope.
	isLoop []bool
}

func pick[T any](g *generator, items []T) T { return items[g.IntN(len(items))] }

func leb(n int) []byte { return binary.AppendUvarint(nil, uint64(n)) }

func sizedBytes(bytes []byte) []byte { return append(leb(len(bytes)), bytes...) }

func vectorOf(items [][]byte) []byte { return append(leb(len(items)), slices.Concat(items...)...) }

// moduleOf exports the first function, and the memory if it has its own.
func moduleOf(params, hints, bodies [][]byte, hasOwnMemory bool) []byte {
	var types, functions [][]byte
	for i, p := range params {
		types = append(types, slices.Concat([]byte{0x60}, sizedBytes(p), []byte{1, typeI32}))
		functions = append(functions, leb(i))
	}
	section := func(id byte, content []byte) []byte { return append([]byte{id}, sizedBytes(content)...) }
	var memory []byte
	if hasOwnMemory {
		memory = section(5, []byte{1, 0, testMemorySize >> 16})
	}
	return slices.Concat([]byte("\x00asm\x01\x00\x00\x00"),
		section(typeSection, vectorOf(types)), section(functionSection, vectorOf(functions)), memory,
		section(exportSection, []byte("\x01\x03run\x00\x00")),
		section(customSection, append(sizedBytes([]byte(hintSectionName)), vectorOf(hints)...)),
		section(codeSection, vectorOf(bodies)))
}

func randomModule(seed uint64) []byte {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), params: [][]byte{{typeI32}}}
	for range g.IntN(4) {
		params := []byte{typeI32, typeI32}
		for range g.IntN(7) {
			params = append(params, pick(g, allTypes[:2]))
		}
		g.params = append(g.params, params)
	}
	var hints, bodies [][]byte
	for g.index = range g.params {
		bodies = append(bodies, sizedBytes(g.function()))
		hints = append(hints, append(leb(g.index), vectorOf(g.hints)...))
	}
	return moduleOf(g.params, hints, bodies, true)
}

func (g *generator) emit(bytes ...byte) { g.out = append(g.out, bytes...) }

func (g *generator) indexed(code byte, index int) { g.emit(append([]byte{code}, leb(index)...)...) }

func (g *generator) integer(t byte, n int64) {
	if t == typeI32 {
		g.emit(codeI32Const)
		n = int64(int32(n))
	} else {
		g.emit(codeI64Const)
	}
	for ; n < -64 || n >= 64; n >>= 7 {
		g.emit(byte(n) | 0x80)
	}
	g.emit(byte(n) & 0x7f)
}

func (g *generator) function() []byte {
	params := g.params[g.index]
	g.locals = slices.Concat(params, []byte{typeI32}, allTypes)
	for range g.IntN(60) {
		g.locals = append(g.locals, pick(g, allTypes))
	}
	g.hints = nil
	g.out = leb(len(g.locals) - len(params))
	for _, t := range g.locals[len(params):] {
		g.emit(1, t)
	}
	for local := max(len(params), fuelLocal+1); local < len(g.locals); local++ {
		g.load(g.locals[local], 0)
		g.indexed(codeLocalSet, local)
	}
	g.integer(typeI32, 6)
	g.indexed(codeLocalSet, fuelLocal)
	g.scope(codeBlock, 4)
	for local, t := range g.locals {
		g.indexed(codeLocalGet, 0)
		g.indexed(codeLocalGet, local)
		g.dropNaN(t)
		g.emit(testStores[t][0], 0)
		g.emit(leb(1024*g.index + 8*local)...)
	}
	g.expression(typeI32, 2)
	g.emit(codeEnd)
	return g.out
}

// local returns one of a type that may be assigned.
func (g *generator) local(t byte) int {
	for {
		if local := g.IntN(len(g.locals)); local > fuelLocal && g.locals[local] == t {
			return local
		}
	}
}

// dropNaN replaces the value on the stack if it is one, since WebAssembly leaves its bits open.
func (g *generator) dropNaN(t byte) {
	equality := map[byte]byte{typeF32: 0x5b, typeF64: 0x61}[t]
	if equality == 0 {
		return
	}
	spare := g.local(t)
	g.indexed(codeLocalTee, spare)
	g.integer(typeI64, 7)
	g.emit(map[byte]byte{typeF32: 0xb4, typeF64: 0xb9}[t])
	g.indexed(codeLocalGet, spare)
	g.indexed(codeLocalGet, spare)
	g.emit(equality, codeSelect)
}

func (g *generator) constant(t byte) {
	switch {
	case t == typeF32:
		g.constant(typeF64)
		g.emit(0xb6)
	case t == typeF64:
		g.emit(codeF64Const)
		g.out = littleEndian.AppendUint64(g.out, math.Float64bits(pick(g, edgeDoubles)))
	case g.IntN(4) == 0:
		g.integer(t, int64(g.Uint64()))
	default:
		g.integer(t, pick(g, edgeIntegers))
	}
}

// address is nearly always within the memory, and now and then close to its end.
func (g *generator) address(depth int) {
	const and, shl, add, remainder = 0x71, 0x74, 0x6a, 0x70
	switch kind := g.IntN(8); {
	case depth == 0 || kind == 0:
		g.integer(typeI32, g.Int64N(256))
	case kind < 5:
		g.expression(typeI32, depth-1)
		g.integer(typeI32, 0x3f)
		g.emit(and)
		g.integer(typeI32, g.Int64N(5))
		g.emit(shl)
	default:
		g.expression(typeI32, depth-1)
		g.integer(typeI32, 200)
		g.emit(remainder)
	}
	if g.IntN(4) == 0 {
		g.integer(typeI32, g.Int64N(64))
		g.emit(add)
	}
	if g.IntN(300) == 0 {
		g.integer(typeI32, testMemorySize-g.Int64N(600))
		g.emit(add)
	}
}

func (g *generator) load(t byte, depth int) {
	g.address(depth)
	g.emit(pick(g, testLoads[t]), 0)
	g.emit(leb(g.IntN(200))...)
}

func (g *generator) expression(t byte, depth int) {
	switch kind := g.IntN(20); {
	case kind < 3:
		g.constant(t)
	case kind < 7 || depth == 0:
		g.indexed(codeLocalGet, g.local(t))
	case kind < 10:
		g.load(t, depth)
	case kind == 10:
		g.expression(t, depth-1)
		g.expression(t, depth-1)
		g.expression(typeI32, depth-1)
		g.emit(codeSelect)
	case kind == 11 && t == typeI32 && g.index+1 < len(g.params):
		callee := g.index + 1 + g.IntN(len(g.params)-g.index-1)
		g.indexed(codeLocalGet, 0)
		for _, param := range g.params[callee][1:] {
			g.expression(param, depth-1)
		}
		g.indexed(codeCall, callee)
	default:
		g.operation(pick(g, operations[t]), depth)
	}
}

func (g *generator) operation(o operation, depth int) {
	code := o.first + byte(g.IntN(int(o.last-o.first)+1))
	if code == 0x77 || code == 0x89 {
		code++ // There is no rotation to the left.
	}
	p := patterns()[code]
	for i, t := range o.operands {
		switch {
		case p.op == opRotr && i == 1:
			g.constant(t)
		case p.op == opTruncate:
			g.expression(typeI32, depth-1)
			g.emit(0xac, 0xb9) // That makes a double which is in range.
		default:
			g.expression(t, depth-1)
		}
	}
	isDivision := p.op >= opDivS && p.op <= opRemU
	if isDivision && g.IntN(4) == 0 {
		g.emit(codeDrop)
		g.integer(o.operands[1], 1<<g.IntN(32))
	} else if isDivision && g.IntN(100) > 0 {
		g.integer(o.operands[1], 1)
		g.emit(code + 5 - byte(p.op-opDivS)) // The divisor is made odd with "or".
	}
	if p.op == opToBits {
		g.dropNaN(o.operands[0])
	}
	g.emit(code)
}

func (g *generator) scope(code byte, depth int) {
	g.emit(code, 0x40)
	g.isLoop = append(g.isLoop, code == codeLoop)
	if code == codeLoop { // Each turn takes fuel, and the last leaves the outermost block.
		g.indexed(codeLocalGet, fuelLocal)
		g.integer(typeI32, 1)
		g.emit(0x6b)
		g.indexed(codeLocalTee, fuelLocal)
		g.integer(typeI32, -20)
		g.emit(0x48)
		g.indexed(codeBrIf, len(g.isLoop)-1)
	}
	g.statements(depth)
	if code == codeIf && g.IntN(2) == 0 {
		g.emit(codeElse)
		g.statements(depth)
	}
	g.isLoop = g.isLoop[:len(g.isLoop)-1]
	g.emit(codeEnd)
}

func (g *generator) statements(depth int) {
	for range g.IntN(8) {
		g.statement(depth)
	}
	switch g.IntN(8) {
	case 0, 1:
		g.indexed(codeBr, g.IntN(len(g.isLoop)))
	case 2:
		g.expression(typeI32, 1)
		g.integer(typeI32, 7)
		g.emit(0x71)
		count := g.IntN(6)
		g.indexed(codeBrTable, count)
		for range count + 1 {
			g.emit(leb(g.IntN(len(g.isLoop)))...)
		}
	}
}

func (g *generator) statement(depth int) {
	t := pick(g, allTypes)
	switch kind := g.IntN(20); {
	case kind < 2 && depth > 0:
		g.scope(codeLoop, depth-1)
	case kind < 3 && depth > 0:
		g.scope(codeBlock, depth-1)
	case kind < 6 && depth > 0:
		g.expression(typeI32, 2)
		if g.IntN(2) == 0 {
			g.hints = append(g.hints, append(leb(len(g.out)), 1, byte(g.IntN(2))))
		}
		g.scope(codeIf, depth-1)
	case kind == 6:
		g.expression(typeI32, 2)
		g.indexed(codeBrIf, g.IntN(len(g.isLoop)))
	case kind < 10:
		g.address(2)
		g.expression(t, 2)
		g.dropNaN(t)
		g.emit(pick(g, testStores[t]), 0)
		g.emit(leb(g.IntN(200))...)
	case kind == 10:
		g.address(1)
		g.address(1)
		g.address(1)
		g.emit(pick(g, [][]byte{{codeBulk, codeCopy, 0, 0}, {codeBulk, codeFill, 0}})...)
	case kind < 13: // Two locals trade values, which makes a cycle of moves in a loop.
		a, b := g.local(t), g.local(t)
		g.indexed(codeLocalGet, a)
		g.indexed(codeLocalGet, b)
		g.indexed(codeLocalSet, a)
		g.indexed(codeLocalSet, b)
	default:
		g.expression(t, 3)
		g.indexed(codeLocalSet, g.local(t))
	}
}
