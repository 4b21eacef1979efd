package sim

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/ir"
)

var givenFiles = []File{
	{Name: "in.txt", Content: []byte("first line\nsecond\x00third\nno end")},
	{Name: "./data/numbers.txt", Content: []byte("1 2 3\n")},
}

const givenStdin = "typed\n"

func listing(files []File) string {
	var text strings.Builder
	for _, file := range files {
		fmt.Fprintf(&text, "%s: %q\n", file.Name, file.Content)
	}
	return text.String()
}

// runInFolder runs a binary among the given files, and returns what it prints and the files that it changes.
func runInFolder(t *testing.T, binary string) (stdout string, written []File) {
	t.Helper()
	folder := t.TempDir()
	before := map[string]string{}
	for _, file := range givenFiles {
		path := filepath.Join(folder, file.Name)
		before[path] = string(file.Content)
		if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, file.Content, 0o644) != nil {
			t.Fatal("cannot write", path)
		}
	}
	stdout = coretest.Run(t, givenStdin, "env", "-C", folder, binary)
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		path := filepath.Join(folder, name)
		content, err := os.ReadFile(path)
		if old, wasGiven := before[path]; !wasGiven || old != string(content) {
			written = append(written, File{Name: name, Content: content})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return stdout, written
}

// Each program prints and writes what it does with glibc, from clang's IR and from ours. Ours runs on glibc too.
func TestFilesBehaveAsWithGlibc(t *testing.T) {
	coretest.EachFile(t, "testdata/files/*.c", func(t *testing.T, _, source string) {
		t.Parallel()
		binary := filepath.Join(t.TempDir(), "a.out")
		clang(t, source, "-o", binary)
		wantStdout, wantFiles := runInFolder(t, binary)

		builds := everyBuild(t, source)
		coretest.Run(t, asm.Print(builds["ours"]), "clang-22", "-w", "-x", "ir", "-", "-o", binary)
		stdout, files := runInFolder(t, binary)
		coretest.Equal(t, "what our IR prints with glibc", stdout, wantStdout)
		coretest.Equal(t, "what our IR writes with glibc", listing(files), listing(wantFiles))

		builds["clang with large files"] = compile(t, source, "-D_FILE_OFFSET_BITS=64")
		for origin, module := range builds {
			result := run(module, Options{Files: givenFiles, Stdin: givenStdin})
			if result.Status != StatusExited || len(result.Findings) > 0 {
				t.Errorf("%s: status %s, findings %v\n%s", origin, result.Status, result.Findings, result.Diagnostics)
			}
			coretest.Equal(t, origin+": the output", result.Stdout, wantStdout)
			coretest.Equal(t, origin+": the files", listing(result.Written), listing(wantFiles))
		}
	})
}

func program(t *testing.T, body string) *ir.Module {
	t.Helper()
	const headers = "#include <fcntl.h>\n#include <stdio.h>\n#include <unistd.h>\n"
	return compile(t, headers+"int main(void) {"+body+"}")
}

func TestEveryExecutionStartsWithTheGivenFiles(t *testing.T) {
	module := program(t, `
		FILE *file = fopen("in.txt", "r+");
		putchar(fgetc(file));
		rewind(file);
		#pragma omp parallel num_threads(2)
		fputc('#', file);
		fclose(file);`)
	options := Options{Files: []File{{Name: "in.txt", Content: []byte("abc")}}}
	for _, job := range []*Job{Check(module, options), Explore(module, RC11, options)} {
		result := finish(job, math.MaxInt64)
		wantClean(t, result)
		if result.Executions < 2 || len(result.Outcomes) != 1 || result.Outcomes[0].Stdout != "a" {
			t.Errorf("%d executions gave %v", result.Executions, result.Outcomes)
		}
		coretest.Equal(t, "the written files", listing(result.Written), "in.txt: \"##c\"\n")
	}
}

func TestFilesHaveLimits(t *testing.T) {
	for _, c := range []struct{ body, said string }{
		{`static char b[1 << 20]; FILE *f = fopen("a", "w"); for (;;) fwrite(b, 1, sizeof b, f);`, "64 MiB of files"},
		{`FILE *f = fopen("a", "w"); fseek(f, 1L << 62, SEEK_SET); fputc('x', f);`, "64 MiB of files"},
		{`for (int i = 0;; i++) { char s[16]; sprintf(s, "%d", i); close(creat(s, 0600)); }`, "64 MiB of files"},
		{`for (int i = 0; i < 9; i++) { FILE *f = tmpfile(); ftruncate(fileno(f), 16 << 20); fclose(f); }`, ""},
		{`int n = 0; while (open("/dev/null", O_RDONLY) >= 0) n++; return n != 1021;`, ""},
		{`return fopen("/etc/passwd", "r") != NULL;`, `was not given a file "/etc/passwd"`},
	} {
		result := run(program(t, c.body), Options{})
		said := fmt.Sprint(result.Diagnostics)
		if result.ExitCode != 0 || !strings.Contains(said, c.said) || c.said == "" && result.Status != StatusExited {
			t.Errorf("%s: status %s, exit code %d, %s", c.body, result.Status, result.ExitCode, said)
		}
	}
}

func TestOnlyAProgramThatReadsStdinNeedsIt(t *testing.T) {
	for body, needs := range map[string]bool{
		`char c; read(open("in.txt", O_RDONLY), &c, 1); isatty(fileno(stdin));`: false,
		`char c; read(0, &c, 1);`:           true,
		`fgetc(fopen("/dev/stdin", "r"));`:  true,
		`return fseek(stdin, 0, SEEK_END);`: true,
	} {
		result := finish(Check(program(t, body), Options{Files: givenFiles, StdinPending: true}), math.MaxInt64)
		if result.NeedsStdin != needs {
			t.Errorf("%s: NeedsStdin is %v", body, result.NeedsStdin)
		}
	}
}

func TestAnAbruptExitFlushesNothing(t *testing.T) {
	result := run(program(t, `fputs("lost", fopen("a", "w")); _exit(0);`), Options{})
	coretest.Equal(t, "the written files", listing(result.Written), "a: \"\"\n")
}
