package main

import (
	"fmt"
	"time"

	"github.com/heddle-ir/heddle/playground"
)

// coursePrograms are in testdata/course. Each is of another shape.
var coursePrograms = []string{
	"pi", "mandelbrot", "billion_strips", "stencil", "plate", "product", "bodies", "life",
	"sort", "search", "task_tree", "queens", "histogram", "locked_counter", "queue",
	"lists", "medians", "locals", "regions", "paths",
}

// shortRun is the most that Archer takes for a program which is run several times. Any other is run once, since
// together they are long. So is each in Chromium, where a second run would find more of the module optimised.
const shortRun = 1500 * time.Millisecond

func measureTier(b *bench) {
	var requests []playground.Request
	var peers, ours []cost
	for _, name := range coursePrograms {
		source := "runner/cmd/bench/testdata/course/" + name + ".c"
		binary := b.path(name)
		b.once(command{
			"clang-22", "-O0", "-g", "-fopenmp", "-fsanitize=thread", "-ffp-contract=off", "-o", binary, source, "-lm",
		})
		b.check(resetPeakMemory())
		want, peerCost := b.outputAndCost(underArcher(b, binary))
		got, ourCost := b.outputAndCost(command{heddle, "run", source})
		if got != want {
			b.check(fmt.Errorf("%s prints %q, and natively %q", name, got, want))
		}
		if peerCost.cpu < shortRun {
			medians := b.measure(3, underArcher(b, binary), command{heddle, "run", source})
			peerCost, ourCost = medians[0], medians[1]
		}
		peers = append(peers, peerCost)
		ours = append(ours, ourCost)
		requests = append(requests, b.request(playground.Run, source))
	}

	fmt.Printf("  %-15s %14s %11s %11s %9s %9s\n",
		"", "million steps", "Archer, CPU", "heddle run", "its peak", "Chromium")
	for i, timing := range b.allInChromium(requests) {
		peer := milliseconds(peers[i].cpu)
		fmt.Printf("  %-15s %14d %8.0f ms %10.2fx %6d MB %8.2fx\n", coursePrograms[i], timing.Response.Steps/1e6,
			peer, milliseconds(ours[i].cpu)/peer, ours[i].peak/1e6, timing.Milliseconds/peer)
	}
}
