package playground

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/link"
)

// Linking holds the settings for joining several files, which are llvm-link's.
type Linking struct {
	// OnlyNeeded takes from each file only what those before it need.
	OnlyNeeded bool `json:"onlyNeeded,omitempty"`
	// Internalize makes what is taken from all but the first file internal.
	Internalize bool `json:"internalize,omitempty"`
}

// link joins the modules of the request's files, or returns nil after an error.
func (b *build) link(modules []*ir.Module) *ir.Module {
	if len(modules) == 1 && b.request.Action != Link {
		return modules[0]
	}
	options := link.Options{
		OnlyNeeded:  b.request.OnlyNeeded,
		Internalize: b.request.Internalize,
		Explain:     b.request.Explain,
	}
	var plain []*ir.Module
	for i, module := range modules {
		if b.request.Files[i].Override {
			options.Overrides = append(options.Overrides, module)
		} else {
			plain = append(plain, module)
		}
	}
	linked, diagnostics := link.Modules(plain, options)
	if b.report(diagnostics) {
		b.stage("linked", linked)
	}
	return linked
}
