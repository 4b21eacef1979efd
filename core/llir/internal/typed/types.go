package typed

import (
	"cmp"
	"strconv"

	"github.com/llir/llvm/ir/types"

	"github.com/heddle-ir/heddle/core/ir"
)

var keywordTypes = map[*ir.Type]types.Type{
	ir.Void: types.Void, ir.Label: types.Label, ir.MetadataType: types.Metadata, ir.Token: types.Token,
	ir.Half: types.Half, ir.Float: types.Float, ir.Double: types.Double,
	ir.X86FP80: types.X86_FP80, ir.FP128: types.FP128, ir.PPCFP128: types.PPC_FP128,
}

func (e *exporter) typ(t *ir.Type) types.Type {
	if e.types[t] == nil {
		e.types[t] = e.newType(t)
	}
	return e.types[t]
}

func (e *exporter) newType(t *ir.Type) types.Type {
	switch t.Kind() {
	case ir.IntKind:
		return types.NewInt(uint64(t.Bits()))
	case ir.PointerKind:
		return pointerTo(types.I8, t)
	case ir.VectorKind:
		return &types.VectorType{Scalable: t.IsScalable(), Len: t.Len(), ElemType: e.typ(t.Elem())}
	case ir.ArrayKind:
		e.require(!t.Elem().IsScalable(), "an array of scalable vectors")
		return types.NewArray(t.Len(), e.typ(t.Elem()))
	case ir.FuncKind:
		return e.signature(t, ir.AttrList{})
	case ir.StructKind:
		made := &types.StructType{Packed: t.IsPacked(), Opaque: t.IsOpaque(), Fields: convert(t.Fields(), e.typ)}
		if t.IsIdentified() {
			e.out.NewTypeDef(e.structName(cmp.Or(t.Name(), "anon")), made)
		}
		return made
	}
	e.require(keywordTypes[t] != nil, "the type '%s'", t)
	return keywordTypes[t]
}

// structName returns a name that no struct has yet.
func (e *exporter) structName(wanted string) string {
	name := wanted
	for suffix := len(e.structNames); e.structNames[name]; suffix++ {
		name = wanted + "." + strconv.Itoa(suffix)
	}
	e.structNames[name] = true
	return name
}

// signature converts a function type, whose pointers may get their pointees from attributes.
func (e *exporter) signature(t *ir.Type, attrs ir.AttrList) *types.FuncType {
	made := &types.FuncType{RetType: e.typ(t.Result()), Variadic: t.IsVariadic()}
	for n, param := range t.Params() {
		made.Params = append(made.Params, e.paramType(param, attrs.Param(n)))
	}
	return made
}

// paramType makes a pointer point to the type that an attribute such as byval names.
func (e *exporter) paramType(t *ir.Type, attrs ir.AttrSet) types.Type {
	for _, a := range attrs {
		if a.Kind.HasType() {
			return pointerTo(e.typ(a.Type), t)
		}
	}
	return e.typ(t)
}
