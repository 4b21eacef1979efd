package rules

import (
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// traits are what a type inherits from those that it is made of.
type traits uint8

const (
	scalable traits = 1 << iota
	unsized
	// A target type may be barred from global variables or from the stack.
	notGlobal
	notLocal
)

// traitsOf returns the traits of a type. It also checks the type, the first time that it is seen.
func (c *checker) traitsOf(t *ir.Type) traits {
	switch t.Kind() {
	case ir.IntKind, ir.FloatKind, ir.PointerKind, ir.AMXKind:
		return 0
	case ir.VoidKind, ir.LabelKind, ir.MetadataKind, ir.TokenKind:
		return unsized
	}
	found, known := c.typeTraits[t]
	if !known {
		c.typeTraits[t] = unsized // the answer for a struct that holds itself
		found = c.newTraits(t)
		c.typeTraits[t] = found
	}
	return found
}

// newTraits is [checker.traitsOf] for a type with parts that is met for the first time.
func (c *checker) newTraits(t *ir.Type) traits {
	switch t.Kind() {
	case ir.TargetKind:
		return c.targetTraits(t)
	case ir.VectorKind:
		elem := t.Elem()
		c.require(t.Len() > 0 && (isScalar(elem) || elem.Name() == "llvm.test.vectorelement"),
			"'%s' is not a valid vector", t)
		if t.IsScalable() {
			return scalable | c.traitsOf(elem)
		}
		return c.traitsOf(elem)
	case ir.ArrayKind:
		c.require(canBeMember(t.Elem()) && t.Elem() != ir.X86AMX, "an array cannot hold '%s'", t.Elem())
		return c.traitsOf(t.Elem())
	case ir.FuncKind:
		canReturn := t.Result() == ir.Void || t.Result() == ir.Token || canBeMember(t.Result())
		c.require(canReturn, "a function cannot return '%s'", t.Result())
		c.traitsOf(t.Result())
		for _, param := range t.Params() {
			c.require(isFirstClass(param) && param != ir.Label, "a parameter cannot have type '%s'", param)
			c.traitsOf(param)
		}
		return unsized
	}
	return c.structTraits(t)
}

// structTraits gives a struct the traits of all its fields.
func (c *checker) structTraits(t *ir.Type) traits {
	var found traits
	for _, field := range t.Fields() {
		c.require(canBeMember(field), "a struct cannot hold '%s'", field)
		found |= c.traitsOf(field)
	}
	// A struct with a scalable vector in it has a size only if it is nothing but such vectors, of one type.
	isMixed := found&scalable != 0 && (!isUniform(t) || !t.Fields()[0].IsScalable())
	if t.IsOpaque() || isMixed {
		found |= unsized
	}
	return found
}

// A targetType describes the types target("name", ...) of one name, or of all that start with it if it ends in
// a dot.
type targetType struct {
	name   string
	traits traits
	// hasZero says that zeroinitializer is a value of it.
	hasZero bool
	// If isCounted, it takes just so many type parameters and integer parameters.
	isCounted   bool
	types, ints int
}

// unstorable are the traits of a target type that cannot be in memory, as those that LLVM does not know cannot.
const unstorable = unsized | notGlobal | notLocal

// targetTypes are those that LLVM knows. The first that matches holds.
var targetTypes = []targetType{
	{name: "spirv.Image"},
	{name: "spirv.SignedImage"},
	{name: "spirv.Type"},
	{name: "spirv.IntegralConstant", traits: unstorable},
	{name: "spirv.Literal", traits: unstorable},
	{name: "spirv.Padding", traits: notLocal},
	{name: "spirv.", hasZero: true},
	{name: "dx."},
	{name: "aarch64.svcount", traits: scalable | notGlobal, hasZero: true, isCounted: true},
	{name: "riscv.vector.tuple", traits: scalable | notGlobal, hasZero: true, isCounted: true, types: 1, ints: 1},
	{name: "amdgcn.named.barrier", traits: notLocal, isCounted: true, ints: 1},
	{name: "llvm.test.vectorelement", traits: notGlobal},
}

func targetTypeOf(t *ir.Type) targetType {
	for _, row := range targetTypes {
		if t.Name() == row.name || strings.HasSuffix(row.name, ".") && strings.HasPrefix(t.Name(), row.name) {
			return row
		}
	}
	return targetType{traits: unstorable}
}

func (c *checker) targetTraits(t *ir.Type) traits {
	row := targetTypeOf(t)
	c.require(!row.isCounted || len(t.Params()) == row.types && len(t.IntParams()) == row.ints,
		"the target type '%s' takes %d type parameters and %d integer parameters", row.name, row.types, row.ints)
	return row.traits
}

func (c *checker) isSized(t *ir.Type) bool { return c.traitsOf(t)&unsized == 0 }

// valueType checks that a value can have the type that it has.
func (c *checker) valueType(v ir.Value) {
	t := v.Type()
	if t.Kind() > ir.VoidKind && t.Kind() <= ir.PointerKind {
		return // the common kinds, which have no parts to check
	}
	c.traitsOf(t)
	c.require(isFirstClass(t), "a value cannot have type '%s'", t)
	if t.Kind() == ir.TargetKind && is[ir.ConstZero](v) {
		c.require(targetTypeOf(t).hasZero, "'%s' has no zeroinitializer", t)
	}
}

func isScalar(t *ir.Type) bool { return t.IsInt() || t.IsFloat() || t.IsPointer() }

// isFirstClass reports whether a value can have type t.
func isFirstClass(t *ir.Type) bool { return t != ir.Void && t.Kind() != ir.FuncKind && !t.IsOpaque() }

// canBeMember reports whether an aggregate or a variable can hold t. The kinds before AMXKind cannot be
// stored.
func canBeMember(t *ir.Type) bool { return t.Kind() >= ir.AMXKind && t.Kind() != ir.FuncKind }

// isUniform reports whether t is a struct with fields, all of one type.
func isUniform(t *ir.Type) bool {
	fields := t.Fields()
	isLikeFirst := func(field *ir.Type) bool { return field == fields[0] }
	return t.Kind() == ir.StructKind && len(fields) > 0 && all(fields, isLikeFirst)
}

// holdsFloats reports whether fast-math flags and the like mean something for t.
func holdsFloats(t *ir.Type) bool {
	if isUniform(t) && !t.IsIdentified() {
		return t.Fields()[0].Scalar().IsFloat()
	}
	for t.Kind() == ir.ArrayKind {
		t = t.Elem()
	}
	return t.Scalar().IsFloat()
}

// sameShape reports whether two types are both scalars, or vectors of one length.
func sameShape(a, b *ir.Type) bool {
	return a.IsVector() == b.IsVector() && (!a.IsVector() || a.Len() == b.Len() && a.IsScalable() == b.IsScalable())
}
