package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

// wordsAfter returns the words of a comment such as "// env: A=1 B=2".
func wordsAfter(source, label string) []string {
	_, rest, _ := strings.Cut(source, "// "+label+": ")
	line, _, _ := strings.Cut(rest, "\n")
	return strings.Fields(line)
}

// outputOf runs a command line that must succeed, with no more to say than notes.
func outputOf(t *testing.T, stdin string, environ []string, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	c := &console{stdin: strings.NewReader(stdin), stdout: &stdout, stderr: &stderr, environ: environ}
	if status := c.execute(t.Context(), args); status != 0 || strings.Contains(stderr.String(), "warning:") {
		t.Errorf("heddle %s: status %d\n%s", strings.Join(args, " "), status, &stderr)
	}
	return stdout.String()
}

// Each program prints the same whatever the schedule. What clang's own build
// prints on the real libomp is what our IR must print there, and what the
// simulator must print, with no finding, from our IR and from clang's.
func TestOpenMPProgramsPrintWhatClangsBuildDoes(t *testing.T) {
	coretest.EachFile(t, "testdata/openmp/*.c", func(t *testing.T, path, source string) {
		t.Parallel()
		environ := append(wordsAfter(source, "env"), "OMP_NUM_THREADS=4", "OMP_WAIT_POLICY=passive")
		clang := func(stdin string, args ...string) string {
			flags := append(wordsAfter(source, "clang"), "-fopenmp", "-ffp-contract=off", "-w")
			return coretest.Run(t, stdin, coretest.Need(t, "clang-22", "clang-22"), slices.Concat(flags, args)...)
		}
		runNatively := func(language, text string) string {
			binary := filepath.Join(t.TempDir(), "a.out")
			clang(text, "-x", language, "-", "-o", binary, "-latomic", "-lm")
			return coretest.Run(t, "", "env", append(slices.Clip(environ), binary)...)
		}
		want, ours := runNatively("c", source), outputOf(t, "", nil, "compile", path)
		coretest.Equal(t, "the output of our IR on libomp", runNatively("ir", ours), want)
		for name, module := range map[string]string{
			"our IR":            ours,
			"clang's IR at -O0": clang("", "-O0", "-g", "-S", "-emit-llvm", "-o", "-", path),
			"clang's IR at -O2": clang("", "-O2", "-g", "-S", "-emit-llvm", "-o", "-", path),
		} {
			t.Run(name, func(t *testing.T) {
				for _, command := range [][]string{{"run", "-"}, {"run", "--seed=1", "-"}, {"run", "--seed=2", "-"}} {
					coretest.Equal(t, "the simulator's output", outputOf(t, module, environ, command...), want)
				}
			})
		}
	})
}

// With clang's schedule, about half of the runs lose the value on libomp.
func TestLastPrivateSurvivesWorkStealing(t *testing.T) {
	const source = `int main(void) {
		int last = 0;
		#pragma omp parallel for lastprivate(last) schedule(dynamic) num_threads(4)
		for (int i = 0; i < 9; i++) last = i;
		return last != 8;
	}`
	binary := filepath.Join(t.TempDir(), "a.out")
	module := outputOf(t, source, nil, "compile", "-x", "c", "-")
	coretest.Run(t, module, coretest.Need(t, "clang-22", "clang-22"), "-fopenmp", "-w", "-x", "ir", "-", "-o", binary)
	for range 20 {
		coretest.Run(t, "", "env", "OMP_WAIT_POLICY=passive", binary)
	}
}
