package lower

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/ir"
)

type describer struct{}

func newDescriber() describer { return describer{} }

func (d *describer) describe(*ir.Attachments, *ast.Symbol) {}
