package tier

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// A register has a narrow integer with zeros above it, but most of C's arithmetic wants its sign there. So an
// instruction that has computed the signed word leaves that in a local too, $s3 for r3. For a[i + 1]:
//
//	s3 = extend32_s(r2) + 1, which must fit; r3 = s3 & 0xffffffff
//	address = r1 + s3 × 4
//
// The host then drops r3 if nothing else reads it. Such a local holds only until the end of the block.

// A signedWord says that an instruction has left the signed word of its result, which is some bits short of 64.
type signedWord struct {
	site  uint32
	spare uint8
}

// extensions has the instruction that extends a sign, by the number of spare bits.
var extensions = map[uint8]string{32: "i64.extend32_s", 48: "i64.extend16_s", 56: "i64.extend8_s"}

// signed reads a register, and extends the sign of an integer that is some bits short of 64.
func (e *emitter) signed(r bytecode.Reg, spare uint8) wasm.Code {
	value, isConstant := e.constant(r)
	switch {
	case isConstant:
		return wasm.Const64(uint64(int64(value<<spare) >> spare))
	case spare == 0:
		return e.get(r)
	case e.signedWords[r].spare == spare:
		return wasm.Get(signedLocal(r))
	case extensions[spare] != "":
		return wasm.Do(extensions[spare], e.get(r))
	}
	distance := wasm.Const64(uint64(spare))
	return wasm.Do("i64.shr_s", wasm.Do("i64.shl", e.get(r), distance), distance)
}

func signedLocal(r bytecode.Reg) string { return fmt.Sprint("s", r) }

// setSigned gives an instruction of integer arithmetic its result, from a signed word that fits in that.
func (e *emitter) setSigned(in *bytecode.Instr, word wasm.Code) {
	word = e.let(signedLocal(in.A), wasm.I64, word)
	e.emit(e.set(in.A, masked(word, in.Imm)))
	e.signedWords[in.A] = signedWord{site: e.site, spare: spareOf(in.Imm)}
}

// outdateSigned follows each instruction. The registers that it has written lose any earlier signed word.
func (e *emitter) outdateSigned(in *bytecode.Instr) {
	for i := range bytecode.Reg(e.flow(e.site).Results) {
		if e.signedWords[in.A+i].site != e.site {
			delete(e.signedWords, in.A+i)
		}
	}
}
