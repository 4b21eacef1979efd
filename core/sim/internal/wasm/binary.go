package wasm

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"
)

// opcodes has the code of each instruction. It is made from runs whose codes are
// consecutive, so it has some that nothing emits.
var opcodes = sync.OnceValue(func() map[string]byte {
	const (
		comparisons = "eqz eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u"
		relations   = "eq ne lt gt le ge"
		integers    = "clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl rotr"
		floats      = "abs neg ceil floor trunc nearest sqrt add sub mul div"
	)
	codes := map[string]byte{}
	for _, run := range []struct {
		first         byte
		prefix, names string
	}{
		{0x00, "", "unreachable nop block loop if else"},
		{0x0b, "", "end br br_if br_table return call"},
		{0x1a, "", "drop select"},
		{0x20, "local.", "get set tee"},
		{0x28, "", "i32.load i64.load f32.load f64.load"},
		{0x31, "i64.", "load8_u load16_s load16_u load32_s load32_u"},
		{0x36, "", "i32.store i64.store f32.store f64.store i32.store8 i32.store16 i64.store8 i64.store16 i64.store32"},
		{0x41, "", "i32.const i64.const f32.const f64.const"},
		{0x45, "i32.", comparisons}, {0x50, "i64.", comparisons}, {0x5b, "f32.", relations}, {0x61, "f64.", relations},
		{0x67, "i32.", integers}, {0x79, "i64.", integers}, {0x8b, "f32.", floats}, {0x99, "f64.", floats},
		{0xa7, "", "i32.wrap_i64"},
		{0xac, "i64.", "extend_i32_s extend_i32_u trunc_f32_s trunc_f32_u trunc_f64_s"},
		{0xb4, "f32.", "convert_i64_s convert_i64_u demote_f64"},
		{0xb9, "f64.", "convert_i64_s convert_i64_u promote_f32"},
		{0xbc, "", "i32.reinterpret_f32 i64.reinterpret_f64 f32.reinterpret_i32 f64.reinterpret_i64"},
		{0xc2, "i64.", "extend8_s extend16_s extend32_s"},
		{0xfc, "", "memory.copy"}, {0xfc, "", "memory.fill"}, // Their immediates tell them apart.
	} {
		for i, name := range strings.Fields(run.names) {
			codes[run.prefix+name] = run.first + byte(i)
		}
	}
	return codes
})

var typeCodes = map[Type]byte{I32: 0x7f, I64: 0x7e, F32: 0x7d, F64: 0x7c}

func (in Instr) isAccess() bool {
	return strings.Contains(in.Op, ".load") || strings.Contains(in.Op, ".store")
}

// opens reports whether in starts what an "end" closes.
func (in Instr) opens() bool { return in.Op == "block" || in.Op == "loop" || in.Op == "if" }

// unsigned and signed are the two forms of LEB128.
func unsigned(n int) []byte { return binary.AppendUvarint(nil, uint64(n)) }

func signed(n int64) (bytes []byte) {
	for ; n < -64 || n >= 64; n >>= 7 {
		bytes = append(bytes, byte(n)|0x80)
	}
	return append(bytes, byte(n)&0x7f)
}

// sized puts their length before some bytes, and vector their number before some items.
func sized(bytes []byte) []byte { return append(unsigned(len(bytes)), bytes...) }

func vector(items [][]byte) []byte { return append(unsigned(len(items)), slices.Concat(items...)...) }

// Numbers that the binary format gives a meaning.
const (
	customSection   = 0
	typeSection     = 1
	importSection   = 2
	functionSection = 3
	exportSection   = 7
	codeSection     = 10

	functionKind = 0    // of an export
	memoryKind   = 2    // of an import
	functionType = 0x60 // starts a signature
	noResult     = 0x40 // the type of a block
)

// preamble is the magic number and the version.
const preamble = "\x00asm\x01\x00\x00\x00"

// Binary returns the module as a host compiles it. Each function has a type of its own, with the same index.
func (m Module) Binary() []byte {
	indices := map[string]int{}
	for i, f := range m {
		indices[f.Name] = i
	}
	var types, functions, exports, hints, bodies [][]byte
	for i, f := range m {
		types = append(types, f.signature())
		functions = append(functions, unsigned(i))
		body, likely := f.encode(indices)
		bodies = append(bodies, sized(body))
		if len(likely) > 0 {
			hints = append(hints, append(unsigned(i), vector(likely)...))
		}
		if f.Exported {
			exports = append(exports, slices.Concat(sized([]byte(f.Name)), []byte{functionKind}, unsigned(i)))
		}
	}
	anySize := []byte{0, 0} // no maximum, and a minimum of 0 pages
	memory := slices.Concat(sized([]byte("host")), sized([]byte("mem")), []byte{memoryKind}, anySize)
	return slices.Concat(
		[]byte(preamble),
		section(typeSection, types),
		section(importSection, [][]byte{memory}),
		section(functionSection, functions),
		section(exportSection, exports),
		hintSection(hints),
		section(codeSection, bodies),
	)
}

// hintSection takes the branch hints of some functions. A host that does not know of them skips it.
func hintSection(functions [][]byte) []byte {
	content := append(sized([]byte("metadata.code.branch_hint")), vector(functions)...)
	return append([]byte{customSection}, sized(content)...)
}

func section(id byte, items [][]byte) []byte {
	if len(items) == 0 {
		return nil
	}
	return append([]byte{id}, sized(vector(items))...)
}

func (f Function) signature() []byte {
	var params [][]byte
	for _, param := range f.Locals[:f.Params] {
		params = append(params, []byte{typeCodes[param.Type]})
	}
	results := [][]byte{{typeCodes[I32]}}
	return slices.Concat([]byte{functionType}, vector(params), vector(results))
}

// An encoder turns the names within one function into numbers.
type encoder struct {
	functions, locals map[string]int
	// depth counts the blocks that are open, and labels has the depth of the latest with each name.
	depth  int
	labels map[string]int
}

// encode returns a function's locals and code, given the index of each function, and a hint for each likely branch.
func (f Function) encode(functions map[string]int) (out []byte, hints [][]byte) {
	e := encoder{functions: functions, locals: map[string]int{}, labels: map[string]int{}}
	for i, local := range f.Locals {
		e.locals[local.Name] = i
	}
	var declarations [][]byte
	for _, local := range f.Locals[f.Params:] {
		declarations = append(declarations, []byte{1, typeCodes[local.Type]})
	}
	out = vector(declarations)
	for _, in := range f.Body {
		code, known := opcodes()[in.Op]
		if !known {
			panic("wasm: no instruction " + in.Op)
		}
		if in.IsLikely {
			const taken = 1
			hints = append(hints, append(unsigned(len(out)), sized([]byte{taken})...))
		}
		e.nest(in)
		out = append(out, code)
		out = append(out, e.immediates(in)...)
	}
	return append(out, opcodes()["end"]), hints
}

func (e *encoder) nest(in Instr) {
	switch {
	case in.opens():
		e.depth++
		if in.Names != nil {
			e.labels[in.Names[0]] = e.depth
		}
	case in.Op == "end":
		e.depth--
	}
}

// immediates returns what follows the code of an instruction.
func (e *encoder) immediates(in Instr) []byte {
	switch {
	case in.opens():
		return []byte{noResult}
	case in.Op == "br" || in.Op == "br_if":
		return e.targets(in.Names)
	case in.Op == "br_table":
		// The last label is the default, which is not counted.
		return append(unsigned(len(in.Names)-1), e.targets(in.Names)...)
	case in.Op == "memory.copy":
		return []byte{10, 0, 0} // the instruction, and the index of each memory
	case in.Op == "memory.fill":
		return []byte{11, 0}
	case in.Op == "call":
		return unsigned(e.functions[in.Names[0]])
	case in.Names != nil:
		index, isDeclared := e.locals[in.Names[0]]
		if !isDeclared {
			panic("wasm: no local " + in.Names[0])
		}
		return unsigned(index)
	case in.isAccess():
		const unaligned = 0
		return append([]byte{unaligned}, unsigned(int(in.Number))...)
	case in.Op == "f64.const":
		return binary.LittleEndian.AppendUint64(nil, uint64(in.Number))
	case strings.HasSuffix(in.Op, ".const"):
		return signed(in.Number)
	}
	return nil
}

// targets returns, for each label, how many blocks a branch to it leaves.
func (e *encoder) targets(labels []string) (out []byte) {
	for _, label := range labels {
		out = append(out, unsigned(e.depth-e.labels[label])...)
	}
	return out
}
