package ir

// CanCast reports whether a cast may convert one type to another.
func CanCast(op Opcode, from, to *Type) bool {
	source, target := from.Scalar(), to.Scalar()
	sameShape := from.WithScalar(target) == to
	if op == OpBitCast {
		return canBitCast(from, to, sameShape)
	}
	ints := source.IsInt() && target.IsInt()
	floats := source.IsFloat() && target.IsFloat()
	var allowed bool
	switch op {
	case OpTrunc:
		allowed = ints && source.size > target.size
	case OpZExt, OpSExt:
		allowed = ints && source.size < target.size
	case OpFPTrunc:
		allowed = floats && source.size > target.size
	case OpFPExt:
		allowed = floats && source.size < target.size
	case OpFPToUI, OpFPToSI:
		allowed = source.IsFloat() && target.IsInt()
	case OpUIToFP, OpSIToFP:
		allowed = source.IsInt() && target.IsFloat()
	case OpPtrToInt, OpPtrToAddr:
		allowed = source.IsPointer() && target.IsInt()
	case OpIntToPtr:
		allowed = source.IsInt() && target.IsPointer()
	case OpAddrSpaceCast:
		allowed = source.IsPointer() && target.IsPointer() && source != target
	}
	return allowed && sameShape
}

// canBitCast allows any two types of one width, but a pointer stays a pointer: it can only go into or out of a
// vector of one lane.
func canBitCast(from, to *Type, sameShape bool) bool {
	if from.Scalar().IsPointer() || to.Scalar().IsPointer() {
		isSingle := func(t *Type) bool { return !t.IsVector() || t.size == 1 && !t.IsScalable() }
		return from.Scalar() == to.Scalar() && (sameShape || isSingle(from) && isSingle(to))
	}
	return !from.IsAggregate() && !to.IsAggregate() && from.Bits() == to.Bits() && from.IsScalable() == to.IsScalable()
}
