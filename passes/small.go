package passes

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/verify"
	"github.com/heddle-ir/heddle/passes/pass"
)

// The passes that are too small for a package.
var (
	verifyPass = pass.Pass{
		Name:        "verify",
		Description: "check that the module keeps LLVM's rules",
		Level:       pass.Function,
		Run:         func(c *pass.Context) { c.Diagnostics.Add(verify.Module(c.Module)...) },
	}
	dropOptNonePass = pass.Pass{
		Name:        "drop-optnone",
		Description: "remove optnone, with which clang -O0 keeps other passes off a function",
		Level:       pass.Function,
		Run:         dropOptNone,
	}
)

func dropOptNone(c *pass.Context) {
	for _, f := range c.Module.Funcs {
		if f.Attrs.Fn.Has(ir.AttrOptNone) {
			f.Attrs.Fn = f.Attrs.Fn.Without(ir.AttrOptNone)
			c.Remarkf(f.Range, "%s is no longer optnone", f)
		}
	}
}
