package sim

import (
	"path/filepath"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

func TestIRPrintsWhatItDoesNatively(t *testing.T) {
	coretest.EachFile(t, "testdata/machine/*.ll", func(t *testing.T, path, text string) {
		binary := filepath.Join(t.TempDir(), "a.out")
		coretest.Run(t, "", coretest.Need(t, "clang-22", "clang-22"), "-o", binary, path, "-lm")
		result := run(parse(t, text), Options{})
		wantClean(t, result)
		coretest.Equal(t, "the output", result.Stdout, coretest.Run(t, "", binary))
	})
}
