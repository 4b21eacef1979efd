package rules

import "github.com/heddle-ir/heddle/core/ir"

// The second layer. A method whose name ends in Type checks the operands of some instructions, and returns the
// type that follows from them, or nil if the instruction may choose its own or an operand is wrong.

// instrTypes checks the types of an instruction's operands and of its result.
func (c *checker) instrTypes(i *ir.Instr) {
	for n := range i.NumOperands() {
		c.valueType(i.Operand(n))
	}
	if i.Type() != ir.Void {
		c.valueType(i)
		c.require(i.Type() != ir.MetadataType, "an instruction cannot produce metadata")
	}
	var result *ir.Type
	switch {
	case i.Op.IsCall():
		result = c.callType(i)
	case i.Op.IsTerminator():
		result = c.terminatorType(i)
	case i.Op >= ir.OpAlloca && i.Op <= ir.OpAtomicRMW:
		result = c.memoryType(i)
	default:
		result = c.otherType(i)
	}
	c.gives(i, i.Op, result)
	if i.Flags != 0 {
		c.flags(i)
	}
}

// gives checks the type of a result. After an error in the operands, wanted is nil.
func (c *checker) gives(v ir.Value, op ir.Opcode, wanted *ir.Type) {
	if wanted != nil && v.Type() != wanted {
		c.fail("this '%s' gives '%s', not '%s'", op, wanted, v.Type())
	}
}

// operandIs checks the type of one operand, which the message calls what.
func (c *checker) operandIs(v ir.Value, wanted *ir.Type, what string) {
	if v.Type() != wanted {
		c.fail("%s must have type '%s', but '%v' has type '%s'", what, wanted, v, v.Type())
	}
}

// operandFits checks that the type of an operand is of some kind.
func (c *checker) operandFits(v ir.Value, fits bool, what, kind string) bool {
	if !fits {
		c.fail("%s must be %s, but '%v' has type '%s'", what, kind, v, v.Type())
	}
	return fits
}

// otherKind gives the opcode that people mean when they mix up integers and floats.
var otherKind = map[ir.Opcode]ir.Opcode{
	ir.OpAdd: ir.OpFAdd, ir.OpFAdd: ir.OpAdd,
	ir.OpSub: ir.OpFSub, ir.OpFSub: ir.OpSub,
	ir.OpMul: ir.OpFMul, ir.OpFMul: ir.OpMul,
	ir.OpSDiv: ir.OpFDiv, ir.OpUDiv: ir.OpFDiv, ir.OpFDiv: ir.OpSDiv,
	ir.OpSRem: ir.OpFRem, ir.OpURem: ir.OpFRem, ir.OpFRem: ir.OpSRem,
	ir.OpICmp: ir.OpFCmp, ir.OpFCmp: ir.OpICmp,
}

// arithmetic checks that the one or two operands of an operation have one type, of the kind that it works on.
func (c *checker) arithmetic(u ir.User, op ir.Opcode) {
	t := u.Operand(0).Type()
	c.operandIs(u.Operand(u.NumOperands()-1), t, "like the first, the second operand")
	scalar := t.Scalar()
	kind, fits := "integers", scalar.IsInt()
	switch op {
	case ir.OpFNeg, ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFRem, ir.OpFCmp:
		kind, fits = "floating-point numbers", scalar.IsFloat()
	case ir.OpICmp:
		kind, fits = "integers and pointers", fits || scalar.IsPointer()
	}
	switch {
	case fits:
	case otherKind[op] != 0 && (scalar.IsInt() || scalar.IsFloat()):
		c.fail("'%s' works on %s, not '%s'; did you mean '%s'?", op, kind, t, otherKind[op])
	default:
		c.fail("'%s' works on %s, not '%s'", op, kind, t)
	}
}

// cast checks a conversion, and suggests the opcode that would do if this one does not.
func (c *checker) cast(op ir.Opcode, from, to *ir.Type) {
	hasBits := from.Bits() > 0 || from.Scalar().IsPointer()
	changesNothing := from == to && !from.IsAggregate()
	if ir.CanCast(op, from, to) && (op != ir.OpBitCast || hasBits || changesNothing) {
		if op == ir.OpPtrToAddr {
			bits := c.layout.IndexBits(from.AddrSpace())
			c.require(to.Scalar().Bits() == bits,
				"'%s' must give an integer as wide as an address, which has %d bits", op, bits)
		}
		return
	}
	if from != to && isScalar(from.Scalar()) {
		for other := ir.OpTrunc; other.IsCast(); other++ {
			if ir.CanCast(other, from, to) {
				c.fail("'%s' cannot convert '%s' to '%s'; did you mean '%s'?", op, from, to, other)
				return
			}
		}
	}
	c.fail("'%s' cannot convert '%s' to '%s'", op, from, to)
}

// computedType checks the operations that may also be constants, and returns their type.
func (c *checker) computedType(u ir.User, op ir.Opcode) *ir.Type {
	t, last := u.Operand(0).Type(), u.Operand(u.NumOperands()-1)
	switch {
	case op.IsCast():
		c.cast(op, t, u.Type())
		return nil
	case op.IsBinary() || op == ir.OpFNeg:
		c.arithmetic(u, op)
		return t
	}
	// What is left works on the lanes of a vector.
	if !c.operandFits(u.Operand(0), t.IsVector(), "the first operand", "a vector") {
		return nil
	}
	if op == ir.OpShuffleVector {
		c.operandIs(u.Operand(1), t, "like the first, the second vector")
		return c.shuffleType(t, last)
	}
	c.operandFits(last, last.Type().IsInt(), "the index", "an integer")
	if op == ir.OpExtractElement {
		return t.Elem()
	}
	c.operandIs(u.Operand(1), t.Elem(), "the new lane")
	return t
}

// shuffleType checks a mask, which numbers the lanes of both vectors in a row. The result is as long as the mask.
func (c *checker) shuffleType(source *ir.Type, mask ir.Value) *ir.Type {
	t := mask.Type()
	fits := t.IsVector() && t.Elem() == ir.I32 && t.IsScalable() == source.IsScalable()
	if !c.operandFits(mask, fits, "the mask", "a vector of i32") {
		return nil
	}
	switch mask := mask.(type) {
	case ir.ConstZero, ir.ConstUndef, ir.ConstPoison:
	case *ir.ConstAggregate, *ir.ConstSplat:
		c.require(!t.IsScalable(), "the mask for a scalable vector must be zeroinitializer or poison")
		for _, lane := range mask.(ir.User).Operands() {
			index, isNumber := lane.(ir.ConstInt)
			c.require(isNumber && index.Uint64() < 2*source.Len() || ir.IsUndefined(lane),
				"the mask picks lane %v, but the two vectors have %d", lane, 2*source.Len())
		}
	default:
		c.fail("the mask must be a constant list of lanes")
	}
	return t.WithScalar(source.Elem())
}

// otherType is for the instructions that neither call, end a block nor touch memory.
func (c *checker) otherType(i *ir.Instr) *ir.Type {
	switch i.Op {
	case ir.OpICmp, ir.OpFCmp:
		c.arithmetic(i, i.Op)
		c.require(i.Pred <= ir.IntSLE && i.Pred.IsFloat() == (i.Op == ir.OpFCmp),
			"'%s' has no predicate '%s'", i.Op, i.Pred)
		if t := i.Operand(0).Type(); t.IsVector() {
			return t.WithScalar(ir.I1)
		}
		return ir.I1
	case ir.OpPhi:
		c.require(i.Type() != ir.Token && i.Type() != ir.Void, "a phi cannot have type '%s'", i.Type())
		for n := 0; n < i.NumOperands(); n += 2 {
			c.operandIs(i.Operand(n), i.Type(), "each value of this phi")
			c.operandsAreBlocks(i, n+1, n+2)
		}
	case ir.OpSelect:
		return c.selectType(i)
	case ir.OpExtractValue, ir.OpInsertValue:
		return c.memberType(i)
	case ir.OpFreeze:
		return i.Operand(0).Type()
	case ir.OpCatchPad, ir.OpCleanupPad:
		return ir.Token
	case ir.OpVAArg, ir.OpLandingPad:
		c.require(i.Type() != ir.Void, "'%s' must give a value", i.Op)
	default:
		return c.computedType(i, i.Op)
	}
	return nil
}

func (c *checker) selectType(i *ir.Instr) *ir.Type {
	condition, t := i.Operand(0), i.Operand(1).Type()
	c.operandIs(i.Operand(2), t, "like the first, the second choice")
	c.require(t != ir.Token, "'select' cannot choose between tokens")
	if condition.Type().IsVector() {
		c.operandIs(condition, t.WithScalar(ir.I1), "the condition")
	} else {
		c.operandIs(condition, ir.I1, "the condition")
	}
	return t
}

// memberType is for extractvalue and insertvalue.
func (c *checker) memberType(i *ir.Instr) *ir.Type {
	t := i.Operand(0).Type()
	c.require(len(i.Indices) > 0, "'%s' needs an index", i.Op)
	for _, index := range i.Indices {
		if !c.require(t.IsAggregate() && uint64(index) < t.Len(), "'%s' has no member %d", t, index) {
			return nil
		}
		t = t.Member(uint64(index))
	}
	if i.Op == ir.OpExtractValue {
		return t
	}
	c.operandIs(i.Operand(1), t, "the new member")
	return i.Operand(0).Type()
}

// operandsAreBlocks checks that the operands from one index up to another are blocks.
func (c *checker) operandsAreBlocks(i *ir.Instr, from, to int) {
	for n := from; n < to; n++ {
		c.operandFits(i.Operand(n), is[*ir.Block](i.Operand(n)), "a target", "a block")
	}
}

// terminatorType is for the terminators that are no calls. Only a 'catchswitch' gives a value.
func (c *checker) terminatorType(i *ir.Instr) *ir.Type {
	count := i.NumOperands()
	switch i.Op {
	case ir.OpRet:
		c.ret(i)
	case ir.OpBr:
		if count == 1 {
			c.operandsAreBlocks(i, 0, 1)
		} else {
			c.operandsAreBlocks(i, 1, count)
			c.operandIs(i.Operand(0), ir.I1, "the condition")
		}
	case ir.OpSwitch:
		c.cases(i)
	case ir.OpIndirectBr:
		c.operandFits(i.Operand(0), i.Operand(0).Type().IsPointer(), "the address", "a pointer")
		c.operandsAreBlocks(i, 1, count)
	case ir.OpCatchRet, ir.OpCleanupRet:
		c.operandsAreBlocks(i, 1, count)
	case ir.OpCatchSwitch:
		c.operandsAreBlocks(i, 1, count)
		return ir.Token
	}
	return ir.Void
}

func (c *checker) ret(i *ir.Instr) {
	returned := ir.Void
	if i.NumOperands() > 0 {
		returned = i.Operand(0).Type()
	}
	c.require(returned == c.fn.Result(), "this returns '%s', but '%v' must return '%s'", returned, c.fn, c.fn.Result())
}

// cases checks a switch, whose operands are a value, the default block, and pairs of a number and a block.
func (c *checker) cases(i *ir.Instr) {
	t := i.Operand(0).Type()
	c.operandFits(i.Operand(0), t.IsInt(), "the value of a 'switch'", "an integer")
	c.operandsAreBlocks(i, 1, 2)
	seen := make(map[ir.ConstInt]bool, i.NumOperands()/2)
	for n := 2; n < i.NumOperands(); n += 2 {
		c.operandIs(i.Operand(n), t, "each case")
		c.operandsAreBlocks(i, n+1, n+2)
		value, isNumber := i.Operand(n).(ir.ConstInt)
		if c.require(isNumber, "a case must be a number, not '%v'", i.Operand(n)) {
			c.require(!seen[value], "there are two cases for %v", i.Operand(n))
			seen[value] = true
		}
	}
}

// laterFlags are those that are not written straight after the opcode.
var laterFlags = [ir.OpFreeze + 1]ir.Flags{
	ir.OpLoad: ir.Volatile, ir.OpStore: ir.Volatile, ir.OpLandingPad: ir.Cleanup, ir.OpCatchSwitch: ir.UnwindsHere,
}

// flags checks that an instruction has only flags that its opcode allows. The parser sees to that, but a builder
// may not.
func (c *checker) flags(i *ir.Instr) {
	stray := i.Flags &^ (i.Op.LeadingFlags() | laterFlags[i.Op])
	c.require(stray == 0, "'%s' cannot be '%s'", i.Op, stray)
	if i.Flags&ir.Fast != 0 && oneOf(i.Op, ir.OpPhi, ir.OpSelect, ir.OpCall) {
		c.require(holdsFloats(i.Type()), "fast-math flags need a floating-point result, not '%s'", i.Type())
	}
}
