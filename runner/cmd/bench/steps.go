package main

import (
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"

	"github.com/heddle-ir/heddle/playground"
)

const (
	// stepPrograms are whole programs of the kinds that courses use.
	stepPrograms = "runner/cmd/bench/testdata/steps/*.c"
	// highestStepRatio is the aim for each of them.
	highestStepRatio = 1.15
)

// measureSteps runs our IR for each program after our pipeline and after LLVM's. Its figures are the same on any host.
func measureSteps(b *bench) {
	paths, err := filepath.Glob(stepPrograms)
	b.check(err)
	logarithms, highest := 0.0, 0.0
	over := 0
	for _, path := range paths {
		ours := b.runToEnd("-passes="+secondLevel, path)
		theirs := b.runToEnd(b.optimiseByLLVM(path))
		if ours.Stdout != theirs.Stdout {
			b.check(fmt.Errorf("%s prints %q, but %q after opt-22", path, ours.Stdout, theirs.Stdout))
		}
		ratio := float64(ours.Steps) / float64(theirs.Steps)
		fmt.Printf("  %-20s %9d steps, %.2fx those after opt-22\n", filepath.Base(path), ours.Steps, ratio)
		logarithms += math.Log(ratio)
		highest = max(highest, ratio)
		if ratio > highestStepRatio {
			over++
		}
	}
	mean := math.Exp(logarithms / float64(len(paths)))
	fmt.Printf("  %d programs: geometric mean %.2fx, highest %.2fx, %d over %.2fx\n",
		len(paths), mean, highest, over, highestStepRatio)
}

// optimiseByLLVM returns the file of a program's IR after opt-22, without vectorising and unrolling.
func (b *bench) optimiseByLLVM(path string) string {
	plain, optimised := b.path("plain.ll"), b.path("optimised.bc")
	b.output(command{heddle, "compile", "-o", plain, path})
	b.output(command{
		"opt-22", "-passes=" + secondLevel, "-vectorize-loops=false", "-vectorize-slp=false", "-disable-loop-unrolling",
		"-force-vector-width=1", "-force-vector-interleave=1", // A simd loop is vectorised whatever the others say.
		"-o", optimised, plain,
	})
	return optimised
}

// runToEnd runs a program, which must have no finding.
func (b *bench) runToEnd(arguments ...string) (response playground.Response) {
	report := b.output(append(command{heddle, "run", "--json"}, arguments...))
	b.check(json.Unmarshal([]byte(report), &response))
	return response
}
