package main

import (
	"fmt"
	"strings"

	"github.com/heddle-ir/heddle/playground"
)

const inference = "-passes=function-attrs"

func measureAttributes(b *bench) {
	module := b.path("ssa.ll")
	text := b.output(command{heddle, "opt", "-S", "-passes=drop-optnone,mem2reg", plainModule(b, 1800)})
	b.write("ssa.ll", text)
	infer := func(tool command, path string) command { return append(tool, "-S", inference, path) }
	ours := command{heddle, "opt"}
	what := fmt.Sprintf("%d lines", strings.Count(text, "\n"))
	b.compare(what, 7, infer(ours, module), infer(command{"opt-22"}, module))

	for _, shape := range []struct {
		name    string
		size    int
		isCycle bool
	}{{"a chain", 20_000, false}, {"a cycle", 5_000, true}} {
		small := calls(b, shape.size/10, shape.isCycle)
		large := calls(b, shape.size, shape.isCycle)
		costs := b.measure(5, infer(ours, small), infer(ours, large))
		request := b.request(playground.Opt, large)
		request.Passes = "function-attrs"
		inBrowser, _ := b.inChromium(1, request)
		fmt.Printf("  %s of %d calls takes %.0f ms, and %.0f ms in Chromium\n",
			shape.name, shape.size, milliseconds(costs[1].wall), milliseconds(inBrowser))
		printGrowth(costs[0], costs[1])
	}
}

// calls returns the path of a module in which each function hands a pointer to the next.
func calls(b *bench, count int, isCycle bool) string {
	var text strings.Builder
	for n := range count {
		fmt.Fprintf(&text, "define ptr @f%d(ptr %%p) {\n  %%q = call ptr @f%d(ptr %%p)\n  ret ptr %%q\n}\n", n, n+1)
	}
	closing := ""
	if isCycle {
		closing = "call ptr @f0(ptr %p)"
	}
	fmt.Fprintf(&text, "define ptr @f%d(ptr %%p) {\n  store i8 0, ptr %%p\n  %s\n  ret ptr %%p\n}\n", count, closing)
	return b.write(fmt.Sprintf("calls%d.ll", count), text.String())
}
