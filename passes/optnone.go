package passes

import (
	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

var dropOptNonePass = pass.Pass{
	Name:        "drop-optnone",
	Description: "remove optnone, with which clang -O0 keeps other passes off a function",
	Preserves:   analysis.All,
	Required:    true,
	OnFunction:  dropOptNone,
}

func dropOptNone(c *pass.Context, f *ir.Function) (changed bool) {
	if !f.Attrs.Fn.Has(ir.AttrOptNone) {
		return false
	}
	f.Attrs.Fn = f.Attrs.Fn.Without(ir.AttrOptNone)
	c.Remarkf(f.Range, "%s is no longer optnone", f)
	return true
}
