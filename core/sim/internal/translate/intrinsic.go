package translate

import (
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
)

// intrinsic translates a call of an intrinsic, whose name may end in types.
func (f *function) intrinsic(full string) {
	for name := strings.TrimPrefix(full, "llvm."); name != ""; name = name[:max(strings.LastIndexByte(name, '.'), 0)] {
		if translate := intrinsics[name]; translate != nil {
			translate(f)
			return
		}
	}
	refuse("the intrinsic '%s'", full)
}

var intrinsics = func() map[string]func(*function) {
	table := map[string]func(*function){
		"memcpy": block(bytecode.Copy), "memmove": block(bytecode.Copy), "memset": block(bytecode.Fill),
		"lifetime.start": (*function).startLife, "lifetime.end": (*function).endLife,
		"va_start": (*function).vaStart, "va_copy": (*function).vaCopy,
		"stacksave":     func(f *function) { f.emit(bytecode.Instr{Op: bytecode.StackSave, A: f.home()}) },
		"stackrestore":  func(f *function) { f.emit(bytecode.Instr{Op: bytecode.StackRestore, B: f.value(f.instr.Arg(0))}) },
		"is.constant":   func(f *function) { f.move(f.home(), f.constant(0), 1) },
		"assume":        (*function).assume,
		"objectsize":    (*function).unknownSize,
		"load.relative": (*function).loadRelative,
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
	each("sadd.with.overflow smul.with.overflow ssub.with.overflow uadd.with.overflow umul.with.overflow usub.with.overflow", checked)
	each(`acos asin atan atan2 ceil cos cosh exp exp10 exp2 floor fma ldexp llrint llround log log10 log2 lrint lround
		nearbyint pow rint round roundeven sin sinh tan tanh trunc`, func(name string) func(*function) { return lanewise(library(name)) })
	for name, translate := range laneIntrinsics {
		table[name] = lanewise(translate)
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

func block(op bytecode.Op) func(*function) {
	return func(f *function) {
		if from, to := f.partsOf(f.instr); to != nil {
			f.moveParts(from, to)
			return
		}
		f.emit(bytecode.Instr{Op: op, A: f.value(f.instr.Arg(0)), B: f.value(f.instr.Arg(1)), C: f.value(f.instr.Arg(2))})
	}
}

// unknownSize is llvm.objectsize, whose second argument asks for a lower bound.
func (f *function) unknownSize() {
	f.move(f.home(), f.constant(arith.Bit(ir.IsZero(f.instr.Arg(1)))*arith.Mask(f.bits(f.instr.Type()))), 1)
}

func (f *function) loadRelative() {
	table, to := f.value(f.instr.Arg(0)), f.home()
	entry := bytecode.Instr{Op: bytecode.Lea, A: to, B: table, Imm: bytecode.Displacement(1, 0)}
	entry.C, entry.Spare = f.value(f.instr.Arg(1)), uint8(64-f.bits(f.instr.Arg(1).Type()))
	f.loadWords(to, ir.I32, entry)
	entry.C, entry.Spare = to, 32
	f.emit(entry)
}

func integerIntrinsic(name string) func(*function) {
	return lanewise(func(f *function, typ *ir.Type, to reg, x []reg) {
		var operands []operand
		var widths []int
		for i, arg := range f.instr.Args() {
			operands = append(operands, f.typed(arg.Type().Scalar(), x[i]))
			widths = append(widths, f.bits(arg.Type().Scalar()))
		}
		f.compute(arith.Intrinsic(name, widths...), f.typed(typ, to), operands...)
	})
}

// checked is an operation whose result is its values and then their overflow flags.
func checked(name string) func(*function) {
	return func(f *function) {
		whole := f.instr.Arg(0).Type()
		typ, x, y := whole.Scalar(), f.value(f.instr.Arg(0)), f.value(f.instr.Arg(1))
		words := f.words(typ)
		operation := arith.Intrinsic(name, f.bits(typ), f.bits(typ))
		both := operand{f.temporary(words + 1), words + 1}
		for lane := range lanes(whole) {
			f.compute(operation, both, f.typed(typ, x+lane*words), f.typed(typ, y+lane*words))
			f.move(f.home()+lane*words, both.first, words)
			f.move(f.home()+f.words(whole)+lane, both.first+words, 1)
		}
	}
}

// reduction folds the lanes of the last argument, starting from the first argument's first.
func reduction(combine laneFunc) func(*function) {
	return func(f *function) {
		typ, vector := f.instr.Type(), f.instr.Arg(f.instr.NumArgs()-1)
		first, words := f.value(vector), f.words(typ)
		f.move(f.home(), f.value(f.instr.Arg(0)), words)
		for lane := uint32(2 - f.instr.NumArgs()); lane < lanes(vector.Type()); lane++ {
			combine(f, typ, f.home(), []reg{f.home(), first + lane*words})
		}
	}
}

var reductions = map[string]laneFunc{
	"add": operator(ir.OpAdd), "mul": operator(ir.OpMul), "fadd": operator(ir.OpFAdd), "fmul": operator(ir.OpFMul),
	"and": operator(ir.OpAnd), "or": operator(ir.OpOr), "xor": operator(ir.OpXor),
	"smax": extreme(ir.IntSGT), "smin": extreme(ir.IntSLT), "umax": extreme(ir.IntUGT), "umin": extreme(ir.IntULT),
	"fmax": floatExtreme(ir.RMWFMax), "fmin": floatExtreme(ir.RMWFMin),
	"fmaximum": floatExtreme(ir.RMWFMaximum), "fminimum": floatExtreme(ir.RMWFMinimum),
}
