package inferattrs

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// Declare returns a function of the C library, with its attributes, for a pass that wants to add a call of it to
// another. It returns nil if the name may mean something else there, or nothing.
func Declare(caller *ir.Function, name string, funcType *ir.Type) *ir.Function {
	m := caller.Module()
	architecture, _, _ := strings.Cut(m.Triple, "-")
	isHosted := !slices.Contains(freestanding, architecture) && !strings.HasPrefix(architecture, "spir")
	_, forbidsAll := caller.Attrs.Fn.Lookup("no-builtins")
	_, forbidsThis := caller.Attrs.Fn.Lookup("no-builtin-" + name)
	// The table is for targets whose size_t has 64 bits.
	if !isHosted || forbidsAll || forbidsThis || m.Layout().PointerBits(0) != 64 {
		return nil
	}
	if existing := m.Lookup(name); existing != nil {
		f, isFunction := existing.(*ir.Function)
		if !isFunction || !f.IsDeclaration() || f.ValueType != funcType || f.Conv != 0 || isOptedOut(f) {
			return nil
		}
		return f
	}
	f := m.NewFunction(name, funcType)
	models, _ := asm.Parse(diag.NewFile("library.txt", library()[name])) // A test parses the whole table.
	if model := models.Func(name); model != nil && model.ValueType == funcType {
		adopt(f, model)
	}
	return f
}
