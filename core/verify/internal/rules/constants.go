package rules

import "github.com/heddle-ir/heddle/core/ir"

// compound checks, once each, the shapes and types of a constant and those that it is made of.
func (c *checker) compound(root ir.User) {
	if c.constants[root] {
		return
	}
	c.constants[root] = true
	for stack := []ir.User{root}; len(stack) > 0; {
		user := pop(&stack)
		whole := c.require(user.Type() != nil, "a constant has no type")
		for n := range user.NumOperands() {
			switch v := user.Operand(n).(type) {
			case *ir.ConstAggregate, *ir.ConstSplat, *ir.ConstExpr:
				if part := v.(ir.User); !c.constants[part] {
					c.constants[part], stack = true, append(stack, part)
				}
				whole = whole && v.Type() != nil
			case ir.Constant:
				whole = c.passes(func() { c.valueShape(v) }) && whole
			default:
				e, _ := user.(*ir.ConstExpr)
				whole = c.require(e != nil && e.Op == ir.OpBlockAddress && is[*ir.Block](v), "a constant can only be made of constants") && whole
			}
		}
		if whole {
			c.compoundTypes(user)
		}
	}
}

func (c *checker) compoundTypes(user ir.User) {
	t := user.Type()
	switch user := user.(type) {
	case *ir.ConstExpr:
		c.expression(user)
	case *ir.ConstSplat:
		c.require(t.IsVector() && user.Operand(0).Type() == t.Elem(), "'%v' cannot fill '%s'", user.Operand(0), t)
	default:
		if !c.require(t.Member(0) != nil && uint64(user.NumOperands()) == t.Len(), "'%s' does not have %d elements", t, user.NumOperands()) {
			return
		}
		for n, v := range user.Operands() {
			if wanted := t.Member(uint64(n)); v.Type() != wanted {
				c.fail("element %d of '%s' must have type '%s', not '%s'", n, t, wanted, v.Type())
			}
		}
	}
}

var constantOps = []ir.Opcode{
	ir.OpTrunc, ir.OpPtrToInt, ir.OpPtrToAddr, ir.OpIntToPtr, ir.OpBitCast, ir.OpAddrSpaceCast, ir.OpAdd, ir.OpSub, ir.OpXor,
	ir.OpGetElementPtr, ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffleVector,
	ir.OpBlockAddress, ir.OpDSOLocalEquivalent, ir.OpNoCFI, ir.OpPtrAuth,
}

func (c *checker) expression(e *ir.ConstExpr) {
	if !c.require(oneOf(e.Op, constantOps...), "LLVM 22 has no '%s' constant expression", e.Op) ||
		!c.require(takesOperands(e.Op, e.NumOperands()), "'%s' cannot have %d operands", e.Op, e.NumOperands()) {
		return
	}
	switch first := e.Operand(0); e.Op {
	case ir.OpBlockAddress:
		b, _ := e.Operand(1).(*ir.Block)
		if c.require(b != nil && b.Func() == first, "'blockaddress' needs a function and one of its blocks") {
			c.require(b != b.Func().Entry(), "the address of an entry block cannot be taken")
		}
	case ir.OpDSOLocalEquivalent:
		g, _ := first.(ir.Global)
		c.require(g != nil && g.Sym().ValueType != nil && g.Sym().ValueType.Kind() == ir.FuncKind, "'%s' needs a function, not '%v'", e.Op, first)
	case ir.OpNoCFI:
		c.require(is[ir.Global](first), "'%s' needs a global", e.Op)
	case ir.OpPtrAuth:
		c.require(first.Type().IsPointer() && isIntOf(e.Operand(1), ir.I32), "'%s' needs a pointer and an i32 key", e.Op)
	case ir.OpGetElementPtr:
		if c.require(e.ElemType != nil, "this '%s' lacks a type", e.Op) {
			c.gives(e, e.Op, c.gepType(e, e.ElemType))
		}
	default:
		c.gives(e, e.Op, c.computedType(e, e.Op))
	}
}

// stripCasts returns the address behind casts and offsets of zero, or behind any offsets that are inbounds.
func stripCasts(v ir.Value, inboundsToo bool) ir.Value {
	// Unreachable code may form a cycle, so the steps are counted.
	for range 256 {
		op, flags := operationOf(v)
		user, _ := v.(ir.User)
		if op != ir.OpBitCast && op != ir.OpAddrSpaceCast &&
			(op != ir.OpGetElementPtr || !addsNothing(user) && (!inboundsToo || !flags.Has(ir.InBounds))) {
			break
		}
		v = user.Operand(0)
	}
	return v
}

func operationOf(v ir.Value) (ir.Opcode, ir.Flags) {
	switch v := v.(type) {
	case *ir.Instr:
		return v.Op, v.Flags
	case *ir.ConstExpr:
		if takesOperands(min(v.Op, ir.OpPtrAuth), v.NumOperands()) {
			return v.Op, v.Flags
		}
	}
	return 0, 0
}

func addsNothing(gep ir.User) bool {
	for n, index := range gep.Operands() {
		if n > 0 && !ir.IsZero(index) {
			return false
		}
	}
	return true
}
