package sim

import (
	"os"
	"strconv"
	"strings"
	"testing"
)

func TestMathematicsIsWithinAnUlpOfGlibc(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile("testdata/libm.c")
	if err != nil {
		t.Fatal(err)
	}
	result := run(compile(t, string(source), "-fno-builtin"), Options{})
	wantClean(t, result)
	got, want := strings.Fields(result.Stdout), strings.Fields(runNatively(t, "#define REFERENCE\n"+string(source)))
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
