package effect

import (
	"iter"

	"github.com/heddle-ir/heddle/core/ir"
)

// implications are the attributes of a function that follow from its others.
var implications = []struct {
	kind    ir.AttrKind
	follows func(ir.AttrSet) bool
	why     string
}{
	{
		kind:    ir.AttrNoSync,
		follows: func(s ir.AttrSet) bool { return s.Memory() == 0 && !s.Has(ir.AttrConvergent) },
		why:     "it touches no memory that another thread can see",
	},
	{
		kind:    ir.AttrNoFree,
		follows: func(s ir.AttrSet) bool { return s.Memory().Any()&ir.WriteAccess == 0 },
		why:     "it writes no memory, and freeing counts as writing",
	},
	{
		kind:    ir.AttrMustProgress,
		follows: func(s ir.AttrSet) bool { return s.Has(ir.AttrWillReturn) },
		why:     "it is willreturn",
	},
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
