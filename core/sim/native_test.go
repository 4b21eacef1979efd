package sim

import (
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

// Each program prints the same whatever the schedule.
func TestProgramsPrintWhatTheyDoNatively(t *testing.T) {
	for _, pattern := range []string{"testdata/openmp/*.c", "testdata/machine/*.c"} {
		coretest.EachFile(t, pattern, func(t *testing.T, _, source string) {
			t.Parallel()
			want := runNatively(t, source)
			for _, flags := range [][]string{{"-O0", "-g"}, {"-O2"}} {
				module := compile(t, source, flags...)
				for seed := range uint64(samples(1, 3)) {
					result := run(module, Options{Seed: seed})
					wantClean(t, result)
					coretest.Equal(t, "the output at "+flags[0], result.Stdout, want)
				}
			}
		})
	}
}
