package playground

import (
	"github.com/heddle-ir/heddle/core/cfront"
	"github.com/heddle-ir/heddle/passes"
)

// mostExplained is the number of stages up to which [ViewOptions.BriefRemarks] leaves nothing out.
const mostExplained = 8

// hasten lets the viewer skip stages before the passes. It does not where files are linked, since only the texts tell
// whether that has changed anything.
func (v *viewer) hasten(r *Request) {
	pipeline, _ := r.parsePasses() // The build reports any error.
	v.expected = pipeline.NumStages()
	v.isHasty = len(r.Files) == 1
}

// maySkip reports whether the next stage, which is no pass, will neither be shown nor be compared with one that is.
func (v *viewer) maySkip(name string) bool {
	number := len(v.stages) + 1
	following := v.expected
	if name == cfront.StageWithRegions {
		following++
	}
	reach := 0 // How far after this stage one may be, and still need it.
	if v.options.Diff {
		reach = 1
	}
	isAskedFor := number <= v.options.Stage && v.options.Stage <= number+reach
	return v.isHasty && !isAskedFor && following > reach
}

// spare keeps a pipeline from making what the listing would not show, since it runs for every keystroke. That leaves
// the module of one stage, and of the one before for a diff, and the remarks up to there.
func (v *viewer) spare(pipeline passes.Pipeline, options *passes.Options) {
	count := pipeline.NumStages()
	// Among the passes, the stage that is shown is 0 or less if it comes before them all.
	shown := v.options.Stage - len(v.stages)
	if v.options.Stage < 1 || shown > count {
		shown = count
	}
	isBrief := v.options.BriefRemarks && count > mostExplained
	options.NeedsModule = func(stage int) bool { return stage == shown || v.options.Diff && stage == shown-1 }
	options.NeedsRemarks = func(stage int) bool {
		return stage == shown || stage < shown && !isBrief || stage == v.options.RewritesOf
	}
}

// viewPass takes in the stage of a pass.
func (b *build) viewPass(stage passes.Stage) {
	v := b.viewer
	if stage.Changed {
		v.listed = nil
	}
	if stage.Module == nil {
		v.skip(Stage{Name: stage.Name}, b.response.Diagnostics)
	} else {
		v.values.original = stage.Original
		v.record(stage.Name, stage.Module, b.response.Diagnostics)
		v.listed = stage.Module
	}
	// The texts cannot tell, as the stage before may not have been printed.
	v.stages[len(v.stages)-1].Changed = stage.Changed
	v.passes = append(v.passes, len(v.stages))
}
