package typed

import (
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/mangle"
)

// SPIR-V's pointers are typed, and its translator takes the type of a builtin's
// operand from the call. An atomic addition through an i8* is invalid there. So
// the pointers that a builtin takes point to what its mangled name says.

// scalarCodes has the type for each code in a mangled name that OpenCL has a pointer to.
var scalarCodes = map[string]types.Type{
	"s": types.I16, "t": types.I16, "i": types.I32, "j": types.I32,
	"l": types.I64, "m": types.I64, "x": types.I64, "y": types.I64,
	"Dh": types.Half, "DF16_": types.Half, "f": types.Float, "d": types.Double,
}

// isBuiltin reports whether f may be a function of OpenCL or an operation of SPIR-V.
func (e *exporter) isBuiltin(f *ir.Function) bool {
	m := e.source
	if !f.IsDeclaration() || !strings.HasPrefix(f.Name(), "_Z") {
		return false
	}
	return strings.HasPrefix(m.Triple, "spir") || m.Named("opencl.ocl.version") != nil || m.Named("spirv.Source") != nil
}

// signatureOf returns the type of a function, with exact pointers if it is a builtin.
func (e *exporter) signatureOf(f *ir.Function) *types.FuncType {
	signature := e.signature(f.ValueType, f.Attrs)
	if !e.isBuiltin(f) {
		return signature
	}
	symbol, isMangled := mangle.Demangle(f.Name())
	if !isMangled || len(symbol.Params) != len(f.Params) {
		return signature
	}
	for n, param := range f.Params {
		// An attribute such as byval has the last word.
		isPlain := param.Type().IsPointer() && signature.Params[n] == e.typ(param.Type())
		if declared := symbol.Params[n]; isPlain && declared.Elem != nil {
			signature.Params[n] = pointerTo(pointee(declared.Elem), param.Type())
		}
	}
	return signature
}

// pointee returns the type that a mangled one stands for, or i8 if it is not made of numbers.
func pointee(t *mangle.Type) types.Type {
	switch {
	case scalarCodes[t.Code] != nil:
		return scalarCodes[t.Code]
	case t.Elem == nil:
		return types.I8
	case t.IsPointer:
		return pointerTo(pointee(t.Elem), ir.PointerType(t.Elem.AddrSpace))
	case t.Lanes > 0:
		return types.NewVector(uint64(t.Lanes), pointee(t.Elem))
	}
	return pointee(t.Elem)
}
