package bytecode

import "testing"

// A bit is called unknown just if some values of the operands' unknown bits disagree on it.
func TestUnknownBitsAreExact(t *testing.T) {
	const mask, sign = 7, 4
	bit := func(condition bool) uint64 { return all(condition) & 1 }
	for name, test := range map[string]struct {
		in Instr
		do func(x, y uint64) uint64
	}{
		"and": {Instr{Op: And}, func(x, y uint64) uint64 { return x & y }},
		"or":  {Instr{Op: Or}, func(x, y uint64) uint64 { return x | y }},
		"xor": {Instr{Op: Xor}, func(x, y uint64) uint64 { return x ^ y }},
		"eq":  {Instr{Op: Equal}, func(x, y uint64) uint64 { return bit(x == y) }},
		"ult": {Instr{Op: Less}, func(x, y uint64) uint64 { return bit(x < y) }},
		"sle": {Instr{Op: LessEqual, Imm: sign}, func(x, y uint64) uint64 { return bit(x^sign <= y^sign) }},
	} {
		for n := range uint64(1 << 12) {
			x, y := Operand{n & mask, n >> 3 & mask}, Operand{n >> 6 & mask, n >> 9}
			want := uint64(0)
			for flips := range uint64(1 << 6) {
				want |= test.do(x.Value, y.Value) ^ test.do(x.Value^flips&x.Unknown, y.Value^flips>>3&y.Unknown)
			}
			if got := test.in.Unknown(x, y); got != want {
				t.Fatalf("%s of %v and %v: the bits %b are unknown, want %b", name, x, y, got, want)
			}
		}
	}
}
