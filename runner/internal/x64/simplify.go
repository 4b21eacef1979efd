package x64

import (
	"math"
	"math/bits"
	"slices"
)

// simplify goes once through a function. Each value comes after its arguments, so it sees them at their simplest.
func (f *function) simplify() {
	for _, b := range f.blocks {
		for _, v := range b.values {
			v.resolveArgs()
			v.canonicalise()
			v.most = v.upperBound()
			v.replacement = v.simpler()
		}
		b.values = slices.DeleteFunc(b.values, func(v *value) bool { return v.replacement != nil })
	}
	for _, b := range f.blocks {
		for _, phi := range b.phis {
			phi.resolveArgs()
		}
	}
}

// canonicalise rewrites a value in place. A constant operand goes last.
func (v *value) canonicalise() {
	if (v.op.commutes() || v.op == opCompare) && v.args[0].isConstant() {
		slices.Reverse(v.args)
		v.condition = v.condition.mirrored()
	}
	switch v.op {
	case opCall:
		if !v.args[0].is(0) {
			refuse("a call does not pass on the address of the memory")
		}
	case opCompare:
		v.absorbComparison()
	case opLoad, opStore:
		v.absorbOffset()
	case opExtend:
		if v.args[0].op == opWrap {
			v.args[0] = v.args[0].args[0]
		}
	case opRotr:
		if !v.args[1].isConstant() {
			refuse("a rotation is not by a constant")
		}
	}
}

// absorbComparison turns a test of whether a comparison holds into that comparison.
func (v *value) absorbComparison() {
	inner := v.args[0]
	isTest := v.args[1].is(0) && (v.condition == equal || v.condition == notEqual)
	if !isTest || !inner.op.isComparison() {
		return
	}
	isNegation := v.condition == equal
	v.op = inner.op
	v.isWide = inner.isWide
	v.args = slices.Clone(inner.args)
	v.condition = inner.condition
	if isNegation {
		v.condition = v.condition.negated()
	}
}

// absorbOffset takes into the offset of an access a constant that is added to its address, if that sum cannot wrap.
func (v *value) absorbOffset() {
	sum := v.args[0]
	if sum.op != opAdd || !sum.args[1].isConstant() {
		return
	}
	most, fits := sum.largestExactResult()
	if fits && most <= math.MaxInt32-v.number {
		v.args[0] = sum.args[0]
		v.number += sum.args[1].number
	}
}

// simpler returns a constant or an earlier value that equals v, or nil.
func (v *value) simpler() *value {
	if v.op >= opAdd && v.op <= opRotr {
		return v.simplerArithmetic(v.args[0], v.args[1])
	}
	switch v.op {
	case opWrap:
		if v.args[0].isConstant() {
			return constant(v.args[0].number & math.MaxUint32)
		}
		if v.args[0].most <= math.MaxUint32 {
			return v.args[0]
		}
	case opExtend:
		spare := 64 - 8*v.size
		if v.args[0].isConstant() {
			return constant(uint64(int64(v.args[0].number<<spare) >> spare))
		}
		if v.args[0].most <= math.MaxInt64>>spare {
			return v.args[0]
		}
	case opToBits, opFromBits:
		isInverse := v.args[0].op == opToBits || v.args[0].op == opFromBits
		if isInverse && v.isWide && v.args[0].isWide {
			return v.args[0].args[0]
		}
	}
	return nil
}

func (v *value) simplerArithmetic(x, y *value) *value {
	switch {
	case !y.isConstant():
		return nil
	case x.isConstant() && v.op != opShrS && v.op != opRotr:
		return constant(v.compute(x.number, y.number))
	case v.isNeutral(y.number, x):
		return x
	}
	return nil
}

// isNeutral reports whether v's arithmetic with a constant leaves x as it is.
func (v *value) isNeutral(number uint64, x *value) bool {
	switch v.op {
	case opMul:
		return number == 1
	case opAnd:
		return onesUpTo(x.most)&^number == 0
	}
	return number == 0
}

// compute is v's arithmetic on two constants.
func (v *value) compute(x, y uint64) (z uint64) {
	switch v.op {
	case opAdd:
		z = x + y
	case opSub:
		z = x - y
	case opMul:
		z = x * y
	case opAnd:
		z = x & y
	case opOr:
		z = x | y
	case opXor:
		z = x ^ y
	case opShl:
		z = x << (y % v.width())
	case opShrU:
		z = x >> (y % v.width())
	}
	return z & v.mask()
}

// upperBound returns the most that v can be. A check is dropped on the strength of it, so it must never be too low.
func (v *value) upperBound() uint64 {
	switch v.op {
	case opCompare, opFloatAbove, opFloatEqual:
		return 1
	case opLoad:
		return math.MaxUint64 >> (64 - 8*v.size)
	case opSelect:
		return max(v.args[1].most, v.args[2].most)
	case opWrap:
		return min(v.args[0].most, v.mask())
	case opAnd:
		return min(v.args[0].most, v.args[1].most, v.mask())
	case opOr, opXor:
		return onesUpTo(v.args[0].most|v.args[1].most) & v.mask()
	case opShrU:
		if v.args[1].isConstant() {
			return min(v.args[0].most, v.mask()) >> (v.args[1].number % v.width())
		}
	case opAdd, opMul, opShl:
		if exact, fits := v.largestExactResult(); fits {
			return exact
		}
	}
	return v.mask()
}

// largestExactResult is for a sum, a product or a shift to the left. It reports whether that cannot wrap.
func (v *value) largestExactResult() (most uint64, fits bool) {
	x, y := v.args[0].most, v.args[1].most
	var excess uint64
	switch v.op {
	case opAdd:
		most, excess = bits.Add64(x, y, 0)
	case opMul:
		excess, most = bits.Mul64(x, y)
	case opShl:
		excess, most = bits.Mul64(x, 1<<min(y, v.width()-1))
	}
	return most, excess == 0 && most <= v.mask()
}

// onesUpTo sets all the bits below the highest of n.
func onesUpTo(n uint64) uint64 { return math.MaxUint64 >> bits.LeadingZeros64(n) }
