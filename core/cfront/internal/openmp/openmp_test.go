package openmp_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/cfront"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
)

const prelude = `#define LOOP for (int k = 0; k < 9; k++)
int perThread;
#pragma omp threadprivate(perThread)
struct { int first, second; } pair;
const int fixed = 1;
void work(void);
void test(int n, int x, int i, double real, int *p) { int a[9];
`

var expectation = regexp.MustCompile(`// (error|warning): (.*)`)

// Each paragraph is the body of a function. A line that must get a diagnostic
// has a comment with a part of it, and no other line may get one.
func TestDiagnostics(t *testing.T) {
	coretest.EachFile(t, "testdata/*.c", func(t *testing.T, _, text string) {
		for paragraph := range strings.SplitSeq(text, "\n\n") {
			source := prelude + paragraph + "\n}\n"
			_, got := cfront.Compile(diag.NewFile("test.c", source), cfront.Options{})
			for i, line := range strings.Split(source, "\n") {
				want := expectation.FindStringSubmatch(line)
				if want == nil {
					continue
				}
				at := slices.IndexFunc(got, func(d diag.Diagnostic) bool {
					return d.Range.Position().Line == i+1 && fmt.Sprint(d.Severity) == want[1] &&
						strings.Contains(d.Message, want[2])
				})
				if at < 0 {
					t.Errorf("no such diagnostic: %s", line)
				} else {
					got = slices.Delete(got, at, at+1)
				}
			}
			if len(got) > 0 {
				t.Errorf("unexpected: %s\nin\n%s", got, paragraph)
			}
		}
	})
}
