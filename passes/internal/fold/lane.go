package fold

import (
	"math/big"

	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/ir"
)

// Folding is left undone for what is larger than this, as a short text can name a very large constant.
const (
	maxLanes = 1024
	maxBits  = 4096
)

// Fold returns the result for some constants, or nil if that is not known. A broken promise of a flag gives poison,
// and so does undefined behaviour.
func (o Operation) Fold(operands ...ir.Constant) ir.Constant {
	switch {
	case o.Op == ir.OpExtractValue:
		return ir.Element(operands[0], uint64(o.Field))
	case !o.IsLanewise():
		return nil
	case o.Type.IsAggregate():
		return o.foldFields(operands)
	}
	return Lanes(o.Type, o.lane, operands...)
}

// foldFields folds an intrinsic such as sadd.with.overflow, one field at a time.
func (o Operation) foldFields(operands []ir.Constant) ir.Constant {
	var fields []ir.Constant
	for n, t := range o.Type.Fields() {
		part := o
		part.Type = t
		part.Field = uint32(n)
		field := Lanes(t, part.lane, operands...)
		if field == nil {
			return nil
		}
		fields = append(fields, field)
	}
	return ir.Aggregate(o.Type, fields...)
}

// Lanes returns the constant of a type whose each lane is computed from those of some operands. An operand that is no
// vector is the same for all. It returns nil if a lane is not known, or if compute returns nil.
func Lanes(t *ir.Type, compute func(lanes []ir.Constant) ir.Constant, operands ...ir.Constant) ir.Constant {
	if !t.IsVector() {
		return compute(operands)
	}
	count := uint64(1)
	for _, operand := range operands {
		if _, differ := operand.(*ir.ConstAggregate); differ {
			count = t.Len()
		}
	}
	results := make([]ir.Constant, count)
	lanes := make([]ir.Constant, len(operands))
	for n := range count {
		for k, operand := range operands {
			lanes[k] = operand
			if operand.Type().IsVector() {
				lanes[k] = ir.Element(operand, n)
			}
			if lanes[k] == nil {
				return nil
			}
		}
		results[n] = compute(lanes)
		if results[n] == nil {
			return nil
		}
	}
	if count == 1 {
		return ir.Splat(t, results[0])
	}
	return ir.Aggregate(t, results...)
}

// Spread returns a scalar in every lane of a type, which need not be a vector.
func Spread(t *ir.Type, lane ir.Constant) ir.Constant {
	if t.IsVector() {
		return ir.Splat(t, lane)
	}
	return lane
}

// Int returns a number in every lane of a type of integers.
func Int(t *ir.Type, n int64) ir.Constant { return Spread(t, ir.Int(t.Scalar(), n)) }

// Bool returns a truth value in every lane of a type.
func Bool(t *ir.Type, holds bool) ir.Constant { return Spread(t, ir.Bool(holds)) }

// lane folds scalars. Undef may be taken for any number, and is taken for 0 where the result cannot be undef itself.
func (o Operation) lane(operands []ir.Constant) ir.Constant {
	if result := o.onWords(operands); result != nil {
		return result
	}
	t := o.Type.Scalar()
	for n, operand := range operands {
		if operand == ir.Poison(operand.Type()) && o.SpreadsPoison(n) {
			return ir.Poison(t)
		}
	}
	if o.Op == ir.OpSelect {
		return chosen(operands[0], operands[1], operands[2])
	}
	args := make([]eval.Int, len(operands), len(operands)+1)
	for n, operand := range operands {
		if operand == ir.Undef(operand.Type()) {
			if o.Op == ir.OpAdd || o.Op == ir.OpSub || o.Op == ir.OpXor || o.Op == ir.OpTrunc || o.Op == ir.OpFNeg {
				return ir.Undef(t)
			}
			operand = ir.Zero(operand.Type())
		}
		var isNumber bool
		args[n], isNumber = bitsOfNumber(operand)
		if !isNumber || t.Bits() > maxBits {
			return nil
		}
	}
	compute := o.onIntegers
	if t.IsFloat() || operands[0].Type().IsFloat() {
		compute = o.onFloats
	}
	z, isKnown := compute(operands[0].Type(), args)
	switch {
	case !isKnown:
		return nil
	case z.Poison() != eval.Defined:
		return ir.Poison(t)
	}
	return numberOfBits(t, z.Unsigned())
}

func chosen(condition, then, otherwise ir.Constant) ir.Constant {
	switch condition {
	case ir.Bool(true):
		return then
	case ir.Bool(false), ir.Undef(ir.I1):
		return otherwise
	}
	return nil
}

func bitsOfNumber(c ir.Constant) (bits eval.Int, isNumber bool) {
	switch c := c.(type) {
	case ir.ConstInt:
		if c.Type().Bits() <= 64 {
			return eval.Word(c.Type().Bits(), c.Uint64()), true
		}
		return eval.Of(c), c.Type().Bits() <= maxBits
	case ir.ConstFloat:
		return eval.OfFloat(c), c.Type() != ir.PPCFP128
	}
	return eval.Int{}, false
}

// numberOfBits returns the integer or the float that has the low bits of n, which is not negative.
func numberOfBits(t *ir.Type, n *big.Int) ir.Constant {
	if t.IsFloat() {
		return ir.ConstCast(ir.OpBitCast, ir.BigInt(ir.IntType(t.Bits()), n), t)
	}
	if t.Bits() <= 64 && n.IsUint64() {
		return ir.Int(t, int64(n.Uint64()))
	}
	return ir.BigInt(t, n)
}

func (o Operation) onIntegers(_ *ir.Type, args []eval.Int) (z eval.Int, isKnown bool) {
	width := o.Type.Scalar().Bits()
	switch {
	case o.Op.IsBinary():
		z, err := eval.Binary(o.Op, o.Flags, args[0], args[1])
		if err != nil {
			return args[0].Poisoned(eval.Literal), true
		}
		return z, true
	case o.Op.IsCast():
		return eval.Resize(o.Op, o.Flags, args[0], width), true
	case o.Op == ir.OpICmp:
		return eval.Compare(o.Pred, o.Flags, args[0], args[1]), true
	case o.takesPromise():
		args = append(args, eval.Bool(o.Flags.Has(Promise)))
	}
	z = eval.LookUp(o.Intrinsic)(args...)[o.Field]
	if z.Width() != width { // a three-way comparison
		z = eval.Resize(ir.OpSExt, 0, z, width)
	}
	return z, true
}

func (o Operation) onFloats(first *ir.Type, args []eval.Int) (z eval.Int, isKnown bool) {
	result := o.Type.Scalar()
	from, isFromKnown := eval.FloatsOf(first)
	to, isToKnown := eval.FloatsOf(result)
	if first.IsFloat() && !isFromKnown || result.IsFloat() && !isToKnown {
		return z, false
	}
	switch o.Name() {
	case "fneg":
		return to.Negate(o.Flags, args[0]), true
	case "fcmp":
		return from.Compare(o.Pred, o.Flags, args[0], args[1]), true
	case "fpext", "fptrunc":
		return to.Convert(o.Flags, from, args[0]), true
	case "sitofp", "uitofp":
		return to.FromInt(o.Op, o.Flags, args[0]), true
	case "fptosi", "fptoui":
		return from.ToInt(o.Op, args[0], result.Bits()), true
	case "fptosi.sat":
		return from.ToIntSaturating(ir.OpFPToSI, args[0], result.Bits()), true
	case "fptoui.sat":
		return from.ToIntSaturating(ir.OpFPToUI, args[0], result.Bits()), true
	case "fmuladd": // It may be fused or not. As on x86-64 it is not, so optimising changes no output.
		return to.Binary(ir.OpFAdd, o.Flags, to.Binary(ir.OpFMul, 0, args[0], args[1]), args[2]), true
	}
	if o.Op.IsBinary() {
		return to.Binary(o.Op, o.Flags, args[0], args[1]), true
	}
	return to.Intrinsic(o.Intrinsic, o.Flags, args...)
}
