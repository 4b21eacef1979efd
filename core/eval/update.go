package eval

import (
	"math/big"

	"github.com/heddle-ir/heddle/core/ir"
)

// Update returns what an atomicrmw on integers, with an operand, leaves in memory that held old.
func Update(op ir.RMWOp, old, operand Int) Int {
	if op == ir.RMWXchg {
		return operand
	}
	return updates[op](old, operand).inheriting(old, operand)
}

var updates = map[ir.RMWOp]func(old, operand Int) Int{
	ir.RMWAdd:      byOperation((*big.Int).Add),
	ir.RMWSub:      byOperation((*big.Int).Sub),
	ir.RMWAnd:      byOperation((*big.Int).And),
	ir.RMWOr:       byOperation((*big.Int).Or),
	ir.RMWXor:      byOperation((*big.Int).Xor),
	ir.RMWNand:     byOperation(func(z, x, y *big.Int) *big.Int { return z.Not(z.And(x, y)) }),
	ir.RMWMax:      byIntrinsic("smax"),
	ir.RMWMin:      byIntrinsic("smin"),
	ir.RMWUMax:     byIntrinsic("umax"),
	ir.RMWUMin:     byIntrinsic("umin"),
	ir.RMWUSubSat:  byIntrinsic("usub.sat"),
	ir.RMWUIncWrap: incrementUpTo,
	ir.RMWUDecWrap: decrementFrom,
	ir.RMWUSubCond: subtractIfEnough,
}

func byOperation(o operation) func(old, operand Int) Int {
	return func(old, operand Int) Int { return wrapping(o, 0, old, operand) }
}

func byIntrinsic(name string) func(old, operand Int) Int {
	return func(old, operand Int) Int { return intrinsics[name](old, operand)[0] }
}

func incrementUpTo(old, limit Int) Int {
	if Holds(ir.IntUGE, old, limit) {
		return Word(old.width, 0)
	}
	return wrapping((*big.Int).Add, 0, old, Word(old.width, 1))
}

func decrementFrom(old, limit Int) Int {
	if old.IsZero() || Holds(ir.IntUGT, old, limit) {
		return limit
	}
	return wrapping((*big.Int).Sub, 0, old, Word(old.width, 1))
}

func subtractIfEnough(old, amount Int) Int {
	if Holds(ir.IntULT, old, amount) {
		return old
	}
	return wrapping((*big.Int).Sub, 0, old, amount)
}
