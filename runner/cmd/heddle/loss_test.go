package main

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/heddle-ir/heddle/core/coretest"
)

// inFolder moves the test to a new folder that has the given files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		must(t, os.WriteFile(name, []byte(text), 0o644))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func checkFiles(t *testing.T, files map[string]string) {
	t.Helper()
	for name, text := range files {
		coretest.Equal(t, name, coretest.Read(t, name), text)
	}
}

const (
	printsNew = "int puts(const char *); int main(void) { puts(\"new\"); }\n"
	// In documents, ^ stands for a backtick.
	fencedSnippet = "^^^c\n// heddle: run\n" + printsNew + "^^^\n"
	rstSnippet    = ".. code:: c\n\n   // heddle: run\n   " + printsNew + "\n"
)

func ticks(text string) string { return strings.ReplaceAll(text, "^", "`") }

func TestUpdateRefusesABlockWithoutAnEnd(t *testing.T) {
	for rest, want := range map[string]string{
		"^^^output\nold\n^^\n\nProse.\n":                          "is not closed: it runs to the end",
		"^^^output\nold\n\nProse.\n\n" + fencedSnippet:            "is not closed: line 10 opens another",
		"^^^output\nold\n^^\n\nProse.\n\n^^^\n":                   "is not closed: line 7 does not match",
		"^^^output\nold\n\nProse.\n\n^^^\ncode\n^^^\nMore.\n":     "is not closed: line 10 seems to open",
		"^^^output\nold^^^\n\nProse.\n\n^^^\n":                    "is not closed: line 6 does not match",
		"^^^output\nold\n    ^^^\n\nProse.\n\n^^^\n":              "is not closed: line 7 does not match",
		"^^^output\nold\n^^^ Prose.\n\n^^^\n":                     "is not closed: line 7 opens another",
		"^^^^output\nold\n^^^\n\nProse.\n":                        "'^^^^output' is not closed",
		"~~~output\nold\n^^^\n\nProse.\n\n~~~c\nint a;\n~~~\n":    "'~~~output' is not closed",
		"> ^^^output\n> old\n\nProse.\n\n^^^\ncode\n^^^\n":        "is not closed",
		"- ^^^output\n  old\n- Prose.\n  ^^^sh\n  make\n  ^^^\n":  "is not closed",
		"^^^{code-block} output\n:name: a\nold\n\nProse.":         "'^^^{code-block} output'",
		"^^^output\nold\n^^^\u200b\n\nProse.\n\n^^^\ncode\n^^^\n": "is not closed",
	} {
		files := map[string]string{"a.md": ticks(fencedSnippet + rest)}
		inFolder(t, files)
		for _, part := range []string{"a.md:5: error: the fence '", ticks(want)} {
			invocation{line: "test --engine=native --update a.md", status: 1, stdout: part}.check(t)
		}
		checkFiles(t, files)
	}
}

func TestOtherBlocksWithoutAnEnd(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"a.md", "^^^^{note}\n" + fencedSnippet + "^^^output\nold\n\nProse.\n^^^^\n", "line 10 closes the directive"},
		{"a.md", "^^^sh\nmake\n^^\n\n" + fencedSnippet, "a.md:1: error: the fence '^^^sh' is not closed"},
		{"a.md", "^^^c\n// heddle: run\n" + printsNew + "\n^^^output\nold\n^^^\n", "a.md:1: error: the fence '^^^c'"},
		{"a.rst", rstSnippet + ".. code:: output\n\n   old\n\n Prose.\n", "a.rst:6: error: the output block"},
		{"a.rst", rstSnippet + ".. code:: output\n\n   old\n\n   .. note:: Prose.\n", "does not end before line 10"},
	} {
		files := map[string]string{test.name: ticks(test.text)}
		inFolder(t, files)
		invocation{line: "test --engine=native --update .", status: 1, stdout: ticks(test.want)}.check(t)
		checkFiles(t, files)
	}
}

// inUTF16 returns text with a byte order mark, and with the high byte of each unit first or second.
func inUTF16(text string, bigEndian bool) string {
	var saved []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		saved = append(saved, byte(unit), byte(unit>>8))
	}
	return string(saved)
}

func TestUpdateKeepsAllElseOfADocument(t *testing.T) {
	markdown := ticks("Café 🧵\n" + fencedSnippet + "^^^output\nold\n^^^\n\n^^^\nProse.\n^^^")
	for _, save := range []func(string) string{
		func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
		func(text string) string { return strings.ReplaceAll(text, "é", "\xe9") },
		func(text string) string { return inUTF16(strings.ReplaceAll(text, "\n", "\r\n"), false) },
		func(text string) string { return inUTF16(text, true) },
	} {
		before := map[string]string{
			"a.md":  markdown,
			"b.rst": rstSnippet + "A quote:\n\n\t.. code:: output\n\n\t   old\n\n        Prose.\n",
		}
		after := map[string]string{}
		for name, text := range before {
			before[name] = save(text)
			after[name] = save(strings.Replace(text, "old", "new", 1))
		}
		inFolder(t, before)
		must(t, os.Symlink("a.md", "link.md"))
		invocation{line: "test --engine=native --update .", stdout: "2 passed"}.check(t)
		checkFiles(t, after)
	}

	damaged := map[string]string{"a.md": inUTF16(markdown+"\n", false) + "\x00\xd8"}
	inFolder(t, damaged)
	invocation{line: "test --engine=native --update a.md", status: 1, stdout: "FAIL", stderr: "UTF-16"}.check(t)
	checkFiles(t, damaged)
}

func TestSourcesAreNotOverwritten(t *testing.T) {
	files := map[string]string{
		"a.c": "#include \"table.def\"\n" + printsNew, "table.def": "int n;\n", "b.c": "int b;\n", "data": "1 2 3\n",
		"a.ll": returnsArgc, "b.ll": "@b = global i8 0\n", "Makefile": "all:\n", "notes": "#include <stdio.h>\n",
		"j.md": "Prose.\n", "k.md": ticks(fencedSnippet), "t.test": "RUN: cat data\n",
	}
	inFolder(t, files)
	must(t, os.Symlink("a.ll", "soft"))
	must(t, os.Symlink("b.c", "other"))
	must(t, os.Link("a.c", "hard"))
	const input, source = "it is the input", "it looks like a source file"
	for line, want := range map[string]string{
		"compile -o a.c a.c": input, "compile -o ./hard a.c": input, "compile -o table.def a.c": input,
		"compile -o b.c a.c": source, "compile -o other a.c": source, "compile -o Makefile a.c": source,
		"compile -o notes a.c": source, "opt -o a.c a.c": input, "link -o soft a.ll b.ll": input,
		"link -o b.ll --override b.ll a.ll": input, "run --trace a.c a.c": input, "run --trace b.ll a.c": source,
		"run --trace data a.c -- data": input, "test --junit j.md k.md": source, "test --junit k.md k.md": input,
	} {
		invocation{line: line, status: 1, stderr: want}.check(t)
	}
	invocation{line: "test --engine=native --junit data t.test", status: 1, stdout: "1 passed", stderr: input}.check(t)
	checkFiles(t, files)

	for _, line := range []string{"opt -o soft a.ll", "compile -o b.ll a.c", "compile -o new.c a.c"} {
		invocation{line: line}.check(t)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAReportThatCannotBePrintedIsAFailure(t *testing.T) {
	inFolder(t, map[string]string{"a.c": printsNew, "a.md": ticks(fencedSnippet)})
	for _, line := range []string{
		"run a.c", "run --json a.c", "check a.c", "explore a.c", "compile a.c", "test --engine=native a.md",
		"--help", "--version", "completion bash",
	} {
		var stderr strings.Builder
		c := &console{stdout: fullDisk{}, stderr: &stderr}
		status := c.execute(t.Context(), strings.Fields(line))
		if status != 1 || strings.Count(stderr.String(), "cannot print the report: no space left") != 1 {
			t.Errorf("heddle %s: status %d, and %q", line, status, &stderr)
		}
	}
	// A command that has nothing to say on standard error does not need it.
	for line, want := range map[string]int{"check a.c": 1, "run a.c": 0} {
		c := &console{stdout: io.Discard, stderr: fullDisk{}}
		if status := c.execute(t.Context(), strings.Fields(line)); status != want {
			t.Errorf("heddle %s: status %d without standard error", line, status)
		}
	}
}

// An interruptedWait is input that never comes, and during which the user presses Ctrl-C.
type interruptedWait struct {
	interrupt func()
	end       <-chan struct{}
}

func (w interruptedWait) Read([]byte) (int, error) {
	w.interrupt()
	<-w.end
	return 0, io.EOF
}

func TestAnInterruptEndsTheWaitForInput(t *testing.T) {
	inFolder(t, map[string]string{"a.c": "int getchar(void); int main(void) { return getchar(); }"})
	for _, line := range []string{"run a.c", "check a.c", "run --scale 1,2 a.c", "explore -"} {
		ctx, interrupt := context.WithCancel(t.Context())
		c := &console{stdin: interruptedWait{interrupt, t.Context().Done()}, stdout: io.Discard, stderr: io.Discard}
		if status := c.execute(ctx, strings.Fields(line)); status != 130 {
			t.Errorf("heddle %s: status %d", line, status)
		}
	}
}
