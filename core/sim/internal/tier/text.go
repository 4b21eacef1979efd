package tier

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// This file has the builtins of string.h. As in the library, each reads all of its strings, up to and with their zeros.
// No shortcut reads a byte without a value, so what is left to the machine is all that could be a finding.

// text emits a call of one of them.
func (e *emitter) text(in *bytecode.Instr) {
	x := e.program.Calls[in.B].Args
	touches := e.touchesOfText(in.Builtin(), x)
	steps := wasm.Const32(0)
	for _, t := range touches {
		steps = wasm.Do("i32.add", stepsFor(t.size, bytecode.BytesPerStep), steps)
	}
	size := touches[0].size
	e.inStretch(steps, func() {
		switch in.Builtin() {
		case bytecode.Strlen:
			e.reach("at", x[0], size, race.Read)
			e.emit(e.set(in.A, wasm.Do("i64.extend_i32_u", wasm.Do("i32.sub", size, wasm.Const32(1)))))
		case bytecode.Strcpy:
			wide := wasm.Do("i64.extend_i32_u", size)
			e.stopIf(wasm.Do("i64.lt_u", wasm.Do("i64.sub", e.get(x[0]), e.get(x[1])), wide))
			e.stopIf(wasm.Do("i64.lt_u", wasm.Do("i64.sub", e.get(x[1]), e.get(x[0])), wide))
			source := e.reach("source", x[1], size, race.Read)
			e.emit(wasm.Do("memory.copy", e.reach("at", x[0], size, race.Write), source, size))
			e.emit(e.set(in.A, e.get(x[0])))
		default:
			first := e.reach("source", x[0], size, race.Read)
			second := e.reach("at", x[1], touches[1].size, race.Read)
			difference := e.callHelper("differ", base, first, second, smaller(size, touches[1].size))
			e.emit(e.set(in.A, wasm.Do("i64.extend_i32_u", difference)))
		}
	})
}

// touchesOfText measures the accesses of such a call, in the order in which the library makes them.
func (e *emitter) touchesOfText(builtin bytecode.Builtin, x []bytecode.Reg) []touch {
	limit := wasm.Const32(longestBlock)
	if builtin == bytecode.Strncmp || builtin == bytecode.Memcmp {
		limit, _ = e.blockSize(x[2])
	}
	read := func(argument int) touch {
		t := touch{address: e.get(x[argument]), size: limit, kind: race.Read}
		if builtin == bytecode.Memcmp {
			return t
		}
		t.size = e.let(fmt.Sprint("size", argument), wasm.I32, e.callHelper("measure", base, limit, t.address))
		e.stopUnless(t.size)
		if builtin != bytecode.Strncmp {
			e.stopIf(wasm.Do("i32.eq", t.size, limit)) // The string may be longer still.
		}
		return t
	}
	switch builtin {
	case bytecode.Strlen:
		return []touch{read(0)}
	case bytecode.Strcpy:
		source := read(1)
		return []touch{source, {address: e.get(x[0]), size: source.size, kind: race.Write}}
	}
	return []touch{read(0), read(1)}
}

// restOfObject sets "at" for the address, and returns how many bytes can be read from there on. It fails if none can.
func (b *builder) restOfObject() wasm.Code {
	extent, offset := b.lookUpExtent()
	readable := b.let("readable", wasm.I32, wasm.Access("i32.load", extentReadableAt, extent))
	b.failIf(wasm.Do("i64.ne", masked(address, ^offsetMask), wasm.Access("i64.load", extentAddressAt, extent)))
	b.failIf(wasm.Do("i32.ge_u", offset, readable))
	return b.let("rest", wasm.I32, wasm.Do("i32.sub", readable, offset))
}

// measureText is the helper $measure(base, most, address). It returns the size of a string with its zero, or most if
// that is less. It fails if the string leaves its object.
func measureText(b *builder) {
	b.params(wasm.I32, "base", "most")
	b.params(wasm.I64, "address")
	const eachByte, topBits = 0x0101010101010101, 0x8080808080808080
	most := wasm.Get("most")
	rest := b.restOfObject()
	bound := b.let("bound", wasm.I32, smaller(rest, most))

	// It looks at a word at a time. That may go past the object, but not past the flat memory, which ends in shadow.
	// The lowest byte that borrows, and has no top bit of its own, is the first zero.
	size := b.let("size", wasm.I32, wasm.Const32(0))
	b.emit(wasm.Named("loop", "each"))
	word := b.let("word", wasm.I64, wasm.Access("i64.load", 0, wasm.Do("i32.add", at, size)))
	borrows := wasm.Do("i64.sub", word, wasm.Const64(eachByte))
	clearTops := wasm.Do("i64.xor", wasm.Do("i64.and", word, wasm.Const64(topBits)), wasm.Const64(topBits))
	zeros := b.let("zeros", wasm.I64, wasm.Do("i64.and", borrows, clearTops))
	before := wasm.Do("i32.shr_u", wasm.Do("i32.wrap_i64", wasm.Do("i64.ctz", zeros)), wasm.Const32(3))
	b.let("size", wasm.I32, wasm.Do("i32.add", size, before))
	goesOn := wasm.Do("i32.and", wasm.Do("i64.eqz", zeros), wasm.Do("i32.lt_u", size, bound))
	b.emit(wasm.If(goesOn, wasm.Named("br", "each")), wasm.Do("end"))

	b.let("size", wasm.I32, smaller(plusOne(size), most))
	b.failIf(wasm.Do("i32.gt_u", size, rest))
	b.emit(size)
}

// findDifference is the helper $differ(base, first, second, count), for two places of the host's memory and a count
// that is not 0. It returns the difference of the first bytes that differ, or 0, and never fails.
func findDifference(b *builder) {
	b.params(wasm.I32, "base", "first", "second", "count")
	index := b.let("index", wasm.I32, wasm.Const32(0))
	byteOf := func(name string) wasm.Code {
		return wasm.Do("i32.wrap_i64", wasm.Access("i64.load8_u", 0, wasm.Do("i32.add", wasm.Get(name), index)))
	}
	b.emit(wasm.Named("loop", "each"))
	difference := b.let("difference", wasm.I32, wasm.Do("i32.sub", byteOf("first"), byteOf("second")))
	b.let("index", wasm.I32, plusOne(index))
	goesOn := wasm.Do("i32.and", wasm.Do("i32.eqz", difference), wasm.Do("i32.lt_u", index, wasm.Get("count")))
	b.emit(wasm.If(goesOn, wasm.Named("br", "each")), wasm.Do("end"), difference)
}
