package instcombine

import (
	"math"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/inferattrs"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
)

// This file puts a cheaper call in the place of one to the C library, where library.go needs none at all.

// formattedOutput simplifies a printf that has no format to work through, and whose count is not used.
func (c *combiner) formattedOutput(call *ir.Instr) result {
	callee := call.CalledFunc()
	if callee == nil || callee.Name() != "printf" || call.HasUses() {
		return result{}
	}
	isStandard := callee.IsDeclaration() && callee.ValueType == ir.VariadicFuncType(ir.I32, ir.Ptr)
	if !isStandard || !c.isBuiltin(call, callee) {
		return result{}
	}
	format, isKnown := c.bytesAt(call.Arg(0), unlimited, true)
	format = strings.TrimSuffix(format, "\x00")
	isText := isKnown && call.NumArgs() == 1 && !strings.Contains(format, "%")
	takes := func(t *ir.Type) bool { return call.NumArgs() == 2 && call.Arg(1).Type() == t }
	switch {
	case format == "%c" && takes(ir.I32):
		return c.put(call, "putchar", call.Arg(1))
	case isText && len(format) == 1:
		return c.put(call, "putchar", ir.Int(ir.I32, int64(format[0])))
	case format == "%s\n" && takes(ir.Ptr) && known.NonZero(c.layout, call.Arg(1)):
		// For a null pointer printf prints a word, but puts crashes.
		return c.put(call, "puts", call.Arg(1))
	case isText && strings.HasSuffix(format, "\n") && c.declarePut("puts", ir.Ptr) != nil:
		return c.put(call, "puts", c.newString(strings.TrimSuffix(format, "\n")))
	}
	return result{}
}

func (c *combiner) declarePut(name string, param *ir.Type) *ir.Function {
	return inferattrs.Declare(c.f, name, ir.FuncType(ir.I32, param))
}

// put calls puts or putchar in the place of a printf.
func (c *combiner) put(printf *ir.Instr, name string, argument ir.Value) result {
	callee := c.declarePut(name, argument.Type())
	if callee == nil {
		return result{}
	}
	return because(c.callFor(printf, callee, argument), "there is nothing to format")
}

// callFor makes a call that stands for another, and so runs just when that would.
func (c *combiner) callFor(original *ir.Instr, callee *ir.Function, args ...ir.Value) *ir.Instr {
	call := c.Call(callee, args...)
	call.Verbatim = original.Verbatim
	cfgedit.Inherit(call, original, "dbg")
	return call
}

func (c *combiner) newString(text string) *ir.Variable {
	bytes := ir.Bytes(text + "\x00")
	constant := c.f.Module().NewVariable("str", bytes.Type(), bytes)
	constant.IsConstant = true
	constant.Linkage = ir.Private
	constant.UnnamedAddr = ir.GlobalUnnamedAddr
	constant.Align = 1
	return constant
}

// asBlockAccess makes an intrinsic of memcpy, memmove, memset, or the strcpy of a constant. The passes on memory know
// which bytes that touches.
func (c *combiner) asBlockAccess(call *ir.Instr, name string) result {
	to, from := call.Arg(0), call.Arg(1)
	var length ir.Value
	if name == "strcpy" {
		text, isKnown := c.bytesAt(from, unlimited, true)
		if !isKnown {
			return result{}
		}
		name = "memcpy"
		length = ir.Int(c.indexType(ir.Ptr), int64(len(text)))
	} else {
		length = call.Arg(2)
	}
	types := []*ir.Type{ir.Ptr, ir.Ptr, length.Type()}
	if name == "memset" {
		types = types[1:]
		from = c.IntCast(from, ir.I8, false)
	}
	c.callFor(call, intrinsic.Declare(c.f.Module(), "llvm."+name, types...), to, from, length, ir.Bool(false))
	return because(to, "the intrinsic llvm."+name+" does the same")
}

// power simplifies a square, and a whole power of 2.
func (c *combiner) power(call *ir.Instr, name string) result {
	base, exponent := call.Arg(0), call.Arg(1)
	two := ir.FloatOf(call.Type(), 2)
	if c.f.Attrs.Fn.Has(ir.AttrStrictFP) {
		return result{}
	}
	if ir.Identical(exponent, two) && !c.mayReadErrno() {
		return because(c.Binary(ir.OpFMul, base, base).With(call.Flags), "a square is a product")
	}
	whole := ir.MadeBy(exponent, ir.OpSIToFP, ir.OpUIToFP)
	if name != "pow" || !ir.Identical(base, two) || whole == nil || whole.Operand(0).Type() != ir.I32 {
		return result{}
	}
	if whole.Op == ir.OpUIToFP && !whole.Flags.Has(ir.NonNegative) {
		return result{}
	}
	ldexp := inferattrs.Declare(c.f, "ldexp", ir.FuncType(ir.Double, ir.Double, ir.I32))
	if ldexp == nil {
		return result{}
	}
	scaled := c.callFor(call, ldexp, ir.FloatOf(ir.Double, 1), whole.Operand(0))
	return because(scaled, "a whole power of 2 is only an exponent")
}

// mayReadErrno reports whether the module knows of errno, which pow sets on an overflow and a product does not.
func (c *combiner) mayReadErrno() bool {
	ways := []string{"errno", "__errno_location", "__error", "_errno", "perror"}
	return slices.ContainsFunc(ways, func(name string) bool { return c.f.Module().Lookup(name) != nil })
}

// elementary lets the call of a function such as cos be moved and shared, if its argument is a constant for which it
// leaves errno alone. It is not folded, since its last bit depends on the library. That of a root does not.
func (c *combiner) elementary(call *ir.Instr, name string) result {
	argument, isConstant := call.Arg(0).(ir.ConstFloat)
	if !isConstant || !isOrdinary(name, argument.Float64()) || c.f.Attrs.Fn.Has(ir.AttrStrictFP) {
		return result{}
	}
	if name == "sqrt" {
		return because(ir.FloatOf(ir.Double, math.Sqrt(argument.Float64())), "its operand is a constant")
	}
	if effect.CallMemory(call) == 0 {
		return result{}
	}
	call.Call.Attrs.Fn = call.Call.Attrs.Fn.With(ir.MemoryEffects(0).Attr())
	return because(call, "for this argument it does not set errno")
}

// isOrdinary reports whether a function is defined at a number, and far from an overflow or an underflow there.
func isOrdinary(name string, x float64) bool {
	const smallest, largest, largestExponent = 1e-100, 1e100, 700
	size := math.Abs(x)
	if isModest := smallest < size && size < largest; !isModest {
		return false
	}
	switch name {
	case "asin", "acos":
		return size <= 1
	case "exp":
		return size < largestExponent
	case "sqrt", "log", "log2", "log10":
		return x > 0
	}
	return true
}
