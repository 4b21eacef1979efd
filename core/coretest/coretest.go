// Package coretest holds what the tests of every folder share: outside tools
// as oracles, and golden files. It is for Heddle's own tests, not for users.
package coretest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Need returns the path of a tool that comes with the named Debian package.
// Without the tool the test is skipped, or fails if CI=true.
func Need(t testing.TB, tool, debianPackage string) string {
	t.Helper()
	path, err := exec.LookPath(tool)
	if err != nil {
		Missing(t, tool, "apt-get install "+debianPackage)
	}
	return path
}

// Missing skips the test for want of something that a command would provide.
// It fails the test instead if CI=true, so that nothing goes untested there.
func Missing(t testing.TB, what, command string) {
	t.Helper()
	stop := t.Skipf
	if os.Getenv("CI") == "true" {
		stop = t.Fatalf
	}
	stop("%s is missing; get it with: %s", what, command)
}

// Run runs a command on the given standard input and returns its standard
// output. The test ends if the command fails.
func Run(t testing.TB, stdin, command string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	process := exec.CommandContext(t.Context(), command, args...)
	process.Stdin = strings.NewReader(stdin)
	process.Stderr = &stderr
	stdout, err := process.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", process, err, &stderr)
	}
	return string(stdout)
}

// Read returns the text of a file.
func Read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// EachFile runs a subtest for every file that matches a glob pattern, and
// fails if there is none.
func EachFile(t *testing.T, pattern string, test func(t *testing.T, path, text string)) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("no file matches %s (%v)", pattern, err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, path, Read(t, path)) })
	}
}

// Golden checks that got is the text of a file. With UPDATE=1 in the
// environment it writes the file instead.
func Golden(t testing.TB, path, got string) {
	t.Helper()
	if os.Getenv("UPDATE") != "1" {
		Equal(t, path+" (UPDATE=1 renews it)", got, Read(t, path))
		return
	}
	if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
		t.Fatal(err)
	}
}

// Equal checks that two texts are the same, and shows where they first differ.
func Equal(t testing.TB, what, got, want string) {
	t.Helper()
	if got == want {
		return
	}
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	line := 0
	for line < min(len(gotLines), len(wantLines)) && gotLines[line] == wantLines[line] {
		line++
	}
	excerpt := func(lines []string) string { return strings.Join(lines[line:min(line+5, len(lines))], "\n") }
	t.Errorf("%s differs from line %d on\n--- got\n%s\n--- want\n%s",
		what, line+1, excerpt(gotLines), excerpt(wantLines))
}
