package ir

// A ConstExpr is an operation on constants that only the linker can work out,
// such as an offset from a global. Its operands are those of the instruction
// with the same opcode.
type ConstExpr struct {
	constCompound
	Op    Opcode
	Flags Flags
	// ElemType is the source element type of a getelementptr.
	ElemType *Type
	// InRange is the inrange(lo, hi) of a getelementptr, or nil.
	InRange *IntRange
}

// NewConstExpr returns the expression as it is given. [ConstCast],
// [ConstBinary] and [ConstGEP] fold it where they can.
func NewConstExpr(op Opcode, result *Type, operands ...Value) *ConstExpr {
	c := &ConstExpr{Op: op}
	c.init(result, operands)
	return c
}

// BlockAddress returns blockaddress(@f, %b).
func BlockAddress(f *Function, b *Block) *ConstExpr {
	return NewConstExpr(OpBlockAddress, f.Type(), f, b)
}

// sameOperation compares all but the operands. Either side may be nil.
func (c *ConstExpr) sameOperation(other *ConstExpr) bool {
	if c == nil || other == nil {
		return c == other
	}
	sameRange := c.InRange == other.InRange
	if c.InRange != nil && other.InRange != nil {
		sameRange = *c.InRange == *other.InRange
	}
	return c.Op == other.Op && c.Flags == other.Flags && c.ElemType == other.ElemType && sameRange
}
