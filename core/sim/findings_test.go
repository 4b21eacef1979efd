package sim

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/ir"
)

// A program in testdata/findings marks a line of each finding that Check must
// make, with "// want KIND: PATTERN". Check must make no other. With "// -O2
// too" it holds for optimised IR as well, whatever the words.
var wantComment = regexp.MustCompile(`// want ([a-z-]+): (.*)`)

type want struct {
	line    int
	kind    string
	message *regexp.Regexp
}

func wants(source string) (list []want) {
	for i, line := range strings.Split(source, "\n") {
		if match := wantComment.FindStringSubmatch(line); match != nil {
			list = append(list, want{i + 1, match[1], regexp.MustCompile(match[2])})
		}
	}
	return list
}

func describe(f Finding) string {
	text := f.Kind + ": " + f.Message
	for _, at := range f.Locations {
		text += fmt.Sprintf(" | %d: %s", at.Line, at.Note)
	}
	return text
}

func (w want) matches(f Finding) bool {
	return f.Kind == w.kind && w.message.MatchString(describe(f)) &&
		slices.ContainsFunc(f.Locations, func(at Location) bool { return at.Line == w.line })
}

func checkFindings(t *testing.T, module *ir.Module, wanted []want) {
	t.Helper()
	result := finish(Check(module, Options{}), 100_000)
	if result.Status != StatusExited && result.Status != StatusStopped {
		t.Fatalf("status %s: %s", result.Status, result.Diagnostics)
	}
	for _, w := range wanted {
		if !slices.ContainsFunc(result.Findings, w.matches) {
			t.Errorf("line %d: no %s like %s", w.line, w.kind, w.message)
		}
	}
	for _, f := range result.Findings {
		if !slices.ContainsFunc(wanted, func(w want) bool { return w.matches(f) }) {
			t.Errorf("unexpected %s", describe(f))
		}
		again := run(module, Options{Replay: f.Replay})
		if !slices.ContainsFunc(again.Findings, func(other Finding) bool { return describe(other) == describe(f) }) {
			t.Errorf("the token %s does not reproduce %s", f.Replay, describe(f))
		}
	}
}

func TestFindings(t *testing.T) {
	coretest.EachFile(t, "testdata/findings/*.c", func(t *testing.T, _, source string) {
		t.Parallel()
		wanted := wants(source)
		t.Run("clang -O0", func(t *testing.T) { checkFindings(t, compile(t, source, "-g"), wanted) })
		if strings.Contains(source, "// -O2 too") {
			for i := range wanted {
				wanted[i].message = regexp.MustCompile("")
			}
			t.Run("clang -O2", func(t *testing.T) { checkFindings(t, compile(t, source, "-g", "-O2"), wanted) })
		}
	})
}
