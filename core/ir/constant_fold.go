package ir

import "math/big"

// The functions in this file fold only as far as LLVM does when it makes a constant, so that a module prints
// as it does there. They are no optimiser.

// ConstCast returns c converted by trunc, ptrtoint, ptrtoaddr, inttoptr,
// bitcast or addrspacecast, folded as LLVM folds it without a data layout.
func ConstCast(op Opcode, c Constant, to *Type) Constant {
	if c.Type() == to {
		return c
	}
	// Undef, poison and zero stay what they are, but null may have other bits in another address space.
	keepsZero := op != OpAddrSpaceCast && to != X86AMX
	if uniform := uniformly(to, c); uniform != nil && (keepsZero || !IsZero(c)) {
		return uniform
	}
	if inner, ok := c.(*ConstExpr); ok {
		if merged, ok := mergeCasts(inner.Op, op); ok {
			return ConstCast(merged, inner.Operand(0).(Constant), to)
		}
	}
	if to.IsVector() && to.WithScalar(c.Type().Scalar()) == c.Type() {
		castLane := func(lanes ...Constant) Constant { return ConstCast(op, lanes[0], to.elem) }
		if folded := foldLanes(to, castLane, c); folded != nil {
			return folded
		}
	}
	if folded := castNumber(op, c, to); folded != nil {
		return folded
	}
	return NewConstExpr(op, to, c)
}

// mergeCasts returns the one cast that does the work of first and then second.
func mergeCasts(first, second Opcode) (Opcode, bool) {
	switch {
	case first == second:
		return first, first == OpTrunc || first == OpBitCast || first == OpAddrSpaceCast
	case first == OpPtrToInt && second == OpTrunc:
		return OpPtrToInt, true
	}
	return 0, false
}

// castNumber folds a trunc or a bitcast of a number, or returns nil.
func castNumber(op Opcode, c Constant, to *Type) Constant {
	if op != OpTrunc && op != OpBitCast {
		return nil
	}
	if c.Type() == PPCFP128 || to == PPCFP128 {
		return nil // the order of its halves depends on the target
	}
	var bits *big.Int
	switch c := c.(type) {
	case ConstInt:
		bits = c.Unsigned()
	case ConstFloat:
		bits = joinWords(new(big.Int).SetUint64(c.high), c.low)
	case *ConstSplat:
		if op != OpBitCast || !isAllOnes(c) {
			return nil
		}
		bits = big.NewInt(-1)
	default:
		return nil
	}
	switch {
	case to.IsInt():
		return BigInt(to, bits)
	case to.IsFloat():
		word := BigInt(IntType(to.Bits()), bits)
		return FloatFromBits(to, word.low, word.highBits().Uint64())
	case to.IsVector() && (to.size == 1 || isAllOnes(c)):
		lane := BigInt(IntType(to.elem.Bits()), bits)
		return Splat(to, ConstCast(OpBitCast, lane, to.elem))
	}
	return nil
}

func isAllOnes(c Value) bool {
	if splat, ok := c.(*ConstSplat); ok {
		c = splat.Operand(0)
	}
	n, ok := c.(ConstInt)
	return ok && n == Int(n.typ, -1)
}

// foldLanes folds vectors lane by lane. It returns nil if the lanes of one are not known.
func foldLanes(result *Type, fold func(lanes ...Constant) Constant, vectors ...Constant) Constant {
	lanes := make([]Constant, len(vectors))
	isSplat := true
	for _, v := range vectors {
		switch v.(type) {
		case *ConstExpr:
			return nil
		case *ConstAggregate:
			isSplat = false
		}
	}
	lane := func(i uint64) Constant {
		for j, v := range vectors {
			lanes[j] = Element(v, i)
		}
		return fold(lanes...)
	}
	if isSplat {
		return Splat(result, lane(0))
	}
	folded := make([]Constant, result.size)
	for i := range folded {
		folded[i] = lane(uint64(i))
	}
	return Aggregate(result, folded...)
}

// constOperators are the binary operations that a constant expression may use.
var constOperators = map[Opcode]func(z, x, y *big.Int) *big.Int{
	OpAdd: (*big.Int).Add,
	OpSub: (*big.Int).Sub,
	OpXor: (*big.Int).Xor,
}

// ConstBinary returns the add, sub or xor of two constants, folded where it can be.
func ConstBinary(op Opcode, flags Flags, x, y Constant) Constant {
	t := x.Type()
	xInt, xIsInt := x.(ConstInt)
	yInt, yIsInt := y.(ConstInt)
	switch {
	case IsZero(y):
		return x
	case x == Poison(t) || y == Poison(t):
		return Poison(t)
	case op == OpXor && x == Undef(t) && y == x:
		return Zero(t)
	case x == Undef(t) || y == Undef(t):
		return Undef(t)
	case xIsInt && yIsInt:
		return BigInt(t, constOperators[op](new(big.Int), xInt.Unsigned(), yInt.Unsigned()))
	case op != OpSub && IsZero(x):
		return y
	case t.IsVector():
		foldLane := func(lanes ...Constant) Constant { return ConstBinary(op, 0, lanes[0], lanes[1]) }
		if folded := foldLanes(t, foldLane, x, y); folded != nil {
			return folded
		}
	case t == I1 && op != OpXor:
		return ConstBinary(OpXor, 0, x, y)
	}
	c := NewConstExpr(op, t, x, y)
	c.Flags = flags
	return c
}

// ConstGEP returns a getelementptr of constants, or its base if it adds nothing.
func ConstGEP(flags Flags, elem *Type, base Constant, indices ...Constant) Constant {
	c := newConstGEP(flags, elem, base, indices)
	addsNothing := all(indices, func(index Constant) bool { return IsZero(index) || IsUndefined(index) })
	switch {
	case IsUndefined(base):
		return uniformly(c.typ, base)
	case !addsNothing:
		return c
	case c.typ != base.Type():
		return Splat(c.typ, base)
	}
	return base
}

// ConstGEPInRange is [ConstGEP] with inrange(lo, hi), which is never folded away.
func ConstGEPInRange(flags Flags, inRange IntRange, elem *Type, base Constant, indices ...Constant) Constant {
	c := newConstGEP(flags, elem, base, indices)
	c.InRange = &inRange
	return c
}

func newConstGEP(flags Flags, elem *Type, base Constant, indices []Constant) *ConstExpr {
	operands := append([]Value{base}, asValues(indices)...)
	result := gepResult(operands)
	if result.IsVector() {
		spreadIndices(operands[1:], elem, result)
	}
	c := NewConstExpr(OpGetElementPtr, result, operands...)
	c.Flags = flags
	c.ElemType = elem
	return c
}

// spreadIndices rewrites the constant indices of a getelementptr that gives a vector, as LLVM does: an index
// into a struct becomes one number, and any other a vector.
func spreadIndices(indices []Value, elem, result *Type) {
	indexed := ArrayType(0, elem) // the first index steps as if through an array
	for i, index := range indices {
		intoStruct, isVector := indexed.kind == StructKind, index.Type().IsVector()
		switch {
		case intoStruct && isVector:
			indices[i] = Element(index.(Constant), 0)
		case !intoStruct && !isVector:
			indices[i] = Splat(result.WithScalar(index.Type()), index.(Constant))
		}
		indexed = IndexedType(indexed, indices[i])
		if indexed == nil {
			return
		}
	}
}
