package rules

import (
	"slices"
	"strconv"

	"github.com/heddle-ir/heddle/core/ir"
)

// callType checks the operands of a call, an invoke or a callbr, and returns the type that it gives.
func (c *checker) callType(i *ir.Instr) *ir.Type {
	t := i.ElemType
	c.operandFits(i.Callee(), i.Callee().Type().IsPointer(), "the callee", "a pointer")
	if !c.require(t.Kind() == ir.FuncKind, "a call needs a function type, not '%s'", t) {
		return nil
	}
	c.traitsOf(t)
	params, args := t.Params(), i.NumArgs()
	if args < len(params) || args > len(params) && !t.IsVariadic() {
		c.fail("a function of type '%s' cannot be called with %d arguments", t, args)
		return nil
	}
	for n, param := range params {
		if i.Arg(n).Type() != param {
			c.operandIs(i.Arg(n), param, "argument "+strconv.Itoa(n+1))
		}
	}
	count := i.NumOperands()
	switch i.Op {
	case ir.OpInvoke:
		c.operandsAreBlocks(i, count-2, count)
	case ir.OpCallBr:
		c.operandsAreBlocks(i, count-1-i.Call.IndirectTargets, count)
	}
	return t.Result()
}

// argHas reports whether the call or its callee gives argument n an attribute.
func argHas(call *ir.Instr, n int, kind ir.AttrKind) bool {
	f := call.CalledFunc()
	return call.Call.Attrs.Param(n).Has(kind) || f != nil && f.Attrs.Param(n).Has(kind)
}

// callHas reports whether the call or its callee has a function attribute.
func callHas(call *ir.Instr, kind ir.AttrKind) bool {
	f := call.CalledFunc()
	return call.Call.Attrs.Fn.Has(kind) || f != nil && f.Attrs.Fn.Has(kind)
}

// call holds the rules for a call whose types are right.
func (c *checker) call(i *ir.Instr) {
	// Unlike i.CalledFunc, this callee may lie behind a cast or have another type than the call.
	callee, _ := stripCasts(i.Callee()).(*ir.Function)
	args := i.ElemType.Params()
	// The further arguments of a variadic call may have attributes too.
	if i.NumArgs() > len(args) {
		args = make([]*ir.Type, i.NumArgs())
		for n := range args {
			args[n] = i.Arg(n).Type()
			c.require(args[n] != ir.Label, "an argument cannot be a label")
		}
	}
	c.attrList(i.Call.Attrs, i.ElemType, args, isIntrinsic(callee))
	if conv := i.Call.Conv; conv != ir.CallC {
		c.require(conventions[conv.String()]&noCalls == 0, "a '%s' function cannot be called", conv)
	}
	if attrs := i.Call.Attrs.Fn; len(attrs) > 0 {
		c.require(!attrs.Has(ir.AttrSpeculatable) || callee != nil && callee.Attrs.Fn.Has(ir.AttrSpeculatable),
			"a call can only be 'speculatable' if its callee is")
		c.require(!attrs.Has(ir.AttrPreallocated) || c.family(i) == "call.preallocated.arg",
			"only a call of llvm.call.preallocated.arg can be 'preallocated'")
	}
	for n := range args {
		c.argument(i, n, callee)
	}
	if isIntrinsic(callee) {
		c.intrinsicCall(i)
	} else {
		c.ordinaryCall(i)
	}
	if len(i.Call.Bundles) > 0 {
		c.bundles(i)
	}
	if i.Op == ir.OpInvoke {
		c.invoke(i)
	}
	if i.Call.Tail == ir.MustTail {
		c.mustTail(i)
	}
	c.convergent(i)
	c.inlinableCall(i)
}

// ordinaryCall checks a call of anything but an intrinsic.
func (c *checker) ordinaryCall(i *ir.Instr) {
	t := i.ElemType
	c.ordinarySignature(t)
	alignable := func(t *ir.Type) bool { return isScalar(t) || !c.isSized(t) || c.layout.Align(t) <= maxAlign }
	c.require(alignable(t.Result()) && all(t.Params(), alignable),
		"a type whose alignment is above 2^32 cannot be passed or returned")
	if asm, ok := i.Callee().(*ir.InlineAsm); ok {
		c.inlineAsm(i, asm)
	} else {
		c.require(i.Op != ir.OpCallBr, "'callbr' is for inline assembly")
	}
}

// argument checks that argument n is what its attributes demand, be they the call's or the callee's.
func (c *checker) argument(call *ir.Instr, n int, callee *ir.Function) {
	check := func(set ir.AttrSet) {
		for k := range set {
			arg := call.Arg(n)
			switch set[k].Kind {
			case ir.AttrImmArg:
				c.require(callee != nil && callee.Attrs.Param(n).Has(ir.AttrImmArg),
					"an argument can only be 'immarg' if the parameter is")
				c.immediate(arg, n, set)
			case ir.AttrInAlloca:
				slot := instrOf(stripInBounds(arg), ir.OpAlloca)
				c.require(slot == nil || slot.Flags.Has(ir.InAlloca),
					"an 'inalloca' argument must come from an 'alloca inalloca'")
			case ir.AttrSwiftError:
				c.require(isSwiftErrorSlot(stripInBounds(arg)),
					"a 'swifterror' argument must be a 'swifterror' alloca or parameter")
			case ir.AttrPreallocated:
				hasBundle := bundleOf(call, "preallocated") != nil
				isMustTail := call.Call.Tail == ir.MustTail
				c.require(hasBundle != isMustTail,
					`a 'preallocated' argument needs either a "preallocated" bundle or a 'musttail' call`)
			}
		}
	}
	check(call.Call.Attrs.Param(n))
	if f := call.CalledFunc(); f != nil {
		check(f.Attrs.Param(n))
	}
}

// immediate checks an argument that is 'immarg'.
func (c *checker) immediate(arg ir.Value, n int, attrs ir.AttrSet) {
	number, isInt := arg.(ir.ConstInt)
	c.require(isInt || is[ir.ConstFloat](arg), "argument %d must be a plain number, not '%v'", n+1, arg)
	if a, ok := attrs.Get(ir.AttrRange); ok && isInt && suits(&a, arg.Type()) {
		c.require(contains(a.Ranges[0], number), "argument %d must be within '%s'", n+1, a)
	}
}

// isSwiftErrorSlot reports whether v is where Swift keeps a thrown error. It looks like memory, but becomes a
// register.
func isSwiftErrorSlot(v ir.Value) bool {
	if param, ok := v.(*ir.Param); ok {
		return param.Attrs().Has(ir.AttrSwiftError)
	}
	slot := instrOf(v, ir.OpAlloca)
	return slot != nil && slot.Flags.Has(ir.SwiftError)
}

// abiAttrs keeps the attributes that change how an argument is passed.
func abiAttrs(set ir.AttrSet) ir.AttrSet {
	var kept ir.AttrSet
	for _, a := range set {
		inMemory := a.Kind.HasType() && a.Kind != ir.AttrElementType
		inRegister := oneOf(a.Kind, ir.AttrInReg, ir.AttrSwiftSelf, ir.AttrSwiftAsync, ir.AttrSwiftError)
		alignsCopy := a.Kind == ir.AttrAlign && (set.Has(ir.AttrByVal) || set.Has(ir.AttrByRef))
		if inMemory || inRegister || alignsCopy || a.Kind == ir.AttrAlignStack {
			kept = append(kept, a)
		}
	}
	return kept
}

// mustTail checks that a call can take over its caller's frame.
func (c *checker) mustTail(call *ir.Instr) {
	caller, callee := c.fn.ValueType, call.ElemType
	const needs = "a 'musttail' call needs "
	c.require(call.Op == ir.OpCall && !is[*ir.InlineAsm](call.Callee()), needs+"a function, not inline assembly")
	c.require(call.Call.Conv == c.fn.Conv, needs+"the calling convention of its caller")
	c.require(caller.Result() == callee.Result(), needs+"the result type of its caller")
	c.require(caller.IsVariadic() == callee.IsVariadic(),
		needs+"a variadic callee if, and only if, the caller is variadic")
	c.require(isReturnedAtOnce(call), needs+"a 'ret' of its result straight after it")

	if name := call.Call.Conv.String(); name == "tailcc" || name == "swifttailcc" {
		c.guaranteedTail(call, name)
		return
	}
	sameParams := slices.Equal(caller.Params(), callee.Params())
	c.require(sameParams || isIntrinsic(call.CalledFunc()), needs+"the parameter types of its caller")
	for n := range caller.Params() {
		c.require(abiAttrs(c.fn.Attrs.Param(n)).Equal(abiAttrs(call.Call.Attrs.Param(n))),
			needs+"argument %d to be passed as its caller's parameter is", n+1)
	}
}

// guaranteedTail checks a 'musttail' call under a convention that is made for them. The parameters of caller
// and callee may then differ, but some ways of passing them are barred.
func (c *checker) guaranteedTail(call *ir.Instr, convention string) {
	c.require(!c.fn.ValueType.IsVariadic(), "a '%s' 'musttail' call cannot be variadic", convention)
	for _, set := range slices.Concat(c.fn.Attrs.Params, call.Call.Attrs.Params) {
		for _, a := range set {
			barred := oneOf(a.Kind, ir.AttrInAlloca, ir.AttrInReg, ir.AttrSwiftError, ir.AttrPreallocated, ir.AttrByRef)
			c.require(!barred,
				"neither side of a '%s' 'musttail' call can have a parameter that is '%s'", convention, a.Kind)
		}
	}
}

// isReturnedAtOnce reports whether a 'ret' of the call's result follows it, with at most a bitcast between.
func isReturnedAtOnce(call *ir.Instr) bool {
	result, next := call, call.Next()
	if instrOf(next, ir.OpBitCast) != nil && next.Operand(0) == call {
		result = next
		next = next.Next()
	}
	if instrOf(next, ir.OpRet) == nil {
		return false
	}
	return next.NumOperands() == 0 || next.Operand(0) == result || ir.IsUndefined(next.Operand(0))
}
