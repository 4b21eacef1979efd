// Package dce removes the instructions that nothing would miss.
package dce

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/effect"
	"github.com/heddle-ir/heddle/passes/internal/erase"
	"github.com/heddle-ir/heddle/passes/internal/simplify"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is dce.
var Pass = pass.Pass{
	Name:        "dce",
	Description: "remove instructions that have no use and no effect",
	Level:       pass.Function,
	Run:         pass.Optimizing(run),
}

func run(c *pass.Context, f *ir.Function) {
	eraser := erase.New(f)
	var work simplify.Worklist
	for i := range f.Instrs() {
		work.Add(i)
	}
	for i := range work.Drain() {
		if eraser.IsDead(i) {
			c.Remarkf(i.Range.Or(f.Range), "'%s' is removed: it has no use and no effect", c.Quote(i))
			work.AddOperands(i)
			eraser.Erase(i)
		}
	}
	eraser.Settle()
	if c.Explain {
		explainRest(c, f)
	}
}

// explainRest says why each value that nothing uses is still computed.
func explainRest(c *pass.Context, f *ir.Function) {
	for i := range f.Instrs() {
		if i.Type() == ir.Void || i.HasUses() || i.Op.IsTerminator() || i.Op.IsPad() {
			continue
		}
		why := "it may never return"
		switch {
		case i.Op == ir.OpLoad:
			why = "it is volatile or orders other accesses"
		case effect.Access(i)&ir.WriteAccess != 0:
			why = "it may write memory"
		case effect.MayThrow(i):
			why = "it may throw"
		}
		c.Remarkf(i.Range.Or(f.Range), "%s has no use, but stays: %s", i, why)
	}
}
