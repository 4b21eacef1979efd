package effect

import (
	"iter"

	"github.com/heddle-ir/heddle/core/ir"
)

var implications = []struct {
	kind    ir.AttrKind
	follows func(ir.AttrSet) bool
	why     string
}{
	{
		ir.AttrNoSync, func(s ir.AttrSet) bool { return s.Memory() == 0 && !s.Has(ir.AttrConvergent) },
		"it touches no memory that another thread can see",
	},
	{
		ir.AttrNoFree, func(s ir.AttrSet) bool { return s.Memory().Any()&ir.WriteAccess == 0 },
		"it writes no memory, and freeing counts as writing",
	},
	{ir.AttrMustProgress, func(s ir.AttrSet) bool { return s.Has(ir.AttrWillReturn) }, "it is willreturn"},
}

// Implied yields each attribute that a function lacks though its others imply it, and why they do.
func Implied(f *ir.Function) iter.Seq2[ir.AttrKind, string] {
	return func(yield func(ir.AttrKind, string) bool) {
		for _, rule := range implications {
			if !f.Attrs.Fn.Has(rule.kind) && rule.follows(f.Attrs.Fn) && !yield(rule.kind, rule.why) {
				return
			}
		}
	}
}
