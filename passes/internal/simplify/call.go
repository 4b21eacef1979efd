package simplify

import (
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
)

// spreadsPoison also knows intrinsics that are never folded, as hosts or environments may differ on their results.
func spreadsPoison(o fold.Operation, operand int) bool {
	switch strings.TrimPrefix(o.Intrinsic, "experimental.constrained.") {
	case "fadd", "fsub", "fmul", "fdiv", "frem", "fma", "sqrt", "sin", "cos", "exp", "exp2", "exp10",
		"log", "log2", "log10", "pow", "powi", "ldexp", "ptrmask", "is.fpclass", "smul.fix", "smul.fix.sat":
		return true
	}
	return o.SpreadsPoison(operand)
}

func (s simplifier) call(i *ir.Instr, o fold.Operation) Result {
	if o.Op != ir.OpCall {
		return s.float(i, o) // a constrained intrinsic
	}
	switch o.Intrinsic {
	case "":
		return Result{}
	case "smax", "smin", "umax", "umin":
		return s.extreme(i, o.Intrinsic)
	case "abs":
		if s.Int(i.Arg(0)).IsNonNegative() {
			return Because(i.Arg(0), "that is not negative")
		}
	case "ctpop":
		if k := s.Int(i.Arg(0)); k.Width > 0 && k.Max <= 1 {
			return Because(i.Arg(0), "that is 0 or 1")
		}
	case "fabs":
		if s.Classes(i.Arg(0))&^known.Positive == 0 {
			return Because(i.Arg(0), "that is not negative")
		}
	case "scmp", "ucmp":
		return s.threeWay(i, o.Intrinsic)
	case "fma", "fmuladd":
		return s.float(i, o)
	case "is.fpclass":
		asked, _ := known.Number(i.Arg(1))
		possible := s.Classes(i.Arg(0))
		if among := possible & known.Classes(asked); among == 0 || among == possible {
			return Because(fold.Bool(i.Type(), among != 0), "its class is known")
		}
	case "ptrmask":
		if mask := s.Int(i.Arg(1)); mask.Width > 0 && mask.Ones == mask.Mask() || ir.IsZero(i.Arg(0)) {
			return Because(i.Arg(0), "the mask clears no bit")
		}
	}
	if strings.HasSuffix(o.Intrinsic, ".with.overflow") {
		return Because(overflowOfZero(i, o.Intrinsic[1:4]), "the result is 0 and cannot overflow")
	}
	if !o.IsLanewise() {
		return Result{}
	}
	return settled(i.Type(), s.Int(i))
}

// overflowOfZero knows x - x and x * 0, and takes undef for what gives one of those.
func overflowOfZero(i *ir.Instr, operation string) ir.Value {
	x, y := i.Arg(0), i.Arg(1)
	hasUndef := ir.IsUndefined(x) || ir.IsUndefined(y)
	switch {
	case operation == "sub" && (hasUndef || x == y), operation == "mul" && (hasUndef || ir.IsZero(x) || ir.IsZero(y)):
		return ir.Zero(i.Type())
	}
	return nil
}

func (s simplifier) extreme(i *ir.Instr, name string) Result {
	prefers := ir.IntSGE
	switch name {
	case "smin":
		prefers = ir.IntSLE
	case "umax":
		prefers = ir.IntUGE
	case "umin":
		prefers = ir.IntULE
	}
	for n := range 2 {
		holds, isDecided := s.Compare(prefers, i.Arg(n), i.Arg(1-n))
		if holds && isDecided || ir.IsUndefined(i.Arg(1-n)) {
			return Because(i.Arg(n), "the order of the two is known")
		}
	}
	return Result{}
}

func (s simplifier) threeWay(i *ir.Instr, name string) Result {
	orders := [...]ir.Predicate{ir.IntULT, ir.IntEQ, ir.IntUGT}
	if name == "scmp" {
		orders = [...]ir.Predicate{ir.IntSLT, ir.IntEQ, ir.IntSGT}
	}
	for n, pred := range orders {
		if holds, isDecided := s.Compare(pred, i.Arg(0), i.Arg(1)); holds && isDecided {
			return Because(fold.Int(i.Type(), int64(n-1)), "the order of the two is known")
		}
	}
	return Result{}
}

// float simplifies arithmetic with a NaN, or with undef, which may be one.
func (s simplifier) float(i *ir.Instr, o fold.Operation) Result {
	if o.Op != ir.OpCall && !o.Op.IsBinary() {
		return Result{}
	}
	for n := o.From; n < o.To; n++ {
		operand := i.Operand(n)
		if !ir.IsConstant(operand) {
			continue
		}
		classes := s.Classes(operand)
		isNaN := ir.IsUndefined(operand) || classes&^known.NaN == 0
		switch {
		case isNaN && i.Flags.Has(ir.NoNaNs), classes&^known.Infinity == 0 && i.Flags.Has(ir.NoInfs):
			return Because(ir.Poison(i.Type()), "an operand breaks the promise of a flag")
		case isNaN:
			invalid := fold.Operation{Op: ir.OpFDiv, Type: i.Type()}.Fold(ir.Zero(i.Type()), ir.Zero(i.Type()))
			return Because(invalid, "an operand is not a number")
		}
	}
	if i.Op == ir.OpCall || !i.Flags.Has(ir.Reassoc|ir.NoSignedZeros) {
		return Result{}
	}
	return Because(cancelled(i), "'reassoc' and 'nsz' let the terms cancel")
}

// cancelled returns x for (x + y) - y, (x - y) + y and y - (y - x). Those are not exact, so no rule can say them.
func cancelled(i *ir.Instr) ir.Value {
	for n := range 2 {
		inner := ir.MadeBy(i.Operand(n), ir.OpFAdd, ir.OpFSub)
		other := i.Operand(1 - n)
		switch {
		case inner == nil:
		case i.Op == ir.OpFAdd && inner.Op == ir.OpFSub && inner.Operand(1) == other:
			return inner.Operand(0)
		case i.Op != ir.OpFSub || (n == 0) != (inner.Op == ir.OpFAdd):
		case inner.Operand(0) == other:
			return inner.Operand(1)
		case inner.Operand(1) == other && n == 0:
			return inner.Operand(0)
		}
	}
	return nil
}

func (s simplifier) compareFloats(i *ir.Instr) Result {
	x, y := i.Operand(0), i.Operand(1)
	if ir.IsUndefined(x) || ir.IsUndefined(y) {
		return Because(fold.Bool(i.Type(), i.Pred&ir.FloatUNO != 0), "undef may be taken for a NaN")
	}
	if holds, isDecided := s.CompareFloats(i.Pred, i.Flags, x, y); isDecided {
		return Because(fold.Bool(i.Type(), holds), "that follows from what is known of its operands")
	}
	return Result{}
}
