package erase

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
)

// A recipe says in DWARF how an instruction's result comes from its first operand.
type recipe struct {
	steps expression
	// added are the other operands that the steps read.
	added []ir.Value
	// inputs is how many values the record's expression names. One that names
	// none starts with its only value on the stack.
	inputs uint64
}

var binaryOperations = map[ir.Opcode]uint64{
	ir.OpAdd: opPlus, ir.OpSub: opMinus, ir.OpMul: opMul, ir.OpSDiv: opDiv, ir.OpSRem: opMod,
	ir.OpAnd: opAnd, ir.OpOr: opOr, ir.OpXor: opXor, ir.OpShl: opShl, ir.OpLShr: opShr, ir.OpAShr: opShra,
}

// comparisons has the operation for each predicate, and the one that pushes a constant of its signedness.
var comparisons = map[ir.Predicate]struct{ operation, constant uint64 }{
	ir.IntEQ: {opEq, opConstu}, ir.IntNE: {opNe, opConstu},
	ir.IntUGT: {opGt, opConstu}, ir.IntUGE: {opGe, opConstu}, ir.IntULT: {opLt, opConstu}, ir.IntULE: {opLe, opConstu},
	ir.IntSGT: {opGt, opConsts}, ir.IntSGE: {opGe, opConsts}, ir.IntSLT: {opLt, opConsts}, ir.IntSLE: {opLe, opConsts},
}

// describe fills in the recipe, and reports whether DWARF can say what i does.
func (r *recipe) describe(layout *ir.Layout, i *ir.Instr) bool {
	switch {
	case i.Op.IsCast():
		return r.cast(layout, i)
	case i.Op == ir.OpGetElementPtr:
		return r.address(layout, i)
	case i.Op == ir.OpICmp:
		return r.binary(comparisons[i.Pred].operation, comparisons[i.Pred].constant, i.Operand(1))
	case binaryOperations[i.Op] != 0:
		return r.binary(binaryOperations[i.Op], opConstu, i.Operand(1))
	}
	return false
}

func (r *recipe) add(op uint64, args ...uint64) { r.steps = append(r.steps, step(op, args...)) }

// push puts another value on the stack.
func (r *recipe) push(v ir.Value) {
	if r.inputs == 0 {
		r.add(opArg, 0)
		r.inputs++
	}
	r.add(opArg, r.inputs)
	r.inputs++
	r.added = append(r.added, v)
}

func (r *recipe) offset(bytes int64) {
	if bytes > 0 {
		r.add(opPlusUconst, uint64(bytes))
	} else if bytes < 0 {
		r.add(opConstu, uint64(-bytes))
		r.add(opMinus)
	}
}

// binary applies an operation to the stack's top and a right operand. Constant is the operation that pushes
// that, if it is one.
func (r *recipe) binary(operation, constant uint64, right ir.Value) bool {
	switch c, isConstant := right.(ir.ConstInt); {
	case !isConstant:
		r.push(right)
		r.add(operation)
	case c.Type().Bits() > 64:
		return false
	case operation == opPlus:
		r.offset(c.Int64())
	case operation == opMinus:
		r.offset(-c.Int64())
	default:
		r.add(constant, uint64(c.Int64()))
		r.add(operation)
	}
	return true
}

var integerCasts = []ir.Opcode{ir.OpTrunc, ir.OpZExt, ir.OpSExt, ir.OpPtrToInt, ir.OpPtrToAddr, ir.OpIntToPtr}

// cast needs no step unless the width of an integer changes.
func (r *recipe) cast(layout *ir.Layout, i *ir.Instr) bool {
	if !slices.Contains(integerCasts, i.Op) {
		return i.Op == ir.OpBitCast
	}
	from, to := layout.BitSize(i.Operand(0).Type().Scalar()), layout.BitSize(i.Type().Scalar())
	if from == to {
		return true
	}
	encoding := uint64(encodingUnsigned)
	if i.Op == ir.OpSExt {
		encoding = encodingSigned
	}
	r.add(opConvert, from, encoding)
	r.add(opConvert, to, encoding)
	return !i.Type().IsVector()
}

// address adds each variable index times its stride, and then all the constant ones at once.
func (r *recipe) address(layout *ir.Layout, gep *ir.Instr) bool {
	var constant int64
	var indices []ir.Value
	strides := map[ir.Value]uint64{}
	isFixed := !gep.Type().IsVector()
	pointer.EachIndex(layout, pointer.OperationOf(gep), func(index ir.Value, bytes uint64, isField, isScalable bool) {
		switch count, isConstant := index.(ir.ConstInt); {
		case isScalable && !ir.IsZero(index):
			isFixed = false
		case isField:
			constant += int64(bytes)
		case isConstant:
			constant += int64(bytes) * count.Int64()
		case bytes > 0:
			if strides[index] == 0 {
				indices = append(indices, index)
			}
			strides[index] += bytes
		}
	})
	for _, index := range indices {
		r.push(index)
		r.add(opConstu, strides[index])
		r.add(opMul)
		r.add(opPlus)
	}
	spare := 64 - min(layout.IndexBits(gep.Type().Scalar().AddrSpace()), 64)
	r.offset(constant << spare >> spare)
	return isFixed
}
