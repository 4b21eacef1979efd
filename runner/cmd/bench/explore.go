package main

import (
	"fmt"
	"path/filepath"

	"github.com/heddle-ir/heddle/playground"
)

const (
	disjointWrites = `#include <omp.h>
_Atomic int cells[64];
int main(void) {
#pragma omp parallel
  cells[omp_get_thread_num()] = 1;
}
`
	sharedCounter = `_Atomic int count;
int main(void) {
#pragma omp parallel num_threads(8)
  count++;
}
`
)

func measureExploring(b *bench) {
	disjoint := b.request(playground.Explore, b.write("disjoint.c", disjointWrites))
	for _, threads := range []int{2, 8, 64} {
		disjoint.Threads = threads
		executions := playground.Do(disjoint).Executions
		fmt.Printf("  %d threads that write disjoint data take %d execution\n", threads, executions)
	}

	counter := b.write("counter.c", sharedCounter)
	native := b.measure(3, command{heddle, "explore", counter})[0].wall
	inBrowser, response := b.inChromium(3, b.request(playground.Explore, counter))
	count := float64(response.Executions)
	fmt.Printf("  8 threads that add to a counter take %.0f executions: %.0f a second, and %.0f in Chromium\n",
		count, count/native.Seconds(), count/inBrowser.Seconds())

	shapes, err := filepath.Glob("playground/testdata/litmus/*.litmus")
	b.check(err)
	for _, path := range shapes {
		wall, _ := b.inChromium(3, b.request(playground.Explore, path))
		fmt.Printf("  %-14s %5.1f ms in Chromium\n", filepath.Base(path), milliseconds(wall))
	}
}
