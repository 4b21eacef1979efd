package cfront

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/report"
	"github.com/heddle-ir/heddle/core/ir"
)

func lowerUnit(unit *ast.Unit, log *report.Log, _ func(name string, module *ir.Module)) *ir.Module {
	log.Errorf(unit.File.Range(0, 0), "lowering C to IR is not supported yet")
	return nil
}
