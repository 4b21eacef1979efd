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
		return strconv.AppendUint(append(out, 'i'), t.size, 10)
	case PointerKind:
		if t.size == 0 {
			return append(out, "ptr"...)
		}
		return append(strconv.AppendUint(append(out, "ptr addrspace("...), t.size, 10), ')')
	case ArrayKind:
		return append(t.appendSequence(append(out, '['), structName), ']')
	case VectorKind:
		out = append(out, '<')
		if t.IsScalable() {
			out = append(out, "vscale x "...)
		}
		return append(t.appendSequence(out, structName), '>')
	case StructKind:
		return t.appendStruct(out, structName)
	case FuncKind:
		return t.appendFunc(out, structName)
	case TargetKind:
		return t.appendTarget(out, structName)
	}
	return append(out, t.name...)
}

func (t *Type) appendSequence(out []byte, structName func(*Type) string) []byte {
	return t.elem.Append(append(strconv.AppendUint(out, t.size, 10), " x "...), structName)
}

func (t *Type) appendStruct(out []byte, structName func(*Type) string) []byte {
	switch {
	case t.IsIdentified() && structName != nil:
		return append(out, structName(t)...)
	case t.IsIdentified():
		return spell.AppendName(append(out, '%'), t.name)
	case t.IsPacked():
		return append(t.appendFields(append(out, '<'), structName), '>')
	}
	return t.appendFields(out, structName)
}

func (t *Type) appendFields(out []byte, structName func(*Type) string) []byte {
	if len(t.members) == 0 {
		return append(out, "{}"...)
	}
	return append(t.appendMembers(append(out, "{ "...), structName), " }"...)
}

func (t *Type) appendFunc(out []byte, structName func(*Type) string) []byte {
	out = t.appendMembers(append(t.elem.Append(out, structName), " ("...), structName)
	if t.IsVariadic() {
		if len(t.members) > 0 {
			out = append(out, ", "...)
		}
		out = append(out, "..."...)
	}
	return append(out, ')')
}

func (t *Type) appendTarget(out []byte, structName func(*Type) string) []byte {
	out = spell.AppendString(append(out, "target("...), t.name)
	if len(t.members) > 0 {
		out = t.appendMembers(append(out, ", "...), structName)
	}
	for _, n := range t.ints {
		out = strconv.AppendUint(append(out, ", "...), uint64(n), 10)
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
