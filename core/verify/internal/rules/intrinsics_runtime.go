package rules

import "github.com/heddle-ir/heddle/core/ir"

const statepointFamily = "experimental.gc.statepoint"

// runtimeIntrinsic checks the intrinsics of garbage collectors, deoptimisation and coroutines.
func (c *checker) runtimeIntrinsic(call *ir.Instr, family string) {
	if oneOf(family, "gcroot", "gcread", "gcwrite", statepointFamily, "experimental.gc.result") {
		c.require(c.fn.GC != "", "'%v' needs a function with a 'gc'", call.Callee())
	}
	switch family {
	case "gcroot":
		slot := instrOf(stripCasts(call.Arg(0)), ir.OpAlloca)
		if c.require(slot != nil && is[ir.Constant](call.Arg(1)), "llvm.gcroot takes an 'alloca' and a constant") {
			c.require(slot.ElemType.IsPointer() || !ir.IsZero(call.Arg(1)),
				"a root that is not a pointer needs a second argument that is not null")
		}
	case statepointFamily:
		c.statepoint(call)
	case "experimental.gc.result":
		if c.family(call.Arg(0)) != statepointFamily {
			c.require(ir.IsUndefined(call.Arg(0)), "the token must come from a statepoint")
		} else if t := wrappedType(call.Arg(0).(*ir.Instr)); t != nil {
			c.require(call.Type() == t.Result(), "the call that the statepoint wraps returns '%s'", t.Result())
		}
	case "experimental.gc.relocate":
		c.relocate(call)
	case "experimental.guard", "experimental.deoptimize":
		c.require(bundleOf(call, "deopt") != nil, `'%v' needs a "deopt" bundle`, call.Callee())
		if family == "experimental.deoptimize" {
			next := call.Next()
			isReturned := instrOf(next, ir.OpRet) != nil && (next.NumOperands() == 0 || next.Operand(0) == call)
			c.require(call.Type() == c.fn.Result() && isReturned,
				"'%v' needs a 'ret' of its result straight after it", call.Callee())
		}
	case "coro.id":
		if info := stripCasts(call.Arg(3)); !is[ir.ConstZero](info) {
			v, _ := info.(*ir.Variable)
			c.require(v != nil && v.IsConstant && is[*ir.ConstAggregate](v.Init()),
				"the last argument must be null, or a constant struct or array")
		}
	}
}

// wrappedType returns the type of the function that a statepoint calls, or nil.
func wrappedType(statepoint *ir.Instr) *ir.Type {
	if a, ok := statepoint.Call.Attrs.Param(2).Get(ir.AttrElementType); ok && a.Type.Kind() == ir.FuncKind {
		return a.Type
	}
	return nil
}

// statepoint checks a call during which a garbage collector may move objects. Its arguments are an ID, a size
// in bytes, the callee, the count of its arguments, flags, those arguments, and two zeros.
func (c *checker) statepoint(call *ir.Instr) {
	const fixedArgs = 5
	t, count := wrappedType(call), intArg(call, 3)
	if !c.require(t != nil, "the callee of a statepoint needs an 'elementtype' that is a function type") {
		return
	}
	params := uint64(len(t.Params()))
	c.require(intArg(call, 4) < 4, "the flags of a statepoint have only 2 bits")
	countFits := count == params || count > params && t.IsVariadic()
	if !c.require(countFits, "a function of type '%s' cannot be called with %d arguments", t, count) {
		return
	}
	total := call.NumArgs()
	endsWell := uint64(total) == fixedArgs+count+2 && ir.IsZero(call.Arg(total-1)) && ir.IsZero(call.Arg(total-2))
	if !c.require(endsWell, "a statepoint must end with the %d arguments of its call and two zeros", count) {
		return
	}
	for n, param := range t.Params() {
		c.operandIs(call.Arg(fixedArgs+n), param, "an argument of the wrapped call")
	}
	for use := range call.Uses() {
		c.require(oneOf(c.family(use.User()), "experimental.gc.result", "experimental.gc.relocate"),
			"the token of a statepoint is only for gc.result and gc.relocate")
	}
}

// relocate checks a gc.relocate(token, base, derived), which gives the new address of one of the values that
// are live across a statepoint.
func (c *checker) relocate(call *ir.Instr) {
	token, t := call.Arg(0), call.Type()
	if !c.require(t.Scalar().IsPointer(), "this must give a pointer or a vector of them") || ir.IsUndefined(token) {
		return
	}
	// On the path of an exception, the landing pad stands for the statepoint that was invoked.
	if pad := instrOf(token, ir.OpLandingPad); pad != nil {
		for pred := range pad.Block().Predecessors() {
			token = pred.Last()
		}
	}
	if !c.require(c.family(token) == statepointFamily, "the token must come from a statepoint") {
		return
	}
	live := bundleOf(token.(*ir.Instr), "gc-live")
	if live == nil {
		live = token.(*ir.Instr).Args()
	}
	base, derived := intArg(call, 1), intArg(call, 2)
	if c.require(max(base, derived) < uint64(len(live)), `the statepoint has only %d "gc-live" values`, len(live)) {
		moved := live[derived].Type()
		sameType := moved.Scalar() == t.Scalar() && moved.IsVector() == t.IsVector()
		c.require(live[base].Type().Scalar().IsPointer() && sameType,
			"a value of type '%s' cannot be relocated as '%s'", moved, t)
	}
}

// deoptimizeConventions checks that all the overloads of llvm.experimental.deoptimize have one calling
// convention.
func (c *checker) deoptimizeConventions() {
	var first *ir.Function
	for _, f := range c.module.Funcs {
		if in := c.intrinsicOf(f); in == nil || in.Name != "llvm.experimental.deoptimize" {
			continue
		}
		c.enterGlobal(f)
		if first == nil {
			first = f
		}
		c.require(f.Conv == first.Conv, "'%v' must have the calling convention of '%v'", f, first)
	}
}
