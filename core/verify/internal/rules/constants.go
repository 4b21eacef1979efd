package rules

import "github.com/heddle-ir/heddle/core/ir"

// compound checks, once each, the shapes and types of a constant and those that it is made of. The types of a
// constant are only checked if it is whole: if it and all its operands are there, and have types.
func (c *checker) compound(root ir.User) {
	if c.constants[root] {
		return
	}
	c.constants[root] = true
	stack := []ir.User{root}
	for len(stack) > 0 {
		user := pop(&stack)
		whole := c.require(user.Type() != nil, "a constant has no type")
		for n := range user.NumOperands() {
			switch v := user.Operand(n).(type) {
			case *ir.ConstAggregate, *ir.ConstSplat, *ir.ConstExpr:
				if part := v.(ir.User); !c.constants[part] {
					c.constants[part] = true
					stack = append(stack, part)
				}
				whole = whole && v.Type() != nil
			case ir.Constant:
				if !c.findsNothing(func() { c.valueShape(v) }) {
					whole = false
				}
			default:
				e, _ := user.(*ir.ConstExpr)
				isAddressedBlock := e != nil && e.Op == ir.OpBlockAddress && is[*ir.Block](v)
				if !c.require(isAddressedBlock, "a constant can only be made of constants") {
					whole = false
				}
			}
		}
		if whole {
			c.compoundTypes(user)
		}
	}
}

// compoundTypes checks that the operands of an aggregate, a splat or an expression have the types that it needs.
func (c *checker) compoundTypes(user ir.User) {
	t := user.Type()
	switch user := user.(type) {
	case *ir.ConstExpr:
		c.expression(user)
	case *ir.ConstSplat:
		c.require(t.IsVector() && user.Operand(0).Type() == t.Elem(), "'%v' cannot fill '%s'", user.Operand(0), t)
	default:
		hasAll := t.Member(0) != nil && uint64(user.NumOperands()) == t.Len()
		if !c.require(hasAll, "'%s' does not have %d elements", t, user.NumOperands()) {
			return
		}
		for n, v := range user.Operands() {
			if wanted := t.Member(uint64(n)); v.Type() != wanted {
				c.fail("element %d of '%s' must have type '%s', not '%s'", n, t, wanted, v.Type())
			}
		}
	}
}

// constantOps are the operations that LLVM still has as constant expressions.
var constantOps = []ir.Opcode{
	ir.OpTrunc, ir.OpPtrToInt, ir.OpPtrToAddr, ir.OpIntToPtr, ir.OpBitCast, ir.OpAddrSpaceCast,
	ir.OpAdd, ir.OpSub, ir.OpXor,
	ir.OpGetElementPtr, ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffleVector,
	ir.OpBlockAddress, ir.OpDSOLocalEquivalent, ir.OpNoCFI, ir.OpPtrAuth,
}

// expression checks a constant expression, by the rules of the instruction if there is one.
func (c *checker) expression(e *ir.ConstExpr) {
	if !c.require(oneOf(e.Op, constantOps...), "LLVM 22 has no '%s' constant expression", e.Op) ||
		!c.require(takesOperands(e.Op, e.NumOperands()), "'%s' cannot have %d operands", e.Op, e.NumOperands()) {
		return
	}
	first := e.Operand(0)
	switch e.Op {
	case ir.OpBlockAddress:
		b, _ := e.Operand(1).(*ir.Block)
		if c.require(b != nil && b.Func() == first, "'blockaddress' needs a function and one of its blocks") {
			c.require(b != b.Func().Entry(), "the address of an entry block cannot be taken")
		}
	case ir.OpDSOLocalEquivalent:
		g, _ := first.(ir.Global)
		isFunction := g != nil && g.Sym().ValueType != nil && g.Sym().ValueType.Kind() == ir.FuncKind
		c.require(isFunction, "'%s' needs a function, not '%v'", e.Op, first)
	case ir.OpNoCFI:
		c.require(is[ir.Global](first), "'%s' needs a global", e.Op)
	case ir.OpPtrAuth:
		c.require(first.Type().IsPointer() && isIntOf(e.Operand(1), ir.I32),
			"'%s' needs a pointer and an i32 key", e.Op)
	case ir.OpGetElementPtr:
		if c.require(e.ElemType != nil, "this '%s' lacks a type", e.Op) {
			c.gives(e, e.Op, c.gepType(e, e.ElemType))
		}
	default:
		c.gives(e, e.Op, c.computedType(e, e.Op))
	}
}

// stripCasts returns the address behind casts and offsets of zero. Package pointer has its like, but that trusts
// the module to be valid.
func stripCasts(v ir.Value) ir.Value { return strip(v, false) }

// stripInBounds is like [stripCasts], but also looks behind any offsets that are inbounds.
func stripInBounds(v ir.Value) ir.Value { return strip(v, true) }

func strip(v ir.Value, inBoundsToo bool) ir.Value {
	for range maxChain { // unreachable code may form a cycle
		op, flags := operationOf(v)
		user, _ := v.(ir.User)
		switch {
		case op == ir.OpBitCast, op == ir.OpAddrSpaceCast:
		case op == ir.OpGetElementPtr && addsNothing(user):
		case op == ir.OpGetElementPtr && inBoundsToo && flags.Has(ir.InBounds):
		default:
			return v
		}
		v = user.Operand(0)
	}
	return v
}

// operationOf returns the opcode and flags of an instruction or a well-shaped expression, or else zeros.
func operationOf(v ir.Value) (ir.Opcode, ir.Flags) {
	switch v := v.(type) {
	case *ir.Instr:
		return v.Op, v.Flags
	case *ir.ConstExpr:
		op := min(v.Op, ir.OpPtrAuth) // A builder may have made up an opcode past the table's end.
		if takesOperands(op, v.NumOperands()) {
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
