package ir

import (
	"fmt"
	"math"
	"strings"

	"github.com/heddle-ir/heddle/core/internal/spell"
)

// String returns the attribute as it is written on a parameter or a result.
func (a Attr) String() string { return string(a.Append(nil, nil)) }

// Append appends what String returns, spelling types as [Type.Append] does.
func (a Attr) Append(out []byte, structName func(*Type) string) []byte {
	out = append(out, a.Kind.String()...)
	switch {
	case a.Kind < AttrByRef: // a plain attribute
		return out
	case a.Kind.HasType():
		out = append(out, '(')
		out = a.Type.Append(out, structName)
		return append(out, ')')
	case a.Kind == AttrString:
		out = spell.AppendString(out, a.Key)
		if a.Value == "" {
			return out
		}
		out = append(out, '=')
		return spell.AppendString(out, a.Value)
	case a.Kind == AttrAlign:
		return fmt.Appendf(out, " %d", a.Int)
	case a.Kind == AttrUWTable && a.Int != 1: // async is the default
		return out
	}
	out = append(out, '(')
	out = append(out, a.argument()...)
	return append(out, ')')
}

// argument returns what stands in the attribute's parentheses.
func (a Attr) argument() string {
	high, low := a.Int>>32, uint32(a.Int)
	switch a.Kind {
	case AttrAllocKind:
		return `"` + strings.Join(spell.AllocKinds.Words(a.Int), ",") + `"`
	case AttrNoFPClass:
		return strings.Join(spell.FloatClasses.Words(a.Int), " ")
	case AttrAllocSize, AttrVScaleRange:
		if a.Kind == AttrAllocSize && low == math.MaxUint32 {
			return fmt.Sprint(high)
		}
		return fmt.Sprintf("%d,%d", high, low)
	case AttrCaptures:
		return AttrSet{a}.Captures().String()
	case AttrMemory:
		return MemoryEffects(a.Int).String()
	case AttrUWTable:
		return "sync"
	case AttrRange:
		return fmt.Sprintf("%s %s, %s", a.Ranges[0].Lo.typ, a.Ranges[0].Lo, a.Ranges[0].Hi)
	case AttrInitializes:
		ranges := make([]string, len(a.Ranges))
		for i, r := range a.Ranges {
			ranges[i] = fmt.Sprintf("(%s, %s)", r.Lo, r.Hi)
		}
		return strings.Join(ranges, ", ")
	}
	return fmt.Sprint(a.Int)
}

// String returns the attributes with spaces between them.
func (s AttrSet) String() string {
	words := make([]string, len(s))
	for i, a := range s {
		words[i] = a.String()
	}
	return strings.Join(words, " ")
}
