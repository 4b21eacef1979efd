package typed

import (
	"math"
	"math/big"

	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/heddle-ir/heddle/core/ir"
)

func (e *exporter) constant(v ir.Value) constant.Constant { return e.constantAs(v, e.typ(v.Type())) }

// constantAs converts a constant to a type that may differ from its own in what pointers point to.
func (e *exporter) constantAs(v ir.Value, t types.Type) constant.Constant {
	var exact constant.Constant // with the type that LLVM 14 gives it
	switch c := v.(type) {
	case ir.ConstInt:
		if c.Type() == ir.I1 {
			return constant.NewBool(c.Uint64() != 0)
		}
		return &constant.Int{Typ: t.(*types.IntType), X: c.Signed()}
	case ir.ConstFloat:
		return floatConstant(c, t.(*types.FloatType))
	case ir.ConstZero:
		return zero(t)
	case ir.ConstUndef:
		return constant.NewUndef(t)
	case ir.ConstPoison:
		return constant.NewPoison(t)
	case ir.ConstBytes:
		return constant.NewCharArrayFromString(c.Data())
	case *ir.ConstAggregate, *ir.ConstSplat:
		return e.aggregate(c.(ir.Constant), t)
	case *ir.ConstExpr:
		exact = e.expression(c)
	default:
		exact = e.values[v].(constant.Constant)
	}
	if exact.Type().Equal(t) {
		return exact
	}
	return &constant.ExprBitCast{From: exact, To: t}
}

func zero(t types.Type) constant.Constant {
	switch t := t.(type) {
	case *types.PointerType:
		return constant.NewNull(t)
	case *types.TokenType:
		return constant.None
	}
	return constant.NewZeroInitializer(t)
}

// floatConstant falls back on a cast of the bits for the numbers that llir/llvm would not print exactly.
func floatConstant(c ir.ConstFloat, t *types.FloatType) constant.Constant {
	const smallestNormalFloat = 0x1p-126
	x := c.Float64()
	isOrdinary := ir.IsZero(c) || math.Abs(x) >= smallestNormalFloat && !math.IsInf(x, 0)
	if isOrdinary && (c.Type() == ir.Float || c.Type() == ir.Double) {
		return constant.NewFloat(t, x)
	}
	low, high := c.Bits()
	bits := new(big.Int).SetUint64(high)
	bits.Lsh(bits, 64)
	bits.Or(bits, new(big.Int).SetUint64(low))
	word := &constant.Int{Typ: types.NewInt(uint64(c.Type().Bits())), X: bits}
	return &constant.ExprBitCast{From: word, To: t}
}

func (e *exporter) aggregate(c ir.Constant, t types.Type) constant.Constant {
	elements := func(typeOf func(n uint64) types.Type) []constant.Constant {
		list := make([]constant.Constant, c.Type().Len())
		for n := range c.Type().Len() {
			list[n] = e.constantAs(ir.Element(c, n), typeOf(n))
		}
		return list
	}
	switch t := t.(type) {
	case *types.StructType:
		return &constant.Struct{Typ: t, Fields: elements(func(n uint64) types.Type { return t.Fields[n] })}
	case *types.ArrayType:
		return &constant.Array{Typ: t, Elems: elements(func(uint64) types.Type { return t.ElemType })}
	}
	vector := t.(*types.VectorType)
	if !vector.Scalable {
		return &constant.Vector{Typ: vector, Elems: elements(func(uint64) types.Type { return vector.ElemType })}
	}
	// A scalable vector is a splat, which LLVM 14 wrote as a shuffle that copies lane 0 to every lane.
	first := &constant.ExprInsertElement{
		X:     constant.NewPoison(t),
		Elem:  e.constantAs(ir.Element(c, 0), vector.ElemType),
		Index: constant.NewInt(types.I32, 0),
		Typ:   t,
	}
	mask := zero(e.typ(c.Type().WithScalar(ir.I32)))
	return &constant.ExprShuffleVector{X: first, Y: constant.NewPoison(t), Mask: mask, Typ: t}
}

func (e *exporter) expression(c *ir.ConstExpr) constant.Constant {
	operand := func(n int) constant.Constant { return e.constant(c.Operand(n)) }
	// A global is named as it is, without a cast to i8*.
	global := func() constant.Constant { return e.values[c.Operand(0)].(constant.Constant) }
	t := e.typ(c.Type())
	switch c.Op {
	case ir.OpTrunc:
		return &constant.ExprTrunc{From: operand(0), To: t}
	case ir.OpPtrToInt:
		return &constant.ExprPtrToInt{From: operand(0), To: t}
	case ir.OpIntToPtr:
		return &constant.ExprIntToPtr{From: operand(0), To: t}
	case ir.OpBitCast:
		return &constant.ExprBitCast{From: operand(0), To: t}
	case ir.OpAddrSpaceCast:
		return &constant.ExprAddrSpaceCast{From: operand(0), To: t}
	case ir.OpAdd:
		return &constant.ExprAdd{X: operand(0), Y: operand(1), Typ: t, OverflowFlags: overflowFlags(c.Flags)}
	case ir.OpSub:
		return &constant.ExprSub{X: operand(0), Y: operand(1), Typ: t, OverflowFlags: overflowFlags(c.Flags)}
	case ir.OpXor:
		return &constant.ExprXor{X: operand(0), Y: operand(1), Typ: t}
	case ir.OpGetElementPtr:
		base, result := e.gepTypes(c, c.ElemType)
		gep := &constant.ExprGetElementPtr{
			ElemType: e.typ(c.ElemType),
			Src:      e.constantAs(c.Operand(0), base),
			Typ:      result,
			InBounds: c.Flags.Has(ir.InBounds),
		}
		for n := 1; n < c.NumOperands(); n++ {
			gep.Indices = append(gep.Indices, operand(n))
		}
		return gep
	case ir.OpBlockAddress:
		return constant.NewBlockAddress(global(), e.blockOf(c.Operand(1)))
	case ir.OpDSOLocalEquivalent:
		return &constant.DSOLocalEquivalent{Func: global()}
	case ir.OpNoCFI:
		return &constant.NoCFI{Func: global()}
	}
	e.require(false, "a constant '%s'", c.Op)
	return nil
}

// gepTypes returns the types that LLVM 14 demands for the base and the result of a getelementptr.
func (e *exporter) gepTypes(gep ir.User, elem *ir.Type) (base, result types.Type) {
	indexed := elem
	for n := 2; n < gep.NumOperands(); n++ {
		indexed = ir.IndexedType(indexed, gep.Operand(n))
	}
	return pointersTo(e.typ(elem), gep.Operand(0).Type()), pointersTo(e.typ(indexed), gep.Type())
}

func overflowFlags(flags ir.Flags) []enum.OverflowFlag {
	return flagsOf[enum.OverflowFlag](flags & (ir.NoUnsignedWrap | ir.NoSignedWrap))
}
