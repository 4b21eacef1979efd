package report

import (
	"fmt"
	"math/big"

	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// operators has those that can overflow, and integers what each conversion is to.
var (
	operators = map[ir.Opcode]string{ir.OpAdd: "+", ir.OpSub: "-", ir.OpMul: "*"}
	integers  = map[ir.Opcode]string{ir.OpFPToSI: "a signed integer", ir.OpFPToUI: "an unsigned integer"}
)

// Arithmetic describes an operation of the source language that is undefined, and after which the run goes on.
// The operands are the two integers of a binary operation or the number that is converted, if they are known.
func (w Writer) Arithmetic(m Moment, cause eval.Poison, operands ...any) finding.Finding {
	instr := w.Program.Instr(m.Site)
	width := instr.Type().Scalar().Bits()
	message := cause.String()
	switch {
	case cause == eval.Inexact:
		message = "the two pointers that are subtracted are not a whole number of elements apart"
	case len(operands) == 0:
	case cause == eval.SignedOverflow:
		message = fmt.Sprintf("signed overflow: %v %s %v does not fit in %d bits",
			operands[0], operators[instr.Op], bracketed(operands[1].(*big.Int)), width)
	case cause == eval.WideShift:
		message = fmt.Sprintf("a shift of %d bits by %v: the count must be from 0 to %d", width, operands[1], width-1)
	case cause == eval.Unrepresentable:
		message = fmt.Sprintf("%v is converted to %s of %d bits, which cannot hold it",
			operands[0], integers[instr.Op], width)
	}
	return advised(finding.UndefinedBehavior, message, "", w.placeBy(m, "computed"))
}

// bracketed spells the right operand of an operator, as in "1 - (-2)".
func bracketed(n *big.Int) string {
	if n.Sign() < 0 {
		return fmt.Sprintf("(%v)", n)
	}
	return n.String()
}

// Poison describes the use of poison that was made at a site.
func (w Writer) Poison(m Moment, site uint32, cause eval.Poison) finding.Finding {
	use := w.Program.Instr(m.Site)
	made := w.Program.Instr(site)
	if cause == eval.SignsDiffer && use == made && use.Op == ir.OpBr {
		made = use.Operand(0).(*ir.Instr) // The comparison and its branch are one site.
	}
	message := fmt.Sprintf("%s depends on poison, which comes from %s", dependent(use), cause)
	if cause == eval.Literal || cause == eval.Undef {
		message = fmt.Sprintf("%s depends on %s", dependent(use), cause)
	}
	places := []finding.Location{w.placeBy(m, "reached")}
	// No instruction has made the poison that a variable starts with.
	if made != nil && made != use {
		places = append(places, source.Locate(made).Noted("the value comes from here"))
	}
	return advised(finding.UndefinedBehavior, message, "", places...)
}

// dependent names the part of an instruction that must not be poison.
func dependent(use *ir.Instr) string {
	switch use.Op {
	case ir.OpBr, ir.OpSwitch, ir.OpIndirectBr:
		return "a branch"
	case ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem:
		return "a divisor"
	case ir.OpRet:
		return "the result of " + source.FunctionName(use.Func()) + "()"
	case ir.OpCall, ir.OpInvoke:
		if callee := use.CalledFunc(); callee != nil {
			return "a call of " + source.FunctionName(callee) + "()"
		}
		return "a call"
	case ir.OpLoad, ir.OpStore, ir.OpCmpXchg, ir.OpAtomicRMW:
		return "a memory access"
	}
	return "a value that must be defined"
}
