package ir

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestIntegersOfAnyWidth(t *testing.T) {
	for _, test := range []struct {
		c                ConstInt
		signed, unsigned string
	}{
		{Int(I8, 255), "-1", "255"},
		{Int(I1, 1), "-1", "1"},
		{Int(I128, -2), "-2", "340282366920938463463374607431768211454"},
		{BigInt(IntType(65), new(big.Int).Lsh(big.NewInt(3), 64)), "-18446744073709551616", "18446744073709551616"},
	} {
		if test.c.String() != test.signed || test.c.Unsigned().String() != test.unsigned {
			t.Errorf("got %s and %s, want %s and %s", test.c, test.c.Unsigned(), test.signed, test.unsigned)
		}
	}
	if Int(I128, 5) != BigInt(I128, big.NewInt(5)) {
		t.Error("equal integers differ")
	}
}

func TestFloatsRoundAsHardwareDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		x := math.Ldexp(float64(random.Int64N(1<<26)-1<<25), random.IntN(340)-200)
		if low, _ := FloatOf(Float, x).Bits(); uint32(low) != math.Float32bits(float32(x)) {
			t.Fatalf("%g as a float is %#x", x, low)
		}
		x = math.Float64frombits(random.Uint64() >> random.IntN(16))
		for _, wide := range []*Type{Double, X86FP80, FP128} {
			if back := FloatOf(wide, x).Float64(); math.Float64bits(back) != math.Float64bits(x) {
				t.Fatalf("%g comes back from %s as %g", x, wide, back)
			}
		}
	}
}

func TestFloatBits(t *testing.T) {
	for _, test := range []struct {
		t         *Type
		x         float64
		low, high uint64
	}{
		{Half, 65504, 0x7bff, 0}, {Half, 65520, 0x7c00, 0}, {Half, 0x1p-24, 1, 0}, {BFloat, -1, 0xbf80, 0},
		{X86FP80, 1.5, 0xc000000000000000, 0x3fff}, {X86FP80, math.Inf(-1), 1 << 63, 0xffff},
		{FP128, 1.5, 0, 0x3fff8000 << 32},
	} {
		if got := FloatOf(test.t, test.x); got != FloatFromBits(test.t, test.low, test.high) {
			t.Errorf("%s %g has bits %#x %#x", test.t, test.x, got.high, got.low)
		}
	}
}
