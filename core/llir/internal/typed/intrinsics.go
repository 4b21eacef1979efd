package typed

import (
	"slices"
	"strings"

	llvm "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
)

// The intrinsics, by what becomes of them. A name that ends in a dot stands for all that start with it.
const (
	// unchanged ones differ at most in how pointers are spelt in their names.
	unchanged = `abs annotation assume bitreverse bswap canonicalize ceil clear_cache convert. copysign cos ctlz ctpop
		cttz debugtrap donothing eh.dwarf.cfa eh.return. eh.sjlj. eh.unwind.init exp exp2 expect
		expect.with.probability experimental.noalias.scope.decl fabs floor fma fmuladd fptosi.sat fptoui.sat
		frameaddress fshl fshr get.active.lane.mask invariant. is.constant launder.invariant.group llrint llround log
		log10 log2 lrint lround matrix.multiply matrix.transpose maximum maxnum memcpy memcpy.inline memmove memset
		minimum minnum nearbyint objectsize pow powi prefetch ptrmask read_register readcyclecounter returnaddress
		rint round roundeven sadd. sdiv. set.rounding sideeffect sin smax smin smul. sqrt sshl.sat ssub. stackguard
		strip.invariant.group trap trunc type.test uadd. ubsantrap udiv. umax umin umul. ushl.sat usub.
		vector.reduce.add vector.reduce.and vector.reduce.fadd vector.reduce.fmax vector.reduce.fmin
		vector.reduce.fmul vector.reduce.mul vector.reduce.or vector.reduce.smax vector.reduce.smin
		vector.reduce.umax vector.reduce.umin vector.reduce.xor vscale write_register`
	// plain ones had no overloads.
	plain = "eh.typeid.for stackrestore stacksave thread.pointer va_copy va_end va_start"
	// sized ones took the size of their object first.
	sized = "lifetime."
	// A call of a transparent one is its first argument, or nothing.
	transparent = "fake.use ssa.copy threadlocal.address"
)

func isIntrinsic(f *ir.Function) bool { return strings.HasPrefix(f.Name(), intrinsic.Prefix) }

// familyOf returns the name of an intrinsic without "llvm." and its overloads, or "" if it is unknown.
func familyOf(f *ir.Function) string {
	if in := intrinsic.Lookup(f.Name()); in != nil {
		return strings.TrimPrefix(in.Name, intrinsic.Prefix)
	}
	return ""
}

func isAmong(family, list string) bool {
	return slices.ContainsFunc(strings.Fields(list), func(name string) bool {
		return name == family || strings.HasSuffix(name, ".") && strings.HasPrefix(family, name)
	})
}

// declareIntrinsic gives no attributes, which LLVM knows by itself.
func (e *exporter) declareIntrinsic(f *ir.Function) *llvm.Func {
	family := familyOf(f)
	signature := e.signature(f.ValueType, ir.AttrList{})
	if !f.HasUses() || isAmong(family, transparent) {
		return nil
	}
	name := typedName(f.Name())
	switch {
	case isAmong(family, plain):
		name = intrinsic.Prefix + family
	case isAmong(family, sized):
		signature.Params = slices.Insert(signature.Params, 0, types.Type(types.I64))
	default:
		// Of a target's intrinsics, it is not known what their pointers pointed to.
		isPointer := func(t *ir.Type) bool { return t.Scalar().IsPointer() }
		needsNoChange := family == "" && !slices.ContainsFunc(f.ValueType.Params(), isPointer)
		e.require(isAmong(family, unchanged) || needsNoChange, "the intrinsic '%s'", f.Name())
	}
	params := convert(signature.Params, func(t types.Type) *llvm.Param { return llvm.NewParam("", t) })
	made := llvm.NewFunc(name, signature.RetType, params...)
	made.Parent = e.out
	made.Sig = signature
	return made
}

// typedName spells each pointer in the name of an intrinsic as one to i8: p0 becomes p0i8.
func typedName(name string) string {
	parts := strings.Split(name, ".")
	for n, part := range parts {
		stem := strings.TrimRight(part, "0123456789")
		looksLikePointer := stem != part && strings.HasSuffix(stem, "p")
		if looksLikePointer && part != "exp2" && part != "fp16" {
			parts[n] += "i8"
		}
	}
	return strings.Join(parts, ".")
}

// intrinsicCall returns nil if the call goes away.
func (e *exporter) intrinsicCall(call *ir.Instr, f *ir.Function) any {
	e.require(call.Op == ir.OpCall, "an 'invoke' of '%s'", f.Name())
	switch family := familyOf(f); {
	case isAmong(family, transparent) && call.Type() != ir.Void:
		e.values[call] = e.value(call.Arg(0))
		return nil
	case isAmong(family, transparent), family == "assume" && len(call.Call.Bundles) > 0:
		return nil
	}
	callee := e.values[f].(*llvm.Func)
	made := &llvm.InstCall{Callee: callee, Typ: callee.Sig.RetType, Args: e.arguments(call, nil)}
	made.OperandBundles = e.bundles(call)
	if len(callee.Params) > call.NumArgs() { // it is one of the sized ones
		const wholeObject = -1
		made.Args = slices.Insert(made.Args, 0, value.Value(constant.NewInt(types.I64, wholeObject)))
	}
	return made
}
