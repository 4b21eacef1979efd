package main

import (
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/heddle-ir/heddle/playground"
)

const secondLevel = "default<O2>"

// typedPrograms have about 100 lines each: one with OpenMP, one that is all in main, and one of small helpers.
var typedPrograms = []string{hundredLines, "runner/cmd/bench/testdata/grades.c", "runner/cmd/bench/testdata/orbits.c"}

func measurePipeline(b *bench) {
	optimise := func(functions int) (ours cost) {
		// At -O0 clang marks every function optnone and noinline.
		module := plainModule(b, functions, "-O2", "-Xclang", "-disable-llvm-passes")
		text, err := os.ReadFile(module)
		b.check(err)
		arguments := command{"-S", "-passes=" + secondLevel, module}
		peer := append(command{"opt-22", "-vectorize-loops=false", "-vectorize-slp=false"}, arguments...)
		costs := b.measure(3, append(command{heddle, "opt"}, arguments...), peer)
		printRatios(fmt.Sprintf("%d lines", strings.Count(string(text), "\n")), costs[0], peer[0], costs[1])
		return costs[0]
	}
	printGrowth(optimise(100), optimise(1000))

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
