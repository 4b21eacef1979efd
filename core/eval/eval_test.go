package eval

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/heddle-ir/heddle/core/ir"
)

func i8(n int64) Int { return Wrap(8, big.NewInt(n)) }

func show(x Int) string {
	if x.Poison() != Defined {
		return fmt.Sprintf("poison %s", x.Signed())
	}
	return x.Signed().String()
}

func TestBinary(t *testing.T) {
	const nsw, nuw = ir.NoSignedWrap, ir.NoUnsignedWrap
	for _, c := range []struct {
		op    ir.Opcode
		flags ir.Flags
		x, y  int64
		want  string
	}{
		{ir.OpAdd, 0, 127, 1, "-128"},
		{ir.OpAdd, nsw, 127, 1, "poison -128"},
		{ir.OpAdd, nuw, 127, 1, "-128"},
		{ir.OpAdd, nuw, -1, 1, "poison 0"},
		{ir.OpSub, nsw, 0, -128, "poison -128"},
		{ir.OpSub, nuw, 1, 2, "poison -1"},
		{ir.OpMul, nsw, -64, 2, "-128"},
		{ir.OpMul, nsw, 64, 2, "poison -128"},
		{ir.OpUDiv, 0, -1, 2, "127"},
		{ir.OpSDiv, 0, -7, 2, "-3"},
		{ir.OpSRem, 0, -7, 2, "-1"},
		{ir.OpSDiv, ir.Exact, -7, 2, "poison -3"},
		{ir.OpURem, 0, 1, 0, ErrZeroDivisor.Error()},
		{ir.OpSRem, 0, -128, -1, ErrQuotient.Error()},
		{ir.OpShl, 0, 1, 7, "-128"},
		{ir.OpShl, nsw, 1, 7, "poison -128"},
		{ir.OpShl, nsw, -1, 7, "-128"},
		{ir.OpShl, nuw, -1, 1, "poison -2"},
		{ir.OpShl, 0, 1, 8, "poison 0"},
		{ir.OpShl, 0, 1, 33, "poison 2"},
		{ir.OpAShr, 0, -8, 2, "-2"},
		{ir.OpLShr, 0, -8, 2, "62"},
		{ir.OpLShr, ir.Exact, 6, 1, "3"},
		{ir.OpLShr, ir.Exact, 6, 2, "poison 1"},
		{ir.OpOr, ir.Disjoint, 1, 2, "3"},
		{ir.OpOr, ir.Disjoint, 3, 2, "poison 3"},
	} {
		var got string
		if z, err := Binary(c.op, c.flags, i8(c.x), i8(c.y)); err != nil {
			got = err.Error()
		} else {
			got = show(z)
		}
		if got != c.want {
			t.Errorf("%s %s i8 %d, %d = %s, want %s", c.op, c.flags, c.x, c.y, got, c.want)
		}
	}
}

func TestTheRest(t *testing.T) {
	poison := i8(1).Poisoned(Literal)
	call := func(name string, args ...Int) Int { return LookUp(name)(args...)[0] }
	and, _ := Binary(ir.OpAnd, 0, poison, i8(0))
	for i, c := range []struct {
		got  Int
		want string
	}{
		{and, "poison 0"},
		{Select(Bool(true), i8(2), poison), "2"},
		{Select(Bool(true).Poisoned(Literal), i8(2), i8(2)), "poison 2"},
		{Compare(ir.IntULT, 0, i8(1), i8(-1)), "-1"},
		{Compare(ir.IntSLT, ir.SameSign, i8(1), i8(-1)), "poison 0"},
		{Resize(ir.OpSExt, 0, i8(-1), 100), "-1"},
		{Resize(ir.OpZExt, ir.NonNegative, i8(-1), 16), "poison 255"},
		{Resize(ir.OpTrunc, ir.NoSignedWrap, i8(-8), 4), "-8"},
		{Resize(ir.OpTrunc, ir.NoUnsignedWrap, i8(-8), 4), "poison -8"},
		{FromFloat(ir.OpFPToSI, big.NewFloat(-128.9), 8), "-128"},
		{FromFloat(ir.OpFPToSI, big.NewFloat(300), 8), "poison 44"},
		{FromFloat(ir.OpFPToSI, nil, 32), "poison -2147483648"},
		{FromFloatSaturating(ir.OpFPToUI, big.NewFloat(math.Inf(1)), 8), "-1"},
		{FromFloatSaturating(ir.OpFPToSI, nil, 8), "0"},
		{call("sadd.sat", i8(100), i8(100)), "127"},
		{call("usub.sat", i8(1), i8(2)), "0"},
		{call("sshl.sat", i8(-3), i8(6)), "-128"},
		{call("smax", poison, i8(5)), "poison 5"},
		{call("ucmp", i8(-1), i8(5)), "1"},
		{call("abs", i8(-128), Bool(false)), "-128"},
		{call("abs", i8(-128), Bool(true)), "poison -128"},
		{call("ctlz", i8(3), Bool(true)), "6"},
		{call("cttz", i8(0), Bool(false)), "8"},
		{call("ctpop", Wrap(128, big.NewInt(-1))), "128"},
		{call("bitreverse", i8(3)), "-64"},
		{call("bswap", Word(16, 0x0102)), "513"},
		{call("fshl", i8(15), i8(15), i8(11)), "120"},
		{call("fshr", i8(15), i8(15), i8(11)), "-31"},
		{LookUp("umul.with.overflow")(i8(16), i8(16))[1], "-1"},
		{Update(ir.RMWUDecWrap, i8(0), i8(9)), "9"},
		{Update(ir.RMWNand, i8(3), i8(1)), "-2"},
	} {
		if got := show(c.got); got != c.want {
			t.Errorf("case %d gives %s, want %s", i, got, c.want)
		}
	}
}

// Package ir lies below this one, and folds three operations in constant expressions by itself.
func TestConstantExpressionsAgree(t *testing.T) {
	for _, op := range []ir.Opcode{ir.OpAdd, ir.OpSub, ir.OpXor} {
		for n := range int64(256) {
			x, y := ir.Int(ir.IntType(4), n/16), ir.Int(ir.IntType(4), n%16)
			want, _ := Binary(op, 0, Of(x), Of(y))
			if got := ir.ConstBinary(op, 0, x, y); got != want.Constant() {
				t.Errorf("%s %s, %s folds to %v", op, x, y, got)
			}
		}
	}
}
