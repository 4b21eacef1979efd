package sim

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

func parse(t testing.TB, text string) *ir.Module {
	t.Helper()
	module, problems := asm.Parse(diag.NewFile("test.ll", text))
	if problems.HasErrors() {
		t.Fatal(problems)
	}
	return module
}

func clang(t testing.TB, source string, args ...string) string {
	t.Helper()
	common := []string{"-fopenmp", "-ffp-contract=off", "-w", "-x", "c", "-"}
	return coretest.Run(t, source, coretest.Need(t, "clang-22", "clang-22"), slices.Concat(common, args)...)
}

// compile returns clang's IR for a C program.
func compile(t testing.TB, source string, flags ...string) *ir.Module {
	t.Helper()
	return parse(t, clang(t, source, append(flags, "-S", "-emit-llvm", "-o", "-")...))
}

// runNatively returns what a C program prints on the real libomp, with 4 threads.
func runNatively(t testing.TB, source string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "a.out")
	clang(t, source, "-o", binary, "-lm")
	return coretest.Run(t, "", "env", "OMP_NUM_THREADS=4", "OMP_WAIT_POLICY=passive", binary)
}

// samples returns how many programs or schedules a seeded test tries. The quick ones are the first of the long ones.
func samples(quick, long int) int {
	if testing.Short() {
		return quick
	}
	return long
}

// finish runs a job to its end, in slices of some steps.
func finish(job *Job, slice int64) Result {
	for !job.Step(slice) {
	}
	return job.Result()
}

func run(module *ir.Module, options Options) Result {
	return finish(Start(module, options), math.MaxInt64)
}

func wantClean(t testing.TB, result Result) {
	t.Helper()
	if result.Status != StatusExited || result.ExitCode != 0 || len(result.Findings)+len(result.Diagnostics) > 0 {
		t.Errorf("status %s, exit code %d, findings %v\n%s",
			result.Status, result.ExitCode, result.Findings, result.Diagnostics)
	}
}
