package playground

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

// Each paragraph of checks.txt gets the verdict on input.txt that FileCheck gives it.
func TestVerdictsAreFileChecks(t *testing.T) {
	oracle, input := coretest.Need(t, "FileCheck-22", "llvm-22-tools"), coretest.Read(t, "testdata/filecheck/input.txt")
	path, passes := filepath.Join(t.TempDir(), "checks"), 0
	cases := strings.Split(coretest.Read(t, "testdata/filecheck/checks.txt"), "\n\n")
	for _, checks := range cases {
		if err := os.WriteFile(path, []byte(checks+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		want := exec.Command(oracle, path, "--input-file=testdata/filecheck/input.txt").Run() == nil
		response := Do(Request{Action: Test, Files: []File{
			{Name: "a.test", Text: "RUN: FileCheck checks < input"},
			{Name: "checks", Text: Text(checks + "\n")},
			{Name: "input", Text: Text(input)},
		}})
		if verdict := response.Test.Verdict; verdict == Unsupported || want != (verdict == Passed) {
			t.Errorf("%s, and FileCheck passes it: %v\n%s\n%s", verdict, want, checks, response.Report())
		}
		if want {
			passes++
		}
	}
	if passes == 0 || passes == len(cases) {
		t.Errorf("FileCheck passes %d of %d, so the cases show nothing", passes, len(cases))
	}
}
