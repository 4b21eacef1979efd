package sim

import (
	"strings"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/tier"
	"github.com/heddle-ir/heddle/core/sim/internal/translate"
)

type (
	// A Host compiles WebAssembly for the simulator's second tier.
	Host = tier.Host
	// Code is what a Host has compiled.
	Code = tier.Code
)

// WebAssembly returns the text of what the second tier makes of a valid module's
// functions. One that is too large for it is left out.
func WebAssembly(module *ir.Module) (listing asm.Listing, problems diag.List) {
	program, problems := translate.Module(module)
	if problems != nil {
		return listing, problems
	}
	translator := tier.NewTranslator(program)
	var functions []*tier.Analysis
	for index := range program.Functions {
		if a := translator.Analysis(index); a != nil {
			functions = append(functions, a)
		}
	}
	var text strings.Builder
	smallest := memory.Layout{Shadow: memory.SharedRoom, Extents: memory.FewestExtents}
	for _, line := range translator.Module(functions, smallest).Text() {
		var origin asm.Origin
		if line.Origin > 0 {
			origin.Range = program.Instr(line.Origin - 1).Range
		}
		text.WriteString(line.Text + "\n")
		listing.Lines = append(listing.Lines, origin)
	}
	listing.Text = text.String()
	return listing, nil
}
