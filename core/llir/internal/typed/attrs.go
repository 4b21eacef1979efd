package typed

import (
	"math"
	"slices"
	"strings"

	llvm "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"

	"github.com/heddle-ir/heddle/core/ir"
)

// essentialAttrs are those that LLVM 14 lacks and that change what code means or how it is protected.
var essentialAttrs = []ir.AttrKind{
	ir.AttrPresplitCoroutine, ir.AttrFnRetThunkExtern, ir.AttrHybridPatchable, ir.AttrSanitizeAllocToken,
	ir.AttrSanitizeType, ir.AttrSanitizeNumericalStability, ir.AttrSanitizeRealtime, ir.AttrSanitizeRealtimeBlocking,
}

// convention keeps LLVM's number, which llir/llvm prints as "CallingConv(n)" if it has no keyword for it.
func (e *exporter) convention(conv ir.CallConv) enum.CallingConv {
	made := enum.CallingConv(conv)
	e.require(!strings.HasPrefix(made.String(), "CallingConv("), "the calling convention '%s'", conv)
	return made
}

func (e *exporter) functionAttrs(set ir.AttrSet) []llvm.FuncAttribute {
	made := attrsOf[llvm.FuncAttribute, enum.FuncAttr](e, set)
	for _, word := range memoryWords(set.Memory()) {
		made = append(made, spelt[enum.FuncAttr](word))
	}
	return made
}

func (e *exporter) paramAttrs(set ir.AttrSet) []llvm.ParamAttribute {
	made := attrsOf[llvm.ParamAttribute, enum.ParamAttr](e, set)
	if set.Captures() == (ir.Captures{}) {
		made = append(made, enum.ParamAttrNoCapture)
	}
	return made
}

func (e *exporter) resultAttrs(set ir.AttrSet) []llvm.ReturnAttribute {
	return attrsOf[llvm.ReturnAttribute, enum.ReturnAttr](e, set)
}

// attrsOf converts the attributes that llir/llvm has for one place, where its keywords are of type E.
func attrsOf[A any, E enumerator](e *exporter, set ir.AttrSet) []A {
	var made []A
	for _, a := range set {
		e.require(!slices.Contains(essentialAttrs, a.Kind), "the attribute '%s'", a.Kind)
		converted := e.attrWithValue(a)
		if keyword, ok := lookup[E](a.Kind.String()); ok {
			converted = keyword
		}
		if attr, ok := converted.(A); ok {
			made = append(made, attr)
		}
	}
	return made
}

// attrWithValue converts an attribute that is more than a keyword, or returns nil.
func (e *exporter) attrWithValue(a ir.Attr) any {
	switch a.Kind {
	case ir.AttrString:
		if a.Value == "" {
			return llvm.AttrString(a.Key)
		}
		return llvm.AttrPair{Key: a.Key, Value: a.Value}
	case ir.AttrAlign:
		return llvm.Align(a.Int)
	case ir.AttrAlignStack:
		return llvm.AlignStack(a.Int)
	case ir.AttrAllocSize:
		count := int32(a.Int & math.MaxUint32) // -1 if it is absent, for llir/llvm too
		return llvm.AllocSize{ElemSizeIndex: int(a.Int >> 32), NElemsIndex: int(count)}
	case ir.AttrDereferenceable, ir.AttrDereferenceableOrNull:
		return llvm.Dereferenceable{N: a.Int, DerefOrNull: a.Kind == ir.AttrDereferenceableOrNull}
	case ir.AttrByRef:
		return llvm.ByRef{Typ: e.typ(a.Type)}
	case ir.AttrByVal:
		return llvm.Byval{Typ: e.typ(a.Type)}
	case ir.AttrElementType:
		return llvm.ElementType{Typ: e.typ(a.Type)}
	case ir.AttrInAlloca:
		return llvm.InAlloca{Typ: e.typ(a.Type)}
	case ir.AttrPreallocated:
		return llvm.Preallocated{Typ: e.typ(a.Type)}
	case ir.AttrSRet:
		return llvm.SRet{Typ: e.typ(a.Type)}
	}
	return nil
}

// memoryWords returns the old attributes that say as much of some effects as they can.
func memoryWords(effects ir.MemoryEffects) []string {
	if effects == 0 {
		return []string{"readnone"}
	}
	var words []string
	if access := effects.Any(); access != ir.ReadWriteAccess {
		words = append(words, access.String()+"only")
	}
	beyondArgs := effects.With(ir.ArgMem, ir.NoAccess)
	switch {
	case beyondArgs == 0:
		words = append(words, "argmemonly")
	case effects.With(ir.InaccessibleMem, ir.NoAccess) == 0:
		words = append(words, "inaccessiblememonly")
	case beyondArgs.With(ir.InaccessibleMem, ir.NoAccess) == 0:
		words = append(words, "inaccessiblemem_or_argmemonly")
	}
	return words
}
