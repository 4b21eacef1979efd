package sim

import (
	"strconv"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

func TestMathematicsIsWithinAnUlpOfGlibc(t *testing.T) {
	t.Parallel()
	source := coretest.Read(t, "testdata/libm.c")
	result := run(compile(t, source, "-fno-builtin"), Options{})
	wantClean(t, result)
	got, want := strings.Fields(result.Stdout), strings.Fields(runNatively(t, "#define REFERENCE\n"+source))
	if len(got) != len(want) {
		t.Fatalf("%d words, want %d", len(got), len(want))
	}
	inexact := 0
	for i := 1; i < len(got); i += 2 {
		ours, _ := strconv.ParseInt(got[i], 10, 64)
		theirs, _ := strconv.ParseInt(want[i], 10, 64)
		if ours != theirs {
			inexact++
		}
		if max(ours-theirs, theirs-ours) > 1 || ours < 0 != (theirs < 0) {
			t.Errorf("%s has the bits %#x, want %#x", want[i-1], uint64(ours), uint64(theirs))
		}
	}
	if results := len(got) / 2; inexact > results/200 {
		t.Errorf("%d of %d results are not the nearest double", inexact, results)
	}
}
