package simplify

import (
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
)

// address simplifies a getelementptr that adds nothing.
func (s simplifier) address(gep *ir.Instr) Result {
	base := gep.Operand(0)
	if base == ir.Undef(base.Type()) && gep.Type() == base.Type() {
		return Because(base, "any offset from undef is undef")
	}
	addsNothing := gep.Type() == base.Type()
	pointer.EachIndex(s.layout, pointer.OperationOf(gep), func(index ir.Value, bytes uint64, isField, _ bool) {
		addsNothing = addsNothing && (ir.IsZero(index) || bytes == 0 && !isField)
	})
	if addsNothing {
		return Because(base, "it adds nothing")
	}
	return Result{}
}

func (s simplifier) load(i *ir.Instr) Result {
	if i.Flags.Has(ir.Volatile) || i.Ordering > ir.Unordered {
		return Result{}
	}
	return Because(fold.Load(s.layout, i.Type(), i.Address()), "it reads a constant")
}

// comparePointers decides a comparison of two places in one object, or in two that are known to lie apart.
func (s simplifier) comparePointers(pred ir.Predicate, x, y ir.Value) Result {
	left, leftOffset := pointer.Split(s.layout, x)
	right, rightOffset := pointer.Split(s.layout, y)
	isInside := s.isInside(left, leftOffset) && s.isInside(right, rightOffset)
	isEquality := pred == ir.IntEQ || pred == ir.IntNE
	switch {
	case left == right && (isEquality || isInside && pred < ir.IntSGT):
		a, b := ir.Int(ir.I64, leftOffset), ir.Int(ir.I64, rightOffset)
		compare := fold.Operation{Op: ir.OpICmp, Pred: pred, Type: ir.I1}
		return Because(compare.Fold(a, b), "both are constant offsets from one pointer")
	case left != right && isEquality && isInside && (hasOwnAddress(left) && hasOwnAddress(right)):
		return Because(ir.Bool(pred == ir.IntNE), "they point into different objects")
	}
	return Result{}
}

// isInside reports whether an object is a variable that has a byte at some offset.
func (s simplifier) isInside(object ir.Value, offset int64) bool {
	var t *ir.Type
	switch object := object.(type) {
	case *ir.Variable:
		if object.IsDeclaration() || object.Linkage.IsInterposable() {
			return false
		}
		t = object.ValueType
	case *ir.Instr:
		if object.Op != ir.OpAlloca || !ir.IsConstant(object.Operand(0)) || s.Int(object.Operand(0)).Min == 0 {
			return false
		}
		t = object.ElemType
	default:
		return false
	}
	return offset >= 0 && s.layout.IsSized(t) && uint64(offset) < s.layout.Size(t)
}

// hasOwnAddress reports whether no other variable can lie where one does. The linker may merge constants whose address
// is unnamed, and local variables may share a place if their lives do not overlap.
func hasOwnAddress(object ir.Value) bool {
	if v, isGlobal := object.(*ir.Variable); isGlobal {
		return v.UnnamedAddr == 0
	}
	local := object.(*ir.Instr)
	seen := 0
	for use := range local.Uses() {
		seen++
		if seen > maxLook || effect.IsIntrinsic(use.Instr(), "lifetime") {
			return false
		}
	}
	return local.Block() == local.Func().Entry()
}
