package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/playground"
)

// runawayStatuses are those of a finding and of a limit.
var runawayStatuses = []int{66, 124}

// measureLimits uses check, whose first execution is that of run.
func measureLimits(b *bench) {
	programs, err := filepath.Glob("runner/cmd/bench/testdata/runaways/*.c")
	b.check(err)
	b.once(command{heddle, "run", "--engine=wazero", simulatorProgram("lesson")}) // This fills the cache.
	fmt.Printf("  %-20s %-16s %10s %10s %10s\n", "peak, in MB", "ends with", "native", "wazero", "Chromium")
	for _, program := range programs {
		var inChromium struct {
			Peak     int64
			Response playground.Response
		}
		b.inBrowser("peak", b.request(playground.Check, program), &inChromium)
		fmt.Printf("  %-20s %-16s %10d %10d %10d\n",
			strings.TrimSuffix(filepath.Base(program), ".c"), b.ending(inChromium.Response),
			b.runawayPeak("native", program)/1e6, b.runawayPeak("wazero", program)/1e6, inChromium.Peak/1e6)
	}
}

// ending returns the limit or the finding that has stopped a program.
func (b *bench) ending(response playground.Response) string {
	if response.Limit != "" {
		return response.Limit + " limit"
	}
	if len(response.Findings) == 0 {
		b.check(fmt.Errorf("a runaway ends with neither a finding nor a limit: %s", response.Report()))
	}
	return response.Findings[0].Kind
}

func (b *bench) runawayPeak(engine, program string) int64 {
	b.check(resetPeakMemory())
	process := exec.Command(heddle, "check", "--engine="+engine, program)
	output, err := process.CombinedOutput()
	if !slices.Contains(runawayStatuses, process.ProcessState.ExitCode()) {
		b.check(fmt.Errorf("%s ends with neither a finding nor a limit (%w): %s", process, err, output))
	}
	return peakMemory(process.ProcessState)
}
