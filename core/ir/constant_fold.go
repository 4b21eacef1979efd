package ir

import "math/big"

// ConstCast returns c converted by trunc, ptrtoint, ptrtoaddr, inttoptr,
// bitcast or addrspacecast, folded as LLVM folds it without a data layout.
func ConstCast(op Opcode, c Constant, to *Type) Constant {
	if c.Type() == to {
		return c
	}
	if uniform := uniformly(to, c); uniform != nil && (!IsZero(c) || op != OpAddrSpaceCast && to != X86AMX) {
		return uniform
	}
	if inner, ok := c.(*ConstExpr); ok {
		if merged, ok := mergeCasts(inner.Op, op); ok {
			return ConstCast(merged, inner.Operand(0).(Constant), to)
		}
	}
	if to.IsVector() && to.WithScalar(c.Type().Scalar()) == c.Type() {
		if folded := foldLanes(to, func(l ...Constant) Constant { return ConstCast(op, l[0], to.elem) }, c); folded != nil {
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

func castNumber(op Opcode, c Constant, to *Type) Constant {
	var bits *big.Int
	switch c := c.(type) {
	case ConstInt:
		bits = c.Unsigned()
	case ConstFloat:
		bits = new(big.Int).SetUint64(c.high)
		bits.Or(bits.Lsh(bits, 64), new(big.Int).SetUint64(c.low))
	case *ConstSplat:
		if op != OpBitCast || !isAllOnes(c) {
			return nil
		}
		bits = big.NewInt(-1)
	}
	switch {
	case bits == nil || op != OpTrunc && op != OpBitCast || c.Type() == PPCFP128 || to == PPCFP128:
		return nil
	case to.IsInt():
		return BigInt(to, bits)
	case to.IsFloat():
		word := BigInt(IntType(to.Bits()), bits)
		return FloatFromBits(to, word.low, new(big.Int).SetBytes([]byte(word.high)).Uint64())
	case to.IsVector() && (to.size == 1 || isAllOnes(c)):
		return Splat(to, ConstCast(OpBitCast, BigInt(IntType(to.elem.Bits()), bits), to.elem))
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
	lanes, isSplat := make([]Constant, len(vectors)), true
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
		if folded := foldLanes(t, func(l ...Constant) Constant { return ConstBinary(op, 0, l[0], l[1]) }, x, y); folded != nil {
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
	switch {
	case IsUndefined(base):
		return uniformly(c.typ, base)
	case !all(indices, func(index Constant) bool { return IsZero(index) || IsUndefined(index) }):
		return c
	case c.typ != base.Type():
		return Splat(c.typ, base)
	}
	return base
}

// IsUndefined reports whether v is undef or poison.
func IsUndefined(v Value) bool { return v == Undef(v.Type()) || v == Poison(v.Type()) }

// ConstGEPInRange is [ConstGEP] with inrange(lo, hi), which is never folded away.
func ConstGEPInRange(flags Flags, inRange IntRange, elem *Type, base Constant, indices ...Constant) Constant {
	c := newConstGEP(flags, elem, base, indices)
	c.InRange = &inRange
	return c
}

// newConstGEP gives a vector result vector indices, except into structs, as LLVM does.
func newConstGEP(flags Flags, elem *Type, base Constant, indices []Constant) *ConstExpr {
	operands := append([]Value{base}, asValues(indices)...)
	result := gepResult(operands)
	for i, indexed := 1, ArrayType(0, elem); result.IsVector() && indexed != nil && i < len(operands); i++ {
		switch index := indices[i-1]; {
		case indexed.kind == StructKind && index.Type().IsVector():
			operands[i] = Element(index, 0)
		case indexed.kind != StructKind && !index.Type().IsVector():
			operands[i] = Splat(result.WithScalar(index.Type()), index)
		}
		indexed = IndexedType(indexed, operands[i])
	}
	c := NewConstExpr(OpGetElementPtr, result, operands...)
	c.Flags, c.ElemType = flags, elem
	return c
}
