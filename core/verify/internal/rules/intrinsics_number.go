package rules

import (
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

var (
	// roundingModes ends with the one that is not known until the program runs.
	roundingModes = []string{
		"round.tonearest", "round.tonearestaway", "round.downward", "round.upward", "round.towardzero", "round.dynamic",
	}
	exceptionModes = []string{"fpexcept.ignore", "fpexcept.maytrap", "fpexcept.strict"}
)

// conversions gives the cast that a predicated or constrained intrinsic stands for.
var conversions = map[string]ir.Opcode{
	"trunc": ir.OpTrunc, "zext": ir.OpZExt, "sext": ir.OpSExt, "fptrunc": ir.OpFPTrunc, "fpext": ir.OpFPExt,
	"fptoui": ir.OpFPToUI, "fptosi": ir.OpFPToSI, "uitofp": ir.OpUIToFP, "sitofp": ir.OpSIToFP,
	"ptrtoint": ir.OpPtrToInt, "inttoptr": ir.OpIntToPtr, "lrint": ir.OpFPToSI, "llrint": ir.OpFPToSI,
}

// wordArg checks an argument that is one of some metadata strings.
func (c *checker) wordArg(call *ir.Instr, n int, allowed []string) {
	text, _ := metadataOf(call.Arg(n)).(ir.MDString)
	c.require(oneOf(string(text), allowed...), "argument %d must be one of %q", n+1, allowed)
}

// predicates returns the keywords of a run of predicates.
func predicates(first, last ir.Predicate) []string {
	var words []string
	for p := first; p <= last; p++ {
		words = append(words, p.String())
	}
	return words
}

// numberIntrinsic checks the intrinsics of integer and floating-point arithmetic.
func (c *checker) numberIntrinsic(call *ir.Instr, family string) {
	t := call.Type()
	switch family {
	case "bswap":
		c.require(t.Scalar().Bits()%16 == 0, "llvm.bswap needs an even number of bytes, not '%s'", t)
	case "is.fpclass", "vp.is.fpclass":
		c.require(intArg(call, 1) < 1<<10, "the mask of floating-point classes has only 10 bits")
	case "fptrunc.round":
		c.wordArg(call, 1, roundingModes[:len(roundingModes)-1])
	case "lrint", "llrint", "lround", "llround":
		c.require(sameShape(t, call.Arg(0).Type()), "the argument and the result must have the same number of lanes")
	case "scmp", "ucmp":
		c.require(sameShape(t, call.Arg(0).Type()), "the arguments and the result must have the same number of lanes")
		c.require(t.Scalar().Bits() >= 2, "the result needs at least 2 bits")
	case "smul.fix", "smul.fix.sat", "sdiv.fix", "sdiv.fix.sat":
		c.require(intArg(call, 2) < uint64(t.Scalar().Bits()), "the scale must be less than the width of the operands")
	case "umul.fix", "umul.fix.sat", "udiv.fix", "udiv.fix.sat":
		c.require(intArg(call, 2) <= uint64(t.Scalar().Bits()), "the scale must be at most the width of the operands")
	case "vp.icmp":
		c.wordArg(call, 2, predicates(ir.IntEQ, ir.IntSLE))
	case "vp.fcmp":
		c.wordArg(call, 2, predicates(ir.FloatOEQ, ir.FloatUNE))
	}
	if name, ok := strings.CutPrefix(family, "vp."); ok && conversions[name] != 0 {
		c.converts(call, conversions[name])
	}
	if name, ok := strings.CutPrefix(family, "experimental.constrained."); ok {
		c.constrained(call, name)
	}
}

// converts checks that a call could be the cast op.
func (c *checker) converts(call *ir.Instr, op ir.Opcode) {
	from := call.Arg(0).Type()
	c.require(ir.CanCast(op, from, call.Type()), "'%v' cannot convert '%s' to '%s'", call.Callee(), from, call.Type())
}

// constrained checks a floating-point operation that ends with its modes of rounding and of exceptions.
func (c *checker) constrained(call *ir.Instr, name string) {
	last := call.NumArgs() - 1
	c.wordArg(call, last, exceptionModes)
	switch {
	case name == "fcmp" || name == "fcmps":
		c.wordArg(call, last-1, predicates(ir.FloatOEQ, ir.FloatUNE))
	case call.Arg(last-1).Type() == ir.MetadataType:
		c.wordArg(call, last-1, roundingModes)
	}
	if oneOf(name, "lrint", "llrint", "lround", "llround") {
		c.require(!call.Type().IsVector() && !call.Arg(0).Type().IsVector(),
			"'%v' does not work on vectors", call.Callee())
	} else if op := conversions[name]; op != 0 && op != ir.OpTrunc {
		c.converts(call, op)
	}
}
