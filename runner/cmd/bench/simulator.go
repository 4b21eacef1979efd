package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/playground"
)

func simulatorProgram(name string) string {
	return "runner/cmd/bench/testdata/simulator/" + name + ".c"
}

// unoptimised returns the path of clang's IR for a program, whose work grows with scale.
func unoptimised(b *bench, name string, scale int, flags ...string) string {
	module := b.path(fmt.Sprintf("%s%d.ll", name, scale))
	compile := command{"clang-22", "-O0", "-ffp-contract=off", "-S", "-emit-llvm", fmt.Sprintf("-DSCALE=%d", scale)}
	b.once(append(append(compile, flags...), "-o", module, simulatorProgram(name)))
	return module
}

func measureSimulator(b *bench) {
	measureInterpreter(b)
	measureVerdict(b)
	measureShadow(b)
}

func measureInterpreter(b *bench) {
	const rounds = 3
	for _, name := range []string{"floats", "arrays", "calls"} {
		module := unoptimised(b, name, 4)
		costs := b.measure(rounds, command{heddle, "run", module}, command{"lli-22", "-force-interpreter", module})
		printRatios(name, costs[0], "lli-22", costs[1])

		wall, _ := b.inChromium(rounds, b.request(playground.Run, module))
		fmt.Printf("    %-14s %9.1f ms wall, and lli-22 takes %.2fx that in CPU\n",
			"in Chromium", milliseconds(wall), float64(costs[1].cpu)/float64(wall))
	}
}

// onFourThreads runs a native program whose threads sleep when they wait, and so take no processor time then.
var onFourThreads = command{"env", "OMP_NUM_THREADS=4", "OMP_WAIT_POLICY=passive"}

func underArcher(b *bench, binary string) command {
	archer := filepath.Join(strings.TrimSpace(b.output(command{"llvm-config-22", "--libdir"})), "libarcher.so")
	const options = "TSAN_OPTIONS=ignore_noninstrumented_modules=1:atexit_sleep_ms=0"
	return slices.Concat(onFourThreads, command{"OMP_TOOL_LIBRARIES=" + archer, options, binary})
}

func measureVerdict(b *bench) {
	source := simulatorProgram("lesson")
	binary := b.path("lesson")
	script := `clang-22 -g -fopenmp -fsanitize=thread -o "$1" "$2" && shift 2 && "$@"`
	ours := command{heddle, "run", source}
	peer := append(command{"sh", "-c", script, "sh", binary, source}, underArcher(b, binary)...)
	if got, want := b.output(ours), b.output(peer); got != want {
		b.check(fmt.Errorf("the lesson prints %q, and under Archer %q", got, want))
	}
	costs := b.measure(9, ours, peer)
	printRatios("from source to verdict", costs[0], "Archer", costs[1])
}

// measureShadow compares the peak of a process with that of one whose program touches nothing.
func measureShadow(b *bench) {
	const mebibytes = 8
	empty := unoptimised(b, "shadow", 0, "-fopenmp")
	full := unoptimised(b, "shadow", mebibytes, "-fopenmp")
	fmt.Printf("  shadow for %d MiB, when neighbouring bytes belong to different threads\n", mebibytes)
	for _, threads := range []int{1, 4, 64, 256} {
		peak := func(module string) int64 {
			return b.once(command{heddle, "run", "--threads", strconv.Itoa(threads), module}).peak
		}
		const touched = mebibytes << 20
		shadow := peak(full) - peak(empty) - touched
		fmt.Printf("    --threads %-4d %9.1fx the memory touched\n", threads, float64(shadow)/touched)
	}
}
