// Package strip removes what only people read: debug information and names.
package strip

import (
	"strings"

	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is strip.
var Pass = pass.Pass{
	Name:        "strip",
	Description: "remove debug information and every name that the linker does not need",
	Preserves:   analysis.All,
	OnModule:    run,
}

func run(c *pass.Context) (changed bool) {
	m := c.Module
	m.StripDebugInfo()
	kept := pinned(m)
	for g := range m.Globals() {
		if g.Sym().Linkage.IsLocal() && !kept[g] && isStripped(g) {
			g.Sym().SetName("")
		}
	}
	for _, f := range m.Funcs {
		stripLocals(f)
	}
	for _, t := range namedStructs(m) {
		t.SetName("")
	}
	return true
}

// isStripped spares aliases, as LLVM does, and the names that give a global its meaning.
func isStripped(g ir.Global) bool {
	switch g.(type) {
	case *ir.Variable, *ir.Function:
		return !strings.HasPrefix(g.Name(), "llvm.")
	}
	return false
}

// pinned returns the globals that llvm.used and llvm.compiler.used list.
func pinned(m *ir.Module) map[ir.Value]bool {
	globals := map[ir.Value]bool{}
	for _, name := range []string{"llvm.used", "llvm.compiler.used"} {
		list, _ := m.Lookup(name).(*ir.Variable)
		if list == nil {
			continue
		}
		entries, hasEntries := list.Init().(*ir.ConstAggregate)
		if !hasEntries {
			continue
		}
		for _, entry := range entries.Operands() {
			if cast, isCast := entry.(*ir.ConstExpr); isCast {
				entry = cast.Operand(0)
			}
			globals[entry] = true
		}
	}
	return globals
}

func stripLocals(f *ir.Function) {
	for _, p := range f.Params {
		p.SetName("")
	}
	for _, b := range f.Blocks {
		b.SetName("")
		for i := range b.Instrs() {
			i.SetName("")
		}
	}
}
