package translate

import (
	"strings"

	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
)

// intrinsic translates a call of an intrinsic. Its name may end in types, as llvm.smax.i32
// does, so it is shortened at its dots until it is known.
func (f *function) intrinsic(full string) {
	name := strings.TrimPrefix(full, "llvm.")
	for intrinsics[name] == nil {
		dot := strings.LastIndexByte(name, '.')
		if dot < 0 {
			refuse("the intrinsic '%s'", full)
		}
		name = name[:dot]
	}
	intrinsics[name](f)
}

// intrinsics has what translates each intrinsic, by its name without "llvm." or types.
var intrinsics = func() map[string]func(*function) {
	table := map[string]func(*function){
		"memcpy":         bulk(bytecode.Copy),
		"memmove":        bulk(bytecode.Copy),
		"memset":         bulk(bytecode.Fill),
		"lifetime.start": (*function).startLife,
		"lifetime.end":   (*function).endLife,
		"masked.load":    (*function).maskedLoad,
		"masked.gather":  (*function).maskedLoad,
		"masked.store":   (*function).maskedStore,
		"masked.scatter": (*function).maskedStore,
		"va_start":       (*function).vaStart,
		"va_copy":        (*function).vaCopy,
		"stacksave":      (*function).stackSave,
		"stackrestore":   (*function).stackRestore,
		"is.constant":    func(f *function) { f.setConstant(f.home(), 0) },
		"assume":         (*function).assume,
		"objectsize":     (*function).unknownSize,
		"load.relative":  (*function).loadRelative,
		"eh.typeid.for":  (*function).typeSelector,
		"modf":           (*function).splitNumber,

		"experimental.cttz.elts": (*function).firstSetElement,
	}
	each := func(names string, translate func(name string) func(*function)) {
		for name := range strings.FieldsSeq(names) {
			table[name] = translate(name)
		}
	}
	each(`dbg donothing experimental.noalias.scope.decl fake.use invariant.end invariant.start
		prefetch pseudoprobe sideeffect va_end var.annotation x86.sse2.pause`, ignored)
	each(`annotation arithmetic.fence expect launder.invariant.group ptr.annotation ssa.copy strip.invariant.group
		threadlocal.address`, identity)
	each("trap debugtrap ubsantrap", trap)
	each("bitreverse bswap ctlz ctpop cttz sadd.sat ssub.sat sshl.sat uadd.sat usub.sat ushl.sat", integerIntrinsic)
	each(`sadd.with.overflow smul.with.overflow ssub.with.overflow
		uadd.with.overflow umul.with.overflow usub.with.overflow`, checked)
	each(`acos asin atan atan2 ceil cos cosh exp exp10 exp2 floor fma ldexp llrint llround log log10 log2 lrint lround
		nearbyint pow rint round roundeven sin sinh tan tanh trunc`, mathIntrinsic)
	for name, translate := range elementIntrinsics {
		table[name] = elementwise(translate)
	}
	for name, combine := range reductions {
		table["vector.reduce."+name] = reduction(combine)
	}
	return table
}()

func ignored(string) func(*function) { return func(*function) {} }

func identity(string) func(*function) {
	return func(f *function) { f.move(f.home(), f.value(f.instr.Arg(0)), f.words(f.instr.Type())) }
}

func trap(name string) func(*function) {
	return func(f *function) { f.fail(finding.Assertion, "the program trapped, by llvm."+name) }
}

// bulk is a memcpy, a memmove or a memset.
func bulk(op bytecode.Op) func(*function) {
	return func(f *function) {
		if from, to := f.partsOf(f.instr); to != nil {
			f.moveParts(from, to)
			return
		}
		to := f.value(f.instr.Arg(0))
		source := f.value(f.instr.Arg(1))
		size := f.value(f.instr.Arg(2))
		in := bytecode.Instr{Op: op, A: to, B: source, C: size}
		if callsIntrinsic(f.instr, "memcpy") {
			in.Promises = bytecode.Disjoint
		}
		f.emit(in)
	}
}

func (f *function) stackSave() { f.emit(bytecode.Instr{Op: bytecode.StackSave, A: f.home()}) }

func (f *function) stackRestore() {
	f.emit(bytecode.Instr{Op: bytecode.StackRestore, B: f.value(f.instr.Arg(0))})
}

// unknownSize is llvm.objectsize, whose second argument asks for a lower bound rather than an upper one.
func (f *function) unknownSize() {
	var size uint64
	if ir.IsZero(f.instr.Arg(1)) {
		size = arith.Mask(f.bits(f.instr.Type()))
	}
	f.setConstant(f.home(), size)
}

// loadRelative is llvm.load.relative: the address of a table, plus the i32 at an offset in it.
func (f *function) loadRelative() {
	table := f.value(f.instr.Arg(0))
	offset := f.instr.Arg(1)
	f.loadWords(f.home(), ir.I32, indexed(table, f.value(offset), f.bits(offset.Type()), 1))
	sum := indexed(table, f.home(), 32, 1)
	sum.A = f.home()
	f.emit(sum)
}

func mathIntrinsic(name string) func(*function) { return elementwise(library(name)) }

// integerIntrinsic leaves an intrinsic to package eval.
func integerIntrinsic(name string) func(*function) {
	return elementwise(func(f *function, typ *ir.Type, to reg, x []reg) {
		var operands []operand
		var widths []int
		for i, arg := range f.instr.Args() {
			operands = append(operands, f.typed(arg.Type().Scalar(), x[i]))
			widths = append(widths, f.bits(arg.Type().Scalar()))
		}
		f.compute(arith.Intrinsic(name, widths...), f.typed(typ, to), operands...)
		f.describeIntrinsic(name, typ)
	})
}

// checked is an operation such as llvm.sadd.with.overflow, whose result is its values and then their flags.
func checked(name string) func(*function) {
	return func(f *function) {
		whole := f.instr.Arg(0).Type()
		x, y := f.value(f.instr.Arg(0)), f.value(f.instr.Arg(1))
		typ := whole.Scalar()
		words := f.words(typ)
		operation := arith.Intrinsic(name, f.bits(typ), f.bits(typ))
		both := operand{first: f.temporary(words + 1), words: words + 1}
		values, flags := f.home(), f.home()+f.words(whole)
		for i := range elementCount(whole) {
			f.compute(operation, both, f.typed(typ, x+i*words), f.typed(typ, y+i*words))
			f.describeIntrinsic(name, typ)
			f.move(values+i*words, both.first, words)
			f.move(flags+i, both.first+words, 1)
		}
	}
}

// firstSetElement is llvm.experimental.cttz.elts, which finds where a vectorised search ends.
// The elements after that one do not matter, and may come from memory that has no value.
func (f *function) firstSetElement() {
	typ := f.instr.Type()
	vector := f.instr.Arg(0).Type()
	if f.words(typ) != 1 || f.words(vector.Elem()) != 1 {
		refuse("a search of %s that gives %s", vector, typ)
	}
	first := f.value(f.instr.Arg(0))
	count := int(elementCount(vector))
	f.move(f.home(), f.number(typ, count), 1)
	for element := count - 1; element >= 0; element-- {
		f.choose(typ, f.home(), first+reg(element), f.number(typ, element), f.home())
	}
	if !ir.IsZero(f.instr.Arg(1)) {
		f.emit(guard(eval.ZeroOperand, f.home(), f.home(), f.home(), uint64(count-1)))
	}
}

// splitNumber is llvm.modf, whose result is the fractions and then the whole parts.
func (f *function) splitNumber() {
	vector := f.instr.Arg(0).Type()
	typ := vector.Scalar()
	first := f.value(f.instr.Arg(0))
	zero := f.addToPool(make([]uint64, f.words(typ))...)
	isWhole := f.temporary(1)
	for element := range elementCount(vector) {
		x := first + element*f.words(typ)
		fraction := f.home() + element*f.words(typ)
		whole := fraction + f.words(vector)
		f.callMath("trunc", typ, whole, []*ir.Type{typ}, []reg{x})
		f.binary(ir.OpFSub, typ, fraction, x, whole)
		// An infinity has no fraction, though the difference is a NaN.
		f.compare(ir.FloatOEQ, 0, typ, isWhole, x, whole)
		f.choose(typ, fraction, isWhole, zero, fraction)
		f.copySign(typ, fraction, []reg{fraction, x})
	}
}

// reduction folds the elements of a vector, in order. Those of fadd and
// fmul have an argument before it to start from, and the others start from its first element.
func reduction(combine elementFunc) func(*function) {
	return func(f *function) {
		typ := f.instr.Type()
		words := f.words(typ)
		vector := f.instr.Arg(f.instr.NumArgs() - 1)
		elements := f.value(vector)
		f.move(f.home(), f.value(f.instr.Arg(0)), words)
		var first uint32
		if f.instr.NumArgs() == 1 {
			first = 1
		}
		for i := first; i < elementCount(vector.Type()); i++ {
			combine(f, typ, f.home(), []reg{f.home(), elements + i*words})
		}
	}
}

// reductions has the operation of each llvm.vector.reduce.
var reductions = map[string]elementFunc{
	"add": operator(ir.OpAdd), "mul": operator(ir.OpMul), "fadd": operator(ir.OpFAdd), "fmul": operator(ir.OpFMul),
	"and": operator(ir.OpAnd), "or": operator(ir.OpOr), "xor": operator(ir.OpXor),
	"smax": extreme(ir.IntSGT), "smin": extreme(ir.IntSLT), "umax": extreme(ir.IntUGT), "umin": extreme(ir.IntULT),
	"fmax": floatExtreme(ir.RMWFMax), "fmin": floatExtreme(ir.RMWFMin),
	"fmaximum": floatExtreme(ir.RMWFMaximum), "fminimum": floatExtreme(ir.RMWFMinimum),
}
