package playground

import (
	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes"
	"github.com/heddle-ir/heddle/passes/pass"
)

// A Pipeline says which passes run on the linked module, before any action sees it.
type Pipeline struct {
	// Passes is written as for LLVM's -passes, such as "mem2reg,cgscc(function-attrs)".
	Passes string `json:"passes,omitempty"`
	// Explain asks the linker and the passes for remarks on their decisions.
	Explain bool `json:"explain,omitempty"`
	// PrintAfterAll asks for the module after each pass, in [Response.Dumps].
	PrintAfterAll bool `json:"printAfterAll,omitempty"`
	// Custom are passes of the program's own, which Passes may name. Whatever one changes is verified.
	// Being code, they have no JSON form, so only a job in this process knows them.
	Custom []pass.Pass `json:"-"`
}

// A Dump is the module as a pass left it.
type Dump struct {
	Pass string `json:"pass"`
	IR   Text   `json:"ir"`
}

// String returns the dump under the heading that opt gives it.
func (d Dump) String() string {
	return "; *** IR Dump After " + d.Pass + " on [module] ***\n" + string(d.IR)
}

// A Pass is a name that [Pipeline.Passes] may use.
type Pass struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

// Passes returns every pass, in the order for a menu.
func Passes() []Pass {
	return convert(passes.List(), func(p pass.Pass) Pass { return Pass{Name: p.Name, Description: p.Description} })
}

// runPasses runs the request's pipeline and says whether the build can go on.
func (b *build) runPasses(module *ir.Module) (ok bool) {
	pipeline, errors := passes.Parse(b.request.Passes, b.request.Custom...)
	if !b.report(errors) {
		return false
	}
	options := passes.Options{Explain: b.request.Explain, Report: b.response.addDiagnostics}
	if b.viewer != nil || b.request.PrintAfterAll {
		options.Show = b.showPass
	}
	return pipeline.Run(module, options)
}

// showPass adds the module after a pass to the view and to the dumps, as far as those are wanted.
func (b *build) showPass(stage passes.Stage) {
	if b.viewer != nil {
		b.viewer.values.original = stage.Original
		b.stage(stage.Name, stage.Module)
	}
	if b.request.PrintAfterAll {
		b.response.Dumps = append(b.response.Dumps, Dump{Pass: stage.Name, IR: Text(asm.Print(stage.Module))})
	}
}
