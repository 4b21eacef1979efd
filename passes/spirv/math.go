package spirv

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// The builtins that keep their name in SPIR-V's extended instructions for OpenCL.
const (
	plainFunctions = `acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt ceil copysign
		cos cosh cospi erfc erf exp exp2 exp10 expm1 fabs fdim floor fma fmod fract frexp hypot ilogb lgamma lgamma_r
		log log2 log10 log1p logb mad maxmag minmag modf nan nextafter pow pown powr remainder remquo rint rootn round
		rsqrt sin sincos sinh sinpi sqrt tan tanh tanpi tgamma trunc degrees radians sign cross distance length
		normalize fast_distance fast_length fast_normalize bitselect select shuffle shuffle2 clz ctz rotate`
	// These also exist with "half_" and with "native_" before them.
	approximateFunctions = "cos divide exp exp2 exp10 log log2 log10 powr recip rsqrt sin sqrt tan"
	// These may take a scalar in the place of a vector.
	mixedFunctions = "fmax fmin ldexp mix step smoothstep"
	// These get "s_" or "u_" before them, or "f" for floats, and may also take scalars.
	signedFunctions = "abs abs_diff add_sat sub_sat hadd rhadd clamp mad_hi mad_sat max min mul_hi upsample mad24 mul24"
)

// signPrefixes has what goes before one of the signedFunctions, by its [kindLetter].
var signPrefixes = map[string]string{"F": "f", "S": "s_", "U": "u_"}

func addMathRules(table map[string]rule) {
	for name := range strings.FieldsSeq(plainFunctions) {
		table[name] = sameOperands("ocl_" + name)
	}
	for name := range strings.FieldsSeq(approximateFunctions) {
		table["half_"+name] = sameOperands("ocl_half_" + name)
		table["native_"+name] = sameOperands("ocl_native_" + name)
	}
	for name := range strings.FieldsSeq(mixedFunctions) {
		table[name] = func(s *site) ir.Value { return s.emitOnVectors("ocl_" + name) }
	}
	for name := range strings.FieldsSeq(signedFunctions) {
		table[name] = func(s *site) ir.Value {
			s.takes(1, 3)
			kind := kindLetter(s.call.Type(), s.isUnsigned(len(s.args)-1))
			return s.emitOnVectors("ocl_" + signPrefixes[kind] + name)
		}
	}
	for name, operation := range map[string]string{
		"popcount": "BitCount", "isequal": "FOrdEqual", "isnotequal": "FUnordNotEqual", "isgreater": "FOrdGreaterThan",
		"isgreaterequal": "FOrdGreaterThanEqual", "isless": "FOrdLessThan", "islessequal": "FOrdLessThanEqual",
		"islessgreater": "FOrdNotEqual", "isordered": "Ordered", "isunordered": "Unordered",
	} {
		table[name] = sameOperands(operation)
	}
	for name, operation := range map[string]string{
		"isnan": "IsNan", "isinf": "IsInf", "isfinite": "IsFinite", "isnormal": "IsNormal", "signbit": "SignBitSet",
	} {
		table[name] = func(s *site) ir.Value {
			s.takes(1, 1)
			return s.asInteger(s.emit(operation, s.call.Type().WithScalar(ir.I1), s.args[0]))
		}
	}
	table["any"] = signTest("Any")
	table["all"] = signTest("All")
	table["dot"] = dot
}

// emitOnVectors widens each scalar argument to the shape of the result, as SPIR-V demands.
func (s *site) emitOnVectors(operation string) ir.Value {
	shape := s.call.Type()
	args := slices.Clone(s.args)
	for i, arg := range args {
		if shape.IsVector() && !arg.Type().IsVector() {
			s.require(scalars[arg.Type()].code != "")
			unset := ir.Poison(shape.WithScalar(arg.Type()))
			args[i] = s.ShuffleVector(s.InsertElement(unset, arg, word(0)), unset, ir.Zero(shape.WithScalar(ir.I32)))
		}
	}
	return s.emit(operation, shape, args...)
}

// asInteger gives a truth value as OpenCL does: 1 in a scalar, and all ones in a lane.
func (s *site) asInteger(truth ir.Value) ir.Value {
	t := s.call.Type()
	s.require(t.Scalar().IsInt() && t.WithScalar(ir.I1) == truth.Type())
	if t.IsVector() {
		return s.Select(truth, ir.Splat(t, ir.Int(t.Elem(), -1)), ir.Zero(t))
	}
	return s.Select(truth, ir.Int(t, 1), ir.Zero(t))
}

// signTest lowers any and all, which look at the top bit of each lane.
func signTest(operation string) rule {
	return func(s *site) ir.Value {
		s.require(len(s.args) == 1 && s.args[0].Type().Scalar().IsInt())
		negative := s.Cmp(ir.IntSLT, s.args[0], ir.Zero(s.args[0].Type()))
		if negative.Type().IsVector() {
			negative = s.emit(operation, ir.I1, negative)
		}
		return s.asInteger(negative)
	}
}

// dot lowers the dot product, which SPIR-V has only for vectors.
func dot(s *site) ir.Value {
	s.require(len(s.args) == 2 && s.args[0].Type() == s.args[1].Type() && s.call.Type().IsFloat())
	if !s.args[0].Type().IsVector() {
		return s.Binary(ir.OpFMul, s.args[0], s.args[1])
	}
	return s.emit("Dot", s.call.Type(), s.args...)
}
