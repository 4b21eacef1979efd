package cfront

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/lower"
	"github.com/heddle-ir/heddle/core/cfront/internal/report"
	"github.com/heddle-ir/heddle/core/ir"
)

func lowerUnit(unit *ast.Unit, log *report.Log, stage func(name string, module *ir.Module)) *ir.Module {
	module := lower.New(unit, log).Run()
	stage("lowered", module)
	return module
}
