package omp

import "github.com/heddle-ir/heddle/core/ir"

// The arithmetic here folds what it can, so that a simple loop gets simple code. It wraps.

func i32(n int64) ir.ConstInt { return ir.Int(ir.I32, n) }
func i64(n int64) ir.ConstInt { return ir.Int(ir.I64, n) }

// toI32 and toI64 convert the operand of a clause: a condition gives 0 or 1, and any other number is signed.
func (b *Builder) toI32(v ir.Value) ir.Value { return b.IntCast(v, ir.I32, v.Type() != ir.I1) }
func (b *Builder) toI64(v ir.Value) ir.Value { return b.IntCast(v, ir.I64, v.Type() != ir.I1) }

// orElse returns an optional clause operand as the type of its default.
func (b *Builder) orElse(v ir.Value, absent ir.ConstInt) ir.Value {
	if v == nil {
		return absent
	}
	return b.IntCast(v, absent.Type(), v.Type() != ir.I1)
}

// literals returns two operands as constants, if both are and an int64 holds them.
func literals(x, y ir.Value) (cx, cy ir.ConstInt, ok bool) {
	cx, okX := x.(ir.ConstInt)
	cy, okY := y.(ir.ConstInt)
	return cx, cy, okX && okY && x.Type().Bits() <= 64
}

// is reports whether v is the constant n.
func is(v ir.Value, n int64) bool { return v == ir.Int(v.Type(), n) }

func (b *Builder) add(x, y ir.Value) ir.Value {
	switch cx, cy, ok := literals(x, y); {
	case ok:
		return ir.Int(x.Type(), cx.Int64()+cy.Int64())
	case is(x, 0):
		return y
	case is(y, 0):
		return x
	}
	return b.Binary(ir.OpAdd, x, y)
}

func (b *Builder) sub(x, y ir.Value) ir.Value {
	switch cx, cy, ok := literals(x, y); {
	case ok:
		return ir.Int(x.Type(), cx.Int64()-cy.Int64())
	case is(y, 0):
		return x
	}
	return b.Binary(ir.OpSub, x, y)
}

func (b *Builder) mul(x, y ir.Value) ir.Value {
	switch cx, cy, ok := literals(x, y); {
	case ok:
		return ir.Int(x.Type(), cx.Int64()*cy.Int64())
	case is(x, 1):
		return y
	case is(y, 1):
		return x
	}
	return b.Binary(ir.OpMul, x, y)
}

func (b *Builder) udiv(x, y ir.Value) ir.Value {
	switch cx, cy, ok := literals(x, y); {
	case is(y, 1):
		return x
	case ok && !is(y, 0):
		return ir.Int(x.Type(), int64(cx.Uint64()/cy.Uint64()))
	}
	return b.Binary(ir.OpUDiv, x, y)
}

// less compares for x < y.
func (b *Builder) less(x, y ir.Value, signed bool) ir.Value {
	switch cx, cy, ok := literals(x, y); {
	case ok && signed:
		return ir.Bool(cx.Int64() < cy.Int64())
	case ok:
		return ir.Bool(cx.Uint64() < cy.Uint64())
	case signed:
		return b.Cmp(ir.IntSLT, x, y)
	}
	return b.Cmp(ir.IntULT, x, y)
}

func (b *Builder) choose(condition, then, otherwise ir.Value) ir.Value {
	switch condition {
	case ir.Bool(true):
		return then
	case ir.Bool(false):
		return otherwise
	}
	return b.Select(condition, then, otherwise)
}

// smin returns the lesser of two signed integers.
func (b *Builder) smin(x, y ir.Value) ir.Value { return b.choose(b.less(x, y, true), x, y) }

// isSet tests a number for not being zero.
func (b *Builder) isSet(v ir.Value) ir.Value {
	if v.Type().IsFloat() {
		return b.Cmp(ir.FloatUNE, v, ir.Zero(v.Type()))
	}
	return b.Cmp(ir.IntNE, v, ir.Zero(v.Type()))
}

// element returns the address of base[index].
func (b *Builder) element(t *ir.Type, base, index ir.Value) ir.Value {
	if is(index, 0) {
		return base
	}
	return b.GEP(t, base, index)
}

// advance returns start + steps*step, where a pointer's step is in bytes.
func (b *Builder) advance(start, steps, step ir.Value) ir.Value {
	if start.Type().IsPointer() {
		return b.element(ir.I8, start, b.mul(steps, b.toI64(step)))
	}
	t := start.Type()
	distance := b.mul(b.IntCast(steps, t, false), b.IntCast(step, t, true))
	return b.add(start, distance)
}

// increase adds to the integer at an address, and returns the sum.
func (b *Builder) increase(address, amount ir.Value) ir.Value {
	sum := b.add(b.Load(amount.Type(), address), amount)
	b.Store(sum, address)
	return sum
}

// named names v if it is an instruction that has no name yet.
func named(v ir.Value, name string) ir.Value {
	if i, ok := v.(*ir.Instr); ok && i.Name() == "" {
		i.SetName(name)
	}
	return v
}

// arithmeticOf has the instruction for each atomicrmw that is one.
var arithmeticOf = map[ir.RMWOp]ir.Opcode{
	ir.RMWAdd:  ir.OpAdd,
	ir.RMWSub:  ir.OpSub,
	ir.RMWAnd:  ir.OpAnd,
	ir.RMWOr:   ir.OpOr,
	ir.RMWXor:  ir.OpXor,
	ir.RMWFAdd: ir.OpFAdd,
	ir.RMWFSub: ir.OpFSub,
}

// replacesIf has the test of an operand against the old value for each minimum and maximum.
var replacesIf = map[ir.RMWOp]ir.Predicate{
	ir.RMWMax:  ir.IntSGT,
	ir.RMWMin:  ir.IntSLT,
	ir.RMWUMax: ir.IntUGT,
	ir.RMWUMin: ir.IntULT,
	ir.RMWFMax: ir.FloatOGT,
	ir.RMWFMin: ir.FloatOLT,
}

// operate computes what an atomicrmw would store.
func (b *Builder) operate(op ir.RMWOp, old, operand ir.Value) ir.Value {
	if op == ir.RMWXchg {
		return operand
	}
	if opcode, isArithmetic := arithmeticOf[op]; isArithmetic {
		return b.Binary(opcode, old, operand)
	}
	if test, isExtreme := replacesIf[op]; isExtreme {
		return b.Select(b.Cmp(test, operand, old), operand, old)
	}
	panic("omp: OpenMP has no operation " + op.String())
}
