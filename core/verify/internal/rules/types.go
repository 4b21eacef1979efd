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

// traitsOf also checks a type, the first time that it is seen.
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

func (c *checker) newTraits(t *ir.Type) traits {
	switch t.Kind() {
	case ir.TargetKind:
		return c.targetTraits(t)
	case ir.VectorKind:
		elem := t.Elem()
		c.require(t.Len() > 0 && (isScalar(elem) || elem.Name() == "llvm.test.vectorelement"), "'%s' is not a valid vector", t)
		if t.IsScalable() {
			return scalable | c.traitsOf(elem)
		}
		return c.traitsOf(elem)
	case ir.ArrayKind:
		c.require(canBeMember(t.Elem()) && t.Elem() != ir.X86AMX, "an array cannot hold '%s'", t.Elem())
		return c.traitsOf(t.Elem())
	case ir.FuncKind:
		c.require(t.Result() == ir.Void || canBeMember(t.Result()) || t.Result() == ir.Token, "a function cannot return '%s'", t.Result())
		c.traitsOf(t.Result())
		for _, param := range t.Params() {
			c.require(isFirstClass(param) && param != ir.Label, "a parameter cannot have type '%s'", param)
			c.traitsOf(param)
		}
		return unsized
	}
	var found traits
	for _, field := range t.Fields() {
		c.require(canBeMember(field), "a struct cannot hold '%s'", field)
		found |= c.traitsOf(field)
	}
	if t.IsOpaque() || found&scalable != 0 && (!isUniform(t) || !t.Fields()[0].IsScalable()) {
		found |= unsized
	}
	return found
}

// targetTypes are those that LLVM knows. A name that ends in a dot stands for all that start with it.
var targetTypes = []struct {
	name        string
	traits      traits
	types, ints int // the numbers of parameters, or -1
	hasZero     bool
}{
	{"spirv.Image", 0, -1, -1, false},
	{"spirv.SignedImage", 0, -1, -1, false},
	{"spirv.Type", 0, -1, -1, false},
	{"spirv.IntegralConstant", unsized | notGlobal | notLocal, -1, -1, false},
	{"spirv.Literal", unsized | notGlobal | notLocal, -1, -1, false},
	{"spirv.Padding", notLocal, -1, -1, false},
	{"spirv.", 0, -1, -1, true},
	{"dx.", 0, -1, -1, false},
	{"aarch64.svcount", scalable | notGlobal, 0, 0, true},
	{"riscv.vector.tuple", scalable | notGlobal, 1, 1, true},
	{"amdgcn.named.barrier", notLocal, 0, 1, false},
	{"llvm.test.vectorelement", notGlobal, -1, -1, false},
	{"", unsized | notGlobal | notLocal, -1, -1, false},
}

// targetRow returns the index in targetTypes for a target type.
func targetRow(t *ir.Type) int {
	for n, row := range targetTypes {
		if t.Name() == row.name || strings.HasSuffix(row.name, ".") && strings.HasPrefix(t.Name(), row.name) {
			return n
		}
	}
	return len(targetTypes) - 1
}

func (c *checker) targetTraits(t *ir.Type) traits {
	row := targetTypes[targetRow(t)]
	c.require(row.types < 0 || len(t.Params()) == row.types && len(t.IntParams()) == row.ints,
		"the target type '%s' takes %d type parameters and %d integer parameters", row.name, row.types, row.ints)
	return row.traits
}

func (c *checker) isSized(t *ir.Type) bool { return c.traitsOf(t)&unsized == 0 }

// valueType checks that a value can have the type that it has.
func (c *checker) valueType(v ir.Value) {
	t := v.Type()
	if t.Kind() > ir.VoidKind && t.Kind() <= ir.PointerKind {
		return
	}
	c.traitsOf(t)
	c.require(isFirstClass(t), "a value cannot have type '%s'", t)
	if t.Kind() == ir.TargetKind && is[ir.ConstZero](v) {
		c.require(targetTypes[targetRow(t)].hasZero, "'%s' has no zeroinitializer", t)
	}
}

func isScalar(t *ir.Type) bool { return t.IsInt() || t.IsFloat() || t.IsPointer() }

func isFirstClass(t *ir.Type) bool { return t != ir.Void && t.Kind() != ir.FuncKind && !t.IsOpaque() }

func canBeMember(t *ir.Type) bool { return t.Kind() >= ir.AMXKind && t.Kind() != ir.FuncKind }

// isUniform reports whether t is a struct with fields, all of one type.
func isUniform(t *ir.Type) bool {
	fields := t.Fields()
	return t.Kind() == ir.StructKind && len(fields) > 0 && all(fields, func(field *ir.Type) bool { return field == fields[0] })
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
