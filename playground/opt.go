package playground

import "github.com/heddle-ir/heddle/core/asm"

func beginOpt(b *build) task {
	if module := b.module(); module != nil {
		b.response.IR = Text(asm.Print(module))
	}
	return nil
}
