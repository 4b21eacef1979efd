package rules

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
)

// intrinsicOf returns the intrinsic that f is, or nil if it is none, is unknown or has a type that it cannot have.
func (c *checker) intrinsicOf(f *ir.Function) *intrinsic.Intrinsic {
	if !isIntrinsic(f) {
		return nil
	}
	if in, known := c.intrinsics[f]; known {
		return in
	}
	in := intrinsic.Lookup(f.Name())
	if in != nil {
		if _, fits := in.FullName(f.ValueType); !fits {
			in = nil
		}
	}
	c.intrinsics[f] = in
	return in
}

// family returns the name, without "llvm." and overloads, of the intrinsic that v is a call of, or "". A call
// that has a family has the arguments of its signature, so rules may index them freely.
func (c *checker) family(v ir.Value) string {
	if call, ok := v.(*ir.Instr); ok && call != nil {
		if in := c.intrinsicOf(call.CalledFunc()); in != nil && call.NumArgs() >= len(call.ElemType.Params()) {
			return in.Name[len(intrinsic.Prefix):]
		}
	}
	return ""
}

// intrinsicUses checks that an intrinsic is only called, and as what it is. Like LLVM, it lets an unused one be.
func (c *checker) intrinsicUses(f *ir.Function) {
	if in := intrinsic.Lookup(f.Name()); in != nil && f.HasUses() {
		name, fits := in.FullName(f.ValueType)
		if c.require(fits, "'%s' cannot have type '%s'; its signature is %s", in.Name, f.ValueType, in.Signature) {
			// A name that spells a numbered struct has a suffix of its own.
			c.require(name == f.Name() || strings.Contains(name, "s_s"),
				"with this type, the intrinsic must be named '@%s'", name)
		}
	}
	for use := range f.Uses() {
		at := f.Range
		if i := use.Instr(); i != nil {
			isCall := i.Call != nil && use.Index() == 0
			if isCall && i.ElemType != f.ValueType && !mayBeUpgraded(f) {
				c.failAt(i.Range, "'%v' has type '%s', but is called as '%s'", f, f.ValueType, i.ElemType)
			}
			isAttached := i.Call != nil && takesReturnedObject(f) && use.Index() > i.NumArgs() // it is in a bundle
			if isCall || isAttached {
				continue
			}
			at = i.Range
		}
		c.failAt(at, "'%v' is an intrinsic, so it has no address and can only be called", f)
	}
}

// mayBeUpgraded reports whether LLVM might rewrite the calls of f as it reads them, whatever their types.
func mayBeUpgraded(f *ir.Function) bool {
	return intrinsic.BelongsToTarget(f.Name()) || strings.HasPrefix(f.Name(), "llvm.dbg.")
}

// invokable holds the starts of the names of the intrinsics that may unwind.
var invokable = []string{
	"donothing", "seh.", "coro.resume", "coro.destroy", "coro.await.suspend.", "experimental.patchpoint",
	"experimental.gc.statepoint", "wasm.throw", "wasm.rethrow",
}

// intrinsicCall checks what the signature of an intrinsic cannot say. Each subject has a function that picks
// out its own families, and ignores the rest.
func (c *checker) intrinsicCall(call *ir.Instr) {
	if f := call.CalledFunc(); f != nil && call.Op == ir.OpInvoke {
		mayUnwind := slices.ContainsFunc(invokable, func(start string) bool {
			return strings.HasPrefix(f.Name(), intrinsic.Prefix+start)
		})
		c.require(mayUnwind, "'%v' cannot be invoked; use 'call'", f)
	}
	for n := range call.NumArgs() {
		c.require(call.Arg(n).Type() != ir.X86AMX || !is[ir.Constant](call.Arg(n)),
			"an argument of type 'x86_amx' cannot be a constant")
	}
	family := c.family(call)
	if family == "" {
		return
	}
	c.require(call.Op != ir.OpCallBr, "'callbr' is for inline assembly")
	// The rules below read the immediate arguments; one that is not a number is reported already.
	for n, set := range call.CalledFunc().Attrs.Params {
		if n < call.NumArgs() && set.Has(ir.AttrImmArg) && !isNumber(call.Arg(n)) {
			return
		}
	}
	c.memoryIntrinsic(call, family)
	c.frameIntrinsic(call, family)
	c.numberIntrinsic(call, family)
	c.vectorIntrinsic(call, family)
	c.runtimeIntrinsic(call, family)
}

func isNumber(v ir.Value) bool { return is[ir.ConstInt](v) || is[ir.ConstFloat](v) }

// intArg returns an argument that is an integer constant, and 0 for any other.
func intArg(call *ir.Instr, n int) uint64 {
	value, _ := call.Arg(n).(ir.ConstInt)
	return value.Uint64()
}

// memoryIntrinsic checks the intrinsics that copy memory, or say something about it or about a pointer.
func (c *checker) memoryIntrinsic(call *ir.Instr, family string) {
	switch family {
	case "assume":
		c.assumptions(call)
	case "lifetime.start", "lifetime.end":
		c.require(instrOf(call.Arg(0), ir.OpAlloca) != nil || is[ir.ConstPoison](call.Arg(0)),
			"only an 'alloca' has a lifetime to mark")
	case "memcpy.element.unordered.atomic", "memmove.element.unordered.atomic", "memset.element.unordered.atomic":
		size := intArg(call, 3)
		c.require(isPowerOfTwo(size), "the size of an element must be a power of two")
		for n := range 2 {
			align, _ := call.Call.Attrs.Param(n).Get(ir.AttrAlign)
			c.require(!call.Arg(n).Type().IsPointer() || align.Int >= size,
				"argument %d needs an 'align' of at least an element's size", n+1)
		}
	case "experimental.memset.pattern":
		c.require(c.isSized(call.Arg(1).Type()), "the pattern must have a size")
	case "prefetch":
		c.require(intArg(call, 1) < 2 && intArg(call, 2) < 4 && intArg(call, 3) < 2,
			"a prefetch takes 0 or 1 for writing, 0 to 3 for locality, and 0 or 1 for the cache")
	case "ptrmask":
		pointer, mask := call.Type(), call.Arg(1).Type()
		fitsIndex := mask.Scalar().Bits() == c.layout.IndexBits(pointer.AddrSpace())
		c.require(pointer.Scalar().IsPointer() && sameShape(pointer, mask) && fitsIndex,
			"this needs a pointer and a mask as wide as its index, or vectors of them of one length")
	case "threadlocal.address":
		g, _ := call.Arg(0).(ir.Global)
		c.require(g != nil && g.Sym().TLS != ir.NotThreadLocal, "'%v' is not a thread-local global", call.Arg(0))
	case "preserve.array.access.index", "preserve.struct.access.index":
		c.require(call.Call.Attrs.Param(0).Has(ir.AttrElementType), "the first argument needs 'elementtype'")
	case "experimental.noalias.scope.decl":
		list := nodeOf(metadataOf(call.Arg(0)))
		if c.require(list != nil && len(list.Operands) == 1, "this takes a list of one scope") {
			c.scopeList(list)
		}
	}
}

// frameIntrinsic checks the intrinsics that reach into a function's frame.
func (c *checker) frameIntrinsic(call *ir.Instr, family string) {
	switch family {
	case "va_start":
		c.require(c.fn.ValueType.IsVariadic(), "llvm.va_start needs a variadic function")
	case "stackprotector":
		c.require(instrOf(stripCasts(call.Arg(1)), ir.OpAlloca) != nil, "the second argument must be an 'alloca'")
	case "init.trampoline":
		c.require(is[*ir.Function](stripCasts(call.Arg(1))), "the second argument must be a function")
	case "get.dynamic.area.offset":
		bits := c.layout.PointerBits(c.layout.AllocaAddrSpace)
		c.require(call.Type() == ir.IntType(bits), "this must give an i%d, as wide as a pointer to the stack", bits)
	case "localescape":
		c.require(call.Block() == c.fn.Entry() && !c.escapes,
			"llvm.localescape must be called once, in the entry block")
		c.escapes = true
		for _, arg := range call.Args() {
			slot := instrOf(stripCasts(arg), ir.OpAlloca)
			isStatic := slot != nil && slot.Block() == c.fn.Entry() && is[ir.ConstInt](slot.Operand(0))
			c.require(isStatic || is[ir.ConstZero](arg),
				"only an 'alloca' of a fixed size in the entry block can escape")
		}
	case "localrecover":
		parent, _ := stripCasts(call.Arg(0)).(*ir.Function)
		isDefined := parent != nil && !parent.IsDeclaration()
		if c.require(isDefined, "the first argument must be a function that is defined here") {
			c.require(intArg(call, 2) < c.escapeCount(parent),
				"'%v' passes no value %v to llvm.localescape", parent, call.Arg(2))
		}
	case "eh.exceptioncode", "eh.exceptionpointer":
		c.require(instrOf(call.Arg(0), ir.OpCatchPad) != nil, "the argument must be a 'catchpad'")
	case "callbr.landingpad":
		c.callBrLanding(call)
	case "call.preallocated.setup":
		c.preallocatedSetup(call)
	case "call.preallocated.arg", "call.preallocated.teardown":
		c.require(c.family(call.Arg(0)) == "call.preallocated.setup",
			"the token must come from llvm.call.preallocated.setup")
		c.require(family != "call.preallocated.arg" || callHas(call, ir.AttrPreallocated),
			"this call must be 'preallocated'")
	}
}

// escapeCount returns how many values a function passes to llvm.localescape.
func (c *checker) escapeCount(f *ir.Function) uint64 {
	for i := range f.Entry().Instrs() {
		if c.family(i) == "localescape" {
			return uint64(i.NumArgs())
		}
	}
	return 0
}

// callBrLanding checks llvm.callbr.landingpad, which gives the outputs of assembly that has jumped to a label.
func (c *checker) callBrLanding(call *ir.Instr) {
	jump, b := instrOf(call.Arg(0), ir.OpCallBr), call.Block()
	c.require(jump != nil && b.First() == call && isOwnIndirectTarget(jump, b),
		"this must start a block that only an indirect edge of its 'callbr' leads to")
}

// isOwnIndirectTarget reports whether b is an indirect target of a callbr, and no other block leads to it.
func isOwnIndirectTarget(jump *ir.Instr, b *ir.Block) bool {
	for pred := range b.Predecessors() {
		if pred != jump.Block() {
			return false
		}
	}
	for n := range jump.Call.IndirectTargets {
		if jump.Operand(jump.NumOperands()-1-n) == b {
			return true
		}
	}
	return false
}

// preallocatedSetup checks the uses of a token that sets aside the stack for some arguments of one call.
func (c *checker) preallocatedSetup(setup *ir.Instr) {
	count := intArg(setup, 0)
	isTaken := false
	for use := range setup.Uses() {
		user := use.Instr()
		family := c.family(user)
		if user == nil || user.Func() == nil || family == "call.preallocated.teardown" {
			continue
		}
		if family == "call.preallocated.arg" {
			c.require(intArg(user, 1) < count,
				"this sets up %d arguments, but argument %v is asked for", count, user.Arg(1))
			continue
		}
		inBundle := user.Call != nil && oneOf[ir.Value](setup, bundleOf(user, "preallocated")...)
		if !c.require(inBundle, `this token belongs in a "preallocated" bundle`) {
			continue
		}
		c.require(!isTaken, "only one call can use the arguments that this sets up")
		isTaken = true
		passed := preallocatedArgs(user)
		c.require(passed == count && passed > 0,
			"this sets up %d arguments, but its call has %d that are 'preallocated'", count, passed)
	}
}

// preallocatedArgs counts the arguments of a call that are 'preallocated'.
func preallocatedArgs(call *ir.Instr) (count uint64) {
	for n := range call.NumArgs() {
		if argHas(call, n, ir.AttrPreallocated) {
			count++
		}
	}
	return count
}
