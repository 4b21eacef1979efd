package wasm

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"
)

// opcodes lists runs of instructions whose codes are consecutive.
var opcodes = sync.OnceValue(func() map[string]byte {
	const (
		comparisons = "eqz eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u"
		relations   = "eq ne lt gt le ge"
		integers    = "add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u"
		floats      = "sqrt add sub mul div"
	)
	codes := map[string]byte{}
	for _, run := range []struct {
		first         byte
		prefix, names string
	}{
		{0x00, "", "unreachable nop block loop if else"},
		{0x0b, "", "end br br_if br_table return call"},
		{0x1b, "", "select"},
		{0x20, "local.", "get set tee"},
		{0x28, "", "i32.load i64.load f32.load f64.load"},
		{0x31, "i64.", "load8_u load16_s load16_u load32_s load32_u"},
		{0x36, "", "i32.store i64.store f32.store f64.store i32.store8 i32.store16 i64.store8 i64.store16 i64.store32"},
		{0x41, "", "i32.const i64.const f32.const f64.const"},
		{0x45, "i32.", comparisons}, {0x50, "i64.", comparisons}, {0x5b, "f32.", relations}, {0x61, "f64.", relations},
		{0x6a, "i32.", integers}, {0x7c, "i64.", integers}, {0x91, "f32.", floats}, {0x9f, "f64.", floats},
		{0xa7, "", "i32.wrap_i64"},
		{0xac, "i64.", "extend_i32_s extend_i32_u trunc_f32_s trunc_f32_u trunc_f64_s"},
		{0xb4, "f32.", "convert_i64_s convert_i64_u demote_f64"},
		{0xb9, "f64.", "convert_i64_s convert_i64_u promote_f32"},
		{0xbc, "", "i32.reinterpret_f32 i64.reinterpret_f64 f32.reinterpret_i32 f64.reinterpret_i64"},
		{0xc4, "", "i64.extend32_s"},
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

func (in Instr) opens() bool { return in.Op == "block" || in.Op == "loop" || in.Op == "if" }

func unsigned(n int) []byte { return binary.AppendUvarint(nil, uint64(n)) }

func signed(n int64) (bytes []byte) {
	for ; n < -64 || n >= 64; n >>= 7 {
		bytes = append(bytes, byte(n)|0x80)
	}
	return append(bytes, byte(n)&0x7f)
}

func sized(bytes []byte) []byte { return append(unsigned(len(bytes)), bytes...) }

func vector(items [][]byte) []byte { return append(unsigned(len(items)), slices.Concat(items...)...) }

// Binary returns the module as a host compiles it.
func (m Module) Binary() []byte {
	const funcType, memoryKind = 0x60, 2
	indices := map[string]int{}
	for i, f := range m {
		indices[f.Name] = i
	}
	var types, functions, exports, bodies [][]byte
	for i, f := range m {
		var params, locals [][]byte
		for n, local := range f.Locals {
			if n < f.Params {
				params = append(params, []byte{typeCodes[local.Type]})
			} else {
				locals = append(locals, []byte{1, typeCodes[local.Type]})
			}
		}
		types = append(types, slices.Concat([]byte{funcType}, vector(params), []byte{1, typeCodes[I32]}))
		functions, bodies = append(functions, unsigned(i)), append(bodies, sized(f.encode(vector(locals), indices)))
		if f.Exported {
			exports = append(exports, slices.Concat(sized([]byte(f.Name)), []byte{0}, unsigned(i)))
		}
	}
	imports := [][]byte{slices.Concat(sized([]byte("host")), sized([]byte("mem")), []byte{memoryKind, 0, 0})}
	module := []byte("\x00asm\x01\x00\x00\x00")
	for id, items := range [][][]byte{1: types, 2: imports, 3: functions, 7: exports, 10: bodies} {
		if items != nil {
			module = append(append(module, byte(id)), sized(vector(items))...)
		}
	}
	return module
}

func (f Function) encode(out []byte, functions map[string]int) []byte {
	const noResult = 0x40
	locals, labels, depth := map[string]int{}, map[string]int{}, 0
	for i, local := range f.Locals {
		locals[local.Name] = i
	}
	for _, in := range f.Body {
		code, known := opcodes()[in.Op]
		if !known {
			panic("wasm: no instruction " + in.Op)
		}
		switch out = append(out, code); {
		case in.opens():
			if out, depth = append(out, noResult), depth+1; in.Names != nil {
				labels[in.Names[0]] = depth
			}
		case in.Op == "end":
			depth--
		case strings.HasPrefix(in.Op, "br"):
			if in.Op == "br_table" {
				out = append(out, unsigned(len(in.Names)-1)...)
			}
			for _, label := range in.Names {
				out = append(out, unsigned(depth-labels[label])...)
			}
		case in.Op == "call":
			out = append(out, unsigned(functions[in.Names[0]])...)
		case in.Names != nil:
			out = append(out, unsigned(locals[in.Names[0]])...)
		case in.isAccess():
			out = append(append(out, 0), unsigned(int(in.Number))...)
		case in.Op == "f64.const":
			out = binary.LittleEndian.AppendUint64(out, uint64(in.Number))
		case strings.HasSuffix(in.Op, ".const"):
			out = append(out, signed(in.Number)...)
		}
	}
	return append(out, opcodes()["end"])
}
