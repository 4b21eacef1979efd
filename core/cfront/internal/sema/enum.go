package sema

import (
	"math/bits"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/constant"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
)

// Enumerator declares a constant of an enumeration. Without a value it follows the previous one, which may be nil.
// The enumeration's fixed type may be nil too.
//
// Later constants may compute with this one, so its type matters before the enumeration is complete: after
// "A = 0x80000000u", ~A is an unsigned int, and positive.
func (c *Checker) Enumerator(name token.Token, value ast.Expr, previous *ast.Symbol, fixed *types.Type) *ast.Symbol {
	n, t := c.enumeratorValue(value, previous)
	fitsInt := n == int64(int32(n)) && (n >= 0 || t.IsSigned())
	if fixed != nil {
		t = fixed.Unqualified()
	} else if fitsInt {
		t = types.Int
	}
	symbol := &ast.Symbol{Name: name.Text, Kind: ast.Enumerator, Type: t, Range: name.Range, Value: constant.Int(t, n)}
	c.bindNew(symbol)
	return symbol
}

// enumeratorValue returns the number that an enumerator stands for, and a type that holds it.
func (c *Checker) enumeratorValue(value ast.Expr, previous *ast.Symbol) (n int64, t *types.Type) {
	switch {
	case value != nil:
		var ok bool
		n, ok = c.IntegerConstant(value, "the value of an enumerator")
		if !ok {
			return 0, types.Int
		}
		t = value.Type().Promoted()
	case previous != nil:
		n = previous.Value.Int64() + 1
		t = previous.Type
	default:
		return 0, types.Int
	}
	switch {
	case t.Bits() <= 64 && constant.Int(t, n).Int64() == n:
		return n, t
	case t.IsSigned():
		return n, types.Long
	}
	return n, types.ULong
}

// CompleteEnum gives an enumeration the first type that holds its constants, unless it has a fixed one.
func (c *Checker) CompleteEnum(t *types.Type, constants []*ast.Symbol, fixed *types.Type, packed bool) {
	if fixed != nil {
		t.Kind = fixed.Kind
	} else {
		t.Kind = kindHolding(constants, packed)
	}
	t.Enum.Complete = true
	// A constant that fits in an int stays one.
	for _, symbol := range constants {
		if symbol.Type != types.Int || fixed != nil {
			symbol.Type = t
			symbol.Value = constant.Int(t, symbol.Value.Int64())
		}
		t.Enum.Constants = append(t.Enum.Constants, types.Enumerator{Name: symbol.Name, Value: symbol.Value.Int64()})
	}
}

// kindHolding returns the narrowest integer that holds some constants, which is unsigned unless one is negative.
// Unless it is packed, it is at least as wide as an int.
func kindHolding(constants []*ast.Symbol, packed bool) types.Kind {
	var least int64
	var most uint64
	for _, symbol := range constants {
		if n := symbol.Value.Int64(); n < 0 && symbol.Type.IsSigned() {
			least = min(least, n)
		} else {
			most = max(most, uint64(n))
		}
	}
	// The integer kinds come in pairs, signed and then unsigned, from the narrowest up.
	kind := types.UIntKind
	needed := bits.Len64(most)
	if packed {
		kind = types.UCharKind
	}
	if least < 0 {
		kind-- // The signed type of the same width.
		needed = 1 + bits.Len64(most|uint64(^least))
	}
	for types.Basic(kind).Bits() < min(needed, 64) {
		kind += 2 // The next of the same signedness.
	}
	return kind
}
