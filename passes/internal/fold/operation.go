// Package fold works out instructions whose operands are constants. What arithmetic means comes from core/eval.
//
// An [Operation] (operation.go) is arithmetic that goes lane by lane (lane.go, word.go). [Instr] folds those, and the
// instructions that rearrange constants (instr.go) or read their bits (bits.go).
package fold

import (
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
)

// Promise is a flag that stands for the last argument of llvm.abs, llvm.ctlz and llvm.cttz. Like nsw, that makes the
// result poison in a corner case.
const Promise ir.Flags = 1 << 31

// An Operation is what an instruction does, apart from its operands.
type Operation struct {
	Op    ir.Opcode
	Flags ir.Flags
	Pred  ir.Predicate
	// Intrinsic is what a call calls, without "llvm." and its types, or else "".
	Intrinsic string
	// Field is the first index of an extractvalue.
	Field uint32
	// Type is that of the result.
	Type *ir.Type
	// From and To bound the instruction's operands that are the operation's.
	From, To int
}

// OperationOf returns what an instruction does. A constrained intrinsic that rounds to nearest and may ignore
// exceptions is the plain operation.
func OperationOf(i *ir.Instr) Operation {
	o := Operation{Op: i.Op, Flags: i.Flags, Pred: i.Pred, Type: i.Type(), To: i.NumOperands()}
	if i.Op == ir.OpExtractValue {
		o.Field = i.Indices[0]
	}
	if i.Op != ir.OpCall {
		return o
	}
	o.From, o.To = 1, 1+i.NumArgs()
	if len(i.Call.Bundles) > 0 || i.Call.Tail == ir.MustTail {
		return o
	}
	o.Intrinsic = known.IntrinsicName(i)
	if o.takesPromise() {
		o.To--
		if !ir.IsZero(i.Arg(1)) {
			o.Flags |= Promise
		}
	}
	if name, isConstrained := strings.CutPrefix(o.Intrinsic, "experimental.constrained."); isConstrained {
		return o.relaxed(i, name)
	}
	return o
}

func (o Operation) takesPromise() bool {
	return o.Intrinsic == "abs" || o.Intrinsic == "ctlz" || o.Intrinsic == "cttz"
}

// relaxed returns the plain form of a constrained call if its environment is the default, and else o.
func (o Operation) relaxed(call *ir.Instr, name string) Operation {
	plain := o
	for plain.To > plain.From && call.Operand(plain.To-1).Type() == ir.MetadataType {
		plain.To--
		setting, _ := call.Operand(plain.To).(ir.MetadataArg).Metadata.(ir.MDString)
		if setting != "round.tonearest" && setting != "fpexcept.ignore" {
			return o
		}
	}
	plain.Intrinsic = name
	for op := ir.OpFAdd; op <= ir.OpFPExt; op++ {
		if op.String() == name && op != ir.OpTrunc {
			plain.Op = op
			plain.Intrinsic = ""
		}
	}
	return plain
}

// Name returns the opcode's keyword, or the intrinsic's name.
func (o Operation) Name() string {
	if o.Intrinsic != "" {
		return o.Intrinsic
	}
	return o.Op.String()
}

// Commutes reports whether the first two operands may be exchanged.
func (o Operation) Commutes() bool {
	switch o.Op {
	case ir.OpAdd, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpFAdd, ir.OpFMul:
		return true
	case ir.OpCall:
		return intrinsics[o.Intrinsic]&commutative != 0
	}
	return false
}

// IsLanewise reports whether each lane of the result comes from that lane of the operands, and from nothing else.
func (o Operation) IsLanewise() bool {
	switch o.Op {
	case ir.OpFNeg, ir.OpICmp, ir.OpFCmp, ir.OpSelect:
		return true
	case ir.OpCall:
		return intrinsics[o.Intrinsic] != 0
	}
	return o.Op.IsBinary() || o.Op >= ir.OpTrunc && o.Op <= ir.OpFPExt
}

// SpreadsPoison reports whether the result is poison if operand n is.
func (o Operation) SpreadsPoison(n int) bool {
	if o.Op == ir.OpSelect {
		return n == 0
	}
	return o.IsLanewise() || o.Op.IsCast() || o.Op == ir.OpExtractValue || o.Op == ir.OpGetElementPtr
}

// A kind says which part of core/eval knows an intrinsic, and whether its first two arguments commute.
type kind uint8

const (
	onIntegers kind = 1 << iota
	onFloats
	commutative
)

var intrinsics = map[string]kind{
	"smax": onIntegers | commutative, "smin": onIntegers | commutative,
	"umax": onIntegers | commutative, "umin": onIntegers | commutative,
	"sadd.sat": onIntegers | commutative, "uadd.sat": onIntegers | commutative,
	"sadd.with.overflow": onIntegers | commutative, "uadd.with.overflow": onIntegers | commutative,
	"smul.with.overflow": onIntegers | commutative, "umul.with.overflow": onIntegers | commutative,
	"ssub.with.overflow": onIntegers, "usub.with.overflow": onIntegers,
	"ssub.sat": onIntegers, "usub.sat": onIntegers, "sshl.sat": onIntegers, "ushl.sat": onIntegers,
	"scmp": onIntegers, "ucmp": onIntegers, "abs": onIntegers, "fshl": onIntegers, "fshr": onIntegers,
	"ctpop": onIntegers, "ctlz": onIntegers, "cttz": onIntegers, "bswap": onIntegers, "bitreverse": onIntegers,

	"minnum": onFloats | commutative, "maxnum": onFloats | commutative,
	"minimum": onFloats | commutative, "maximum": onFloats | commutative,
	"minimumnum": onFloats | commutative, "maximumnum": onFloats | commutative,
	"fma": onFloats | commutative, "fmuladd": onFloats | commutative,
	"fabs": onFloats, "copysign": onFloats, "canonicalize": onFloats, "sqrt": onFloats,
	"floor": onFloats, "ceil": onFloats, "trunc": onFloats, "round": onFloats, "roundeven": onFloats,
	"rint": onFloats, "nearbyint": onFloats, "fptosi.sat": onFloats, "fptoui.sat": onFloats,
}

// Build makes the instruction that does o, which must be lanewise, a freeze or an extractvalue.
func (o Operation) Build(b *ir.Builder, operands ...ir.Value) *ir.Instr {
	if o.Op != ir.OpCall {
		i := ir.NewInstr(o.Op, o.Type, operands...)
		i.Pred = o.Pred
		if o.Op == ir.OpExtractValue {
			i.Indices = []uint32{o.Field}
		}
		return b.Insert(i.With(o.Flags))
	}
	overloads := []*ir.Type{operands[0].Type()}
	switch o.Intrinsic {
	case "scmp", "ucmp", "fptosi.sat", "fptoui.sat":
		overloads = []*ir.Type{o.Type, operands[0].Type()}
	}
	if o.takesPromise() {
		operands = []ir.Value{operands[0], ir.Bool(o.Flags.Has(Promise))}
	}
	callee := intrinsic.Declare(b.Module(), "llvm."+o.Intrinsic, overloads...)
	return b.Call(callee, operands...).With(o.Flags &^ Promise)
}

// Accepts reports whether o is valid on a first operand of a type. Only casts and a few intrinsics mind the width.
func (o Operation) Accepts(first *ir.Type) bool {
	switch {
	case o.Op.IsCast():
		return ir.CanCast(o.Op, first, o.Type)
	case o.Intrinsic == "bswap":
		return first.Scalar().Bits()%16 == 0
	case o.Intrinsic == "scmp", o.Intrinsic == "ucmp":
		return o.Type.Scalar().Bits() >= 2
	}
	return true
}
