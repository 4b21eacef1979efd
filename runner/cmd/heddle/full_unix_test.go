//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/heddle-ir/heddle/runner/internal/assets"
)

// withFullDisk does work while no file can grow past a few bytes.
func withFullDisk(t *testing.T, work func()) {
	t.Helper()
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 16, Max: usual.Max}))
	defer func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }()
	work()
}

func TestAFullDiskLeavesFilesAsTheyWere(t *testing.T) {
	// The limit holds for a whole process, and `go test` has this one keep a log of the files that it opens.
	if !inOwnProcess(t) {
		return
	}
	files := map[string]string{
		"a.c": printsNew, "a.md": ticks(fencedSnippet + "^^^output\nold\n^^^\n"), "b.md": ticks(fencedSnippet),
		"out": "precious",
	}
	inFolder(t, files)
	must(t, os.Mkdir("www", 0o755))
	lines := []string{
		"compile -o out a.c", "compile -o new a.c", "run --trace out a.c",
		"test --engine=native --update a.md", "test --engine=native --junit out b.md",
	}
	if _, err := assets.Site(); err == nil {
		lines = append(lines, "site www")
	}
	for _, line := range lines {
		var said strings.Builder
		withFullDisk(t, func() {
			c := &console{stdout: &said, stderr: &said}
			if status := c.execute(t.Context(), strings.Fields(line)); status != 1 {
				t.Errorf("heddle %s: status %d", line, status)
			}
		})
		if strings.Contains(said.String(), "UPDATED") || !strings.Contains(said.String(), "cannot write") {
			t.Errorf("heddle %s says %q", line, &said)
		}
	}
	checkFiles(t, files)
	must(t, os.Remove("www")) // It must be empty for that.
	if left, _ := os.ReadDir("."); len(left) != len(files) {
		t.Errorf("the folder has %v", left)
	}
}

// inOwnProcess says whether the test has a process to itself. If not, it runs the test in one.
func inOwnProcess(t *testing.T) bool {
	t.Helper()
	const variable = "HEDDLE_TEST_ALONE"
	if os.Getenv(variable) != "" {
		return true
	}
	command := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), variable+"=1")
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
	return false
}
