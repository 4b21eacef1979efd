// Package arith computes IR's scalar operations as x86-64 does, with the same
// bits on every host.
//
// A value is one or more words, the low one first. An integer is zero-extended
// to its words, and a float is its bits.
//
// This file has the small helpers of the interpreter's inner loop, and update.go has atomicrmw.
// What has no instruction of its own is a [Func], from integer.go or float.go.
package arith

import (
	"math"

	"github.com/heddle-ir/heddle/core/ir"
)

// A Func computes out from the words of its operands. It fails where the
// behaviour is undefined, or with [Poisoned].
type Func func(in, out []uint64) error

// Words returns how many words hold a number of bits.
func Words(bits int) int { return (bits + 63) / 64 }

// Mask returns a word with its low bits set.
func Mask(bits int) uint64 { return 1<<bits - 1 }

// Signed returns the value of an integer of at most 64 bits.
func Signed(x uint64, bits int) int64 { return int64(x<<(64-bits)) >> (64 - bits) }

// Bit returns a truth value as an i1.
func Bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Float32 returns the float that a word holds.
func Float32(word uint64) float32 { return math.Float32frombits(uint32(word)) }

// NaN64 returns the result of an operation on two doubles that gave a NaN.
func NaN64(x, y uint64) uint64 { return nan(x, y, 0x7ff<<52, 1<<51, 1<<63) }

// NaN32 returns the result of an operation on two floats that gave a NaN.
func NaN32(x, y uint64) uint64 { return nan(x, y, 0xff<<23, 1<<22, 1<<31) }

// nan is the rule of SSE: the first operand that is a NaN, made quiet, or else the negative quiet NaN.
// Processors differ in this and WebAssembly leaves it open, so the host's result will not do.
func nan(x, y, infinity, quiet, sign uint64) uint64 {
	if x&^sign > infinity {
		return x | quiet
	}
	if y&^sign > infinity {
		return y | quiet
	}
	return sign | infinity | quiet
}

// Result64 returns the word for z, which was computed from the words x and y.
func Result64(z float64, x, y uint64) uint64 {
	if z != z {
		return NaN64(x, y)
	}
	return math.Float64bits(z)
}

// Result32 is Result64 for floats.
func Result32(z float32, x, y uint64) uint64 {
	if z != z {
		return NaN32(x, y)
	}
	return uint64(math.Float32bits(z))
}

// Widen converts a float to a double. A NaN keeps its sign and its 23 bits of payload, and is made quiet.
func Widen(x uint64) uint64 {
	if f := Float32(x); f == f {
		return math.Float64bits(float64(f))
	}
	return x>>31<<63 | 0xfff<<51 | x&(1<<23-1)<<29
}

// Narrow converts a double to a float. A NaN keeps its sign and the top of its payload, and is made quiet.
func Narrow(x uint64) uint64 {
	if f := math.Float64frombits(x); f == f {
		return uint64(math.Float32bits(float32(f)))
	}
	return x>>63<<31 | 0x1ff<<22 | x>>29&(1<<23-1)
}

// Truncate converts x to a signed integer that is spare bits short of 64, or
// to the most negative one if it does not fit.
func Truncate(x float64, spare uint8) uint64 {
	least := int64(math.MinInt64) >> (spare & 63)
	if x > float64(least) && x < -float64(least) {
		return uint64(int64(x))
	}
	return uint64(least)
}

// Relation returns the bit of an fcmp predicate that holds between x and y.
func Relation(x, y float64) uint64 {
	switch {
	case x < y:
		return uint64(ir.FloatOLT)
	case x > y:
		return uint64(ir.FloatOGT)
	case x == y:
		return uint64(ir.FloatOEQ)
	}
	return uint64(ir.FloatUNO)
}

// Repack returns one word of a bitcast, which has some bits. It takes them from words
// that hold as many as from says, after it has passed over the first few of those.
func Repack(from []int, skipped, bits int) Func {
	return func(in, out []uint64) error {
		word := in[0] >> skipped
		filled := from[0] - skipped
		for i := 1; i < len(from); i++ {
			word |= in[i] << filled
			filled += from[i]
		}
		out[0] = word & Mask(bits)
		return nil
	}
}
