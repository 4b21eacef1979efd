package main

import (
	"fmt"

	"github.com/heddle-ir/heddle/playground"
)

func measurePage(b *bench) {
	text := func(path string) playground.Text { return b.request(playground.View, path).Files[0].Text }
	var seen struct {
		Bytes                                           int
		IsEditableEarly                                 bool
		Keystroke, TaskInRun, TaskInModule, TaskInTrace float64
		Events                                          int
	}
	sources := map[string]playground.Text{"program": text(hundredLines), "module": text(plainModule(b, 200))}
	b.inBrowser("page", sources, &seen)
	clang := milliseconds(b.measure(11, clangLowering(hundredLines))[0].wall)
	fmt.Printf("  the first load is %.3f MB, as `serve` sends it\n", float64(seen.Bytes)/1e6)
	fmt.Printf("  the editor takes text, under a progress bar, before the module arrives: %v\n", seen.IsEditableEarly)
	fmt.Printf("  from a keystroke to new IR %.1f ms, and clang-22 takes %.2fx that\n",
		seen.Keystroke, clang/seen.Keystroke)
	fmt.Printf("  the longest task of the main thread, or 0 if none reaches 50 ms:\n")
	fmt.Printf("    %4.0f ms in a long run\n", seen.TaskInRun)
	fmt.Printf("    %4.0f ms with a module of 20,000 lines\n", seen.TaskInModule)
	fmt.Printf("    %4.0f ms with a timeline of %d events\n", seen.TaskInTrace, seen.Events)
}
