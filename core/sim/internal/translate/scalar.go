package translate

import (
	"slices"

	"github.com/heddle-ir/heddle/core/eval/softfloat"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

// floatOps has the arithmetic of the two native types. Other formats are computed in software.
var floatOps = map[*ir.Type]map[ir.Opcode]bytecode.Op{
	ir.Double: {
		ir.OpFAdd: bytecode.Add64, ir.OpFSub: bytecode.Sub64, ir.OpFMul: bytecode.Mul64, ir.OpFDiv: bytecode.Div64,
	},
	ir.Float: {
		ir.OpFAdd: bytecode.Add32, ir.OpFSub: bytecode.Sub32, ir.OpFMul: bytecode.Mul32, ir.OpFDiv: bytecode.Div32,
	},
}

func format(typ *ir.Type) softfloat.Format {
	format, ok := softfloat.Of(typ)
	if !ok {
		refuse("arithmetic on %s", typ)
	}
	return format
}

// arithmetic translates a binary instruction, with the promises of its flags.
func (f *function) arithmetic(instr *ir.Instr) {
	typ := instr.Type().Scalar()
	for to, x := range f.eachElement(instr.Operand(0), instr.Operand(1)) {
		if typ.IsInt() {
			f.integerBinary(instr.Op, instr.Flags, typ, to, x[0], x[1])
		} else {
			f.binary(instr.Op, typ, to, x[0], x[1])
			f.guardNumber(typ, to, to)
		}
	}
}

// binary emits an operation that promises nothing.
func (f *function) binary(op ir.Opcode, typ *ir.Type, to, x, y reg) {
	switch {
	case op == ir.OpFRem:
		f.callMath("fmod", typ, to, []*ir.Type{typ, typ}, []reg{x, y})
	case floatOps[typ] != nil:
		f.emit(bytecode.Instr{Op: floatOps[typ][op], A: to, B: x, C: y})
	case typ.IsFloat():
		f.compute(arith.Float(op, format(typ)), f.typed(typ, to), f.typed(typ, x), f.typed(typ, y))
		f.describeExtended(bytecode.ExtendedArithmetic, typ, bytecode.Form{Op: floatOps[ir.Double][op]})
	default:
		f.integerBinary(op, 0, typ, to, x, y)
	}
}

func (f *function) integerBinary(opcode ir.Opcode, flags ir.Flags, typ *ir.Type, to, x, y reg) {
	bits := f.bits(typ)
	op := bytecode.Op(slices.Index(bytecode.Opcodes[:], opcode))
	if bits > 64 {
		f.compute(arith.Binary(opcode, flags, bits), f.typed(typ, to), f.typed(typ, x), f.typed(typ, y))
		f.describeWide(bytecode.WideArithmetic, typ, bytecode.Form{Op: op, Promises: bytecode.PromisesOf(flags)})
		if isDivision := op >= bytecode.UDiv; isDivision {
			f.Computations[len(f.Computations)-1].DivisorWords = arith.Words(bits)
		}
		return
	}
	// As on x86, a shift looks at 5 or 6 bits of its distance.
	distanceMask := uint8(31)
	if bits > 32 {
		distanceMask = 63
	}
	f.emit(bytecode.Instr{
		Op: op, Spare: spare(bits), Size: distanceMask, Promises: bytecode.PromisesOf(flags),
		A: to, B: x, C: y, Imm: arith.Mask(bits),
	})
}

// withSign applies a bitwise operation to the word of a float that has its sign.
func (f *function) withSign(op bytecode.Op, typ *ir.Type, to, x, y reg) {
	top := f.words(typ) - 1
	f.move(to, x, top)
	f.emit(bytecode.Instr{Op: op, A: to + top, B: x + top, C: y})
}

// signBit returns the sign bit of a scalar, within its last word.
func (f *function) signBit(typ *ir.Type) uint64 { return 1 << ((f.bits(typ) - 1) % 64) }

func (f *function) negate(instr *ir.Instr) {
	typ := instr.Type().Scalar()
	for to, x := range f.eachElement(instr.Operand(0)) {
		f.withSign(bytecode.Xor, typ, to, x[0], f.constant(f.signBit(typ)))
	}
}

// orders has each predicate of icmp in terms of the four that the machine has.
var orders = map[ir.Predicate]struct {
	op              bytecode.Op
	swapped, signed bool
}{
	ir.IntEQ:  {op: bytecode.Equal},
	ir.IntNE:  {op: bytecode.NotEqual},
	ir.IntULT: {op: bytecode.Less},
	ir.IntULE: {op: bytecode.LessEqual},
	ir.IntUGT: {op: bytecode.Less, swapped: true},
	ir.IntUGE: {op: bytecode.LessEqual, swapped: true},
	ir.IntSLT: {op: bytecode.Less, signed: true},
	ir.IntSLE: {op: bytecode.LessEqual, signed: true},
	ir.IntSGT: {op: bytecode.Less, swapped: true, signed: true},
	ir.IntSGE: {op: bytecode.LessEqual, swapped: true, signed: true},
}

func (f *function) comparison(instr *ir.Instr) {
	typ := instr.Operand(0).Type().Scalar()
	for to, x := range f.eachElement(instr.Operand(0), instr.Operand(1)) {
		f.compare(instr.Pred, instr.Flags, typ, to, x[0], x[1])
		f.guardNumber(typ, to, x[0])
		f.guardNumber(typ, to, x[1])
	}
}

// compare emits an icmp or an fcmp of two scalars of a type.
func (f *function) compare(predicate ir.Predicate, flags ir.Flags, typ *ir.Type, to, x, y reg) {
	switch {
	case isNative(typ):
		x, y = f.asDouble(typ, x), f.asDouble(typ, y)
		f.emit(bytecode.Instr{Op: bytecode.Compare64, A: to, B: x, C: y, Imm: uint64(predicate)})
	case typ.IsFloat():
		f.compute(arith.Compare(predicate, format(typ)), single(to), f.typed(typ, x), f.typed(typ, y))
		f.describeExtended(bytecode.ExtendedComparison, typ, bytecode.Form{Predicate: predicate})
	case f.bits(typ) > 64:
		f.compute(arith.Order(predicate, flags, f.bits(typ)), single(to), f.typed(typ, x), f.typed(typ, y))
		order := orders[predicate]
		f.describeWide(bytecode.WideComparison, typ, bytecode.Form{
			Op: order.op, Promises: bytecode.PromisesOf(flags), IsSigned: order.signed, IsSwapped: order.swapped,
		})
	default:
		order := orders[predicate]
		if order.swapped {
			x, y = y, x
		}
		var signBit uint64
		if order.signed {
			signBit = f.signBit(typ)
		}
		f.emit(bytecode.Instr{
			Op: order.op, Spare: spare(f.bits(typ)), Promises: bytecode.PromisesOf(flags),
			A: to, B: x, C: y, Imm: signBit,
		})
	}
}

// asDouble returns a register that holds a float or a double as a double, which loses nothing.
func (f *function) asDouble(typ *ir.Type, x reg) reg {
	if typ == ir.Double {
		return x
	}
	widened := f.temporary(1)
	f.emit(bytecode.Instr{Op: bytecode.Widen, A: widened, B: x})
	return widened
}

func (f *function) selection(instr *ir.Instr) {
	typ := instr.Type().Scalar()
	for to, x := range f.eachElement(instr.Operand(0), instr.Operand(1), instr.Operand(2)) {
		f.choose(typ, to, x[0], x[1], x[2])
	}
}

// choose computes x if a condition holds, and otherwise y.
func (f *function) choose(typ *ir.Type, to, condition, x, y reg) {
	for i := range f.words(typ) {
		f.emit(bytecode.Instr{Op: bytecode.Select, A: to + i, B: x + i, C: y + i, Imm: uint64(condition)})
	}
}

// keepIf computes x if it stands in a relation to y, and otherwise y.
func (f *function) keepIf(predicate ir.Predicate, typ *ir.Type, to, x, y reg) {
	holds := f.temporary(1)
	f.compare(predicate, 0, typ, holds, x, y)
	f.choose(typ, to, holds, x, y)
}

// copyOperand gives an instruction the bits of its first operand. The machine
// knows a freeze by its site, so that is all that a freeze needs.
func (f *function) copyOperand(instr *ir.Instr) {
	f.move(f.home(), f.value(instr.Operand(0)), f.words(instr.Type()))
}
