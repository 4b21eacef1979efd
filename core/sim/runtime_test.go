package sim

import (
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

// setting returns the text of a comment such as "// env: A=1 B=2".
func setting(source, name string) string {
	_, rest, _ := strings.Cut(source, "// "+name+": ")
	line, _, _ := strings.Cut(rest, "\n")
	return line
}

// Each program prints what its native build does, in every execution that check tries.
func TestLibrariesBehaveAsTheRealOnes(t *testing.T) {
	coretest.EachFile(t, "testdata/runtime/*.c", func(t *testing.T, _, source string) {
		t.Parallel()
		stdin := strings.ReplaceAll(setting(source, "stdin"), `\n`, "\n")
		options := Options{Threads: 4, Env: map[string]string{}, Stdin: stdin}
		bindings := strings.Fields(setting(source, "env"))
		for _, binding := range bindings {
			name, value, _ := strings.Cut(binding, "=")
			options.Env[name] = value
		}
		directory := t.TempDir()
		binary := filepath.Join(directory, "a.out")
		clang(t, source, "-o", binary, "-lm", "-latomic")
		world := []string{"-C", directory, "TZ=UTC", "OMP_NUM_THREADS=4", "OMP_WAIT_POLICY=passive"}
		want := coretest.Run(t, options.Stdin, "env", slices.Concat(world, bindings, []string{binary})...)
		for build, module := range everyBuild(t, source) {
			result := finish(Check(module, options), math.MaxInt64)
			wantClean(t, result)
			for _, outcome := range result.Outcomes {
				coretest.Equal(t, fmt.Sprintf("the output from %s of %s", build, outcome.Replay), outcome.Stdout, want)
			}
		}
	})
}

var expectation = regexp.MustCompile(`(?m)^// ([a-z-]+)(?:: (.*))?\nvoid (\w+)\(void\)`)

// A function that follows "// kind: words" is a program in which check finds
// that kind of bug and no other, and says the words.
func TestLibrariesFindBugs(t *testing.T) {
	coretest.EachFile(t, "testdata/runtime/bugs/*.c", func(t *testing.T, _, source string) {
		t.Parallel()
		cases, main := expectation.FindAllStringSubmatch(source, -1), "int main(int count, char **args) {\n"
		for i, c := range cases {
			main += fmt.Sprintf("if (count == %d) %s();\n", i+1, c[3])
		}
		module := compile(t, source+main+"}\n", "-g")
		for i, c := range cases {
			result := finish(Check(module, Options{Args: make([]string, i)}), math.MaxInt64)
			var kinds []string
			said := result.Diagnostics.Error()
			for _, f := range result.Findings {
				kinds = append(kinds, f.Kind)
				said += "\n" + f.Message
				for _, at := range f.Locations {
					said += "; " + at.Note
				}
			}
			kinds = slices.Compact(kinds)
			if kinds == nil && result.Complete {
				kinds = []string{"nothing"}
			}
			if !slices.Equal(kinds, c[1:2]) || !strings.Contains(said, c[2]) {
				t.Errorf("%s: want %s with %q, got %s", c[3], c[1], c[2], said)
			}
		}
	})
}
