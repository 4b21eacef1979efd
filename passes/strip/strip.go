// Package strip removes what only people read: debug information and names.
package strip

import (
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is strip.
var Pass = pass.Pass{
	Name:        "strip",
	Description: "remove debug information and every name that the linker does not need",
	Run:         run,
}

func run(c *pass.Context) {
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
		if entries, ok := list.Init().(*ir.ConstAggregate); ok {
			for _, entry := range entries.Operands() {
				if cast, ok := entry.(*ir.ConstExpr); ok {
					entry = cast.Operand(0)
				}
				globals[entry] = true
			}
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
