package intrinsic

import (
	"fmt"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

var mangledKeywords = map[*ir.Type]string{
	ir.Void:         "isVoid",
	ir.MetadataType: "Metadata",
	ir.X86AMX:       "x86amx",
	ir.BFloat:       "bf16",
	ir.PPCFP128:     "ppcf128",
}

// mangle returns the name of a family with its overloads spelt after it.
func mangle(family string, overloads []*ir.Type) string {
	return family + mangleAll(".", overloads)
}

// mangleType spells a type as part of a name: f32, p0, a2i8, v4i32, nxv2i64, sl_i32i1s.
func mangleType(t *ir.Type) string {
	if keyword := mangledKeywords[t]; keyword != "" {
		return keyword
	}
	switch t.Kind() {
	case ir.FloatKind:
		return fmt.Sprint("f", t.Bits())
	case ir.PointerKind:
		return fmt.Sprint("p", t.AddrSpace())
	case ir.ArrayKind:
		return fmt.Sprint("a", t.Len(), mangleType(t.Elem()))
	case ir.VectorKind:
		if t.IsScalable() {
			return fmt.Sprint("nxv", t.Len(), mangleType(t.Elem()))
		}
		return fmt.Sprint("v", t.Len(), mangleType(t.Elem()))
	case ir.StructKind:
		if t.IsIdentified() {
			return "s_" + t.Name() + "s"
		}
		return "sl_" + mangleAll("", t.Fields()) + "s"
	case ir.TargetKind:
		name := []byte("t" + t.Name() + mangleAll("_", t.Params()))
		for _, n := range t.IntParams() {
			name = fmt.Append(name, "_", n)
		}
		return string(name) + "t"
	}
	return t.String()
}

func mangleAll(separator string, types []*ir.Type) string {
	var text strings.Builder
	for _, t := range types {
		text.WriteString(separator + mangleType(t))
	}
	return text.String()
}
