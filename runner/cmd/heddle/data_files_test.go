//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

// copier copies the file that its standard input names to each of the others that it names.
const copier = `#include <stdio.h>
int main(void) {
  char name[99], bytes[99];
  scanf("%s", name);
  FILE *in = fopen(name, "rb");
  if (!in) return 3;
  size_t size = fread(bytes, 1, sizeof bytes, in);
  while (scanf("%s", name) == 1) fwrite(bytes, 1, size, fopen(name, "wb"));
}`

const binaryData = "\xff\xfe\x00\r\n"

// inProject makes a new folder the current one, with some files in it and one beside it.
func inProject(t *testing.T) {
	t.Helper()
	project := filepath.Join(t.TempDir(), "project")
	files := map[string]string{
		"copy.c": copier, "in.bin": binaryData, "data/a.txt": "a", "notes.md": "mine", "../secret": "s",
	}
	for name, text := range files {
		path := filepath.Join(project, name)
		if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(text), 0o644) != nil {
			t.Fatal("cannot write", path)
		}
	}
	t.Chdir(project)
}

func TestTheProgramReadsOnlyTheFilesThatItIsGiven(t *testing.T) {
	inProject(t)
	for _, test := range []invocation{
		{line: "run copy.c -- in.bin", stdin: "./in.bin"},
		{line: "run copy.c -- --input=./data//a.txt", stdin: "data/a.txt"},
		{line: "run copy.c --file ../secret", stdin: "../secret"},
		{line: "check copy.c --file data", stdin: "data/a.txt", stderr: "0 findings"},
		{line: "explore copy.c --file in.bin", stdin: "in.bin", stdout: "1      0", stderr: "0 findings"},
		{line: "run copy.c", stdin: "in.bin", status: 3, stderr: `not given a file "in.bin"`},
		{line: "run copy.c -- data ..", stdin: "../secret", status: 3, stderr: "not given"},
		{line: "run copy.c --file missing", status: 1, stderr: "missing: no such file"},
		{line: "run copy.c --file in.bin --trace in.bin", status: 1, stderr: "it is the input"},
		{line: "run copy.c -- in.bin", stdin: "in.bin out", stderr: "wrote \"out\" (5 bytes)\nheddle: nothing"},
		{
			line: "run --json copy.c -- in.bin data/new", stdin: "in.bin data/new",
			stdout: `"written":[{"name":"data/new","size":5,"base64":"//4ADQo="}]`,
		},
	} {
		test.check(t)
	}
	wantAbsent(t, "out", "data/new")
}

func wantAbsent(t *testing.T, paths ...string) {
	t.Helper()
	for _, path := range paths {
		if _, err := os.Lstat(path); err == nil {
			t.Errorf("%s exists", path)
		}
	}
}

func TestWrittenFilesAreSavedOnlyBelowTheFolder(t *testing.T) {
	inProject(t)
	const line = "run copy.c --file data --out-dir out -- in.bin"
	absolute := filepath.Join(t.TempDir(), "absolute")
	names := "in.bin x ../../up data/y " + absolute
	invocation{line: line + " " + absolute, stdin: names, stderr: `saved "out/up"`}.check(t)
	for _, path := range []string{"out/x", "out/up", "out/data/y", "out" + absolute} {
		coretest.Equal(t, path, coretest.Read(t, path), binaryData)
	}
	invocation{line: line, stdin: "in.bin z ../z", status: 1, stderr: "saved in its place"}.check(t)

	links := map[string]string{"out/link": "../../secret", "out/dangling": "../../made", "out/tmp2": ".."}
	for link, destination := range links {
		if err := os.Symlink(destination, link); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir("tmp2", 0o755); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"link", "dangling", "tmp2/inside"} {
		invocation{line: line + " tmp2", stdin: "in.bin " + name, status: 1, stderr: "is not saved"}.check(t)
	}
	coretest.Equal(t, "the file outside", coretest.Read(t, "../secret"), "s")
	wantAbsent(t, "../../up", "../up", "data/y", absolute, "../made", "inside")
}

func TestWrittenFilesReplaceNoInputAndNoSource(t *testing.T) {
	inProject(t)
	const line = "run copy.c --file data --out-dir . -- in.bin"
	for _, name := range []string{"copy.c", "data/a.txt", "notes.md"} {
		before := coretest.Read(t, name)
		invocation{line: line, stdin: "in.bin other " + name, status: 1, stderr: "will not overwrite"}.check(t)
		coretest.Equal(t, name, coretest.Read(t, name), before)
	}
	// The second run finds its own output among its arguments.
	invocation{line: line + " other", stdin: "in.bin other", stderr: "saved"}.check(t)
	coretest.Equal(t, "the other file", coretest.Read(t, "other"), binaryData)
}
