package ir

import (
	"math/big"
	"strconv"
)

// A ConstInt is an integer of any width.
type ConstInt struct {
	constLiteral
	low  uint64
	high string // the bits above the 64th, big-endian, without leading zeros
}

// Int returns n, truncated or sign-extended to the integer type t.
func Int(t *Type, n int64) ConstInt {
	if t.size > 64 && n < 0 {
		return BigInt(t, big.NewInt(n))
	}
	return ConstInt{constLiteral: constLiteral{literal{t}}, low: uint64(n) << t.spareBits() >> t.spareBits()}
}

// BigInt returns n, truncated or sign-extended to the integer type t.
func BigInt(t *Type, n *big.Int) ConstInt {
	bits := new(big.Int).Lsh(big.NewInt(1), uint(t.size))
	bits.And(n, bits.Sub(bits, big.NewInt(1)))
	low := new(big.Int).And(bits, new(big.Int).SetUint64(1<<64-1)).Uint64()
	return ConstInt{constLiteral{literal{t}}, low, string(bits.Rsh(bits, 64).Bytes())}
}

// Bool returns true or false as an i1.
func Bool(b bool) ConstInt {
	if b {
		return Int(I1, 1)
	}
	return Int(I1, 0)
}

// spareBits is how much of a 64-bit word an integer type leaves unused.
func (t *Type) spareBits() uint64 { return 64 - min(t.size, 64) }

// Uint64 returns the low 64 bits, zero-extended.
func (c ConstInt) Uint64() uint64 { return c.low }

// Int64 returns the low 64 bits, sign-extended.
func (c ConstInt) Int64() int64 { return int64(c.low<<c.typ.spareBits()) >> c.typ.spareBits() }

// Unsigned returns the whole value, read as unsigned.
func (c ConstInt) Unsigned() *big.Int {
	n := new(big.Int).SetBytes([]byte(c.high))
	return n.Or(n.Lsh(n, 64), new(big.Int).SetUint64(c.low))
}

// Signed returns the whole value, read as two's complement.
func (c ConstInt) Signed() *big.Int {
	n := c.Unsigned()
	if uint64(n.BitLen()) == c.typ.size {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(c.typ.size)))
	}
	return n
}

// String returns the signed value in decimal.
func (c ConstInt) String() string {
	if c.typ.size > 64 {
		return c.Signed().String()
	}
	return strconv.FormatInt(c.Int64(), 10)
}
