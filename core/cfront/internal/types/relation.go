package types

import "slices"

// Compatible reports whether two types are the same to C, qualifiers included.
func Compatible(a, b *Type) bool {
	return a == b || a.Qualifiers == b.Qualifiers && Similar(a, b)
}

// Similar reports whether two types are compatible but for their own qualifiers.
func Similar(a, b *Type) bool {
	if a.Kind != b.Kind {
		return false
	}
	switch a.Kind {
	case PointerKind, ComplexKind:
		return Compatible(a.Elem, b.Elem)
	case ArrayKind:
		return Similar(a.Elem, b.Elem) && (a.Len == b.Len || a.Len == Unknown || b.Len == Unknown)
	case FuncKind:
		return Similar(a.Elem, b.Elem) && compatibleParams(a, b)
	case RecordKind:
		return a.Record == b.Record
	}
	return a.Enum == b.Enum || a.Enum == nil || b.Enum == nil
}

func compatibleParams(a, b *Type) bool {
	if b.OldStyle {
		a, b = b, a
	}
	if !a.OldStyle {
		return a.Variadic == b.Variadic && slices.EqualFunc(a.Params, b.Params, Similar)
	}
	if a.Params != nil && !b.OldStyle { // An old-style definition, whose parameters have been promoted.
		return slices.EqualFunc(a.Params, b.Params, func(x, y *Type) bool { return Similar(x, y.PromotedArgument()) })
	}
	changesInACall := func(t *Type) bool { return t.PromotedArgument().Kind != t.Kind }
	return b.OldStyle || !b.Variadic && !slices.ContainsFunc(b.Params, changesInACall)
}

// Composite returns what two compatible types say together.
func Composite(a, b *Type) *Type {
	if a == b || a.Elem == nil || a.Kind != b.Kind {
		return a
	}
	if a.IsArray() && a.Len == Unknown && (b.Len != Unknown || a.Bound == nil) || a.OldStyle {
		a, b = b, a
	}
	elem := Composite(a.Elem, b.Elem)
	if elem == a.Elem {
		return a
	}
	both := *a
	both.Elem = elem
	return &both
}

// Promoted returns t after the integer promotions.
func (t *Type) Promoted() *Type {
	switch {
	case t.IsInteger() && t.Kind < IntKind:
		return Int
	case t.Enum != nil:
		return Basic(t.Kind)
	}
	return t.Unqualified()
}

// PromotedArgument returns the type in which a t is passed where there is no prototype.
func (t *Type) PromotedArgument() *Type {
	if t.Kind == FloatKind {
		return Double
	}
	return t.Promoted()
}

// Decayed returns the pointer that an array or a function becomes, and any other type as it is.
func (t *Type) Decayed() *Type {
	switch t.Kind {
	case ArrayKind:
		return PointerTo(t.Elem)
	case FuncKind:
		return PointerTo(t)
	}
	return t
}

// Unsigned returns the unsigned integer type as wide as t.
func (t *Type) Unsigned() *Type {
	switch {
	case t.Kind == CharKind:
		return UChar
	case t.IsSigned():
		return Basic(t.Kind + 1)
	}
	return Basic(t.Kind)
}

// Common returns the type that the usual arithmetic conversions give two operands.
func Common(a, b *Type) *Type {
	if a.IsComplex() || b.IsComplex() {
		return ComplexOf(Common(a.RealPart(), b.RealPart()))
	}
	if a, b = a.Promoted(), b.Promoted(); a.Kind < b.Kind {
		a, b = b, a
	}
	if a.IsInteger() && a.IsSigned() && !b.IsSigned() && a.Size() == b.Size() {
		return a.Unsigned()
	}
	return a
}
