package translate

import (
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

// This file tells compiled code which computations it can do by itself. Each method follows a call of compute.

// describe says what the last instruction emitted computes.
func (f *function) describe(operation bytecode.Operation, form bytecode.Form) {
	in := &f.Code[len(f.Code)-1]
	in.Size = uint8(operation)
	f.Computations[in.B].Form = form
}

// quickIntrinsics has the intrinsics that are operations, by their names. Those that come as
// a signed and an unsigned one lack their first letter.
var quickIntrinsics = map[string]struct {
	operation bytecode.Operation
	op        bytecode.Op
}{
	"ctpop": {operation: bytecode.CountOnes},
	"ctlz":  {operation: bytecode.CountLeadingZeros},
	"cttz":  {operation: bytecode.CountTrailingZeros},
	"bswap": {operation: bytecode.SwapBytes},

	"add.with.overflow": {operation: bytecode.Checked, op: bytecode.Add},
	"sub.with.overflow": {operation: bytecode.Checked, op: bytecode.Sub},
	"mul.with.overflow": {operation: bytecode.Checked, op: bytecode.Mul},
	"add.sat":           {operation: bytecode.Saturated, op: bytecode.Add},
	"sub.sat":           {operation: bytecode.Saturated, op: bytecode.Sub},
}

// describeIntrinsic is for one on integers of a type.
func (f *function) describeIntrinsic(name string, typ *ir.Type) {
	isSigned := strings.HasPrefix(name, "s")
	if isSigned || strings.HasPrefix(name, "u") {
		name = name[1:]
	}
	if quick, isQuick := quickIntrinsics[name]; isQuick && f.words(typ) == 1 {
		f.describe(quick.operation, bytecode.Form{Op: quick.op, Bits: uint8(f.bits(typ)), IsSigned: isSigned})
	}
}

// describeWide is for arithmetic or a comparison on integers of a type that is wider than a word.
func (f *function) describeWide(operation bytecode.Operation, typ *ir.Type, form bytecode.Form) {
	if f.bits(typ) == bytecode.WideBits {
		f.describe(operation, form)
	}
}

// describeResize is for a trunc, a zext or a sext between two widths.
func (f *function) describeResize(op ir.Opcode, flags ir.Flags, before, after int) {
	switch {
	case before <= 64 && after == bytecode.WideBits:
		f.describe(bytecode.Extend, bytecode.Form{Bits: uint8(before), IsSigned: op == ir.OpSExt})
	case before == bytecode.WideBits && after <= 64:
		f.describe(bytecode.Shorten, bytecode.Form{Bits: uint8(after), Promises: bytecode.PromisesOf(flags)})
	}
}

// describeToInteger is for an fptosi or an fptoui.
func (f *function) describeToInteger(isSigned bool, from, into *ir.Type) {
	if !isSigned && f.bits(into) == 64 && isNative(from) {
		f.describe(bytecode.ToUnsigned, bytecode.Form{Bits: uint8(f.bits(from))})
	}
}

// describeToFloat is for an sitofp or a uitofp. Of those from a word to a native type, only the unsigned is computed.
func (f *function) describeToFloat(isSigned bool, from, into *ir.Type) {
	switch {
	case f.bits(from) > 64:
	case isNative(into):
		f.describe(bytecode.FromUnsigned, bytecode.Form{Bits: uint8(f.bits(into))})
	case into == ir.X86FP80:
		f.describe(bytecode.IntegerToExtended, bytecode.Form{Bits: uint8(f.bits(from)), IsSigned: isSigned})
	}
}

// describeConversion is for an fpext or an fptrunc.
func (f *function) describeConversion(from, into *ir.Type) {
	switch {
	case isNative(from) && into == ir.X86FP80:
		f.describe(bytecode.NumberToExtended, bytecode.Form{Bits: uint8(f.bits(from))})
	case from == ir.X86FP80 && into == ir.Double:
		f.describe(bytecode.ExtendedToDouble, bytecode.Form{})
	}
}

// describeExtended is for arithmetic or a comparison on a floating-point type that is not native.
func (f *function) describeExtended(operation bytecode.Operation, typ *ir.Type, form bytecode.Form) {
	if typ == ir.X86FP80 {
		f.describe(operation, form)
	}
}
