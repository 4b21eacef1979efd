package tier

import (
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// character emits a function of ctype.h. As in the library, any int is a fair argument.
func (e *emitter) character(in *bytecode.Instr) {
	const caseBit = 'a' ^ 'A'
	c := wasm.Do("i32.wrap_i64", e.get(e.program.Calls[in.B].Args[0]))
	var result wasm.Code
	switch builtin := in.Builtin(); builtin {
	case bytecode.ToLower:
		result = wasm.Do("i32.xor", c, ifAmong("AZ", c, caseBit))
	case bytecode.ToUpper:
		result = wasm.Do("i32.xor", c, ifAmong("az", c, caseBit))
	default:
		class := bytecode.CharacterClasses[builtin-bytecode.FirstClass]
		result = ifAmong(class.Ranges, c, class.Bit)
	}
	e.inStretch(wasm.Const32(0), func() { e.emit(e.set(in.A, wasm.Do("i64.extend_i32_u", result))) })
}

// ifAmong returns a bit if a character is in some ranges, which are as in a bytecode.CharacterClass, and else 0.
func ifAmong(ranges string, c wasm.Code, bit uint64) wasm.Code {
	isMember := wasm.Const32(0)
	for i := 0; i < len(ranges); i += 2 {
		first, last := ranges[i], ranges[i+1]
		isInRange := wasm.Do("i32.le_u", wasm.Do("i32.sub", c, wasm.Const32(first)), wasm.Const32(last-first))
		isMember = wasm.Do("i32.or", isInRange, isMember)
	}
	return wasm.Do("i32.mul", isMember, wasm.Const32(bit))
}

// findCharacter is strchr. As in the library, it reads a byte at a time, for a step each, and only as far as it must.
// The journal of a streak would need an entry for each, so there it is left to the machine.
func (e *emitter) findCharacter(to, text, character bytecode.Reg) {
	if e.isForStreaks {
		e.stopIf(wasm.Const32(1))
	}
	wanted := e.let("wanted", wasm.I64, masked(e.get(character), 0xff))
	count := e.let("size", wasm.I32, e.callHelper("search", base, e.get(text), wanted))
	e.stopUnless(count)
	e.inStretch(count, func() {
		address := e.let("address", wasm.I64, wasm.Do("i64.sub", e.get(text), wasm.Const64(1)))
		e.let("unread", wasm.I32, count)
		e.emit(wasm.Named("loop", "bytes"))
		e.let("address", wasm.I64, wasm.Do("i64.add", address, wasm.Const64(1)))
		e.locate(1, race.Read)
		e.checkPart(1, race.Read)
		unread := e.let("unread", wasm.I32, wasm.Do("i32.sub", wasm.Get("unread"), wasm.Const32(1)))
		e.emit(wasm.If(unread, wasm.Named("br", "bytes")), wasm.Do("end"))
		isFound := wasm.Do("i64.eq", wasm.Access("i64.load8_u", 0, at), wanted)
		e.emit(e.set(to, wasm.Do("select", address, wasm.Const64(0), isFound)))
	})
}

// searchText is the helper $search(base, address, wanted). It counts the bytes of a string up to and
// with the first that is wanted or 0. It fails if the string leaves its object before that, or is long.
func searchText(b *builder) {
	b.params(wasm.I32, "base")
	b.params(wasm.I64, "address", "wanted")
	most := b.let("most", wasm.I32, smaller(b.restOfObject(), wasm.Const32(longestBlock)))
	count := b.let("count", wasm.I32, wasm.Const32(0))
	b.emit(wasm.Named("loop", "each"))
	b.failIf(wasm.Do("i32.eq", count, most))
	c := b.let("byte", wasm.I64, wasm.Access("i64.load8_u", 0, wasm.Do("i32.add", at, count)))
	b.let("count", wasm.I32, plusOne(count))
	goesOn := wasm.Do("i32.and", isNonZero(c), wasm.Do("i64.ne", c, wasm.Get("wanted")))
	b.emit(wasm.If(goesOn, wasm.Named("br", "each")), wasm.Do("end"), count)
}
