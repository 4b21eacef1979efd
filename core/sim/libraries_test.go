package sim

import (
	"math"
	"testing"

	"github.com/heddle-ir/heddle/core/cfront"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// lower returns our front end's IR for a C program.
func lower(t testing.TB, source string) *ir.Module {
	t.Helper()
	module, problems := cfront.Compile(diag.NewFile("test.c", source), cfront.Options{})
	if module == nil {
		t.Fatal(problems)
	}
	return module
}

// everyBuild returns a program's IR from our front end, and from clang with and without optimisation.
func everyBuild(t testing.TB, source string) map[string]*ir.Module {
	t.Helper()
	return map[string]*ir.Module{
		"ours":      lower(t, source),
		"clang -O0": compile(t, source, "-O0", "-g"),
		"clang -O2": compile(t, source, "-O2", "-g"),
	}
}

func TestTargetRegionHasATeamOfItsOwn(t *testing.T) {
	for name, module := range everyBuild(t, coretest.Read(t, "testdata/target.c")) {
		result := finish(Check(module, Options{}), math.MaxInt64)
		if result.Status != StatusExited || len(result.Findings) > 0 {
			t.Errorf("%s: status %s, findings %v\n%s", name, result.Status, result.Findings, result.Diagnostics)
		}
	}
}
