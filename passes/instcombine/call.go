package instcombine

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
)

// call simplifies a call of an intrinsic or of the C library.
func (c *combiner) call(i *ir.Instr) result {
	o := fold.OperationOf(i)
	switch {
	case effect.IsBlockAccess(i) && o.Intrinsic != "":
		return c.blockAccess(i, o.Intrinsic)
	case strings.HasSuffix(o.Intrinsic, ".with.overflow"):
		return c.checkedArithmetic(i, o.Intrinsic)
	case o.Intrinsic == "pow" && ir.Identical(i.Arg(1), fold.Spread(i.Type(), ir.FloatOf(i.Type().Scalar(), 2))):
		if known.Undefined(i.Arg(0)) == nil {
			return because(c.Binary(ir.OpFMul, i.Arg(0), i.Arg(0)).With(i.Flags), "a square is a product")
		}
	}
	return c.libraryCall(i)
}

// blockAccess simplifies memcpy, memmove and memset of a few bytes.
func (c *combiner) blockAccess(i *ir.Instr, name string) result {
	length, isNumber := known.Number(i.Arg(2))
	switch {
	case effect.IsVolatile(i):
	case isNumber && length == 0:
		return c.removed(i, "its length is 0")
	case i.Arg(0) == i.Arg(1):
		return c.removed(i, "it copies bytes onto themselves")
	case name == "memset" && isNumber && slices.Contains([]uint64{1, 2, 4, 8}, length):
		filler, isLiteral := i.Arg(1).(ir.ConstInt)
		if !isLiteral {
			break
		}
		const everyByte = 0x0101010101010101
		store := c.Store(ir.Int(ir.IntType(8*int(length)), int64(filler.Uint64()*everyByte)), i.Arg(0))
		align, _ := i.Call.Attrs.Param(0).Get(ir.AttrAlign)
		store.Align = max(align.Int, 1)
		return because(store, "so few bytes are one store")
	}
	return result{}
}

// checkedOperation returns what an intrinsic such as "sadd.with.overflow" computes, and the flag that it checks.
func checkedOperation(name string) (ir.Opcode, ir.Flags) {
	flag := ir.NoUnsignedWrap
	if name[0] == 's' {
		flag = ir.NoSignedWrap
	}
	switch name[1:4] {
	case "add":
		return ir.OpAdd, flag
	case "sub":
		return ir.OpSub, flag
	}
	return ir.OpMul, flag
}

// checkedArithmetic replaces an intrinsic that tests for overflow by plain arithmetic, if none can occur.
func (c *combiner) checkedArithmetic(i *ir.Instr, name string) result {
	op, flag := checkedOperation(name)
	if !known.NoWrap(op, c.Int(i.Arg(0)), c.Int(i.Arg(1))).Has(flag) {
		return result{}
	}
	fields := i.Type().Fields()
	clean := ir.Aggregate(i.Type(), ir.Poison(fields[0]), ir.Zero(fields[1]))
	return because(c.InsertValue(clean, c.Binary(op, i.Arg(0), i.Arg(1)).With(flag), 0), "it cannot overflow")
}

// field simplifies checked arithmetic of which only the result, or only the borrow, is used.
func (c *combiner) field(i *ir.Instr) result {
	call := soleUse(i.Operand(0), ir.OpCall)
	if call == nil {
		return result{}
	}
	switch name := known.IntrinsicName(call); {
	case !strings.HasSuffix(name, ".with.overflow"):
	case i.Indices[0] == 0:
		op, _ := checkedOperation(name)
		return because(c.Binary(op, call.Arg(0), call.Arg(1)), "nothing asks whether it overflows")
	case name == "usub.with.overflow":
		return because(c.Cmp(ir.IntULT, call.Arg(0), call.Arg(1)), "nothing but the borrow is used")
	case name == "uadd.with.overflow" && ir.IsConstant(call.Arg(1)):
		limit := c.Binary(ir.OpXor, call.Arg(1), fold.Int(call.Arg(1).Type(), -1))
		return because(c.Cmp(ir.IntUGT, call.Arg(0), limit), "nothing but the carry is used")
	}
	return result{}
}
