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
		source, binary := "runner/cmd/bench/testdata/course/"+program.name+".c", b.path(program.name)
		build := command{"clang-22", "-O0", "-fopenmp", "-ffp-contract=off", "-o", binary, source}
		ours, peer, peerName := command{heddle, "run", source}, slices.Concat(onFourThreads, command{binary}), "clang -O0"
		if program.isArchered {
			build, peer, peerName = append(build, "-g", "-fsanitize=thread"), underArcher(b, binary), "Archer -O0"
		}
		b.once(build)
		if got, want := b.output(ours), b.output(peer); got != want {
			b.check(fmt.Errorf("%s prints %q, and natively %q", program.name, got, want))
		}
		costs := b.measure(3, ours, peer)
		inBrowser, response := b.inChromium(3, b.request(playground.Run, source))
		fmt.Printf("  %s, %.1f billion steps: %s takes %.0f ms of CPU\n    heddle run takes %.2fx that, and Chromium %.2fx\n", program.name,
			float64(response.Steps)/1e9, peerName, milliseconds(costs[1].cpu), float64(costs[0].cpu)/float64(costs[1].cpu), float64(inBrowser)/float64(costs[1].cpu))
	}
}
