package runner

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/playground"
)

// In a file of testdata/values, each function "int NAME(void)" is a program. A line of each finding
// that it must make has "// want KIND: PATTERN", or "// want KIND in NAME: PATTERN" outside its body.
var (
	programStart = regexp.MustCompile(`^int (\w+)\(void\)`)
	wantComment  = regexp.MustCompile(`// want ([a-z-]+)(?: in (\w+))?: (.*)`)
)

type want struct {
	line  int
	kind  string
	words *regexp.Regexp
}

func programsIn(source string) map[string][]want {
	wants, name := map[string][]want{}, ""
	for i, line := range strings.Split(source, "\n") {
		if match := programStart.FindStringSubmatch(line); match != nil {
			name = match[1]
			wants[name] = slices.Clip(wants[name])
		}
		if match := wantComment.FindStringSubmatch(line); match != nil {
			owner := cmp.Or(match[2], name)
			wants[owner] = append(wants[owner], want{i + 1, match[1], regexp.MustCompile(match[3])})
		}
	}
	return wants
}

func describe(f playground.Finding) string {
	text := f.Message
	for _, at := range f.Locations {
		text += fmt.Sprintf(" | %d: %s", at.Line, at.Note)
	}
	return text
}

func (w want) matches(f playground.Finding) bool {
	return f.Kind == w.kind && f.Locations[0].Line == w.line && w.words.MatchString(describe(f))
}

func checkWants(t *testing.T, response playground.Response, wants []want) {
	t.Helper()
	if response.Status == "error" || response.Status == "limit" {
		t.Fatal(response.Report())
	}
	for _, w := range wants {
		if !slices.ContainsFunc(response.Findings, w.matches) {
			t.Errorf("line %d: no %s like %s", w.line, w.kind, w.words)
		}
	}
	for _, f := range response.Findings {
		if !slices.ContainsFunc(wants, func(w want) bool { return w.matches(f) }) {
			t.Errorf("unexpected %s: %s", f.Kind, describe(f))
		}
	}
}

func eachProgram(t *testing.T, test func(t *testing.T, source string, wants []want)) {
	t.Helper()
	coretest.EachFile(t, "testdata/values/*.c", func(t *testing.T, _, source string) {
		for name, wants := range programsIn(source) {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				test(t, source+"int main(void) { return "+name+"() == -1; }\n", wants)
			})
		}
	})
}

func TestMissingValuesAndEndedBlocks(t *testing.T) {
	engine := Native()
	t.Cleanup(func() { _ = engine.Close() })
	eachProgram(t, func(t *testing.T, source string, wants []want) {
		request := playground.Request{Action: playground.Check}
		request.Files = []playground.File{{Name: "a.c", Text: playground.Text(source)}}
		checkWants(t, engine.Do(t.Context(), request), wants)
		request.Action, request.Tier = playground.Run, "interpreter"
		want := string(engine.Do(t.Context(), request).JSON())
		request.Tier = "compiled"
		coretest.Equal(t, "the compiled tier's JSON", string(engine.Do(t.Context(), request).JSON()), want)
	})
}

// An optimiser may remove a fault, so only the correct programs are tried.
func TestCorrectProgramsStayCleanInClangsIR(t *testing.T) {
	clang, engine := coretest.Need(t, "clang-22", "clang-22"), Native()
	t.Cleanup(func() { _ = engine.Close() })
	eachProgram(t, func(t *testing.T, source string, wants []want) {
		if len(wants) > 0 {
			return
		}
		for _, flags := range []string{"-O0 -Xclang -fsanitize-address-use-after-scope", "-O1", "-O2"} {
			args := strings.Fields(flags + " -g -w -fopenmp -S -emit-llvm -o - -x c -")
			checkWants(t, engine.Do(t.Context(), runOf(coretest.Run(t, source, clang, args...), 10_000_000)), nil)
		}
	})
}
