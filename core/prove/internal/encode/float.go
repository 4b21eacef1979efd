package encode

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/eval/softfloat"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/prove/internal/ieee"
	"github.com/heddle-ir/heddle/core/prove/internal/term"
)

// A floats encodes operations on one floating-point type, under some fast-math flags.
//
// Each piece of arithmetic is a [term.Func], which core/eval computes and package ieee expands. It gives the preferred
// NaN, and the choice of another is laid over that.
type floats struct {
	*side
	ieee.Format
	exact eval.Floats
	t     *ir.Type
	flags ir.Flags
}

// rewriteFlags allow rewritings, rather than say what an operation gives.
const rewriteFlags = ir.Reassoc | ir.AllowReciprocal | ir.AllowContract | ir.ApproxFunc

func (s *side) floatsOf(t *ir.Type, flags ir.Flags) floats {
	t = t.Scalar()
	exact, ok := eval.FloatsOf(t)
	if !ok {
		refuse("arithmetic on %s", t)
	}
	if s.flushesSubnormals {
		refuse("the attribute \"denormal-fp-math\"")
	}
	format, _ := softfloat.Of(t)
	exponent, precision := format.Sizes()
	sizes := ieee.Format{Exponent: exponent, Fraction: precision - 1}
	return floats{side: s, Format: sizes, exact: exact, t: t, flags: flags}
}

// withoutChoice returns a result of arithmetic with the preferred NaN, for more arithmetic, which cannot tell.
func (f floats) withoutChoice(x *term.Term) *term.Term {
	if plain := f.preferred[typed{x, f.t}]; plain != nil {
		return plain
	}
	return x
}

// A typed is some bits as a number of a type.
type typed struct {
	bits *term.Term
	t    *ir.Type
}

// apply returns a function of numbers.
func (f floats) apply(name string, compute func(args []eval.Int) eval.Int, expand func(args []*term.Term) *term.Term,
	args ...*term.Term,
) *term.Term {
	widths := make([]int, len(args))
	for i, arg := range args {
		widths[i] = arg.Width
	}
	onBits := func(values []*big.Int) *big.Int {
		numbers := make([]eval.Int, len(values))
		for i, value := range values {
			numbers[i] = eval.Wrap(widths[i], value)
		}
		return compute(numbers).Unsigned()
	}
	function := term.Func{Name: name + " " + f.t.String(), Width: f.Width(), Compute: onBits, Expand: expand}
	return f.b.Apply(function, args...)
}

// chooseFor returns a choice that goes with a number. If that comes of undef, each use sees the operation done
// anew, and so may choose anew too.
//
// An undef in the number's term may have no say, as when an element is read from an array that has been filled. To
// choose anew there would make a plain NaN undef, and a source that must not give undef undefined. So the choice is
// new only where the number differs from one value that it has been fixed to. Arguments are spared that work, since
// the pair has already been proved without their being undef.
func (f floats) chooseFor(name string, width int, number *term.Term) *term.Term {
	if number.Marks&undefMark == 0 || f.UndefArguments && !f.isSource() {
		return f.choose(name, width)
	}
	anew := f.b.Var(name, width, f.mark|undefMark)
	if f.UndefArguments {
		return anew
	}
	fixed := f.fixed(Value{f.plain(number)})[0].Bits
	return number.Eq(fixed).Ite(f.choose(name, width), anew)
}

// anyNaN returns a result in which a NaN has any sign, and is the preferred one or has the payload of an operand.
func (f floats) anyNaN(result *term.Term, operands ...*term.Term) *term.Term {
	isNaN := f.IsNaN(result)
	if isNaN.IsZero() {
		return result
	}
	if f.mayHaveExtraNaNs() {
		f.doubt(f.active().And(isNaN), "the payload of a NaN on this machine")
		f.assume("a NaN has only the payloads that it may have on x86 and ARM")
	}
	chosen := f.chooseFor("NaN", f.Width(), result)
	magnitude := ieee.Magnitude(chosen)
	preferred := ieee.Magnitude(f.NaN(f.b))
	isAllowed := magnitude.Eq(preferred)
	for _, x := range operands {
		isCopy := magnitude.Eq(ieee.Magnitude(x)).Or(magnitude.Eq(ieee.Magnitude(x).Or(preferred)))
		isAllowed = isAllowed.Or(f.IsNaN(x).And(isCopy))
	}
	loose := isNaN.Ite(isAllowed.Ite(chosen, f.NaN(f.b)), result)
	f.preferred[typed{loose, f.t}] = result
	return loose
}

// mayHaveExtraNaNs reports whether the module is for a machine that may make NaNs with payloads of its own, as
// WebAssembly and SPARC do. The LangRef rules that out only for x86 and ARM.
func (s *side) mayHaveExtraNaNs() bool {
	triple := s.fn.Module().Triple
	isFor := func(machine string) bool { return strings.HasPrefix(triple, machine) }
	plain := []string{"x86", "i386", "i486", "i586", "i686", "arm", "thumb", "aarch64"}
	return triple != "" && !slices.ContainsFunc(plain, isFor)
}

// anyZero returns x, of which under nsz a zero has either sign.
func (f floats) anyZero(x *term.Term) *term.Term {
	if !f.flags.Has(ir.NoSignedZeros) || ieee.IsZero(x).IsZero() {
		return x
	}
	return ieee.IsZero(x).Ite(ieee.WithSign(f.chooseFor("sign of zero", 1, x), x), x)
}

// breaks says whether any of some numbers is one that nnan or ninf rules out.
func (f floats) breaks(numbers ...*term.Term) *term.Term {
	isBroken := f.b.False
	for _, x := range numbers {
		if f.flags.Has(ir.NoNaNs) {
			isBroken = isBroken.Or(f.IsNaN(f.withoutChoice(x)))
		}
		if f.flags.Has(ir.NoInfs) {
			isBroken = isBroken.Or(f.IsInfinite(f.withoutChoice(x)))
		}
	}
	return isBroken
}

// finish returns the lane for a result, with the poison of its operands and all that its flags mean.
func (f floats) finish(result *term.Term, operands ...Lane) Lane {
	z := f.derived(f.anyZero(result), operands...).poisonedIf(f.breaks(result))
	for _, x := range operands {
		z = z.poisonedIf(f.breaks(x.Bits))
	}
	return z
}

// finishArithmetic is [floats.finish] for an operation that makes its own NaNs and may be rewritten.
func (f floats) finishArithmetic(result *term.Term, operands ...Lane) Lane {
	f.allowRewriting(f.flags)
	// That the source has a flag somewhere is no right to add it to an operation that it does without.
	if f.isSource() {
		f.rewritable[result] |= f.flags
	} else if given, isKept := f.rewritable[result]; isKept {
		added := f.flags & rewriteFlags &^ given
		f.promise(f.b.Bool(added != 0), fmt.Sprintf("a new '%s'", added))
	}
	if !f.flags.Has(ir.NoNaNs) {
		result = f.anyNaN(result, bitsOf(operands)...)
	}
	return f.finish(result, operands...)
}

// allowRewriting records each of the rewriteFlags among some as a promise.
func (s *side) allowRewriting(flags ir.Flags) {
	for flag := ir.Flags(1); flag <= rewriteFlags; flag <<= 1 {
		if flag&rewriteFlags&flags != 0 {
			s.promise(s.b.True, fmt.Sprintf("the flag '%s'", flag))
		}
	}
}

func bitsOf(lanes []Lane) []*term.Term {
	bits := make([]*term.Term, len(lanes))
	for i, lane := range lanes {
		bits[i] = lane.Bits
	}
	return bits
}

// operate returns one lane of fneg, fcmp, or an instruction from fadd to frem.
func (f floats) operate(o operation, x, y Lane) Lane {
	switch o.op {
	case ir.OpFNeg:
		return f.finish(ieee.Negate(x.Bits), x)
	case ir.OpFCmp:
		f.promise(f.b.Bool(f.flags.Has(ir.Reassoc)), "'reassoc' on a comparison")
		holds := f.Compare(uint8(o.pred), f.withoutChoice(x.Bits), f.withoutChoice(y.Bits))
		return f.derived(holds, x, y).poisonedIf(f.breaks(x.Bits, y.Bits))
	case ir.OpFDiv:
		return f.finishArithmetic(f.arithmetic(o.op, x.Bits, f.anyZero(y.Bits)), x, y)
	}
	return f.finishArithmetic(f.arithmetic(o.op, x.Bits, y.Bits), x, y)
}

func (f floats) arithmetic(op ir.Opcode, x, y *term.Term) *term.Term {
	x, y = f.withoutChoice(x), f.withoutChoice(y)
	if op == ir.OpFSub {
		op, y = ir.OpFAdd, ieee.Negate(y)
	}
	circuits := map[ir.Opcode]func(x, y *term.Term) *term.Term{
		ir.OpFAdd: f.Add, ir.OpFMul: f.Multiply, ir.OpFDiv: f.Divide,
	}
	var expand func([]*term.Term) *term.Term
	if circuit := circuits[op]; circuit != nil {
		expand = func(args []*term.Term) *term.Term { return circuit(args[0], args[1]) }
	}
	if (op == ir.OpFAdd || op == ir.OpFMul) && x.Shape > y.Shape {
		x, y = y, x
	}
	compute := func(args []eval.Int) eval.Int { return f.exact.Binary(op, 0, args[0], args[1]) }
	return f.apply(op.String(), compute, expand, x, y)
}

// convertFloat returns one lane of a cast to or from a floating-point type.
func (s *side) convertFloat(o operation, x Lane) Lane {
	switch o.op {
	case ir.OpFPToSI, ir.OpFPToUI:
		f := s.floatsOf(o.from, 0)
		whole, fits := f.ToInteger(f.withoutChoice(x.Bits), s.widthOf(o.to.Scalar()), o.op == ir.OpFPToSI)
		return s.derived(whole, x).poisonedIf(fits.Not())
	case ir.OpSIToFP, ir.OpUIToFP:
		f := s.floatsOf(o.to, 0)
		result := f.apply(fmt.Sprint(o.op, x.Bits.Width),
			func(args []eval.Int) eval.Int { return f.exact.FromInt(o.op, 0, args[0]) },
			func(args []*term.Term) *term.Term { return f.FromInteger(args[0], o.op == ir.OpSIToFP) },
			x.Bits)
		return s.derived(result, x).poisonedIf(s.b.Bool(o.flags.Has(ir.NonNegative)).And(x.Bits.Sign()))
	}
	from, to := s.floatsOf(o.from, o.flags), s.floatsOf(o.to, o.flags)
	s.allowRewriting(o.flags)
	result := to.apply("from "+from.t.String(),
		func(args []eval.Int) eval.Int { return to.exact.Convert(0, from.exact, args[0]) },
		func(args []*term.Term) *term.Term { return to.Convert(from.Format, args[0]) },
		from.withoutChoice(x.Bits))
	// A NaN keeps the top of its payload. If that leaves none, it is no NaN, and so is not copied.
	payload := x.Bits.Resize(from.Fraction).Padded(to.Fraction).Top(to.Fraction)
	moved := from.IsNaN(x.Bits).Repeat(1 + to.Exponent).Concat(payload)
	return to.finish(to.anyNaN(result, moved)).poisonedIf(x.Poison).poisonedIf(from.breaks(x.Bits))
}

// saturate returns llvm.fptosi.sat or llvm.fptoui.sat.
func (f floats) saturate(x Lane, width int, isSigned bool) Lane {
	whole, fits := f.ToInteger(f.withoutChoice(x.Bits), width, isSigned)
	least := whole.Like(0)
	if isSigned {
		least = leastSigned(whole)
	}
	limit := f.IsNaN(x.Bits).Ite(whole.Like(0), x.Bits.Sign().Ite(least, least.Not()))
	return f.derived(fits.Ite(whole, limit), x)
}

// floatIntrinsics are those that [floats.intrinsic] encodes.
const floatIntrinsics = " fabs copysign canonicalize sqrt fma fmuladd floor ceil trunc round roundeven " +
	"rint nearbyint minnum maxnum minimum maximum minimumnum maximumnum "

func (f floats) intrinsic(name string, args []Lane) Lane {
	x, y := args[0].Bits, args[len(args)-1].Bits
	exactly := func(name string, expand func(args []*term.Term) *term.Term) *term.Term {
		compute := func(args []eval.Int) eval.Int {
			result, _ := f.exact.Intrinsic(name, 0, args...)
			return result
		}
		numbers := bitsOf(args)
		for i, number := range numbers {
			numbers[i] = f.withoutChoice(number)
		}
		if name == "fma" && numbers[0].Shape > numbers[1].Shape {
			numbers[0], numbers[1] = numbers[1], numbers[0]
		}
		return f.apply(name, compute, expand, numbers...)
	}
	var result *term.Term
	switch name {
	case "fabs":
		return f.finish(ieee.WithSign(f.b.False, x), args...)
	case "copysign":
		return f.finish(ieee.WithSign(f.anyZero(y).Sign(), x), args...)
	case "canonicalize":
		// This alone must make a NaN quiet.
		quieted := f.IsNaN(x).Ite(x.Or(f.NaN(f.b)), x)
		return f.finish(f.anyNaN(x, quieted), args...)
	case "sqrt":
		result = exactly(name, func(args []*term.Term) *term.Term { return f.SquareRoot(args[0]) })
	case "fma", "fmuladd":
		result = exactly("fma", func(args []*term.Term) *term.Term { return f.MultiplyAdd(args[0], args[1], args[2]) })
		if name == "fmuladd" {
			apart := f.arithmetic(ir.OpFAdd, f.arithmetic(ir.OpFMul, x, args[1].Bits), y)
			result = f.choose("is fused", 1).Ite(result, apart)
		}
	case "floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint":
		if name == "rint" || name == "nearbyint" {
			name = "roundeven"
		}
		result = exactly(name, func(args []*term.Term) *term.Term { return f.RoundToWhole(name, args[0]) })
	default:
		result = f.extreme(name, x, y)
	}
	return f.finishArithmetic(result, args...)
}

// extreme returns minnum, minimum, minimumnum, or one of their opposites.
func (f floats) extreme(name string, x, y *term.Term) *term.Term {
	isFirst := ieee.Precedes(x, y)
	if strings.HasPrefix(name, "max") {
		isFirst = ieee.Precedes(y, x)
	}
	givesNaN := f.IsNaN(x).And(f.IsNaN(y))
	switch name[3:] {
	case "imum":
		givesNaN = f.IsNaN(x).Or(f.IsNaN(y))
	case "num": // A signalling NaN gives a NaN, but any operation may take it for a quiet one.
		signals := f.IsSignalling(x).Or(f.IsSignalling(y))
		givesNaN = givesNaN.Or(signals.And(f.choose("signals", 1)))
	}
	return givesNaN.Ite(f.NaN(f.b), f.IsNaN(y).Or(isFirst.AndNot(f.IsNaN(x))).Ite(x, y))
}

// fastMathOfCall applies the flags of a call that is not arithmetic of ours, such as one of llvm.sin, to its result.
// An argument that breaks nnan or ninf makes that poison too.
func (s *side) fastMathOfCall(c *call, result Value) Value {
	flags := s.flagsOf(c.instr)
	s.allowRewriting(flags)
	s.promise(s.b.Bool(flags.Has(ir.NoSignedZeros)), "'nsz' on the arguments of a call")
	result = s.fastMath(c.instr, result)
	if flags&(ir.NoNaNs|ir.NoInfs) == 0 {
		return result
	}
	for i, arg := range c.args {
		if !c.types[i].Scalar().IsFloat() {
			continue
		}
		f := s.floatsOf(c.types[i], flags)
		isLanewise := len(arg) == len(result)
		for lane := range result {
			operands := arg
			if isLanewise {
				operands = arg[lane : lane+1]
			}
			result[lane] = result[lane].poisonedIf(f.breaks(bitsOf(operands)...))
		}
	}
	return result
}

// fastMath applies the flags of a phi, a select or a call to its result.
func (s *side) fastMath(instr *ir.Instr, v Value) Value {
	flags := s.flagsOf(instr) & (ir.NoNaNs | ir.NoInfs | ir.NoSignedZeros)
	if flags == 0 {
		return v
	}
	types := s.scalars(instr.Type())
	return tabulate(len(v), func(i int) Lane {
		return s.floatsOf(types[i], flags).finish(v[i].Bits).poisonedIf(v[i].Poison)
	})
}
