package rules

import "github.com/heddle-ir/heddle/core/ir"

// maxAlign is the largest alignment, in bytes.
const maxAlign = 1 << 32

// memoryType checks an instruction that allocates, addresses, accesses or orders memory. It returns the type
// that the instruction must give, or nil if that is free or unknown.
func (c *checker) memoryType(i *ir.Instr) *ir.Type {
	switch i.Op {
	case ir.OpGetElementPtr:
		c.require(c.isSized(i.ElemType), "'%s' cannot index '%s', which has no size", i.Op, i.ElemType)
		c.require(i.ElemType.Kind() != ir.StructKind || c.traitsOf(i.ElemType)&scalable == 0,
			"'%s' cannot index a struct that holds a scalable vector", i.Op)
		return c.gepType(i, i.ElemType)
	case ir.OpFence:
		c.ordering(i, i.Ordering, ir.Acquire, ir.Release, ir.AcqRel, ir.SeqCst)
		return ir.Void
	case ir.OpAlloca:
		c.alloca(i)
		return nil
	}
	t := i.AccessType()
	c.operandFits(i.Address(), i.Address().Type().IsPointer(), "the address", "a pointer")
	if !c.require(c.isSized(t), "'%s' cannot access '%s', which has no size", i.Op, t) {
		return nil
	}
	if i.Ordering != ir.NotAtomic || i.Op == ir.OpCmpXchg || i.Op == ir.OpAtomicRMW {
		if !c.findsNothing(func() { c.atomic(i, t) }) {
			return nil
		}
	} else {
		c.require(i.SyncScope == "", "only an atomic access has a 'syncscope'")
	}
	c.alignment(i.Align)
	switch i.Op {
	case ir.OpStore:
		return ir.Void
	case ir.OpCmpXchg:
		return ir.StructType(t, ir.I1)
	}
	return t
}

func (c *checker) alignment(bytes uint64) {
	if !isPowerOfTwo(bytes) || bytes > maxAlign {
		c.fail("an alignment must be a power of two of at most 2^32, not %d", bytes)
	}
}

func (c *checker) alloca(i *ir.Instr) {
	t, count := i.ElemType, i.Operand(0)
	if c.require(c.isSized(t), "'alloca' cannot allocate '%s', which has no size", t) {
		c.require(c.traitsOf(t)&notLocal == 0, "'%s' cannot be on the stack", t)
	}
	c.operandFits(count, count.Type().IsInt(), "the number of elements", "an integer")
	c.alignment(i.Align)
	if c.require(i.Type().IsPointer(), "'alloca' gives a pointer, not '%s'", i.Type()) &&
		c.targetsArch("amdgcn", "r600") {
		c.require(i.Type().AddrSpace() == 5, "on AMD GPUs an 'alloca' must be in addrspace(5)")
	}
	if i.Flags.Has(ir.SwiftError) {
		one, _ := count.(ir.ConstInt)
		c.require(t.IsPointer() && one.Uint64() == 1, "a 'swifterror' alloca holds one pointer")
	}
}

// gepType checks the indices of a getelementptr, and returns its type: a pointer, or a vector of them if any
// operand is a vector.
func (c *checker) gepType(gep ir.User, indexed *ir.Type) *ir.Type {
	base := gep.Operand(0)
	if !c.operandFits(base, base.Type().Scalar().IsPointer(), "the base", "a pointer") {
		return nil
	}
	result := base.Type()
	for n := 1; n < gep.NumOperands(); n++ {
		index := gep.Operand(n)
		t := index.Type()
		if !c.operandFits(index, t.Scalar().IsInt(), "an index", "an integer") {
			return nil
		}
		if t.IsVector() {
			c.require(!result.IsVector() || sameShape(result, t),
				"the vectors of a 'getelementptr' must all have one length")
			result = t.WithScalar(result.Scalar())
		}
		if n > 1 { // the first index steps over whole objects, and so keeps the type
			outer := indexed
			indexed = ir.IndexedType(outer, index)
			if indexed == nil {
				c.badIndex(outer, index)
				return nil
			}
		}
	}
	return result
}

// badIndex says why an index does not select a member of outer.
func (c *checker) badIndex(outer *ir.Type, index ir.Value) {
	switch {
	case outer.IsPointer():
		c.fail("an index cannot step through a pointer; load the pointer first")
	case outer.Kind() != ir.StructKind:
		c.fail("there are too many indices: '%s' has no elements", outer)
	case isIntOf(index, ir.I32):
		c.fail("'%s' has no field %v", outer, index)
	default:
		c.fail("a field of '%s' must be chosen by one i32 constant, not '%s %v'", outer, index.Type(), index)
	}
}

// ordering checks that an atomic instruction has one of the orderings that mean something for it. Only what reads
// can acquire, and only what writes can release.
func (c *checker) ordering(i *ir.Instr, ordering ir.Ordering, allowed ...ir.Ordering) {
	if c.require(ordering != ir.NotAtomic, "'%s' needs a memory ordering", i.Op) {
		c.require(oneOf(ordering, allowed...), "'%s' cannot be '%s'; it can be one of %v", i.Op, ordering, allowed)
	}
}

// atomic checks the orderings of an atomic access, and the type t that it reads or writes.
func (c *checker) atomic(i *ir.Instr, t *ir.Type) {
	switch i.Op {
	case ir.OpLoad:
		c.ordering(i, i.Ordering, ir.Unordered, ir.Monotonic, ir.Acquire, ir.SeqCst)
	case ir.OpStore:
		c.ordering(i, i.Ordering, ir.Unordered, ir.Monotonic, ir.Release, ir.SeqCst)
	default:
		c.ordering(i, i.Ordering, ir.Monotonic, ir.Acquire, ir.Release, ir.AcqRel, ir.SeqCst)
	}
	if i.Op == ir.OpCmpXchg {
		c.require(oneOf(i.FailureOrdering, ir.Monotonic, ir.Acquire, ir.SeqCst),
			"a 'cmpxchg' that fails only reads, so its second ordering must be monotonic, acquire or seq_cst")
		c.operandIs(i.Operand(2), t, "like the expected one, the new value")
	}
	if kinds, fits := atomicOperand(i, t); !fits || t.IsScalable() {
		c.fail("this atomic operation works on %s, not '%s'", kinds, t)
		return
	}
	if bits := c.layout.BitSize(t); bits < 8 || !isPowerOfTwo(bits) {
		c.fail("an atomic access must be a power of two bytes wide, but '%s' has %d bits", t, bits)
	}
}

// atomicOperand says in words what an atomic operation works on, and reports whether t is such a type.
func atomicOperand(i *ir.Instr, t *ir.Type) (kinds string, fits bool) {
	const scalars = "integers, pointers and floating-point numbers"
	switch {
	case i.Op == ir.OpCmpXchg:
		return "integers and pointers", t.IsInt() || t.IsPointer()
	case i.Op != ir.OpAtomicRMW:
		return scalars, isScalar(t.Scalar())
	case i.RMW == ir.RMWXchg:
		return scalars, isScalar(t)
	case i.RMW.IsFloat():
		return "floating-point numbers", t.Scalar().IsFloat() && i.RMW <= ir.RMWFMinimum
	}
	return "integers", t.IsInt()
}

// swiftErrorUses checks a 'swifterror' slot, which must stay promotable to a register.
func (c *checker) swiftErrorUses(slot ir.Value) {
	for use := range slot.Uses() {
		if i := use.Instr(); i != nil && i.Func() != nil && !mayUseSwiftError(i, use.Index()) {
			c.failAt(i.Range,
				"'%v' is 'swifterror', so it can only be loaded, stored to, or passed as 'swifterror'", slot)
		}
	}
}

// mayUseSwiftError reports whether operand n of an instruction may be a 'swifterror' slot.
func mayUseSwiftError(i *ir.Instr, n int) bool {
	switch i.Op {
	case ir.OpLoad:
		return true
	case ir.OpStore:
		return n == 1
	case ir.OpCall, ir.OpInvoke:
		isArgument := n > 0 && n <= i.NumArgs()
		return !isArgument || argHas(i, n-1, ir.AttrSwiftError)
	}
	return false
}
