package main

import (
	"fmt"
	"os"
	"strings"
)

const secondLevel = "default<O2>"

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
}
