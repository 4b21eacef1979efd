package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

func TestProgramInThreeFilesRunsAsUnderClang(t *testing.T) {
	clang, folder := coretest.Need(t, "clang-22", "clang-22"), t.TempDir()
	sources, _ := filepath.Glob("testdata/link/*.c")
	coretest.Run(t, "", clang, append(sources, "-fopenmp", "-o", filepath.Join(folder, "native"))...)
	want := coretest.Run(t, "", filepath.Join(folder, "native"))

	var modules []string
	for _, source := range sources {
		modules = append(modules, filepath.Join(folder, filepath.Base(source)+".ll"))
		coretest.Run(t, "", clang, "-fopenmp", "-S", "-emit-llvm", source, "-o", modules[len(modules)-1])
	}
	for _, files := range [][]string{modules, sources} {
		invocation{line: "check " + strings.Join(files, " "), stdout: want, stderr: "0 findings"}.check(t)
	}
}

func TestFailedLinkKeepsTheOutputFile(t *testing.T) {
	output := filepath.Join(t.TempDir(), "out.ll")
	if err := os.WriteFile(output, []byte("precious"), 0o644); err != nil {
		t.Fatal(err)
	}
	invocation{
		line:   "link -S -o " + output + " $P/bytes.ll $P/endless.ll",
		status: 1,
		stderr: "'@main' conflicts with the one at ",
	}.check(t)
	coretest.Equal(t, "the output file", coretest.Read(t, output), "precious")
	invocation{
		line:   "link -S -override=$P/endless.ll --explain $P/bytes.ll",
		stdout: "@main",
		stderr: "its file overrides the others",
	}.check(t)
}
