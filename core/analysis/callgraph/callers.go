package callgraph

import "github.com/heddle-ir/heddle/core/ir"

// HasKnownCallers reports whether a function is only ever called by name, with its own type, from this module.
func HasKnownCallers(f *ir.Function) bool { return f.Linkage.IsLocal() && IsOnlyCalled(f) }

// IsOnlyCalled reports whether each use of a function in this module is a call by name, with its own type.
func IsOnlyCalled(f *ir.Function) bool {
	for use := range f.Uses() {
		if call := use.Instr(); call == nil || use.Index() != 0 || call.CalledFunc() != f {
			return false
		}
	}
	return true
}

// IsExact reports whether a definition is the very one that will run. The linker may put another in the place of a
// weak one, and one that was optimised differently in that of an ODR one.
func IsExact(f *ir.Function) bool {
	return !f.IsDeclaration() && (f.Linkage == ir.External || f.Linkage.IsLocal())
}
