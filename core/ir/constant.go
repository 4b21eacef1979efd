package ir

import (
	"slices"
	"strings"
)

// A Constant is a value that is known before the program runs. It is one of:
//
//   - a literal: [ConstInt], [ConstFloat], [ConstZero], [ConstUndef], [ConstPoison] or [ConstBytes];
//   - a compound of other constants: *[ConstAggregate], *[ConstSplat] or *[ConstExpr];
//   - a [Global], which stands for its address.
type Constant interface {
	Value
	isConstant()
}

// compound is a constant made of other constants.
type compound interface {
	User
	isCompound()
}

// IsConstant reports whether v is one. In WebAssembly a test for an interface looks in a table each time, so this tries
// the usual types first.
func IsConstant(v Value) bool {
	switch v.(type) {
	case *Instr, *Param, *Block:
		return false
	case ConstInt:
		return true
	}
	_, isConstant := v.(Constant)
	return isConstant
}

// asCompound is v.(compound), but likewise quick to say no.
func asCompound(v Value) (c compound, isCompound bool) {
	switch v := v.(type) {
	case *ConstAggregate:
		return v, true
	case *ConstSplat:
		return v, true
	case *ConstExpr:
		return v, true
	}
	return nil, false
}

// constLiteral is the part that all literal constants share.
type constLiteral struct{ literal }

func (constLiteral) isConstant() {}

func literalOf(t *Type) constLiteral { return constLiteral{literal{typ: t}} }

// constCompound is the part that all compound constants share.
type constCompound struct {
	tracked
	operands
}

func (*constCompound) isConstant() {}
func (*constCompound) isCompound() {}

// init leaves the constant asleep, as nothing uses it yet: see [operands.wake].
func (c *constCompound) init(t *Type, values []Value) {
	c.typ = t
	c.add(values...)
}

// A ConstZero is null, zeroinitializer or none, as its type decides. The zero
// of an integer or float type is a [ConstInt] or a [ConstFloat].
type ConstZero struct{ constLiteral }

// A ConstUndef is undef: any value of its type, which may differ at each use.
type ConstUndef struct{ constLiteral }

// A ConstPoison is poison: the result of an operation that went wrong, such as an add nsw that overflows. It
// spreads to what is computed from it.
type ConstPoison struct{ constLiteral }

// A ConstBytes is an array of i8, such as c"text\00".
type ConstBytes struct {
	constLiteral
	data string
}

// Data returns the bytes.
func (c ConstBytes) Data() string { return c.data }

// A ConstAggregate is a struct, array or vector with an operand for each element.
type ConstAggregate struct{ constCompound }

// A ConstSplat is a vector whose every lane is its one operand.
type ConstSplat struct{ constCompound }

// Zero returns the zero of any type.
func Zero(t *Type) Constant {
	switch t.kind {
	case IntKind:
		return Int(t, 0)
	case FloatKind:
		return FloatFromBits(t, 0, 0)
	}
	return ConstZero{literalOf(t)}
}

// Undef returns undef of a type.
func Undef(t *Type) ConstUndef { return ConstUndef{literalOf(t)} }

// Poison returns poison of a type.
func Poison(t *Type) ConstPoison { return ConstPoison{literalOf(t)} }

// Bytes returns data as an array of i8. It adds no terminating zero.
func Bytes(data string) Constant {
	t := ArrayType(uint64(len(data)), I8)
	if strings.TrimLeft(data, "\x00") == "" {
		return Zero(t)
	}
	return ConstBytes{constLiteral: literalOf(t), data: data}
}

// Splat returns the vector of type t with lane in every lane.
func Splat(t *Type, lane Constant) Constant {
	if uniform := uniformly(t, lane); uniform != nil {
		return uniform
	}
	c := &ConstSplat{}
	c.init(t, []Value{lane})
	return c
}

// Aggregate returns the struct, array or vector of type t with these elements,
// in the form that LLVM gives it: zeroinitializer, undef, poison, a string or
// a splat where one of those says the same.
func Aggregate(t *Type, elems ...Constant) Constant {
	if len(elems) == 0 {
		return Zero(t)
	}
	uniform := uniformly(t, elems[0])
	if uniform != nil && all(elems, func(e Constant) bool { return uniformly(t, e) == uniform }) {
		return uniform
	}
	if t.IsVector() && isNumber(elems[0]) && all(elems, func(e Constant) bool { return e == elems[0] }) {
		return Splat(t, elems[0])
	}
	if t.kind == ArrayKind && t.elem == I8 && all(elems, isNumber) {
		data := make([]byte, len(elems))
		for i, e := range elems {
			data[i] = byte(e.(ConstInt).Uint64())
		}
		return Bytes(string(data))
	}
	c := &ConstAggregate{}
	c.init(t, asValues(elems))
	return c
}

// uniformly returns the undef, poison or zero of type t if elem is one of those, and otherwise nil.
func uniformly(t *Type, elem Constant) Constant {
	switch elem.(type) {
	case ConstUndef:
		return Undef(t)
	case ConstPoison:
		return Poison(t)
	}
	if IsZero(elem) {
		return Zero(t)
	}
	return nil
}

// Element returns field, element or lane i of a constant, whatever its form.
// It returns nil if there is none, or if c is an expression.
func Element(c Constant, i uint64) Constant {
	t := c.Type().Member(i)
	if t == nil {
		return nil
	}
	switch c := c.(type) {
	case ConstBytes:
		return Int(t, int64(c.data[i]))
	case *ConstAggregate:
		return c.Operand(int(i)).(Constant)
	case *ConstSplat:
		return c.Operand(0).(Constant)
	}
	return uniformly(t, c)
}

// IsZero reports whether v is a constant with every bit clear.
func IsZero(v Value) bool {
	switch c := v.(type) {
	case ConstZero:
		return true
	case ConstInt:
		return c.low == 0 && c.high == ""
	case ConstFloat:
		return c.low == 0 && c.high == 0
	}
	return false
}

// IsUndefined reports whether v is undef or poison.
func IsUndefined(v Value) bool {
	switch v.(type) {
	case ConstUndef, ConstPoison:
		return true
	}
	return false
}

// Identical reports whether a and b are the same value, or constants that are
// written alike.
func Identical(a, b Value) bool {
	if a == b {
		return true
	}
	x, isCompound := asCompound(a)
	y, alsoCompound := asCompound(b)
	if !isCompound || !alsoCompound || x.Type() != y.Type() || x.NumOperands() != y.NumOperands() {
		return false
	}
	xExpr, _ := x.(*ConstExpr)
	yExpr, _ := y.(*ConstExpr)
	if !xExpr.sameOperation(yExpr) {
		return false
	}
	for i := range x.NumOperands() {
		if !Identical(x.Operand(i), y.Operand(i)) {
			return false
		}
	}
	return true
}

func isNumber(c Constant) bool {
	switch c.(type) {
	case ConstInt, ConstFloat:
		return true
	}
	return false
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func asValues[T Value](items []T) []Value {
	values := make([]Value, len(items))
	for i, item := range items {
		values[i] = item
	}
	return values
}
