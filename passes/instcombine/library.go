package instcombine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
)

// A signature is that of some functions of the C library. It has a letter for the result and for each parameter: a
// pointer, an integer of at least 16 bits, a float, a double, or void.
type signature struct{ names, letters string }

var signatures = [...]signature{
	{"strlen", "ip"}, {"strnlen", "ipi"}, {"strcmp", "ipp"}, {"strncmp memcmp bcmp", "ippi"},
	{"strchr strrchr", "ppi"}, {"memchr", "ppii"}, {"abs labs llabs isdigit isascii toascii", "ii"},
	{"memcpy memmove", "pppi"}, {"memset", "ppii"}, {"strcpy", "ppp"},
	{"sqrt sin cos tan atan asin acos exp log log2 log10", "dd"}, {"pow", "ddd"}, {"powf", "fff"},
	{"malloc", "pi"}, {"calloc", "pii"}, {"free", "vp"},
	{"fabs floor ceil trunc round roundeven rint nearbyint", "dd"},
	{"fabsf floorf ceilf truncf roundf roundevenf rintf nearbyintf", "ff"},
	{"fmax fmin copysign", "ddd"}, {"fmaxf fminf copysignf", "fff"},
}

// letterOf returns what stands for a type in a signature.
func letterOf(t *ir.Type) byte {
	switch {
	case t == ir.Ptr:
		return 'p'
	case t.IsInt() && t.Bits() >= 16 && t.Bits() <= 64:
		return 'i'
	case t == ir.Float:
		return 'f'
	case t == ir.Double:
		return 'd'
	case t == ir.Void:
		return 'v'
	}
	return '?'
}

// libraryName returns the function of the C library that a call is sure to mean, or "".
func (c *combiner) libraryName(call *ir.Instr) string {
	callee := call.CalledFunc()
	if callee == nil || !callee.IsDeclaration() || callee.ValueType.IsVariadic() {
		return ""
	}
	name := callee.Name()
	letters := []byte{letterOf(callee.Result())}
	for _, t := range callee.ValueType.Params() {
		letters = append(letters, letterOf(t))
	}
	isKnown := slices.ContainsFunc(signatures[:], func(row signature) bool {
		return row.letters == string(letters) && slices.Contains(strings.Fields(row.names), name)
	})
	if !isKnown || !c.isBuiltin(call, callee) {
		return ""
	}
	return name
}

// isBuiltin reports whether a call of a declaration may be taken for what the C standard says of its name.
func (c *combiner) isBuiltin(call *ir.Instr, callee *ir.Function) bool {
	_, forbidsAll := c.f.Attrs.Fn.Lookup("no-builtins")
	_, forbidsThis := c.f.Attrs.Fn.Lookup("no-builtin-" + callee.Name())
	isPlain := call.Call.Tail != ir.MustTail && len(call.Call.Bundles) == 0 && call.Call.Conv == callee.Conv
	return isPlain && !forbidsAll && !forbidsThis && !effect.CallIs(call, ir.AttrNoBuiltin)
}

// libraryCall works out a call of the C library, or does its work without a call or with a cheaper one.
func (c *combiner) libraryCall(i *ir.Instr) result {
	name := c.libraryName(i)
	switch name {
	case "":
		return c.formattedOutput(i)
	case "memcpy", "memmove", "memset", "strcpy":
		return c.asBlockAccess(i, name)
	case "pow", "powf":
		return c.power(i, name)
	case "sqrt", "sin", "cos", "tan", "atan", "asin", "acos", "exp", "log", "log2", "log10":
		return c.elementary(i, name)
	case "malloc", "calloc":
		return c.allocation(i)
	case "free":
		if ir.IsZero(i.Arg(0)) {
			return c.removed(i, "freeing null does nothing")
		}
		return result{}
	case "strlen", "strnlen":
		return because(c.length(i), "the string is a constant")
	case "strcmp", "strncmp", "memcmp", "bcmp":
		return because(c.comparedText(i, name), "the outcome is known without running it")
	case "strchr", "strrchr", "memchr":
		return because(c.foundByte(i, name), "the bytes that it searches are constants")
	}
	if i.Type() != i.Arg(0).Type() || c.f.Attrs.Fn.Has(ir.AttrStrictFP) {
		return result{}
	}
	return because(c.withoutCall(i, name), "the C standard says that this is what the function does")
}

// withoutCall returns the instructions for a function of one or two numbers.
func (c *combiner) withoutCall(i *ir.Instr, name string) ir.Value {
	x := i.Arg(0)
	t := i.Type()
	switch name {
	case "abs", "labs", "llabs":
		return fold.Operation{Op: ir.OpCall, Intrinsic: "abs", Flags: fold.Promise, Type: t}.Build(&c.Builder, x)
	case "isdigit":
		digit := c.Binary(ir.OpAdd, x, ir.Int(t, -'0'))
		return c.Cast(ir.OpZExt, c.Cmp(ir.IntULT, digit, ir.Int(t, 10)), t)
	case "isascii":
		return c.Cast(ir.OpZExt, c.Cmp(ir.IntULT, x, ir.Int(t, 128)), t)
	case "toascii":
		return c.Binary(ir.OpAnd, x, ir.Int(t, 127))
	}
	if t == ir.Float {
		name = strings.TrimSuffix(name, "f")
	}
	operands := []ir.Value{x}
	if i.NumArgs() == 2 {
		operands = append(operands, i.Arg(1))
	}
	o := fold.Operation{Op: ir.OpCall, Intrinsic: cmp.Or(renamed[name], name), Flags: i.Flags, Type: t}
	return o.Build(&c.Builder, operands...)
}

// renamed has the intrinsics that are not called as their function is.
var renamed = map[string]string{"fmax": "maxnum", "fmin": "minnum"}

// unlimited is the limit of a function that takes none.
const unlimited = 1<<64 - 1

// limitOf returns the last argument of a call that has so many, which says how many bytes it may read.
func limitOf(call *ir.Instr, args int) (limit uint64, isKnown bool) {
	if call.NumArgs() < args {
		return unlimited, true
	}
	return known.Number(call.Arg(args - 1))
}

// bytesAt returns the constant bytes at an address up to a limit, and for a string up to and with its terminator.
func (c *combiner) bytesAt(address ir.Value, limit uint64, isString bool) (text string, isKnown bool) {
	text, isKnown = fold.Text(c.layout, address)
	if end := strings.IndexByte(text, 0); isString && end >= 0 {
		limit = min(limit, uint64(end)+1)
	}
	if !isKnown && limit > 0 || uint64(len(text)) < limit {
		return "", false
	}
	return text[:limit], true
}

// length returns what strlen or strnlen gives for a constant string, or nil.
func (c *combiner) length(i *ir.Instr) ir.Value {
	limit, isLimitKnown := limitOf(i, 2)
	text, isKnown := c.bytesAt(i.Arg(0), limit, true)
	if !isLimitKnown || !isKnown {
		return nil
	}
	return ir.Int(i.Type(), int64(len(strings.TrimSuffix(text, "\x00"))))
}

// comparedText returns what strcmp, memcmp and their kin give for constants or for one address twice, or nil.
func (c *combiner) comparedText(i *ir.Instr, name string) ir.Value {
	if i.Arg(0) == i.Arg(1) {
		return ir.Zero(i.Type())
	}
	limit, isLimitKnown := limitOf(i, 3)
	areStrings := strings.HasPrefix(name, "str")
	x, isLeftKnown := c.bytesAt(i.Arg(0), limit, areStrings)
	y, isRightKnown := c.bytesAt(i.Arg(1), limit, areStrings)
	if !isLimitKnown || !isLeftKnown || !isRightKnown {
		return nil
	}
	return ir.Int(i.Type(), int64(strings.Compare(x, y)))
}

// foundByte returns what strchr, strrchr or memchr gives for constants, or nil.
func (c *combiner) foundByte(i *ir.Instr, name string) ir.Value {
	limit, isLimitKnown := limitOf(i, 3)
	text, isKnown := c.bytesAt(i.Arg(0), limit, name != "memchr")
	wanted, isNumber := known.Number(i.Arg(1))
	if !isLimitKnown || !isKnown || !isNumber && limit > 0 {
		return nil
	}
	at := strings.IndexByte(text, byte(wanted))
	if name == "strrchr" {
		at = strings.LastIndexByte(text, byte(wanted))
	}
	if at < 0 {
		return ir.Zero(i.Type())
	}
	return c.GEP(ir.I8, i.Arg(0), ir.Int(c.indexType(i.Type()), int64(at))).With(ir.InBounds)
}
