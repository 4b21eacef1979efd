package rules

import (
	"math"

	"github.com/heddle-ir/heddle/core/ir"
)

// attrList checks the attributes of a function or a call of type t. The args are the types of the parameters,
// and for a variadic call those of the further arguments too.
func (c *checker) attrList(list ir.AttrList, t *ir.Type, args []*ir.Type, onIntrinsic bool) {
	c.valueAttrs(list.Result, t.Result(), ir.OnResult)
	var seen [ir.AttrString + 1]bool
	for n, set := range list.Params {
		if len(set) == 0 {
			continue
		}
		if !c.require(n < len(args), "there are attributes for parameter %d, which does not exist", n+1) {
			continue
		}
		c.valueAttrs(set, args[n], ir.OnParam)
		for k := range set {
			kind := set[k].Kind
			switch kind {
			case ir.AttrNest, ir.AttrReturned, ir.AttrSRet, ir.AttrSwiftSelf, ir.AttrSwiftAsync, ir.AttrSwiftError:
				c.require(!seen[kind], "only one parameter can be '%s'", kind)
				seen[kind] = true
			}
			c.paramAttr(kind, n, list, t, args, onIntrinsic)
		}
	}
	if len(list.Fn) > 0 {
		c.functionAttrs(list.Fn, t)
	}
}

// paramAttr holds the rules that tie an attribute of parameter n to the rest of the signature.
func (c *checker) paramAttr(kind ir.AttrKind, n int, list ir.AttrList, t *ir.Type, args []*ir.Type, onIntrinsic bool) {
	switch kind {
	case ir.AttrImmArg:
		c.require(onIntrinsic, "'immarg' is only for intrinsics")
	case ir.AttrElementType:
		onAssembly := c.instr != nil && is[*ir.InlineAsm](c.instr.Callee())
		c.require(onIntrinsic || onAssembly, "'elementtype' is only for intrinsics and inline assembly")
	case ir.AttrReturned:
		from, to := args[n], t.Result()
		c.require(from == to || from.IsVector() && to.IsVector() && from.Bits() == to.Bits(),
			"a 'returned' parameter of type '%s' cannot be the result, of type '%s'", from, to)
	case ir.AttrSRet:
		c.require(n < min(2, len(t.Params())) || c.family(c.instr) == statepointFamily,
			"'sret' must be on the first or second parameter, before any '...'")
	case ir.AttrInAlloca:
		c.require(n == len(args)-1 || n == len(t.Params())-1, "'inalloca' must be on the last parameter")
	case ir.AttrWritable:
		c.require(n >= len(t.Params()) || list.Fn.Memory().At(ir.ArgMem)&ir.WriteAccess != 0,
			"'writable' contradicts a 'memory' attribute that does not write argmem")
	}
}

// suits reports whether an attribute means something for a value of some type.
func suits(a *ir.Attr, t *ir.Type) bool {
	switch a.Kind {
	case ir.AttrAllocAlign, ir.AttrSignExt, ir.AttrZeroExt:
		return t.IsInt()
	case ir.AttrRange:
		return t.Scalar() == a.Ranges[0].Lo.Type()
	case ir.AttrNoAlias, ir.AttrNonNull, ir.AttrReadNone, ir.AttrReadOnly, ir.AttrDereferenceable,
		ir.AttrDereferenceableOrNull, ir.AttrWritable, ir.AttrDeadOnUnwind, ir.AttrDeadOnReturn, ir.AttrInitializes,
		ir.AttrCaptures, ir.AttrNest, ir.AttrSwiftError, ir.AttrAllocPtr:
		return t.IsPointer()
	case ir.AttrAlign:
		return t.Scalar().IsPointer()
	case ir.AttrNoFPClass:
		return holdsFloats(t)
	case ir.AttrNoUndef:
		return t != ir.Void
	}
	return !a.Kind.HasType() || t.IsPointer()
}

// clashes lists, for an attribute, the later ones that it cannot stand with. Each pair is listed once, so that it
// is reported once.
var clashes = [ir.AttrString + 1][]ir.AttrKind{
	ir.AttrInReg:        {ir.AttrNest, ir.AttrByRef, ir.AttrByVal, ir.AttrInAlloca, ir.AttrPreallocated},
	ir.AttrNest:         {ir.AttrByRef, ir.AttrByVal, ir.AttrInAlloca, ir.AttrPreallocated, ir.AttrSRet},
	ir.AttrByRef:        {ir.AttrByVal, ir.AttrInAlloca, ir.AttrPreallocated, ir.AttrSRet},
	ir.AttrByVal:        {ir.AttrInAlloca, ir.AttrPreallocated, ir.AttrSRet},
	ir.AttrInAlloca:     {ir.AttrPreallocated, ir.AttrSRet},
	ir.AttrPreallocated: {ir.AttrSRet},
	ir.AttrReadNone:     {ir.AttrReadOnly, ir.AttrWritable, ir.AttrWriteOnly},
	ir.AttrReadOnly:     {ir.AttrWritable, ir.AttrWriteOnly, ir.AttrInAlloca},
	ir.AttrReturned:     {ir.AttrSRet},
	ir.AttrSignExt:      {ir.AttrZeroExt},

	ir.AttrAlwaysInline:     {ir.AttrNoInline},
	ir.AttrMinSize:          {ir.AttrOptDebug, ir.AttrOptNone},
	ir.AttrOptDebug:         {ir.AttrOptSize, ir.AttrOptNone},
	ir.AttrOptSize:          {ir.AttrOptNone},
	ir.AttrSanitizeRealtime: {ir.AttrSanitizeRealtimeBlocking},
}

var placeNames = map[ir.AttrPlaces]string{
	ir.OnFunction: "a function",
	ir.OnParam:    "a parameter",
	ir.OnResult:   "a result",
}

// attrPlace checks that an attribute may stand where it does, and beside the others of its set.
func (c *checker) attrPlace(a *ir.Attr, set ir.AttrSet, where ir.AttrPlaces) {
	if a.Kind.Places()&where == 0 {
		c.fail("'%s' cannot be an attribute of %s", a.Kind, placeNames[where])
	}
	for _, other := range clashes[a.Kind] {
		c.require(!set.Has(other), "'%s' and '%s' cannot stand together", a.Kind, other)
	}
}

// valueAttrs checks the attributes of a parameter or a result of type t.
func (c *checker) valueAttrs(set ir.AttrSet, t *ir.Type, where ir.AttrPlaces) {
	for n := range set {
		a := &set[n]
		c.attrPlace(a, set, where)
		if !suits(a, t) {
			c.fail("'%s' does not apply to a value of type '%s'", a, t)
		}
		switch {
		case a.Kind == ir.AttrImmArg:
			c.require(len(set.Without(ir.AttrRange)) == 1, "'immarg' can stand only with 'range'")
		case a.Kind == ir.AttrAlign:
			c.alignment(a.Int)
		case a.Kind.HasType() && a.Kind != ir.AttrElementType && a.Kind != ir.AttrSRet:
			c.passedType(a)
		}
	}
}

// passedType checks the type of an argument that is passed in memory.
func (c *checker) passedType(a *ir.Attr) {
	if c.require(c.isSized(a.Type), "'%s' needs a type with a size, not '%s'", a.Kind, a.Type) {
		c.require(c.layout.Size(a.Type) <= math.MaxUint32, "a '%s' argument must be smaller than 4 GiB", a.Kind)
		c.require(a.Kind != ir.AttrByVal || c.traitsOf(a.Type)&notLocal == 0, "'%s' cannot be on the stack", a.Type)
	}
}

// functionAttrs checks the attributes of a whole function or call of type t. See also [checker.declaredAttrs].
func (c *checker) functionAttrs(set ir.AttrSet, t *ir.Type) {
	for n := range set {
		a := &set[n]
		c.attrPlace(a, set, ir.OnFunction)
		// An attribute with two numbers keeps them in the halves of Int.
		// They are allocsize(high, low) and vscale_range(high, low).
		high, low := a.Int>>32, a.Int&math.MaxUint32
		switch a.Kind {
		case ir.AttrOptNone:
			c.require(set.Has(ir.AttrNoInline), "'optnone' needs 'noinline'")
		case ir.AttrAllocSize:
			isInt := func(n uint64) bool { return n < uint64(len(t.Params())) && t.Params()[n].IsInt() }
			hasCount := low != math.MaxUint32
			c.require(isInt(high) && (!hasCount || isInt(low)),
				"'allocsize' must name integer parameters, counting from 0")
		case ir.AttrAllocKind:
			c.allocKind(a.Int)
		case ir.AttrVScaleRange:
			c.require(isPowerOfTwo(high) && (low == 0 || isPowerOfTwo(low) && high <= low),
				"'vscale_range' needs a power of two, and then 0 or one that is no smaller")
		case ir.AttrString:
			c.stringAttr(a, set, t)
		}
	}
}

// The bits of allockind.
const (
	allocates = 1 << iota
	reallocates
	frees
	uninitialized
	zeroed
)

// allocKind checks allockind("..."), which says what an allocator does and what its memory then holds.
func (c *checker) allocKind(kind uint64) {
	c.require(isPowerOfTwo(kind&(allocates|reallocates|frees)),
		"'allockind' needs exactly one of alloc, realloc and free")
	hasModifiers := kind >= uninitialized
	c.require(kind&frees == 0 || !hasModifiers, "in 'allockind', free takes no modifiers")
	c.require(kind&zeroed == 0 || kind&uninitialized == 0, "'allockind' cannot be both zeroed and uninitialized")
}
