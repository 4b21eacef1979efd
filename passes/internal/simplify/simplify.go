// Package simplify finds the constant, or the value that exists already, which
// an instruction is sure to give. It never makes an instruction.
//
// This file picks the rules by opcode, and has those for selects, addresses and aggregates. The others
// are in integer.go, float.go, cast.go and phi.go. A [Worklist] applies them until none fits.
package simplify

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
)

// Instr returns a simpler value to use in place of i, or nil. The tree may be nil.
func Instr(i *ir.Instr, dom *cfg.DomTree) ir.Value {
	if v := simpler(i, dom); v != i { // Unreachable code may define a value by itself.
		return v
	}
	return nil
}

func simpler(i *ir.Instr, dom *cfg.DomTree) ir.Value {
	layout := i.Func().Module().Layout()
	switch {
	case i.Op == ir.OpPhi:
		return Phi(i, dom)
	case spreadsPoison(i):
		return ir.Poison(i.Type())
	case i.Op.IsCast():
		return cast(layout, i)
	case i.Op.IsBinary() && i.Type().IsInt():
		return integer(i)
	case (i.Op.IsBinary() || i.Op == ir.OpFNeg) && i.Type().IsFloat():
		return float(i)
	}
	switch i.Op {
	case ir.OpICmp:
		return compare(layout, i)
	case ir.OpFCmp:
		return compareFloats(i)
	case ir.OpSelect:
		return Select(i.Operand(0), i.Operand(1), i.Operand(2))
	case ir.OpGetElementPtr:
		return offset(i)
	case ir.OpLoad:
		return load(layout, i)
	case ir.OpExtractValue:
		return member(i.Operand(0), i.Indices)
	case ir.OpFreeze:
		if known.Undefined(i.Operand(0)) == nil {
			return i.Operand(0)
		}
	}
	return nil
}

// spreadsPoison reports whether i has an operand that is poison, and so is poison itself.
func spreadsPoison(i *ir.Instr) bool {
	if i.Op.IsBinary() || i.Op.IsCast() || i.Op == ir.OpFNeg || i.Op == ir.OpICmp || i.Op == ir.OpFCmp {
		for _, v := range i.Operands() {
			if v == ir.Poison(v.Type()) {
				return true
			}
		}
	}
	return false
}

// madeBy returns the instruction that computes v if it has one of some opcodes, or else nil.
func madeBy(v ir.Value, ops ...ir.Opcode) *ir.Instr {
	if i, ok := v.(*ir.Instr); ok && slices.Contains(ops, i.Op) {
		return i
	}
	return nil
}

// Select returns what a select of these operands is sure to give, or nil.
func Select(condition, then, otherwise ir.Value) ir.Value {
	yes, no := ir.Bool(true), ir.Bool(false)
	switch {
	case condition == yes, ir.Identical(then, otherwise), otherwise == ir.Poison(then.Type()):
		return then
	case condition == no, then == ir.Poison(then.Type()):
		return otherwise
	case (then == yes || then == condition) && (otherwise == no || otherwise == condition):
		return condition
	}
	return nil
}

// offset simplifies a getelementptr that adds nothing, or whose operands are all constants.
func offset(gep *ir.Instr) ir.Value {
	if gep.Type() == gep.Operand(0).Type() && pointer.HasZeroIndices(gep) {
		return gep.Operand(0)
	}
	var operands []ir.Constant
	for _, v := range gep.Operands() {
		c, isConstant := v.(ir.Constant)
		if !isConstant || pointer.IsScalable(gep.ElemType) {
			return nil
		}
		operands = append(operands, c)
	}
	if inner := pointer.OperationOf(operands[0]); inner.Op != 0 && pointer.OperationOf(inner.Operand(0)).Op != 0 {
		return nil // A long chain would nest without bound.
	}
	return ir.ConstGEP(gep.Flags, gep.ElemType, operands[0], operands[1:]...)
}

// maxInserts bounds the search through a chain of insertvalue.
const maxInserts = 32

// member returns the part of an aggregate at some indices, if it was just inserted or is a constant.
func member(aggregate ir.Value, path []uint32) ir.Value {
	for range maxInserts {
		insert := madeBy(aggregate, ir.OpInsertValue)
		if insert == nil {
			break
		}
		if shared := min(len(path), len(insert.Indices)); slices.Equal(path[:shared], insert.Indices[:shared]) {
			if len(path) != len(insert.Indices) {
				return nil
			}
			return insert.Operand(1)
		}
		aggregate = insert.Operand(0)
	}
	c, _ := aggregate.(ir.Constant)
	for n := 0; n < len(path) && c != nil; n++ {
		c = ir.Element(c, uint64(path[n]))
	}
	return c
}

// load reads a whole element of a constant's initialiser.
func load(layout *ir.Layout, i *ir.Instr) ir.Value {
	base, at := pointer.Split(layout, i.Address())
	global, isVariable := base.(*ir.Variable)
	if !isVariable || !hasFixedContent(global) || i.Flags.Has(ir.Volatile) || at < 0 {
		return nil
	}
	// Go down into the element that holds the byte, until one starts there and has the load's type.
	c := global.Init()
	rest := uint64(at)
	for c != nil && (rest > 0 || c.Type() != i.Type()) {
		var index uint64
		t := c.Type()
		switch {
		case t.Kind() == ir.ArrayKind && layout.Size(t.Elem()) > 0:
			index = rest / layout.Size(t.Elem())
			rest %= layout.Size(t.Elem())
		case t.Kind() == ir.StructKind && t.Len() > 0:
			for index+1 < t.Len() && layout.FieldOffset(t, int(index+1)) <= rest {
				index++
			}
			rest -= layout.FieldOffset(t, int(index))
		default:
			return nil
		}
		c = ir.Element(c, index)
	}
	return c
}

// hasFixedContent reports whether neither the program, the linker nor the loader can change a variable's initialiser.
func hasFixedContent(v *ir.Variable) bool {
	return v.IsConstant && !v.Linkage.IsInterposable() && !v.ExternallyInitialized
}
