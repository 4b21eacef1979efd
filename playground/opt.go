package playground

import (
	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/llir"
	"github.com/heddle-ir/heddle/core/sim"
)

func beginOpt(b *build) task {
	switch module := b.module(); {
	case module == nil:
	case b.request.WebAssembly:
		if listing, problems := sim.WebAssembly(module); b.report(problems) {
			b.response.IR = Text(listing.Text)
		}
	case !b.request.TypedPointers:
		b.response.IR = Text(asm.Print(module))
	default:
		if typed, refusals := llir.Export(module); b.report(refusals) {
			b.response.IR = Text(typed.String())
		}
	}
	return nil
}
