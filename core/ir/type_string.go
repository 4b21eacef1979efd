package ir

import (
	"strconv"

	"github.com/heddle-ir/heddle/core/internal/spell"
)

// String returns t as LLVM writes it. An identified struct is its name.
func (t *Type) String() string { return string(t.Append(nil, nil)) }

// Append appends t as LLVM writes it. If structName is not nil, it supplies
// the spelling of each identified struct, "%" included.
func (t *Type) Append(out []byte, structName func(*Type) string) []byte {
	switch t.kind {
	case IntKind:
		out = append(out, 'i')
		return strconv.AppendUint(out, t.size, 10)
	case PointerKind:
		if t.size == 0 {
			return append(out, "ptr"...)
		}
		out = append(out, "ptr addrspace("...)
		out = strconv.AppendUint(out, t.size, 10)
		return append(out, ')')
	case ArrayKind:
		out = append(out, '[')
		out = t.appendSequence(out, structName)
		return append(out, ']')
	case VectorKind:
		out = append(out, '<')
		if t.IsScalable() {
			out = append(out, "vscale x "...)
		}
		out = t.appendSequence(out, structName)
		return append(out, '>')
	case StructKind:
		return t.appendStruct(out, structName)
	case FuncKind:
		return t.appendFunc(out, structName)
	case TargetKind:
		return t.appendTarget(out, structName)
	}
	return append(out, t.name...)
}

// appendSequence appends the "4 x i32" of an array or a vector.
func (t *Type) appendSequence(out []byte, structName func(*Type) string) []byte {
	out = strconv.AppendUint(out, t.size, 10)
	out = append(out, " x "...)
	return t.elem.Append(out, structName)
}

// appendStruct appends %name, <{ i8, i32 }> or { i8, i32 }.
func (t *Type) appendStruct(out []byte, structName func(*Type) string) []byte {
	switch {
	case t.IsIdentified() && structName != nil:
		return append(out, structName(t)...)
	case t.IsIdentified():
		out = append(out, '%')
		return spell.AppendName(out, t.name)
	case t.IsPacked():
		out = append(out, '<')
		out = t.appendFields(out, structName)
		return append(out, '>')
	}
	return t.appendFields(out, structName)
}

func (t *Type) appendFields(out []byte, structName func(*Type) string) []byte {
	if len(t.members) == 0 {
		return append(out, "{}"...)
	}
	out = append(out, "{ "...)
	out = t.appendMembers(out, structName)
	return append(out, " }"...)
}

// appendFunc appends i32 (ptr, ...).
func (t *Type) appendFunc(out []byte, structName func(*Type) string) []byte {
	out = t.elem.Append(out, structName)
	out = append(out, " ("...)
	out = t.appendMembers(out, structName)
	if t.IsVariadic() {
		if len(t.members) > 0 {
			out = append(out, ", "...)
		}
		out = append(out, "..."...)
	}
	return append(out, ')')
}

// appendTarget appends target("name", i32, 1).
func (t *Type) appendTarget(out []byte, structName func(*Type) string) []byte {
	out = append(out, "target("...)
	out = spell.AppendString(out, t.name)
	if len(t.members) > 0 {
		out = append(out, ", "...)
		out = t.appendMembers(out, structName)
	}
	for _, n := range t.ints {
		out = append(out, ", "...)
		out = strconv.AppendUint(out, uint64(n), 10)
	}
	return append(out, ')')
}

func (t *Type) appendMembers(out []byte, structName func(*Type) string) []byte {
	for i, member := range t.members {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = member.Append(out, structName)
	}
	return out
}
