package eval

import (
	"math/big"

	"github.com/heddle-ir/heddle/core/ir"
)

// An operation is a method of big.Int, or is shaped like one: it sets z and returns it.
type operation func(z, x, y *big.Int) *big.Int

// exactly applies an operation to x and y as unbounded numbers.
func (o operation) exactly(x, y Int, r reading) *big.Int { return o(new(big.Int), x.as(r), y.as(r)) }

// operations has what each binary instruction does to unbounded numbers, and how it reads its operands.
var operations = map[ir.Opcode]struct {
	operation
	reading
}{
	ir.OpAdd:  {(*big.Int).Add, unsigned},
	ir.OpSub:  {(*big.Int).Sub, unsigned},
	ir.OpMul:  {(*big.Int).Mul, unsigned},
	ir.OpUDiv: {(*big.Int).Quo, unsigned},
	ir.OpSDiv: {(*big.Int).Quo, signed},
	ir.OpURem: {(*big.Int).Rem, unsigned},
	ir.OpSRem: {(*big.Int).Rem, signed},
	ir.OpAnd:  {(*big.Int).And, unsigned},
	ir.OpOr:   {(*big.Int).Or, unsigned},
	ir.OpXor:  {(*big.Int).Xor, unsigned},
}

// Binary returns the result of an instruction from add to xor, on two integers
// of one width. It fails for a division whose behaviour is undefined.
func Binary(op ir.Opcode, flags ir.Flags, x, y Int) (Int, error) {
	switch op {
	case ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem:
		return divide(op, flags, x, y)
	case ir.OpShl:
		return shiftLeft(flags, x, y).inheriting(x, y), nil
	case ir.OpLShr:
		return shiftRight(flags, x, y, unsigned).inheriting(x, y), nil
	case ir.OpAShr:
		return shiftRight(flags, x, y, signed).inheriting(x, y), nil
	}
	z := wrapping(operations[op].operation, flags, x, y)
	if flags.Has(ir.Disjoint) {
		shared := new(big.Int).And(x.bits, y.bits)
		z = z.poisonedIf(shared.Sign() != 0, SharedBits)
	}
	return z.inheriting(x, y), nil
}

// wrapping keeps the low bits of a result, which is poison if a flag promised that those are all.
func wrapping(o operation, flags ir.Flags, x, y Int) Int {
	z := Wrap(x.width, o.exactly(x, y, unsigned))
	if flags.Has(ir.NoSignedWrap) {
		z = z.poisonedIf(overflows(o, x, y, signed), SignedOverflow)
	}
	if flags.Has(ir.NoUnsignedWrap) {
		z = z.poisonedIf(overflows(o, x, y, unsigned), UnsignedOverflow)
	}
	return z
}

func overflows(o operation, x, y Int, r reading) bool { return !fits(o.exactly(x, y, r), x.width, r) }

// divide is [Binary] for the four divisions, which alone can be undefined at once rather than give poison.
func divide(op ir.Opcode, flags ir.Flags, x, y Int) (Int, error) {
	row := operations[op]
	// Poison stands for any value, so also for the one dividend that cannot be negated.
	mayBeLeast := x.poison != Defined || x.Signed().Cmp(least(x.width, signed)) == 0
	switch {
	case y.poison != Defined:
		return Int{}, ErrPoisonDivisor
	case y.IsZero():
		return Int{}, ErrZeroDivisor
	case row.reading == signed && mayBeLeast && y.Signed().Cmp(big.NewInt(-1)) == 0:
		return Int{}, ErrQuotient
	}
	z := Wrap(x.width, row.exactly(x, y, row.reading))
	if flags.Has(ir.Exact) {
		remainder := new(big.Int).Rem(x.as(row.reading), y.as(row.reading))
		z = z.poisonedIf(remainder.Sign() != 0, Inexact)
	}
	return z.inheriting(x), nil
}

// distance returns how far a shift goes, and whether that is too far. One that is gives poison, whose bits are to
// be x86-64's, and that takes the count modulo the size of its register.
func distance(by Int) (places uint, isWide bool) {
	register := max(by.width, 64)
	if by.width <= 32 {
		register = 32
	}
	kept := new(big.Int).Mod(by.bits, big.NewInt(int64(register)))
	return uint(kept.Uint64()), by.bits.Cmp(big.NewInt(int64(by.width))) >= 0
}

// leftBy returns the shift by some places as an operation, which ignores its second operand.
func leftBy(places uint) operation {
	return func(z, x, _ *big.Int) *big.Int { return z.Lsh(x, places) }
}

func shiftLeft(flags ir.Flags, x, by Int) Int {
	places, isWide := distance(by)
	if isWide {
		return wrapping(leftBy(places), 0, x, by).Poisoned(WideShift)
	}
	return wrapping(leftBy(places), flags, x, by)
}

func shiftRight(flags ir.Flags, x, by Int, r reading) Int {
	places, isWide := distance(by)
	z := Wrap(x.width, new(big.Int).Rsh(x.as(r), places))
	losesBits := !x.IsZero() && x.bits.TrailingZeroBits() < places
	return z.poisonedIf(isWide, WideShift).poisonedIf(flags.Has(ir.Exact) && losesBits, Inexact)
}
