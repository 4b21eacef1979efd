package main

import (
	"fmt"
	"path"

	"github.com/heddle-ir/heddle/playground"
)

// typedPrograms have about 100 lines each: one with OpenMP, one that is all in main, and one of small helpers.
var typedPrograms = []string{hundredLines, "runner/cmd/bench/testdata/grades.c", "runner/cmd/bench/testdata/orbits.c"}

func measureTyping(b *bench) {
	for _, program := range typedPrograms {
		measureOptimisedKeystroke(b, program)
	}
}

// measureOptimisedKeystroke holds the page to the budget of any keystroke, which is what clang takes to lower the file.
func measureOptimisedKeystroke(b *bench, program string) {
	var times struct{ Cold, First, Median float64 }
	b.inBrowser("optimised", b.request(playground.View, program).Files[0].Text, &times)
	clang := b.measure(11, clangLowering(program), append(clangLowering(program), "-O2"))
	fmt.Printf("  from a keystroke to optimised IR for %s %.1f ms\n", path.Base(program), times.Median)
	fmt.Printf("    clang-22 takes %.2fx that to lower it, and %.2fx with -O2\n",
		milliseconds(clang[0].wall)/times.Median, milliseconds(clang[1].wall)/times.Median)
	fmt.Printf("    the first keystroke takes %.0f ms, and the first request, which loads the optimiser, %.0f ms\n",
		times.First, times.Cold)
}
