package main

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/playground"
)

func measureTier(b *bench) {
	for _, program := range []struct {
		name       string
		isArchered bool
	}{{"pi", false}, {"mandelbrot", false}, {"stencil", true}, {"product", true}} {
		source := "runner/cmd/bench/testdata/course/" + program.name + ".c"
		binary := b.path(program.name)
		build := command{"clang-22", "-O0", "-fopenmp", "-ffp-contract=off", "-o", binary, source}
		ours := command{heddle, "run", source}
		peer := slices.Concat(onFourThreads, command{binary})
		peerName := "clang -O0"
		if program.isArchered {
			build = append(build, "-g", "-fsanitize=thread")
			peer = underArcher(b, binary)
			peerName = "Archer -O0"
		}
		b.once(build)
		if got, want := b.output(ours), b.output(peer); got != want {
			b.check(fmt.Errorf("%s prints %q, and natively %q", program.name, got, want))
		}
		costs := b.measure(3, ours, peer)
		inBrowser, response := b.inChromium(3, b.request(playground.Run, source))
		peerTime := costs[1].cpu
		fmt.Printf("  %s, %.1f billion steps: %s takes %.0f ms of CPU\n",
			program.name, float64(response.Steps)/1e9, peerName, milliseconds(peerTime))
		fmt.Printf("    heddle run takes %.2fx that, and Chromium %.2fx\n",
			float64(costs[0].cpu)/float64(peerTime), float64(inBrowser)/float64(peerTime))
	}
}
