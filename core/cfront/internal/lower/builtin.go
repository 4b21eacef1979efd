package lower

import (
	"math"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/ir"
)

// biggestAlign is the alignment of what alloca gives.
const biggestAlign = 16

func (l *Lowerer) builtin(e *ast.Builtin) ir.Value {
	args := make([]ir.Value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = l.Value(arg)
	}
	switch e.Name {
	case "expect", "assume_aligned":
		return args[0]
	case "prefetch":
	case "assume":
		l.callIntrinsic("llvm.assume", nil, l.truth(args[0]))
	case "trap", "unreachable":
		if e.Name == "trap" {
			l.callIntrinsic("llvm.trap", nil)
		}
		l.Unreachable()
		l.startUnreachable()
	case "alloca":
		space := l.Alloca(ir.I8, args[0])
		space.Align = biggestAlign
		return space
	case "va_start", "va_end", "va_copy":
		l.callIntrinsic("llvm."+e.Name, []*ir.Type{ir.Ptr}, args...)
	case "va_arg":
		l.evaluateBounds(e.T)
		return l.vaArg(args[0], e.T)
	case "complex":
		return l.pair(args[0], args[1])
	case "add_overflow", "sub_overflow", "mul_overflow":
		return l.overflow(e, args)
	default:
		if e.Args[0].Type().IsFloat() {
			return l.onFloats(e.Name, args)
		}
		return l.resize(l.onBits(e.Name, args[0]), l.Type(e.T), false)
	}
	return nil
}

// overloaded calls an intrinsic that takes its type from its first argument.
func (l *Lowerer) overloaded(name string, args ...ir.Value) *ir.Instr {
	return l.callIntrinsic("llvm."+name, []*ir.Type{args[0].Type()}, args...).Named(name)
}

func (l *Lowerer) onBits(name string, x ir.Value) ir.Value {
	zero, one := ir.Zero(x.Type()), ir.Int(x.Type(), 1)
	switch name {
	case "clz":
		return l.overloaded("ctlz", x, ir.Bool(true))
	case "ctz":
		return l.overloaded("cttz", x, ir.Bool(true))
	case "popcount":
		return l.overloaded("ctpop", x)
	case "parity":
		return l.Binary(ir.OpAnd, l.overloaded("ctpop", x), one).Named(name)
	case "ffs":
		position := l.Binary(ir.OpAdd, l.overloaded("cttz", x, ir.Bool(false)), one)
		return l.Select(l.truth(x), position, zero).Named(name)
	}
	return l.overloaded("bswap", x)
}

var floatTests = map[string]ir.Predicate{
	"isgreater": ir.FloatOGT, "isgreaterequal": ir.FloatOGE, "isless": ir.FloatOLT, "islessequal": ir.FloatOLE,
	"islessgreater": ir.FloatONE, "isunordered": ir.FloatUNO, "isnan": ir.FloatUNO,
}

// normalClasses is the mask of llvm.is.fpclass for normal numbers of either sign.
const normalClasses = 1<<3 | 1<<8

func (l *Lowerer) onFloats(name string, args []ir.Value) ir.Value {
	x := args[0]
	toInfinity := func(predicate ir.Predicate) *ir.Instr {
		return l.Cmp(predicate, l.overloaded("fabs", x), ir.FloatOf(x.Type(), math.Inf(1)))
	}
	isNegative := func() *ir.Instr {
		bits := ir.IntType(x.Type().Bits())
		return l.Cmp(ir.IntSLT, l.Cast(ir.OpBitCast, x, bits), ir.Zero(bits))
	}
	var holds *ir.Instr
	switch name {
	case "fabs":
		return l.overloaded(name, x)
	case "isinf_sign":
		return l.Select(toInfinity(ir.FloatOEQ), l.Select(isNegative(), i32(-1), i32(1)), i32(0)).Named(name)
	case "isinf":
		holds = toInfinity(ir.FloatOEQ)
	case "isfinite":
		holds = toInfinity(ir.FloatONE)
	case "isnormal":
		holds = l.overloaded("is.fpclass", x, i32(normalClasses))
	case "signbit":
		holds = isNegative()
	default:
		holds = l.Cmp(floatTests[name], x, args[len(args)-1])
	}
	return l.fromTruth(holds.Named(name), ir.I32)
}

// overflow computes in the narrowest type that holds the operands and the
// result, and then sees whether the result's own type loses anything.
func (l *Lowerer) overflow(e *ast.Builtin, args []ir.Value) ir.Value {
	all := [...]*types.Type{e.Args[0].Type(), e.Args[1].Type(), e.Args[2].Type().Elem}
	isSigned := all[0].IsSigned() || all[1].IsSigned() || all[2].IsSigned()
	bits := 0
	for _, t := range all {
		if bits = max(bits, t.Bits()); isSigned && !t.IsSigned() {
			bits = max(bits, t.Bits()+1)
		}
	}
	wide, family := ir.IntType(bits), "u"
	if isSigned {
		family = "s"
	}
	family += strings.TrimSuffix(e.Name, "_overflow") + ".with.overflow"
	result, overflows := l.parts(l.overloaded(family, l.resize(args[0], wide, all[0].IsSigned()), l.resize(args[1], wide, all[1].IsSigned())))
	kept := l.resize(result, l.Type(all[2]), false)
	if kept != result {
		isLost := l.Cmp(ir.IntNE, l.resize(kept, wide, all[2].IsSigned()), result)
		overflows = l.Binary(ir.OpOr, overflows, isLost).Named("overflows")
	}
	l.store(natural(args[2], all[2], ""), kept)
	return l.fromTruth(overflows, ir.I8)
}
