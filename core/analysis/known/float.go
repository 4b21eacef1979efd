package known

import (
	"math"

	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/ir"
)

// Classes is a set of the classes of floating-point numbers, as nofpclass and llvm.is.fpclass count them. Its ten
// bits, from the lowest: signalling and quiet NaN; negative infinity, normal, subnormal and zero; and positive zero,
// subnormal, normal and infinity. So but for NaN they are in the order of the numbers.
type Classes uint16

// Some sets of classes.
const (
	NaN          Classes = 0x003
	Infinity     Classes = 0x204
	Subnormal    Classes = 0x090
	Zero         Classes = 0x060
	NegativeZero Classes = 0x020
	Negative     Classes = 0x03c
	Positive     Classes = 0x3c0
	AnyClass             = NaN | Negative | Positive

	belowZero = Negative &^ Zero
	finite    = AnyClass &^ (NaN | Infinity)
)

// negated returns the classes with the other sign.
func (c Classes) negated() Classes {
	mirrored := c & NaN
	for bit := 2; bit < 10; bit++ {
		mirrored |= c >> bit & 1 << (11 - bit)
	}
	return mirrored
}

func (c Classes) absolute() Classes { return (c | c.negated()) &^ Negative }

// when returns c if a condition holds, and else no class.
func (c Classes) when(holds bool) Classes {
	if holds {
		return c
	}
	return 0
}

// signs returns all the classes that have a sign of one in c.
func (c Classes) signs() Classes {
	return Negative.when(c&Negative != 0) | Positive.when(c&Positive != 0)
}

// declaredClasses returns those of a constant, or those that an attribute allows.
func declaredClasses(v ir.Value) Classes {
	if !ir.IsConstant(v) {
		attr, _ := attrOf(v, ir.AttrNoFPClass)
		return AnyClass &^ Classes(attr.Int)
	}
	var classes Classes
	isKnown := everyLane(v.(ir.Constant), func(lane ir.Constant) bool {
		x, isLiteral := lane.(ir.ConstFloat)
		if isLiteral {
			classes |= literalClasses(x)
		}
		return isLiteral || lane == ir.Poison(lane.Type())
	})
	return classes | AnyClass.when(!isKnown)
}

func literalClasses(x ir.ConstFloat) Classes {
	// Most literals are normal in every format, which is quick to see.
	const leastHalf, greatestHalf = 0x1p-14, 65504
	if rounded := x.Float64(); leastHalf <= rounded && rounded <= greatestHalf && x.Type().Bits() <= 64 {
		return Positive &^ (Zero | Subnormal | Infinity)
	}
	if floats, isIEEE := eval.FloatsOf(x.Type()); isIEEE {
		return Classes(floats.Class(eval.OfFloat(x)))
	}
	switch rounded := x.Float64(); { // It may have overflowed or underflowed.
	case math.IsNaN(rounded):
		return NaN
	case math.Signbit(rounded):
		return Negative
	}
	return Positive
}

// allowedBy returns the classes that fast-math flags do not make poison.
func allowedBy(flags ir.Flags) Classes {
	return AnyClass &^ (NaN.when(flags.Has(ir.NoNaNs)) | Infinity.when(flags.Has(ir.NoInfs)))
}

// FlushesSubnormals reports whether a function may take subnormal numbers for zero.
func FlushesSubnormals(f *ir.Function) bool {
	for _, key := range [...]string{"denormal-fp-math", "denormal-fp-math-f32"} {
		if mode, isSet := f.Attrs.Fn.Lookup(key); isSet && mode != "ieee" && mode != "ieee,ieee" {
			return true
		}
	}
	return false
}

// Classes returns those that a float, or some lane of a vector, may be in.
func (q Query) Classes(v ir.Value) Classes {
	classes := declaredClasses(v)
	i, _ := v.(*ir.Instr)
	if i == nil || i.Block() == nil || q.depth >= maxDepth || i.Type().Scalar() == ir.PPCFP128 {
		return classes
	}
	computed := q.deeper().computedClasses(i)
	if i.Flags.Has(ir.NoSignedZeros) && computed&Zero != 0 || FlushesSubnormals(i.Func()) {
		computed |= Zero
	}
	return classes & computed & allowedBy(i.Flags)
}

func (q Query) computedClasses(i *ir.Instr) Classes {
	operand := func(n int) Classes {
		classes := q.Classes(i.Operand(n)) & allowedBy(i.Flags)
		mayBeFlushed := classes&Subnormal != 0 && FlushesSubnormals(i.Func())
		mayChangeSign := classes&Zero != 0 && i.Flags.Has(ir.NoSignedZeros)
		return classes | Zero.when(mayBeFlushed || mayChangeSign)
	}
	switch i.Op {
	case ir.OpFNeg:
		return operand(0).negated()
	case ir.OpSelect:
		return operand(1) | operand(2)
	case ir.OpFAdd:
		return sumClasses(operand(0), operand(1))
	case ir.OpFSub:
		return sumClasses(operand(0), operand(1).negated())
	case ir.OpFMul, ir.OpFDiv:
		return productClasses(i.Op, operand(0), operand(1))
	case ir.OpFPExt:
		x := operand(0)
		return x.signs()&finite&^Zero | x&(Zero|Infinity) | NaN.when(x&NaN != 0)
	case ir.OpFPTrunc:
		x := operand(0)
		return x.signs() | NaN.when(x&NaN != 0)
	case ir.OpSIToFP, ir.OpUIToFP:
		return convertedClasses(i)
	case ir.OpCall:
		return intrinsicClasses(IntrinsicName(i), operand)
	}
	return AnyClass
}

func sumClasses(x, y Classes) Classes {
	// Only -0 + -0 gives -0. Numbers that cancel give +0.
	z := (x | y).signs() &^ NegativeZero.when(x&y&NegativeZero == 0)
	return z | NaN.when((x|y)&NaN != 0 || x&y.negated()&Infinity != 0)
}

func productClasses(op ir.Opcode, x, y Classes) Classes {
	isInvalid := x&Zero != 0 && y&Infinity != 0 || x&Infinity != 0 && y&Zero != 0
	if op == ir.OpFDiv {
		isInvalid = x&Zero != 0 && y&Zero != 0 || x&Infinity != 0 && y&Infinity != 0
	}
	z := Positive.when(x.signs()&y.signs() != 0) | Negative.when(x.signs()&y.signs().negated() != 0)
	return z | NaN.when((x|y)&NaN != 0 || isInvalid)
}

func convertedClasses(cast *ir.Instr) Classes {
	magnitude := cast.Operand(0).Type().Scalar().Bits() // in bits
	classes := Positive &^ Subnormal
	if cast.Op == ir.OpSIToFP {
		magnitude--
		classes |= belowZero &^ Subnormal
	}
	maxExponent := 127
	if cast.Type().Scalar() == ir.Half {
		maxExponent = 15
	}
	return classes &^ Infinity.when(magnitude <= maxExponent)
}

// intrinsicClasses is given the classes of the call's operands, of which the first argument is operand 1.
func intrinsicClasses(name string, operand func(int) Classes) Classes {
	nanIfAny := func(x, causes Classes) Classes { return NaN.when(x&(NaN|causes) != 0) }
	switch name {
	case "fabs":
		return operand(1).absolute()
	case "copysign":
		size := operand(1).absolute()
		sign := operand(2)
		return (size | size.negated()) & (NaN | sign.signs() | AnyClass.when(sign&NaN != 0))
	case "sqrt":
		x := operand(1)
		return Positive&finite | x&(NegativeZero|Infinity&Positive) | nanIfAny(x, belowZero)
	case "floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint", "canonicalize":
		x := operand(1)
		return x.signs()&finite | x&Infinity | nanIfAny(x, 0)
	case "exp", "exp2", "exp10":
		return Positive | nanIfAny(operand(1), 0)
	case "sin", "cos":
		return finite | nanIfAny(operand(1), Infinity)
	case "log", "log2", "log10":
		x := operand(1)
		pole := (Infinity & Negative).when(x&Zero != 0)
		return finite | x&Infinity&Positive | pole | nanIfAny(x, belowZero)
	case "minnum", "maxnum", "minimum", "maximum", "minimumnum", "maximumnum":
		either := operand(1) | operand(2)
		return either | nanIfAny(either, 0)
	}
	return AnyClass
}

// CompareFloats reports whether an fcmp is sure to have one outcome, and which.
func (q Query) CompareFloats(pred ir.Predicate, flags ir.Flags, x, y ir.Value) (holds, isDecided bool) {
	left := q.Classes(x) & allowedBy(flags)
	right := q.Classes(y) & allowedBy(flags)
	possible := ir.FloatORD // A predicate of fcmp is a set of relations.
	if q.At != nil && !FlushesSubnormals(q.At.Func()) {
		possible = relateClasses(left, right)
	}
	if x == y {
		possible &= ir.FloatOEQ
	}
	if (left|right)&NaN != 0 {
		possible |= ir.FloatUNO
	}
	q.eachComparison(x, func(c comparison) {
		if c.x == x && ir.Identical(c.y, y) {
			possible &= c.pred
		}
	})
	holds = possible&^pred == 0
	return holds, holds || possible&pred == 0
}

// relateClasses returns the ordered relations in which numbers of some classes may stand.
func relateClasses(left, right Classes) (possible ir.Predicate) {
	for x := NaN + 1; x < AnyClass; x <<= 1 {
		for y := NaN + 1; y < AnyClass && left&x != 0; y <<= 1 {
			switch {
			case right&y == 0:
			case (x|y)&^Zero == 0, x == y && x&Infinity != 0:
				possible |= ir.FloatOEQ
			case x == y:
				possible |= ir.FloatORD
			case x < y:
				possible |= ir.FloatOLT
			default:
				possible |= ir.FloatOGT
			}
		}
	}
	return possible
}
