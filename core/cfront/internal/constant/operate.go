package constant

import (
	"cmp"
	"math/big"

	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
)

// Unary applies + - ~ or ! to a value of type t.
func Unary(op token.Kind, x Value, t *types.Type) Value {
	switch {
	case !x.IsKnown() || op == token.Plus:
		return x
	case op == token.Not:
		return Truth(!x.IsTrue()).Loosened(x.Loose)
	case x.Kind == Address:
		return Value{}
	case x.Kind == Integer && op == token.Minus:
		return Binary(token.Minus, Int(t, 0), x, t)
	case x.Kind == Integer:
		return Binary(token.Caret, Int(t, -1), x, t)
	}
	re, im := x.Parts()
	if op == token.Minus {
		re = re.negated()
	}
	if t.IsComplex() {
		return Pair(t, re, im.negated()).Loosened(x.Loose)
	}
	return Float(t, re).Loosened(x.Loose)
}

// Binary does arithmetic or a comparison on two values of type t; the count of
// a shift may have any integer type. What C leaves undefined, such as division
// by zero, has no value, but signed overflow wraps: see [Overflows].
func Binary(op token.Kind, x, y Value, t *types.Type) Value {
	return binary(op, x, y, t).Loosened(x.Loose || y.Loose)
}

func binary(op token.Kind, x, y Value, t *types.Type) Value {
	switch {
	case x.Kind == Address || y.Kind == Address:
		return onAddresses(op, x, y)
	case !x.IsKnown() || !y.IsKnown():
		return Value{}
	case x.Kind == Complex:
		return onComplex(op, x, y, t)
	case x.Kind == Floating:
		a, b := x.more.(Real), y.more.(Real)
		if !op.IsComparison() {
			return Float(t, a.apply(op, b))
		}
		return Truth(compareReals(op, a, b))
	case (op == token.Slash || op == token.Percent) && y.IsZero():
		return Value{}
	case (op == token.ShiftLeft || op == token.ShiftRight) && uint64(y.bits) >= uint64(t.Bits()):
		return Value{}
	case t.Bits() > 64 && op.IsComparison():
		return Truth(holds(op, x.Big(t).Cmp(y.Big(t))))
	case t.Bits() > 64:
		return wide(t, exactly(op, x.Big(t), y.Big(t)))
	case t.IsSigned():
		return onWords(op, x.bits, y.bits, t)
	}
	return onWords(op, uint64(x.bits), uint64(y.bits), t)
}

// Overflows reports whether + - * or / on two known signed integers has a result that t cannot hold.
func Overflows(op token.Kind, x, y Value, t *types.Type) bool {
	if !x.IsInteger() || !y.IsInteger() || !t.IsSigned() || op > token.Minus || y.IsZero() {
		return false
	}
	return exactly(op, x.Big(t), y.Big(t)).Cmp(binary(op, x, y, t).Big(t)) != 0
}

func onWords[Word int64 | uint64](op token.Kind, x, y Word, t *types.Type) Value {
	switch op {
	case token.Plus:
		x += y
	case token.Minus:
		x -= y
	case token.Star:
		x *= y
	case token.Slash:
		x /= y
	case token.Percent:
		x %= y
	case token.ShiftLeft:
		x <<= y
	case token.ShiftRight:
		x >>= y
	case token.Amp:
		x &= y
	case token.Pipe:
		x |= y
	case token.Caret:
		x ^= y
	default:
		return Truth(holds(op, cmp.Compare(x, y)))
	}
	return Int(t, int64(x))
}

var bigOperations = [...]func(z, x, y *big.Int) *big.Int{
	token.Plus: (*big.Int).Add, token.Minus: (*big.Int).Sub, token.Star: (*big.Int).Mul,
	token.Slash: (*big.Int).Quo, token.Percent: (*big.Int).Rem,
	token.Amp: (*big.Int).And, token.Pipe: (*big.Int).Or, token.Caret: (*big.Int).Xor,
	token.ShiftLeft:  func(z, x, y *big.Int) *big.Int { return z.Lsh(x, uint(y.Uint64()%128)) },
	token.ShiftRight: func(z, x, y *big.Int) *big.Int { return z.Rsh(x, uint(y.Uint64()%128)) },
}

func exactly(op token.Kind, x, y *big.Int) *big.Int { return bigOperations[op](new(big.Int), x, y) }

// holds reports whether a comparison is true of operands in an order: -1, 0 or 1.
func holds(op token.Kind, order int) bool {
	switch op {
	case token.Less:
		return order < 0
	case token.Greater:
		return order > 0
	case token.LessEqual:
		return order <= 0
	case token.GreaterEqual:
		return order >= 0
	}
	return (order == 0) == (op == token.Equal)
}

func compareReals(op token.Kind, x, y Real) bool {
	if x.isNaN || y.isNaN {
		return op == token.NotEqual
	}
	return holds(op, x.exact.Cmp(y.exact))
}

func onComplex(op token.Kind, x, y Value, t *types.Type) Value {
	a, b := x.Parts()
	c, d := y.Parts()
	cross := func(p, q Real, op token.Kind, r, s Real) Real {
		return p.apply(token.Star, q).apply(op, r.apply(token.Star, s))
	}
	switch op {
	case token.Plus, token.Minus:
		return Pair(t, a.apply(op, c), b.apply(op, d))
	case token.Star:
		return Pair(t, cross(a, c, token.Minus, b, d), cross(a, d, token.Plus, b, c))
	case token.Slash:
		norm := cross(c, c, token.Plus, d, d)
		return Pair(t, cross(a, c, token.Plus, b, d).apply(op, norm), cross(b, c, token.Minus, a, d).apply(op, norm))
	}
	return Truth((compareReals(token.Equal, a, c) && compareReals(token.Equal, b, d)) == (op == token.Equal))
}

// onAddresses works in bytes.
func onAddresses(op token.Kind, x, y Value) Value {
	sameBase := x.Kind == y.Kind && x.more == y.more
	switch {
	case op == token.Plus && y.IsInteger():
		return x.Offset(y.bits)
	case op == token.Plus && x.IsInteger():
		return y.Offset(x.bits)
	case op == token.Minus && y.IsInteger():
		return x.Offset(-y.bits)
	case op == token.Minus && sameBase:
		return Int(types.Long, x.bits-y.bits).Loosened(true)
	case op.IsComparison() && sameBase:
		return Truth(holds(op, cmp.Compare(x.bits, y.bits))).Loosened(true)
	case (op == token.Equal || op == token.NotEqual) && (x.IsZero() || y.IsZero()):
		return Truth(op == token.NotEqual).Loosened(true)
	}
	return Value{}
}
