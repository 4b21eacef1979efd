package cfront

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/abi"
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/emit"
	"github.com/heddle-ir/heddle/core/cfront/internal/lower"
	"github.com/heddle-ir/heddle/core/cfront/internal/report"
	"github.com/heddle-ir/heddle/core/ir"
)

// StageWithRegions names the stage before OpenMP's regions are outlined. Another always follows it.
const StageWithRegions = "regions in place"

// lowerUnit returns the IR of a checked unit, or nil after an error, and shows it at each stage.
func lowerUnit(unit *ast.Unit, d *dialect, log *report.Log, options Options) *ir.Module {
	stage := options.Stage
	target := abi.NewTarget()
	target.HasAVX = d.processor.hasAVX()
	lowerer := lower.New(unit, target, log)
	lowerer.MarksBools = options.MarksBools
	regions := emit.Install(lowerer)
	module := lowerer.Run()
	if log.Errors() > 0 {
		return nil
	}
	d.finish(module)
	if regions.HasRegions() {
		stage(StageWithRegions, module)
		regions.Outline()
		module.MarkVerbatim() // The lowerer has marked all but what outlining makes.
		stage("outlined", module)
	} else {
		stage("lowered", module)
	}
	return module
}
