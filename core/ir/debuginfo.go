package ir

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
)

// StripDebugInfo removes all debug information. It reports whether there was
// any, and where the first of it stood.
func (m *Module) StripDebugInfo() (first diag.Range, stripped bool) {
	found := func(at diag.Range) {
		first = first.Or(at)
		stripped = true
	}
	remove := func(attachments *Attachments, kind string) {
		if n := attachments.Get(kind); n != nil {
			found(n.Range)
			attachments.Set(kind, nil)
		}
	}
	m.NamedMetadata = slices.DeleteFunc(m.NamedMetadata, func(named *NamedMetadata) bool {
		isDebug := strings.HasPrefix(named.Name, "llvm.dbg.") || named.Name == "llvm.gcov"
		if isDebug {
			found(named.Range)
		}
		return isDebug
	})
	for g := range m.Globals() {
		remove(&g.Sym().Metadata, "dbg")
	}
	for _, f := range m.Funcs {
		loops := map[*MDNode]*MDNode{}
		for instr := range f.Instrs() {
			instr.Records = nil
			if len(instr.Metadata) == 0 {
				continue
			}
			remove(&instr.Metadata, "dbg")
			instr.Metadata.Set("DIAssignID", nil)
			instr.Metadata.Set("heapallocsite", nil)
			if loop := instr.Metadata.Get("llvm.loop"); loop != nil {
				if _, seen := loops[loop]; !seen {
					loops[loop] = withoutLocations(loop)
				}
				instr.Metadata.Set("llvm.loop", loops[loop])
			}
		}
	}
	return first, stripped
}

// withoutLocations returns a loop's node less its source range, or nil if it said nothing else.
func withoutLocations(loop *MDNode) *MDNode {
	isLocation := func(md Metadata) bool {
		n, ok := md.(*MDNode)
		return ok && n.Kind == "DILocation"
	}
	if !slices.ContainsFunc(loop.Operands, isLocation) {
		return loop
	}
	rest := slices.DeleteFunc(slices.Clone(loop.Operands), isLocation)
	if len(rest) <= 1 {
		return nil
	}
	stripped := &MDNode{Distinct: true, Operands: rest, Range: loop.Range}
	rest[0] = stripped // a loop's node starts with itself
	return stripped
}
